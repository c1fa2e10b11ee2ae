#include "core/wide/avx512.h"

#include "jiggle/kernels/table.h"

const sup_jiggle_kernels sup_jiggle_kernels_avx512 = SUP_JIGGLE_KERNEL_TABLE;
