#include "core/wide/neon.h"

#include "jiggle/kernels/table.h"

const sup_jiggle_kernels sup_jiggle_kernels_neon = SUP_JIGGLE_KERNEL_TABLE;
