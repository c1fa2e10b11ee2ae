#include "run.h"

#include "io/support/memory.h"
#include "io/support/output_file.h"
#include "log.h"
#include <stdlib.h>
#include <time.h>

double bench_seconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_PROCESS_CPUTIME_ID, &now);
    return (double)now.tv_sec + (double)now.tv_nsec * 1e-9;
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
    for (uint32_t frame = 0; frame < setup->frame_count; frame++) {
        run->engine->step(simulation);
        bool settled = setup->frame_count - frame <= BENCH_SETTLED_FRAMES;
        for (uint32_t b = 0; b < setup->body_count; b++) {
            run->engine->read(simulation, b, positions[b]);
            bench_quality_add(&run->quality, setup, &setup->bodies[b], positions[b], settled);
        }
    }
    run->engine->destroy(simulation);
    bool ok = !obj_path || save_obj(obj_path, setup, positions);
    io_arena_free(&arena);
    return ok;
}

bool bench_run_search(bench_run *run, const bench_setup *setup, const bench_quality *limits) {
    // Doubles until a count passes, then halves the gap between that and the last that failed.
    uint32_t failed = 0, passed = 0;
    while (passed ? passed - failed > 1 : failed < BENCH_MAX_SUBSTEPS) {
        bench_run trial = {.engine = run->engine};
        trial.substeps = passed ? (failed + passed) / 2 : failed ? 2 * failed : 1;
        if (!bench_run_measure(&trial, setup, NULL))
            return false;
        bool meets = bench_quality_meets(&trial.quality, limits);
        *(meets ? &passed : &failed) = trial.substeps;
        if (meets || !passed)
            *run = trial;
    }
    return true;
}

bool bench_run_time(bench_run *run, const bench_setup *setup) {
    void *simulation = run->engine->create(setup, run->substeps);
    if (!simulation)
        return false;
    double start = bench_seconds();
    for (uint32_t frame = 0; frame < setup->frame_count; frame++)
        run->engine->step(simulation);
    double seconds = (bench_seconds() - start) / setup->frame_count;
    run->engine->destroy(simulation);
    if (run->best_seconds == 0 || seconds < run->best_seconds)
        run->best_seconds = seconds;
    return true;
}
