// An anchor is a vertex that a rigid tie holds to something that no pull can move. Tethers start
// there as they do at pins, but their pull counts as the tie's.
#ifndef SUP_SOFT_ANCHORS_H
#define SUP_SOFT_ANCHORS_H

#include "soft/ties.h"

typedef struct sup_anchor {
    sup_ties *ties;
    sup_tie *tie;
    uint32_t side;  // of the tie that the vertex is on
    sup_vec3 point; // where it is held in this substep
} sup_anchor;

typedef struct sup_anchors {
    sup_pool pool;
    sup_anchor *each;
    bool *is_anchor; // for each vertex
    sup_paths paths; // whose pins are the anchors
    float *tether;
    struct sup_path_search *search;
    bool paths_stale, tethers_stale;
} sup_anchors;

// Takes all the memory. False if it runs out. Pieces need none: they are not held at their
// vertices.
bool sup_anchors_reserve(sup_live_body *body);
void sup_anchors_free(sup_live_body *body);

// Finds them for this step.
void sup_anchors_update(sup_live_body *body);

void sup_anchors_apply_tethers(const sup_live_body *body, uint32_t substep);

#endif
