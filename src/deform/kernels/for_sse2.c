#include "core/wide/sse2.h"

#include "deform/kernels/table.h"

const sup_deform_kernels sup_deform_kernels_sse2 = SUP_DEFORM_KERNEL_TABLE;
