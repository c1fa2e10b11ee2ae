// VRM 0.x's `secondaryAnimation`: groups list roots, and every node below them swings.
#include "io/vrm/spring_reader.h"

#include <math.h>

#define LEAF_LENGTH 0.07 // m

// These vectors are left-handed, as Unity has them, while the nodes have had their Z negated.
static bool get_vector(gltf_item item, sup_vec3 *vector) {
    if (!item.json)
        return true;
    *vector = (sup_vec3){0, 0, 0};
    bool ok = gltf_check_object(item) &&
              vrm_get_float(gltf_member(item, "x"), -VRM_LARGEST, VRM_LARGEST, &vector->x) &&
              vrm_get_float(gltf_member(item, "y"), -VRM_LARGEST, VRM_LARGEST, &vector->y) &&
              vrm_get_float(gltf_member(item, "z"), -VRM_LARGEST, VRM_LARGEST, &vector->z);
    vector->z = 0 - vector->z;
    return ok;
}

static bool read_collider_group(io_springs *springs, gltf_item item, vrm_collider_list *group) {
    gltf_item spheres = gltf_member(item, "colliders");
    uint32_t node;
    if (!vrm_get_node(gltf_member(item, "node"), &node) || !gltf_check_objects(spheres))
        return false;
    group->indices = IO_ARENA_NEW(&item.reader->scratch, uint32_t, gltf_length(spheres));
    for (uint32_t i = 0; node != IO_NONE && i < gltf_length(spheres); i++) {
        gltf_item sphere = gltf_element(spheres, i);
        sup_vrm_collider *collider = &springs->colliders[springs->collider_count];
        collider->joint = node;
        if (!get_vector(gltf_member(sphere, "offset"), &collider->offset) ||
            !vrm_get_float(gltf_member(sphere, "radius"), 0, VRM_LARGEST, &collider->radius))
            return false;
        group->indices[group->count++] = springs->collider_count++;
    }
    return true;
}

static bool read_colliders(vrm_spring_reader *reader) {
    gltf_item groups = reader->listed_groups;
    size_t count = 0;
    for (uint32_t i = 0; i < gltf_length(groups); i++)
        count += gltf_length(gltf_member(gltf_element(groups, i), "colliders"));
    reader->springs->colliders = IO_ARENA_NEW(&reader->model->arena, sup_vrm_collider, count);
    for (uint32_t i = 0; i < gltf_length(groups); i++)
        if (!read_collider_group(reader->springs, gltf_element(groups, i), &reader->groups[i]))
            return false;
    return true;
}

// Fills `settings`, and points each of the group's roots to it in `by_node`.
static bool read_bone_group(vrm_spring_reader *reader, gltf_item item, sup_vrm_joint *settings,
                            const sup_vrm_joint **by_node) {
    gltf_item roots = gltf_member(item, "bones");
    io_spring *listed = vrm_list_spring(reader, gltf_member(item, "comment"), gltf_length(roots));
    for (uint32_t i = 0, root; i < gltf_length(roots); i++) {
        if (!vrm_get_node(gltf_element(roots, i), &root))
            return false;
        if (root == IO_NONE)
            continue;
        if (by_node[root])
            gltf_warn(gltf_element(roots, i), "this root is listed twice; the first counts");
        else
            by_node[root] = settings;
        vrm_list_node(reader, listed, root);
    }
    *settings = (sup_vrm_joint){.stiffness = 1, .gravity_dir = {0, -1, 0}, .drag_force = 0.4F};
    return gltf_check_array(roots) && vrm_get_settings(item, settings) &&
           // The specification spells it so.
           vrm_get_float(gltf_member(item, "stiffiness"), 0, VRM_LARGEST, &settings->stiffness) &&
           get_vector(gltf_member(item, "gravityDir"), &settings->gravity_dir) &&
           vrm_get_surroundings(reader, item, settings);
}

// In line with the bone that leads to it. 0 if that has no length.
static sup_vec3 leaf_tail(const sup_transform *leaf) {
    sup_dvec3 from = leaf->position;
    double length = sqrt(from.x * from.x + from.y * from.y + from.z * from.z);
    double share = length > 0 ? LEAF_LENGTH / length : 0;
    sup_quat turn = leaf->rotation;
    sup_matrix undo = sup_matrix_from_transform(
        &(sup_transform){{0, 0, 0}, {-turn.x, -turn.y, -turn.z, turn.w}, {1, 1, 1}});
    return vrm_rounded(sup_matrix_point(
        &undo, vrm_rounded((sup_dvec3){from.x * share, from.y * share, from.z * share})));
}

// Nodes are in depth-first order, so a first child follows its parent.
static void add_joints(vrm_spring_reader *reader, const sup_vrm_joint **by_node) {
    const io_node *nodes = reader->model->nodes;
    for (uint32_t i = 0; i < reader->model->node_count; i++) {
        if (!by_node[i] && nodes[i].parent != IO_NONE)
            by_node[i] = by_node[nodes[i].parent];
        if (!by_node[i])
            continue;
        bool has_child = i + 1 < reader->model->node_count && nodes[i + 1].parent == i;
        sup_vrm_joint joint = *by_node[i];
        joint.joint = i;
        joint.tail = has_child ? vrm_rounded(nodes[i + 1].transform.position)
                               : leaf_tail(&nodes[i].transform);
        vrm_add_joint(reader, &joint);
    }
}

bool vrm_read_springs_0(vrm_spring_reader *reader, gltf_item secondary_animation) {
    if (!read_colliders(reader))
        return false;
    gltf_item groups = gltf_member(secondary_animation, "boneGroups");
    io_arena *scratch = &groups.reader->scratch;
    sup_vrm_joint *settings = IO_ARENA_NEW(scratch, sup_vrm_joint, gltf_length(groups));
    const sup_vrm_joint **by_node =
        IO_ARENA_NEW(scratch, const sup_vrm_joint *, reader->model->node_count);
    for (uint32_t i = 0; i < gltf_length(groups); i++)
        if (!read_bone_group(reader, gltf_element(groups, i), &settings[i], by_node))
            return false;
    add_joints(reader, by_node);
    return true;
}
