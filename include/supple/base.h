// Version, errors, strided arrays, and the host's allocator and scheduler.
#ifndef SUPPLE_BASE_H
#define SUPPLE_BASE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SUP_VERSION_MAJOR 0
#define SUP_VERSION_MINOR 1
#define SUP_VERSION_PATCH 0

#ifdef __cplusplus
#define SUP_LINKAGE extern "C"
#else
#define SUP_LINKAGE extern
#endif

#if defined(_WIN32) && defined(SUP_BUILD_SHARED)
#define SUP_API SUP_LINKAGE __declspec(dllexport)
#elif defined(__GNUC__) && !defined(_WIN32)
#define SUP_API SUP_LINKAGE __attribute__((visibility("default")))
#else
#define SUP_API SUP_LINKAGE
#endif

// The version of the linked library, as "major.minor.patch".
SUP_API const char *sup_version(void);

// What a fallible call returns. A call that fails changes nothing, unless it says otherwise.
typedef enum sup_status {
    SUP_OK = 0,
    SUP_ERROR_INVALID_ARGUMENT, // a null pointer, an unknown name, a def not made by its default
    SUP_ERROR_OUT_OF_RANGE,     // a number outside its parameter's range, or not finite
    SUP_ERROR_STALE_HANDLE,     // the object was destroyed, or never made
    SUP_ERROR_OUT_OF_MEMORY,
    SUP_ERROR_BAD_MESH,    // its vertices or faces cannot be used
    SUP_ERROR_LIMIT,       // past a documented limit
    SUP_ERROR_UNSUPPORTED, // not possible on this processor or in this build
    SUP_ERROR_IN_USE,      // other objects depend on this one
    SUP_ERROR_BAD_DATA,    // stored data that is damaged or breaks its format's rules
    SUP_ERROR_IO           // for tools that read and write files, which the library never does
} sup_status;

// A few words for a status, such as "stale handle". The string is static.
SUP_API const char *sup_status_name(sup_status status);

// Filled when a call fails, and left alone when it succeeds. Every `error` argument may be null.
typedef struct sup_error {
    sup_status status;
    char message[1020]; // names the field at fault and what was expected
} sup_error;

// Floats that Supple reads: element i starts at (const char *)data + i * stride.
// A stride of 0 means tightly packed.
typedef struct sup_array {
    const float *data;
    size_t stride; // bytes
} sup_array;

// Floats that Supple writes, laid out as in sup_array. Null `data` skips that output.
typedef struct sup_buffer {
    float *data;
    size_t stride; // bytes
} sup_buffer;

// All memory comes from here. Leave it zeroed for malloc and free. Stepping never calls it.
// It is copied, and must work until all that was made with it is destroyed. It is called on the
// thread that calls Supple, so it needs a lock only if several threads share it.
typedef struct sup_allocator {
    // Returns `size` bytes aligned to `alignment` (a power of two, at most 64), or null.
    void *(*allocate)(size_t size, size_t alignment, void *user);
    // `size` is that which was asked for.
    void (*release)(void *memory, size_t size, void *user);
    void *user;
} sup_allocator;

// Does items [begin, end) of a job.
typedef void sup_task(uint32_t begin, uint32_t end, void *job);

// Lends the host's threads to a world's steps and reads; threads.h has a ready one. Leave it zeroed
// to run on the calling thread. It is copied, and must work for as long as the world lasts. How the
// work is split never changes the result, and no task calls it.
typedef struct sup_scheduler {
    // Calls `task` on ranges that cover [0, count) exactly once, on any threads and in any order,
    // and returns when all are done.
    void (*run)(sup_task *task, void *job, uint32_t count, void *user);
    void *user;
} sup_scheduler;

// An instruction set for the solver's kernels. All give the same bits.
typedef enum sup_isa {
    SUP_ISA_AUTO = 0, // the fastest that this processor runs
    SUP_ISA_SCALAR,
    SUP_ISA_SSE2,
    SUP_ISA_AVX2,
    SUP_ISA_AVX512,
    SUP_ISA_NEON,
    SUP_ISA_WASM_SIMD
} sup_isa;

// "auto", "scalar", "sse2", "avx2", "avx512", "neon" or "wasm-simd"; null past the last.
SUP_API const char *sup_isa_name(sup_isa isa);

// Whether this build has kernels for `isa` and this processor runs them.
SUP_API bool sup_isa_available(sup_isa isa);

typedef struct sup_world sup_world;

#endif
