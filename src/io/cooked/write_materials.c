#include "io/cooked/materials.h"

#include "io/model/image.h"
#include "io/model/plain_material.h"
#include "io/support/file.h"
#include <string.h>

io_texture_shelf io_shelve_textures(io_model *stage, sup_scene_writer *writer, const char *stem,
                                    io_cooked *cooked) {
    io_arena *arena = &stage->arena;
    char *bare = io_arena_print(arena, "%s", io_arena_utf8(arena, stem, strlen(stem)));
    for (char *at = bare; (at = strpbrk(at, "\\:")) != NULL;)
        *at = '_';
    cooked->images = IO_ARENA_NEW(arena, io_image, stage->image_count);
    return (io_texture_shelf){stage,
                              writer,
                              bare,
                              cooked,
                              IO_ARENA_NEW(arena, const char *, stage->image_count),
                              IO_ARENA_NEW(arena, uint32_t, stage->image_count),
                              0};
}

// IO_NONE for an image of a kind that a player need not read, such as KTX2.
static uint32_t add_texture(io_texture_shelf *shelf, uint32_t index, sup_scene_texture texture) {
    io_image image = shelf->stage->images[index];
    const char *type = io_image_mime_type(image.data, image.size);
    if (!type)
        return IO_NONE;
    if (!shelf->files[index]) {
        image.name = shelf->files[index] = io_arena_print(
            &shelf->stage->arena, "%s.%u.%s", shelf->stem, shelf->cooked->image_count,
            strcmp(type, "image/jpeg") == 0 ? "jpg" : strchr(type, '/') + 1);
        image.mime_type = type;
        shelf->cooked->images[shelf->cooked->image_count++] = image;
    }
    texture.size = sizeof texture;
    texture.file = shelf->files[index];
    sup_scene_writer_add(shelf->writer, SUP_RECORD_SCENE_TEXTURE, &texture, 0, NULL);
    return shelf->texture_count++;
}

uint32_t io_cook_image(io_texture_shelf *shelf, uint32_t image) {
    if (image == IO_NONE)
        return IO_NONE;
    if (!shelf->plain_indices[image])
        shelf->plain_indices[image] = 1 + add_texture(shelf, image,
                                                      (sup_scene_texture){.wrap_u = SUP_WRAP_CLAMP,
                                                                          .wrap_v = SUP_WRAP_CLAMP,
                                                                          .scale = {1, 1}});
    return shelf->plain_indices[image] - 1;
}

static uint32_t cook_slot(io_texture_shelf *shelf, const json_t *slot) {
    sup_scene_texture texture;
    uint32_t image = io_describe_texture(shelf->stage, slot, &texture);
    return image == IO_NONE ? IO_NONE : add_texture(shelf, image, texture);
}

void io_cook_materials(io_texture_shelf *shelf) {
    for (size_t i = 0; i < json_array_size(shelf->stage->materials); i++) {
        io_texture_slots slots;
        sup_scene_material material =
            io_describe_material(json_array_get(shelf->stage->materials, i), &slots);
        material.color_texture = cook_slot(shelf, slots.color);
        material.emission_texture = cook_slot(shelf, slots.emission);
        material.metallic_roughness_texture = cook_slot(shelf, slots.metallic_roughness);
        material.normal_texture = cook_slot(shelf, slots.normal);
        sup_scene_writer_add(shelf->writer, SUP_RECORD_SCENE_MATERIAL, &material, 0, NULL);
    }
}
