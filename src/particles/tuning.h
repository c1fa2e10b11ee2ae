// Works out what the kernels and the births need from an emitter's parameters.
#ifndef SUP_PARTICLES_TUNING_H
#define SUP_PARTICLES_TUNING_H

#include "particles/emitter.h"

// For its parameters and its leg as they stand.
void sup_emitter_tune(sup_live_emitter *emitter);

// Takes up any change of `turbulence.rate`, for the step that ends at its clock.
void sup_emitter_churn(sup_live_emitter *emitter);

// Gives its flights the world's gravity and wind, and its turbulence at `time` on its clock.
void sup_emitter_weather(sup_live_emitter *emitter, const sup_particle_world *world, double time);

// `way` is of unit length.
sup_launch sup_launch_about(const sup_emitter_def *def, sup_vec3 way);

// Where angles about a unit axis start: as near to +X as can be.
static inline sup_vec3 first_across(sup_vec3 axis) {
    return v3_normalize_or(v3_add_scaled(v3(1, 0, 0), axis, -axis.x), v3(0, 1, 0));
}

#endif
