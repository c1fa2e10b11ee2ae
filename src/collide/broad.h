// A balanced tree of boxes over a world's colliders, for finding those near a place.
#ifndef SUP_COLLIDE_BROAD_H
#define SUP_COLLIDE_BROAD_H

#include "core/math.h"
#include "core/memory.h"

struct sup_live_collider;

// A box on the world's axes.
typedef struct sup_region {
    sup_dvec3 low, high;
} sup_region;

// Nodes are numbered from 1, so that 0 is none.
typedef struct sup_broad_node {
    sup_region bounds;
    uint32_t parent, children[2]; // a free node's parent is the next free one
    uint32_t height;              // 0 for a leaf
    struct sup_live_collider *collider;
} sup_broad_node;

// Zeroed, it is empty.
typedef struct sup_broad {
    sup_pool pool;
    sup_broad_node *nodes;
    uint32_t capacity, used, first_free, leaf_count;
    uint32_t roots[2]; // the second is for colliders without bounds, which would spoil the first
} sup_broad;

// Makes room for one more, so that adding it cannot fail. False if memory runs out.
bool sup_broad_reserve(sup_broad *broad, const sup_allocator *allocator);

// Returns its leaf. Bounds are finite, or infinite on every side for as long as it lives.
uint32_t sup_broad_add(sup_broad *broad, struct sup_live_collider *collider, sup_region bounds);

void sup_broad_remove(sup_broad *broad, uint32_t leaf);

// Makes the leaf hold these bounds, with room to go on by `travel` for a few steps more.
void sup_broad_move(sup_broad *broad, uint32_t leaf, sup_region bounds, sup_vec3 travel);

// Gives it just these bounds.
void sup_broad_put(sup_broad *broad, uint32_t leaf, sup_region bounds);

void sup_broad_shift_origin(sup_broad *broad, sup_dvec3 origin);

// Visits every leaf that passes `wants` along with all above it. The order depends on how the tree
// grew, so nothing may depend on it.
void sup_broad_search(const sup_broad *broad, bool (*wants)(void *user, const sup_region *bounds),
                      void (*visit)(void *user, uint32_t leaf), void *user);

static inline sup_region region_about(sup_dvec3 center, sup_vec3 half) {
    return (sup_region){dv3_offset(center, v3_scale(half, -1)), dv3_offset(center, half)};
}

static inline sup_region region_grown(sup_region a, float margin) {
    return (sup_region){dv3_offset(a.low, v3_all(-margin)), dv3_offset(a.high, v3_all(margin))};
}

static inline void region_shift(sup_region *region, sup_dvec3 origin) {
    dv3_shift(&region->low, origin);
    dv3_shift(&region->high, origin);
}

static inline sup_region region_join(sup_region a, sup_region b) {
    return (sup_region){
        {min_d(a.low.x, b.low.x), min_d(a.low.y, b.low.y), min_d(a.low.z, b.low.z)},
        {max_d(a.high.x, b.high.x), max_d(a.high.y, b.high.y), max_d(a.high.z, b.high.z)}};
}

static inline bool regions_meet(const sup_region *a, const sup_region *b) {
    return a->low.x <= b->high.x && a->low.y <= b->high.y && a->low.z <= b->high.z &&
           b->low.x <= a->high.x && b->low.y <= a->high.y && b->low.z <= a->high.z;
}

#endif
