#include "io/scene/spring_bones.h"

#include "io/model/lineage.h"
#include "io/scene/chains.h"
#include "io/scene/names.h"
#include <stdlib.h>

// Null unless the node has a model with spring bones.
static const io_springs *springs_of(const scene_loader *loader, uint32_t owner) {
    const io_rig *rig = owner == IO_NONE ? NULL : &loader->nodes[owner].rig;
    const io_avatar *avatar = rig && rig->node_count > 0 ? rig->nodes->avatar : NULL;
    return io_has_spring_bones(avatar) ? avatar->springs : NULL;
}

// Where each node of the model's file is on the stage. Release with free().
static uint32_t *find_places(const scene_node *owner) {
    uint32_t *places = IO_ALLOCATE(uint32_t, owner->rig.node_count);
    for (uint32_t i = 0; i < owner->rig.node_count; i++)
        places[owner->rig.nodes[i].source_index] = owner->rig_nodes[i];
    return places;
}

void scene_mark_spring_bones(const scene_loader *loader, uint32_t owner, bool *marks) {
    const io_springs *springs = springs_of(loader, owner);
    if (!springs)
        return;
    uint32_t *places = find_places(&loader->nodes[owner]);
    for (uint32_t i = 0; i < springs->joint_count; i++)
        marks[places[springs->joints[i].joint]] = true;
    free(places);
}

static bool check_keys(scene_reader *reader, const scene_value *entry) {
    const char **keys = scene_key_names(&reader->arena, scene_format_of("vrm_chain"));
    size_t errors = reader->error_count;
    for (const scene_value *item = entry->items; item < entry->items + entry->count; item++)
        if (io_find_name(keys, item->key) < 0)
            scene_error(reader, item,
                        "VRM spring bones have their settings in their file, and take only "
                        "\"name\", \"node\", \"weight\" and \"inertia\"");
    return reader->error_count == errors;
}

static uint32_t find_named_owner(scene_loader *loader, const scene_value *named) {
    uint32_t node = scene_find_node(loader, named);
    if (node == IO_NONE || loader->nodes[node].is_broken)
        return IO_NONE;
    if (springs_of(loader, node))
        return node;
    scene_error(loader->reader, named, "\"%s\" has no %s", json_string_value(named->json),
                loader->nodes[node].model ? "spring bones" : "\"model\"");
    return IO_NONE;
}

static uint32_t find_only_owner(scene_loader *loader, const scene_value *entry) {
    uint32_t found = IO_NONE;
    for (uint32_t n = 0; n < loader->node_count; n++) {
        if (!springs_of(loader, n))
            continue;
        if (found != IO_NONE) {
            scene_error(loader->reader, entry,
                        "several models have spring bones; give it a \"node\", such as \"%s\" or "
                        "\"%s\"",
                        scene_node_name(loader, found), scene_node_name(loader, n));
            return IO_NONE;
        }
        found = n;
    }
    if (found == IO_NONE && !loader->lacks_names)
        scene_error(loader->reader, entry, "no \"model\" of this scene has VRM spring bones");
    return found;
}

// The joints that swing and the model's nodes below them, with the centres and colliders' nodes.
static scene_skeleton make_skeleton(scene_loader *loader, uint32_t owner, const uint32_t *places) {
    const io_springs *springs = springs_of(loader, owner);
    bool *is_joint = IO_ALLOCATE(bool, loader->node_count);
    scene_mark_spring_bones(loader, owner, is_joint);
    uint32_t own_count = loader->nodes[owner].rig.node_count, count = 0;
    uint32_t *own = io_arena_copy(&loader->reader->arena, places, own_count, sizeof *own);
    qsort(own, own_count, sizeof *own, io_compare_nodes);
    for (uint32_t i = 0; i < own_count; i++) {
        uint32_t parent = loader->scene->stage.nodes[own[i]].parent;
        is_joint[own[i]] |= parent != IO_NONE && is_joint[parent];
    }
    for (uint32_t i = 0; i < springs->joint_count; i++)
        if (springs->joints[i].center != SUP_NO_JOINT)
            is_joint[places[springs->joints[i].center]] = true;
    for (uint32_t i = 0; i < springs->collider_count; i++)
        is_joint[places[springs->colliders[i].joint]] = true;
    for (uint32_t i = 0; i < own_count; i++)
        if (is_joint[own[i]])
            own[count++] = own[i];
    free(is_joint);
    return scene_make_skeleton(loader, owner, own, count);
}

// With the skeleton's joints in place of the file's nodes.
static sup_chain_asset_def renumber(io_arena *arena, const io_springs *springs,
                                    const scene_skeleton *skeleton, const uint32_t *places) {
    sup_vrm_joint *joints =
        io_arena_copy(arena, springs->joints, springs->joint_count, sizeof *joints);
    for (sup_vrm_joint *joint = joints; joint < joints + springs->joint_count; joint++) {
        joint->joint = scene_joint_of(skeleton, places[joint->joint]);
        if (joint->center != SUP_NO_JOINT)
            joint->center = scene_joint_of(skeleton, places[joint->center]);
    }
    sup_vrm_collider *colliders =
        io_arena_copy(arena, springs->colliders, springs->collider_count, sizeof *colliders);
    for (uint32_t i = 0; i < springs->collider_count; i++)
        colliders[i].joint = scene_joint_of(skeleton, places[colliders[i].joint]);
    sup_chain_asset_def asset = sup_chain_asset_def_default();
    asset.vrm_joint_count = springs->joint_count;
    asset.vrm_joints = joints;
    asset.vrm_collider_count = springs->collider_count;
    asset.vrm_colliders = colliders;
    return asset;
}

void scene_read_spring_bones(scene_loader *loader, const scene_value *entry) {
    if (!check_keys(loader->reader, entry))
        return;
    const scene_value *named = scene_member(entry, "node");
    uint32_t owner = named ? find_named_owner(loader, named) : find_only_owner(loader, entry);
    if (owner == IO_NONE)
        return;
    uint32_t *places = find_places(&loader->nodes[owner]);
    scene_skeleton skeleton = make_skeleton(loader, owner, places);
    sup_chain_asset_def asset =
        renumber(&loader->reader->arena, springs_of(loader, owner), &skeleton, places);
    free(places);
    scene_add_chain(loader, entry, scene_node_name(loader, owner), &skeleton, &asset);
}
