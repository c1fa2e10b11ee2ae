// A jiggle sleeps once a step has changed it by no more than rounding, until its inputs change.
// That cannot be seen at any size, so it has no threshold to set and no switch.
#ifndef SUP_JIGGLE_SLEEP_H
#define SUP_JIGGLE_SLEEP_H

#include "core/math.h"

struct sup_live_jiggle;

// The state block starts with this, which the hash leaves out. Zeroed, it is awake.
typedef struct sup_jiggle_sleep {
    uint64_t inputs;      // their digest at the latest step
    uint32_t quiet_steps; // for which they have been the same
    uint32_t is_asleep;
    sup_dvec3 offsets, rates; // summed with random weights, before the step on trial
} sup_jiggle_sleep;

// Before a step, whose parameters have been tuned. If it returns true, skip the step.
bool sup_jiggle_sleeps(struct sup_live_jiggle *jiggle, sup_vec3 gravity);

#endif
