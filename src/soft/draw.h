// Writes a mesh's positions and normals in the input's order.
#ifndef SUP_SOFT_DRAW_H
#define SUP_SOFT_DRAW_H

#include "soft/body.h"

typedef struct sup_drawing {
    const sup_soft_asset *asset;
    const sup_float4 *points;
    const sup_float4 *rest; // null if riders turn with `pose` and not with their triangles
    sup_matrix scale, pose;
    sup_dvec3 shift;         // added to the points
    sup_vec3 *group_normals; // scratch
} sup_drawing;

void sup_draw(const sup_drawing *drawing, sup_buffer positions, sup_buffer normals);

#endif
