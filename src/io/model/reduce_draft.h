// A mesh while it is being reduced. Its vertices are always some of the fine mesh's own.
#ifndef IO_MODEL_REDUCE_DRAFT_H
#define IO_MODEL_REDUCE_DRAFT_H

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/model.h"

// How much more a distance from the fine surface counts than the length of an edge, both squared.
#define REDUCE_SHAPE_WEIGHT 120.0
// A vertex with more triangles than this stays until its neighbours have gone.
#define REDUCE_MOST_VALENCE 24U

// A sum of squared distances from planes (Garland and Heckbert, 1997).
typedef struct reduce_quadric {
    double terms[10];
    double weight;
} reduce_quadric;

// The piece of the fine mesh that a vertex stands for.
typedef struct reduce_patch {
    reduce_quadric faces; // by area
    reduce_quadric rims;  // by length: planes that stand upright on them, to keep the outline
} reduce_patch;

// A rim is an edge that has not exactly two triangles: a border, or a junction of sheets.
typedef enum reduce_kind { REDUCE_INNER, REDUCE_ON_RIM, REDUCE_RIMS_MEET } reduce_kind;

typedef struct reduce_draft {
    io_arena arena;
    uint32_t fine_count; // of the arrays for each vertex
    uint32_t live_count; // the vertices that still have triangles
    float size;          // m: the unit of `points`
    sup_vec3 *points;    // about the centre
    uint32_t *heirs;     // the vertex that each has merged into, or itself
    uint32_t *sites;     // the fine vertex at which each now stands
    uint8_t *fine_kinds;
    reduce_patch *patches;

    uint32_t triangle_count, *corners;

    // From reduce_link().
    uint32_t *first, *fan; // the corners at each vertex
    uint8_t *kinds;
    uint32_t *tally; // scratch, left as zeros
} reduce_draft;

static inline uint32_t reduce_next(uint32_t corner) {
    return corner % 3 == 2 ? corner - 2 : corner + 1;
}

// The other two vertices of a corner's triangle, in its order.
static inline uint32_t reduce_ahead(const reduce_draft *d, uint32_t corner) {
    return d->corners[reduce_next(corner)];
}

static inline uint32_t reduce_behind(const reduce_draft *d, uint32_t corner) {
    return d->corners[reduce_next(reduce_next(corner))];
}

static inline uint32_t reduce_valence(const reduce_draft *d, uint32_t vertex) {
    return d->first[vertex + 1] - d->first[vertex];
}

static inline sup_vec3 reduce_point(const reduce_draft *d, uint32_t vertex) {
    return d->points[d->sites[vertex]];
}

// Welds the mesh, and links it.
void reduce_start(reduce_draft *d, const io_mesh *mesh);

// Drops the triangles that have collapsed, and finds what joins each vertex.
void reduce_link(reduce_draft *d);

// Follows a chain of `parents` to its end, and shortens it.
uint32_t reduce_root(uint32_t *parents, uint32_t vertex);

// The triangles that have both vertices.
uint32_t reduce_shared(const reduce_draft *d, uint32_t a, uint32_t b);

// 1 for an equilateral triangle, and 0 for a flat one.
float reduce_quality(sup_vec3 a, sup_vec3 b, sup_vec3 c);

// The worst quality round a vertex if it stood at `point`, but for the triangles that have
// `skipped`. Negative if one would turn over.
float reduce_fan_quality(const reduce_draft *d, uint32_t vertex, sup_vec3 point, uint32_t skipped);

reduce_patch reduce_join(const reduce_patch *a, const reduce_patch *b);

// The mean of the squared distances.
double reduce_error(const reduce_patch *patch, sup_vec3 point);

// Each leaves the draft linked. The first merges vertices that are apart from each other, the
// cheapest first and no further than `target`, and returns false if it can merge none.
bool reduce_collapse(reduce_draft *d, uint32_t target);
void reduce_flip_edges(reduce_draft *d);
void reduce_even_out(reduce_draft *d);

#endif
