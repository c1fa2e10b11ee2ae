// Cloths that fall in heaps, for the quick tests and the slow ones.
#ifndef TESTS_CORE_HEAPS_H
#define TESTS_CORE_HEAPS_H

#include "crossings.h"
#include "rig.h"

// Drops `count` cloths of 1 m, with that many vertices a side, edge first on one another. They must
// end at rest with no edge through a face, where without contact they end with many.
void assert_heap_is_clean(uint32_t count, uint32_t side, float turn);

static inline placed_mesh placed(const rig *r) {
    return (placed_mesh){&r->mesh.view, r->points};
}

#endif
