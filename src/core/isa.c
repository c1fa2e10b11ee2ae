// Which instruction sets this build has kernels for, and this processor runs.
#include <supple/base.h>

const char *sup_isa_name(sup_isa isa) {
    static const char *const names[] = {"auto",   "scalar", "sse2",     "avx2",
                                        "avx512", "neon",   "wasm-simd"};
    return (size_t)isa < sizeof names / sizeof *names ? names[isa] : NULL;
}

#ifdef SUP_KERNELS_X86

typedef struct registers {
    uint32_t eax, ebx, ecx, edx;
} registers;

#ifdef _MSC_VER
#include <intrin.h>

static registers cpuid(uint32_t leaf) {
    int r[4];
    __cpuidex(r, (int)leaf, 0);
    return (registers){r[0], r[1], r[2], r[3]};
}

static uint32_t saved_state(void) {
    return (uint32_t)_xgetbv(0);
}
#else
static registers cpuid(uint32_t leaf) {
    registers r;
    __asm__ volatile("cpuid"
                     : "=a"(r.eax), "=b"(r.ebx), "=c"(r.ecx), "=d"(r.edx)
                     : "a"(leaf), "c"(0));
    return r;
}

static uint32_t saved_state(void) {
    uint32_t low, high;
    __asm__ volatile("xgetbv" : "=a"(low), "=d"(high) : "c"(0));
    return low;
}
#endif

// The processor must have the feature, and the operating system must save its registers.
static bool x86_runs(uint32_t feature_bit, uint32_t state) {
    const uint32_t xsave_and_avx = 3U << 27;
    return cpuid(0).eax >= 7 && (cpuid(1).ecx & xsave_and_avx) == xsave_and_avx &&
           (saved_state() & state) == state && cpuid(7).ebx >> feature_bit & 1;
}

#endif

bool sup_isa_available(sup_isa isa) {
#ifdef SUP_KERNELS_X86
    if (isa == SUP_ISA_SSE2)
        return true;
    if (isa == SUP_ISA_AVX2)
        return x86_runs(5, 0x06);
    if (isa == SUP_ISA_AVX512)
        return x86_runs(16, 0xE6) && x86_runs(5, 0x06);
#endif
#ifdef SUP_KERNELS_NEON
    if (isa == SUP_ISA_NEON) // every AArch64 processor has it
        return true;
#endif
#ifdef SUP_KERNELS_WASM
    return isa == SUP_ISA_AUTO || isa == SUP_ISA_WASM_SIMD;
#else
    return isa == SUP_ISA_AUTO || isa == SUP_ISA_SCALAR;
#endif
}
