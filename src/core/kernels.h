// Picks a simulator's kernels for an instruction set.
#ifndef SUP_CORE_KERNELS_H
#define SUP_CORE_KERNELS_H

#include <supple/base.h>

enum { SUP_ISA_COUNT = SUP_ISA_WASM_SIMD + 1 };

// Fills an array, by sup_isa, with the tables `name`_scalar and so on that this build has.
#if defined(SUP_KERNELS_X86)
#define SUP_KERNELS_BY_ISA(name)                                                                   \
    {                                                                                              \
        [SUP_ISA_SCALAR] = &name##_scalar, [SUP_ISA_SSE2] = &name##_sse2,                          \
        [SUP_ISA_AVX2] = &name##_avx2, [SUP_ISA_AVX512] = &name##_avx512                           \
    }
#elif defined(SUP_KERNELS_NEON)
#define SUP_KERNELS_BY_ISA(name)                                                                   \
    { [SUP_ISA_SCALAR] = &name##_scalar, [SUP_ISA_NEON] = &name##_neon }
#elif defined(SUP_KERNELS_WASM)
#define SUP_KERNELS_BY_ISA(name)                                                                   \
    { [SUP_ISA_WASM_SIMD] = &name##_wasm }
#else
#define SUP_KERNELS_BY_ISA(name)                                                                   \
    { [SUP_ISA_SCALAR] = &name##_scalar }
#endif

#endif
