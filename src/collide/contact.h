// A collider as the contact kernel sees it: in a body's frame, over one substep.
#ifndef SUP_COLLIDE_CONTACT_H
#define SUP_COLLIDE_CONTACT_H

#include "collide/collider.h"
#include "collide/convex.h"
#include "core/lanes.h"

// m/s. Slower touches do not bounce, so that what rests stays at rest.
#define SUP_MIN_BOUNCE_SPEED 0.3F

typedef struct sup_solid {
    sup_vec3 center;
    sup_vec3 axes[3]; // a box's; the first is also a plane's normal and a capsule's direction
    sup_vec3 half;    // a box's half sizes; x is also a capsule's half length
    float radius;     // a capsule's at its centre
    float taper;      // the growth of a capsule's radius along its axis, per metre
    float lean;       // the tangent of the angle by which that tilts its normals
    bool inside;      // it is a hollow in a solid world
} sup_solid;

typedef struct sup_contact {
    sup_collider_shape shape;
    sup_solid before, after;
    sup_vec3 travel, turn; // of its centre, and about it in radians
    float sweep_reach;     // m within which a particle may have passed through; 0 if none can
    float thickness;
    float friction, restitution;
    float substep;      // s
    float max_easing;   // m: the most of an old overlap to undo, which gives no velocity
    float overlap_kept; // the least share of that overlap to leave
} sup_contact;

// The impulses that particles took, as their masses times their moves.
typedef struct sup_impulse_tally {
    _Alignas(64) sup_floats linear[3];
    sup_floats moment[3]; // about the origin
    sup_float4 *taken;    // for each particle; optional
    bool any;
} sup_impulse_tally;

// Vertex i is at position[i] + move[i]. Its velocity changes by (move - expected) / substep.
typedef struct sup_particles {
    uint32_t count; // a multiple of SUP_LANES
    const sup_float4 *position;
    sup_float4 *move; // w is the inverse mass
    sup_float4 *expected;
    const sup_float4 *velocity;
    sup_impulse_tally *tally; // to add to; optional
} sup_particles;

// Where it stood at a fraction of the latest step.
sup_placement sup_collider_between(const sup_live_collider *collider, double fraction);

// That step's whole turn, as an axis times an angle.
sup_vec3 sup_collider_turn(const sup_live_collider *collider);

// Where a convex shape in the frame at `origin` meets it. The collider is the manifold's b. A
// mesh and a heightfield meet nothing here.
bool sup_collider_touch(const sup_live_collider *collider, const sup_placement *at,
                        sup_dvec3 origin, const sup_convex *convex, float margin,
                        sup_manifold *manifold);

// From a point in the frame at `origin`: negative where a body should not be. `normal` is the way
// in which it grows. Here and for rays, a mesh that deforms has its shape of the latest step.
float sup_collider_distance(const sup_live_collider *collider, const sup_placement *at,
                            sup_dvec3 origin, sup_vec3 point, sup_vec3 *normal);

// Finds the least t from 0 to `limit` at which start + t * direction meets it; the direction is not
// 0. Meshes and heightfields are hit from both sides. Any other shape is hit at 0 by a ray that
// starts where a body should not be.
bool sup_collider_cast_ray(const sup_live_collider *collider, const sup_placement *at,
                           sup_dvec3 start, sup_vec3 direction, float limit, float *t,
                           sup_vec3 *normal);

sup_solid sup_solid_at(sup_collider_shape shape, const sup_placement *at, sup_dvec3 origin);

// Sets the shape and its motion from one fraction of the latest step to another, for a contact
// whose thickness is set and particles that travel at most `travel` meanwhile.
void sup_contact_sweep(const sup_live_collider *collider, sup_dvec3 origin, double from, double to,
                       float travel, sup_contact *contact);

// One of the six walls of a box that keeps particles inside, as a plane.
sup_contact sup_contact_wall(const sup_contact *box, int wall);

// False if the collider stays out of the ball during the latest step.
bool sup_collider_may_reach(const sup_live_collider *collider, sup_dvec3 center, float radius);

#endif
