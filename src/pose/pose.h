// The nodes of a world, the clips on them, and where they put everything at a given time.
#ifndef SUP_POSE_POSE_H
#define SUP_POSE_POSE_H

#include "core/def.h"
#include "core/registry.h"
#include <supple/clip.h>

typedef struct sup_pose_node {
    sup_pool pool;
    uint64_t id;
    struct sup_pose_node *parent;
    uint32_t users;          // children, clip channels and skins
    sup_transform set, goal; // by the host: at the clock, and at the end of the next update
    bool moving;             // those two differ
    bool held;               // `matrix` stays as it is until the end of the next update
    bool scale_jumped;       // its scale, or one above it, is far from that of the step before
    bool teleported;         // by the latest teleport
    uint32_t animated;       // a bit for each sup_property that a clip has overridden
    sup_transform local;     // as last evaluated
    sup_vec3 last_scale;     // at the step before
    sup_matrix matrix;
    uint32_t morph_count;
    float *set_weights, *weights;
} sup_pose_node;

typedef struct sup_pose {
    sup_registry nodes; // parents before children
    sup_registry clips;
    bool stale; // the clips have changed since the last evaluation
} sup_pose;

extern const sup_def_table sup_node_table, sup_clip_table;

// Finds a node by its handle. With `optional`, a zeroed handle gives null.
sup_status sup_pose_find(const sup_pose *pose, sup_node handle, bool optional, sup_pose_node **node,
                         sup_error *error);

// `def` has been checked.
sup_status sup_pose_add_node(sup_pose *pose, const sup_node_def *def,
                             const sup_allocator *allocator, sup_pose_node **node,
                             sup_error *error);

// The node of its own that a body or a collider rides on. It starts held.
sup_status sup_pose_add_mount(sup_pose *pose, sup_node parent, const sup_transform *transform,
                              const sup_allocator *allocator, sup_pose_node **node,
                              sup_error *error);

void sup_pose_remove_node(sup_pose *pose, sup_pose_node *node);

sup_status sup_pose_move(sup_pose_node *node, const sup_transform *goal, sup_error *error);
sup_status sup_pose_morph(sup_pose_node *node, const float *weights, sup_error *error);

// Puts a mount where the transforms set so far will have it, without sweeping it there.
void sup_pose_hold(sup_pose_node *node);

// What the scales that changed since the step before do to the node, in its own space.
sup_matrix sup_pose_scale_change(const sup_pose_node *node);

// Takes what stood about `from` to stand about `turn.origin`.
typedef struct sup_jump {
    sup_dvec3 from;
    sup_matrix turn;
} sup_jump;

// Puts a node at a checked position and rotation at once, and marks it and all below it.
sup_jump sup_pose_teleport(sup_pose *pose, sup_pose_node *node, const sup_transform *transform);

// Poses every node for clips at `time`, and `progress` of the way to the host's goals.
void sup_pose_evaluate(sup_pose *pose, double time, double progress);

// Call after each step, and at the end of each update.
void sup_pose_end_step(sup_pose *pose);
void sup_pose_end_update(sup_pose *pose, double time);

void sup_pose_free(sup_pose *pose);

#endif
