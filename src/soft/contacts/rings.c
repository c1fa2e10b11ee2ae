#include "soft/contacts/rings.h"

#include <string.h>

// The length of the mean of the normals round a vertex, where its faces fold by 74 degrees.
#define LEAST_SMOOTH 0.8F

enum { MOST_AT_VERTEX = 32 }; // faces or parts; a vertex with more has no neighbours listed

bool sup_rings_make(sup_live_body *body) {
    sup_surface *surface = body->surface;
    if (!surface || surface->rings || body->asset->is_lines)
        return true;
    sup_pool *pool = &body->pool;
    sup_rings rings = {0};
    size_t triangles = surface->trees[SUP_TRIANGLES].node_room,
           edges = surface->trees[SUP_EDGES].node_room;
    for (uint32_t kind = 0; kind < SUP_PART_KINDS; kind++) {
        rings.of[kind] = SUP_TAKE(pool, sup_ring, kind == SUP_EDGES ? edges : triangles);
        rings.smooth[kind] = SUP_TAKE(pool, uint16_t, surface->trees[kind].node_room);
    }
    rings.first_face = SUP_TAKE(pool, uint32_t, body->room.vertices + 1);
    rings.faces = SUP_TAKE(pool, uint32_t, (size_t)4 * body->asset->face_count);
    rings.first_part = SUP_TAKE(pool, uint32_t, body->room.vertices + 1);
    rings.parts = SUP_TAKE(pool, uint32_t, 2 * SUP_LANES * edges);
    rings.lanes_at = SUP_TAKE(pool, uint16_t, body->room.vertices);
    surface->rings = sup_pool_copy(pool, &rings, 1, sizeof rings);
    surface->sorted_for = 0;
    pool->failed = false; // a running body carries on without
    return surface->rings;
}

static void list_faces(const sup_soft_asset *asset, const sup_rings *rings) {
    uint32_t *first = rings->first_face;
    memset(first, 0, (asset->vertex_count + 1) * sizeof *first);
    for (uint32_t f = 0; f < asset->face_count; f++)
        for (int k = 0; k < 4 && asset->faces[f].corners[k] != SUP_NONE; k++)
            first[asset->faces[f].corners[k]]++;
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        first[v + 1] += first[v];
    for (uint32_t f = 0; f < asset->face_count; f++)
        for (int k = 0; k < 4 && asset->faces[f].corners[k] != SUP_NONE; k++)
            rings->faces[--first[asset->faces[f].corners[k]]] = f;
}

static void list_parts(const sup_part_tree *tree, uint32_t vertex_count, const sup_rings *rings) {
    uint32_t *first = rings->first_part, corners = tree->part_count * tree->corners_each;
    memset(first, 0, (vertex_count + 1) * sizeof *first);
    for (uint32_t c = 0; c < corners; c++)
        first[part_corner(tree, c / tree->corners_each, c % tree->corners_each)]++;
    for (uint32_t v = 0; v < vertex_count; v++)
        first[v + 1] += first[v];
    for (uint32_t c = 0; c < corners; c++)
        rings->parts[--first[part_corner(tree, c / tree->corners_each, c % tree->corners_each)]] =
            c / tree->corners_each;
}

static void note_neighbor(sup_ring *ring, uint32_t part, uint16_t lanes) {
    uint32_t n = 0;
    while (n < ring->count && ring->nodes[n] != part / SUP_LANES)
        n++;
    if (n == SUP_RING_NODES)
        return;
    ring->count = max_u(ring->count, n + 1);
    ring->nodes[n] = part / SUP_LANES;
    ring->lanes[n][part % SUP_LANES] |= lanes;
}

// Marks the corners of the faces round a vertex, and lists those that had no mark.
static uint32_t mark_round(const sup_soft_asset *asset, const sup_rings *rings, uint32_t vertex,
                           uint32_t lane, uint32_t *marked) {
    uint32_t begin = rings->first_face[vertex], end = rings->first_face[vertex + 1], count = 0;
    for (uint32_t i = begin; i < end && end - begin <= MOST_AT_VERTEX; i++) {
        const uint32_t *corners = asset->faces[rings->faces[i]].corners;
        for (int k = 0; k < 4 && corners[k] != SUP_NONE; k++) {
            marked[count] = corners[k];
            count += rings->lanes_at[corners[k]] == 0;
            rings->lanes_at[corners[k]] |= (uint16_t)(1U << lane);
        }
    }
    return count;
}

static void list_rings(const sup_live_body *body, const sup_part_tree *tree, sup_ring *of_nodes) {
    const sup_rings *rings = body->surface->rings;
    uint32_t marked[SUP_LANES * 3 * MOST_AT_VERTEX * 4 + 1];
    memset(of_nodes, 0, tree->parts.count * sizeof *of_nodes);
    for (uint32_t first = 0; first < tree->part_count; first += SUP_LANES) {
        uint32_t count = 0;
        for (uint32_t part = first; part < min_u(first + SUP_LANES, tree->part_count); part++)
            for (uint32_t k = 0; k < tree->corners_each; k++)
                count += mark_round(body->asset, rings, part_corner(tree, part, k), part - first,
                                    marked + count);
        for (const uint32_t *v = marked; v < marked + count; v++) {
            uint32_t begin = rings->first_part[*v], end = rings->first_part[*v + 1];
            for (uint32_t i = begin; i < end && end - begin <= MOST_AT_VERTEX; i++)
                note_neighbor(&of_nodes[first / SUP_LANES], rings->parts[i], rings->lanes_at[*v]);
            rings->lanes_at[*v] = 0;
        }
    }
}

void sup_rings_list(const sup_live_body *body) {
    const sup_surface *surface = body->surface;
    const sup_rings *rings = surface->rings;
    list_faces(body->asset, rings);
    list_parts(&surface->trees[SUP_VERTICES], body->asset->vertex_count, rings);
    list_rings(body, &surface->trees[SUP_TRIANGLES], rings->of[0]);
    list_parts(&surface->trees[SUP_EDGES], body->asset->vertex_count, rings);
    for (uint32_t kind = SUP_EDGES; kind < SUP_PART_KINDS; kind++)
        list_rings(body, &surface->trees[kind], rings->of[kind]);
}

void sup_rings_measure(const sup_live_body *body, const sup_float4 *points, sup_float4 *sums) {
    const sup_soft_asset *asset = body->asset;
    const sup_rings *rings = body->surface->rings;
    memset(sums, 0, asset->padded_count * sizeof *sums);
    body->kernels->add_unit_normals(&body->surface->trees[SUP_TRIANGLES].parts, points, sums);
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        rings->lanes_at[v] = v3_dot(xyz(sums[v]), xyz(sums[v])) >
                             LEAST_SMOOTH * LEAST_SMOOTH * sums[v].w * sums[v].w;
    for (uint32_t kind = 0; kind < SUP_PART_KINDS; kind++) {
        const sup_batches *parts = &body->surface->trees[kind].parts;
        for (size_t node = 0; node < parts->count; node++) {
            uint32_t smooth = 0xFFFF;
            for (uint32_t k = 0; k <= kind; k++) {
                uint32_t bits = 0;
                for (uint32_t lane = 0; lane < SUP_LANES; lane++)
                    bits |= (uint32_t)rings->lanes_at[parts->corners[node * (kind + 1) + k][lane]]
                            << lane;
                smooth &= bits;
            }
            rings->smooth[kind][node] = (uint16_t)smooth;
        }
    }
    memset(rings->lanes_at, 0, asset->vertex_count * sizeof *rings->lanes_at);
}
