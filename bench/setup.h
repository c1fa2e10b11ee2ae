// Turns a scene file into a bench_setup.
#ifndef BENCH_SETUP_H
#define BENCH_SETUP_H

#include "engine.h"
#include "io/scene/scene.h"

// Refuses, saying why, a scene that the peers could not repeat. Either way, call
// bench_setup_free().
bool bench_setup_load(const char *path, sup_isa isa, io_arena *arena, bench_setup *setup);

void bench_setup_free(bench_setup *setup);

// The scene in Supple, with every body at `substeps`. Either way, call io_scene_free().
bool bench_load_scene(const bench_setup *setup, uint32_t substeps, io_scene *scene);

// The body's source vertices as they now stand.
void bench_read_body(const io_scene *scene, uint32_t body, sup_vec3 *positions);

// The contents of a JSON file, or null once it has said why not.
json_t *bench_read_json(const char *path);

#endif
