// What the kernels of a jiggle work on. Vertices lie in rows of SUP_LANES, and vectors are on the
// world's axes.
#ifndef SUP_JIGGLE_JOB_H
#define SUP_JIGGLE_JOB_H

#include "core/driver.h"
#include "core/lanes.h"
#include "inertia/inertia.h"

typedef struct sup_vector_row {
    _Alignas(64) sup_floats xyz[3];
} sup_vector_row;

// Each vertex's motion relative to its animated place.
typedef struct sup_jiggle_row {
    _Alignas(64) sup_floats offset[3], rate[3];
} sup_jiggle_row;

// The exact step of x'' = push - stiffness x - damping x', with a the acceleration at its start:
//   x += reach x' + fall (push - stiffness x)
//   x' += reach a - stiffness fall x'
typedef struct sup_oscillator {
    float stiffness, damping, reach, fall;
    float firmness; // see hold_length()
} sup_oscillator;

typedef struct sup_oscillator_row {
    _Alignas(64) sup_floats stiffness, damping, reach, fall, firmness;
} sup_oscillator_row;

// p goes to origin + p.x * axes[0] + p.y * axes[1] + p.z * axes[2].
typedef struct sup_affine {
    sup_vec3 axes[3], origin;
} sup_affine;

// What has been done to the jiggle as a whole since its rows were written.
typedef struct sup_jiggle_turn {
    sup_vec3 offsets[3], rates[3];
    uint32_t is_on; // else both are the identity
} sup_jiggle_turn;

typedef struct sup_jiggle_job {
    uint32_t first, count; // kernels do the vertices between these; the first starts a row
    sup_jiggle_row *rows;
    sup_vector_row *places; // in the mesh's space, at the latest step
    const sup_vec3 *posed;  // and now, if it has a skin
    sup_affine arm;         // from such a place to where it now is from the pivot
    sup_jiggle_turn turn;

    sup_oscillator oscillator;
    const sup_oscillator_row *oscillators; // in its place, if not null
    sup_curve keep_length, max_offset, gravity_scale;
    float size; // scales `max_offset`; 0 if there is none
    sup_vec3 gravity;
    float step; // s; for showing, the clock's lead on the latest step
} sup_jiggle_job;

// A place's felt velocity is an affine map of it, plus an extra from its skin and `local_depth`.
typedef struct sup_jiggle_motion {
    sup_affine velocity, last_velocity;
    sup_vec3 last_axes[3]; // of the mesh, at the latest step
    sup_vector_row *extras;
    bool has_extras, had_extras;
    bool is_waking; // it takes the velocity for one that it always had
    const float *depths;
    sup_sway sway; // about the pivot
    float speed_limit;
} sup_jiggle_motion;

// Writes each offset, plus its place mapped by `base` if that is given.
typedef struct sup_jiggle_showing {
    sup_curve mask;
    const sup_affine *base;
    sup_buffer out;
    uint32_t out_first; // the vertex that `out` starts with
} sup_jiggle_showing;

typedef struct sup_jiggle_kernels {
    bool (*step)(const sup_jiggle_job *, const sup_jiggle_motion *); // false if not finite
    void (*show)(const sup_jiggle_job *, const sup_jiggle_showing *);
} sup_jiggle_kernels;

extern const sup_jiggle_kernels sup_jiggle_kernels_scalar, sup_jiggle_kernels_sse2,
    sup_jiggle_kernels_avx2, sup_jiggle_kernels_avx512, sup_jiggle_kernels_neon,
    sup_jiggle_kernels_wasm;

#endif
