// Reads maps, which give each vertex of a body, or each joint of a chain, a weight.
#ifndef IO_SCENE_MAPS_H
#define IO_SCENE_MAPS_H

#include "io/model/clone_layout.h"
#include "io/model/image.h"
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

// The `box` or the `sphere` of a map, for no mesh.
bool scene_read_solid(scene_reader *reader, const scene_value *value, sup_map_kind kind,
                      sup_map *map);

// Whether it has a key that gives a map its kind; and whether it has no others but "invert".
bool scene_has_map_kind(const scene_value *value);
bool scene_is_bare_map(const scene_value *value);

// Reads the key that gives a map its kind, and any beside it, into one weight a vertex.
// `target->mesh` is not null, and `weights` is zeroed.
typedef bool scene_weight_reader(scene_reader *reader, const scene_value *value,
                                 const scene_map_target *target, float *weights);

scene_weight_reader scene_weigh_vertices, scene_weigh_values, scene_weigh_color, scene_weigh_uv,
    scene_weigh_attribute, scene_weigh_joint, scene_weigh_group, scene_weigh_image;

typedef struct scene_map_image {
    io_pixels pixels;
    int channel;
    const float *uvs; // the mesh's
} scene_map_image;

// Reads the `image` of a map, and the keys beside it. If it succeeds, free the pixels.
bool scene_read_map_image(scene_reader *reader, const scene_value *value, const io_mesh *mesh,
                          scene_map_image *image);

#endif
