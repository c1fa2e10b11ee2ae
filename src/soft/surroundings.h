#ifndef SUP_SOFT_SURROUNDINGS_H
#define SUP_SOFT_SURROUNDINGS_H

#include "collide/broad.h"
#include "core/wind.h"

// The world, as a body sees it.
typedef struct sup_surroundings {
    double time; // s, at the end of the step
    float step;  // s
    float phase; // the clock's lead on that time, as a fraction of a step
    sup_vec3 gravity;
    const sup_wind *wind;
    const sup_broad *broad;
    void *const *colliders; // sup_live_collider: all of them, or from sup_near_surroundings()
    uint32_t collider_count;
    void *const *fields; // sup_live_field
    uint32_t field_count;
} sup_surroundings;

// Of the step that ends at `time`.
static inline uint64_t step_number(const sup_surroundings *world) {
    return (uint64_t)(world->time / world->step + 0.5);
}

#endif
