// What the pool needs of an operating system. Each header gives:
//   system_thread     start_thread() returns false if refused; join_thread()
//   system_gate       a lock with a condition: make_, free_, lock_, unlock_, await_ and
//   signal_gate() count_cores(), yield_core() and microseconds()
#ifndef SUP_THREADS_SYSTEM_H
#define SUP_THREADS_SYSTEM_H

#if defined(_WIN32)
#include "threads/system_windows.h"
#elif defined(__unix__) && !defined(__wasm__) || defined(__APPLE__)
#include "threads/system_posix.h"
#else
#include "threads/system_none.h"
#endif

#if defined(__x86_64__) || defined(_M_X64)
#include <emmintrin.h>
#endif

// For the body of a loop that waits.
static inline void relax_core(void) {
#if defined(__x86_64__) || defined(_M_X64)
    _mm_pause();
#elif defined(__aarch64__) && defined(__GNUC__)
    __asm__ volatile("isb");
#endif
}

#endif
