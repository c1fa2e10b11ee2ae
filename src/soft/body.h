// One instance of a soft asset: its state, and what it derives from its def, its maps and its
// scale.
#ifndef SUP_SOFT_BODY_H
#define SUP_SOFT_BODY_H

#include "core/math.h"
#include "inertia/inertia.h"
#include "soft/kernels/kernels.h"
#include "soft/near.h"
#include "soft/paths.h"
#include "soft/plan.h"
#include "soft/surroundings.h"
#include <supple/soft_body.h>

// m/s at which a vertex that finds itself inside a collider is eased out.
#define SUP_EASING_SPEED 2.0F

// The least `detail` at which a pinned surface or line keeps out of itself.
#define SUP_SELF_COLLISION_DETAIL 0.25F

// A body that is not running shows its animated pose.
typedef enum sup_activity {
    SUP_RUNNING,
    SUP_SUSPENDED, // by the host, or by a scale of nothing
    SUP_WAKING     // the latest step put it in its pose, and the next gives it the pose's velocity
} sup_activity;

// The state block starts with this and the body's `marks`. The hash leaves them out: they show in
// the rest once they have put it to sleep.
typedef struct sup_sleep_state {
    uint64_t influences;  // their digest at the latest step
    uint32_t age;         // steps since it was last disturbed
    uint32_t still_steps; // since it was last seen to move
    float last_stray;     // m that it went in the latest spell, on the mean
    uint32_t is_settled;  // so it sleeps, if the next step finds it left alone
    uint32_t is_asleep;
    uint32_t spare[9];
} sup_sleep_state;

// Next in the state block, which has no pointers and no padding.
typedef struct sup_soft_state {
    sup_dvec3 origin; // of the frame that positions are in. It keeps up with the body.
    sup_dvec3 pose_origin;
    sup_vec3 pose_axes[3];  // with that, the mount's matrix at the latest step
    sup_vec3 scale_axes[3]; // that matrix without its rotation, when the rest shape was derived
    sup_quat fit;           // turns the rest shape to fit the vertices
    sup_vec3 center;        // of the bounds
    sup_vec3 half_size;     // of the bounds
    float speed;            // the largest along an axis
    uint32_t started;       // it has taken a step
    uint32_t activity;      // a sup_activity
    uint32_t torn;          // tears so far
    uint32_t touch_count;   // of its pieces
    uint32_t dropped_contacts;
    uint16_t crossings, fewest_crossings; // now, and since the body began to untangle
    uint32_t tangled_steps;               // since that was last bettered
    float detail;                         // that is in force, on its way to the def's
    uint32_t spare[15];
} sup_soft_state;

// What follows that in the block.
typedef struct sup_carry_state {
    sup_inertia_state inertia;
    sup_vec3 center_axes[3], center; // of the pins at the latest step, in the space of the mount
    uint32_t waits;                  // for its root to catch up with its mount
    uint32_t spare[3];
} sup_carry_state;

typedef struct sup_carry {
    sup_carry_state *state;
    sup_live_inertia inertia;
    bool is_on;    // in this step; else `felt` is zeros
    sup_felt felt; // likewise
    // Null while it has only had plain physics.
    sup_float4 *drift;
    sup_live_collider *colliders; // copies of those near it, as it sees them
    uint32_t collider_room;
} sup_carry;

typedef struct sup_skinned {
    struct sup_live_skin *skin; // or null
    sup_float4 *homes; // with one, in the state block: as skinned_home() at the latest step
    sup_goals goals;   // scratch
} sup_skinned;

// A closed part at rest.
typedef struct sup_closed_part {
    float volume; // negative if its faces wind clockwise
    float area;
    float mobility;    // the sum of inverse mass * |dV/dx|^2
    float vertex_mass; // the mean
    float stiffness, damping;
    bool burst; // it has torn
} sup_closed_part;

typedef struct sup_pins {
    float *weight, *mass_share; // for each vertex, from the two maps
    float *soft_rate;           // rad/s, for each vertex
    float *depth;               // for each vertex: 0 at a pin, 1 at the farthest
    float *tether;              // m, for each path; infinite for none
    bool any_soft, any_tether;
    bool any_tied;               // a rigid body swings on them
    sup_float4 *points;          // of the pinned vertices in the current substep
    struct sup_anchors *anchors; // null until it is tied
} sup_pins;

typedef struct sup_angle_set {
    sup_angle_shape *shapes, *targets; // of the `rest` and `target` arrays
    sup_angle_springs *springs;
    sup_angle_memory *memory; // in the state block
    sup_floats *elastic_limits;
    sup_float4 *held_force;
} sup_angle_set;

// The pull to the rest shape. The arrays are for each vertex.
typedef struct sup_shape_pull {
    sup_float4 *rest; // with its dents
    float *spring, *damper, *elastic_limit;
    double spring_total, damper_total;
    float fastest;        // rad/s
    const bool *is_scrap; // torn off, and so not pulled; or null
} sup_shape_pull;

// What its arrays have room for. Without room to tear, these are the asset's own counts.
typedef struct sup_room {
    uint32_t tears, vertices, edges, bundles, rows, outputs, groups;
} sup_room;

// What must be derived again before the next step. Each includes those before it.
typedef enum sup_staleness {
    SUP_FRESH,
    SUP_STALE_PLAN,
    SUP_STALE_SPRINGS,
    SUP_STALE_MASSES,
    SUP_STALE_REST
} sup_staleness;

// What a body keeps in hand during a step.
typedef struct sup_stepper {
    bool is_running;
    bool in_field;           // so its `field_force` acts
    bool is_limited;         // to near its animated pose
    bool owes_velocity;      // the latest substep's corrections are left for the next pass to add
    const sup_float4 *drift; // null unless `local_depth` acts
    const sup_surroundings *world;
    const sup_scheduler *scheduler; // null unless its work is shared between threads
    sup_motion motion;
    sup_strand_job strands;
    sup_goal goal_before, goal_after; // for soft pins, at the ends of the step
    float drag_loss;                  // of a velocity, in a substep
    float speed;                      // that no vertex is likely to pass in this step
    sup_vec3 low, high; // that nothing of it is likely to leave, its thickness included
} sup_stepper;

// Bodies that act on each other take their substeps together. The world finds them anew each step.
typedef struct sup_island {
    struct sup_live_body *leader, *next;
    struct sup_live_connector *connectors; // the leader has those of them all
    uint32_t order;                        // among the world's bodies
    uint32_t substeps;                     // that others need of it beyond its own, or 0
    uint32_t slots, contacts;              // that the leader's `memory` has room for
    void *memory;
    size_t reserved; // bytes that this body adds to the world's
} sup_island;

// Its place among the bodies that it is tied to. Scratch, for a step or a teleport.
typedef struct sup_bearing {
    uint32_t rank;                        // connectors between it and a body that is held up
    struct sup_live_body *before, *after; // by rank
    float load;                           // kg
    sup_vec3 shift;                       // by which it is carried, unfelt
    bool is_teleported;
} sup_bearing;

typedef struct sup_live_body {
    sup_pool pool;
    const sup_soft_asset *asset; // as it now is: a body that can tear has a copy of its own
    const sup_soft_asset *whole; // as it was cooked
    sup_soft_asset *own_asset;   // if it was cooked for this body
    sup_room room;
    struct sup_tearing *tearing; // null without room to tear
    bool *cut; // with that room, for each edge: it is a link between clones that has torn
    struct sup_rest_shapes *rest_shapes; // or null
    struct sup_pieces *pieces;           // null unless it is clones or rigid
    sup_vec3 mass_center; // of each piece, in the space of its mesh: that is where its vertex is
    const sup_kernels *kernels;
    sup_soft_body_def def;
    sup_driven params;
    sup_pose_node *mount;
    uint64_t serial;      // unlike a handle, the same in every run
    uint64_t id;          // its handle
    uint64_t mesh_digest; // by which a snapshot knows `whole`; 0 until one asks
    sup_carry carry;
    sup_skinned skinned;
    sup_near near;
    struct sup_surface *surface; // for contacts of its faces and edges; null if it has pieces
    sup_island island;
    sup_bearing bearing;
    uint32_t connector_count;
    struct sup_ties *ties;  // of its connectors, broken ones included
    struct sup_grip *grips; // those with a limit, during a step
    float *tie_counts;      // for each vertex
    float load_mass;        // kg that is tied to it
    sup_stepper step;
    sup_staleness stale;
    bool targets_stale;
    bool may_have_yielded; // at any time, so its springs may rest off their targets
    uint32_t overflows;

    sup_sleep_state *sleep;
    sup_float4 *marks; // positions at the start of a spell of rest, and then pieces' rotations
    sup_soft_state *state;
    size_t sleep_size, state_size; // of the block up to `state`, and from there on
    sup_float4 *position, *velocity;
    sup_float4 *move;    // in the latest step; w is the inverse mass
    sup_float4 *dent;    // of the shape, in the frame of `rest`
    sup_floats *yielded; // for each row of edges

    sup_float4 *rest;               // scaled, about the asset's centre; w is the inverse mass
    sup_float4 *target;             // that with its rest shapes blended in: where the springs rest
    float *vertex_area, *edge_area; // a quad adds half to each edge; lines have lengths
    float *air_area;                // only half of a closed part faces the wind
    float *mass;                    // in units of `unit_mass`
    float unit_mass;                // kg
    float rest_radius, mean_edge;
    float size;  // the longest side of its bounds
    float scale; // of lengths, on the whole
    sup_closed_part *closed_parts;
    uint32_t sealed_parts; // those that have not burst
    sup_pins pins;
    sup_paths paths;

    sup_demands demands;
    sup_plan plan;
    sup_spring_row *spring_rows;
    sup_yield_row *yield_rows;
    sup_floats *damper_rows;
    sup_floats *shear_limits; // for each batch of quads
    sup_angle_set angles[SUP_ANGLE_KINDS];
    sup_shape_pull shape;
    sup_float4 *field_force; // in this step

    // Scratch, for one call at a time.
    sup_float4 *expected, *points, *force, *normals, *air_faces, *wind;
    float *load;
    sup_strand_scratch *strand_scratch;
    sup_vec3 *group_normals;
    sup_vec3 *drawn; // for each vertex, each output, or each output of its piece
} sup_live_body;

// Takes memory for a body whose pool, asset, kernels and def are set, and resolves its maps.
sup_status sup_body_build(sup_live_body *body, double time, sup_error *error);

// Bytes from `state` on, less the room for touches that is empty.
size_t sup_body_state_used(const sup_live_body *body);

// For sup_driven_bind().
sup_map_resolver sup_body_map_resolver(const sup_live_body *body);

// Puts it at rest on its mount, whose scale has passed sup_frame_check_scale().
void sup_body_restart(sup_live_body *body, const sup_surroundings *world);

// Derives again whatever has gone stale.
void sup_body_refresh(sup_live_body *body, const sup_surroundings *world);

void sup_body_read(sup_live_body *body, const sup_surroundings *world, sup_dvec3 origin,
                   sup_buffer positions, sup_buffer normals);

// For a body that has pieces.
void sup_body_read_transforms(sup_live_body *body, const sup_surroundings *world,
                              sup_transform *transforms);

sup_soft_body_stats sup_body_measure(sup_live_body *body, const sup_surroundings *world);

static inline void body_make_stale(sup_live_body *body, sup_staleness stale) {
    body->stale = stale > body->stale ? stale : body->stale;
}

// The rest of its island wakes with it in the next step.
static inline void body_wake(sup_live_body *body) {
    *body->sleep = (sup_sleep_state){.influences = body->sleep->influences};
}

static inline bool body_is_asleep(const sup_live_body *body) {
    return body->sleep->is_asleep && body->state->activity == SUP_RUNNING;
}

// Only what hangs gives it up: a heap would sink into itself, and never come untangled.
static inline bool body_touches_itself(const sup_live_body *body) {
    return body->def.self_collision && (body->state->detail >= SUP_SELF_COLLISION_DETAIL ||
                                        body->pieces || body->paths.pin_count == 0);
}

static inline bool body_is_accurate(const sup_live_body *body) {
    return body->def.solver == SUP_SOLVER_ACCURATE;
}

// m, at its scale.
static inline float body_thickness(const sup_live_body *body) {
    return body->def.thickness * body->scale;
}

// Where a vertex belongs, and the centre of the `rest` array, in the space of the mount.
static inline sup_vec3 body_home(const sup_live_body *body, uint32_t vertex) {
    return v3_add(body->asset->positions[vertex], body->mass_center);
}

static inline sup_vec3 body_center(const sup_live_body *body) {
    return v3_add(body->asset->center, body->mass_center);
}

// kg, with its pinned vertices.
static inline float body_mass(const sup_live_body *body) {
    return body->unit_mass * (float)body->asset->vertex_count;
}

static inline bool body_feels_air(const sup_live_body *body) {
    return body->def.air.drag > 0 || body->def.air.lift > 0;
}

static inline void body_resolve_segments(const sup_live_body *body, const sup_contact *contact,
                                         const sup_particles *particles) {
    const sup_batches *segments = &body->asset->segments;
    if (contact->shape != SUP_COLLIDER_PLANE) // which a segment's ends meet first
        body->kernels->resolve_segments(contact, particles, segments->corners, segments->count);
}

// At a vertex, as a unit vector.
static inline sup_vec3 line_direction(const sup_soft_asset *asset, const sup_float4 *points,
                                      uint32_t vertex) {
    sup_span passage = asset->passage[vertex];
    sup_vec3 along = v3_sub(xyz(points[passage.end]), xyz(points[passage.begin]));
    return v3_normalize_or(along, v3(0, 1, 0));
}

// Whether a connector holds the two together, and lets them overlap.
bool sup_ties_exempt(const sup_live_body *a, const sup_live_body *b);

// Whether the two, which may be one, keep out of each other.
static inline bool bodies_collide(const sup_live_body *a, const sup_live_body *b) {
    if (a == b)
        return body_touches_itself(a);
    return a->def.body_collision && b->def.body_collision &&
           layers_meet(a->def.layer, a->def.collides_with, b->def.layer, b->def.collides_with) &&
           !(a->ties && b->ties && sup_ties_exempt(a, b));
}

static inline bool body_is_cut(const sup_live_body *body, uint32_t edge) {
    return body->cut && body->cut[edge];
}

static inline float body_rest_length(const sup_live_body *body, uint32_t a, uint32_t b) {
    return v3_distance(xyz(body->rest[a]), xyz(body->rest[b]));
}

// A parameter that a map may vary over the body.
sup_curve sup_body_painted(const sup_live_body *body, const float *field);

static inline bool painted_is_off(sup_curve value) {
    return value.to == 0 && (!value.weights || value.from == 0);
}

// For a limit, of which only an unmapped 0 means none.
static inline bool painted_is_set(sup_curve limit) {
    return limit.to > 0 || limit.weights;
}

static inline bool body_has_skin_limits(const sup_live_body *body) {
    return painted_is_set(sup_body_painted(body, &body->def.skin.max_distance)) ||
           painted_is_set(sup_body_painted(body, &body->def.skin.backstop));
}

static inline bool body_hangs(const sup_live_body *body) {
    return body->paths.pin_count > 0 || body->pins.any_soft || body->pins.any_tied ||
           body_has_skin_limits(body);
}

// The mean over some vertices.
static inline float painted_at(sup_curve value, const uint32_t *vertices, uint32_t count) {
    if (!value.weights)
        return value.to;
    float sum = 0;
    for (uint32_t i = 0; i < count; i++)
        sum += value.weights[vertices[i]];
    float weight = sum / (float)count;
    return value.from * (1 - weight) + value.to * weight;
}

// Before any yielding. `scale` is the body's `rest_length`.
static inline float body_target_length(const sup_live_body *body, sup_curve scale,
                                       const uint32_t *ends) {
    return v3_distance(xyz(body->target[ends[0]]), xyz(body->target[ends[1]])) *
           painted_at(scale, ends, 2);
}

#endif
