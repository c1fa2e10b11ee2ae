#include "io/scene/skeleton.h"

#include <stdlib.h>

scene_skeleton scene_make_skeleton(scene_loader *loader, uint32_t base, const bool *is_wanted) {
    const io_model *stage = &loader->scene->stage;
    io_arena *arena = &loader->reader->arena;
    scene_skeleton skeleton = {.base = base};
    bool *is_joint = IO_ALLOCATE(bool, stage->node_count);
    for (uint32_t i = 0; i < loader->node_count; i++) {
        if (!is_wanted[i])
            continue;
        for (uint32_t n = i; n != base && n != IO_NONE && !is_joint[n];
             n = stage->nodes[n].parent) {
            is_joint[n] = true;
            skeleton.joint_count++;
        }
    }
    skeleton.nodes = IO_ARENA_NEW(arena, uint32_t, skeleton.joint_count);
    skeleton.parents = IO_ARENA_NEW(arena, uint32_t, skeleton.joint_count);
    skeleton.rest = IO_ARENA_NEW(arena, sup_transform, skeleton.joint_count);
    for (uint32_t n = 0, joint = 0; joint < skeleton.joint_count; n++)
        if (is_joint[n])
            skeleton.nodes[joint++] = n;
    for (uint32_t joint = 0; joint < skeleton.joint_count; joint++) {
        const io_node *node = &stage->nodes[skeleton.nodes[joint]];
        skeleton.parents[joint] = scene_joint_of(&skeleton, node->parent);
        skeleton.rest[joint] = node->transform;
    }
    free(is_joint);
    return skeleton;
}

static int compare_nodes(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

uint32_t scene_joint_of(const scene_skeleton *skeleton, uint32_t node) {
    const uint32_t *found =
        bsearch(&node, skeleton->nodes, skeleton->joint_count, sizeof node, compare_nodes);
    return found ? (uint32_t)(found - skeleton->nodes) : IO_NONE;
}

scene_joint_list scene_list_depth_first(scene_loader *loader, const scene_skeleton *skeleton,
                                        const uint32_t *roots, uint32_t root_count) {
    uint32_t count = skeleton->joint_count;
    scene_joint_list list = {skeleton, IO_ARENA_NEW(&loader->reader->arena, uint32_t, count), 0};
    struct {
        uint32_t size; // of the branch that starts at the joint
        uint32_t next; // the place in the list of its next child; 0 if it is not listed
    } *branches = io_allocate(count, sizeof *branches);
    for (uint32_t j = count; j-- > 0;) {
        branches[j].size++;
        if (skeleton->parents[j] != IO_NONE)
            branches[skeleton->parents[j]].size += branches[j].size;
    }
    for (uint32_t i = 0; i < root_count; i++) {
        if (branches[roots[i]].next > 0)
            continue;
        branches[roots[i]].next = list.count + 1;
        list.count += branches[roots[i]].size;
    }
    for (uint32_t j = 0; j < count; j++) {
        uint32_t parent = skeleton->parents[j];
        if (parent != IO_NONE && branches[parent].next > 0) {
            branches[j].next = branches[parent].next + 1;
            branches[parent].next += branches[j].size;
        }
        if (branches[j].next > 0)
            list.joints[branches[j].next - 1] = j;
    }
    free(branches);
    return list;
}
