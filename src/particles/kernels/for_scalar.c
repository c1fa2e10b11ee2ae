#include "core/wide/scalar.h"

#include "particles/kernels/table.h"

const sup_particle_kernels sup_particle_kernels_scalar = SUP_PARTICLE_KERNEL_TABLE;
