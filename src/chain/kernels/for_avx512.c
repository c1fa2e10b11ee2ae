#include "core/wide/avx512.h"

#include "chain/kernels/table.h"

const sup_chain_kernels sup_chain_kernels_avx512 = SUP_CHAIN_KERNEL_TABLE;
