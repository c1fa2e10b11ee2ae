// A scene, a crowd or a fountain, in Supple alone.
#ifndef BENCH_WORKLOAD_H
#define BENCH_WORKLOAD_H

#include "setup.h"
#include <jansson.h>

#define WORKLOAD_FRAMES 60

typedef struct workload {
    bench_setup setup; // only what bench_load_scene() reads
    uint32_t substeps, crowd_size, particle_count;
    double (*clock)(void);
    // What its runs found:
    uint32_t runs;
    uint32_t size; // vertices, joints or particles
    size_t bytes;  // that the world and its assets hold
    uint64_t hash;
    double mean_stretch;             // of a scene's first body, at the end
    double seconds[WORKLOAD_FRAMES]; // each frame's least
} workload;

// Fills a zeroed workload from an entry of the list at `path`. Either way, free its setup.
bool workload_read(json_t *entry, const char *path, io_arena *arena, workload *load);

bool workload_run(workload *load);

// The mean of a frame.
double workload_seconds(const workload *load);

#endif
