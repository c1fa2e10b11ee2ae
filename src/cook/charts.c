// Lays the quads of a mesh out on squared paper, so that its vertices can be numbered row by row.
// Springs that are side by side then read and write runs of memory, with no indices.
#include "cook/draft.h"

enum {
    LEAST_QUADS = 32,
    // Rows are cut into bands. Lanes that go along 16 longer ones could fall in one set of the
    // cache.
    WIDEST_BAND = 112
};

typedef struct square {
    int32_t at[2];
} square;

// A side of a quad, which starts at `from` and runs along +x, +y, -x or -y.
typedef struct entry {
    square from;
    uint32_t side, way;
} entry;

typedef struct chart {
    bool *is_reached; // for each triangle
    entry *queue;
    square *squares;   // for each vertex
    uint32_t *members; // the vertices that no earlier chart has
    uint32_t quad_count, member_count;
    uint64_t *keys;
} chart;

static void reach_quad(const sup_draft *draft, chart *c, entry e) {
    uint32_t diagonal = draft->diagonal[e.side / 3];
    if (diagonal == SUP_NONE || c->is_reached[e.side / 3])
        return;
    c->is_reached[e.side / 3] = c->is_reached[draft->ring[diagonal] / 3] = true;
    c->queue[c->quad_count++] = e;
}

static void go_round_quad(const sup_draft *draft, chart *c, entry e) {
    for (int k = 0; k < 4; k++) {
        uint32_t vertex = side_from(draft, e.side), twin = side_twin(draft, e.side);
        if (c->keys[vertex] == 0) {
            c->keys[vertex] = SUP_UNCHARTED;
            c->squares[vertex] = e.from;
            c->members[c->member_count++] = vertex;
        }
        e.from.at[e.way % 2] += e.way < 2 ? 1 : -1;
        if (twin != SUP_NONE && side_to(draft, twin) == vertex)
            reach_quad(draft, c, (entry){e.from, twin, (e.way + 2) % 4});
        e.side = next_side(e.side);
        if (e.side == draft->diagonal[e.side / 3])
            e.side = next_side(draft->ring[e.side]);
        e.way = (e.way + 1) % 4;
    }
}

// Rows run the longer way. Returns whether they are long enough to be of use.
static bool number_chart(const chart *c, uint64_t number) {
    int32_t low[2] = {0, 0}, high[2] = {0, 0};
    for (uint32_t i = 0; i < c->member_count; i++) {
        for (int axis = 0; axis < 2; axis++) {
            int32_t at = c->squares[c->members[i]].at[axis];
            low[axis] = at < low[axis] ? at : low[axis];
            high[axis] = at > high[axis] ? at : high[axis];
        }
    }
    int along = high[1] - low[1] > high[0] - low[0];
    uint32_t width = (uint32_t)(high[along] - low[along] + 1),
             bands = (width - 1) / WIDEST_BAND + 1;
    if (c->quad_count < LEAST_QUADS || width < SUP_LANES / 2)
        return false;
    uint32_t band = round_up((width - 1) / bands + 1, SUP_LANES);
    for (uint32_t i = 0; i < c->member_count; i++) {
        const int32_t *at = c->squares[c->members[i]].at;
        uint64_t x = (uint64_t)(at[along] - low[along]), y = (uint64_t)(at[!along] - low[!along]);
        c->keys[c->members[i]] = number << 45 | x / band << 29 | y << 7 | x % band;
    }
    return true;
}

uint64_t *sup_cook_charts(sup_draft *draft) {
    uint32_t vertices = draft->mesh->vertex_count,
             triangles = draft->diagonal ? draft->triangle_count : 0;
    chart c = {
        SUP_TAKE(&draft->scratch, bool, triangles), SUP_TAKE(&draft->scratch, entry, triangles / 2),
        SUP_TAKE(&draft->scratch, square, vertices), SUP_TAKE(&draft->scratch, uint32_t, vertices),
        .keys = SUP_TAKE(&draft->scratch, uint64_t, vertices)};
    if (draft->scratch.failed)
        return NULL;
    for (uint32_t t = 0; t < triangles; t++) {
        if (draft->diagonal[t] == SUP_NONE || c.is_reached[t])
            continue;
        c.quad_count = c.member_count = 0;
        reach_quad(draft, &c, (entry){.side = next_side(draft->diagonal[t])});
        for (uint32_t i = 0; i < c.quad_count; i++)
            go_round_quad(draft, &c, c.queue[i]);
        draft->chart_count += number_chart(&c, draft->chart_count + 1);
    }
    for (uint32_t v = 0; v < vertices; v++)
        c.keys[v] = c.keys[v] ? c.keys[v] : SUP_UNCHARTED;
    return c.keys;
}
