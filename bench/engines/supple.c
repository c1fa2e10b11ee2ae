// Supple, by the same loader and step as a bake.
#include "setup.h"

#include <stdlib.h>

static void destroy(void *scene) {
    io_scene_free(scene);
    free(scene);
}

static void *create(const bench_setup *setup, uint32_t substeps) {
    io_scene *scene = IO_ALLOCATE(io_scene, 1);
    if (bench_load_scene(setup, substeps, scene))
        return scene;
    destroy(scene);
    return NULL;
}

static void step(void *simulation) {
    io_scene *scene = simulation;
    sup_world_step(scene->world, 1 / scene->step_rate, NULL);
}

static void read_body(void *scene, uint32_t body, sup_vec3 *positions) {
    bench_read_body(scene, body, positions);
}

BENCH_ENGINE(supple) = {"supple", create, step, read_body, destroy, NULL, NULL};
