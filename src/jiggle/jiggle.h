// A jiggle as it runs.
#ifndef SUP_JIGGLE_JIGGLE_H
#define SUP_JIGGLE_JIGGLE_H

#include "jiggle/job.h"
#include "jiggle/normals.h"
#include "jiggle/sleep.h"
#include "pose/live_skin.h"
#include <supple/jiggle.h>

// Only one that runs shows offsets.
typedef enum sup_jiggle_phase {
    SUP_JIGGLE_RUNS = 0,
    SUP_JIGGLE_WAITS_A_STEP,    // and starts again at rest
    SUP_JIGGLE_WAITS_AN_UPDATE, // for the nodes above it to reach the goals that the host has set
    SUP_JIGGLE_SUSPENDED,       // or scaled flat
    SUP_JIGGLE_WAKING           // the next step gives it the velocity of its pose
} sup_jiggle_phase;

// Follows sup_jiggle_sleep in the state block, which goes on with the rows, the places and the
// extras.
typedef struct sup_jiggle_state {
    _Alignas(64) sup_inertia_state inertia;
    // With their axes, the matrices of the mount and the holder at the latest step, as carried
    // since.
    sup_dvec3 mount_origin, holder_origin;
    sup_vec3 mount_axes[3], holder_axes[3];
    sup_affine velocity; // of its places in that step
    sup_vec3 holder_velocity;
    sup_jiggle_turn turn;
    uint32_t had_extras;
    uint32_t phase;
} sup_jiggle_state;

typedef struct sup_live_jiggle {
    sup_pool pool;
    sup_jiggle_def def;
    sup_driven params;
    const sup_jiggle_kernels *kernels;

    sup_pose_node *mount, *pivot_node; // the second may be the first
    sup_pose_node *holder; // whose motion is the local one: that, or a joint of the skin
    sup_live_skin *skin;   // or null
    sup_live_inertia inertia;

    uint32_t count;
    sup_vec3 *rest;
    uint64_t mesh_digest; // by which a snapshot knows that; 0 until one asks
    uint32_t *welded;     // for each vertex, the first in the same place
    sup_vec3 *posed;      // null unless it has both a skin and a seam
    float *depths;
    sup_normals normals;

    sup_oscillator oscillator;
    sup_oscillator_row *oscillators; // null until the frequency or the damping has had a map

    sup_jiggle_sleep *sleep;
    sup_jiggle_state *state;
    size_t state_size; // from `state` on
    sup_jiggle_row *rows;
    sup_vector_row *places, *extras;

    struct sup_jiggle_gpu *gpu; // if not null, it has the particles, and the rows stay 0
} sup_live_jiggle;

// The world, as a jiggle sees it.
typedef struct sup_jiggle_world {
    double time; // s, at the end of the step
    float step;
    float lead; // s from then to the clock
    bool ends_update;
    sup_vec3 gravity;
    const sup_scheduler *scheduler; // for its own vertices, or null
} sup_jiggle_world;

extern const sup_def_table sup_jiggle_table;

// Takes its memory and its bindings. It has its nodes, and `rest` and `welded` are filled.
sup_status sup_jiggle_build(sup_live_jiggle *jiggle, sup_isa isa, double time, sup_error *error);

sup_status sup_jiggle_take_binding(sup_live_jiggle *jiggle, const sup_binding *binding, double time,
                                   sup_error *error);

// Brings the oscillators up to date with the parameters.
void sup_jiggle_tune(sup_live_jiggle *jiggle, float step);

// The places that its skin now gives it, in the mesh's space; null if it has none.
const sup_vec3 *sup_jiggle_posed(const sup_live_jiggle *jiggle);

// At rest in its pose.
void sup_jiggle_restart(sup_live_jiggle *jiggle);

void sup_jiggle_jump(sup_live_jiggle *jiggle, const sup_jump *jump);

// It writes nothing outside the jiggle.
void sup_jiggle_step(sup_live_jiggle *jiggle, const sup_jiggle_world *world);

// Its state and parameters, for a step or a lead of `seconds` with the nodes as they now stand.
sup_jiggle_job sup_jiggle_job_of(const sup_live_jiggle *jiggle, sup_vec3 gravity, float seconds);

// The turn of its rows to the clock's time, with what inertia and scales have done since the step.
sup_jiggle_turn sup_jiggle_turn_at_clock(const sup_live_jiggle *jiggle, float lead);

sup_jiggle_job sup_jiggle_job_at_clock(sup_live_jiggle *jiggle, const sup_jiggle_world *world);

// Null `origin` writes offsets in place of positions. `normals` needs faces.
void sup_jiggle_show(sup_live_jiggle *jiggle, const sup_jiggle_world *world,
                     const sup_dvec3 *origin, sup_buffer positions, sup_buffer normals);

sup_jiggle_stats sup_jiggle_measure(sup_live_jiggle *jiggle, const sup_jiggle_world *world);

static inline uint32_t jiggle_rows(const sup_live_jiggle *jiggle) {
    return (jiggle->count + SUP_LANES - 1) / SUP_LANES;
}

enum { SUP_JIGGLE_PIECE = 64 * SUP_LANES }; // vertices that a thread takes at least

// Nanoseconds for a step or a read, roughly.
static inline uint64_t jiggle_work(const sup_live_jiggle *jiggle) {
    return 300 + (jiggle->gpu ? 0 : (uint64_t)2 * jiggle->count);
}

static inline sup_dvec3 jiggle_pivot(const sup_live_jiggle *jiggle) {
    return sup_matrix_point(&jiggle->pivot_node->matrix, jiggle->def.pivot);
}

static inline bool jiggle_is_suspended(const sup_live_jiggle *jiggle) {
    return jiggle->mount->suspended || jiggle->holder->suspended;
}

// Once it is turned, what is scaled flat keeps the volume that rounding gives it.
static inline bool matrix_is_flat(const sup_matrix *m) {
    sup_vec3 scales = matrix_scales(m);
    return matrix_hides(m) ||
           fabsf(sup_matrix_determinant(m)) < 1e-5F * fabsf(scales.x * scales.y * scales.z);
}

static inline bool jiggle_is_stopped(const sup_live_jiggle *jiggle) {
    return jiggle_is_suspended(jiggle) || matrix_is_flat(&jiggle->mount->matrix) ||
           matrix_is_flat(&jiggle->holder->matrix);
}

static inline bool jiggle_shows_offsets(const sup_live_jiggle *jiggle) {
    return jiggle->state->phase == SUP_JIGGLE_RUNS && !jiggle_is_stopped(jiggle);
}

static inline sup_affine affine_of(const sup_matrix *matrix, sup_dvec3 origin) {
    return (sup_affine){{matrix->x, matrix->y, matrix->z}, dv3_relative(matrix->origin, origin)};
}

#define JIGGLE_CURVE(jiggle, field)                                                                \
    sup_driven_curve(&(jiggle)->params, offsetof(sup_jiggle_def, field))

#endif
