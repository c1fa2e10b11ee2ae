// The tree of boxes over a mesh's triangles, which lie along a Morton curve.
#include "collide/trimesh.h"

#include "core/nearest.h"
#include "core/sort.h"
#include <string.h>

enum { LEAF_SIZE = 4 };

static sup_vec3 middle_of(const sup_trimesh *mesh, uint32_t triangle) {
    const uint32_t *c = mesh->triangles[triangle].corners;
    sup_vec3 p = mesh->points[c[0]], q = mesh->points[c[1]], r = mesh->points[c[2]];
    return v3_lerp(v3_min(p, v3_min(q, r)), v3_max(p, v3_max(q, r)), 0.5F);
}

static void sort_triangles(sup_trimesh *mesh, sup_keyed *order, sup_keyed *spare) {
    uint32_t count = mesh->triangle_count;
    sup_vec3 low = v3_all(INFINITY), high = v3_all(-INFINITY);
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        low = v3_min(low, mesh->points[v]);
        high = v3_max(high, mesh->points[v]);
    }
    float to_fraction = 1 / max_f(v3_largest(v3_sub(high, low)), 1e-30F);
    for (uint32_t t = 0; t < count; t++) {
        sup_vec3 fraction = v3_scale(v3_sub(middle_of(mesh, t), low), to_fraction);
        order[t] = (sup_keyed){sup_morton_code(fraction), t};
    }
    sup_sort(order, spare, count);
    _Static_assert(sizeof *spare >= sizeof mesh->triangles->corners, "it holds the corners");
    for (uint32_t t = 0; t < count; t++)
        memcpy(&spare[t], mesh->triangles[order[t].item].corners, sizeof mesh->triangles->corners);
    for (uint32_t t = 0; t < count; t++)
        memcpy(mesh->triangles[t].corners, &spare[t], sizeof mesh->triangles->corners);
}

// Where the highest bit that differs among the keys turns on.
static uint32_t split_of(const sup_keyed *order, uint32_t begin, uint32_t end) {
    uint64_t first = order[begin].key, last = order[end - 1].key;
    if (first == last)
        return begin + (end - begin) / 2;
    uint32_t low = begin, high = end - 1;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if ((order[middle].key ^ first) < (order[middle].key ^ last))
            low = middle;
        else
            high = middle;
    }
    return high;
}

// Returns the number of nodes, and writes them unless `nodes` is null.
static uint32_t branch(const sup_keyed *order, uint32_t count, sup_trimesh_node *nodes) {
    struct {
        uint32_t end, parent;
    } later[SUP_TRIMESH_DEPTH];
    uint32_t made = 0, waiting = 0;
    for (uint32_t begin = 0, end = count;; made++) {
        if (end - begin > LEAF_SIZE) {
            later[waiting].end = end;
            later[waiting++].parent = made;
            end = split_of(order, begin, end);
            continue;
        }
        if (nodes)
            nodes[made] = (sup_trimesh_node){.first = begin, .count = end - begin};
        if (waiting == 0)
            return made + 1;
        begin = end;
        end = later[--waiting].end;
        if (nodes)
            nodes[later[waiting].parent].first = made + 1;
    }
}

bool sup_trimesh_plant(sup_trimesh *mesh, sup_pool *pool) {
    if (mesh->triangle_count == 0)
        return true;
    sup_pool scratch = sup_pool_make(&pool->allocator);
    sup_keyed *order = SUP_TAKE(&scratch, sup_keyed, mesh->triangle_count);
    sup_keyed *spare = SUP_TAKE(&scratch, sup_keyed, mesh->triangle_count);
    pool->failed = pool->failed || scratch.failed;
    if (!pool->failed) {
        sort_triangles(mesh, order, spare);
        mesh->node_count = branch(order, mesh->triangle_count, NULL);
        mesh->nodes = SUP_TAKE(pool, sup_trimesh_node, mesh->node_count);
    }
    if (!pool->failed) {
        branch(order, mesh->triangle_count, mesh->nodes);
        sup_trimesh_refit(mesh, mesh->points, mesh->points);
    }
    sup_pool_free(&scratch);
    return !pool->failed;
}

void sup_trimesh_refit(sup_trimesh *mesh, const sup_vec3 *before, const sup_vec3 *after) {
    for (uint32_t n = mesh->node_count; n--;) {
        sup_trimesh_node *node = &mesh->nodes[n];
        sup_vec3 low = v3_all(INFINITY), high = v3_all(-INFINITY);
        if (node->count == 0) {
            low = v3_min(node[1].low, mesh->nodes[node->first].low);
            high = v3_max(node[1].high, mesh->nodes[node->first].high);
        }
        for (uint32_t t = node->first; t < node->first + node->count; t++) {
            for (int k = 0; k < 3; k++) {
                uint32_t v = mesh->triangles[t].corners[k];
                low = v3_min(low, v3_min(before[v], after[v]));
                high = v3_max(high, v3_max(before[v], after[v]));
            }
        }
        node->low = low;
        node->high = high;
    }
}
