// Shapes that bodies cannot enter. Bodies do not move them, but the host can read how they push.
#ifndef SUPPLE_COLLIDER_H
#define SUPPLE_COLLIDER_H

#include "mesh.h"
#include "skin.h"

typedef struct sup_collider {
    uint64_t id;
} sup_collider;

typedef enum sup_collider_shape {
    SUP_COLLIDER_PLANE = 0,
    SUP_COLLIDER_SPHERE,
    SUP_COLLIDER_CAPSULE,
    SUP_COLLIDER_BOX,
    SUP_COLLIDER_CONVEX, // the hull of the vertices of `mesh`, which needs no faces
    // The faces of `mesh`, welded where its vertices coincide. If every edge has two faces, each
    // part is a solid, whichever way it is wound. Any other mesh is a sheet, and stops both sides.
    SUP_COLLIDER_MESH,
    SUP_COLLIDER_HEIGHTFIELD // solid below
} sup_collider_shape;

// Only the member that `shape` names is used. Lengths are metres in the collider's own space and
// follow its scale; a radius follows the largest of the three.
typedef struct sup_collider_def {
    uint32_t size;
    sup_collider_shape shape;
    sup_node node;           // none for the world
    sup_transform transform; // in the node's space
    struct {
        sup_vec3 normal; // points out of the solid side
        float offset;    // from the origin along the normal
    } plane;
    struct {
        sup_vec3 center;
        float radius;
    } sphere;
    struct {
        sup_vec3 from, to;
        float radius;
        float end_radius; // at `to`; 0 for the same as `radius`
    } capsule;
    struct {
        sup_vec3 center;
        sup_vec3 size; // whole lengths of the sides
    } box;
    const sup_mesh *mesh; // copied
    // Either of these makes a SUP_COLLIDER_MESH change shape. Welded vertices stay together.
    sup_skin skin; // poses its vertices in the collider's space: put both on the same node
    bool deforms;  // by sup_collider_set_positions()
    struct {
        const float *heights;   // copied. Each row runs along +X, and the rows follow along +Z
        uint32_t columns, rows; // 2 or more each, and up to SUP_MAX_MESH_VERTICES heights in all
        sup_vec3 size;          // x and z are its sides, about the origin; y scales the heights
    } heightfield;
    float friction;         // the geometric mean of this and the body's counts
    float restitution;      // the larger of this and the body's counts
    bool inside;            // keeps bodies in, not out. An open mesh has no inside
    uint32_t layer;         // 0 to 31
    uint32_t collides_with; // a bit for each layer; two things touch if each has the other's
    uint32_t binding_count;
    const sup_binding *bindings; // copied
} sup_collider_def;

// A floor at y = 0.
static inline sup_collider_def sup_collider_def_default(void) {
    sup_collider_def def;
    sup_def_init(SUP_DEF_COLLIDER, &def, sizeof def);
    return def;
}

SUP_API sup_status sup_collider_create(sup_world *world, const sup_collider_def *def,
                                       sup_collider *collider, sup_error *error);

SUP_API sup_status sup_collider_destroy(sup_world *world, sup_collider collider, sup_error *error);

// Where it will stand, in its node's space, at the end of the next sup_world_step(). It sweeps
// there, pushing and dragging what it meets.
SUP_API sup_status sup_collider_set_transform(sup_world *world, sup_collider collider,
                                              const sup_transform *transform, sup_error *error);

// For a mesh that `deforms`: where each of its vertices will be at the end of the next
// sup_world_step(), in the collider's space. They sweep there. Allocates nothing.
SUP_API sup_status sup_collider_set_positions(sup_world *world, sup_collider collider,
                                              sup_array positions, sup_error *error);

// Jumps there at once, and to any positions just set, and touches nothing on the way.
SUP_API sup_status sup_collider_teleport(sup_world *world, sup_collider collider,
                                         const sup_transform *transform, sup_error *error);

// Changes a live number, such as "sphere.radius", and ends any keys on it.
SUP_API sup_status sup_collider_set(sup_world *world, sup_collider collider, const char *param,
                                    float value, sup_error *error);

// Changes a live parameter to a vector or to keys.
SUP_API sup_status sup_collider_bind(sup_world *world, sup_collider collider,
                                     const sup_binding *binding, sup_error *error);

// Its "layer" is a live number.
SUP_API sup_status sup_collider_set_collides_with(sup_world *world, sup_collider collider,
                                                  uint32_t layers, sup_error *error);

// What bodies did to a collider, on the world's axes.
typedef struct sup_collider_impulse {
    sup_vec3 linear;  // N*s
    sup_vec3 angular; // N*m*s, about the origin of the collider's own space
    float duration;   // s of fixed steps; an impulse divided by this is a mean force
} sup_collider_impulse;

// The sum over the fixed steps that the latest sup_world_step() ran: all 0 if it ran none.
SUP_API sup_status sup_collider_get_impulse(sup_world *world, sup_collider collider,
                                            sup_collider_impulse *impulse, sup_error *error);

// The def as it stands, without its bindings, mesh and heights. Start from
// sup_collider_def_default().
SUP_API sup_status sup_collider_get_def(sup_world *world, sup_collider collider,
                                        sup_collider_def *def, sup_error *error);

#endif
