#include "core/wide/scalar.h"

#include "soft/kernels/table.h"

const sup_kernels sup_kernels_scalar = SUP_KERNEL_TABLE(NULL);
