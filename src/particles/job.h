// What the particle kernels are given.
#ifndef SUP_PARTICLES_JOB_H
#define SUP_PARTICLES_JOB_H

#include "collide/contact.h"
#include "core/wind.h"
#include "particles/launch.h"
#include <supple/emitter.h>

// Of a step. Ages are sums of floats, and a life of a whole number of steps must end on its step.
#define SUP_LIFE_SLACK 2e-3F

// m from its emitter's origin, past which a particle is lost. It keeps all squares finite.
#define SUP_FARTHEST 1e9F

enum { SUP_EDDIES = 12 };

// A pass takes those of one state, or with this all.
#define SUP_ANY_STATE SUP_NONE

// What acts on the particles of a state.
enum {
    SUP_FEELS_DRAG = 1,
    SUP_FEELS_CENTER = 2, // radial or orbit acceleration
    SUP_FEELS_TANGENT = 4,
    SUP_FEELS_NORMAL = 8,
    SUP_FEELS_EDDIES = 16,
    SUP_FEELS_GUSTS = 32,
    SUP_FEELS_HOME = 64, // its centre is its own
    SUP_FEELS_ORBIT = 128
};

// A state's motion in the world's units and axes.
typedef struct sup_flight {
    uint32_t feels;
    bool has_gravity; // of its own
    sup_vec3 gravity, air, axis;
    sup_draw gravity_scale, drag, radial, orbit, tangential, normal;
    // Seldom used from here on.
    const sup_emitter_def *def;
    float scale;
    bool owns_radius; // the orbit's runs from entering the state
    sup_vec3 across;  // the axis, where an orbit's angles start
    float turbulence;
    sup_gust eddies[SUP_EDDIES];
    sup_wind wind;
} sup_flight;

// A move of some particles through a step, or from the latest one to the clock.
typedef struct sup_hop {
    float seconds;
    float slack;         // s: it is dead when this near to the end of its life
    bool is_first;       // they are newborn, and go from age 0 however late that was
    bool tidies;         // rounds off velocities that decay, and ends those that have run away
    sup_vec3 centers[2]; // the emitter, halfway and at the end
} sup_hop;

// The time that a particle moves for.
static inline float hop_span(const sup_hop *hop, float age, float life) {
    float span = hop->is_first
                     ? min_f(age + hop->seconds, life)
                     : min_f(min_f(age + hop->seconds, hop->seconds), life - max_f(age, 0));
    return max_f(span, 0);
}

// What runs over life from entering a state, and not from birth.
enum {
    SUP_OWNS_SIZE = 1,
    SUP_OWNS_SPIN = 2,
    SUP_OWNS_ALPHA = 4,
    SUP_OWNS_COLOR = 8,
    SUP_OWNS_RADIUS = 16
};

typedef struct sup_look_job {
    const sup_emitter_def *def;
    uint32_t owns;
    float scale;
    bool wants_sizes, wants_rotations, wants_colors;
} sup_look_job;

typedef struct sup_looks {
    _Alignas(64) float size[SUP_BLOCK];
    float rotation[SUP_BLOCK], color[4][SUP_BLOCK];
    float lived[SUP_BLOCK]; // the fraction of its life
} sup_looks;

// Where a block's particles were before a hop.
typedef struct sup_starts {
    _Alignas(64) float place[3][SUP_BLOCK];
    float velocity[3][SUP_BLOCK], span[SUP_BLOCK];
} sup_starts;

// Some of a block's particles, and where they go.
typedef struct sup_instance_job {
    const sup_block_of *block;
    const sup_looks *looks;
    const uint8_t *shown; // from the block's base, rising
    uint32_t count, at;
    sup_vec3 offset; // that adds to their places
    const sup_particle_buffers *to;
} sup_instance_job;

// Each takes the particles of a block that are in `state`, and adds to any picks.
typedef struct sup_particle_kernels {
    void (*fly)(const sup_block_of *block, uint32_t state, const sup_flight *flight,
                const sup_hop *hop, sup_picks *dead);
    // Adds the turbulence that carries them to their velocities.
    void (*add_eddies)(const sup_block_of *block, uint32_t state, const sup_flight *flight);
    void (*look)(const sup_block_of *block, uint32_t state, const sup_look_job *job,
                 sup_looks *looks);
    // `center` is the zone's, from the emitter's origin.
    void (*pick_outside)(const sup_block_of *block, uint32_t state, const sup_zone *zone,
                         sup_dvec3 center, sup_picks *outside);
    // Of any state: those whose path may come within `margin` of the solid.
    void (*pick_near)(const sup_block_of *block, const sup_starts *starts, sup_collider_shape shape,
                      const sup_solid *solid, float margin, sup_picks *near);
    // Fills the rest from their seeds.
    void (*launch)(const sup_emitter_def *def, const sup_launch *launch, size_t count,
                   sup_launches *launches);
    // Positions, sizes, rotations and colours.
    void (*put)(const sup_instance_job *job);
} sup_particle_kernels;

extern const sup_particle_kernels sup_particle_kernels_scalar, sup_particle_kernels_sse2,
    sup_particle_kernels_avx2, sup_particle_kernels_avx512, sup_particle_kernels_neon,
    sup_particle_kernels_wasm;

#endif
