#include "soft/kernels/kernels.h"

#include "core/kernels.h"

const sup_kernels *sup_kernels_for(sup_isa isa) {
    static const sup_kernels *const kernels[SUP_ISA_COUNT] = SUP_KERNELS_BY_ISA(sup_kernels);
    return kernels[isa];
}

void sup_run_strands(const sup_kernels *kernels, sup_strand_pass pass, const sup_strand_job *job) {
    for (uint32_t b = 0; b < job->asset->bundle_count; b++) {
        const sup_bundle *bundle = &job->asset->bundles[b];
        const sup_kernels *fitting = kernels;
        while (fitting->narrower && bundle->strand_count <= fitting->narrower->lanes)
            fitting = fitting->narrower;
        fitting->strands[pass](job, bundle);
    }
}
