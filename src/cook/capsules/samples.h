// Points spread evenly over a skinned mesh, so that a fit does not depend on how it is meshed.
#ifndef SUP_COOK_CAPSULES_SAMPLES_H
#define SUP_COOK_CAPSULES_SAMPLES_H

#include "core/memory.h"
#include <supple/capsule_fit.h>

enum { SUP_VIEWS = 26 };

typedef struct sup_skin_sample {
    sup_vec3 point;
    uint32_t joint; // with the most weight there
    uint32_t views; // a bit for each that shows it; none inside a mouth or under a coat
} sup_skin_sample;

typedef struct sup_skin_samples {
    sup_skin_sample *items;
    uint32_t count;
    float size;      // the longest side of their bounds
    float clearance; // this far from a sample toward a view that shows it, there is only air
} sup_skin_samples;

// `def` has been checked, but for its positions.
sup_status sup_sample_skin(const sup_capsule_fit_def *def, sup_pool *pool,
                           sup_skin_samples *samples, sup_error *error);

// Toward a face, an edge or a corner of a cube.
sup_vec3 sup_view_direction(uint32_t view);

#endif
