// An emitter gives birth to particles and moves them. particles.h reads them out.
//
// Ranges and defaults are in docs/parameters.md, and in sup_param_at(SUP_DEF_EMITTER, i).
// Lengths, speeds and accelerations follow the scale of its node, but for the world's gravity.
#ifndef SUPPLE_EMITTER_H
#define SUPPLE_EMITTER_H

#include "collider.h"
#include "particle_events.h"
#include "particles.h"

#define SUP_MAX_PARTICLES 16000000U // in one emitter
#define SUP_MAX_BURSTS 10000U
#define SUP_MAX_CURVE_POINTS 64U
#define SUP_MAX_EMITTER_IMAGE_SIDE 16384U

typedef enum sup_emitter_shape {
    SUP_SHAPE_POINT = 0,
    SUP_SHAPE_SPHERE,
    SUP_SHAPE_DISC,
    SUP_SHAPE_BOX,
    SUP_SHAPE_LINE,
    SUP_SHAPE_MESH
} sup_emitter_shape;

// A sphere and a box take the first three, and a disc also its edge. A mesh takes all but the edge.
typedef enum sup_emit_from {
    SUP_FROM_AUTO = 0, // the volume, or what there is of a mesh that holds none
    SUP_FROM_VOLUME,
    SUP_FROM_SURFACE,
    SUP_FROM_VERTICES,
    SUP_FROM_EDGE
} sup_emit_from;

typedef enum sup_particle_space {
    SUP_SPACE_WORLD = 0, // particles stay behind when the emitter moves
    SUP_SPACE_LOCAL      // they go, turn and grow with it
} sup_particle_space;

// What radial and orbit acceleration, and orbits, are about.
typedef enum sup_particle_center {
    SUP_CENTER_EMITTER = 0, // where it is now; for a particle that was spawned, where that was
    SUP_CENTER_BIRTH        // where it was at the particle's birth
} sup_particle_center;

typedef struct sup_burst {
    double time; // s after `start`, in each cycle
    uint32_t count;
    uint32_t reserved; // 0
} sup_burst;

// A number that runs from `start` at birth to `end` at death, times `curve`.
typedef struct sup_over_life {
    sup_range start, end;
    bool linked;          // one draw serves both ends, so that equal ranges give a constant
    uint32_t point_count; // 0 for no curve
    const float *curve;   // pairs of a fraction of life and a factor, by rising fraction; copied
} sup_over_life;

// The same for sRGB. Each end is drawn between two colours, and then clamped to 0 to 1.
typedef struct sup_color_over_life {
    struct {
        sup_vec3 min, max;
    } start, end;
    bool linked;
    bool each_channel; // has a draw of its own
    bool pick;         // the curve is a palette: each particle keeps one random place on it
    uint32_t point_count;
    const float *curve; // a fraction of life, then r, g and b, for each point; copied
} sup_color_over_life;

// Weighs the place on a mesh where a particle is born: `map` times `image`. Either may be left out,
// and without both the parameter is not mapped.
typedef struct sup_birth_map {
    const sup_map *map; // read during the call. Its depth is the distance from the mesh's origin
    struct {
        const float *values; // copied. From 0 to 1, top row first; it repeats beyond the UVs 0 to 1
        uint32_t width, height;
        uint32_t channels; // 1, or for `color` also 3
        uint32_t reserved; // 0
        sup_array uvs;     // u and v for each vertex, with v from the top; copied
    } image;
} sup_birth_map;

// A set of parameters that particles can change to, by an event.
typedef struct sup_particle_state {
    // The names of the parameters, or groups such as "size" and "collide", that it takes from
    // `def`, with their curves and bindings; ends with null. All else follows the emitter.
    // "gravity" and "end_rotation" bring their `has_` flag with them, if `def` sets it.
    // Entering the state draws a `life` (from then on), `speed`, `direction`, `spread` or
    // `rotation` that it names anew, and what it names that runs over life runs from then.
    const char *const *params;
    const struct sup_emitter_def *def;
} sup_particle_state;

typedef struct sup_emitter_def {
    uint32_t size_of_def;    // named apart from the particles' `size`
    sup_node node;           // none for the world
    sup_transform transform; // in the node's space

    struct {
        sup_emitter_shape kind;
        sup_emit_from from;
        sup_vec3 center;
        float radius;    // of a sphere or a disc
        sup_vec3 normal; // of a disc
        sup_vec3 size;   // of a box: whole lengths of the sides
        struct {
            sup_vec3 from, to;
        } line;
        const sup_mesh *mesh; // copied
        sup_skin skin;        // optional: poses its vertices. Put both on the same node
    } shape;

    // When particles are born. Each has its own time and place within a step.
    bool emitting;        // false stops the births, ends a ribbon, and lets the rest play out
    float rate;           // a second
    float rate_per_metre; // that the emitter moves
    float detail;         // 0 to 1: the share of its births, a parent's included, that it gives
    uint32_t burst_count;
    const sup_burst *bursts; // copied
    float start;             // s after it is made
    float duration;          // s; INFINITY for ever
    bool loop;     // starts again after `duration`, or else a `life`, as made, after its last burst
    float prewarm; // s that it has been emitting for by `start`; INFINITY for as long as shows
    float period;  // s after which its births, draws and turbulence repeat exactly; 0 for never
    uint32_t max_particles; // 0 for enough. Births past it are dropped, and counted
    uint32_t seed;          // 0 takes one from the order in which emitters are made
    sup_particle_space space;
    float teleport_distance; // m in a step, beyond what its velocity explains, that leave no trail

    // How they start.
    sup_range life;     // s
    sup_range speed;    // m/s
    sup_vec3 direction; // in the emitter's space
    float spread;       // degrees: the full angle of a cone, or if `planar` of a fan about `axis`
    bool planar;
    sup_vec3 axis;          // in the emitter's space
    bool outward;           // in place of `direction`: from the shape's centre, or a mesh's normal
    bool aim_along_motion;  // turns `direction` so that +Y is the way the emitter or parent moves
    float inherit_velocity; // the share of the emitter's

    // How they move. Accelerations are in m/s^2.
    bool has_gravity; // its own, in place of the world's
    sup_vec3 gravity;
    sup_range gravity_scale; // multiplies either
    sup_range drag;          // 1/s, toward the wind's velocity
    struct {
        float strength; // m/s, root mean square, of a curl noise that carries them
        float size;     // m: the width of the largest eddies
        float rate;     // Hz at which those change
    } turbulence;
    sup_range radial_acceleration;     // away from `center`
    sup_range orbit_acceleration;      // at right angles to that, anticlockwise about `axis`
    sup_range tangential_acceleration; // along the velocity; a negative one stops at rest
    sup_range normal_acceleration;     // at right angles to it, anticlockwise about `axis`
    sup_particle_center center;
    struct {
        bool enabled;    // they circle `axis` in place of all the above, starting at `direction`
        sup_range speed; // degrees/s
        sup_over_life radius;
    } orbit;
    struct {
        bool enabled;
        float restitution, friction; // combined with a collider's as a body's are
        float radius;                // m
    } collide;
    uint32_t layer, collides_with; // as a collider's. Force fields act by `layer` too
    uint32_t collider_count;
    const sup_collider *colliders; // copied; null for all
    sup_zone region;               // they are clipped to it
    bool region_kills;             // those outside die; otherwise they are hidden

    // How they look. Angles are degrees, anticlockwise about `spin_axis`, or `axis` without one.
    sup_range rotation;        // at birth
    bool rotation_from_launch; // adds the angle from +X to the way it is launched
    bool has_end_rotation;     // it turns steadily to `end_rotation` at death, besides its spin
    sup_range end_rotation;
    sup_vec3 spin_axis; // in the emitter's space; 0 for none. With one, sprites tumble
    bool random_spin_axis;
    sup_over_life spin; // degrees/s
    sup_over_life size; // m wide
    sup_over_life alpha;
    sup_color_over_life color;
    sup_particle_render render;

    // For a mesh. A mapped parameter is its `from` at weight 0, and as given above at weight 1.
    // The rate is a density: the whole mesh gives its mean. Bursts and spawns are spread likewise.
    struct {
        sup_birth_map rate, speed, size, color;
    } maps;
    struct {
        float rate, speed, size;
        sup_vec3 color;
    } from;

    uint32_t state_count;
    const sup_particle_state *states; // copied. The emitter's own is 0, and these count from 1
    uint32_t event_count;
    const sup_particle_event *events; // copied

    uint32_t binding_count;
    const sup_binding *bindings; // copied. Keys are read on the emitter's clock
} sup_emitter_def;

static inline sup_emitter_def sup_emitter_def_default(void) {
    sup_emitter_def def;
    sup_def_init(SUP_DEF_EMITTER, &def, sizeof def);
    return def;
}

// The same value, drawn between two numbers, for a whole life.
static inline sup_over_life sup_over_life_between(float min, float max) {
    sup_over_life value = {{min, max}, {min, max}, true, 0, NULL};
    return value;
}

// Gives a def from sup_emitter_def_default() an effect's parameters, bursts and events, which are
// static. Change what you like afterwards.
SUP_API sup_status sup_emitter_def_preset(sup_emitter_def *def, sup_emitter_preset preset,
                                          sup_error *error);

// It starts, and runs its prewarm, at the next step or read.
SUP_API sup_status sup_emitter_create(sup_world *world, const sup_emitter_def *def,
                                      sup_emitter *emitter, sup_error *error);

// With its parts. Events that spawn into it spawn nothing from then on.
SUP_API sup_status sup_emitter_destroy(sup_world *world, sup_emitter emitter, sup_error *error);

// Replaces its events and their parts, as for emitters that spawn each other. Particles live on.
SUP_API sup_status sup_emitter_set_events(sup_world *world, sup_emitter emitter,
                                          const sup_particle_event *events, uint32_t count,
                                          sup_error *error);

// The emitter that event `index` spawns into, which may be a part; zeroed if there is none.
// Fails with SUP_ERROR_OUT_OF_RANGE past the last event.
SUP_API sup_status sup_emitter_get_spawned(sup_world *world, sup_emitter emitter, uint32_t index,
                                           sup_emitter *spawned, sup_error *error);

// Where it will stand, in its node's space, at the end of the next sup_world_step().
SUP_API sup_status sup_emitter_set_transform(sup_world *world, sup_emitter emitter,
                                             const sup_transform *transform, sup_error *error);

// Jumps there at once, and leaves no trail on the way.
SUP_API sup_status sup_emitter_teleport(sup_world *world, sup_emitter emitter,
                                        const sup_transform *transform, sup_error *error);

// Stops its clock, and its particles where they are, as sup_node_set_suspended() does.
SUP_API sup_status sup_emitter_set_suspended(sup_world *world, sup_emitter emitter, bool suspended,
                                             sup_error *error);

// Changes a live number, or both ends of a range, and ends any keys on it. Those alive feel it too,
// unless it is about how they start. Without `max_particles` the pool grows to suit; if memory runs
// out, the change is still made, as it may be by sup_emitter_bind() and sup_emitter_set_events().
SUP_API sup_status sup_emitter_set(sup_world *world, sup_emitter emitter, const char *param,
                                   float value, sup_error *error);

// The same with a range, a vector or keys. A `state` other than 0 must have named the parameter.
SUP_API sup_status sup_emitter_bind(sup_world *world, sup_emitter emitter, uint32_t state,
                                    const sup_binding *binding, sup_error *error);

// A burst at the start of the next step, whatever its schedule says. It stays where it was asked
// for if the emitter then teleports, so one emitter can serve many impacts in a frame.
SUP_API sup_status sup_emitter_emit(sup_world *world, sup_emitter emitter, uint32_t count,
                                    sup_error *error);

// Starts it again, with all that it spawns into, and plays it to the last step within `time`
// seconds of its start. Nodes, colliders and wind stand as they now are, so where those keep still
// it has the same bits as if it had played there. Its clock is the world's until this is called.
SUP_API sup_status sup_emitter_seek(sup_world *world, sup_emitter emitter, double time,
                                    sup_error *error);

// An emitter's particles, as a callback sees them. The order changes from step to step.
// The pointers hold until it returns. Later versions may add fields at the end.
typedef struct sup_particle_arrays {
    uint32_t count;
    float step;                      // s
    double time;                     // s on the emitter's clock
    sup_dvec3 origin;                // that positions count from, on the world's axes
    float *x, *y, *z, *vx, *vy, *vz; // m, and m/s
    float *life;      // s; set it to 0 to end a particle. One that is not finite anywhere ends too
    const float *age; // s
    const uint32_t *birth, *seed; // as in sup_particle
} sup_particle_arrays;

typedef void sup_particle_callback(const sup_particle_arrays *particles, void *user);

// Has `callback` called at the end of each step, on the thread that steps, for your own equations.
// It may not call Supple on this world. Null ends it; `user` is kept until then.
SUP_API sup_status sup_emitter_set_callback(sup_world *world, sup_emitter emitter,
                                            sup_particle_callback *callback, void *user,
                                            sup_error *error);

// Writes the particles that show, at the clock's time, and their number. A null `query` takes all,
// in no order. If there are more than `buffers->capacity`, the first are written. Sorting takes
// memory, which the world keeps for the next time.
SUP_API sup_status sup_emitter_read(sup_world *world, sup_emitter emitter,
                                    const sup_particle_query *query,
                                    const sup_particle_buffers *buffers, uint32_t *count,
                                    sup_error *error);

// Writes ready vertices and indices for them, as `render` says, and sorted as it says unless the
// query has an order. With states, that is the `render` of the first that the query takes.
SUP_API sup_status sup_emitter_read_vertices(sup_world *world, sup_emitter emitter,
                                             const sup_particle_query *query,
                                             sup_particle_vertices *vertices, sup_error *error);

// A state's `render`, as it stands.
SUP_API sup_status sup_emitter_get_render(sup_world *world, sup_emitter emitter, uint32_t state,
                                          sup_particle_render *render, sup_error *error);

// As at the latest step.
typedef struct sup_emitter_stats {
    uint32_t size;
    uint32_t alive;         // hidden ones too
    uint32_t capacity;      // the most that a read can give
    uint32_t bytes_each;    // of memory that a particle takes
    uint64_t born, dropped; // so far; dropped for want of room
    float longest_life; // s from a birth until the last of what it spawns has died, at most 3600
    bool finished;      // none is alive in it or its parts, and its schedule has no more
    uint8_t reserved[3];
} sup_emitter_stats;

// Set `stats->size` to sizeof(*stats) first.
SUP_API sup_status sup_emitter_get_stats(sup_world *world, sup_emitter emitter,
                                         sup_emitter_stats *stats, sup_error *error);

#endif
