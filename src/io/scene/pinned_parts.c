#include "io/scene/pinned_parts.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/posing.h"
#include "io/scene/body_mesh.h"
#include "io/scene/names.h"

static float weigh(const sup_map *map, uint32_t vertex, sup_vec3 place);

// Of the kinds that scene_read_map() makes. A pin has no depth, which is measured from the pins.
static float weigh_upright(const sup_map *map, uint32_t vertex, sup_vec3 place) {
    sup_vec3 along = v3_sub(map->to, map->from), offset = v3_sub(place, map->from);
    if (map->kind == SUP_MAP_VALUES)
        return ((const float *)map->values.data)[vertex];
    if (map->kind == SUP_MAP_BOX)
        return v3_equal(
            place, v3_min(v3_max(place, v3_min(map->from, map->to)), v3_max(map->from, map->to)));
    if (map->kind == SUP_MAP_SPHERE)
        return v3_length(offset) <= map->radius;
    if (map->kind == SUP_MAP_GRADIENT)
        return v3_dot(offset, along) / v3_dot(along, along);
    float weight = map->kind == SUP_MAP_MULTIPLY;
    for (uint32_t i = 0; map->maps && i < map->count; i++) {
        float next = weigh(&map->maps[i], vertex, place);
        weight = map->kind == SUP_MAP_MAX ? max_f(weight, next) : weight * next;
    }
    return weight;
}

static float weigh(const sup_map *map, uint32_t vertex, sup_vec3 place) {
    float weight = clamp_f(weigh_upright(map, vertex, place), 0, 1);
    return map->invert ? 1 - weight : weight;
}

static const bool *find_pins(scene_loader *loader, const scene_value *entry, uint32_t node,
                             io_arena *arena) {
    scene_map_target target = scene_body_mesh(loader, entry, node, SCENE_MODE_SURFACE);
    const sup_map *pin = scene_read_map(loader->reader, scene_member(entry, "pin"), &target);
    if (!target.mesh || !pin)
        return NULL;
    const io_model *stage = &loader->scene->stage;
    const io_mesh *mesh = &stage->meshes[stage->nodes[node].mesh];
    bool *is_pinned = IO_ARENA_NEW(arena, bool, mesh->vertex_count);
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        is_pinned[v] = weigh(pin, v, v3_load(target.mesh->positions + 3 * (size_t)v)) >= 1;
    size_t held = 0;
    for (size_t i = 0; i < mesh->triangle_count; i++) {
        const uint32_t *corners = mesh->triangles + 3 * i;
        held += is_pinned[corners[0]] && is_pinned[corners[1]] && is_pinned[corners[2]];
    }
    return 4 * held > mesh->triangle_count ? is_pinned : NULL;
}

// Bodies are read after colliders, so this looks ahead, and leaves their errors for then.
const bool *const *scene_find_pinned_parts(const scene_loader *loader, io_arena *arena) {
    scene_reader silent = {.path = loader->reader->path};
    scene_loader ahead = *loader;
    ahead.reader = &silent;
    ahead.lacks_names = true;
    const bool **parts = IO_ARENA_NEW(arena, const bool *, loader->node_count);
    const scene_value *bodies = scene_member(loader->root, "soft_bodies");
    for (uint32_t i = 0, count = scene_list(&silent, bodies); i < count; i++) {
        const scene_value *entry = &bodies->items[i];
        uint32_t node = scene_find_node(&ahead, scene_member(entry, "node"));
        if (node != IO_NONE && scene_member(entry, "pin") && !scene_member(entry, "clones") &&
            loader->scene->stage.nodes[node].mesh != IO_NONE &&
            io_model_node_skin(&loader->scene->stage, node))
            parts[node] = find_pins(&ahead, entry, node, arena);
    }
    io_arena_free(&silent.arena);
    return parts;
}
