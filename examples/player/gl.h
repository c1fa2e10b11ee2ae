// The functions of OpenGL 3.3 that the player uses, as gl.Name(). Any loader would do.
#ifndef PLAYER_GL_H
#define PLAYER_GL_H

#include <SDL_opengl.h>

#define GL_FUNCTIONS(X)                                                                            \
    X(void, ActiveTexture, GLenum)                                                                 \
    X(void, AttachShader, GLuint, GLuint)                                                          \
    X(void, BindBuffer, GLenum, GLuint)                                                            \
    X(void, BindFramebuffer, GLenum, GLuint)                                                       \
    X(void, BindRenderbuffer, GLenum, GLuint)                                                      \
    X(void, BindTexture, GLenum, GLuint)                                                           \
    X(void, BindVertexArray, GLuint)                                                               \
    X(void, BlendFunc, GLenum, GLenum)                                                             \
    X(void, BlitFramebuffer, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLint, GLbitfield,   \
      GLenum)                                                                                      \
    X(void, BufferData, GLenum, GLsizeiptr, const void *, GLenum)                                  \
    X(void, Clear, GLbitfield)                                                                     \
    X(void, CompileShader, GLuint)                                                                 \
    X(GLuint, CreateProgram, void)                                                                 \
    X(GLuint, CreateShader, GLenum)                                                                \
    X(void, DepthMask, GLboolean)                                                                  \
    X(void, Disable, GLenum)                                                                       \
    X(void, DrawArrays, GLenum, GLint, GLsizei)                                                    \
    X(void, DrawBuffer, GLenum)                                                                    \
    X(void, DrawElementsBaseVertex, GLenum, GLsizei, GLenum, const void *, GLint)                  \
    X(void, Enable, GLenum)                                                                        \
    X(void, EnableVertexAttribArray, GLuint)                                                       \
    X(void, FramebufferRenderbuffer, GLenum, GLenum, GLenum, GLuint)                               \
    X(void, FramebufferTexture, GLenum, GLenum, GLuint, GLint)                                     \
    X(void, GenBuffers, GLsizei, GLuint *)                                                         \
    X(void, GenerateMipmap, GLenum)                                                                \
    X(void, GenFramebuffers, GLsizei, GLuint *)                                                    \
    X(void, GenRenderbuffers, GLsizei, GLuint *)                                                   \
    X(void, GenTextures, GLsizei, GLuint *)                                                        \
    X(void, GenVertexArrays, GLsizei, GLuint *)                                                    \
    X(void, GetShaderInfoLog, GLuint, GLsizei, GLsizei *, GLchar *)                                \
    X(void, GetShaderiv, GLuint, GLenum, GLint *)                                                  \
    X(GLint, GetUniformLocation, GLuint, const GLchar *)                                           \
    X(void, LinkProgram, GLuint)                                                                   \
    X(void, PixelStorei, GLenum, GLint)                                                            \
    X(void, ReadBuffer, GLenum)                                                                    \
    X(void, ReadPixels, GLint, GLint, GLsizei, GLsizei, GLenum, GLenum, void *)                    \
    X(void, RenderbufferStorageMultisample, GLenum, GLsizei, GLenum, GLsizei, GLsizei)             \
    X(void, ShaderSource, GLuint, GLsizei, const GLchar *const *, const GLint *)                   \
    X(void, TexImage2D, GLenum, GLint, GLint, GLsizei, GLsizei, GLint, GLenum, GLenum,             \
      const void *)                                                                                \
    X(void, TexParameteri, GLenum, GLenum, GLint)                                                  \
    X(void, Uniform1f, GLint, GLfloat)                                                             \
    X(void, Uniform1i, GLint, GLint)                                                               \
    X(void, Uniform3fv, GLint, GLsizei, const GLfloat *)                                           \
    X(void, Uniform4fv, GLint, GLsizei, const GLfloat *)                                           \
    X(void, UniformMatrix4fv, GLint, GLsizei, GLboolean, const GLfloat *)                          \
    X(void, UseProgram, GLuint)                                                                    \
    X(void, VertexAttribPointer, GLuint, GLint, GLenum, GLboolean, GLsizei, const void *)          \
    X(void, Viewport, GLint, GLint, GLsizei, GLsizei)

#define GL_MEMBER(result, name, ...) result(APIENTRY *(name))(__VA_ARGS__);

extern struct gl_functions { GL_FUNCTIONS(GL_MEMBER) } gl;

// Once there is a context.
void gl_load(void);

// `define` names a macro for both stages of shaders.glsl, besides VERTEX and FRAGMENT.
GLuint gl_make_program(const char *source, const char *define);

#endif
