#include "io/scene/weighing.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/depths.h"
#include "io/model/posing.h"
#include "io/model/subdivide.h"
#include "io/scene/observer.h"
#include <stdlib.h>
#include <string.h>

typedef struct seen_map {
    const scene_value *value;
    sup_map map;
    io_mesh mesh; // a copy, since the stage's may move; it has no vertices for a chain
} seen_map;

typedef struct scales {
    io_arena *arena;
    const char *keys;
    seen_map *seen;
    size_t seen_count;
    scene_weights result;
} scales;

static float weigh_depth(const sup_map *map, float depth) {
    const float *last = map->curve + 2 * ((size_t)map->count - 1), *at = map->curve;
    while (at < last && at[2] <= depth)
        at += 2;
    return at == last || depth <= at[0]
               ? at[1]
               : at[1] + (at[3] - at[1]) * (depth - at[0]) / (at[2] - at[0]);
}

static float weigh_upright(const sup_map *map, uint32_t vertex, sup_vec3 place, float depth) {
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
    if (map->kind == SUP_MAP_DEPTH)
        return weigh_depth(map, depth);
    float weight = map->kind == SUP_MAP_MULTIPLY;
    for (uint32_t i = 0; map->maps && i < map->count; i++) {
        float next = scene_weigh_vertex(&map->maps[i], vertex, place, depth);
        weight = map->kind == SUP_MAP_MAX ? max_f(weight, next) : weight * next;
    }
    return weight;
}

float scene_weigh_vertex(const sup_map *map, uint32_t vertex, sup_vec3 place, float depth) {
    float weight = clamp_f(weigh_upright(map, vertex, place, depth), 0, 1);
    return map->invert ? 1 - weight : weight;
}

static float weigh(const seen_map *seen, uint32_t vertex, float depth) {
    return scene_weigh_vertex(&seen->map, vertex,
                              v3_load(seen->mesh.positions + 3 * (size_t)vertex), depth);
}

static void see_map(const scene_value *value, const scene_map_target *target, const sup_map *map,
                    void *user) {
    scales *s = user;
    const io_mesh *mesh = scene_target_vertices(target);
    *IO_APPEND(s->seen, s->seen_count) = (seen_map){value, *map, mesh ? *mesh : (io_mesh){0}};
}

static bool *find_pins(const scales *s, const scene_value *entry, uint32_t count) {
    bool *is_pinned = IO_ARENA_NEW(s->arena, bool, count);
    for (const seen_map *seen = s->seen; seen < s->seen + s->seen_count; seen++) {
        bool pins = seen->value == scene_member(entry, "pin");
        if (pins || seen->value == scene_member(entry, "mass_map"))
            for (uint32_t v = 0; v < count; v++)
                is_pinned[v] |= weigh(seen, v, 0) == (pins ? 1.0F : 0.0F);
    }
    return is_pinned;
}

// In its node's space.
static sup_vec3 find_pivot(scene_loader *loader, const scene_value *entry) {
    const io_scene *scene = loader->scene;
    io_arena *arena = &loader->reader->arena;
    const char *place = scene_place(loader->reader, arena, entry);
    sup_matrix *matrices = IO_ARENA_NEW(arena, sup_matrix, scene->stage.node_count), undo;
    io_model_world_matrices(&scene->stage, NULL, matrices);
    for (const io_scene_body *body = scene->bodies; body < scene->bodies + scene->body_count;
         body++) {
        sup_jiggle_stats stats = {.size = sizeof stats};
        if (strcmp(body->place, place) == 0 && sup_matrix_invert(&matrices[body->node], &undo) &&
            sup_jiggle_get_stats(scene->world, body->jiggle, &stats, NULL) == SUP_OK)
            return dv3_round(sup_matrix_point(&undo, dv3_round(stats.pivot)));
    }
    return (sup_vec3){0};
}

static const float *find_depths(const scales *s, scene_loader *loader, const seen_map *seen) {
    const scene_value *entry = seen->value;
    while (entry->parent->parent->parent)
        entry = entry->parent;
    const char *list = entry->parent->key;
    float *depths = IO_ARENA_NEW(s->arena, float, seen->mesh.vertex_count);
    if (strcmp(list, "soft_bodies") == 0)
        io_depths_along(&seen->mesh, find_pins(s, entry, seen->mesh.vertex_count), depths);
    else
        io_depths_from(&seen->mesh,
                       strcmp(list, "jiggles") == 0 ? find_pivot(loader, entry) : (sup_vec3){0},
                       depths);
    return depths;
}

static void see_scene(scene_loader *loader, void *user) {
    scales *s = user;
    const seen_map *seen = s->seen, *end = s->seen + s->seen_count;
    while (seen < end && strcmp(scene_key_path(s->arena, seen->value, true), s->keys) != 0)
        seen++;
    if (seen == end)
        return;
    const io_mesh *mesh = &seen->mesh;
    if (mesh->vertex_count == 0) {
        scene_error(loader->reader, seen->value, "only a map on a mesh can be painted");
        return;
    }
    const float *depths = find_depths(s, loader, seen);
    uint32_t count = io_mesh_coarse(mesh)->source_count;
    s->result = (scene_weights){IO_ARENA_NEW(s->arena, float, count), count};
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        uint32_t source = io_mesh_source(mesh, v);
        if (source < count)
            s->result.values[source] = max_f(s->result.values[source], weigh(seen, v, depths[v]));
    }
}

scene_weights scene_weigh_map(io_arena *arena, const char *path, const char *text, const char *keys,
                              const io_log *log) {
    scales s = {.arena = arena, .keys = keys};
    io_scene scene;
    io_scene_load_text(path, text,
                       &(io_scene_options){.observer = &(scene_observer){see_map, see_scene, &s}},
                       &scene, log);
    io_scene_free(&scene);
    free(s.seen);
    return s.result;
}
