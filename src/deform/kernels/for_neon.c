#include "core/wide/neon.h"

#include "deform/kernels/table.h"

const sup_deform_kernels sup_deform_kernels_neon = SUP_DEFORM_KERNEL_TABLE;
