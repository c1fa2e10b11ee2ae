#include "io/output/write.h"

#include "io/model/posing.h"
#include "io/output/glb/bodies.h"
#include "io/output/glb/deformers.h"
#include "io/output/glb/emitters.h"
#include "io/output/glb/pieces.h"
#include "io/output/glb/stage.h"

#define MOST_TARGETS 1000000 // each takes about 5 kB of memory, for its JSON

static bool add_bodies(io_glb *glb, uint32_t only, json_t *scene, sup_error *error) {
    const io_recording *recording = glb->recording;
    sup_matrix *starts = IO_ARENA_NEW(&glb->arena, sup_matrix, recording->stage->node_count);
    io_model_world_matrices(recording->stage, recording->transforms, starts);
    sup_matrix *outset = IO_ARENA_NEW(&glb->arena, sup_matrix, recording->stage->node_count);
    io_model_world_matrices(recording->stage, io_outset(recording), outset);
    for (uint32_t i = 0; i < recording->body_count; i++) {
        const io_recorded_body *body = &recording->bodies[i];
        if (only != IO_NONE && only != i)
            continue;
        if (body->bending && io_glb_add_deformer(glb, body, outset, scene))
            continue;
        if (body->piece)
            io_glb_add_pieces(glb, body, scene);
        else if (!io_glb_add_body(glb, body, starts[body->node].origin, scene, error))
            return false;
    }
    return true;
}

static bool add_objects(io_glb *glb, uint32_t only, json_t *scene, sup_error *error) {
    const io_recorded_chain *chain = io_object_chain(glb->recording, only);
    if (only != IO_NONE && !chain)
        return add_bodies(glb, only, scene, error);
    io_glb_stage stage = io_glb_plan_stage(glb, chain);
    if (stage.avatar)
        io_glb_add_stage(glb, &stage, scene);
    if (!add_bodies(glb, only, scene, error))
        return false;
    if (!stage.avatar)
        io_glb_add_stage(glb, &stage, scene);
    io_glb_finish_stage(glb, &stage);
    return true;
}

bool io_check_glb_size(io_frame_size size, uint32_t frame_count, sup_error *error) {
    uint64_t position_and_normal = 2 * sizeof(float[3]);
    uint64_t translation_and_rotation = sizeof(float[3]) + sizeof(float[4]);
    uint64_t bytes = size.vertices * position_and_normal + size.pieces * translation_and_rotation;
    uint64_t targets = size.morphed_bodies * frame_count;
    return io_glb_check_room(&(io_glb){0}, bytes * frame_count, error) &&
           (targets <= MOST_TARGETS ||
            IO_FAIL(error, SUP_ERROR_LIMIT,
                    "%.0f bodies in %u frames is %.0f morph targets; the most is %d; lower the "
                    "duration or the frame rate, or choose a body with --object",
                    (double)size.morphed_bodies, frame_count, (double)targets, MOST_TARGETS)) &&
           io_glb_check_particles(size.particles * frame_count, error);
}

bool io_write_glb(FILE *stream, const io_recording *recording, uint32_t object, const io_log *log,
                  sup_error *error) {
    io_glb glb;
    io_glb_init(&glb, recording, log);
    json_t *scene = json_object();
    io_glb_set_index(glb.root, "scene", io_glb_append(glb.root, "scenes", scene));
    bool ok = add_objects(&glb, object, scene, error) &&
              io_glb_add_emitters(&glb, object, scene, error) && io_glb_write(&glb, stream, error);
    io_glb_free(&glb);
    return ok;
}
