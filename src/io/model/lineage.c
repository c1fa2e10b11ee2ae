#include "io/model/lineage.h"

#include <stdlib.h>

int io_compare_nodes(const void *first, const void *second) {
    uint32_t a = *(const uint32_t *)first, b = *(const uint32_t *)second;
    return (a > b) - (a < b);
}

io_lineage io_trace_lineage(const io_model *model, const uint32_t *nodes, uint32_t count,
                            uint32_t base) {
    io_lineage lineage = {0};
    bool *is_listed = IO_ALLOCATE(bool, model->node_count);
    for (uint32_t i = 0; i < count; i++) {
        for (uint32_t n = nodes[i]; n != base && n != IO_NONE && !is_listed[n];
             n = model->nodes[n].parent) {
            is_listed[n] = true;
            *IO_APPEND(lineage.nodes, lineage.count) = n;
        }
    }
    free(is_listed);
    if (lineage.count > 0)
        qsort(lineage.nodes, lineage.count, sizeof *lineage.nodes, io_compare_nodes);
    return lineage;
}

sup_matrix *io_matrix_room(const io_model *model) {
    return io_resize(NULL, model->node_count, sizeof(sup_matrix));
}

void io_lineage_matrices(const io_model *model, io_lineage lineage, const sup_transform *locals,
                         sup_matrix *matrices) {
    for (uint32_t i = 0; i < lineage.count; i++) {
        uint32_t node = lineage.nodes[i], parent = model->nodes[node].parent;
        sup_matrix local = sup_matrix_from_transform(&locals[node]);
        matrices[node] = parent == IO_NONE ? local : sup_matrix_multiply(&matrices[parent], &local);
    }
}
