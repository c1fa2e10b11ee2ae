// Colliders as an object that is carried sees them.
#ifndef SUP_INERTIA_COLLIDERS_H
#define SUP_INERTIA_COLLIDERS_H

#include "collide/collider.h"
#include "inertia/inertia.h"

sup_placement sup_placement_jump(const sup_jump *jump, sup_collider_shape shape, sup_placement at);

// Makes a copy of a collider start there, for an object near `place`.
void sup_felt_collider(const sup_felt *felt, sup_dvec3 place, sup_live_collider *copy);

// The same for a matrix that goes from one place to another. False if it stayed behind in a jump.
bool sup_felt_matrix(const sup_felt *felt, sup_matrix *from, const sup_matrix *to);

// Bounds that meet the `swept` region of each collider that an object within `region`, as it stands
// after the carry, may touch.
sup_region sup_felt_region(const sup_felt *felt, sup_region region);

#endif
