// The room that tears need, and the body's own copy of its asset.
#include "core/colors.h"
#include "soft/pins.h"
#include "soft/report.h"
#include "soft/tear/cells.h"
#include <string.h>

enum { EDGES_A_TEAR = 4 }; // two as a rule; a tear that would pass the room is not made

static bool is_bound(const sup_soft_body_def *def, const char *param) {
    for (uint32_t i = 0; def->bindings && i < def->binding_count; i++)
        if (def->bindings[i].param && strcmp(def->bindings[i].param, param) == 0)
            return true;
    return false;
}

// The most input vertices that are simulated as one.
static uint32_t most_welded(sup_live_body *body) {
    const sup_soft_asset *whole = body->whole;
    sup_pool scratch = sup_pool_make(&body->pool.allocator);
    uint32_t *counts = SUP_TAKE(&scratch, uint32_t, whole->vertex_count);
    uint32_t most = 0;
    body->pool.failed |= scratch.failed;
    for (uint32_t i = 0; counts && i < whole->output_count; i++)
        if (whole->vertex_of_input[i] != SUP_NONE)
            most = max_u(most, ++counts[whole->vertex_of_input[i]]);
    sup_pool_free(&scratch);
    return most;
}

// Edges that lose their place in a strand are coloured afresh. One that finds no colour, at a
// vertex with very many edges, has a bundle to itself.
static uint32_t loose_bundles(const sup_soft_asset *whole, uint32_t edges) {
    uint32_t bundles = edges / SUP_LANES + SUP_NO_COLOR;
    for (uint32_t v = 0; v < whole->vertex_count; v++) {
        uint32_t most = 2 * (whole->first_neighbor[v + 1] - whole->first_neighbor[v]);
        bundles += most > SUP_NO_COLOR / 2 ? most : 0;
    }
    return bundles;
}

sup_room sup_tearing_room(sup_live_body *body) {
    const sup_soft_asset *whole = body->whole;
    const sup_soft_body_def *def = &body->def;
    sup_room room = {def->max_tears,   whole->padded_count, whole->edge_count, whole->bundle_count,
                     whole->row_count, whole->output_count, whole->group_count};
    if (room.tears == 0 && (def->tear > 0 || is_bound(def, "tear")))
        room.tears = whole->is_clones ? whole->edge_count : whole->vertex_count;
    uint32_t corners =
        whole->is_lines ? 2 * whole->edge_count : 3 * whole->face_count + whole->info.quads;
    room.tears = min_u(room.tears, corners);
    if (room.tears == 0 || whole->is_clones)
        return room;
    room.vertices = round_up(whole->vertex_count + room.tears + 1, SUP_LANES);
    room.edges += whole->is_lines ? 0 : min_u(EDGES_A_TEAR * room.tears, corners);
    uint32_t loose = loose_bundles(whole, room.edges);
    room.bundles += loose;
    room.rows += 2 * loose;
    room.outputs += (uint32_t)min_d((double)room.tears * most_welded(body), whole->index_count);
    room.groups += whole->is_lines ? 0 : room.outputs;
    return room;
}

static sup_batches *own_batches(sup_tearing *t, int kind) {
    return (sup_batches *)(void *)((char *)&t->asset + sup_batch_kinds[kind].offset);
}

static void take_asset(sup_live_body *body) {
    sup_soft_asset *asset = &body->tearing->asset;
    sup_pool *pool = &body->pool;
    sup_room room = body->room;
    *asset = *body->whole;
    asset->strand_waves.count = 0; // tears undo those, and runs
    asset->positions = SUP_TAKE(pool, sup_vec3, room.vertices);
    asset->input_of_vertex = SUP_TAKE(pool, uint32_t, room.vertices);
    asset->passage = SUP_TAKE(pool, sup_span, asset->is_lines ? room.vertices : 0);
    asset->first_neighbor = SUP_TAKE(pool, uint32_t, room.vertices);
    asset->neighbors = SUP_TAKE(pool, uint32_t, (size_t)2 * room.edges);
    asset->faces = body->tearing->cells = SUP_TAKE(pool, sup_face, body->tearing->cell_count);
    asset->edges = SUP_TAKE(pool, sup_edge, room.edges);
    asset->bundles = SUP_TAKE(pool, sup_bundle, room.bundles);
    asset->row_vertices = SUP_TAKE(pool, sup_indices, room.rows);
    asset->row_edges = SUP_TAKE(pool, sup_indices, room.rows);
    asset->row_offsets = SUP_TAKE(pool, sup_indices, room.rows);
    asset->indices = SUP_TAKE(pool, uint32_t, asset->index_count);
    asset->vertex_of_input = SUP_TAKE(pool, uint32_t, room.outputs);
    asset->group_of_input = SUP_TAKE(pool, uint32_t, asset->is_lines ? 0 : room.outputs);
    asset->shaded = SUP_TAKE(pool, sup_shaded_triangle, asset->shaded_count);
    for (int kind = 0; kind < SUP_BATCH_KINDS; kind++) {
        sup_batches *batches = own_batches(body->tearing, kind);
        size_t rows = (size_t)batches->count * sup_batch_kinds[kind].corners_each;
        *batches = (sup_batches){batches->count, .corners = SUP_TAKE(pool, sup_indices, rows),
                                 SUP_TAKE(pool, sup_indices, rows)};
    }
}

static void take_scratch(sup_live_body *body) {
    sup_tearing *t = body->tearing;
    sup_pool *pool = &body->pool;
    sup_room room = body->room;
    uint32_t links = max_u(room.outputs, room.groups);
    t->original = SUP_TAKE(pool, uint32_t, room.vertices);
    t->split_from = SUP_TAKE(pool, uint32_t, room.outputs - body->whole->output_count);
    body->cut = SUP_TAKE(pool, bool, room.edges);

    t->edge_marks = SUP_TAKE(pool, uint32_t, room.edges);
    t->vertex_marks = SUP_TAKE(pool, uint32_t, room.vertices);
    t->edge_successor = SUP_TAKE(pool, uint32_t, room.edges);
    t->edge_yielded = SUP_TAKE(pool, float, room.edges);
    t->entries = SUP_TAKE(pool, sup_keyed, room.edges);
    t->spare = SUP_TAKE(pool, sup_keyed, room.edges);
    t->colors = SUP_TAKE(pool, uint64_t, room.vertices);
    t->chain = SUP_TAKE(pool, uint32_t, links);
    t->chain_key = SUP_TAKE(pool, uint32_t, links);
    t->scraps.fragment = SUP_TAKE(pool, uint32_t, room.vertices);
    t->scraps.part = SUP_TAKE(pool, uint32_t, room.vertices);
    t->scraps.heir = SUP_TAKE(pool, uint32_t, room.vertices);
    t->scraps.claim = SUP_TAKE(pool, uint64_t, room.vertices);
    t->scraps.is_scrap = SUP_TAKE(pool, bool, room.vertices);
    t->search = sup_path_search_make(room.vertices, room.edges, pool);
}

#define COPY(array, count) memcpy(asset->array, whole->array, (count) * sizeof *whole->array)

static void copy_whole(sup_live_body *body) {
    const sup_soft_asset *whole = body->whole;
    sup_tearing *t = body->tearing;
    sup_soft_asset *asset = &t->asset;
    t->version = 0;
    asset->vertex_count = whole->vertex_count;
    asset->edge_count = whole->edge_count;
    asset->output_count = whole->output_count;
    COPY(positions, whole->vertex_count);
    COPY(input_of_vertex, whole->vertex_count);
    COPY(edges, whole->edge_count);
    COPY(indices, whole->index_count);
    COPY(vertex_of_input, whole->output_count);
    memcpy(t->cells, t->whole_cells, t->cell_count * sizeof *t->cells);
    memset(body->cut, 0, whole->edge_count * sizeof *body->cut);
    memset(t->edge_yielded, 0, whole->edge_count * sizeof *t->edge_yielded);
    for (uint32_t v = 0; v < whole->vertex_count; v++)
        t->original[v] = v;
    sup_tear_lay_out(body);
    sup_tear_redraw(body);
}

bool sup_tearing_make(sup_live_body *body) {
    sup_tearing *t = body->tearing = SUP_TAKE(&body->pool, sup_tearing, 1);
    if (!t)
        return false;
    t->cell_count = body->whole->is_lines ? body->whole->edge_count : body->whole->face_count;
    take_asset(body);
    take_scratch(body);
    if (!sup_cells_list(body))
        return false;
    body->asset = &t->asset;
    copy_whole(body);
    return true;
}

void sup_tear_clear_copies(sup_live_body *body) {
    for (uint32_t v = body->whole->vertex_count; v < body->asset->vertex_count; v++) {
        body->rest[v] = (sup_float4){0};
        body->air_area[v] = body->pins.soft_rate[v] = 0;
        body->shape.spring[v] = body->shape.damper[v] = 0;
    }
}

void sup_tearing_mend(sup_live_body *body) {
    sup_tear_clear_copies(body);
    if (body->near.report) // which may name them
        sup_report_clear(body->near.report);
    for (uint32_t p = 0; p < body->whole->info.closed_parts; p++)
        body->closed_parts[p].burst = false;
    copy_whole(body);
    sup_pins_find_paths(body, body->tearing->search);
}

sup_topology sup_tearing_topology(const sup_live_body *body) {
    const sup_tearing *t = body->tearing;
    sup_topology topology = {.vertex_count = body->asset->output_count,
                             .max_vertex_count = body->room.outputs};
    if (body->whole->is_rigid)
        topology.vertex_count = topology.max_vertex_count = body->whole->piece->output_count;
    if (t && !body->whole->is_clones) {
        topology.version = t->version;
        topology.index_count = t->asset.index_count;
        topology.indices = t->asset.indices;
        topology.split_from = t->split_from;
    }
    return topology;
}
