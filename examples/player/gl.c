#include "gl.h"

#include "common.h"
#include <SDL.h>

struct gl_functions gl;

static void load(void *member, const char *name) {
    void *function = SDL_GL_GetProcAddress(name);
    if (!function)
        fail(name, "OpenGL lacks it");
    memcpy(member, &function, sizeof function);
}

#define LOAD_MEMBER(result, name, ...) load(&gl.name, "gl" #name);

void gl_load(void) {
    GL_FUNCTIONS(LOAD_MEMBER)
}

static GLuint compile(GLenum stage, const char *source, const char *define) {
    const char *parts[] = {"#version 330 core\n#define ",
                           stage == GL_VERTEX_SHADER ? "VERTEX" : "FRAGMENT",
                           "\n#define ",
                           define,
                           "\n#line 1\n",
                           source};
    GLuint shader = gl.CreateShader(stage);
    gl.ShaderSource(shader, SDL_arraysize(parts), parts, NULL);
    gl.CompileShader(shader);
    GLint is_compiled;
    char log[1000];
    gl.GetShaderiv(shader, GL_COMPILE_STATUS, &is_compiled);
    gl.GetShaderInfoLog(shader, sizeof log, NULL, log);
    if (!is_compiled)
        fail("shaders.glsl", log);
    return shader;
}

GLuint gl_make_program(const char *source, const char *define) {
    GLuint program = gl.CreateProgram();
    gl.AttachShader(program, compile(GL_VERTEX_SHADER, source, define));
    gl.AttachShader(program, compile(GL_FRAGMENT_SHADER, source, define));
    gl.LinkProgram(program);
    return program;
}
