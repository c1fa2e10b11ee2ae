// A force field, and the acceleration that it gives.
#ifndef SUP_POSE_FIELD_H
#define SUP_POSE_FIELD_H

#include "core/driver.h"
#include "pose/pose.h"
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

// `out` is from the field's centre.
sup_vec3 sup_field_acceleration(const sup_live_field *field, sup_vec3 out);

#endif
