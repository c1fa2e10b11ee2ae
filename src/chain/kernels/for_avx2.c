#include "core/wide/avx2.h"

#include "chain/kernels/table.h"

const sup_chain_kernels sup_chain_kernels_avx2 = SUP_CHAIN_KERNEL_TABLE;
