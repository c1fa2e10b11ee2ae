#include "canvas.h"

#include "common.h"
#include <stb_image_write.h>
#include <string.h>

enum { SAMPLES = 4 };

void canvas_resize(canvas *c, int width, int height) {
    if (!c->framebuffers[0]) {
        gl.GenFramebuffers(2, c->framebuffers);
        gl.GenRenderbuffers(3, c->stores);
    }
    for (int i = 0; i < 3 && (width != c->width || height != c->height); i++) {
        gl.BindFramebuffer(GL_FRAMEBUFFER, c->framebuffers[i % 2]);
        gl.BindRenderbuffer(GL_RENDERBUFFER, c->stores[i]);
        gl.RenderbufferStorageMultisample(GL_RENDERBUFFER, i % 2 ? 0 : SAMPLES,
                                          i < 2 ? GL_SRGB8_ALPHA8 : GL_DEPTH_COMPONENT24, width,
                                          height);
        gl.FramebufferRenderbuffer(GL_FRAMEBUFFER,
                                   i < 2 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT,
                                   GL_RENDERBUFFER, c->stores[i]);
    }
    c->width = width;
    c->height = height;
}

void canvas_bind(const canvas *c) {
    gl.BindFramebuffer(GL_FRAMEBUFFER, c->framebuffers[0]);
    gl.Viewport(0, 0, c->width, c->height);
    gl.Enable(GL_FRAMEBUFFER_SRGB);
}

static void copy(const canvas *c, GLuint from, GLuint to) {
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, from);
    gl.BindFramebuffer(GL_DRAW_FRAMEBUFFER, to);
    gl.BlitFramebuffer(0, 0, c->width, c->height, 0, 0, c->width, c->height, GL_COLOR_BUFFER_BIT,
                       GL_NEAREST);
}

void canvas_show(const canvas *c) {
    copy(c, c->framebuffers[0], c->framebuffers[1]);
    gl.Disable(GL_FRAMEBUFFER_SRGB); // the bytes are sRGB already
    copy(c, c->framebuffers[1], 0);
}

// It reads the window's own buffer, before the swap.
void canvas_save(const canvas *c, const char *path) {
    uint8_t *pixels = NEW(uint8_t, (size_t)3 * c->width * c->height);
    gl.BindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    gl.PixelStorei(GL_PACK_ALIGNMENT, 1);
    gl.ReadPixels(0, 0, c->width, c->height, GL_RGB, GL_UNSIGNED_BYTE, pixels);
    size_t room = strlen(path) + sizeof ".part";
    char *unfinished = NEW(char, room);
    snprintf(unfinished, room, "%s.part", path);
    stbi_flip_vertically_on_write(true);
    bool is_saved =
        stbi_write_png(unfinished, c->width, c->height, 3, pixels, 0) && !rename(unfinished, path);
    remove(unfinished);
    free(unfinished);
    free(pixels);
    if (!is_saved)
        fail(path, "cannot write it");
}
