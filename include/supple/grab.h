// A grab is a connector from one point of a body to a target that the host moves: a hand, or the
// mouse. Any number may hold one body, which cannot be destroyed until they have let go.
#ifndef SUPPLE_GRAB_H
#define SUPPLE_GRAB_H

#include "soft_body.h"

typedef struct sup_grab {
    uint64_t id;
} sup_grab;

// A sup_ray_hit has the body, the vertex and the point.
typedef struct sup_grab_def {
    uint32_t size;
    float frequency;     // Hz at which the whole body would bob on it; 0 is rigid
    float damping_ratio; // of that; 1 returns without overshoot
    float max_force;     // N; 0 is no limit
    sup_soft_body body;
    uint32_t vertex; // or clone, numbered as by sup_soft_body_read()
    // Where in the world the target starts; null for at the vertex. A clone or a rigid body is held
    // there, and turns freely about it. Any other vertex keeps its offset from the target.
    const sup_dvec3 *point;
} sup_grab_def;

static inline sup_grab_def sup_grab_def_default(void) {
    sup_grab_def def;
    sup_def_init(SUP_DEF_GRAB, &def, sizeof def);
    return def;
}

SUP_API sup_status sup_grab_create(sup_world *world, const sup_grab_def *def, sup_grab *grab,
                                   sup_error *error);

// Lets go. The body keeps its motion, so it can be thrown.
SUP_API sup_status sup_grab_destroy(sup_world *world, sup_grab grab, sup_error *error);

// Where in the world the target will stand at the end of the next sup_world_step().
SUP_API sup_status sup_grab_set_target(sup_world *world, sup_grab grab, sup_dvec3 target,
                                       sup_error *error);

// Changes a live number, such as "max_force".
SUP_API sup_status sup_grab_set(sup_world *world, sup_grab grab, const char *param, float value,
                                sup_error *error);

typedef struct sup_grab_stats {
    uint32_t size;
    bool holds;     // false for good once a reset has mended the tear that made its vertex
    sup_vec3 force; // N on the body in the latest step
} sup_grab_stats;

// Set `stats->size` to sizeof(*stats) first.
SUP_API sup_status sup_grab_get_stats(sup_world *world, sup_grab grab, sup_grab_stats *stats,
                                      sup_error *error);

#endif
