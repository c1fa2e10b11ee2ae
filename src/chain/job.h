// What the kernels of a chain work on. Places are relative to the chain's origin.
#ifndef SUP_CHAIN_JOB_H
#define SUP_CHAIN_JOB_H

#include "chain/asset.h"
#include "collide/contact.h"
#include "core/wind.h"
#include "inertia/inertia.h"

// The state of a row of bones. Lanes past a bundle's strands hold nothing that is ever read.
typedef struct sup_chain_row {
    _Alignas(64) sup_floats tip[3];
    sup_floats velocity[3]; // as felt
    // The turn from the animated pose, in the parent's space; for VRM, the joint's whole rotation.
    // One is the `newest`, and the other is of a step or a tick before.
    sup_floats swings[2][4];
    sup_floats aim[3]; // the animated direction; not for VRM
} sup_chain_row;

// What a step works out for a row. VRM spring bones have none.
typedef struct sup_work_row {
    _Alignas(64) sup_floats goal[3]; // `aim` at the end of the step
    sup_floats direction[3];         // 0 without a bone
    sup_floats push[3];              // m/s^2
    sup_floats drift[3];             // m/s that `local_depth` lends for the step
    sup_floats length, radius;
    sup_floats stiffness; // force for each radian
    sup_floats damping;   // force for each m/s between its ends
    sup_floats drag;
    sup_floats cone[2];            // the cosine and sine of its limit
    sup_floats slack;              // m by which it may stray in the step from where it is heading
    sup_floats tension;            // the impulse in the latest substep
    sup_floats closing;            // m/s at which its ends must near each other, as it turns
    sup_floats coasting[3];        // the velocity before the substep's forces
    sup_floats is_free, stop_rate; // 1, or 0 if its limit holds it to that rate along `sides[0]`
    // What a solve keeps for its sweep back. Before the first, `sum` is the animated tip.
    sup_floats sum[3], pivot, coupling, sides[2][3], drags[2][3];
    uint64_t near; // a bit for each obstacle that any lane may touch
} sup_work_row;

typedef struct sup_link_work {
    _Alignas(64) sup_floats length; // the most
    uint64_t near;
} sup_link_work;

// Radians. A stick that lies on a flat side needs a push at each edge. Those are where it would
// come nearest if it were tilted this much each way.
#define SUP_STICK_TILT 0.04F

// A collider with a formula.
typedef struct sup_obstacle {
    sup_collider_shape shape;
    sup_solid start, end;    // of the step
    sup_solid now;           // at the start of the substep
    sup_vec3 velocity, spin; // of its centre, and about it
    float sweep;             // m: the most that its turning moves any of it in the step
    float friction;
    float easing; // m/s: the most at which it pushes out what is in it
} sup_obstacle;

// A VRM collider. `span` runs from `start` to a capsule's other end, or is a plane's normal.
typedef struct sup_spring_collider {
    sup_vrm_shape shape;
    bool inside;
    sup_vec3 start, span;
    float inverse_span; // 1 over its square
    float radius;
    float reach; // the radius, or infinity for a plane or one that holds tails inside
} sup_spring_collider;

// The rows of the chain whose turn comes next, for kernels to prefetch a little at a time. A
// crowd's state outgrows the cache, and waiting for a row takes as long as swinging it.
typedef struct sup_rows_ahead {
    const sup_chain_row *rows;
    uint32_t count;
} sup_rows_ahead;

typedef struct sup_chain_job {
    const sup_chain_asset *asset;
    sup_chain_row *rows;
    sup_frames locals, supports;
    sup_vec3 shift; // to add to the places in `rows`, which are from an earlier origin
    sup_sway sway;
    float speed_limit;

    sup_frames center_moves; // for VRM: how each centre has moved the tips, `shift` and all
    const sup_spring_collider *spring_colliders;
    uint32_t newest;
    sup_rows_ahead ahead;

    sup_work_row *work;
    sup_curve frequency, damping_ratio, drag, wind, gravity_scale, radius, angle_limit;
    bool is_limited;
    sup_vec3 gravity;
    sup_wind air;
    float step, substep;
    float start, end; // of the substep, as fractions of the step
    float link_easing;
    const sup_obstacle *obstacles;
    uint32_t obstacle_count;
} sup_chain_job;

// For each lane, of all that its bones may touch in a step.
typedef struct sup_lane_bounds {
    _Alignas(64) sup_floats low[3], high[3];
} sup_lane_bounds;

// Places and aims are mapped by `axes`, and velocities by `velocity_axes` and then offset.
typedef struct sup_chain_turn {
    sup_vec3 axes[3], velocity_axes[3], velocity_offset;
} sup_chain_turn;

typedef struct sup_chain_showing {
    const sup_chain_asset *asset;
    const sup_chain_row *rows;
    uint32_t newest;
    const sup_float4 *animated; // for each joint
    sup_curve weight;
    float lead; // steps or ticks to carry the swing on by
    sup_buffer rotations;
    sup_rows_ahead ahead;
    const float *rotations_ahead; // packed
    uint32_t joints_ahead;
} sup_chain_showing;

// Those that push or stretch return whether they changed anything. Those that end a step or a
// tick return false if a number is no longer finite.
typedef struct sup_chain_kernels {
    void (*turn)(sup_chain_row *, const sup_bundle_of_bones *, const sup_chain_turn *);
    void (*show)(const sup_chain_showing *, const sup_bundle_of_bones *);
    bool (*tick)(const sup_chain_job *, uint32_t generation);

    void (*begin)(const sup_chain_job *, const sup_bundle_of_bones *, sup_lane_bounds *);
    void (*accelerate)(const sup_chain_job *, const sup_bundle_of_bones *);
    void (*keep_lengths)(const sup_chain_job *, const sup_bundle_of_bones *);
    void (*move)(const sup_chain_job *, const sup_bundle_of_bones *);
    bool (*end)(const sup_chain_job *, const sup_bundle_of_bones *);

    uint64_t (*sift_bones)(const sup_chain_job *, const sup_bundle_of_bones *);
    uint64_t (*sift_links)(const sup_chain_job *, const sup_link_batch *);
    bool (*push_bones)(const sup_chain_job *, const sup_bundle_of_bones *);
    bool (*solve_links)(const sup_chain_job *, const sup_link_batch *, const sup_link_work *);
} sup_chain_kernels;

extern const sup_chain_kernels sup_chain_kernels_scalar, sup_chain_kernels_sse2,
    sup_chain_kernels_avx2, sup_chain_kernels_avx512, sup_chain_kernels_neon,
    sup_chain_kernels_wasm;

#endif
