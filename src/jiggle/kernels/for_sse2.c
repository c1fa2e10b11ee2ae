#include "core/wide/sse2.h"

#include "jiggle/kernels/table.h"

const sup_jiggle_kernels sup_jiggle_kernels_sse2 = SUP_JIGGLE_KERNEL_TABLE;
