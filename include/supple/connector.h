// A connector ties some of a body's vertices to a node, to the world, or to another body.
#ifndef SUPPLE_CONNECTOR_H
#define SUPPLE_CONNECTOR_H

#include "soft_body.h"

typedef struct sup_connector {
    uint64_t id;
} sup_connector;

// Things are tied as they stand when it is made. To a node, each vertex keeps its place in the
// node's space. To a body, each is tied to the nearest of `to.vertices` and keeps its distance from
// it; a clone or a rigid body holds the vertex right where it is, as on a ball joint.
typedef struct sup_connector_def {
    uint32_t size;
    sup_soft_body body;
    const sup_map *vertices; // null for all. A weight below 1 pulls more softly
    struct {
        sup_soft_body body;
        const sup_map *vertices; // null for all
        // Without a body: a transform in a node's space, or with no node in the world.
        sup_node node;
        sup_transform transform;
    } to;
    float frequency;        // Hz at which the whole body would bob on it; 0 is rigid
    float damping_ratio;    // of that; 1 returns without overshoot
    float break_force;      // N, over a step; 0 is never
    float release;          // s on the clock at which it lets go
    bool collide_connected; // otherwise the two bodies pass through each other while it holds
    uint32_t binding_count;
    const sup_binding *bindings; // copied
} sup_connector_def;

static inline sup_connector_def sup_connector_def_default(void) {
    sup_connector_def def;
    sup_def_init(SUP_DEF_CONNECTOR, &def, sizeof def);
    return def;
}

SUP_API sup_status sup_connector_create(sup_world *world, const sup_connector_def *def,
                                        sup_connector *connector, sup_error *error);

SUP_API sup_status sup_connector_destroy(sup_world *world, sup_connector connector,
                                         sup_error *error);

// Where `to.transform` will stand at the end of the next sup_world_step().
SUP_API sup_status sup_connector_set_transform(sup_world *world, sup_connector connector,
                                               const sup_transform *transform, sup_error *error);

// Changes a live number, such as "frequency", and ends any keys on it.
SUP_API sup_status sup_connector_set(sup_world *world, sup_connector connector, const char *param,
                                     float value, sup_error *error);

// Gives a live parameter keys.
SUP_API sup_status sup_connector_bind(sup_world *world, sup_connector connector,
                                      const sup_binding *binding, sup_error *error);

typedef struct sup_connector_stats {
    uint32_t size;
    uint32_t ties;  // vertices that it holds; 0 for good once it has broken or let go
    sup_vec3 force; // N on `body` in the latest step
} sup_connector_stats;

// Set `stats->size` to sizeof(*stats) first.
SUP_API sup_status sup_connector_get_stats(sup_world *world, sup_connector connector,
                                           sup_connector_stats *stats, sup_error *error);

#endif
