// Times jiggles and deformers on one large mesh, each beside a stream of the same bytes.
#include "io/support/memory.h"
#include "jobs.h"
#include "log.h"
#include "run.h"
#include "stream.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <supple/supple.h>

enum { FRAMES = 8, MOST_READ = 16, MOST_STATE = 6, MOST_WRITTEN = 10, RATIO_TARGET = 2 };

#define STEP (1.0 / 60) // s

typedef struct workload {
    const char *name;
    stream_pass passes[2]; // a jiggle's step, and then the read
    uint32_t targets;      // 0 for a jiggle
    sup_deformer_method method;
    bool is_shaded, is_interleaved, is_painted, is_stretched;
    double lead; // of the clock on the steps, as a fraction of one
} workload;

// A jiggle keeps a place, an offset and a rate; if painted, five numbers of its spring and a mask.
// A deformer keeps a place and its weights; for shading, two directions, a sign and two slopes for
// each weight.
static const workload workloads[] = {
    {"jiggle", .passes = {{3, 6, 6, 0}, {6, 0, 0, 3}}},
    {"jiggle, painted", {{8, 6, 6, 0}, {7, 0, 0, 3}}, .is_painted = true},
    {"jiggle, between steps", {{3, 6, 6, 0}, {3, 6, 0, 3}}, .lead = 0.5},
    {"linear", {{4, 0, 0, 3}}, .targets = 1},
    {"linear, shaded", {{13, 0, 0, 10}}, 1, .is_shaded = true},
    {"linear, interleaved", {{13, 0, 0, 10}}, 1, .is_shaded = true, .is_interleaved = true},
    {"linear, shaded, 2 targets", {{16, 0, 0, 10}}, 2, .is_shaded = true},
    {"dual", {{4, 0, 0, 3}}, 1, .method = SUP_DEFORM_DUAL_QUATERNION},
    {"dual, shaded", {{13, 0, 0, 10}}, 1, SUP_DEFORM_DUAL_QUATERNION, .is_shaded = true},
    {"dual, shaded, 2 targets", {{16, 0, 0, 10}}, 2, SUP_DEFORM_DUAL_QUATERNION, .is_shaded = true},
    {"dual, stretched", {{4, 0, 0, 3}}, 1, SUP_DEFORM_DUAL_QUATERNION, .is_stretched = true},
    {"dual, stretched, shaded",
     {{13, 0, 0, 10}},
     1,
     SUP_DEFORM_DUAL_QUATERNION,
     .is_shaded = true,
     .is_stretched = true},
};

typedef struct stage {
    const workload *load;
    const sup_mesh *mesh;
    stream_arrays arrays; // Supple writes to the same output
    sup_world *world;
    sup_node moved;
    sup_jiggle jiggle;
    sup_deformer deformer;
    uint32_t frame;
    sup_error error;
} stage;

static const sup_map along = {.kind = SUP_MAP_GRADIENT, .to = {0, 1, 0}};
static const sup_map across = {.kind = SUP_MAP_GRADIENT, .to = {2, 0, 0}};

static bool add_jiggle(stage *s) {
    const sup_binding paint[] = {{"frequency", {.constant = {2}}, {.constant = {6}}, &along},
                                 {"mask", .to = {.constant = {1}}, &across}};
    sup_jiggle_def def = sup_jiggle_def_default();
    def.mesh = s->mesh;
    def.node = s->moved;
    def.bindings = paint;
    def.binding_count = s->load->is_painted ? 2 : 0;
    return sup_jiggle_create(s->world, &def, &s->jiggle, &s->error) == SUP_OK;
}

static bool add_deformer(stage *s) {
    sup_deformer_def def = sup_deformer_def_default();
    def.method = s->load->method;
    def.mesh = s->mesh;
    def.target = s->moved;
    def.weights = &along;
    if (s->load->targets == 2) {
        def.second_target = s->moved;
        def.second_weights = &across;
    }
    return sup_deformer_create(s->world, &def, &s->deformer, &s->error) == SUP_OK;
}

static bool set_up(stage *s, sup_isa isa) {
    sup_world_def world = sup_world_def_default();
    sup_node_def node = sup_node_def_default();
    world.isa = isa;
    return sup_world_create(&world, &s->world, &s->error) == SUP_OK &&
           sup_node_create(s->world, &node, &s->moved, &s->error) == SUP_OK &&
           (s->load->targets ? add_deformer(s) : add_jiggle(s)) &&
           sup_world_step(s->world, s->load->lead * STEP, &s->error) == SUP_OK;
}

static bool run_supple(stage *s) {
    double sway = sup_sin_degrees(17.0 * ++s->frame);
    sup_transform pose = sup_transform_at(0.2 * sway, 0, 0);
    pose.rotation = sup_quat_from_euler((sup_vec3){0, (float)(20 * sway), (float)(10 * sway)});
    pose.scale.x = s->load->is_stretched ? 1.2F : 1;
    if (sup_node_set_transform(s->world, s->moved, &pose, &s->error) != SUP_OK ||
        sup_world_step(s->world, STEP, &s->error) != SUP_OK)
        return false;
    sup_buffer positions = {s->arrays.output, 0}, normals = {0}, tangents = {0};
    if (s->load->is_shaded) {
        size_t apart = s->load->is_interleaved ? 1 : s->arrays.vertices;
        positions.stride = s->load->is_interleaved ? MOST_WRITTEN * sizeof(float) : 0;
        normals = (sup_buffer){positions.data + 3 * apart, positions.stride};
        tangents = (sup_buffer){positions.data + 6 * apart, positions.stride};
    }
    if (s->load->targets == 0)
        return sup_jiggle_read(s->world, s->jiggle, positions, normals, &s->error) == SUP_OK;
    return sup_deformer_read(s->world, s->deformer, positions, normals, tangents, &s->error) ==
           SUP_OK;
}

static bool run_stream(stage *s) {
    for (int p = 0; p < (s->load->targets ? 1 : 2); p++)
        stream_run(&s->arrays, s->load->passes[p]);
    return true;
}

// Frames follow each other, so that both sides have what the caches can hold.
static bool take_best(stage *s, bool (*run)(stage *), double *best) {
    for (int frame = 0; frame < FRAMES; frame++) {
        double start = bench_seconds();
        if (!run(s))
            return false;
        *best = fmin(*best, bench_seconds() - start);
    }
    return true;
}

static size_t bytes_of(const workload *load) {
    size_t floats = 0;
    for (const stream_pass *p = load->passes; p < load->passes + 2; p++)
        floats += p->read + p->state + p->changed + p->written;
    return floats * sizeof(float);
}

// Reads half of the bytes and writes half. `state` and `output` are one block.
static bool run_copy(stage *s) {
    memcpy(s->arrays.state, s->arrays.constants, bytes_of(s->load) / 2 * s->arrays.vertices);
    return true;
}

static bool compare(stage s, const bench_options *options) {
    double supple = INFINITY, stream = INFINITY;
    bool ok = set_up(&s, options->isa);
    for (uint32_t repeat = 0; ok && repeat < options->repeats; repeat++)
        ok = take_best(&s, run_supple, &supple) && take_best(&s, run_stream, &stream) &&
             take_best(&s, run_copy, &stream);
    if (ok)
        printf("  %-26s %5zu %10.3f %10.3f %6.2f  %s on %s\n", s.load->name, bytes_of(s.load),
               supple * 1000, stream * 1000, supple / stream,
               supple <= RATIO_TARGET * stream ? "meets" : "misses",
               sup_isa_name(sup_world_isa(s.world)));
    sup_world_destroy(s.world);
    return ok || BENCH_FAIL("%s: %s", s.load->name, s.error.message);
}

// Points through a cube of 1 m. Faces would change nothing that is timed.
static sup_mesh scatter_points(uint32_t count, io_arena *arena) {
    sup_vec3 *points = IO_ARENA_NEW(arena, sup_vec3, count);
    for (uint32_t v = 0; v < count; v++)
        points[v] = (sup_vec3){(float)fmod(v * 0.8191725134, 1), (float)fmod(v * 0.6710436067, 1),
                               (float)fmod(v * 0.5497004779, 1)};
    return (sup_mesh){.vertex_count = count, .positions = {&points->x, 0}};
}

bool bench_time_vertices(const bench_options *options) {
    size_t padded =
        ((size_t)options->vertex_count + STREAM_LANES - 1) / STREAM_LANES * STREAM_LANES;
    size_t size = padded * (MOST_READ + MOST_STATE + MOST_WRITTEN) * sizeof(float);
    float *memory = aligned_alloc(64, size);
    if (!memory)
        return BENCH_FAIL("out of memory");
    memset(memory, 1, size); // so that every page is its own
    io_arena arena = {0};
    sup_mesh mesh = scatter_points(options->vertex_count, &arena);
    stream_arrays arrays = {padded, memory, memory + padded * MOST_READ,
                            memory + padded * (MOST_READ + MOST_STATE)};
    printf("%u vertices; the target is %d times the stream\n  %-26s %5s %10s %10s %6s\n",
           mesh.vertex_count, RATIO_TARGET, "", "bytes", "supple ms", "stream ms", "ratio");
    bool ok = true;
    for (size_t i = 0; ok && i < sizeof workloads / sizeof *workloads; i++)
        ok = compare((stage){&workloads[i], &mesh, .arrays = arrays}, options);
    io_arena_free(&arena);
    free(memory);
    return ok;
}
