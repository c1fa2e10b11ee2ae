#include "io/scene/foresight.h"

#include "io/scene/names.h"
#include <math.h>
#include <stdlib.h>

enum { LEAST_FORESEEN = 100 }; // vertices; a smaller shape is as quick to make

static uint32_t length_of(const scene_value *list) {
    return list && json_is_array(list->json) ? list->count : 0;
}

// Of a number, or a list of that many.
static double product_of(const json_t *counts, size_t width) {
    double product = 1;
    for (size_t i = 0; i < width; i++)
        product *= json_number_value(json_is_array(counts) ? json_array_get(counts, i) : counts);
    return product;
}

// No more than it has. What passes the limit on one mesh counts as nothing: that error says more.
static double count_shape_vertices(const json_t *mesh) {
    double count = product_of(json_object_get(json_object_get(mesh, "line"), "vertices"), 1);
    for (const char *const *name = IO_NAMES("grid", "tube", "torus"); *name; name++)
        count += product_of(json_object_get(json_object_get(mesh, *name), "vertices"), 2);
    const json_t *splits = json_object_get(json_object_get(mesh, "icosphere"), "subdivisions");
    count += splits ? 10 * pow(4, json_number_value(splits)) : 0;
    return count > 0 && count <= SUP_MAX_MESH_VERTICES ? floor(count) : 0;
}

// Nodes that write the same shape share it.
static bool foresee_shapes(scene_reader *reader, const scene_value *nodes) {
    json_t *seen = json_object();
    double vertices = 0;
    for (uint32_t i = 0; i < length_of(nodes) && !reader->is_too_large; i++) {
        const scene_value *mesh = scene_member(&nodes->items[i], "mesh");
        double count = mesh ? count_shape_vertices(mesh->json) : 0;
        char *text =
            mesh && count >= LEAST_FORESEEN ? json_dumps(mesh->json, JSON_SORT_KEYS) : NULL;
        if (text && !json_object_get(seen, text)) {
            json_object_set_new_nocheck(seen, text, json_null());
            scene_foresee(reader, mesh, SCENE_VERTICES, vertices += count);
        }
        free(text);
    }
    json_decref(seen);
    return !reader->is_too_large;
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
    return !nodes || (scene_foresee(loader->reader, nodes, SCENE_NODES, length_of(nodes)) &&
                      foresee_shapes(loader->reader, nodes));
}

// Likewise for the limit on one body.
static double count_grid_clones(const json_t *entry) {
    const json_t *grid = json_object_get(json_object_get(entry, "clones"), "grid");
    double clones = product_of(json_object_get(grid, "count"), 3);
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
