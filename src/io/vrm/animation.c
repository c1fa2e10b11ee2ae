// Both files rest in a T-pose, so a pose is how far each bone has turned from rest, in the file's
// space. Giving each bone of the avatar that same turn is the specification's normalised rotation,
// and carries over the turns of bones and plain nodes that only the animation has.
#include "io/vrm/animation.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/model/player.h"
#include "io/model/posing.h"
#include "io/vrm/humanoid.h"
#include <stdlib.h>
#include <string.h>

#define SAMPLE_RATE 120  // Hz: keys at 24, 30, 60 and 120 a second fall on samples
#define MOST_SAMPLES 1e7 // of all the source's nodes together
#define LOWEST_HIPS 1e-3 // m

static const sup_quat no_turn = {0, 0, 0, 1};

// The nodes of a file, in its own space.
typedef struct posture {
    sup_quat *rotations;
    sup_matrix *matrices;
} posture;

typedef struct bone {
    uint32_t from, to;        // in the source, and in the rig
    const struct bone *above; // the nearest in the rig that both files have, or null
    sup_quat turn;            // from rest, in the latest sample
    float *keys;
} bone;

typedef struct fitting {
    io_arena scratch;
    const io_model *source;
    const io_rig *rig;
    posture source_rest, rig_rest, now;
    bone *bones, *hips;
    uint32_t bone_count;
    bool faces_backward;
    sup_matrix to_hips_parent;
    float *hips_keys;
} fitting;

static sup_quat unit(sup_quat q) {
    double length =
        sqrt((double)q.x * q.x + (double)q.y * q.y + (double)q.z * q.z + (double)q.w * q.w);
    return (sup_quat){(float)(q.x / length), (float)(q.y / length), (float)(q.z / length),
                      (float)(q.w / length)};
}

// Null `locals` means at rest.
static void pose(const io_node *nodes, uint32_t count, const sup_transform *locals, posture out) {
    io_model_world_matrices(&(io_model){.nodes = (io_node *)nodes, .node_count = count}, locals,
                            out.matrices);
    for (uint32_t i = 0; i < count; i++) {
        sup_quat above = nodes[i].parent == IO_NONE ? no_turn : out.rotations[nodes[i].parent];
        out.rotations[i] =
            quat_multiply(above, unit(locals ? locals[i].rotation : nodes[i].transform.rotation));
    }
}

static posture at_rest(io_arena *arena, const io_node *nodes, uint32_t count) {
    posture made = {IO_ARENA_NEW(arena, sup_quat, count), IO_ARENA_NEW(arena, sup_matrix, count)};
    pose(nodes, count, NULL, made);
    return made;
}

static void find_bones_above(fitting *f) {
    const bone **nearest = IO_ARENA_NEW(&f->scratch, const bone *, f->rig->node_count);
    for (uint32_t b = 0; b < f->bone_count; b++)
        nearest[f->bones[b].to] = &f->bones[b];
    for (uint32_t i = 0; i < f->rig->node_count; i++)
        if (!nearest[i] && f->rig->nodes[i].parent != IO_NONE)
            nearest[i] = nearest[f->rig->nodes[i].parent];
    for (bone *each = f->bones; each < f->bones + f->bone_count; each++)
        if (f->rig->nodes[each->to].parent != IO_NONE)
            each->above = nearest[f->rig->nodes[each->to].parent];
}

static void pair_bones(fitting *f, json_t *played, const json_t *owned) {
    const char *name;
    json_t *from;
    f->hips = f->bones = IO_ARENA_NEW(&f->scratch, bone, json_object_size(played));
    json_object_foreach(played, name, from) {
        const json_t *to = json_object_get(owned, name);
        if (!to || strcmp(name, "leftEye") == 0 || strcmp(name, "rightEye") == 0)
            continue;
        if (strcmp(name, "hips") == 0)
            f->hips = &f->bones[f->bone_count];
        f->bones[f->bone_count++] = (bone){.from = (uint32_t)json_integer_value(from),
                                           .to = (uint32_t)json_integer_value(to)};
    }
    find_bones_above(f);
}

static bool prepare(fitting *f, sup_error *error) {
    const io_node *nodes = f->source->nodes;
    uint32_t count = f->source->node_count;
    json_t *owned = io_avatar_bones(f->rig->nodes, f->rig->node_count, error);
    json_t *played = owned ? io_animation_bones(nodes, count, error) : NULL;
    if (played)
        pair_bones(f, played, owned);
    json_decref(owned);
    json_decref(played);
    if (!played)
        return false;
    f->faces_backward = f->rig->nodes->avatar->faces_backward;
    f->source_rest = at_rest(&f->scratch, nodes, count);
    f->now = at_rest(&f->scratch, nodes, count);
    f->rig_rest = at_rest(&f->scratch, f->rig->nodes, f->rig->node_count);
    uint32_t parent = f->rig->nodes[f->hips->to].parent;
    f->to_hips_parent = sup_matrix_identity();
    if (parent != IO_NONE)
        sup_matrix_invert(&f->rig_rest.matrices[parent], &f->to_hips_parent);
    return true;
}

static void key_rotations(fitting *f, size_t key) {
    for (bone *each = f->bones; each < f->bones + f->bone_count; each++) {
        sup_quat q = quat_multiply(f->now.rotations[each->from],
                                   quat_conjugate(f->source_rest.rotations[each->from]));
        each->turn = f->faces_backward ? (sup_quat){-q.x, q.y, -q.z, q.w} : q;
    }
    for (const bone *each = f->bones; each < f->bones + f->bone_count; each++) {
        sup_quat normalised =
            quat_multiply(quat_conjugate(each->above ? each->above->turn : no_turn), each->turn);
        sup_quat rest = f->rig_rest.rotations[each->to];
        sup_quat local =
            quat_multiply(unit(f->rig->nodes[each->to].transform.rotation),
                          quat_multiply(quat_conjugate(rest), quat_multiply(normalised, rest)));
        memcpy(each->keys + 4 * key, &local, sizeof local);
    }
}

// A stride is in proportion to the height of the hips.
static void key_hips(const fitting *f, size_t key) {
    sup_dvec3 from = f->source_rest.matrices[f->hips->from].origin;
    sup_dvec3 to = f->rig_rest.matrices[f->hips->to].origin;
    float scale = from.y > LOWEST_HIPS && to.y > LOWEST_HIPS ? (float)(to.y / from.y) : 1;
    float level = f->faces_backward ? -scale : scale;
    sup_vec3 moved = v3_multiply(dv3_relative(f->now.matrices[f->hips->from].origin, from),
                                 v3(level, scale, level));
    v3_store(f->hips_keys + 3 * key,
             dv3_round(sup_matrix_point(&f->to_hips_parent, dv3_round(dv3_offset(to, moved)))));
}

static bool sample(fitting *f, const io_clip *clip, float *times, uint32_t count,
                   sup_error *error) {
    io_player player;
    bool ok = io_player_begin(&player, f->source, clip, SAMPLE_RATE, error);
    for (uint32_t key = 0; ok && key < count; key++) {
        double time = fmin((double)key / SAMPLE_RATE, clip->duration);
        times[key] = (float)time;
        ok = io_player_seek(&player, time, error);
        pose(f->source->nodes, f->source->node_count, player.locals, f->now);
        key_rotations(f, key);
        key_hips(f, key);
    }
    io_player_free(&player);
    return ok;
}

static bool fit(fitting *f, io_arena *arena, const io_clip *clip, io_clip *fitted,
                sup_error *error) {
    double samples = ceil((double)clip->duration * SAMPLE_RATE) + 1;
    uint32_t width = max_u(f->source->node_count, f->bone_count);
    if (samples * width > MOST_SAMPLES)
        return IO_FAIL(error, SUP_ERROR_LIMIT, "the clip lasts %g s; the most for %u nodes is %.0f",
                       clip->duration, width, floor(MOST_SAMPLES / width / SAMPLE_RATE));
    uint32_t count = (uint32_t)samples;
    float *times = IO_ARENA_NEW(arena, float, count);
    io_channel *channels = IO_ARENA_NEW(arena, io_channel, f->bone_count + 1);
    for (uint32_t b = 0; b < f->bone_count; b++) {
        f->bones[b].keys = IO_ARENA_NEW(arena, float, 4 * (size_t)count);
        channels[b] = (io_channel){
            f->bones[b].to, SUP_PROPERTY_ROTATION, {.count = count, times, f->bones[b].keys}};
    }
    f->hips_keys = IO_ARENA_NEW(arena, float, 3 * (size_t)count);
    channels[f->bone_count] =
        (io_channel){f->hips->to, SUP_PROPERTY_POSITION, {.count = count, times, f->hips_keys}};
    *fitted = (io_clip){clip->name, clip->duration, channels, f->bone_count + 1};
    return sample(f, clip, times, count, error);
}

bool io_retarget_humanoid(io_arena *arena, const io_model *source, const io_clip *clip,
                          const io_rig *rig, io_retargeted *result, sup_error *error) {
    const json_t *extension = io_vrm_animation(source->nodes, source->node_count);
    *result = (io_retargeted){0};
    if (json_object_size(json_object_get(extension, "expressions")) > 0 ||
        json_object_get(json_object_get(extension, "lookAt"), "node"))
        result->warning = "only its bones are played, not its expressions or its gaze";
    fitting f = {.source = source, .rig = rig};
    bool ok = prepare(&f, error) && fit(&f, arena, clip, &result->clip, error);
    io_arena_free(&f.scratch);
    return ok;
}
