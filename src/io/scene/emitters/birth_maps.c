#include "io/scene/emitters/birth_maps.h"

#include "io/scene/emitters/over_life.h"
#include <stdlib.h>

static void read_image(scene_draft *draft, const scene_value *value, sup_birth_map *map) {
    scene_reader *reader = draft->loader->reader;
    scene_object_with(reader, value, IO_NAMES("image", "channel", "set", "invert"));
    bool inverts = false;
    scene_bool(reader, scene_member(value, "invert"), &inverts);
    scene_map_image image;
    if (!draft->target.mesh ||
        !scene_read_map_image(reader, scene_member(value, "image"), draft->target.mesh, &image))
        return;
    uint32_t channels = map == &draft->def.maps.color && !scene_member(value, "channel") ? 3 : 1;
    size_t count = (size_t)image.pixels.width * image.pixels.height;
    float *values = IO_ARENA_NEW(&reader->arena, float, count *channels);
    for (size_t i = 0; i < count; i++) {
        const uint8_t *levels = image.pixels.rgba + 4 * i + image.channel;
        for (size_t c = 0; c < channels; c++)
            values[channels * i + c] = (float)(inverts ? 255 - levels[c] : levels[c]) / 255;
    }
    free(image.pixels.rgba);
    map->image.values = values;
    map->image.width = image.pixels.width;
    map->image.height = image.pixels.height;
    map->image.channels = channels;
    map->image.uvs.data = image.uvs;
}

// The first image of a plain product, which can be taken out of it; or null.
static const scene_value *find_image_factor(const scene_value *value) {
    const scene_value *list = scene_member(value, "multiply");
    bool is_plain = list && json_is_array(list->json) &&
                    value->count == 1U + json_is_false(json_object_get(value->json, "invert"));
    for (uint32_t i = 0; is_plain && i < list->count; i++)
        if (scene_member(&list->items[i], "image"))
            return &list->items[i];
    return NULL;
}

static const sup_map *read_other_factors(scene_draft *draft, const scene_value *image) {
    scene_reader *reader = draft->loader->reader;
    const scene_value *list = image->parent;
    sup_map *factors = IO_ARENA_NEW(&reader->arena, sup_map, list->count);
    sup_map product = {.kind = SUP_MAP_MULTIPLY, .maps = factors};
    for (const scene_value *item = list->items; item < list->items + list->count; item++) {
        const sup_map *map = item == image ? NULL : scene_read_map(reader, item, &draft->target);
        if (map)
            factors[product.count++] = *map;
    }
    return product.count > 0 ? io_arena_copy(&reader->arena, &product, 1, sizeof product) : NULL;
}

// An image is sampled at each birth, and the rest of the map at the vertices.
static void read_weights(scene_draft *draft, const scene_value *value, sup_birth_map *map) {
    const scene_value *factor = find_image_factor(value);
    if (factor)
        map->map = read_other_factors(draft, factor);
    if (factor || scene_member(value, "image"))
        read_image(draft, factor ? factor : value, map);
    else
        map->map = scene_read_map(draft->loader->reader, value, &draft->target);
}

const scene_value *scene_read_birth_map(scene_draft *draft, const scene_value *value,
                                        sup_birth_map *map) {
    scene_reader *reader = draft->loader->reader;
    bool is_bare = scene_has_map_kind(value), is_color = map == &draft->def.maps.color;
    if (!is_bare && !scene_member(value, "map") && !scene_member(value, "to"))
        return value;
    if (draft->named) {
        scene_error(reader, value, "a state cannot have a map, which weighs where one is born");
        return NULL;
    }
    if (is_bare && !is_color) {
        scene_error(reader, value, "a map goes in {\"from\": A, \"to\": B, \"map\": {...}}");
        return NULL;
    }
    if (draft->def.shape.kind != SUP_SHAPE_MESH)
        scene_error(reader, value, "a map needs a mesh to lie on: give \"shape\": \"mesh\"");
    if (is_bare) {
        read_weights(draft, value, map);
        return NULL;
    }
    scene_object(reader, value, "mapped");
    read_weights(draft, scene_require(reader, value, "map"), map);
    const scene_value *from = scene_member(value, "from");
    const char *row = scene_draft_row(draft, "from", value->key)->name;
    if (from && is_color)
        scene_read_color_row(draft, from, row);
    else
        scene_draft_read(draft, from, row);
    return scene_require(reader, value, "to");
}
