#include "workload.h"

#include "../tests/core/ledger.h"
#include "crowd.h"
#include "io/support/file.h"
#include "log.h"
#include "particles.h"
#include "run.h"
#include <math.h>

bool workload_read(json_t *entry, const char *path, io_arena *arena, workload *load) {
    const char *scene = NULL;
    double substeps = 1, crowd = 0, particles = 0;
    json_error_t error;
    if (json_unpack_ex(entry, &error, JSON_STRICT, "{s?s s?F s?F s?F}", "scene", &scene, "substeps",
                       &substeps, "crowd", &crowd, "particles", &particles))
        return BENCH_FAIL("%s: %s", path, error.text);
    if (json_object_size(entry) != (scene ? 2 : 1) || (!scene && crowd < 1 && particles < 1) ||
        (scene && !json_object_get(entry, "substeps")))
        return BENCH_FAIL("%s: expected a scene and its substeps, a crowd, or particles", path);
    if (substeps < 1 || substeps > BENCH_MAX_SUBSTEPS)
        return BENCH_FAIL("%s: substeps: expected 1 to %d", path, BENCH_MAX_SUBSTEPS);
    if (crowd > CROWD_MAX_SIZE || 2 * particles > SUP_MAX_PARTICLES)
        return BENCH_FAIL("%s: expected a crowd of at most %d, or at most %d particles", path,
                          CROWD_MAX_SIZE, SUP_MAX_PARTICLES / 2);
    load->substeps = (uint32_t)substeps;
    load->crowd_size = (uint32_t)crowd;
    load->particle_count = (uint32_t)particles;
    if (!scene)
        return true;
    load->setup.path = io_resolve_path(arena, path, scene);
    load->setup.document = bench_read_json(load->setup.path);
    return load->setup.document != NULL;
}

// Only the step is timed, since that is what threads share.
static void time_frames(workload *load, sup_world *world, double dt, const sup_chain *crowd) {
    for (uint32_t frame = 0; frame < WORKLOAD_FRAMES; frame++) {
        for (uint32_t i = 0; crowd && i < load->crowd_size; i++) {
            sup_transform place = crowd_place(i, frame + 1);
            sup_chain_set_transform(world, crowd[i], &place, NULL);
        }
        double start = load->clock();
        sup_world_step(world, dt, NULL);
        double seconds = load->clock() - start;
        load->seconds[frame] = load->runs ? fmin(load->seconds[frame], seconds) : seconds;
    }
    load->runs++;
    load->hash = sup_world_hash(world);
    load->bytes = ((const ledger *)load->setup.allocator.user)->held;
}

static bool run_scene(workload *load) {
    io_scene scene;
    bool ok =
        bench_load_scene(&load->setup, load->substeps, &scene) &&
        (scene.body_count > 0 || BENCH_FAIL("%s: there is nothing to time", load->setup.path));
    if (ok)
        time_frames(load, scene.world, 1 / scene.step_rate, NULL);
    load->size = 0;
    for (uint32_t b = ok ? scene.body_count : 0; b-- > 0;) {
        sup_soft_body_stats stats = {.size = sizeof stats};
        sup_soft_body_get_stats(scene.world, scene.bodies[b].handle, &stats, NULL);
        load->size += stats.vertices;
        load->mean_stretch = stats.mean_stretch;
    }
    io_scene_free(&scene);
    return ok;
}

static bool run_crowd(workload *load, sup_world *world, sup_chain_asset **asset, sup_error *error) {
    io_arena arena = {0};
    crowd_avatar *avatar = IO_ARENA_NEW(&arena, crowd_avatar, 1);
    crowd_make_avatar(avatar);
    sup_chain_asset_def recipe = crowd_asset_def(avatar);
    recipe.allocator = load->setup.allocator;
    bool ok = sup_chain_asset_cook(&recipe, asset, error) == SUP_OK;
    sup_chain *crowd = IO_ARENA_NEW(&arena, sup_chain, load->crowd_size);
    sup_chain_def def = sup_chain_def_default();
    def.asset = *asset;
    for (uint32_t i = 0; ok && i < load->crowd_size; i++) {
        def.transform = crowd_place(i, 0);
        ok = sup_chain_create(world, &def, &crowd[i], error) == SUP_OK;
    }
    if (ok)
        time_frames(load, world, CROWD_STEP, crowd);
    load->size = load->crowd_size * CROWD_SPRING_JOINTS;
    io_arena_free(&arena);
    return ok;
}

static bool run_fountain(workload *load, sup_world *world, sup_error *error) {
    sup_emitter_def def = fountain_of(load->particle_count);
    sup_emitter emitter;
    if (sup_emitter_create(world, &def, &emitter, error) != SUP_OK ||
        sup_world_step(world, FOUNTAIN_STEP, error) != SUP_OK)
        return false;
    time_frames(load, world, FOUNTAIN_STEP, NULL);
    load->size = load->particle_count;
    return true;
}

static bool run_without_scene(workload *load) {
    sup_world_def def = sup_world_def_default();
    def.isa = load->setup.isa;
    def.scheduler = load->setup.scheduler;
    def.allocator = load->setup.allocator;
    sup_world *world = NULL;
    sup_chain_asset *asset = NULL;
    sup_error error;
    bool ok = sup_world_create(&def, &world, &error) == SUP_OK &&
              (load->crowd_size ? run_crowd(load, world, &asset, &error)
                                : run_fountain(load, world, &error));
    sup_world_destroy(world);
    sup_chain_asset_destroy(asset);
    return ok || BENCH_FAIL("%s", error.message);
}

bool workload_run(workload *load) {
    ledger book = {0};
    load->setup.allocator = ledger_allocator(&book);
    bool ok = load->setup.document ? run_scene(load) : run_without_scene(load);
    load->setup.allocator = (sup_allocator){0};
    return ok;
}

double workload_seconds(const workload *load) {
    double sum = 0;
    for (uint32_t frame = 0; frame < WORKLOAD_FRAMES; frame++)
        sum += load->seconds[frame];
    return sum / WORKLOAD_FRAMES;
}
