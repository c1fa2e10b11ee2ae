#include "io/output/glb/particle_materials.h"

#include "io/model/finish.h"
#include "io/model/image.h"
#include "io/output/glb/textures.h"
#include <math.h>
#include <stdlib.h>

#define SPRITE_SIDE 128     // pixels across each variant of a built-in sprite
#define CLAMP_TO_EDGE 33071 // glTF's

void io_move_brightness_to_alpha(float rgba[4]) {
    float brightness = fmaxf(fmaxf(rgba[0], rgba[1]), rgba[2]);
    for (size_t c = 0; c < 3; c++)
        rgba[c] = brightness > 0 ? rgba[c] / brightness : 1;
    rgba[3] *= brightness;
}

// Images for adding light are often opaque, on black.
static void clear_the_black(const io_pixels *pixels) {
    float linear[256];
    for (int i = 0; i < 256; i++)
        linear[i] = io_linear_from_srgb((float)i / 255);
    for (size_t i = 0; i < (size_t)pixels->width * pixels->height; i++) {
        uint8_t *p = pixels->rgba + 4 * i, most = p[0] > p[1] ? p[0] : p[1];
        most = most > p[2] ? most : p[2];
        for (size_t c = 0; c < 3; c++)
            p[c] = (uint8_t)(most ? (p[c] * 255 + most / 2) / most : 255);
        p[3] = (uint8_t)lrintf((float)p[3] * linear[most]);
    }
}

static bool draw_sprite(sup_sprite sprite, io_pixels *pixels) {
    uint32_t side = SPRITE_SIDE * sup_sprite_columns(sprite);
    *pixels = (io_pixels){side, side, IO_ALLOCATE(uint8_t, 4 * (size_t)side * side)};
    return sup_sprite_draw(sprite, side, pixels->rgba, NULL) == SUP_OK;
}

// IO_NONE if it cannot be made.
static uint32_t add_image(io_glb *glb, const io_particle_state *state) {
    bool adds = state->render.blend == SUP_BLEND_ADD;
    if (state->image != IO_NONE && !adds)
        return io_glb_image(glb, state->image);
    const io_image *own =
        state->image == IO_NONE ? NULL : &glb->recording->stage->images[state->image];
    io_image image = {.name = own ? own->name : sup_sprite_name(state->render.sprite)};
    io_pixels pixels = {0};
    bool ok = own ? io_decode_image(own->data, own->size, &pixels, NULL)
                  : draw_sprite(state->render.sprite, &pixels);
    if (ok && adds)
        clear_the_black(&pixels);
    ok = ok && io_encode_png(&pixels, &glb->arena, &image, NULL);
    free(pixels.rgba);
    return ok ? io_glb_add_image(glb, &image) : IO_NONE;
}

static uint32_t add_texture(io_glb *glb, const io_particle_state *state) {
    uint32_t image = add_image(glb, state);
    if (image == IO_NONE) {
        io_say(glb->log, IO_WARNING,
               "a particle's texture cannot be decoded; the GLB leaves it out");
        return IO_NONE;
    }
    json_int_t sampler = io_glb_append(
        glb->root, "samplers", json_pack("{sisi}", "wrapS", CLAMP_TO_EDGE, "wrapT", CLAMP_TO_EDGE));
    return io_glb_append(glb->root, "textures",
                         json_pack("{sIsI}", "source", (json_int_t)image, "sampler", sampler));
}

static uint32_t texture_of(io_glb *glb, const io_particle_state *state) {
    const char *key = io_arena_print(&glb->arena, "%u %d %d", state->image,
                                     state->image == IO_NONE ? (int)state->render.sprite : 0,
                                     (int)state->render.blend);
    if (!json_object_get(glb->particle_textures, key))
        json_object_set_new(glb->particle_textures, key, json_integer(add_texture(glb, state)));
    return (uint32_t)json_integer_value(json_object_get(glb->particle_textures, key));
}

uint32_t io_glb_add_particle_material(io_glb *glb, const io_recorded_emitter *emitter,
                                      uint32_t state) {
    const io_particle_state *look = &emitter->states[state];
    json_t *surface = json_pack("{sf}", "metallicFactor", 0.0);
    uint32_t texture = texture_of(glb, look);
    if (texture != IO_NONE)
        json_object_set_new(surface, "baseColorTexture",
                            json_pack("{sI}", "index", (json_int_t)texture));
    io_glb_declare(glb, "extensionsUsed", "KHR_materials_unlit");
    json_t *material =
        json_pack("{ss++sosssbs{s{}}s{ss}}", "name", emitter->name, *look->name ? " " : "",
                  look->name, "pbrMetallicRoughness", surface, "alphaMode", "BLEND", "doubleSided",
                  1, "extensions", "KHR_materials_unlit", "extras", "blend",
                  look->render.blend == SUP_BLEND_ADD ? "add" : "alpha");
    return io_glb_append(glb->root, "materials", material);
}
