#include "io/bake/recorder.h"

#include "io/bake/tubes.h"
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <unistd.h>

#define THINNEST_TUBE 1e-3F // m: a line with no thickness still shows
#define RECORDING_SHARE 0.5 // of the memory; writers and previews need the rest

// A container's limit, or infinity.
static double limit_in_file(const char *path) {
    char text[32];
    FILE *file = fopen(path, "re");
    double limit = file && fgets(text, sizeof text, file) ? strtod(text, NULL) : 0;
    if (file)
        (void)fclose(file);
    return limit > 0 ? limit : INFINITY;
}

static double usable_memory(void) {
    double bytes = (double)sysconf(_SC_PHYS_PAGES) * (double)sysconf(_SC_PAGESIZE);
    bytes = fmin(bytes > 0 ? bytes : INFINITY, limit_in_file("/sys/fs/cgroup/memory.max"));
    bytes = fmin(bytes, limit_in_file("/sys/fs/cgroup/memory/memory.limit_in_bytes"));
    struct rlimit limit;
    if (getrlimit(RLIMIT_AS, &limit) == 0)
        bytes = fmin(bytes, (double)limit.rlim_cur);
    return bytes;
}

static bool check_size(const io_scene *scene, sup_error *error) {
    size_t vertices = 0, floats = 0;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const io_mesh *mesh = scene->bodies[i].mesh;
        vertices += mesh->vertex_count + (mesh->face_count ? 0 : io_tube_vertex_count(mesh));
    }
    for (uint32_t i = 0; i < scene->stage.node_count; i++)
        floats += io_model_morph_count(&scene->stage, i);
    size_t frame = (6 * vertices + floats) * sizeof(float) +
                   scene->stage.node_count * sizeof(sup_transform) +
                   scene->collider_count * sizeof(sup_collider_def);
    double needed = (double)frame * scene->frame_count, room = RECORDING_SHARE * usable_memory();
    return needed <= room ||
           IO_FAIL(error, SUP_ERROR_LIMIT,
                   "%u frames of %zu vertices need %.2f GB of memory, and a bake may take %.2f GB "
                   "here; lower the duration or the frame rate, or use fewer vertices",
                   scene->frame_count, vertices, needed / 1e9, room / 1e9);
}

bool io_recording_begin(const io_scene *scene, io_recording *recording, sup_error *error) {
    if (!check_size(scene, error))
        return false;
    const io_model *stage = &scene->stage;
    size_t frames = scene->frame_count;
    *recording = (io_recording){.stage = stage,
                                .fps = scene->fps,
                                .frame_count = scene->frame_count,
                                .body_count = scene->body_count,
                                .collider_count = scene->collider_count,
                                .camera = scene->camera};
    io_arena *arena = &recording->arena;
    recording->times = IO_ARENA_NEW(arena, double, frames);
    recording->transforms = IO_ARENA_NEW(arena, sup_transform, frames * stage->node_count);
    recording->morph_weights = IO_ARENA_NEW(arena, float *, stage->node_count);
    for (uint32_t i = 0; i < stage->node_count; i++)
        if (io_model_morph_count(stage, i) > 0)
            recording->morph_weights[i] =
                IO_ARENA_NEW(arena, float, frames *io_model_morph_count(stage, i));
    recording->bodies = IO_ARENA_NEW(arena, io_recorded_body, scene->body_count);
    for (uint32_t i = 0; i < scene->body_count; i++) {
        const io_scene_body *body = &scene->bodies[i];
        size_t floats = frames * body->mesh->vertex_count * 3;
        sup_matrix matrix;
        if (sup_node_get_matrix(scene->world, scene->nodes[body->node], &matrix, error) != SUP_OK)
            return false;
        recording->bodies[i] = (io_recorded_body){.name = body->name,
                                                  .node = body->node,
                                                  .mesh = body->mesh,
                                                  .mirrored = sup_matrix_determinant(&matrix) < 0,
                                                  .positions = IO_ARENA_NEW(arena, float, floats),
                                                  .normals = IO_ARENA_NEW(arena, float, floats)};
    }
    recording->colliders = IO_ARENA_NEW(arena, io_recorded_collider, scene->collider_count);
    for (uint32_t i = 0; i < scene->collider_count; i++)
        recording->colliders[i] =
            (io_recorded_collider){scene->colliders[i].node, scene->colliders[i].shown,
                                   IO_ARENA_NEW(arena, sup_collider_def, frames)};
    return true;
}

static bool record_node(const io_scene *scene, size_t frame, uint32_t node, io_recording *recording,
                        sup_error *error) {
    sup_transform *transform = &recording->transforms[frame * scene->stage.node_count + node];
    float *weights = recording->morph_weights[node];
    return sup_node_get_transform(scene->world, scene->nodes[node], transform, error) == SUP_OK &&
           (!weights ||
            sup_node_get_morph_weights(scene->world, scene->nodes[node],
                                       weights + frame * io_model_morph_count(&scene->stage, node),
                                       error) == SUP_OK);
}

bool io_record_frame(const io_scene *scene, uint32_t frame, double time, io_recording *recording,
                     sup_error *error) {
    recording->times[frame] = time;
    for (uint32_t i = 0; i < scene->stage.node_count; i++)
        if (!record_node(scene, frame, i, recording, error))
            return false;
    for (uint32_t i = 0; i < scene->body_count; i++) {
        io_recorded_body *body = &recording->bodies[i];
        sup_soft_body_stats stats = {.size = sizeof stats};
        if (frame == 0 &&
            sup_soft_body_get_stats(scene->world, scene->bodies[i].handle, &stats, NULL) == SUP_OK)
            body->thickness = stats.thickness;
        size_t first = (size_t)frame * body->mesh->vertex_count * 3;
        if (sup_soft_body_read(scene->world, scene->bodies[i].handle,
                               (sup_buffer){body->positions + first, 0},
                               (sup_buffer){body->normals + first, 0}, error) != SUP_OK)
            return false;
    }
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        sup_collider_def *def = &recording->colliders[i].frames[frame];
        *def = sup_collider_def_default();
        if (sup_collider_get_def(scene->world, scene->colliders[i].handle, def, error) != SUP_OK)
            return false;
    }
    return true;
}

void io_recording_finish(io_recording *recording) {
    for (uint32_t i = 0; i < recording->body_count; i++)
        if (recording->bodies[i].mesh->face_count == 0)
            io_wrap_in_tubes(recording, &recording->bodies[i],
                             fmaxf(recording->bodies[i].thickness, THINNEST_TUBE));
}
