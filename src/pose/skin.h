// The two halves of sup_skin_apply().
#ifndef SUP_POSE_SKIN_H
#define SUP_POSE_SKIN_H

#include <supple/skin.h>

sup_status sup_skin_check(const sup_skinned_mesh *mesh, uint32_t joint_count, bool wants_normals,
                          sup_error *error);

void sup_skin_pose(const sup_skinned_mesh *mesh, const sup_matrix *joint_matrices,
                   sup_buffer positions, sup_buffer normals);

#endif
