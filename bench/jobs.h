// What supple-bench does with each file that it is given. Results go to standard output.
#ifndef BENCH_JOBS_H
#define BENCH_JOBS_H

#include "engine.h"

#define BENCH_MAX_SWEEP 32

typedef struct bench_options {
    const bench_engine *only; // null for all
    sup_isa isa;
    uint32_t repeats;
    uint32_t sweep[BENCH_MAX_SWEEP]; // substep counts, in place of the search
    uint32_t sweep_count;
    const char *save_folder; // or null
    const char *plot_path;   // or null
    const char *npm_folder;  // or null
    bool times_costs;        // the files are lists of pairs, not scenes
    bool times_scaling;      // likewise
    uint32_t crowd_size;     // characters; 0 unless the crowd is timed
    uint32_t vertex_count;   // 0 unless jiggles and deformers are timed
    uint32_t particle_count; // 0 unless particles are timed
} bench_options;

// Returns false on an error, or if the search finds that an engine cannot meet the limits.
bool bench_compare_engines(const char *scene_path, const bench_options *options);

// Times each pair of runs that the file lists. A missed target is printed, and is no error.
bool bench_time_costs(const char *path, const bench_options *options);

// Times what the file lists on two threads, and at ten times the size. Returns false if threads
// change a result.
bool bench_time_scaling(const char *path, const bench_options *options);

// Returns false if Supple and plain C do not give the same motion.
bool bench_time_crowd(const bench_options *options);

// A missed target is printed, and is no error.
bool bench_time_vertices(const bench_options *options);

// Returns false if Supple and plain C do not give the same cloud.
bool bench_time_particles(const bench_options *options);

bool bench_time_cooking(const char *model_path, const bench_options *options);

// Writes the cloth of irregular.json as OBJ.
bool bench_write_irregular_mesh(const char *path);

#endif
