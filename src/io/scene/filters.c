#include "io/scene/filters.h"

#include "io/support/spelling.h"
#include <stdlib.h>

enum { LAST_LAYER = 31 };

void scene_read_layers(scene_reader *reader, const scene_value *entry, uint32_t *layers) {
    const scene_value *list = scene_member(entry, "collides_with");
    if (!list)
        return;
    *layers = 0;
    for (uint32_t i = 0, count = scene_list(reader, list), layer = 0; i < count; i++)
        if (scene_whole(reader, &list->items[i], 0, LAST_LAYER, &layer))
            *layers |= 1U << layer;
}

// Marks those that the string `value` names.
static void choose_colliders(scene_loader *loader, const scene_value *value, bool *is_chosen) {
    const char *name = scene_string(loader->reader, value);
    const json_t *indices = name ? io_get_named(loader->collider_indices, name) : NULL;
    if (name && !indices)
        scene_check_in_set(loader->reader, value, "collider",
                           json_incref(loader->collider_indices));
    for (size_t i = 0; i < json_array_size(indices); i++)
        is_chosen[json_integer_value(json_array_get(indices, i))] = true;
}

const sup_collider *scene_read_collider_list(scene_loader *loader, const scene_value *entry,
                                             uint32_t *count) {
    const scene_value *list = scene_member(entry, "colliders");
    *count = 0;
    if (!list)
        return NULL;
    const io_scene *scene = loader->scene;
    bool *is_chosen = IO_ALLOCATE(bool, scene->collider_count);
    for (uint32_t i = 0, names = scene_list(loader->reader, list); i < names; i++)
        choose_colliders(loader, &list->items[i], is_chosen);
    sup_collider *handles = NULL;
    for (uint32_t i = 0; i < scene->collider_count; i++)
        if (is_chosen[i])
            *IO_APPEND(handles, *count) = scene->colliders[i].handle;
    free(is_chosen);
    // Never null, even if empty: null would mean all.
    return io_arena_adopt(&loader->reader->arena, io_resize(handles, *count, sizeof *handles));
}
