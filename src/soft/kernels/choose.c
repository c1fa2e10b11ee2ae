#include "soft/kernels/kernels.h"

const sup_kernels *sup_kernels_for(sup_isa isa) {
    switch (isa) {
#ifdef SUP_KERNELS_X86
    case SUP_ISA_SSE2:
        return &sup_kernels_sse2;
    case SUP_ISA_AVX2:
        return &sup_kernels_avx2;
    case SUP_ISA_AVX512:
        return &sup_kernels_avx512;
#endif
#ifdef SUP_KERNELS_WASM
    case SUP_ISA_WASM_SIMD:
        return &sup_kernels_wasm;
#endif
    default:
        return &sup_kernels_scalar;
    }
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
