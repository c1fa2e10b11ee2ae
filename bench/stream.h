// A loop that moves bytes and does next to nothing with them.
#ifndef BENCH_STREAM_H
#define BENCH_STREAM_H

#include <stddef.h>

enum { STREAM_LANES = 16 };

// Floats for each vertex. Arrays are aligned to 64 bytes, and hold whole groups of STREAM_LANES.
typedef struct stream_pass {
    size_t read;    // from `constants`
    size_t state;   // that `state` has, and that are read
    size_t changed; // of those, written back
    size_t written; // to `output`
} stream_pass;

typedef struct stream_arrays {
    size_t vertices;
    float *constants, *state, *output;
} stream_arrays;

// With the widest vectors that the processor has.
void stream_run(const stream_arrays *arrays, stream_pass pass);

#endif
