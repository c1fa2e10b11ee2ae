#include "stream.h"

#include <supple/base.h>

// Integers, which have no slow values. Its own type for each width keeps `sum` in registers.
#define DEFINE_STREAM(name, bytes, attribute)                                                      \
    __attribute__((attribute)) static void name(const stream_arrays *arrays, stream_pass pass) {   \
        typedef uint32_t row __attribute__((vector_size(bytes), may_alias));                       \
        const row *constants = (const row *)arrays->constants;                                     \
        row *state = (row *)arrays->state, *output = (row *)arrays->output;                        \
        for (size_t v = 0; v < arrays->vertices; v += (bytes) / sizeof(float)) {                   \
            row sum = {0};                                                                         \
            for (size_t i = 0; i < pass.read; i++)                                                 \
                sum += *constants++;                                                               \
            for (size_t i = 0; i < pass.state; i++)                                                \
                sum += state[i];                                                                   \
            for (size_t i = 0; i < pass.changed; i++)                                              \
                state[i] += sum;                                                                   \
            state += pass.state;                                                                   \
            for (size_t i = 0; i < pass.written; i++)                                              \
                *output++ = sum;                                                                   \
        }                                                                                          \
    }

DEFINE_STREAM(stream_128, 16, noinline)

#ifdef __x86_64__
DEFINE_STREAM(stream_256, 32, target("avx2"))
DEFINE_STREAM(stream_512, 64, target("avx512f"))
#endif

void stream_run(const stream_arrays *arrays, stream_pass pass) {
    void (*run)(const stream_arrays *, stream_pass) = stream_128;
#ifdef __x86_64__
    if (sup_isa_available(SUP_ISA_AVX2))
        run = sup_isa_available(SUP_ISA_AVX512) ? stream_512 : stream_256;
#endif
    run(arrays, pass);
}
