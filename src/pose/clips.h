// Clips override the properties of nodes by keys.
#ifndef SUP_POSE_CLIPS_H
#define SUP_POSE_CLIPS_H

#include "pose/pose.h"

// `def` has been checked.
sup_status sup_clips_add(sup_pose *pose, const sup_clip_def *def, const sup_allocator *allocator,
                         sup_clip *handle, sup_error *error);
sup_status sup_clips_remove(sup_pose *pose, sup_clip handle, sup_error *error);

// Writes into the nodes' local transforms and morph weights.
void sup_clips_apply(sup_pose *pose, double time);

void sup_clips_free(sup_pose *pose);

#endif
