// Times the crowd in Supple and in plain C, and checks that both give the same tips.
#include "crowd.h"

#include "../tests/core/ledger.h"
#include "core/math.h"
#include "io/support/memory.h"
#include "jobs.h"
#include "log.h"
#include "run.h"
#include "target.h"
#include <stdio.h>
#include <stdlib.h>

#define FRAMES 300
#define TIP_TOLERANCE 0.001 // m
#define BYTES_TARGET 200    // a joint

static const bench_target speed_target = {6, 10}; // times that of plain C

typedef sup_quat pose[CROWD_JOINTS];

// One run of both.
typedef struct crowd {
    io_arena arena;
    const crowd_avatar *avatar;
    uint32_t count;
    ledger book;
    size_t character_bytes; // of all of them
    sup_world *world;
    sup_chain *chains;
    plain_character **plain;
    sup_transform *places;
    pose *poses, *plain_poses;
    sup_buffer *outputs;
} crowd;

typedef struct seconds {
    double step, read, plain;
} seconds;

typedef struct outcome {
    seconds frames[FRAMES], alone[FRAMES]; // the least of all runs so far
    double tip_error;                      // m
    uint64_t pushes;
    size_t bytes; // of all the characters
    sup_isa isa;
} outcome;

static bool populate(crowd *c, const sup_chain_asset *asset, sup_isa isa, sup_error *error) {
    sup_world_def world = sup_world_def_default();
    world.isa = isa;
    world.allocator = ledger_allocator(&c->book);
    if (sup_world_create(&world, &c->world, error) != SUP_OK)
        return false;
    c->chains = IO_ARENA_NEW(&c->arena, sup_chain, c->count);
    c->plain = IO_ARENA_NEW(&c->arena, plain_character *, c->count);
    c->places = IO_ARENA_NEW(&c->arena, sup_transform, c->count);
    c->poses = IO_ARENA_NEW(&c->arena, pose, c->count);
    c->plain_poses = IO_ARENA_NEW(&c->arena, pose, c->count);
    c->outputs = IO_ARENA_NEW(&c->arena, sup_buffer, c->count);
    size_t when_empty = c->book.held;
    sup_chain_def def = sup_chain_def_default();
    def.asset = asset;
    for (uint32_t i = 0; i < c->count; i++) {
        def.transform = crowd_place(i, 0);
        c->outputs[i] = (sup_buffer){.data = &c->poses[i]->x};
        c->plain[i] = io_arena_adopt(&c->arena, plain_create(c->avatar, &def.transform));
        if (sup_chain_create(c->world, &def, &c->chains[i], error) != SUP_OK)
            return false;
    }
    c->character_bytes = c->book.held - when_empty;
    return true;
}

static void time_supple(crowd *c, seconds *least) {
    double start = bench_seconds();
    for (uint32_t i = 0; i < c->count; i++)
        sup_chain_set_transform(c->world, c->chains[i], &c->places[i], NULL);
    sup_world_step(c->world, CROWD_STEP, NULL);
    double stepped = bench_seconds();
    sup_chains_read(c->world, c->chains, c->count, c->outputs, NULL);
    least->read = fmin(least->read, bench_seconds() - stepped);
    least->step = fmin(least->step, stepped - start);
}

static void time_plain(crowd *c, seconds *least, uint64_t *pushes) {
    double start = bench_seconds();
    for (uint32_t i = 0; i < c->count; i++)
        *pushes += plain_step(c->plain[i], &c->places[i], c->plain_poses[i]);
    least->plain = fmin(least->plain, bench_seconds() - start);
}

static void place_crowd(crowd *c, uint32_t frame) {
    for (uint32_t i = 0; i < c->count; i++)
        c->places[i] = crowd_place(i, frame);
}

static void compare_tips(const crowd *c, outcome *sums) {
    for (uint32_t i = 0; i < c->count; i++) {
        sup_vec3 tips[CROWD_CHAINS], plain_tips[CROWD_CHAINS];
        crowd_find_tips(c->avatar, c->poses[i], tips);
        crowd_find_tips(c->avatar, c->plain_poses[i], plain_tips);
        for (uint32_t t = 0; t < CROWD_CHAINS; t++) {
            float apart = v3_distance(tips[t], plain_tips[t]);
            sums->tip_error = isnan(apart) ? INFINITY : fmax(sums->tip_error, apart);
        }
    }
}

static bool run(const crowd_avatar *avatar, const sup_chain_asset *asset,
                const bench_options *options, outcome *result, sup_error *error) {
    crowd c = {.avatar = avatar, .count = options->crowd_size};
    bool ok = populate(&c, asset, options->isa, error);
    result->bytes = c.character_bytes;
    result->pushes = 0;
    // They take turns in every frame, so each pushes the other out of the caches as a game would.
    for (uint32_t frame = 0; ok && frame < FRAMES; frame++) {
        place_crowd(&c, frame + 1);
        time_supple(&c, &result->frames[frame]);
        time_plain(&c, &result->frames[frame], &result->pushes);
        compare_tips(&c, result);
    }
    // Then each runs on by itself, as the engines do in the other scenes.
    for (uint32_t turn = 0; ok && turn < 2 * FRAMES; turn++) {
        place_crowd(&c, FRAMES + 1 + turn % FRAMES);
        if (turn < FRAMES)
            time_supple(&c, &result->alone[turn]);
        else
            time_plain(&c, &result->alone[turn - FRAMES], &(uint64_t){0});
    }
    if (ok)
        result->isa = sup_world_isa(c.world);
    sup_world_destroy(c.world);
    io_arena_free(&c.arena);
    return ok;
}

static seconds mean_of(const seconds frames[FRAMES]) {
    seconds mean = {0};
    for (uint32_t frame = 0; frame < FRAMES; frame++) {
        mean.step += frames[frame].step / FRAMES;
        mean.read += frames[frame].read / FRAMES;
        mean.plain += frames[frame].plain / FRAMES;
    }
    return mean;
}

// Returns Supple's seconds a frame.
static double print(const outcome *best, uint32_t count) {
    double joints = (double)count * CROWD_SPRING_JOINTS, bytes = (double)best->bytes / joints;
    seconds mean = mean_of(best->frames), alone = mean_of(best->alone);
    double both = mean.step + mean.read, ratio = mean.plain / both;
    printf("crowd: %u characters, each with %d chains of %d joints and %d colliders\n", count,
           CROWD_CHAINS, CROWD_CHAIN_JOINTS, CROWD_COLLIDERS);
    printf("  plain C  %7.3f ms a frame, with %.2f pushes a joint\n", mean.plain * 1000,
           (double)best->pushes / joints / FRAMES);
    printf("  supple   %7.3f ms a frame on %s: %.3f to step and %.3f to read\n", both * 1000,
           sup_isa_name(best->isa), mean.step * 1000, mean.read * 1000);
    printf("  tips agree within %.3f mm\n", best->tip_error * 1000);
    printf("  supple is %.1f times as fast as plain C", ratio);
    bench_print_target(ratio, speed_target);
    ratio = alone.plain / (alone.step + alone.read);
    printf("\n  with its frames back to back, %.3f ms against %.3f: %.1f times",
           (alone.step + alone.read) * 1000, alone.plain * 1000, ratio);
    bench_print_target(ratio, speed_target);
    putchar('\n');
    printf("  a character takes %.0f bytes a joint, which %s the target of %d\n", bytes,
           bytes < BYTES_TARGET ? "meets" : "misses", BYTES_TARGET);
    return both;
}

bool bench_time_crowd(const bench_options *options) {
    crowd_avatar *avatar = IO_ALLOCATE(crowd_avatar, 1);
    crowd_make_avatar(avatar);
    sup_chain_asset_def def = crowd_asset_def(avatar);
    sup_chain_asset *asset = NULL;
    sup_error error;
    outcome best = {0};
    for (uint32_t frame = 0; frame < FRAMES; frame++)
        best.frames[frame] = best.alone[frame] = (seconds){INFINITY, INFINITY, INFINITY};
    bool ok = sup_chain_asset_cook(&def, &asset, &error) == SUP_OK;
    for (uint32_t repeat = 0; ok && repeat < options->repeats; repeat++)
        ok = run(avatar, asset, options, &best, &error);
    sup_chain_asset_destroy(asset);
    free(avatar);
    if (!ok)
        return BENCH_FAIL("crowd: %s", error.message);
    if (best.tip_error > TIP_TOLERANCE)
        return BENCH_FAIL("crowd: tips are up to %g m from those of plain C, and may be %g m",
                          best.tip_error, TIP_TOLERANCE);
    double supple_seconds = print(&best, options->crowd_size);
    return !options->npm_folder || crowd_time_in_node(options, supple_seconds);
}
