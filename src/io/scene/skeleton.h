// A part of the stage's tree, in the form that a chain asset takes.
#ifndef IO_SCENE_SKELETON_H
#define IO_SCENE_SKELETON_H

#include "io/scene/loader.h"

// Its arrays have an item for each joint, and are in the reader's arena.
typedef struct scene_skeleton {
    uint32_t base; // the stage's node that it hangs from, or IO_NONE for the world
    uint32_t joint_count;
    uint32_t *nodes;   // on the stage, rising
    uint32_t *parents; // an earlier joint, or IO_NONE
    sup_transform *rest;
} scene_skeleton;

// Of the stage's nodes that are wanted, and all that lies between them and `base`. That is IO_NONE
// or an ancestor of each, such as the node that has their model.
scene_skeleton scene_make_skeleton(scene_loader *loader, uint32_t base, const uint32_t *wanted,
                                   uint32_t count);

// The joint of a node of the stage, or IO_NONE.
uint32_t scene_joint_of(const scene_skeleton *skeleton, uint32_t node);

// Some of a skeleton's joints, in the order that a scene and its outputs count them.
typedef struct scene_joint_list {
    const scene_skeleton *skeleton;
    uint32_t *joints; // in the reader's arena
    uint32_t count;
} scene_joint_list;

// Each root and all below it, depth first. No root may be below another.
scene_joint_list scene_list_depth_first(scene_loader *loader, const scene_skeleton *skeleton,
                                        const uint32_t *roots, uint32_t root_count);

#endif
