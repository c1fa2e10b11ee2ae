#include "io/bake/recorder.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/bake/bends.h"
#include "io/bake/chain_take.h"
#include "io/bake/emitter_take.h"
#include "io/model/posing.h"
#include <stdlib.h>

bool io_recorder_begin(io_recorder *recorder, const io_scene *scene, uint32_t object,
                       io_recording *recording, sup_error *error) {
    *recorder = (io_recorder){.scene = scene, .recording = recording, .object = object};
    if (!io_budget_begin(&recorder->budget, scene, object, recording, error))
        return false;
    const io_model *stage = &scene->stage;
    *recording = (io_recording){.spill = recording->spill,
                                .lacks_normals = recording->lacks_normals,
                                .stage = stage,
                                .fps = scene->fps,
                                .frame_count = scene->frame_count,
                                .body_count = scene->body_count,
                                .chain_count = scene->chain_count,
                                .emitter_count = scene->emitter_count,
                                .collider_count = scene->collider_count,
                                .camera = scene->camera};
    io_arena *arena = &recording->arena;
    recording->times = IO_FRAMES_NEW(recording, double, 1);
    recording->transforms = IO_FRAMES_NEW(recording, sup_transform, stage->node_count);
    recording->morph_weights = IO_ARENA_NEW(arena, float *, stage->node_count);
    for (uint32_t i = 0; i < stage->node_count; i++)
        if (io_model_morph_count(stage, i) > 0)
            recording->morph_weights[i] =
                IO_FRAMES_NEW(recording, float, io_model_morph_count(stage, i));
    recording->bodies = IO_ARENA_NEW(arena, io_recorded_body, scene->body_count);
    recording->chains = IO_ARENA_NEW(arena, io_recorded_chain, scene->chain_count);
    for (uint32_t i = 0; i < scene->chain_count; i++)
        recording->chains[i] = io_begin_chain(scene, i, recording);
    recording->emitters = IO_ARENA_NEW(arena, io_recorded_emitter, scene->emitter_count);
    for (uint32_t i = 0; i < scene->emitter_count; i++)
        recording->emitters[i] = io_begin_emitter(scene, i, recording);
    recording->colliders = IO_ARENA_NEW(arena, io_recorded_collider, scene->collider_count);
    for (uint32_t i = 0; i < scene->collider_count; i++)
        recording->colliders[i] =
            (io_recorded_collider){scene->colliders[i].node, scene->colliders[i].shown,
                                   IO_FRAMES_NEW(recording, sup_collider_def, 1)};
    recorder->takes = IO_ALLOCATE(io_body_take, scene->body_count);
    for (uint32_t i = 0; i < scene->body_count; i++)
        if (!io_take_begin(&recorder->takes[i], scene, i, recording, error))
            return false;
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

bool io_record_frame(io_recorder *recorder, uint32_t frame, double time, sup_error *error) {
    const io_scene *scene = recorder->scene;
    io_recording *recording = recorder->recording;
    double particles = recorder->budget.particles;
    recording->times[frame] = time;
    for (uint32_t i = 0; i < scene->stage.node_count; i++)
        if (!record_node(scene, frame, i, recording, error))
            return false;
    for (uint32_t i = 0; i < scene->body_count; i++)
        if (!io_take_frame(&recorder->takes[i], frame, &recorder->budget, error))
            return false;
    for (uint32_t i = 0; i < scene->chain_count; i++)
        if (!io_take_chain(scene, i, frame, &recording->chains[i], error))
            return false;
    for (uint32_t i = 0; i < scene->emitter_count; i++)
        if (io_holds_emitter(scene, recorder->object, i) &&
            !io_take_particles(scene, i, frame, recording, &recorder->budget, error))
            return false;
    for (uint32_t i = 0; i < scene->collider_count; i++) {
        sup_collider_def *def = &recording->colliders[i].frames[frame];
        *def = sup_collider_def_default();
        if (sup_collider_get_def(scene->world, scene->colliders[i].handle, def, error) != SUP_OK)
            return false;
    }
    particles = recorder->budget.particles - particles;
    size_t bytes = (size_t)(recorder->budget.frame_bytes + particles * sizeof(sup_particle));
    recording->frame_bytes = bytes > recording->frame_bytes ? bytes : recording->frame_bytes;
    io_pass_frame(recording);
    return true;
}

bool io_record_outset(const io_scene *scene, io_recording *recording, sup_error *error) {
    recording->outset = IO_ARENA_NEW(&recording->arena, sup_transform, scene->stage.node_count);
    for (uint32_t i = 0; i < scene->stage.node_count; i++)
        if (sup_node_get_transform(scene->world, scene->nodes[i], &recording->outset[i], error) !=
            SUP_OK)
            return false;
    return true;
}

// The camera's places are of the scene's time 0, and a preview follows from frame 0.
static void catch_up_camera(io_recording *recording) {
    io_camera *camera = &recording->camera;
    if (!recording->outset || camera->follow == IO_NONE)
        return;
    sup_matrix *matrices = IO_ALLOCATE(sup_matrix, recording->stage->node_count);
    io_model_world_matrices(recording->stage, recording->outset, matrices);
    sup_dvec3 start = matrices[camera->follow].origin;
    io_model_world_matrices(recording->stage, recording->transforms, matrices);
    sup_vec3 travel = dv3_relative(matrices[camera->follow].origin, start);
    camera->position = v3_add(camera->position, travel);
    camera->target = v3_add(camera->target, travel);
    free(matrices);
}

bool io_recorder_finish(io_recorder *recorder, sup_error *error) {
    io_recording *recording = recorder->recording;
    for (uint32_t i = 0; i < recording->body_count; i++) {
        io_body_take *take = &recorder->takes[i];
        if (take->body.bending && !io_play_bending(recording, &take->body, error))
            return false;
        io_take_finish(take, &recording->bodies[i]);
    }
    catch_up_camera(recording);
    return true;
}

void io_recorder_free(io_recorder *recorder) {

    free(recorder->takes);
}
