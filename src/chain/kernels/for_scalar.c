#include "core/wide/scalar.h"

#include "chain/kernels/table.h"

const sup_chain_kernels sup_chain_kernels_scalar = SUP_CHAIN_KERNEL_TABLE;
