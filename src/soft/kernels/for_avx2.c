#include "core/wide/avx2.h"

#include "soft/kernels/table.h"

const sup_kernels sup_kernels_avx2 = SUP_KERNEL_TABLE(&sup_kernels_sse2);
