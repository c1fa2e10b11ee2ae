#include "core/wide/avx2.h"

#include "jiggle/kernels/table.h"

const sup_jiggle_kernels sup_jiggle_kernels_avx2 = SUP_JIGGLE_KERNEL_TABLE;
