#include "renderer.h"

#include <stddef.h>

#define SHADOW_RADII 2.4F // of the camera's: how far the shadow maps reach

// The build turns the file into a list of numbers.
static const char shaders[] = {
#include "shaders.glsl.inc"
};

// By rows.
typedef struct matrix {
    float at[4][4];
} matrix;

// From the world to the space of `axes`, with x, y and z then scaled.
static matrix looking(const sup_matrix *axes, sup_vec3 scales) {
    const sup_vec3 rows[3] = {scale(axes->x, scales.x), scale(axes->y, scales.y),
                              scale(axes->z, scales.z)};
    matrix m = {.at[3][3] = 1};
    for (int i = 0; i < 3; i++) {
        m.at[i][0] = rows[i].x;
        m.at[i][1] = rows[i].y;
        m.at[i][2] = rows[i].z;
        m.at[i][3] = -dot(rows[i], narrow(axes->origin));
    }
    return m;
}

// With no far plane.
static matrix perspective(const camera *c, float aspect) {
    sup_matrix axes = camera_axes(c);
    float zoom = 1 / tanf(c->fov / 2), nearest = c->distance / 50;
    matrix m = looking(&axes, vec3(zoom / aspect, zoom, -1));
    for (int k = 0; k < 4; k++)
        m.at[3][k] = m.at[2][k];
    m.at[2][3] -= 2 * nearest;
    return m;
}

static void use(renderer *r, GLuint program) {
    gl.UseProgram(r->program = program);
}

static GLint uniform(const renderer *r, const char *name) {
    return gl.GetUniformLocation(r->program, name);
}

static void set_vector(const renderer *r, const char *name, sup_vec3 value) {
    gl.Uniform3fv(uniform(r, name), 1, (const float[]){value.x, value.y, value.z});
}

static void set_matrix(const renderer *r, const char *name, matrix value) {
    gl.UniformMatrix4fv(uniform(r, name), 1, GL_TRUE, value.at[0]);
}

static void set_texture(const renderer *r, const char *name, int slot, GLuint texture) {
    gl.ActiveTexture(GL_TEXTURE0 + slot);
    gl.BindTexture(GL_TEXTURE_2D, texture ? texture : r->white);
    gl.Uniform1i(uniform(r, name), slot);
}

static shadow_map make_shadow_map(int side) {
    shadow_map map = {.side = side};
    gl.GenTextures(1, &map.texture);
    gl.BindTexture(GL_TEXTURE_2D, map.texture);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_DEPTH_COMPONENT24, side, side, 0, GL_DEPTH_COMPONENT,
                  GL_FLOAT, NULL);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    gl.TexParameteri(GL_TEXTURE_2D, GL_TEXTURE_COMPARE_MODE, GL_COMPARE_REF_TO_TEXTURE);
    gl.GenFramebuffers(1, &map.framebuffer);
    gl.BindFramebuffer(GL_FRAMEBUFFER, map.framebuffer);
    gl.FramebufferTexture(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, map.texture, 0);
    gl.DrawBuffer(GL_NONE);
    gl.ReadBuffer(GL_NONE);
    return map;
}

static const void *offset(size_t bytes) {
    return (const void *)bytes; // NOLINT(performance-no-int-to-ptr): as OpenGL takes it
}

static void make_buffers(void) {
    GLuint array, buffers[2];
    gl.GenVertexArrays(1, &array);
    gl.BindVertexArray(array);
    gl.GenBuffers(2, buffers);
    gl.BindBuffer(GL_ARRAY_BUFFER, buffers[0]);
    gl.BindBuffer(GL_ELEMENT_ARRAY_BUFFER, buffers[1]);
    const size_t starts[] = {offsetof(vertex, position), offsetof(vertex, normal),
                             offsetof(vertex, uv), offsetof(vertex, color), sizeof(vertex)};
    for (GLuint i = 0; i < 4; i++) {
        gl.EnableVertexAttribArray(i);
        gl.VertexAttribPointer(i, (GLint)((starts[i + 1] - starts[i]) / sizeof(float)), GL_FLOAT,
                               GL_FALSE, sizeof(vertex), offset(starts[i]));
    }
}

static void choose_backdrop(renderer *r, const sup_scene_view *view, bool is_dark) {
    r->top = is_dark ? vec3(0.005F, 0.007F, 0.017F) : vec3(0.33F, 0.37F, 0.44F);
    r->bottom = is_dark ? vec3(0.017F, 0.021F, 0.035F) : vec3(0.5F, 0.53F, 0.58F);
    r->ground = is_dark ? vec3(0.03F, 0.034F, 0.046F) : vec3(0.6F, 0.62F, 0.65F);
    if (view->backdrop == SUP_BACKDROP_COLOR) {
        r->top = r->bottom = view->backdrop_color;
        r->ground = add(scale(r->top, 0.9F), vec3(0.025F, 0.025F, 0.025F));
    }
}

void renderer_open(renderer *r, const sup_scene_view *view, bool is_dark) {
    *r = (renderer){gl_make_program(shaders, "CASTER"), gl_make_program(shaders, "BACKDROP"),
                    gl_make_program(shaders, "SURFACE"), .sun = make_shadow_map(2048),
                    .sky = make_shadow_map(256)};
    gl.GenTextures(1, &r->white);
    gl.BindTexture(GL_TEXTURE_2D, r->white);
    gl.TexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, 1, 1, 0, GL_RGBA, GL_FLOAT,
                  (const float[]){1, 1, 1, 1});
    make_buffers();
    choose_backdrop(r, view, is_dark);
    gl.Enable(GL_DEPTH_TEST);
    gl.Enable(GL_PROGRAM_POINT_SIZE);
    gl.Enable(GL_BLEND);
    gl.BlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

static void draw_one(const renderer *r, const draw *d) {
    const paint *p = &d->paint;
    gl.Uniform1i(uniform(r, "shading"), p->shading);
    gl.Uniform1i(uniform(r, "blending"), p->blending);
    gl.Uniform1i(uniform(r, "is_cut_away"), p->is_cut_away);
    gl.Uniform4fv(uniform(r, "base_color"), 1, p->color);
    set_vector(r, "emission", p->emission);
    set_vector(r, "finish", vec3(p->metallic, p->roughness, p->alpha_cutoff));
    set_texture(r, "color_texture", 0, p->color_texture);
    set_texture(r, "emission_texture", 1, p->emission_texture);
    gl.DrawElementsBaseVertex(p->shading == POINTS ? GL_POINTS : GL_TRIANGLES,
                              (GLsizei)d->index_count, GL_UNSIGNED_INT,
                              offset(d->first_index * sizeof(uint32_t)), (GLint)d->first_vertex);
}

// Returns the matrix from the world to the map.
static matrix cast_shadows(renderer *r, const frame *f, const camera *c, shadow_map map,
                           sup_vec3 to_light) {
    sup_matrix axes = axes_along(to_light, camera_focus(c));
    float size = 1 / (SHADOW_RADII * c->radius);
    matrix to_map = looking(&axes, vec3(size, size, -size / 3));
    gl.BindFramebuffer(GL_FRAMEBUFFER, map.framebuffer);
    gl.Viewport(0, 0, map.side, map.side);
    gl.Clear(GL_DEPTH_BUFFER_BIT);
    use(r, r->caster);
    set_matrix(r, "to_clip", to_map);
    for (const draw *d = f->draws; d < f->draws + f->draw_count; d++)
        if (d->paint.shading <= UNLIT && d->paint.blending != ADDED && !d->paint.is_cut_away)
            draw_one(r, d);
    return to_map;
}

static void use_with_backdrop(renderer *r, GLuint program, int height) {
    use(r, program);
    set_vector(r, "top", r->top);
    set_vector(r, "bottom", r->bottom);
    gl.Uniform1f(uniform(r, "height"), (float)height);
}

void renderer_draw(renderer *r, const frame *f, const camera *c, const canvas *to) {
    int width = to->width, height = to->height;
    gl.BufferData(GL_ARRAY_BUFFER, (GLsizeiptr)(f->vertex_count * sizeof(vertex)), f->vertices,
                  GL_STREAM_DRAW);
    gl.BufferData(GL_ELEMENT_ARRAY_BUFFER, (GLsizeiptr)(f->index_count * sizeof(uint32_t)),
                  f->indices, GL_STREAM_DRAW);
    sup_vec3 to_sun = bearing(c->yaw - 0.85F, 0.85F); // over the viewer's left shoulder
    gl.DepthMask(GL_TRUE);
    matrix to_sun_map = cast_shadows(r, f, c, r->sun, to_sun);
    matrix to_sky_map = cast_shadows(r, f, c, r->sky, vec3(0, 1, 0));

    canvas_bind(to);
    gl.Clear(GL_DEPTH_BUFFER_BIT);
    gl.DepthMask(GL_FALSE);
    use_with_backdrop(r, r->backdrop, height);
    gl.DrawArrays(GL_TRIANGLES, 0, 3);

    use_with_backdrop(r, r->surface, height);
    set_matrix(r, "to_clip", perspective(c, (float)width / (float)height));
    set_matrix(r, "to_sun_map", to_sun_map);
    set_matrix(r, "to_sky_map", to_sky_map);
    set_texture(r, "sun_map", 2, r->sun.texture);
    set_texture(r, "sky_map", 3, r->sky.texture);
    set_vector(r, "to_sun", to_sun);
    set_vector(r, "eye", camera_eye(c));
    set_vector(r, "focus", camera_focus(c));
    set_vector(r, "ground", r->ground);
    gl.Uniform1f(uniform(r, "radius"), c->radius);
    gl.Uniform1f(uniform(r, "ground_radius"), GROUND_RADII * c->radius);
    gl.Uniform1f(uniform(r, "pixels_a_metre"), (float)height / 2 / tanf(c->fov / 2));
    for (int is_solid = 1; is_solid >= 0; is_solid--) {
        for (const draw *d = f->draws; d < f->draws + f->draw_count; d++) {
            if ((d->paint.blending == SOLID) != is_solid)
                continue;
            gl.DepthMask((GLboolean)is_solid);
            draw_one(r, d);
        }
    }
}
