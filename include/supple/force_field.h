// A force field accelerates the bodies in it, whatever their mass: a fan, a magnet, a whirlpool.
// It acts on each vertex and particle, and on a clone or a rigid body at its centre of mass. Fields
// add up.
#ifndef SUPPLE_FORCE_FIELD_H
#define SUPPLE_FORCE_FIELD_H

#include "node.h"

typedef struct sup_force_field {
    uint64_t id;
} sup_force_field;

typedef enum sup_force_field_kind {
    SUP_FORCE_FIELD_DIRECTIONAL = 0, // along `direction`
    SUP_FORCE_FIELD_RADIAL,          // away from its origin
    SUP_FORCE_FIELD_VORTEX           // round `direction`, anticlockwise seen from its tip
} sup_force_field_kind;

// It fills a ball about the origin of its own space. The radius follows the largest of that
// space's three scales, and a scale of 0 turns the field off.
typedef struct sup_force_field_def {
    uint32_t size;
    sup_force_field_kind kind;
    sup_node node;           // none for the world
    sup_transform transform; // in the node's space
    sup_vec3 direction;      // in its own space; its length does not count
    float strength;          // m/s^2; negative for the other way
    float radius;            // m; 0 fills the world
    float falloff;           // the outer share of the radius, over which it fades smoothly to 0
    uint32_t layers;         // a bit for each layer that it acts on
    uint32_t binding_count;
    const sup_binding *bindings; // copied
} sup_force_field_def;

static inline sup_force_field_def sup_force_field_def_default(void) {
    sup_force_field_def def;
    sup_def_init(SUP_DEF_FORCE_FIELD, &def, sizeof def);
    return def;
}

SUP_API sup_status sup_force_field_create(sup_world *world, const sup_force_field_def *def,
                                          sup_force_field *field, sup_error *error);

SUP_API sup_status sup_force_field_destroy(sup_world *world, sup_force_field field,
                                           sup_error *error);

// Where it will stand, in its node's space, at the end of the next sup_world_step().
SUP_API sup_status sup_force_field_set_transform(sup_world *world, sup_force_field field,
                                                 const sup_transform *transform, sup_error *error);

// Changes a live number, such as "strength", and ends any keys on it.
SUP_API sup_status sup_force_field_set(sup_world *world, sup_force_field field, const char *param,
                                       float value, sup_error *error);

// Changes a live parameter to a vector or to keys.
SUP_API sup_status sup_force_field_bind(sup_world *world, sup_force_field field,
                                        const sup_binding *binding, sup_error *error);

#endif
