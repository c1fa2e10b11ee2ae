// What a feature costs: the ratio of two runs of Supple that differ in that alone.
#include "../tests/core/crossings.h"
#include "io/support/file.h"
#include "jobs.h"
#include "log.h"
#include "run.h"
#include "setup.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MAX_DISTANT_COLLIDERS = 100000 };

typedef struct side {
    bench_setup setup; // only what bench_load_scene() reads
    uint32_t vertices, colliders, crossings;
    double best_seconds; // a frame
} side;

static bool is_count(double value, int least, int most) {
    return value >= least && value <= most && value == floor(value);
}

// Spheres, boxes and capsules in turn, 2 m apart on a spiral that starts 10 m from the origin.
static void add_distant_colliders(json_t *document, int count) {
    if (!json_object_get(document, "colliders"))
        json_object_set_new(document, "colliders", json_array());
    for (int i = 0; i < count; i++) {
        const double golden_angle = 2.39996323, radius = sqrt(100 + 1.27 * i);
        double x = radius * cos(golden_angle * i), z = radius * sin(golden_angle * i);
        json_array_append_new(
            json_object_get(document, "colliders"),
            i % 3 == 2
                ? json_pack("{s{s[fff]s[fff]}}", "capsule", "from", x, 0.0, z, "to", x, 1.0, z)
                : json_pack("{s{s[fff]}}", i % 3 ? "box" : "sphere", "center", x, 0.0, z));
    }
}

static bool read_side(json_t *entry, const char *path, io_arena *arena, bench_setup *setup) {
    const char *scene;
    json_t *changes = NULL;
    double distant = 0;
    json_error_t error;
    if (json_unpack_ex(entry, &error, JSON_STRICT, "{ss s?o s?F}", "scene", &scene, "bodies",
                       &changes, "distant_colliders", &distant))
        return BENCH_FAIL("%s: %s", path, error.text);
    if (changes && !json_is_object(changes))
        return BENCH_FAIL("%s: bodies: expected an object", path);
    if (!is_count(distant, 0, MAX_DISTANT_COLLIDERS))
        return BENCH_FAIL("%s: distant_colliders: expected 0 to %d", path, MAX_DISTANT_COLLIDERS);
    setup->path = io_resolve_path(arena, path, scene);
    setup->document = bench_read_json(setup->path);
    if (!setup->document)
        return false;
    json_t *bodies = json_object_get(setup->document, "soft_bodies");
    for (size_t b = 0; changes && b < json_array_size(bodies); b++)
        json_object_update(json_array_get(bodies, b), changes);
    add_distant_colliders(setup->document, (int)distant);
    return true;
}

static void inspect(const io_scene *scene, side *run) {
    io_arena arena = {0};
    sup_mesh *views = IO_ARENA_NEW(&arena, sup_mesh, scene->body_count);
    placed_mesh *meshes = IO_ARENA_NEW(&arena, placed_mesh, scene->body_count);
    for (uint32_t b = 0; b < scene->body_count; b++) {
        const io_scene_body *body = &scene->bodies[b];
        sup_vec3 *points = IO_ARENA_NEW(&arena, sup_vec3, body->mesh->vertex_count);
        sup_soft_body_read(scene->world, body->handle, (sup_buffer){.data = &points->x},
                           (sup_buffer){0}, NULL);
        views[b] = io_mesh_view(body->mesh);
        meshes[b] = (placed_mesh){&views[b], points};
        run->vertices += body->mesh->source_count;
    }
    run->colliders = scene->collider_count;
    run->crossings = count_crossings(meshes, scene->body_count);
    io_arena_free(&arena);
}

// Every run ends in the same state, so only the first is inspected.
static bool time_side(side *run, uint32_t substeps, bool is_first) {
    io_scene scene;
    bool ok = bench_load_scene(&run->setup, substeps, &scene);
    uint32_t frames = ok ? (uint32_t)(scene.duration * scene.step_rate + 0.5) : 0;
    if (ok && (frames == 0 || scene.body_count == 0))
        ok = BENCH_FAIL("%s: there is nothing to time", run->setup.path);
    if (ok) {
        sup_world_seek(scene.world, scene.preroll_steps / scene.step_rate, NULL);
        double start = bench_seconds();
        for (uint32_t frame = 0; frame < frames; frame++)
            sup_world_step(scene.world, 1 / scene.step_rate, NULL);
        double seconds = (bench_seconds() - start) / frames;
        run->best_seconds = is_first ? seconds : fmin(run->best_seconds, seconds);
        if (is_first)
            inspect(&scene, run);
    }
    io_scene_free(&scene);
    return ok;
}

static void print_cost(const char *name, const side *sides, int substeps, double target) {
    printf("%s: %d substeps\n", name, substeps);
    printf("  %-8s %8s %9s %9s %9s\n", "run", "vertices", "colliders", "crossings", "ms/frame");
    for (int s = 0; s < 2; s++)
        printf("  %-8s %8u %9u %9u %9.4f\n", s ? "with" : "without", sides[s].vertices,
               sides[s].colliders, sides[s].crossings, sides[s].best_seconds * 1000);
    double ratio = sides[1].best_seconds / sides[0].best_seconds;
    printf("  costs %.3g times as much, which %s the target of %g\n", ratio,
           ratio <= target ? "meets" : "misses", target);
    fflush(stdout);
}

static bool time_cost(const char *name, json_t *entry, const char *path,
                      const bench_options *options) {
    json_t *entries[2];
    double substeps, target;
    json_error_t error;
    if (json_unpack_ex(entry, &error, JSON_STRICT, "{so so sF sF}", "without", &entries[0], "with",
                       &entries[1], "substeps", &substeps, "target", &target))
        return BENCH_FAIL("%s: %s: %s", path, name, error.text);
    if (!is_count(substeps, 1, BENCH_MAX_SUBSTEPS))
        return BENCH_FAIL("%s: %s.substeps: expected 1 to %d", path, name, BENCH_MAX_SUBSTEPS);

    io_arena arena = {0};
    side sides[2] = {{.setup.isa = options->isa}, {.setup.isa = options->isa}};
    bool ok = read_side(entries[0], path, &arena, &sides[0].setup) &&
              read_side(entries[1], path, &arena, &sides[1].setup);
    // The two take turns, so that a machine whose speed drifts favours neither.
    for (uint32_t turn = 0; ok && turn < 2 * options->repeats; turn++)
        ok = time_side(&sides[turn % 2], (uint32_t)substeps, turn < 2);
    if (ok)
        print_cost(name, sides, (int)substeps, target);
    for (int s = 0; s < 2; s++)
        bench_setup_free(&sides[s].setup);
    io_arena_free(&arena);
    return ok;
}

bool bench_time_costs(const char *path, const bench_options *options) {
    json_t *document = bench_read_json(path);
    if (!document)
        return false;
    bool ok = json_object_size(document) > 0 || BENCH_FAIL("%s: there is nothing to time", path);
    const char *name, *gap = "";
    json_t *entry;
    json_object_foreach(document, name, entry) {
        fputs(gap, stdout);
        gap = "\n";
        ok &= time_cost(name, entry, path, options);
    }
    json_decref(document);
    return ok;
}
