#include "core/wide/scalar.h"

#include "jiggle/kernels/table.h"

const sup_jiggle_kernels sup_jiggle_kernels_scalar = SUP_JIGGLE_KERNEL_TABLE;
