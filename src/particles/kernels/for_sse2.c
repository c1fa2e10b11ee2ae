#include "core/wide/sse2.h"

#include "particles/kernels/table.h"

const sup_particle_kernels sup_particle_kernels_sse2 = SUP_PARTICLE_KERNEL_TABLE;
