#include "core/wide/sse2.h"

#include "soft/kernels/table.h"

const sup_kernels sup_kernels_sse2 = SUP_KERNEL_TABLE(NULL);
