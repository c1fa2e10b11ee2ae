// Sets and reads a whole skeleton of nodes at once, in a game's own strided arrays.
// Element i is for nodes[i]. A zeroed handle is skipped, and its element left alone.
#ifndef SUPPLE_NODE_ARRAYS_H
#define SUPPLE_NODE_ARRAYS_H

#include "node.h"

// As sup_node_set_transform() on each: x, y, z of its position and scale, and x, y, z, w of its
// rotation, in its parent's space. What has null `data` stays as it was.
SUP_API sup_status sup_nodes_set_transforms(sup_world *world, const sup_node *nodes, uint32_t count,
                                            sup_array positions, sup_array rotations,
                                            sup_array scales, sup_error *error);

// The same at the clock's time, with what clips and chains do.
SUP_API sup_status sup_nodes_read_transforms(sup_world *world, const sup_node *nodes,
                                             uint32_t count, sup_buffer positions,
                                             sup_buffer rotations, sup_buffer scales,
                                             sup_error *error);

// Sets each from a 4 by 4 matrix of 16 floats: the x, y and z axes, and then the origin at 12 to
// 14, as in glTF. The matrices are in the space of `space`, a node above them all such as the
// character's, or none for the world. Nodes may come in any order. Shear against a parent is lost,
// and a node whose parent is scaled to nothing stays as it was.
SUP_API sup_status sup_nodes_set_matrices(sup_world *world, const sup_node *nodes, uint32_t count,
                                          sup_node space, sup_array matrices, sup_error *error);

// The same at the clock's time. `space` may be any node that is not scaled to nothing.
SUP_API sup_status sup_nodes_read_matrices(sup_world *world, const sup_node *nodes, uint32_t count,
                                           sup_node space, sup_buffer matrices, sup_error *error);

#endif
