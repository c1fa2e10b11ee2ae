#include "core/float_mode.h"

#if defined(__x86_64__) || defined(_M_X64)
#include <xmmintrin.h>

uint64_t sup_float_mode_enter(void) {
    uint64_t host_mode = _mm_getcsr();
    _mm_setcsr(_MM_MASK_MASK); // no traps, round to nearest, keep denormals
    return host_mode;
}

void sup_float_mode_leave(uint64_t host_mode) {
    _mm_setcsr((unsigned)host_mode);
}

#elif defined(__aarch64__) && defined(__GNUC__)

uint64_t sup_float_mode_enter(void) {
    uint64_t host_mode;
    __asm__ volatile("mrs %0, fpcr" : "=r"(host_mode));
    sup_float_mode_leave(0);
    return host_mode;
}

void sup_float_mode_leave(uint64_t host_mode) {
    __asm__ volatile("msr fpcr, %0" : : "r"(host_mode));
}

#else // WebAssembly has one mode

uint64_t sup_float_mode_enter(void) {
    return 0;
}

void sup_float_mode_leave(uint64_t host_mode) {
    (void)host_mode;
}

#endif
