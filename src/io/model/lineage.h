// A few of a model's nodes and all above them, for work that must not grow with the whole model.
#ifndef IO_MODEL_LINEAGE_H
#define IO_MODEL_LINEAGE_H

#include "io/model/model.h"

typedef struct io_lineage {
    uint32_t *nodes; // rising, so parents come first. Release with free()
    uint32_t count;
} io_lineage;

// Stops short of `base`, which may be IO_NONE.
io_lineage io_trace_lineage(const io_model *model, const uint32_t *nodes, uint32_t count,
                            uint32_t base);

// Room for a matrix for every node, none of them set. Release with free().
sup_matrix *io_matrix_room(const io_model *model);

// As io_model_world_matrices(), for the nodes of a lineage that has no base.
void io_lineage_matrices(const io_model *model, io_lineage lineage, const sup_transform *locals,
                         sup_matrix *matrices);

// For qsort() and bsearch() of nodes.
int io_compare_nodes(const void *first, const void *second);

#endif
