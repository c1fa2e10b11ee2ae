// A deformer in a world.
#ifndef SUP_DEFORM_DEFORMER_H
#define SUP_DEFORM_DEFORMER_H

#include "deform/job.h"
#include "pose/pose.h"
#include <supple/deformer.h>

typedef struct sup_live_deformer {
    sup_pool pool;
    sup_deformer_method method;
    sup_deform_mesh mesh;
    sup_pose_node *mount, *targets[2];
    sup_matrix inverse_binds[2];
} sup_live_deformer;

extern const sup_def_table sup_deformer_table;

// Finds the def's nodes and holds on to them. Unbind it whether or not that works.
sup_status sup_deform_bind(sup_live_deformer *deformer, const sup_deformer_def *def, sup_pose *pose,
                           sup_error *error);
void sup_deform_unbind(sup_live_deformer *deformer);

// These are for the nodes as they now stand.
sup_deformer_pose sup_deform_pose(const sup_live_deformer *deformer);
void sup_deform_read(const sup_live_deformer *deformer, sup_isa isa, const sup_scheduler *scheduler,
                     sup_dvec3 origin, sup_buffer positions, sup_buffer normals,
                     sup_buffer tangents);

// Turns such positions, measured from the origin of its mount, into offsets.
void sup_deform_subtract_pose(const sup_live_deformer *deformer, sup_vec3 *positions);

void sup_deform_read_attributes(const sup_deform_mesh *mesh, const sup_deformer_attributes *to);

#endif
