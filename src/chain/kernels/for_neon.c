#include "core/wide/neon.h"

#include "chain/kernels/table.h"

const sup_chain_kernels sup_chain_kernels_neon = SUP_CHAIN_KERNEL_TABLE;
