// A recording keeps transforms frame by frame, and a GLB node by node.
#ifndef IO_OUTPUT_GLB_COLUMNS_H
#define IO_OUTPUT_GLB_COLUMNS_H

#include "io/output/recording.h"

// Set the first three, and release `held` with free().
typedef struct io_glb_columns {
    const io_recording *recording;
    const sup_transform *table; // [frame][column]
    size_t width;
    sup_transform *held; // [column][frame], of `count` columns from `first`
    size_t first, count;
} io_glb_columns;

// [frame], until the next call. Asking in rising order is the fastest.
sup_transform *io_glb_column(io_glb_columns *columns, size_t column);

#endif
