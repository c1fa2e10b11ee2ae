#include "io/bake/loop_warnings.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/posing.h"
#include <stdlib.h>

// Less than these is not seen.
#define LEAST_MOVE 5e-3F   // m
#define LEAST_CHANGE 0.03F // radians, or a share of a scale or of a morph
#define CYCLE_SLACK 1e-3   // of an emitter's cycle
#define JUMP 5             // times the change in the frames on either side

// How far a node is from itself in another frame, in units of what is seen.
static float change(const io_recording *recording, uint32_t node, const sup_matrix *parent,
                    size_t from, size_t to) {
    size_t nodes = recording->stage->node_count;
    const sup_transform *a = &recording->transforms[from * nodes + node];
    const sup_transform *b = &recording->transforms[to * nodes + node];
    sup_quat turn = quat_multiply(a->rotation, quat_conjugate(b->rotation));
    float size = max_f(max_f(v3_largest(a->scale), v3_largest(b->scale)), 1e-9F);
    float most =
        max_f(2 * v3_length(v3(turn.x, turn.y, turn.z)), v3_distance(a->scale, b->scale) / size);
    const float *weights = recording->morph_weights[node];
    for (size_t i = 0, morphs = io_model_morph_count(recording->stage, node); i < morphs; i++)
        most = max_f(most, fabsf(weights[from * morphs + i] - weights[to * morphs + i]));
    sup_vec3 moved = matrix_direction(parent, dv3_relative(a->position, b->position));
    return max_f(most / LEAST_CHANGE, v3_length(moved) / LEAST_MOVE);
}

// What is wrong with the node's motion, or null. A clip that starts again in the last frame has the
// first one's pose there, however far it has to go.
static const char *find_fault(const io_recording *recording, uint32_t node,
                              const sup_matrix *parent) {
    uint32_t last = recording->frame_count - 1;
    if (change(recording, node, parent, 0, last) > 1)
        return "does not end as it starts, so it is pulled back over the last second; set "
               "\"duration\" to a whole number of turns of its clip, keys or path";
    if (last < 3)
        return NULL;
    float usual = max_f(change(recording, node, parent, 0, 1),
                        change(recording, node, parent, last - 2, last - 1));
    return change(recording, node, parent, last - 1, last) > JUMP * (usual + 1)
               ? "jumps back in the last frame, since its clip or its keys do not end as they start"
               : NULL;
}

static bool *find_swinging_nodes(const io_recording *recording) {
    bool *swings = IO_ALLOCATE(bool, recording->stage->node_count);
    for (uint32_t i = 0; i < recording->chain_count; i++)
        for (uint32_t j = 0; j < recording->chains[i].joint_count; j++)
            swings[recording->chains[i].joints[j]] = true;
    return swings;
}

static bool check_nodes(const io_recording *recording, const char *place, const io_log *log) {
    const io_model *stage = recording->stage;
    sup_matrix *matrices = IO_ALLOCATE(sup_matrix, stage->node_count);
    const sup_matrix identity = sup_matrix_identity();
    io_model_world_matrices(stage, recording->transforms, matrices);
    bool *swings = find_swinging_nodes(recording);
    const char *fault = NULL;
    for (uint32_t i = 0; !fault && i < stage->node_count; i++) {
        const io_node *node = &stage->nodes[i];
        if (!swings[i])
            fault = find_fault(recording, i,
                               node->parent == IO_NONE ? &identity : &matrices[node->parent]);
        if (fault && *node->name)
            io_say(log, IO_WARNING, "%s: the node \"%s\" %s", place, node->name, fault);
        else if (fault)
            io_say(log, IO_WARNING, "%s: an unnamed node %s", place, fault);
    }
    free(swings);
    free(matrices);
    return !fault;
}

// In the mean, against half its size: further than a flutter takes it.
static bool ends_far_off(const io_recorded_body *body, uint32_t last, double *distance) {
    uint32_t count = body->mesh->source_count;
    sup_vec3 low = v3_all(INFINITY), high = v3_all(-INFINITY);
    *distance = 0;
    for (uint32_t i = 0; i < count; i++) {
        sup_vec3 start = io_recorded_point(body, 0, i);
        *distance += v3_distance(start, io_recorded_point(body, last, i)) / (double)count;
        low = v3_min(low, start);
        high = v3_max(high, start);
    }
    return *distance > max_f(v3_distance(low, high) / 2, LEAST_MOVE);
}

static void check_cycles(const io_scene *scene, const io_log *log) {
    for (uint32_t i = 0; i < scene->emitter_count; i++) {
        const io_scene_emitter *emitter = &scene->emitters[i];
        double cycles = emitter->cycle > 0 ? scene->duration / emitter->cycle : 1;
        double whole = fmax(round(cycles), 1);
        if (fabs(cycles - whole) > CYCLE_SLACK)
            io_say(log, IO_WARNING,
                   "%s: \"%s\" starts again every %g s, which does not divide the %g s of the "
                   "loop, so its rhythm breaks at the seam; make the loop %g s, or its own "
                   "\"duration\" %g s",
                   emitter->place, emitter->name, emitter->cycle, scene->duration,
                   whole * emitter->cycle, scene->duration / whole);
    }
}

bool io_check_loop(const io_recorder *bake, const io_log *log) {
    const char *place = bake->scene->loop_place;
    bool drivers_loop = check_nodes(bake->recording, place, log);
    check_cycles(bake->scene, log);
    for (uint32_t i = 0; i < bake->recording->body_count; i++) {
        const io_recorded_body *body = &bake->takes[i].body;
        double distance;
        if (bake->takes[i].split)
            io_say(log, IO_WARNING, "%s: \"%s\" tears, so it does not loop", place, body->name);
        else if (drivers_loop && ends_far_off(body, bake->recording->frame_count - 1, &distance))
            io_say(log, IO_WARNING,
                   "%s: \"%s\" ends %.2g m from where it starts, and is pulled back; a longer "
                   "\"preroll\" may let it settle first",
                   place, body->name, distance);
    }
    return drivers_loop;
}
