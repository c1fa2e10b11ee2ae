// Nodes form trees of transforms for colliders and bodies to ride on. A game that has its own
// scene graph can do without them and set each object's transform.
#ifndef SUPPLE_NODE_H
#define SUPPLE_NODE_H

#include "param.h"

typedef struct sup_node {
    uint64_t id;
} sup_node;

typedef struct sup_node_def {
    uint32_t size;
    sup_node parent;         // none for the world
    sup_transform transform; // in the parent's space
    uint32_t morph_count;
    const float *morph_weights; // copied; null for zeros
} sup_node_def;

static inline sup_node_def sup_node_def_default(void) {
    sup_node_def def;
    sup_def_init(SUP_DEF_NODE, &def, sizeof def);
    return def;
}

SUP_API sup_status sup_node_create(sup_world *world, const sup_node_def *def, sup_node *node,
                                   sup_error *error);

// Fails while a child, a clip, a skin or any other object uses the node.
SUP_API sup_status sup_node_destroy(sup_world *world, sup_node node, sup_error *error);

// Where the node will stand, in its parent's space, at the end of the next sup_world_step().
// A clip overrides the properties that it animates.
SUP_API sup_status sup_node_set_transform(sup_world *world, sup_node node,
                                          const sup_transform *transform, sup_error *error);

// Jumps there at once, with all below it: its colliders touch nothing on the way, and its bodies
// are carried along and feel nothing. A new scale waits for the next step, as it always does.
// Takes time in proportion to the world's nodes.
SUP_API sup_status sup_node_teleport(sup_world *world, sup_node node,
                                     const sup_transform *transform, sup_error *error);

// Stops simulating all that hangs below it, which then shows its animated pose. Nodes, clips and
// colliders carry on. Resuming takes effect at the end of the next sup_world_step(), so a move in
// that one is not felt. Things then start again from the pose, moving as it does.
SUP_API sup_status sup_node_set_suspended(sup_world *world, sup_node node, bool suspended,
                                          sup_error *error);

// The pose at the clock's time, clips included: in the parent's space, and in the world.
SUP_API sup_status sup_node_get_transform(sup_world *world, sup_node node, sup_transform *local,
                                          sup_error *error);
SUP_API sup_status sup_node_get_matrix(sup_world *world, sup_node node, sup_matrix *matrix,
                                       sup_error *error);

// Writes the node's `morph_count` weights at the clock's time.
SUP_API sup_status sup_node_get_morph_weights(sup_world *world, sup_node node, float *weights,
                                              sup_error *error);

// Reads `morph_count` weights, which hold from the next step on. A clip overrides them.
SUP_API sup_status sup_node_set_morph_weights(sup_world *world, sup_node node, const float *weights,
                                              sup_error *error);

#endif
