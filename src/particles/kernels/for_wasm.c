#include "core/wide/wasm.h"

#include "particles/kernels/table.h"

const sup_particle_kernels sup_particle_kernels_wasm = SUP_PARTICLE_KERNEL_TABLE;
