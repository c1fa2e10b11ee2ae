#include "core/wide/avx512.h"

#include "deform/kernels/table.h"

const sup_deform_kernels sup_deform_kernels_avx512 = SUP_DEFORM_KERNEL_TABLE;
