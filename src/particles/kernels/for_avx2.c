#include "core/wide/avx2.h"

#include "particles/kernels/table.h"

const sup_particle_kernels sup_particle_kernels_avx2 = SUP_PARTICLE_KERNEL_TABLE;
