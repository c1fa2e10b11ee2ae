#include "core/wide/neon.h"

#include "particles/kernels/table.h"

const sup_particle_kernels sup_particle_kernels_neon = SUP_PARTICLE_KERNEL_TABLE;
