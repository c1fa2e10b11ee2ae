#include "io/scene/foresight.h"

#include "io/scene/names.h"
#include <math.h>

static uint32_t length_of(const scene_value *list) {
    return list && json_is_array(list->json) ? list->count : 0;
}

bool scene_foresee_items(scene_loader *loader) {
    const char *const *key = IO_NAMES("colliders", "soft_bodies", "connectors", "chains", "jiggles",
                                      "deformers", "emitters");
    for (; *key; key++) {
        const scene_value *list = scene_member(loader->root, *key);
        if (list && !scene_tally(loader->reader, list, SCENE_ITEMS, length_of(list)))
            return false;
    }
    const scene_value *nodes = scene_member(loader->root, "nodes");
    return !nodes || scene_foresee(loader->reader, nodes, SCENE_NODES, length_of(nodes));
}

// What passes the limit on one body counts as nothing, since that error says more.
static double count_grid_clones(const json_t *entry) {
    const json_t *grid = json_object_get(json_object_get(entry, "clones"), "grid");
    const json_t *count = json_object_get(grid, "count");
    double clones = 1;
    for (size_t axis = 0; axis < 3; axis++)
        clones *= json_number_value(json_is_array(count) ? json_array_get(count, axis) : count);
    return clones > 0 && clones <= SUP_MAX_CLONES ? clones : 0;
}

// Likewise. A split makes four triangles of one, and a surface has a vertex for every two.
static double count_vertices(const scene_loader *loader, const json_t *entry) {
    const io_model *stage = &loader->scene->stage;
    const char *name = json_string_value(json_object_get(entry, "node"));
    uint32_t node = name ? scene_look_up_node(loader, name) : IO_NONE;
    if (node >= loader->node_count || stage->nodes[node].mesh == IO_NONE ||
        json_object_get(json_object_get(entry, "clones"), "grid"))
        return 0;
    const io_mesh *mesh = &stage->meshes[stage->nodes[node].mesh];
    double times = json_number_value(json_object_get(entry, "subdivide"));
    double split = mesh->triangle_count * pow(4, times) / 2 + mesh->line_count * pow(2, times);
    return times < 1                        ? mesh->vertex_count
           : split <= SUP_MAX_MESH_VERTICES ? floor(fmax(split, mesh->vertex_count))
                                            : 0;
}

static bool takes_mesh(const json_t *entry) {
    return json_object_get(entry, "mesh") || json_object_get(entry, "convex");
}

bool scene_foresee_meshes(scene_loader *loader) {
    double vertices = 0, clones = 0;
    const char *const *keys = IO_NAMES("colliders", "soft_bodies", "jiggles", "deformers");
    for (const char *const *key = keys; *key; key++) {
        const scene_value *list = scene_member(loader->root, *key);
        for (uint32_t i = 0; i < length_of(list); i++) {
            const scene_value *entry = &list->items[i];
            if (key == keys && !takes_mesh(entry->json))
                continue;
            vertices += count_vertices(loader, entry->json);
            clones += count_grid_clones(entry->json);
            if (!scene_foresee(loader->reader, entry, SCENE_VERTICES, vertices) ||
                !scene_foresee(loader->reader, entry, SCENE_CLONES, clones))
                return false;
        }
    }
    return !loader->reader->is_too_large;
}
