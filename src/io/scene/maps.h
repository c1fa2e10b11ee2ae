// Reads maps, which give each vertex of a body, or each joint of a chain, a weight.
#ifndef IO_SCENE_MAPS_H
#define IO_SCENE_MAPS_H

#include "io/model/clone_layout.h"
#include "io/scene/skeleton.h"

// The mesh that a map is read for.
typedef struct scene_map_target {
    const io_model *stage;
    const io_mesh *mesh; // null if it failed to load, and only the map's form can be checked
    scene_mesh_origin origin;
    const io_clone_layout *clones;  // those that stand on `mesh`, or null
    const scene_joint_list *joints; // a chain's, in place of a mesh; or null
} scene_map_target;

// The vertices that the core is given, and that a map has a weight for.
static inline const io_mesh *scene_target_vertices(const scene_map_target *target) {
    return target->clones ? &target->clones->points : target->mesh;
}

// In the reader's arena. Null if `value` is null, or after an error.
const sup_map *scene_read_map(scene_reader *reader, const scene_value *value,
                              const scene_map_target *target);

// Whether it has a map's keys, and no others.
bool scene_is_bare_map(const scene_value *value);

// Reads the key that gives a map its kind, and any beside it, into one weight a vertex.
// `target->mesh` is not null, and `weights` is zeroed.
typedef bool scene_weight_reader(scene_reader *reader, const scene_value *value,
                                 const scene_map_target *target, float *weights);

scene_weight_reader scene_weigh_vertices, scene_weigh_values, scene_weigh_color, scene_weigh_uv,
    scene_weigh_attribute, scene_weigh_joint, scene_weigh_group, scene_weigh_image;

#endif
