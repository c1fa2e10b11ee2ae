#include "io/support/file.h"
#include "jobs.h"
#include "log.h"
#include "plot.h"
#include "run.h"
#include "setup.h"
#include "target.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define LONG_RUN 4.0 // s: a longer one is not repeated

typedef struct comparison {
    io_arena arena;
    const char *name; // the scene's
    bench_setup setup;
    bench_quality limits;
    json_t *targets; // by scene and peer; null if there are none
    bench_run *runs; // Supple's first
    uint32_t run_count;
} comparison;

static bool parse_limits(json_t *entry, const char *path, comparison *job) {
    if (json_object_size(entry) == 0)
        return BENCH_FAIL("%s: no limits for \"%s\"; add them, or pass --substeps", path,
                          job->name);
    job->limits = bench_quality_unlimited();
    const char *key;
    json_t *value;
    json_object_foreach(entry, key, value) {
        int m = 0;
        while (m < BENCH_MEASURE_COUNT && strcmp(key, bench_measure_labels[m].key))
            m++;
        if (m == BENCH_MEASURE_COUNT)
            return BENCH_FAIL("%s: %s.%s: no such measure", path, job->name, key);
        if (!json_is_number(value) || json_number_value(value) < 0)
            return BENCH_FAIL("%s: %s.%s: expected a number from 0 up", path, job->name, key);
        job->limits.values[m] = json_number_value(value);
    }
    return true;
}

static bool read_limits(comparison *job) {
    const char *path = io_resolve_path(&job->arena, job->setup.path, "limits.json");
    json_t *document = bench_read_json(path);
    bool ok = document && parse_limits(json_object_get(document, job->name), path, job);
    json_decref(document);
    return ok;
}

static bool read_targets(comparison *job) {
    const char *path = io_resolve_path(&job->arena, job->setup.path, "targets.json");
    if (access(path, F_OK) != 0)
        return true;
    job->targets = bench_read_json(path);
    return job->targets != NULL;
}

static bool add_runs(comparison *job, const bench_engine *engine, const bench_options *options) {
    const char *excuse = engine->excuse ? engine->excuse(&job->setup) : NULL;
    if (excuse) {
        printf("  %s is left out: %s\n", engine->name, excuse);
        return true;
    }
    for (uint32_t i = 0; i < options->sweep_count; i++) {
        bench_run *run = IO_APPEND(job->runs, job->run_count);
        *run = (bench_run){.engine = engine, .substeps = options->sweep[i]};
        if (!bench_run_measure(run, &job->setup, NULL))
            return false;
    }
    if (options->sweep_count > 0)
        return true;
    bench_run *run = IO_APPEND(job->runs, job->run_count);
    run->engine = engine;
    return bench_run_search(run, &job->setup, &job->limits);
}

static bool save_last_frames(comparison *job, const char *folder) {
    for (bench_run *run = job->runs; run < job->runs + job->run_count; run++) {
        const char *path = io_arena_print(&job->arena, "%s/%s-%s-%u.obj", folder, job->name,
                                          run->engine->name, run->substeps);
        if (!bench_run_measure(run, &job->setup, path))
            return false;
    }
    return true;
}

static void print_heading(const comparison *job) {
    const bench_setup *setup = &job->setup;
    size_t vertices = 0;
    for (uint32_t b = 0; b < setup->body_count; b++)
        vertices += setup->bodies[b].vertex_count;
    printf("%s: %zu vertices, %u frames, Supple on %s\n", job->name, vertices, setup->frame_count,
           sup_isa_name(setup->isa));
    printf("  %-13s %8s %9s", "engine", "substeps", "ms/frame");
    for (int m = 0; m < BENCH_MEASURE_COUNT; m++)
        printf(" %13s", bench_measure_labels[m].key);
    putchar('\n');
    fflush(stdout);
}

static void print_quality(const bench_quality *quality, const char *if_infinite) {
    for (int m = 0; m < BENCH_MEASURE_COUNT; m++) {
        const bench_measure_label *label = &bench_measure_labels[m];
        if (isinf(quality->values[m]))
            printf(" %13s", if_infinite);
        else
            printf(" %10.3g %-2s", quality->values[m] * label->scale, label->unit);
    }
    putchar('\n');
}

// `key` names its target.
static void print_ratio(const comparison *job, const bench_run *first, const bench_run *peer,
                        const char *key) {
    double ratio = peer->best_seconds / first->best_seconds;
    printf("  %s is %.2f times as fast as %s", first->engine->name, ratio, peer->engine->name);
    bench_target target;
    json_t *entry = json_object_get(json_object_get(job->targets, job->name), key);
    if (json_unpack(entry, "{sF sF}", "must", &target.must, "aim", &target.aim) == 0)
        bench_print_target(ratio, target);
    putchar('\n');
}

// Null if that engine was not run, or missed the limits.
static const bench_run *passing_run(const comparison *job, const char *engine) {
    for (const bench_run *run = job->runs; run < job->runs + job->run_count; run++)
        if (!strcmp(run->engine->name, engine) && bench_quality_meets(&run->quality, &job->limits))
            return run;
    return NULL;
}

// A ratio is given only between engines that both meet the limits.
static bool print_verdict(const comparison *job) {
    printf("  %-32s", "limits");
    print_quality(&job->limits, "-   ");
    bool all_meet = true;
    const bench_run *first = job->runs;
    for (const bench_run *run = first; run < first + job->run_count; run++) {
        if (!bench_quality_meets(&run->quality, &job->limits)) {
            printf("  %s misses the limits even at %u substeps\n", run->engine->name,
                   run->substeps);
            all_meet = false;
        } else if (run != first && bench_quality_meets(&first->quality, &job->limits)) {
            print_ratio(job, first, run, run->engine->name);
        }
    }
    const bench_run *ours = passing_run(job, "supple_npm"), *theirs = passing_run(job, "jolt_npm");
    if (ours && theirs)
        print_ratio(job, ours, theirs, "in_node");
    return all_meet;
}

static bool compare(comparison *job, const bench_options *options) {
    bool searches = options->sweep_count == 0;
    if (searches && !(read_limits(job) && read_targets(job)))
        return false;
    print_heading(job);
    for (const bench_engine *const *engine = bench_engines; *engine; engine++)
        if ((!options->only || options->only == *engine) && !add_runs(job, *engine, options))
            return false;
    // Engines take turns, so that a machine whose speed drifts favours none. Each has run once.
    for (uint32_t repeat = 1; repeat < options->repeats; repeat++)
        for (uint32_t i = 0; i < job->run_count; i++)
            if (job->runs[i].best_seconds * job->setup.frame_count < LONG_RUN &&
                !bench_run_time(&job->runs[i], &job->setup))
                return false;
    for (const bench_run *run = job->runs; run < job->runs + job->run_count; run++) {
        printf("  %-13s %8u %9.3f", run->engine->name, run->substeps, run->best_seconds * 1000);
        print_quality(&run->quality, "blew up");
    }
    bool ok = !searches || print_verdict(job);
    if (options->plot_path)
        ok &= bench_plot(options->plot_path, job->name, job->runs, job->run_count);
    return (!options->save_folder || save_last_frames(job, options->save_folder)) && ok;
}

bool bench_compare_engines(const char *scene_path, const bench_options *options) {
    comparison job = {0};
    job.name = io_path_stem(&job.arena, scene_path);
    bool ok = bench_setup_load(scene_path, options->isa, &job.arena, &job.setup);
    job.setup.npm_folder = options->npm_folder;
    ok = ok && compare(&job, options);
    bench_setup_free(&job.setup);
    json_decref(job.targets);
    free(job.runs);
    io_arena_free(&job.arena);
    return ok;
}
