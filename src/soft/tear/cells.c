#include "soft/tear/cells.h"

const sup_batch_kind sup_batch_kinds[SUP_BATCH_KINDS] = {
    {offsetof(sup_soft_asset, angles[SUP_BEND]), 4},
    {offsetof(sup_soft_asset, angles[SUP_SHEAR]), 4},
    {offsetof(sup_soft_asset, segments), 2},
    {offsetof(sup_soft_asset, closed_triangles), 3},
    {offsetof(sup_soft_asset, open_triangles), 3}};

static void list_round_vertices(const sup_soft_asset *whole, sup_tearing *t) {
    uint32_t *first = t->first_cell;
    for (uint32_t c = 0; c < t->cell_count; c++) {
        const uint32_t *ends = whole->is_lines ? whole->edges[c].ends : NULL;
        t->whole_cells[c] =
            ends ? (sup_face){{ends[0], ends[1], SUP_NONE, SUP_NONE}, {c, c, SUP_NONE, SUP_NONE}}
                 : whole->faces[c];
        for (int k = 0; k < 4 && t->whole_cells[c].corners[k] != SUP_NONE; k++)
            first[t->whole_cells[c].corners[k]]++;
    }
    for (uint32_t v = 0; v < whole->vertex_count; v++)
        first[v + 1] += first[v];
    for (uint32_t c = t->cell_count; c-- > 0;)
        for (int k = 0; k < 4 && t->whole_cells[c].corners[k] != SUP_NONE; k++)
            t->cells_at[--first[t->whole_cells[c].corners[k]]] = c;
}

static uint32_t cells_round(const sup_tearing *t, uint32_t vertex) {
    return t->first_cell[vertex + 1] - t->first_cell[vertex];
}

// The cell with the most of these vertices. Numbers past the last vertex count for nothing.
static uint32_t find_cell(const sup_live_body *body, const uint32_t *vertices, uint32_t count) {
    const sup_tearing *t = body->tearing;
    uint32_t quietest = SUP_NONE, best = SUP_NONE, most = 0;
    for (uint32_t k = 0; k < count; k++)
        if (vertices[k] < body->whole->vertex_count &&
            (quietest == SUP_NONE || cells_round(t, vertices[k]) < cells_round(t, quietest)))
            quietest = vertices[k];
    for (uint32_t i = 0; quietest != SUP_NONE && i < cells_round(t, quietest); i++) {
        uint32_t cell = t->cells_at[t->first_cell[quietest] + i], shared = 0;
        for (uint32_t k = 0; k < count; k++)
            shared += vertices[k] != SUP_NONE && corner_of(&t->whole_cells[cell], vertices[k]) >= 0;
        best = shared > most ? cell : best;
        most = max_u(most, shared);
    }
    return best;
}

static void find_items(const sup_live_body *body, int kind) {
    const sup_batches *batches = batches_of(body->whole, kind);
    uint32_t each = sup_batch_kinds[kind].corners_each;
    for (size_t i = 0; i < (size_t)SUP_LANES * batches->count; i++) {
        uint32_t c[4] = {0}, *cells = body->tearing->cells_of_item[kind] + 2 * i;
        for (uint32_t k = 0; k < each; k++)
            c[k] = batches->corners[i / SUP_LANES * each + k][i % SUP_LANES];
        if (batches != &body->whole->angles[SUP_BEND]) {
            cells[0] = cells[1] = find_cell(body, c, each);
        } else if (body->whole->is_lines) {
            cells[0] = find_cell(body, c, 2);
            cells[1] = find_cell(body, c + 1, 2);
        } else {
            cells[0] = find_cell(body, c, 3);
            cells[1] = find_cell(body, (uint32_t[]){c[0], c[1], c[3]}, 3);
        }
    }
}

bool sup_cells_list(sup_live_body *body) {
    const sup_soft_asset *whole = body->whole;
    sup_tearing *t = body->tearing;
    sup_pool *pool = &body->pool;
    uint32_t each = whole->is_lines ? 2 : 3, drawn = whole->index_count / each;
    t->whole_cells = SUP_TAKE(pool, sup_face, t->cell_count);
    t->first_cell = SUP_TAKE(pool, uint32_t, whole->vertex_count + 1);
    t->cells_at = SUP_TAKE(pool, uint32_t, (size_t)4 * t->cell_count);
    t->cell_of_drawn = SUP_TAKE(pool, uint32_t, drawn);
    t->cell_of_shaded = SUP_TAKE(pool, uint32_t, whole->shaded_count);
    for (int kind = 0; kind < SUP_BATCH_KINDS; kind++)
        t->cells_of_item[kind] =
            SUP_TAKE(pool, uint32_t, (size_t)2 * SUP_LANES * batches_of(whole, kind)->count);
    if (pool->failed)
        return false;
    list_round_vertices(whole, t);
    for (int kind = 0; kind < SUP_BATCH_KINDS; kind++)
        find_items(body, kind);
    for (size_t i = 0; i < drawn; i++) {
        uint32_t corners[3];
        for (uint32_t k = 0; k < each; k++)
            corners[k] = whole->vertex_of_input[whole->indices[each * i + k]];
        t->cell_of_drawn[i] = find_cell(body, corners, each);
    }
    for (uint32_t i = 0; i < whole->shaded_count; i++)
        t->cell_of_shaded[i] = find_cell(body, whole->shaded[i].corners, 3);
    return true;
}
