// A cheap wobble: each vertex of a mesh is a particle, sprung to its animated place.
//
// Ranges and defaults are in docs/parameters.md, and in sup_param_at(SUP_DEF_JIGGLE, i).
#ifndef SUPPLE_JIGGLE_H
#define SUPPLE_JIGGLE_H

#include "inertia.h"
#include "mesh.h"
#include "skin.h"

typedef struct sup_jiggle {
    uint64_t id;
} sup_jiggle;

// For maps and inertia, depth is 0 at the pivot and 1 at the farthest vertex.
typedef struct sup_jiggle_def {
    uint32_t size;
    const sup_mesh *mesh; // copied. Only normals need its faces

    sup_node node;           // none for the world
    sup_transform transform; // in the node's space
    sup_skin skin;           // optional: poses its vertices. Put both on the same node

    sup_node pivot_node; // optional: such as a joint, for the pivot to go with
    sup_vec3 pivot;      // in that node's space, or else in the mesh's

    float frequency;     // Hz: the tightness
    float damping_ratio; // against motion relative to the animated place
    float keep_length;   // 1 keeps each vertex's distance from the pivot, and 0 leaves it free
    float mask;          // scales the offset that is shown
    float max_offset;    // in the mesh's units; an unmapped 0 is none
    float gravity_scale; // multiplies the world's gravity

    sup_inertia inertia; // its centre is the pivot

    uint32_t binding_count;
    const sup_binding *bindings; // copied
} sup_jiggle_def;

static inline sup_jiggle_def sup_jiggle_def_default(void) {
    sup_jiggle_def def;
    sup_def_init(SUP_DEF_JIGGLE, &def, sizeof def);
    return def;
}

SUP_API sup_status sup_jiggle_create(sup_world *world, const sup_jiggle_def *def,
                                     sup_jiggle *jiggle, sup_error *error);

SUP_API sup_status sup_jiggle_destroy(sup_world *world, sup_jiggle jiggle, sup_error *error);

// Where it will stand, in its node's space, at the end of the next sup_world_step().
SUP_API sup_status sup_jiggle_set_transform(sup_world *world, sup_jiggle jiggle,
                                            const sup_transform *transform, sup_error *error);

// Jumps there at once, as sup_node_teleport() does.
SUP_API sup_status sup_jiggle_teleport(sup_world *world, sup_jiggle jiggle,
                                       const sup_transform *transform, sup_error *error);

// As sup_node_set_suspended(), for this jiggle alone.
SUP_API sup_status sup_jiggle_set_suspended(sup_world *world, sup_jiggle jiggle, bool suspended,
                                            sup_error *error);

// Writes x, y, z in the world for each vertex, at the clock's time. Either may have null `data`.
SUP_API sup_status sup_jiggle_read(sup_world *world, sup_jiggle jiggle, sup_buffer positions,
                                   sup_buffer normals, sup_error *error);

// The same, less `origin`.
SUP_API sup_status sup_jiggle_read_relative(sup_world *world, sup_jiggle jiggle, sup_dvec3 origin,
                                            sup_buffer positions, sup_buffer normals,
                                            sup_error *error);

// Writes how far each vertex is from its animated place, on the world's axes. It is the cheapest
// read, for a shader that adds them.
SUP_API sup_status sup_jiggle_read_offsets(sup_world *world, sup_jiggle jiggle, sup_buffer offsets,
                                           sup_error *error);

// Changes a live number, such as "frequency", and ends any keys or map on it. Keeps the motion.
SUP_API sup_status sup_jiggle_set(sup_world *world, sup_jiggle jiggle, const char *param,
                                  float value, sup_error *error);

// Gives a live parameter keys or a map.
SUP_API sup_status sup_jiggle_bind(sup_world *world, sup_jiggle jiggle, const sup_binding *binding,
                                   sup_error *error);

// Starts again, as a new jiggle would, from the transform last set.
SUP_API sup_status sup_jiggle_reset(sup_world *world, sup_jiggle jiggle, sup_error *error);

// Measures of a jiggle at the clock's time.
typedef struct sup_jiggle_stats {
    uint32_t size;
    uint32_t vertices;
    float largest_offset, mean_offset; // m, as shown
    sup_dvec3 pivot;                   // in the world
} sup_jiggle_stats;

// Set `stats->size` to sizeof(*stats) first.
SUP_API sup_status sup_jiggle_get_stats(sup_world *world, sup_jiggle jiggle,
                                        sup_jiggle_stats *stats, sup_error *error);

#endif
