#include "core/wide/avx512.h"

#include "particles/kernels/table.h"

const sup_particle_kernels sup_particle_kernels_avx512 = SUP_PARTICLE_KERNEL_TABLE;
