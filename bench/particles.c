// Times a fountain of particles beside plain C and a stream, and many emitters beside one.
#include "particles.h"

#include "io/support/memory.h"
#include "jobs.h"
#include "log.h"
#include "run.h"
#include "script.h"
#include "stream.h"
#include "target.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { FRAMES = 20, SMALL_EMITTER = 100, PLAIN_MUST = 4, QUARKS_SHARE = 20 };

// A step reads a place, a velocity, an age, a life and a seed, and writes the first three.
static const stream_pass step_traffic = {.state = 9, .changed = 7};

static const bench_target floor_target = {1.35, 1.1}; // times as long as the stream

sup_emitter_def fountain_of(uint32_t alive) {
    sup_emitter_def def = sup_emitter_def_default();
    def.life = (sup_range){2, 4};
    def.rate = (float)alive / 3;
    def.prewarm = INFINITY;
    def.speed = (sup_range){8, 14};
    def.spread = 60;
    def.drag = (sup_range){0.3F, 0.3F};
    def.radial_acceleration = (sup_range){-1, 2};
    def.orbit_acceleration = (sup_range){0.5F, 2};
    def.size.start = (sup_range){0.1F, 0.2F};
    def.size.end = (sup_range){0.3F, 0.5F};
    def.spin = sup_over_life_between(-180, 180);
    def.color.end.min = def.color.end.max = (sup_vec3){1, 0.3F, 0};
    def.alpha.end = (sup_range){0, 0};
    return def;
}

typedef struct stage {
    sup_world *world;
    sup_emitter emitter; // the last
    plain_fountain plain;
    stream_arrays arrays;
    fountain_instance *instances;
    uint32_t capacity, count;
    bool reads;
} stage;

static bool set_up(stage *s, sup_isa isa, const sup_emitter_def *def, uint32_t emitters) {
    sup_error error;
    sup_world_def world = sup_world_def_default();
    world.isa = isa;
    bool ok = sup_world_create(&world, &s->world, &error) == SUP_OK;
    for (uint32_t i = 0; ok && i < emitters; i++)
        ok = sup_emitter_create(s->world, def, &s->emitter, &error) == SUP_OK;
    return (ok && sup_world_step(s->world, 4 * FOUNTAIN_STEP, &error) == SUP_OK) ||
           BENCH_FAIL("%s", error.message);
}

static void run_supple(stage *s) {
    sup_world_step(s->world, FOUNTAIN_STEP, NULL);
    if (!s->reads)
        return;
    fountain_instance *to = s->instances;
    sup_particle_buffers buffers = {sizeof buffers,
                                    s->capacity,
                                    {to->position, sizeof *to},
                                    {&to->size, sizeof *to},
                                    {to->color, sizeof *to},
                                    .rotations = {&to->rotation, sizeof *to}};
    sup_emitter_read(s->world, s->emitter, NULL, &buffers, &s->count, NULL);
}

static void run_plain(stage *s) {
    plain_fountain_step(&s->plain, (float)FOUNTAIN_STEP);
    if (s->reads)
        plain_fountain_read(&s->plain, s->instances);
    s->count = s->plain.count;
}

static void run_stream(stage *s) {
    stream_run(&s->arrays, step_traffic);
}

// The mean of frames that follow each other, so that each side has what the caches can hold.
static void take_best(stage *s, void (*run)(stage *), double *best_ms) {
    run(s);
    double start = bench_seconds();
    for (int frame = 0; frame < FRAMES; frame++)
        run(s);
    *best_ms = fmin(*best_ms, 1000 * (bench_seconds() - start) / FRAMES);
}

// Their mean distance from the emitter, times their number.
static double spread_of(const stage *s) {
    double sum = 0;
    for (const fountain_instance *p = s->instances; p < s->instances + s->count; p++)
        sum += hypotf(hypotf(p->position[0], p->position[1]), p->position[2]);
    return sum;
}

static void print_ratio(const char *name, double ms, double ratio, const char *target) {
    printf("  %-28s %9.3f %7.2f  %s\n", name, ms, ratio, target);
}

static bool compare_with_plain(stage *s, const bench_options *options) {
    double supple[2] = {INFINITY, INFINITY}, plain[2] = {INFINITY, INFINITY}, stream = INFINITY,
           spreads[2] = {0};
    for (int frame = 0; frame < 4 / FOUNTAIN_STEP; frame++)
        run_plain(s);
    for (uint32_t turn = 0; turn < 2 * options->repeats; turn++) {
        s->reads = turn % 2;
        take_best(s, run_supple, &supple[s->reads]);
        spreads[0] = spread_of(s);
        take_best(s, run_plain, &plain[s->reads]);
        spreads[1] = spread_of(s);
        take_best(s, run_stream, &stream);
    }
    if (!(fabs(spreads[0] / spreads[1] - 1) < 0.03 + 5 / sqrt(options->particle_count)))
        return BENCH_FAIL("Supple's cloud is %g times as large as plain C's",
                          spreads[0] / spreads[1]);
    sup_emitter_stats stats = {.size = sizeof stats};
    sup_emitter_get_stats(s->world, s->emitter, &stats, NULL);
    printf("%u particles of %u bytes, and %zu in plain C\n  %-28s %9s %7s\n", stats.alive,
           stats.bytes_each, plain_particle_size, "", "ms", "ratio");
    print_ratio("supple, step", supple[0], 1, "");
    print_ratio("plain C, step", plain[0], plain[0] / supple[0], "times as long");
    print_ratio("stream", stream, supple[0] / stream, "times this is Supple's step");
    print_ratio("supple, step and read", supple[1], 1, "");
    print_ratio("plain C, step and read", plain[1], plain[1] / supple[1], "times as long");
    printf("  the clouds' sizes agree within %.1f%%\n", 100 * fabs(spreads[0] / spreads[1] - 1));
    printf("  supple steps %.2f times as fast as plain C (must %d: %s)\n", plain[0] / supple[0],
           PLAIN_MUST, plain[0] / supple[0] >= PLAIN_MUST ? "met" : "missed");
    printf("  its step takes %.2f times as long as the stream", supple[0] / stream);
    bench_print_target(supple[0] / stream, floor_target);
    putchar('\n');
    return true;
}

static bool time_one_emitter(const bench_options *options) {
    sup_emitter_def def = fountain_of(options->particle_count);
    stage s = {.capacity = options->particle_count * 3 / 2 + 9};
    s.arrays.vertices =
        ((size_t)options->particle_count + STREAM_LANES - 1) / STREAM_LANES * STREAM_LANES;
    size_t size = s.arrays.vertices * step_traffic.state * sizeof(float);
    s.arrays.state = aligned_alloc(64, size);
    if (!s.arrays.state)
        return BENCH_FAIL("out of memory");
    memset(s.arrays.state, 1, size); // so that every page is its own
    s.instances = IO_ALLOCATE(fountain_instance, s.capacity);
    s.plain = plain_fountain_make(&def, s.capacity);
    bool ok = set_up(&s, options->isa, &def, 1) && compare_with_plain(&s, options);
    sup_world_destroy(s.world);
    free(s.plain.particles);
    free(s.instances);
    free(s.arrays.state);
    return ok;
}

static bool time_many_emitters(const bench_options *options) {
    uint32_t emitters = options->particle_count / 10 / SMALL_EMITTER;
    if (emitters < 2)
        return true;
    sup_emitter_def small = fountain_of(SMALL_EMITTER),
                    large = fountain_of(emitters * SMALL_EMITTER);
    stage many = {0}, one = {0};
    bool ok =
        set_up(&many, options->isa, &small, emitters) && set_up(&one, options->isa, &large, 1);
    double many_ms = INFINITY, one_ms = INFINITY;
    for (uint32_t turn = 0; ok && turn < 5 * options->repeats; turn++) {
        take_best(&many, run_supple, &many_ms);
        take_best(&one, run_supple, &one_ms);
    }
    if (ok) {
        printf("%u particles\n", emitters * SMALL_EMITTER);
        print_ratio("in one emitter", one_ms, 1, "");
        print_ratio("in emitters of 100", many_ms, many_ms / one_ms, "times as long");
    }
    sup_world_destroy(many.world);
    sup_world_destroy(one.world);
    return ok;
}

static json_t *describe_range(sup_range range) {
    return json_pack("[ff]", range.min, range.max);
}

static json_t *describe_fountain(const sup_emitter_def *def) {
    return json_pack("{sf si sf sf sf so so so so so}", "dt", FOUNTAIN_STEP, "frames", FRAMES,
                     "rate", def->rate, "spread", def->spread, "drag", def->drag.min, "life",
                     describe_range(def->life), "speed", describe_range(def->speed), "size",
                     describe_range(def->size.start), "spin", describe_range(def->spin.start),
                     "orbit", describe_range(def->orbit_acceleration));
}

// With a twentieth as many in both, since a million would take three.quarks minutes.
static bool time_quarks(const bench_options *options) {
    uint32_t count = (options->particle_count + QUARKS_SHARE - 1) / QUARKS_SHARE;
    sup_emitter_def def = fountain_of(count);
    stage s = {0};
    double ms = INFINITY, theirs[2]; // seconds a step, and particles alive
    bool ok = set_up(&s, options->isa, &def, 1);
    for (uint32_t turn = 0; ok && turn < options->repeats; turn++)
        take_best(&s, run_supple, &ms);
    sup_world_destroy(s.world);
    bench_script script = {0};
    ok = ok &&
         bench_script_start(&script, options->npm_folder, "quarks.mjs", describe_fountain(&def)) &&
         (bench_script_read(&script, theirs, sizeof theirs) ||
          BENCH_FAIL("three.quarks stopped early"));
    bench_script_end(&script);
    if (ok) {
        printf("%u particles, and %.0f in three.quarks\n", count, theirs[1]);
        print_ratio("supple, step", ms, 1, "");
        print_ratio("three.quarks, step", 1000 * theirs[0], 1000 * theirs[0] / ms, "times as long");
    }
    return ok;
}

bool bench_time_particles(const bench_options *options) {
    return time_one_emitter(options) && time_many_emitters(options) &&
           (!options->npm_folder || time_quarks(options));
}
