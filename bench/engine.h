// What a driver in engines/ is given, and what it provides. Metres, kilograms and seconds.
#ifndef BENCH_ENGINE_H
#define BENCH_ENGINE_H

#include <supple/collider.h>
#include <supple/world.h>

typedef struct bench_links {
    uint32_t count;
    uint32_t (*ends)[2]; // the lower vertex first; sorted
    uint8_t *colours;    // links of one colour share no vertex
    uint32_t colour_count;
} bench_links;

// One welded surface, in world space.
typedef struct bench_body {
    uint32_t vertex_count, triangle_count;
    sup_vec3 *start; // also the rest shape
    bool *pinned;
    float *inverse_masses; // 0 for a pin
    uint32_t (*triangles)[3];
    bench_links edges; // the sides of the faces, on which stretch is measured
    bench_links shear; // both diagonals of each quad
    bench_links bend;  // along each two edges in a row of quads; across two triangles of a cloth
    bool closed;
    float mass; // spread by area
    float drag; // 1/s
    float thickness, friction;
    float pressure, volume_stiffness; // Pa
} bench_body;

// A scene file in terms that any engine can take.
typedef struct bench_setup {
    const char *path;
    struct json_t *document; // for Supple, which loads the file itself
    sup_isa isa;
    sup_scheduler scheduler; // Supple's; zeroed in a comparison
    sup_allocator allocator; // likewise
    const char *npm_folder;  // of the drivers in JavaScript; null to leave them out
    sup_vec3 gravity;
    double dt; // of a frame, which is one step
    uint32_t frame_count, body_count, collider_count;
    bench_body *bodies;
    sup_collider_def *colliders; // planes and spheres, still, in world space
} bench_setup;

typedef struct bench_engine {
    const char *name;
    // A simulation at time 0, or null once it has said why not. `setup` outlives it.
    void *(*create)(const bench_setup *setup, uint32_t substeps);
    // One frame. Nothing else is timed.
    void (*step)(void *simulation);
    void (*read)(void *simulation, uint32_t body, sup_vec3 *positions);
    void (*destroy)(void *simulation);
    // Optional: why the engine is left out of this scene, or null if it is not.
    const char *(*excuse)(const bench_setup *setup);
    // Optional: the time of the last step, for an engine in another process; NaN if that ended.
    double (*seconds)(void *simulation);
} bench_engine;

// engines/NAME.c or NAME.cpp defines one or more, each at the start of a line.
#define BENCH_ENGINE(name)                                                                         \
    SUP_LINKAGE const bench_engine bench_engine_##name;                                            \
    const bench_engine bench_engine_##name

// Supple, then each peer that was built, then null.
SUP_LINKAGE const bench_engine *const bench_engines[];

#endif
