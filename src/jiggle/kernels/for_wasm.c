#include "core/wide/wasm.h"

#include "jiggle/kernels/table.h"

const sup_jiggle_kernels sup_jiggle_kernels_wasm = SUP_JIGGLE_KERNEL_TABLE;
