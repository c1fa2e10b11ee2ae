#include "core/wide/wasm.h"

#include "chain/kernels/table.h"

const sup_chain_kernels sup_chain_kernels_wasm = SUP_CHAIN_KERNEL_TABLE;
