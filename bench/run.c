#include "run.h"

#include "io/support/memory.h"
#include "io/support/output_file.h"
#include "log.h"
#include <math.h>
#include <stdlib.h>
#include <time.h>

enum { FIRST_TRIAL = 8, GUESSED_TRIALS = 5 };

static double read_clock(clockid_t clock) {
    struct timespec now;
    clock_gettime(clock, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
}

double bench_seconds(void) {
    return read_clock(CLOCK_PROCESS_CPUTIME_ID);
}

double bench_wall_seconds(void) {
    return read_clock(CLOCK_MONOTONIC);
}

static double time_step(const bench_engine *engine, void *simulation) {
    double start = bench_seconds();
    engine->step(simulation);
    return engine->seconds ? engine->seconds(simulation) : bench_seconds() - start;
}

static bool keep_best(bench_run *run, const bench_setup *setup, double seconds) {
    if (run->best_seconds == 0 || seconds / setup->frame_count < run->best_seconds)
        run->best_seconds = seconds / setup->frame_count;
    return !isnan(seconds) || BENCH_FAIL("%s: %s stopped early", setup->path, run->engine->name);
}

static bool save_obj(const char *path, const bench_setup *setup, sup_vec3 *const *positions) {
    io_output_file file = {0};
    sup_error error;
    bool ok = io_output_open(&file, path, &error);
    for (uint32_t b = 0, first = 1; ok && b < setup->body_count; b++) {
        const bench_body *body = &setup->bodies[b];
        for (const sup_vec3 *p = positions[b]; p < positions[b] + body->vertex_count; p++)
            fprintf(file.stream, "v %g %g %g\n", p->x, p->y, p->z);
        for (uint32_t t = 0; t < body->triangle_count; t++) {
            const uint32_t *v = body->triangles[t];
            fprintf(file.stream, "f %u %u %u\n", first + v[0], first + v[1], first + v[2]);
        }
        first += body->vertex_count;
    }
    ok = ok && io_output_close(&file, &error) && io_output_commit(&file, &error);
    io_output_release(&file);
    return ok || BENCH_FAIL("%s", error.message);
}

bool bench_run_measure(bench_run *run, const bench_setup *setup, const char *obj_path) {
    void *simulation = run->engine->create(setup, run->substeps);
    if (!simulation)
        return false;
    io_arena arena = {0};
    sup_vec3 **positions = IO_ARENA_NEW(&arena, sup_vec3 *, setup->body_count);
    for (uint32_t b = 0; b < setup->body_count; b++)
        positions[b] = IO_ARENA_NEW(&arena, sup_vec3, setup->bodies[b].vertex_count);

    run->quality = (bench_quality){0};
    double seconds = 0;
    for (uint32_t frame = 0; frame < setup->frame_count; frame++) {
        seconds += time_step(run->engine, simulation);
        bool settled = setup->frame_count - frame <= BENCH_SETTLED_FRAMES;
        for (uint32_t b = 0; b < setup->body_count; b++) {
            run->engine->read(simulation, b, positions[b]);
            bench_quality_add(&run->quality, setup, &setup->bodies[b], positions[b], settled);
        }
    }
    run->engine->destroy(simulation);
    bool ok = keep_best(run, setup, seconds) && (!obj_path || save_obj(obj_path, setup, positions));
    io_arena_free(&arena);
    return ok;
}

// The count that would just meet the limits, if errors fell as the square of a substep.
static double guess_from(const bench_run *trial, const bench_quality *limits) {
    double excess = 0;
    for (int m = 0; m < BENCH_MEASURE_COUNT; m++)
        excess = fmax(excess, trial->quality.values[m] / limits->values[m]);
    return ceil(trial->substeps * fmin(sqrt(excess), 2));
}

bool bench_run_search(bench_run *run, const bench_setup *setup, const bench_quality *limits) {
    // Guesses at first. Then doubles until a count passes, and halves the gap below it.
    uint32_t failed = 0, passed = 0, next = FIRST_TRIAL;
    for (int trials = 1; passed ? passed - failed > 1 : failed < BENCH_MAX_SUBSTEPS; trials++) {
        bench_run trial = {.engine = run->engine, .substeps = next};
        if (!bench_run_measure(&trial, setup, NULL))
            return false;
        bool meets = bench_quality_meets(&trial.quality, limits);
        *(meets ? &passed : &failed) = trial.substeps;
        if (meets || !passed)
            *run = trial;
        uint32_t safe = passed ? (failed + passed) / 2 : 2 * failed;
        double wanted = trials < GUESSED_TRIALS ? guess_from(&trial, limits) : safe;
        next = (uint32_t)fmin(fmax(wanted, failed + 1), passed ? passed - 1 : BENCH_MAX_SUBSTEPS);
    }
    return true;
}

bool bench_run_time(bench_run *run, const bench_setup *setup) {
    void *simulation = run->engine->create(setup, run->substeps);
    if (!simulation)
        return false;
    double seconds = 0;
    for (uint32_t frame = 0; frame < setup->frame_count; frame++)
        seconds += time_step(run->engine, simulation);
    run->engine->destroy(simulation);
    return keep_best(run, setup, seconds);
}
