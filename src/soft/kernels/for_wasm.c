#include "core/wide/wasm.h"

#include "soft/kernels/table.h"

const sup_kernels sup_kernels_wasm = SUP_KERNEL_TABLE(NULL);
