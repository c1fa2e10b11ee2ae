#include "soft/kernels/kernels.h"

#include "core/kernels.h"

const sup_kernels *sup_kernels_for(sup_isa isa) {
    static const sup_kernels *const kernels[SUP_ISA_COUNT] = SUP_KERNELS_BY_ISA(sup_kernels);
    return kernels[isa];
}
