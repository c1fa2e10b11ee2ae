// Colliders as an object that is carried sees them.
#ifndef SUP_INERTIA_COLLIDERS_H
#define SUP_INERTIA_COLLIDERS_H

#include "collide/collider.h"
#include "inertia/inertia.h"

// Where the object sees a collider start its latest step.
sup_placement sup_felt_start(const sup_felt *felt, const sup_live_collider *collider);

// Bounds that meet the `swept` region of each collider that an object within `region`, as it stands
// after the carry, may touch.
sup_region sup_felt_region(const sup_felt *felt, sup_region region);

#endif
