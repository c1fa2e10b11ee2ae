#include "io/scene/skeleton.h"

#include "io/model/lineage.h"
#include "io/scene/node_lists.h"
#include <stdlib.h>

scene_skeleton scene_make_skeleton(scene_loader *loader, uint32_t base, const uint32_t *wanted,
                                   uint32_t count) {
    const io_model *stage = &loader->scene->stage;
    io_arena *arena = &loader->reader->arena;
    io_lineage joints = io_trace_lineage(stage, wanted, count, base);
    scene_skeleton skeleton = {base, joints.count, io_arena_adopt(arena, joints.nodes),
                               IO_ARENA_NEW(arena, uint32_t, joints.count),
                               IO_ARENA_NEW(arena, sup_transform, joints.count)};
    for (uint32_t joint = 0; joint < skeleton.joint_count; joint++) {
        const io_node *node = &stage->nodes[skeleton.nodes[joint]];
        skeleton.parents[joint] = scene_joint_of(&skeleton, node->parent);
        skeleton.rest[joint] = node->transform;
    }
    return skeleton;
}

uint32_t scene_joint_of(const scene_skeleton *skeleton, uint32_t node) {
    return scene_place_among((scene_node_list){skeleton->nodes, skeleton->joint_count}, node);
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
