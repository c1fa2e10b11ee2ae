// Splits a vertex, and the edges that run between the cells that part.
#include "soft/pins.h"
#include "soft/tear/cells.h"

enum { MOST_CELLS = 64 }; // round a vertex that can split

// The cells that use a vertex, and the two edges of each that meet there.
typedef struct fan {
    uint32_t count;
    uint32_t cells[MOST_CELLS];
    uint32_t *corners[MOST_CELLS], *edges[MOST_CELLS][2];
    bool moves[MOST_CELLS]; // to the new vertex
} fan;

// Empty if there are too many.
static void find_fan(const sup_tearing *t, uint32_t vertex, fan *f) {
    uint32_t begin = t->first_cell[t->original[vertex]],
             end = t->first_cell[t->original[vertex] + 1];
    f->count = 0;
    for (uint32_t i = begin; i < end && end - begin <= MOST_CELLS; i++) {
        sup_face *cell = &t->cells[t->cells_at[i]];
        int k = corner_of(cell, vertex), last = corner_of(cell, SUP_NONE);
        if (k < 0)
            continue;
        f->cells[f->count] = t->cells_at[i];
        f->corners[f->count] = &cell->corners[k];
        f->edges[f->count][0] = &cell->edges[k];
        f->edges[f->count++][1] = &cell->edges[k > 0 ? k - 1 : last > 0 ? last - 1 : 3];
    }
}

static bool uses_edge(const fan *f, uint32_t i, uint32_t edge) {
    return *f->edges[i][0] == edge || *f->edges[i][1] == edge;
}

static bool is_parted(const fan *f) {
    uint32_t moving = 0;
    for (uint32_t i = 0; i < f->count; i++)
        moving += f->moves[i];
    return moving > 0 && moving < f->count;
}

// The crack runs across the edge: what lies toward its other end goes. False if nothing is left.
static bool part_across(const sup_live_body *body, uint32_t edge, int end, fan *f) {
    const sup_tearing *t = body->tearing;
    const sup_vec3 *at = t->asset.positions;
    uint32_t vertex = t->asset.edges[edge].ends[end];
    sup_vec3 along = v3_sub(at[t->asset.edges[edge].ends[1 - end]], at[vertex]);
    find_fan(t, vertex, f);
    for (uint32_t i = 0; i < f->count; i++) {
        const uint32_t *corners = t->cells[f->cells[i]].corners;
        float side = 0;
        for (int k = 0; k < 4 && corners[k] != SUP_NONE && !t->asset.is_lines; k++)
            side += v3_dot(v3_sub(at[corners[k]], at[vertex]), along);
        f->moves[i] = side > 0 || uses_edge(f, i, edge);
    }
    return !pins_hold(&body->pins, vertex) && is_parted(f);
}

// All that no edges join to the first cell goes. False if nothing does.
static bool part_loose(const sup_tearing *t, uint32_t vertex, fan *f) {
    uint32_t joined[MOST_CELLS] = {0}, count = 1;
    find_fan(t, vertex, f);
    for (uint32_t i = 0; i < f->count; i++)
        f->moves[i] = i > 0;
    for (uint32_t next = 0; next < count && f->count > 0; next++) {
        uint32_t *const *edges = f->edges[joined[next]];
        for (uint32_t i = 0; i < f->count; i++) {
            if (f->moves[i] && (uses_edge(f, i, *edges[0]) || uses_edge(f, i, *edges[1]))) {
                f->moves[i] = false;
                joined[count++] = i;
            }
        }
    }
    return is_parted(f);
}

// Whether the mesh ends there, at its border or at a crack.
static bool is_open(const fan *f) {
    uint32_t unpaired = 0;
    for (uint32_t i = 0; i < f->count; i++)
        unpaired ^= *f->edges[i][0] ^ *f->edges[i][1];
    return unpaired != 0;
}

// Each edge that both sides use becomes two.
static bool has_room(const sup_live_body *body, const fan *f) {
    uint32_t shared = 0;
    for (uint32_t i = 0; i < f->count; i++)
        for (uint32_t j = 0; j < f->count && f->moves[i]; j++)
            shared += !f->moves[j] &&
                      (uses_edge(f, j, *f->edges[i][0]) || uses_edge(f, j, *f->edges[i][1]));
    return body->state->torn < body->room.tears &&
           body->asset->edge_count + 2 * shared <= body->room.edges;
}

// Returns the end that splits, or -1. A crack that has begun goes on before a new one starts.
static int pick_end(const sup_live_body *body, uint32_t edge, fan fans[2]) {
    bool can[2];
    for (int end = 0; end < 2; end++)
        can[end] = part_across(body, edge, end, &fans[end]) && has_room(body, &fans[end]);
    if (can[0] && can[1])
        return !is_open(&fans[0]) && is_open(&fans[1]);
    return can[0] ? 0 : can[1] ? 1 : -1;
}

bool sup_tear_is_possible(const sup_live_body *body, uint32_t edge) {
    fan fans[2];
    return body->asset->is_clones ? body->state->torn < body->room.tears
                                  : pick_end(body, edge, fans) >= 0;
}

static void burst_part_of(sup_live_body *body, uint32_t original) {
    const sup_soft_asset *whole = body->whole;
    uint32_t low = 0, high = whole->info.closed_parts;
    if (original >= whole->closed_vertex_count)
        return;
    while (high - low > 1) {
        uint32_t middle = (low + high) / 2;
        *(whole->closed_parts[middle].begin <= original ? &low : &high) = middle;
    }
    body->closed_parts[low].burst = true;
}

void sup_tear_copy_vertex(sup_live_body *body, uint32_t v, uint32_t copy) {
    sup_tearing *t = body->tearing;
    t->original[copy] = t->original[v];
    t->asset.positions[copy] = t->asset.positions[v];
    t->asset.input_of_vertex[copy] = t->asset.input_of_vertex[v];
    body->position[copy] = body->position[v];
    body->velocity[copy] = body->velocity[v];
    body->move[copy] = body->move[v];
    body->dent[copy] = body->dent[v];
    if (body->skinned.skin)
        body->skinned.homes[copy] = body->skinned.homes[v];
    body->pins.weight[copy] = body->pins.weight[v];
    body->pins.mass_share[copy] = body->pins.mass_share[v];
    for (sup_driver *driver = body->params.drivers; driver; driver = driver->next)
        if (driver->weights)
            driver->weights[copy] = driver->weights[v];
}

static uint32_t copy_vertex(sup_live_body *body, uint32_t v) {
    sup_tearing *t = body->tearing;
    uint32_t copy = t->asset.vertex_count++;
    sup_tear_copy_vertex(body, v, copy);
    burst_part_of(body, t->original[v]);
    body->state->torn++;
    return copy;
}

// The edge that a moving cell has in place of this one.
static uint32_t move_edge(sup_tearing *t, uint32_t edge, uint32_t stays, uint32_t from,
                          uint32_t to) {
    if (t->edge_marks[edge] == stays + 1)
        return t->edge_successor[edge];
    uint32_t moved = t->edge_marks[edge] == stays ? t->asset.edge_count++ : edge;
    t->asset.edges[moved] = t->asset.edges[edge];
    t->asset.edges[moved].ends[t->asset.edges[moved].ends[1] == from] = to;
    t->edge_yielded[moved] = t->edge_yielded[edge];

    t->edge_marks[edge] = stays + 1;
    return t->edge_successor[edge] = moved;
}

static uint32_t split(sup_live_body *body, uint32_t vertex, const fan *f) {
    sup_tearing *t = body->tearing;
    uint32_t copy = copy_vertex(body, vertex), stays = t->last_mark + 1;
    t->vertex_marks[vertex] = t->vertex_marks[copy] = t->last_mark += 2;
    for (uint32_t i = 0; i < f->count; i++)
        if (!f->moves[i])
            t->edge_marks[*f->edges[i][0]] = t->edge_marks[*f->edges[i][1]] = stays;
    for (uint32_t i = 0; i < f->count; i++) {
        if (!f->moves[i])
            continue;
        *f->corners[i] = copy;
        for (int side = 0; side < 2; side++)
            *f->edges[i][side] = move_edge(t, *f->edges[i][side], stays, vertex, copy);
    }
    return copy;
}

// Nothing is left to hang by a single vertex.
static void free_loose(sup_live_body *body, uint32_t vertex) {
    fan f;
    while (part_loose(body->tearing, vertex, &f) && has_room(body, &f))
        vertex = split(body, vertex, &f);
}

void sup_tear_edge(sup_live_body *body, uint32_t edge) {
    sup_tearing *t = body->tearing;
    if (t->asset.is_clones) {
        body->cut[edge] = true;
        body->state->torn++;
        return;
    }
    fan fans[2];
    int end = pick_end(body, edge, fans);
    uint32_t first_new = t->asset.edge_count;
    if (end >= 0)
        split(body, t->asset.edges[edge].ends[end], &fans[end]);
    for (uint32_t e = first_new; e < t->asset.edge_count; e++)
        for (int k = 0; k < 2; k++)
            free_loose(body, t->asset.edges[e].ends[k]);
}
