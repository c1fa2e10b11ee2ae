#include "core/wide/wasm.h"

#include "deform/kernels/table.h"

const sup_deform_kernels sup_deform_kernels_wasm = SUP_DEFORM_KERNEL_TABLE;
