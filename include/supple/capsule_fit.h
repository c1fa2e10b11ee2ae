// Fits capsules to a skeleton from its skinned mesh, to use as a character's colliders.
#ifndef SUPPLE_CAPSULE_FIT_H
#define SUPPLE_CAPSULE_FIT_H

#include "mesh.h"
#include "skin.h"

typedef struct sup_capsule_fit_def {
    uint32_t size;
    uint32_t triangle_count;
    const uint32_t *triangles;    // three vertices each, wound either way
    const sup_skinned_mesh *mesh; // in its bind pose
    uint32_t joint_count;
    const sup_matrix *inverse_binds; // for each joint

    // Optional, for each joint: its parent's index, or -1. A joint with too little of the surface,
    // such as a finger's, then gives that to its parent.
    const int32_t *parents;
    // Optional, for each joint: its part of the surface is ignored, as for hair or a hat.
    const bool *left_out;

    float scale;           // multiplies the radii
    float min_share;       // of the outer surface, that a joint needs to get a capsule
    float tolerance;       // of the mesh's size: a joint fitted worse than this may get more
    uint32_t max_capsules; // for each joint
    sup_allocator allocator;
} sup_capsule_fit_def;

static inline sup_capsule_fit_def sup_capsule_fit_def_default(void) {
    sup_capsule_fit_def def;
    sup_def_init(SUP_DEF_CAPSULE_FIT, &def, sizeof def);
    return def;
}

// In its joint's space, as sup_collider_def.capsule takes it.
typedef struct sup_fitted_capsule {
    uint32_t joint;
    sup_vec3 from, to;
    float radius, end_radius;
} sup_fitted_capsule;

// Writes up to `capacity` capsules, in the order of their joints, and sets `count` to how many it
// found: at most joint_count * max_capsules. They hold about four fifths of the surface, so a nose
// or a buckle stands out of them. The same arrays give the same bits on every machine.
SUP_API sup_status sup_fit_capsules(const sup_capsule_fit_def *def, sup_fitted_capsule *capsules,
                                    uint32_t capacity, uint32_t *count, sup_error *error);

#endif
