// A world owns nodes, colliders and bodies, and the clock that steps them.
#ifndef SUPPLE_WORLD_H
#define SUPPLE_WORLD_H

#include "param.h"

typedef struct sup_world_def {
    uint32_t size;
    sup_vec3 gravity; // m/s^2
    struct {
        sup_vec3 velocity; // m/s
        float turbulence;  // m/s: the typical speed of the gusts that add to it
        float gust_size;   // m
    } wind;
    uint32_t seed;      // of the gusts
    float step_rate;    // fixed steps a second
    uint32_t max_steps; // the most that one sup_world_step() runs; further time is dropped
    sup_isa isa;
    sup_allocator allocator;
    sup_scheduler scheduler;
    uint32_t binding_count;
    const sup_binding *bindings; // copied
} sup_world_def;

static inline sup_world_def sup_world_def_default(void) {
    sup_world_def def;
    sup_def_init(SUP_DEF_WORLD, &def, sizeof def);
    return def;
}

// `def` may be null for the defaults.
SUP_API sup_status sup_world_create(const sup_world_def *def, sup_world **world, sup_error *error);

// Destroys everything in it too. Null is allowed.
SUP_API void sup_world_destroy(sup_world *world);

// Moves the clock on by `dt` seconds, any amount from 0 up, and runs the fixed steps that fall due.
// Transforms set since the last call are where things stand at the end of `dt`, and are
// interpolated to the steps; keys and clips are read at the steps. What is read afterwards is the
// latest step carried forward to the clock, so nothing lags. Allocates nothing.
SUP_API sup_status sup_world_step(sup_world *world, double dt, sup_error *error);

// Moves the clock to `time` seconds, with the same bits as stepping there, and drops no time.
// Going back plays again from 0, with parameters and the host's transforms as they now are. It is
// refused in a world with soft bodies, chains or jiggles. At most 10^8 steps are run.
SUP_API sup_status sup_world_seek(sup_world *world, double time, sup_error *error);

// Changes a live parameter, such as "gravity", to a constant or to keys.
SUP_API sup_status sup_world_bind(sup_world *world, const sup_binding *binding, sup_error *error);

// Makes the point at `origin` the world's origin, at once. Nothing feels it. Everything without a
// parent moves by minus that, and the clips and paths that it has go with it. Positions that you
// give afterwards count from the new origin. Fails if a skin has joints and no node.
SUP_API sup_status sup_world_shift_origin(sup_world *world, sup_dvec3 origin, sup_error *error);

// Seconds on the clock.
SUP_API double sup_world_time(const sup_world *world);

// Fixed steps run so far.
SUP_API uint64_t sup_world_step_count(const sup_world *world);

// The kernels in use; never SUP_ISA_AUTO.
SUP_API sup_isa sup_world_isa(const sup_world *world);

// A hash of the simulation state at the latest step. The same calls give the same hash on every
// instruction set, compiler and scheduler.
SUP_API uint64_t sup_world_hash(const sup_world *world);

// Mixes that into `running`. From 0, once before the first step and then after each, it gives the
// `hash` of a bake's report.
SUP_API uint64_t sup_world_mix_hash(const sup_world *world, uint64_t running);

#endif
