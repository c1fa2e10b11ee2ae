// What the readers of both versions' spring bones share. Real files name nodes and colliders that
// they lack, and hold numbers out of range, and viewers still play them: those get a warning.
#ifndef IO_VRM_SPRING_READER_H
#define IO_VRM_SPRING_READER_H

#include "io/gltf/item.h"

#define VRM_LARGEST 1e6F // of a length, a stiffness or a gravity

// Indices into the springs' colliders.
typedef struct vrm_collider_list {
    uint32_t *indices;
    uint32_t count;
} vrm_collider_list;

typedef struct vrm_spring_reader {
    io_model *model;
    io_springs *springs; // with room for a joint on every node
    vrm_collider_list *groups;
    gltf_item listed_groups;
    uint32_t reference_count; // to colliders, of all springs so far
} vrm_spring_reader;

bool vrm_read_springs_0(vrm_spring_reader *reader, gltf_item secondary_animation);
bool vrm_read_springs_1(vrm_spring_reader *reader, gltf_item extension);

// An index into `list`. IO_NONE if the reference is not set, or is past the list's end.
bool vrm_get_index(gltf_item reference, gltf_item list, uint32_t *index);

// Likewise, a node of the model. The springs get the file's indices only when all is read.
bool vrm_get_node(gltf_item reference, uint32_t *node);

// The nearest number from `low` to `high`. An absent item leaves `value` as it was.
bool vrm_get_float(gltf_item item, float low, float high, float *value);

// All but `gravityDir` and the stiffness, which the versions write differently.
bool vrm_get_settings(gltf_item item, sup_vrm_joint *joint);

// Adds to `listed`, with room for that many nodes.
io_spring *vrm_list_spring(vrm_spring_reader *reader, gltf_item name, uint32_t node_count);
void vrm_list_node(vrm_spring_reader *reader, io_spring *spring, uint32_t node);

// Sets the joint's centre and colliders to those of a spring.
bool vrm_get_surroundings(vrm_spring_reader *reader, gltf_item spring, sup_vrm_joint *joint);

// Leaves out one whose bone has no length.
void vrm_add_joint(vrm_spring_reader *reader, const sup_vrm_joint *joint);

static inline sup_vec3 vrm_rounded(sup_dvec3 a) {
    return (sup_vec3){(float)a.x, (float)a.y, (float)a.z};
}

#endif
