#include "io/model/materials.h"

#include <string.h>

uint32_t io_renumber(const json_t *index, io_renumbering numbering) {
    double old = json_number_value(index);
    if (!json_is_number(index) || old < 0 || old >= (double)numbering.count)
        return IO_NONE;
    return numbering.to ? numbering.to[(size_t)old] : (uint32_t)old + numbering.offset;
}

bool io_renumber_key(json_t *object, const char *key, io_renumbering numbering) {
    uint32_t index = io_renumber(json_object_get(object, key), numbering);
    if (index == IO_NONE)
        json_object_del(object, key);
    else
        json_object_set_new(object, key, json_integer(index));
    return index != IO_NONE;
}

static bool names_a_texture(const char *key) {
    size_t length = strlen(key), suffix = strlen("Texture");
    return length >= suffix && strcmp(key + length - suffix, "Texture") == 0;
}

static bool renumber_members(json_t *object, io_renumbering textures, json_t *pending) {
    bool kept_all = true;
    const char *key;
    json_t *value;
    void *next;
    json_object_foreach_safe(object, next, key, value) {
        if (names_a_texture(key) && json_is_object(value)) {
            if (!io_renumber_key(value, "index", textures)) {
                json_object_del(object, key);
                kept_all = false;
            }
        } else if (strcmp(key, "extras") != 0) {
            json_array_append(pending, value);
        }
    }
    return kept_all;
}

bool io_renumber_material_textures(json_t *material, io_renumbering textures) {
    bool kept_all = true;
    json_t *pending = json_pack("[O]", material);
    for (size_t at = 0; at < json_array_size(pending); at++) {
        json_t *value = json_array_get(pending, at);
        if (json_is_array(value))
            json_array_extend(pending, value);
        kept_all = renumber_members(value, textures, pending) && kept_all;
    }
    json_decref(pending);
    return kept_all;
}

bool io_renumber_texture_images(json_t *texture, io_renumbering images) {
    bool has_image = io_renumber_key(texture, "source", images);
    json_t *extensions = json_object_get(texture, "extensions");
    const char *name;
    json_t *extension;
    void *next;
    json_object_foreach_safe(extensions, next, name, extension) {
        if (!json_object_get(extension, "source"))
            continue;
        if (io_renumber_key(extension, "source", images))
            has_image = true;
        else
            json_object_del(extensions, name);
    }
    if (json_object_size(extensions) == 0)
        json_object_del(texture, "extensions");
    return has_image;
}
