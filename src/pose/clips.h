// Clips override the properties of nodes by keys.
#ifndef SUP_POSE_CLIPS_H
#define SUP_POSE_CLIPS_H

#include "pose/pose.h"

// `def` has been checked.
sup_status sup_clips_add(sup_pose *pose, const sup_clip_def *def, const sup_allocator *allocator,
                         sup_clip *handle, sup_error *error);
sup_status sup_clips_remove(sup_pose *pose, sup_clip handle, sup_error *error);

// Finds the channels that show at `time`, which never falls, and wakes their nodes.
void sup_clips_choose(sup_pose *pose, double time);

// The same among the clips of this era alone, until the next of either call.
void sup_clips_choose_new(sup_pose *pose, double time);

// Blends those into the nodes' local transforms and morph weights, which hold the host's values at
// `progress`.
void sup_clips_apply(const sup_pose *pose, double time, double progress);

void sup_clips_shift_origin(sup_pose *pose, sup_dvec3 origin);

void sup_clips_free(sup_pose *pose);

#endif
