// A VRM's extensions stay JSON, unchecked, so that a bake can carry them whole.
#include "io/gltf/item.h"
#include <string.h>

// A new reference, which is JSON null if `owner` has none.
static json_t *vrm_extensions(const json_t *owner) {
    json_t *kept = json_object(), *extensions = json_object_get(owner, "extensions"), *extension;
    const char *name;
    json_object_foreach(extensions, name, extension) {
        if (strcmp(name, "VRM") == 0 || strncmp(name, "VRMC_", strlen("VRMC_")) == 0)
            json_object_set_new(kept, name, json_deep_copy(extension));
    }
    gltf_restore_integers(kept);
    if (json_object_size(kept) > 0)
        return kept;
    json_decref(kept);
    return json_null();
}

bool gltf_keep_avatar(gltf_reader *reader) {
    io_model *model = reader->model;
    json_t *extensions = vrm_extensions(reader->root);
    if (json_is_null(extensions))
        return true;
    io_avatar *avatar = IO_ARENA_NEW(&model->arena, io_avatar, 1);
    *avatar = (io_avatar){.extensions = extensions,
                          .node_extensions = json_array(),
                          .mesh_count = model->mesh_count,
                          .material_count = (uint32_t)json_array_size(model->materials),
                          .texture_count = gltf_length(gltf_top(reader, "textures")),
                          .image_count = gltf_length(gltf_top(reader, "images"))};
    avatar->textures = io_arena_copy(&model->arena, reader->model_textures, avatar->texture_count,
                                     sizeof(uint32_t));
    avatar->images =
        io_arena_copy(&model->arena, reader->model_images, avatar->image_count, sizeof(uint32_t));
    for (uint32_t i = 0; i < model->node_count; i++) {
        model->nodes[i].avatar = avatar;
        json_array_append_new(avatar->node_extensions,
                              vrm_extensions(gltf_element(gltf_top(reader, "nodes"), i).json));
    }
    model->first_avatar = avatar;
    return true;
}
