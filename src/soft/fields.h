// How force fields act on a body.
#ifndef SUP_SOFT_FIELDS_H
#define SUP_SOFT_FIELDS_H

#include "soft/body.h"
#include <supple/force_field.h>

typedef struct sup_live_field {
    sup_pool pool;
    sup_force_field_def def;
    sup_driven params;
    sup_pose_node *mount;
    // In the world, at the latest step.
    sup_dvec3 center;
    sup_vec3 direction; // of unit length, or 0
    float radius;       // infinite if it fills the world
    float strength;     // 0 if it is off
} sup_live_field;

// Takes those from its def and its mount.
void sup_field_place(sup_live_field *field);

// m/s^2 that the fields together may give the body in a step.
float sup_fields_strongest(const sup_live_body *body, const sup_surroundings *world);

// Fills the body's `field_force` for a step that has just begun. False if no field acts on it.
bool sup_fields_measure(sup_live_body *body);

#endif
