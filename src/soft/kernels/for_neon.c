#include "core/wide/neon.h"

#include "soft/kernels/table.h"

const sup_kernels sup_kernels_neon = SUP_KERNEL_TABLE(NULL);
