// The solver's inner loops. They are written once, over the wide type, in the headers beside this
// one, and compiled for each instruction set. docs/solver.md explains the method.
//
// Masses and forces are in units of the body's mean vertex mass, which keeps them near 1.
#ifndef SUP_SOFT_KERNELS_KERNELS_H
#define SUP_SOFT_KERNELS_KERNELS_H

#include "collide/contact.h"
#include "core/wind.h"
#include "soft/asset.h"
#include "soft/kernels/pairs_types.h"

// The most that an edge pulls with, as the share of its length by which that moves its ends in one
// substep. Past 2/3 a taut line starts to zigzag.
#define SUP_MAX_PULL 0.6F

// The most of the difference in velocity that the air takes in one substep.
#define SUP_MAX_AIR_SHARE 0.25F

// The edges after one row of a bundle. A compliance of 0 turns its lane off.
typedef struct sup_spring_row {
    sup_floats span[3]; // from this row's vertex to the next, at the start of the step
    sup_floats rest_length;
    sup_floats compliance; // 1 / (stiffness * substep^2)
} sup_spring_row;

// What those edges need in order to yield.
typedef struct sup_yield_row {
    sup_floats first_length; // the rest length before any yielding
    sup_floats limit;        // the strain
    sup_floats strength;     // the largest multiplier, for each metre of rest length
} sup_yield_row;

// Room for one row of the strand solver's work.
typedef struct sup_strand_scratch {
    sup_floats lanes[9];
} sup_strand_scratch;

typedef struct sup_strand_job {
    const sup_soft_asset *asset;
    sup_spring_row *rows;
    sup_floats *damper_compliance;   // for each row: 1 / (stiffness * damping * interval)
    const sup_yield_row *yield_rows; // null if no edge can yield
    sup_floats *yielded;             // for each row: rest length / first length - 1
    sup_strand_scratch *scratch;     // for the longest bundle
    const sup_float4 *position;
    sup_float4 *move, *velocity;
    float substep;
} sup_strand_job;

// One batch of shear or bend springs at rest.
typedef struct sup_angle_shape {
    sup_floats angle;
    sup_floats gradient[4]; // its length at each corner
} sup_angle_shape;

typedef struct sup_angle_springs {
    sup_floats rest_angle, stiffness;
    sup_floats damping;       // seconds, over the interval between evaluations
    sup_floats max_steepness; // the sum of w * |gradient|^2 up to which it is stable
} sup_angle_springs;

// Their state.
typedef struct sup_angle_memory {
    sup_floats strain;
    sup_floats yielded; // added to its first rest angle
    sup_floats grip;    // the share of its stiffness in use
} sup_angle_memory;

typedef enum sup_angle_form { SUP_QUAD, SUP_HINGE, SUP_JOINT } sup_angle_form;

static inline sup_angle_form angle_form(const sup_soft_asset *asset, sup_angle_kind kind) {
    return kind == SUP_SHEAR ? SUP_QUAD : asset->is_lines ? SUP_JOINT : SUP_HINGE;
}

typedef struct sup_angle_job {
    sup_angle_form form;
    const sup_batches *batches;
    const sup_angle_shape *shapes;
    sup_floats *elastic_limits; // for each batch; null if no spring can yield
    sup_angle_springs *springs;
    sup_angle_memory *memory;
    const sup_float4 *velocity;
    float interval;           // s between evaluations
    float trickle;            // twice the energy that a spring may gain as its grip returns
    const sup_float4 *points; // w is the inverse mass
    sup_float4 *force;        // added to
} sup_angle_job;

// Arrays of vertices, as in sup_particles.
typedef struct sup_motion {
    uint32_t count;
    sup_float4 *position, *move, *expected, *velocity;
    float substep;
} sup_motion;

typedef struct sup_forces {
    const sup_float4 *arrays[3];
    float scales[3];
    uint32_t array_count;
    sup_vec3 gravity;
    float duration;  // s for which they act
    float drag_loss; // the share of its velocity that a vertex loses
    bool corrects;   // the velocities first, as finish_substep() would
} sup_forces;

static inline void add_force_array(sup_forces *forces, const sup_float4 *array, float scale) {
    forces->scales[forces->array_count] = scale;
    forces->arrays[forces->array_count++] = array;
}

typedef struct sup_extent {
    sup_vec3 low, high;
    float speed; // the largest along an axis
    bool finite;
} sup_extent;

// Sums over the vertices, each weighted by its spring or its damper.
typedef struct sup_fit_sums {
    sup_floats point[3], rest[3], rest_squared;
    sup_floats point_by_rest[3][3]; // [axis of rest][axis of point]
} sup_fit_sums;

typedef struct sup_spin_sums {
    sup_floats point[3], velocity[3], moment[3], outflow; // the last is point . velocity
    sup_floats squares[3], products[3];                   // xx, yy, zz; xy, yz, zx
} sup_spin_sums;

// Rest position r belongs at origin + axes * r, and point p moves at velocity + spin x p.
typedef struct sup_goal {
    sup_vec3 axes[3], origin;
    sup_vec3 velocity, spin;
} sup_goal;

#define SUP_NO_LIMIT 1e15F // m

// Where the animated pose has each vertex at the ends of a step.
typedef struct sup_goals {
    sup_float4 *from;   // w is the backstop
    sup_float4 *to;     // w is the largest distance
    sup_float4 *normal; // at the end, of any length; w is the distance allowed in this substep
    float side;         // -1 if those are mirrored, and 0 without a backstop
} sup_goals;

typedef struct sup_goal_span {
    float start, end; // as fractions of the step
    float easing;     // m by which a vertex that is past a limit returns
} sup_goal_span;

typedef struct sup_shape_job {
    uint32_t count;
    const sup_float4 *points, *velocity, *rest;
    const float *spring, *damper; // for each vertex
} sup_shape_job;

// Dents the shape wherever a vertex is further than its limit from its goal.
typedef struct sup_dent_job {
    const sup_float4 *first_rest;
    const float *limit;      // m, for each vertex
    sup_float4 *dent, *rest; // that is first_rest + dent
} sup_dent_job;

// Over one closed part: 6 * 3 * its volume, 6 * that volume's rate, and 36 * sum(w * |dV/dx|^2).
typedef struct sup_volume_sums {
    sup_floats volume, rate, mobility;
} sup_volume_sums;

typedef struct sup_volume_job {
    const sup_float4 *points, *velocity; // a point's w is its inverse mass
    const sup_float4 *normals;           // 6 * dV/dx
} sup_volume_job;

typedef struct sup_air_job {
    uint32_t count;
    const sup_float4 *line_velocity; // null for a surface. For lines, `faces` starts as directions
    const float *area;
    sup_float4 *faces; // sums of normals, which become a unit normal and area * inverse mass
    sup_float4 *wind;
    float drag, lift; // the coefficients, times half the air's density and the substep
} sup_air_job;

typedef enum sup_strand_pass {
    SUP_MEASURE_SPANS,
    SUP_SOLVE_STRANDS,
    SUP_DAMP_STRANDS,
    SUP_STRAND_PASSES
} sup_strand_pass;

typedef struct sup_kernels {
    uint32_t lanes;
    const struct sup_kernels *narrower; // half as wide, or null
    // motion.h
    void (*begin_step)(const sup_motion *motion);
    void (*predict)(const sup_motion *motion, const sup_forces *forces);
    void (*finish_substep)(const sup_motion *motion);
    sup_extent (*finish_step)(const sup_motion *motion);
    void (*look_ahead)(const sup_motion *motion, float lead, sup_float4 *points);
    // strands.h
    void (*strands[SUP_STRAND_PASSES])(const sup_strand_job *job, const sup_bundle *bundle);
    // angles.h
    void (*measure_angles)(sup_angle_form form, const sup_batches *batches, const sup_float4 *rest,
                           sup_angle_shape *shapes);
    void (*add_angle_forces)(const sup_angle_job *job, sup_span batches);
    void (*limit_shear)(const sup_batches *quads, sup_span span, const sup_angle_shape *shapes,
                        sup_floats *limits, const sup_motion *motion, sup_float4 *points);
    // shape.h
    void (*sum_fit)(const sup_shape_job *job, sup_fit_sums *sums);
    void (*sum_spin)(const sup_shape_job *job, sup_spin_sums *sums);
    void (*set_shape_forces)(const sup_shape_job *job, const sup_goal *goal, sup_float4 *force);
    void (*dent_shape)(const sup_shape_job *job, const sup_goal *goal, const sup_dent_job *dents);
    // volume.h
    void (*add_normals)(const sup_batches *triangles, sup_span span, const sup_float4 *points,
                        sup_float4 *normals);
    void (*find_fan_normals)(const sup_fans *fans, const sup_float4 *points, sup_float4 *normals);
    void (*sum_volume)(const sup_volume_job *job, sup_span part, sup_volume_sums *sums);
    void (*add_pressure)(const sup_float4 *normals, sup_span part, float pressure,
                         sup_float4 *force);
    // air.h
    void (*meet_air)(const sup_air_job *job, const sup_wind *wind, const sup_float4 *points);
    void (*blow)(const sup_air_job *job, sup_float4 *velocities);
    // pins.h
    void (*pull_to_pins)(const sup_motion *motion, const sup_float4 *rest, const float *rate,
                         const sup_goal *before, const sup_goal *after);
    void (*pull_to_goals)(const sup_motion *motion, const float *rate, const sup_goals *goals,
                          const sup_goal_span *span);
    void (*apply_tethers)(const sup_motion *motion, const sup_float4 *pin_points,
                          const uint32_t *pin, const float *length);
    // limits.h
    void (*limit_speed)(const sup_motion *motion, const sup_float4 *drift, float most);
    void (*keep_near_goals)(const sup_motion *motion, const sup_goals *goals,
                            const sup_goal_span *span);
    void (*return_to_goals)(const sup_motion *motion, const sup_goals *goals,
                            const sup_goal_span *span);
    // boxes.h
    void (*bound)(const sup_batches *batches, uint32_t corners_each, const sup_float4 *start,
                  const sup_float4 *path, float pad, sup_boxes *boxes);
    uint32_t (*overlap)(const sup_boxes *boxes, const sup_box *box);
    uint32_t (*overlap_each)(const sup_boxes *a, const sup_boxes *b, const sup_box *all_of_b,
                             uint32_t *lanes_of_b);
    void (*add_unit_normals)(const sup_batches *triangles, const sup_float4 *points,
                             sup_float4 *sums);
    void (*lay_sticks)(const sup_batches *edges, const sup_float4 *start, const sup_float4 *path,
                       sup_sticks *sticks);
    uint32_t (*sift_sticks)(const sup_sticks *a, const sup_sticks *b, uint32_t lanes_of_a,
                            float gap, uint32_t *lanes_of_b);
    // pairs.h
    uint32_t (*sieve_pairs)(const sup_pairs *pairs, const sup_sieve *sieve, sup_prospects *found);
    uint32_t (*touch_pairs)(const sup_pairs *pairs, const sup_float4 *start,
                            const sup_float4 *travel, float margin, sup_nearness *found);
    uint32_t (*cross_pairs)(sup_indices *slots, const sup_float4 *points, sup_nearness *found);
    // rows.h
    sup_box (*take_travel)(const sup_motion *motion, uint32_t vertex_count, sup_float4 shift,
                           sup_float4 *start, sup_float4 *travel);
    void (*give_travel)(const sup_motion *motion, const sup_float4 *travel);
    void (*give_unfelt)(const sup_motion *motion, const sup_float4 *travel, float most);
    void (*aim_rows)(sup_rows *rows, uint32_t count, const sup_float4 *start, bool is_unfelt);
    float (*solve_rows)(sup_rows *rows, uint32_t count, sup_float4 *travel);
    // collide/contact_kernel.h and segment_kernel.h
    void (*resolve_contacts)(const sup_contact *contact, const sup_particles *particles);
    void (*resolve_segments)(const sup_contact *contact, const sup_particles *particles,
                             sup_indices *ends, uint32_t batch_count);
    float (*deepest_inside)(sup_collider_shape shape, const sup_solid *solid,
                            const sup_float4 *points, uint32_t count);
} sup_kernels;

extern const sup_kernels sup_kernels_scalar, sup_kernels_sse2, sup_kernels_avx2, sup_kernels_avx512,
    sup_kernels_neon, sup_kernels_wasm;

// `isa` is available, and not SUP_ISA_AUTO.
const sup_kernels *sup_kernels_for(sup_isa isa);

#endif
