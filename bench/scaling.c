// How Supple's cost changes with a second thread, and with ten times the work.
#include "jobs.h"
#include "log.h"
#include "run.h"
#include "target.h"
#include "workload.h"
#include <stdio.h>

static const bench_target speed_target = {1.6, 1.9}, time_target = {12, 10},
                          memory_target = {11, 10};

// The two take turns, so that a machine whose speed drifts favours neither.
static bool run_pair(workload *pair, json_t *const *entries, const char *path, io_arena *arena,
                     const bench_options *options) {
    bool ok = true;
    for (int side = 0; ok && side < 2; side++) {
        pair[side].setup.isa = options->isa;
        ok = workload_read(entries[side], path, arena, &pair[side]);
    }
    for (uint32_t turn = 0; ok && turn < 2 * options->repeats; turn++)
        ok = workload_run(&pair[turn % 2]);
    for (int side = 0; side < 2; side++)
        bench_setup_free(&pair[side].setup);
    return ok;
}

static void print_stretch(const workload *load) {
    if (load->setup.path)
        printf(", mean stretch %.2f%%", 100 * load->mean_stretch);
    putchar('\n');
}

static void print_ratio(const char *format, double ratio, bench_target target) {
    printf(format, ratio);
    bench_print_target(ratio, target);
    putchar('\n');
    fflush(stdout);
}

static bool time_threads(const char *name, json_t *entry, const char *path, io_arena *arena,
                         const bench_options *options) {
    sup_thread_pool *pool;
    sup_error error;
    if (sup_thread_pool_create(2, NULL, &pool, &error) != SUP_OK)
        return BENCH_FAIL("%s", error.message);
    workload pair[2] = {{.clock = bench_wall_seconds}, {.clock = bench_wall_seconds}};
    pair[1].setup.scheduler = sup_thread_pool_scheduler(pool);
    bool ok = (sup_thread_pool_size(pool) == 2 || BENCH_FAIL("the system gave no second thread")) &&
              run_pair(pair, (json_t *[]){entry, entry}, path, arena, options) &&
              (pair[0].hash == pair[1].hash || BENCH_FAIL("%s: two threads give other bits", name));
    sup_thread_pool_destroy(pool);
    if (!ok)
        return false;
    double one = workload_seconds(&pair[0]), two = workload_seconds(&pair[1]);
    printf("two threads: %s\n", name);
    printf("  %.3f ms a frame by the clock on one and %.3f on two, with the same bits", 1000 * one,
           1000 * two);
    print_stretch(&pair[0]);
    print_ratio("  two are %.2f times as fast", one / two, speed_target);
    return true;
}

static bool time_growth(const char *name, json_t *entry, const char *path, io_arena *arena,
                        const bench_options *options) {
    json_t *entries[2];
    if (json_unpack(entry, "[oo!]", &entries[0], &entries[1]))
        return BENCH_FAIL("%s: growth.%s: expected a small run and a large one", path, name);
    workload pair[2] = {{.clock = bench_seconds}, {.clock = bench_seconds}};
    if (!run_pair(pair, entries, path, arena, options))
        return false;
    printf("ten times the %s\n", name);
    double ms[2];
    for (int side = 0; side < 2; side++) {
        ms[side] = 1000 * workload_seconds(&pair[side]) / pair[side].substeps;
        printf("  %8u: %8.4f ms a substep, %7.2f MB", pair[side].size, ms[side],
               (double)pair[side].bytes / 1e6);
        print_stretch(&pair[side]);
    }
    // Grids are not of every size, so ratios are scaled to exactly ten times.
    double to_ten = 10.0 * pair[0].size / pair[1].size;
    print_ratio("  %.2f times the time", to_ten * ms[1] / ms[0], time_target);
    print_ratio("  %.2f times the memory", to_ten * (double)pair[1].bytes / (double)pair[0].bytes,
                memory_target);
    return true;
}

bool bench_time_scaling(const char *path, const bench_options *options) {
    json_t *document = bench_read_json(path), *threads = NULL, *growth = NULL, *entry;
    if (!document)
        return false;
    json_error_t error;
    bool ok = !json_unpack_ex(document, &error, JSON_STRICT, "{s?o s?o}", "threads", &threads,
                              "growth", &growth) ||
              BENCH_FAIL("%s: %s", path, error.text);
    if (ok && json_object_size(threads) + json_object_size(growth) == 0)
        ok = BENCH_FAIL("%s: there is nothing to time", path);
    io_arena arena = {0};
    const char *name;
    json_object_foreach(threads, name, entry) {
        ok = ok && time_threads(name, entry, path, &arena, options);
    }
    json_object_foreach(growth, name, entry) {
        ok = ok && time_growth(name, entry, path, &arena, options);
    }
    io_arena_free(&arena);
    json_decref(document);
    return ok;
}
