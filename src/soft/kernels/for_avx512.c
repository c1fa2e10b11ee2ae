#include "core/wide/avx512.h"

#include "soft/kernels/table.h"

const sup_kernels sup_kernels_avx512 = SUP_KERNEL_TABLE(&sup_kernels_avx2);
