#include "io/vrm/spring_reader.h"

#include <math.h>
#include <string.h>

// Springs share groups and groups share colliders, so a small file could list any number.
#define MOST_REFERENCES 1000000U

bool vrm_get_index(gltf_item reference, gltf_item list, uint32_t *index) {
    *index = IO_NONE;
    if (!gltf_is_set(reference))
        return true;
    uint32_t found = 0;
    if (!gltf_get_size(reference, &found))
        return false;
    if (found < gltf_length(list))
        *index = found;
    else
        gltf_warn(reference, "there is no %s[%u]; it is left out", list.keys[list.depth - 1],
                  found);
    return true;
}

bool vrm_get_node(gltf_item reference, uint32_t *node) {
    if (!vrm_get_index(reference, gltf_top(reference.reader, "nodes"), node))
        return false;
    if (*node != IO_NONE)
        *node = reference.reader->model_nodes[*node];
    return true;
}

bool vrm_get_float(gltf_item item, float low, float high, float *value) {
    double number = *value;
    if (!gltf_get_number(item, &number))
        return false;
    *value = fminf(fmaxf((float)number, low), high);
    if (*value != (float)number)
        gltf_warn(item, "is %g, and is taken as %g", number, *value);
    return true;
}

bool vrm_get_settings(gltf_item item, sup_vrm_joint *joint) {
    return vrm_get_float(gltf_member(item, "gravityPower"), -VRM_LARGEST, VRM_LARGEST,
                         &joint->gravity_power) &&
           vrm_get_float(gltf_member(item, "dragForce"), 0, 1, &joint->drag_force) &&
           vrm_get_float(gltf_member(item, "hitRadius"), 0, VRM_LARGEST, &joint->hit_radius);
}

io_spring *vrm_list_spring(vrm_spring_reader *reader, gltf_item name, uint32_t node_count) {
    io_spring *spring = &reader->springs->listed[reader->springs->listed_count++];
    spring->name = gltf_copy_text(name);
    spring->node_names = IO_ARENA_NEW(&reader->model->arena, const char *, node_count);
    return spring;
}

void vrm_list_node(vrm_spring_reader *reader, io_spring *spring, uint32_t node) {
    const io_node *listed = &reader->model->nodes[node];
    spring->node_names[spring->node_count++] =
        *listed->name ? listed->name
                      : io_arena_print(&reader->model->arena, "#%u", listed->source_index);
}

bool vrm_get_surroundings(vrm_spring_reader *reader, gltf_item spring, sup_vrm_joint *joint) {
    gltf_item references = gltf_member(spring, "colliderGroups");
    uint32_t *groups = IO_ARENA_NEW(&spring.reader->scratch, uint32_t, gltf_length(references));
    uint64_t count = 0;
    for (uint32_t i = 0; i < gltf_length(references); i++) {
        if (!vrm_get_index(gltf_element(references, i), reader->listed_groups, &groups[i]))
            return false;
        count += groups[i] == IO_NONE ? 0 : reader->groups[groups[i]].count;
    }
    if (count > MOST_REFERENCES - reader->reference_count)
        return GLTF_FAIL_AS(SUP_ERROR_LIMIT, references,
                            "the springs list more than %u colliders between them",
                            MOST_REFERENCES);
    reader->reference_count += (uint32_t)count;
    uint32_t *colliders = IO_ARENA_NEW(&reader->model->arena, uint32_t, count);
    joint->colliders = colliders;
    for (uint32_t i = 0; i < gltf_length(references); i++) {
        if (groups[i] == IO_NONE)
            continue;
        vrm_collider_list group = reader->groups[groups[i]];
        memcpy(colliders + joint->collider_count, group.indices, group.count * sizeof *colliders);
        joint->collider_count += group.count;
    }
    return gltf_check_array(references) &&
           vrm_get_node(gltf_member(spring, "center"), &joint->center);
}

void vrm_add_joint(vrm_spring_reader *reader, const sup_vrm_joint *joint) {
    if (joint->tail.x == 0 && joint->tail.y == 0 && joint->tail.z == 0)
        return;
    sup_vrm_joint *added = &reader->springs->joints[reader->springs->joint_count++];
    *added = *joint;
    sup_vec3 toward = joint->gravity_dir;
    if (joint->gravity_power < 0) // which viewers play, though the specification allows none
        added->gravity_dir = (sup_vec3){-toward.x, -toward.y, -toward.z};
    added->gravity_power = fabsf(joint->gravity_power);
}

static void use_file_indices(io_springs *springs, const io_node *nodes) {
    for (uint32_t i = 0; i < springs->collider_count; i++)
        springs->colliders[i].joint = nodes[springs->colliders[i].joint].source_index;
    for (uint32_t i = 0; i < springs->joint_count; i++) {
        sup_vrm_joint *joint = &springs->joints[i];
        joint->joint = nodes[joint->joint].source_index;
        if (joint->center != SUP_NO_JOINT)
            joint->center = nodes[joint->center].source_index;
    }
}

bool gltf_read_springs(gltf_reader *reader) {
    io_model *model = reader->model;
    gltf_item extensions = gltf_top(reader, "extensions"), old = gltf_member(extensions, "VRM");
    gltf_item current = gltf_member(extensions, "VRMC_springBone");
    if (!model->first_avatar)
        return true;
    model->first_avatar->faces_backward = old.json && !gltf_member(extensions, "VRMC_vrm").json;
    gltf_item item = current.json ? current : gltf_member(old, "secondaryAnimation");
    if (!item.json)
        return true;
    io_springs *springs = IO_ARENA_NEW(&model->arena, io_springs, 1);
    springs->is_version_0 = !current.json;
    springs->joints = IO_ARENA_NEW(&model->arena, sup_vrm_joint, model->node_count);
    gltf_item list = gltf_member(item, current.json ? "springs" : "boneGroups");
    springs->listed = IO_ARENA_NEW(&model->arena, io_spring, gltf_length(list));
    vrm_spring_reader spring_reader = {
        .model = model, .springs = springs, .listed_groups = gltf_member(item, "colliderGroups")};
    spring_reader.groups =
        IO_ARENA_NEW(&reader->scratch, vrm_collider_list, gltf_length(spring_reader.listed_groups));
    if (!gltf_check_object(item) || !gltf_check_objects(list) ||
        !gltf_check_objects(spring_reader.listed_groups) ||
        !(current.json ? vrm_read_springs_1 : vrm_read_springs_0)(&spring_reader, item))
        return false;
    use_file_indices(springs, model->nodes);
    model->first_avatar->springs = springs;
    return true;
}
