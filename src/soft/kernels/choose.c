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
