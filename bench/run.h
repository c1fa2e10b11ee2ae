// Runs of one scene in one engine. Each returns false if the engine refuses the scene.
#ifndef BENCH_RUN_H
#define BENCH_RUN_H

#include "quality.h"

#define BENCH_MAX_SUBSTEPS 128

typedef struct bench_run {
    const bench_engine *engine;
    uint32_t substeps;
    bench_quality quality;
    double best_seconds; // a frame; 0 until timed
} bench_run;

// Processor time, over all threads, so that other programs on the machine count for less.
double bench_seconds(void);

double bench_wall_seconds(void);

// Fills `quality`, and keeps the best time. If `obj_path` is not null, writes the last frame there.
bool bench_run_measure(bench_run *run, const bench_setup *setup, const char *obj_path);

// Fills `substeps` and `quality` for the fewest substeps that meet the limits, or for
// BENCH_MAX_SUBSTEPS if none do. Assumes that more substeps are no worse.
bool bench_run_search(bench_run *run, const bench_setup *setup, const bench_quality *limits);

// Steps through the scene once more, with nothing between the steps, and keeps the best time.
bool bench_run_time(bench_run *run, const bench_setup *setup);

#endif
