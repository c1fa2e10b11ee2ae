// A curve through points, measured so that a node can follow it at a constant speed.
#ifndef SUP_POSE_PATH_H
#define SUP_POSE_PATH_H

#include "core/stream.h"
#include "pose/pose.h"
#include <supple/path.h>

extern const sup_def_table sup_path_table;

// `def` has been checked, or is null to end the node's path.
sup_status sup_path_set(sup_pose_node *node, const sup_path_def *def,
                        const sup_allocator *allocator, sup_error *error);

// Both take a node with or without a path.
double sup_path_length(const sup_pose_node *node);
void sup_path_free(sup_pose_node *node);

// For a node that has one.
void sup_path_shift_origin(sup_pose_node *node, sup_dvec3 origin);

// Writes into the local transform of a node that has one.
void sup_path_apply(sup_pose_node *node, double time);

// For a node with or without one. Returns false if the snapshot's was another.
bool sup_path_stream(sup_stream *s, sup_pose_node *node);

#endif
