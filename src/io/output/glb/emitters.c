#include "io/output/glb/emitters.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/output/glb/particle_frames.h"
#include "io/output/glb/particle_slots.h"

#define MOST_PARTICLES 10000000 // about 1 GB of sprites
#define MOST_NODES 50000        // importers take minutes over more

bool io_glb_check_particles(uint64_t count, sup_error *error) {
    return count <= MOST_PARTICLES ||
           IO_FAIL(
               error, SUP_ERROR_LIMIT,
               "its frames have %.3g million particles or more in all, and a GLB takes %d million; "
               "lower --fps or --duration, use fewer particles, or write a .flipbook.png",
               (double)count / 1e6, MOST_PARTICLES / 1000000);
}

typedef struct crowd {
    uint64_t count; // in all frames
    sup_dvec3 sum;  // of their positions
} crowd;

static void add_to_crowd(crowd *c, const io_recording *recording, const io_particle_frame *frames) {
    for (const io_particle_frame *frame = frames; frame < frames + recording->frame_count;
         frame++) {
        io_pass_frame(recording);
        c->count += frame->count;
        for (uint32_t i = 0; i < frame->count && c->count <= MOST_PARTICLES; i++)
            c->sum = dv3_offset(c->sum, frame->particles[i].position);
    }
}

// With +Y up, and its +Z along `back`.
static sup_quat look_along(sup_vec3 back) {
    double level = sqrt((double)back.x * back.x + (double)back.z * back.z);
    double yaw = level > 0 ? atan2((double)back.x, (double)back.z) : 0;
    double pitch = -atan2((double)back.y, level);
    return quat_multiply((sup_quat){0, (float)sin(yaw / 2), 0, (float)cos(yaw / 2)},
                         (sup_quat){(float)sin(pitch / 2), 0, 0, (float)cos(pitch / 2)});
}

// The scene's camera, or else one far off on +Z. One that follows a node keeps only its direction.
static sup_particle_query choose_view(const io_camera *camera, const crowd *c) {
    sup_particle_query view = sup_particle_query_default();
    view.orthographic = !camera->has_position || camera->follow != IO_NONE;
    if (!camera->has_position || c->count == 0)
        return view;
    sup_vec3 target =
        camera->has_target ? camera->target : dv3_round(dv3_scale(c->sum, 1 / (double)c->count));
    view.transform.position = dv3_offset((sup_dvec3){0}, camera->position);
    view.transform.rotation = look_along(v3_sub(camera->position, target));
    return view;
}

static size_t node_count(const io_glb *glb) {
    return json_array_size(json_object_get(glb->root, "nodes"));
}

static bool add_emitter(io_glb *glb, const io_recorded_emitter *emitter,
                        const sup_particle_query *view, size_t last_node, json_t *scene,
                        sup_error *error) {
    json_t *parent = io_glb_named(emitter->name);
    io_glb_append(scene, "nodes", json_integer(io_glb_append(glb->root, "nodes", parent)));
    if (!io_glb_add_particle_frames(glb, emitter, view, parent, error))
        return false;
    bool fits = node_count(glb) <= last_node;
    for (uint32_t state = 0; fits && state < emitter->state_count; state++)
        if (emitter->states[state].render.as == SUP_AS_MESH)
            fits =
                io_glb_add_particle_slots(glb, emitter, state, last_node - node_count(glb), parent);
    return fits || IO_FAIL(error, SUP_ERROR_LIMIT,
                           "with \"%s\", particles need more than %d nodes; use fewer frames, or "
                           "fewer particles that are meshes",
                           emitter->name, MOST_NODES);
}

bool io_glb_add_emitters(io_glb *glb, uint32_t only, json_t *scene, sup_error *error) {
    const io_recording *recording = glb->recording;
    uint32_t first = io_first_emitter(recording);
    crowd all = {0};
    for (uint32_t i = 0; i < recording->emitter_count; i++)
        if (io_is_chosen(recording, only, first + i))
            add_to_crowd(&all, recording, recording->emitters[i].frames);
    if (!io_glb_check_particles(all.count, error))
        return false;
    sup_particle_query view = choose_view(&recording->camera, &all);
    size_t last_node = node_count(glb) + MOST_NODES;
    for (uint32_t i = 0; i < recording->emitter_count; i++)
        if (io_is_chosen(recording, only, first + i) &&
            !add_emitter(glb, &recording->emitters[i], &view, last_node, scene, error))
            return false;
    return true;
}
