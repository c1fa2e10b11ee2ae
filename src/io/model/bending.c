#include "io/model/bending.h"

#include "io/model/posing.h"
#include <stdlib.h>

io_lineage io_bending_lineage(const io_model *model, const io_bending *bending) {
    const io_skin *skin = io_model_node_skin(model, bending->joints[0].node);
    uint32_t *nodes = NULL, count = 0;
    for (uint32_t j = 0; j < bending->joint_count; j++) {
        *IO_APPEND(nodes, count) = bending->joints[j].node;
        *IO_APPEND(nodes, count) = bending->joints[j].anchor;
    }
    for (uint32_t j = 0; skin && j < skin->joint_count; j++)
        *IO_APPEND(nodes, count) = skin->joints[j];
    io_lineage lineage = io_trace_lineage(model, nodes, count, IO_NONE);
    free(nodes);
    return lineage;
}

bool io_bind_bending(const io_bending *bending, const sup_matrix *starts, sup_matrix *inverse_binds,
                     sup_error *error) {
    sup_matrix own = io_bind_matrix(&bending->joints[0], starts), inverse;
    for (uint32_t j = 1; j < bending->joint_count; j++) {
        sup_matrix target = io_bind_matrix(&bending->joints[j], starts);
        if (!sup_matrix_invert(&target, &inverse))
            return IO_FAIL(error, SUP_ERROR_BAD_DATA, "a target has a scale of 0 in frame 0");
        inverse_binds[j] = bending->inverse_binds ? bending->inverse_binds[j]
                                                  : sup_matrix_multiply(&inverse, &own);
    }
    return true;
}

sup_deformer_def io_bending_def(const io_bending *bending, const sup_node *nodes,
                                io_bending_parts *parts) {
    for (int i = 0; i < IO_BENDING_JOINTS - 1; i++)
        parts->maps[i] = (sup_map){.kind = SUP_MAP_VALUES,
                                   .count = parts->mesh.vertex_count,
                                   .values = {bending->weights + i, sizeof(float[2])}};
    sup_deformer_def def = sup_deformer_def_default();
    def.method = bending->method;
    def.mesh = &parts->mesh;
    def.node = nodes[bending->joints[0].node];
    def.target = nodes[bending->joints[1].node];
    def.weights = &parts->maps[0];
    def.inverse_bind = &parts->inverse_binds[1];
    if (bending->joint_count > 2) {
        def.second_target = nodes[bending->joints[2].node];
        def.second_weights = &parts->maps[1];
        def.second_inverse_bind = &parts->inverse_binds[2];
    }
    return def;
}
