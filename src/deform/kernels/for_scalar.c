#include "core/wide/scalar.h"

#include "deform/kernels/table.h"

const sup_deform_kernels sup_deform_kernels_scalar = SUP_DEFORM_KERNEL_TABLE;
