// Reads the corners of a batch, and adds to them.
#ifndef SUP_SOFT_KERNELS_CORNERS_H
#define SUP_SOFT_KERNELS_CORNERS_H

#include "core/wide/rows.h"
#include "soft/asset.h"

enum { TURNS = SUP_LANES / WIDE_LANES }; // that a kernel takes over a group

typedef struct batch_corners {
    sup_indices *offsets;
    const uint32_t *runs; // null if it is not of runs
} batch_corners;

WIDE_INLINE batch_corners corners_of_batch(const sup_batches *batches, size_t corners_each,
                                           size_t batch) {
    const uint32_t *runs = batches->runs ? batches->runs + batch * corners_each : NULL;
    return (batch_corners){batches->offsets + batch * corners_each,
                           runs && *runs != SUP_NONE ? runs : NULL};
}

WIDE_INLINE wide_rows corner_rows(const sup_float4 *from, batch_corners c, bool is_run, int corner,
                                  uint32_t lane) {
    return is_run ? rows_of_run(from + c.runs[corner] + lane / 4)
                  : rows_gather(from, c.offsets[corner] + lane);
}

// Of runs. An idle lane names a vertex past them all.
WIDE_INLINE wide_mask lanes_in_use(batch_corners c, uint32_t lane) {
    return wide_less(wide_of_int(wide_int_load(c.offsets[0] + lane)),
                     wide_set((float)((*c.runs + SUP_LANES) * sizeof(sup_float4))));
}

// Lanes may share a vertex between corners. So that the sums round alike at any width, all of one
// corner's are added before the next one's.
WIDE_INLINE void add_to_corner(sup_float4 *to, batch_corners c, bool is_run, int corner,
                               const wide_rows by[TURNS], bool subtracts) {
#pragma GCC unroll 4
    for (uint32_t turn = 0; turn < TURNS; turn++) {
        uint32_t lane = turn * WIDE_LANES;
        wide_rows old = corner_rows(to, c, is_run, corner, lane);
        wide_rows sum = subtracts ? rows_sub(old, by[turn]) : rows_add(old, by[turn]);
        if (is_run)
            rows_store_run(to + c.runs[corner] + lane / 4, sum);
        else
            rows_scatter(to, c.offsets[corner] + lane, sum);
    }
}

#endif
