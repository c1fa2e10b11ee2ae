// A cell is a face or a segment: what no tear crosses. Everything else in the asset belongs to a
// cell, and takes its vertices from it.
#ifndef SUP_SOFT_TEAR_CELLS_H
#define SUP_SOFT_TEAR_CELLS_H

#include "core/sort.h"
#include "soft/tear/tearing.h"

enum { SUP_BATCH_KINDS = 5 };

// For each vertex. The first two are forests of sets: as the mesh is joined now, and as it was.
typedef struct sup_scraps {
    uint32_t *fragment, *part;
    uint32_t *heir;  // of a part: the fragment with the best claim to it
    uint64_t *claim; // of a fragment: its pins, and then its vertices
    bool *is_scrap;
} sup_scraps;

// An original is a vertex of the whole asset. It and the vertices split from it are its copies.
typedef struct sup_tearing {
    sup_soft_asset asset;
    uint32_t version; // a hash of all its tears, so that no two histories share one; below 2^31
    uint32_t cell_count;
    sup_face *whole_cells, *cells;   // a segment has two corners, and its edge twice
    uint32_t *first_cell, *cells_at; // round each original
    uint32_t *original;              // of each vertex
    uint32_t *split_from;            // of each output past the input's

    // The cell that each belongs to. An item of a batch has two, since a hinge joins two cells.
    uint32_t *cells_of_item[SUP_BATCH_KINDS], *cell_of_drawn, *cell_of_shaded;

    // Scratch. A mark counts only while it equals the number that the work in hand drew.
    uint32_t last_mark;
    uint32_t *edge_marks, *vertex_marks, *edge_successor;
    float *edge_yielded;
    sup_keyed *entries, *spare;
    uint64_t *colors;
    uint32_t *chain, *chain_key;
    sup_scraps scraps;
    struct sup_path_search *search;
} sup_tearing;

typedef struct sup_batch_kind {
    size_t offset; // in the asset
    uint32_t corners_each;
} sup_batch_kind;

extern const sup_batch_kind sup_batch_kinds[SUP_BATCH_KINDS];

static inline const sup_batches *batches_of(const sup_soft_asset *asset, int kind) {
    return (const sup_batches *)(const void *)((const char *)asset + sup_batch_kinds[kind].offset);
}

// The vertex that lanes not in use name.
static inline uint32_t idle_vertex(const sup_live_body *body) {
    return body->room.vertices - 1;
}

// Which of the cell's corners that is, or -1.
static inline int corner_of(const sup_face *cell, uint32_t vertex) {
    for (int k = 0; k < 4; k++)
        if (cell->corners[k] == vertex)
            return k;
    return -1;
}

// The copy that the cell now uses, or SUP_NONE if the original is not one of its corners.
static inline uint32_t copy_in(const sup_tearing *t, uint32_t cell, uint32_t original) {
    int k =
        cell == SUP_NONE || original == SUP_NONE ? -1 : corner_of(&t->whole_cells[cell], original);
    return k < 0 ? SUP_NONE : t->cells[cell].corners[k];
}

// room.c: makes the copies padding again, which has no mass and feels no force.
void sup_tear_clear_copies(sup_live_body *body);

// cells.c: lists the cells and what belongs to them. False if memory runs out.
bool sup_cells_list(sup_live_body *body);

// split.c: whether there is a way to tear the edge, and the tear.
bool sup_tear_is_possible(const sup_live_body *body, uint32_t edge);
void sup_tear_edge(sup_live_body *body, uint32_t edge);

// Gives `copy` all that a vertex has.
void sup_tear_copy_vertex(sup_live_body *body, uint32_t v, uint32_t copy);

// layout.c and outputs.c: bring the rest of the asset into line with the cells.
void sup_tear_lay_out(sup_live_body *body);
void sup_tear_redraw(sup_live_body *body);

#endif
