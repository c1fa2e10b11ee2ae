// The caller's mesh as a collider's triangles.
#ifndef SUP_COOK_COLLIDER_MESH_H
#define SUP_COOK_COLLIDER_MESH_H

#include "collide/collider.h"

// Gives a collider whose def has been checked the hull and the triangles that its shape needs.
// `skin` is the one that the def names, or null.
sup_status sup_cook_collider(sup_live_collider *collider, sup_live_skin *skin, sup_error *error);

#endif
