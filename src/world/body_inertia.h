// Carries soft bodies along with what they do not feel.
#ifndef SUP_WORLD_BODY_INERTIA_H
#define SUP_WORLD_BODY_INERTIA_H

#include "world/world.h"

// Before the steps of an update that lasts `dt` seconds.
void sup_bodies_begin_update(sup_world *world, float dt);

// For nodes and skins that are posed at the end of a step. Reads the bodies' keys too.
void sup_bodies_carry(sup_world *world, double time, bool ends_update);

// For the nodes that are marked as teleported.
void sup_bodies_teleport(sup_world *world, const sup_jump *jump);

// Starts again, from where its mount is bound.
void sup_world_reset_body(sup_world *world, sup_live_body *body);

#endif
