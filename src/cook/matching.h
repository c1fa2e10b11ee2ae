// Finds where a full mesh and its proxy lie on each other.
#ifndef SUP_COOK_MATCHING_H
#define SUP_COOK_MATCHING_H

#include "cook/footing.h"
#include <string.h>

typedef struct sup_matching {
    sup_ground full, proxy;
    sup_footing *on_full;  // for each vertex of the proxy
    uint32_t *twins;       // for each of those, a vertex of the full mesh close by
    sup_footing *on_proxy; // for each vertex of the full mesh
} sup_matching;

// Sorts as the distance does.
static inline uint32_t distance_key(float distance) {
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return bits;
}

// Returns as the stages of cooking do.
bool sup_match(const sup_draft *full, const sup_draft *proxy, sup_pool *pool, sup_matching *match);

#endif
