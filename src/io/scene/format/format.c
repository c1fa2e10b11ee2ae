// Finds objects in the tables, and lists their keys.
#include "io/scene/format/tables.h"

#include "io/scene/emitters/keys.h"
#include <string.h>

// clang-format off
const scene_type *const scene_sections[] = {
    &scene_top_format, &scene_keys_format, &scene_mapped_format, &scene_map_format,
    &scene_node_format, &scene_path_format, &scene_clip_format, &scene_mesh_format,
    &scene_collider_format, &scene_fit_format,
    &scene_body_format, &scene_rest_shape_format, &scene_connector_format, &scene_inertia_format,
    &scene_chain_format, &scene_vrm_chain_format, &scene_jiggle_format, &scene_deformer_format,
    &scene_emitter_format, &scene_emitter_shape_format, &scene_render_format, &scene_region_format,
    &scene_state_format, &scene_event_format, &scene_zone_format, NULL};
// clang-format on

const scene_type *scene_object_in(const scene_type *type) {
    if (!type || type->kind == SCENE_OBJECT)
        return type;
    const scene_type *found = type->kind == SCENE_LIST ? scene_object_in(type->item) : NULL;
    for (size_t i = 0; !found && type->kind == SCENE_EITHER && type->parts[i]; i++)
        found = scene_object_in(type->parts[i]);
    return found;
}

static bool starts_path(const char *name, const char *path) {
    size_t length = strcspn(path, ".");
    return strncmp(name, path, length) == 0 && !name[length];
}

const scene_type *scene_format_of(const char *path) {
    const scene_type *const *section = scene_sections;
    while (!starts_path((*section)->name, path))
        section++;
    const scene_type *object = scene_object_in(*section);
    for (const char *dot = strchr(path, '.'); dot; dot = strchr(dot + 1, '.')) {
        const scene_key *key = object->keys;
        while (!starts_path(key->name, dot + 1))
            key++;
        object = scene_object_in(key->type ? key->type : key->also);
    }
    return object;
}

// What `object` calls a row of its def, or null if it does not have that row.
static const char *name_of_row(const scene_type *object, const sup_param *row) {
    size_t length = strlen(object->prefix);
    if (strncmp(row->name, object->prefix, length) != 0 || strchr(row->name + length, '.') ||
        (object->is_state && !(row->flags & SUP_PARAM_OF_STATE)) ||
        (object->def == SUP_DEF_EMITTER && !io_emitter_key_of(row).key))
        return NULL;
    return row->name + length;
}

static const sup_param *row_at(const scene_type *object, uint32_t index) {
    return object->prefix ? sup_param_at(object->def, index) : NULL;
}

size_t scene_count_listed(const scene_type *object) {
    size_t count = 0;
    while (object->keys && object->keys[count].name)
        count++;
    return count;
}

const char **scene_key_names(io_arena *arena, const scene_type *object) {
    size_t count = scene_count_listed(object);
    uint32_t rows = 0;
    while (row_at(object, rows))
        rows++;
    const char **names = IO_ARENA_NEW(arena, const char *, count + rows + 1);
    for (size_t i = 0; i < count; i++)
        names[i] = object->keys[i].name;
    for (uint32_t i = 0; i < rows; i++) {
        const char *name = name_of_row(object, row_at(object, i));
        if (name && io_find_name(names, name) < 0)
            names[count++] = name;
    }
    return names;
}

const char *const *scene_words(io_arena *arena, const scene_type *type) {
    if (type->words)
        return type->words;
    int count = 0;
    while (type->word_at(count))
        count++;
    const char **words = IO_ARENA_NEW(arena, const char *, count + 1);
    for (int i = 0; i < count; i++)
        words[i] = type->word_at(i);
    return words;
}
