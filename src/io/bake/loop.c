#include "io/bake/loop.h"

#include "core/math.h" // inline vector arithmetic alone
#include "io/bake/loop_warnings.h"
#include "io/bake/particle_loop.h"
#include "io/model/posing.h"
#include <stdlib.h>

#define SHORTEST_FADE 0.1 // s

// The end of the bake, and the lead-in, frame for frame.
typedef struct overlap {
    io_recorder *bake;
    const io_recorder *lead_in;
    uint32_t first, count; // of the bake's frames
    const double *times;   // [count]
    float *shares;         // [count]: of the lead-in
} overlap;

uint32_t io_lead_in_frames(const io_scene *scene) {
    if (!scene->loop_place || scene->frame_count < 2)
        return 0;
    double first = fmax(0, ceil((scene->duration - IO_LOOP_LEAD_IN) * scene->fps));
    return scene->frame_count - min_u((uint32_t)first, scene->frame_count - 1);
}

// Mean squares of the gap between the two, and of the rate at which that changes.
typedef struct gaps {
    double size, rate;
} gaps;

// `width` floats in each of the overlap's frames, the lead-in's last counting most.
static void add_gaps(const overlap *o, const float *end, const float *lead, size_t width,
                     gaps *sum) {

    for (size_t k = 1; width > 0 && k < o->count; k++) {
        double weight = (double)(k * k) / (double)width, dt = o->times[k] - o->times[k - 1];
        for (size_t i = k * width; i < (k + 1) * width; i++) {
            double gap = (double)lead[i] - end[i];
            double rate = (gap - ((double)lead[i - width] - end[i - width])) / dt;
            sum->size += weight * gap * gap;
            sum->rate += weight * rate * rate;
        }
    }
}

static float *positions_of(const sup_transform *transforms, size_t count) {
    float *positions = IO_ALLOCATE(float, 3 * count);
    for (size_t i = 0; i < count; i++)
        v3_store(positions + 3 * i, dv3_round(transforms[i].position));
    return positions;
}

static void add_body_gaps(const overlap *o, const io_recorded_body *end,
                          const io_recorded_body *lead, gaps *sum) {
    if (!end->piece) {
        add_gaps(o, io_recorded_positions(end, o->first), lead->positions,
                 3 * (size_t)end->mesh->vertex_count, sum);
        return;
    }
    size_t pieces = end->piece_count;
    float *from = positions_of(io_piece_transform(end, o->first, 0), o->count * pieces);
    float *to = positions_of(lead->transforms, o->count * pieces);
    add_gaps(o, from, to, 3 * pieces, sum);
    free(from);
    free(to);
}

// A mean of two motions is slower than either, and crossing from one to the other adds speed. With
// a share of sin^2 and a fade of half a period of the gap, the two cancel for swings that are
// opposed, and on average for any others.
static double choose_fade(const overlap *o) {
    const io_recording *end = o->bake->recording, *lead = o->lead_in->recording;
    gaps sum = {0};
    for (uint32_t i = 0; i < end->body_count; i++)
        if (!o->bake->takes[i].split)
            add_body_gaps(o, &o->bake->takes[i].body, &o->lead_in->takes[i].body, &sum);
    for (uint32_t i = 0; i < end->chain_count; i++) {
        size_t joints = end->chains[i].joint_count;
        add_gaps(o, (const float *)(end->chains[i].points + o->first * joints),
                 (const float *)lead->chains[i].points, 3 * joints, &sum);
    }
    return sum.rate > 0 ? fmax(SUP_PI * sqrt(sum.size / sum.rate), SHORTEST_FADE) : INFINITY;
}

static void choose_shares(const overlap *o, double fade) {
    double end = o->times[o->count - 1];
    fade = fmin(fade, end - o->times[0]);
    for (uint32_t k = 0; k + 1 < o->count; k++) {
        double sine = sup_cos_degrees(90 * fmin((end - o->times[k]) / fade, 1));
        o->shares[k] = (float)(sine * sine);
    }
    o->shares[o->count - 1] = 1;
}

// Each takes all the frames of both, with `width` items in a frame.

static void fade_floats(const overlap *o, float *end, const float *lead, size_t width) {
    for (size_t i = 0; end && i < o->count * width; i++) {
        float share = o->shares[i / width], *value = &end[o->first * width + i];
        *value = share < 1 ? lerp_f(*value, lead[i], share) : lead[i];
    }
}

static void fade_normals(const overlap *o, float *end, const float *lead, size_t width) {
    fade_floats(o, end, lead, 3 * width);
    for (size_t i = 0; i < (o->count - 1) * width; i++) {
        float *normal = end + 3 * (o->first * width + i);
        if (o->shares[i / width] > 0 && !v3_equal(v3_load(normal), v3_load(lead + 3 * i)))
            v3_store(normal, v3_normalize_or(v3_load(normal), v3_load(lead + 3 * i)));
    }
}

static float dot(sup_quat a, sup_quat b) {
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

static sup_quat negated(sup_quat q) {
    return (sup_quat){-q.x, -q.y, -q.z, -q.w};
}

// The turn from one to the other that goes the same way round as `way`.
static sup_quat turn_between(sup_quat from, sup_quat to, sup_quat way) {
    sup_quat q = quat_multiply(to, quat_conjugate(from));
    return dot(q, way) < 0 ? negated(q) : q;
}

// The way round for an item's last frame: the one that is the shorter over the whole fade. Two
// wide swings may end more than half a turn apart.
static sup_quat choose_way(const overlap *o, const sup_transform *end, const sup_transform *lead,
                           size_t width) {
    sup_quat way = {0, 0, 0, 1};
    float nearness = 0;
    for (size_t k = 0; k < o->count; k++) {
        way = turn_between(end[(o->first + k) * width].rotation, lead[k * width].rotation, way);
        nearness += way.w * o->shares[k] * (1 - o->shares[k]);
    }
    return nearness < 0 ? negated(way) : way;
}

// `way` is the turn from one to the other in a neighbouring frame, so that the fade keeps to one
// way round; it becomes this frame's.
static sup_quat fade_rotation(sup_quat from, sup_quat to, float share, sup_quat *way) {
    if (from.x == to.x && from.y == to.y && from.z == to.z && from.w == to.w)
        return to;
    sup_quat q = *way = turn_between(from, to, *way);
    q = (sup_quat){q.x * share, q.y * share, q.z * share, lerp_f(1, q.w, share)};
    float length = sqrtf(dot(q, q));
    if (share == 1 || length < 1e-6F)
        return to;
    return quat_multiply((sup_quat){q.x / length, q.y / length, q.z / length, q.w / length}, from);
}

static void fade_transforms(const overlap *o, sup_transform *end, const sup_transform *lead,
                            size_t width) {
    for (size_t item = 0; item < width; item++) {
        sup_quat way = choose_way(o, end + item, lead + item, width);
        for (size_t k = o->count; k-- > 0 && o->shares[k] > 0;) {
            sup_transform *from = &end[(o->first + k) * width + item], to = lead[k * width + item];
            float share = o->shares[k];
            sup_transform between = {dv3_lerp(from->position, to.position, share),
                                     fade_rotation(from->rotation, to.rotation, share, &way),
                                     v3_lerp(from->scale, to.scale, share)};
            *from = share < 1 ? between : to;
        }
    }
}

static void fade_body(const overlap *o, const io_recorded_body *end, const io_recorded_body *lead) {
    fade_floats(o, (float *)end->pin_centers, (const float *)lead->pin_centers, 3);
    if (end->piece) {
        fade_transforms(o, end->transforms, lead->transforms, end->piece_count);
    } else {
        fade_floats(o, end->positions, lead->positions, 3 * (size_t)end->mesh->vertex_count);
        if (end->normals)
            fade_normals(o, end->normals, lead->normals, end->mesh->vertex_count);
    }
}

static void fade_collider(const overlap *o, sup_collider_def *end, const sup_collider_def *lead) {
    const sup_param *param;
    for (uint32_t row = 0; (param = sup_param_at(SUP_DEF_COLLIDER, row)) != NULL; row++) {
        size_t width = param->type == SUP_PARAM_VEC3 ? 3 : 1;
        for (size_t k = 0; param->flags & SUP_PARAM_KEYED && k < o->count; k++) {
            overlap frame = {.count = 1, .shares = o->shares + k};
            fade_floats(&frame, (float *)((char *)&end[o->first + k] + param->offset),
                        (const float *)((const char *)&lead[k] + param->offset), width);
        }
    }
}

// Joints go where the faded nodes put them, so that bones keep their length.
static void fade_chains(const overlap *o) {
    const io_recording *end = o->bake->recording, *lead = o->lead_in->recording;
    for (uint32_t i = 0; i < end->chain_count; i++) {
        const io_recorded_chain *from = &end->chains[i], *to = &lead->chains[i];
        fade_floats(o, (float *)from->pin_centers, (const float *)to->pin_centers, 3);
        fade_floats(o, (float *)from->bones, (const float *)to->bones,
                    (from->bone_count + from->link_count) * sizeof(io_bone) / sizeof(float));
        fade_floats(o, (float *)from->points, (const float *)to->points,
                    3 * (size_t)from->joint_count);
    }
    sup_matrix *matrices = IO_ALLOCATE(sup_matrix, end->stage->node_count);
    for (size_t k = 0; end->chain_count > 0 && k + 1 < o->count; k++) {
        if (o->shares[k] == 0)
            continue;
        size_t frame = o->first + k;
        io_model_world_matrices(end->stage, end->transforms + frame * end->stage->node_count,
                                matrices);
        for (const io_recorded_chain *c = end->chains; c < end->chains + end->chain_count; c++)
            for (uint32_t j = 0; j < c->joint_count; j++)
                c->points[frame * c->joint_count + j] = dv3_round(matrices[c->joints[j]].origin);
    }
    free(matrices);
}

// Particles have no swing to keep time with, so theirs is the longest fade that there is room for.
static void fade_emitters(const overlap *o, bool drivers_loop) {
    const io_recording *end = o->bake->recording, *lead = o->lead_in->recording;
    choose_shares(o, INFINITY);
    uint32_t untouched = o->count > 1; // the first has no share of the lead-in
    io_particle_fade fade = {.frame_count = o->count - untouched,
                             .times = o->times + untouched,
                             .shares = o->shares + untouched,
                             .length = o->times[o->count - 1] - o->times[0],
                             .period = o->times[o->count - 1],
                             .pulls_back = !drivers_loop};
    for (uint32_t i = 0; i < end->emitter_count; i++)
        io_fade_particles(o->bake->recording, &end->emitters[i],
                          lead->emitters[i].frames + untouched, &fade);
}

void io_close_loop(io_recorder *bake, const io_recorder *lead_in, const io_log *log) {
    const io_recording *end = bake->recording, *lead = lead_in->recording;
    uint32_t count = lead->frame_count, first = end->frame_count - count;
    overlap o = {bake, lead_in, first, count, end->times + first, IO_ALLOCATE(float, count)};
    bool drivers_loop = io_check_loop(bake, log);
    choose_shares(&o, drivers_loop ? choose_fade(&o) : INFINITY);
    fade_transforms(&o, end->transforms, lead->transforms, end->stage->node_count);
    for (uint32_t i = 0; i < end->stage->node_count; i++)
        fade_floats(&o, end->morph_weights[i], lead->morph_weights[i],
                    io_model_morph_count(end->stage, i));
    for (uint32_t i = 0; i < end->body_count; i++)
        if (!bake->takes[i].split)
            fade_body(&o, &bake->takes[i].body, &lead_in->takes[i].body);
    for (uint32_t i = 0; i < end->collider_count; i++)
        fade_collider(&o, end->colliders[i].frames, lead->colliders[i].frames);
    fade_chains(&o);
    fade_emitters(&o, drivers_loop);
    free(o.shares);
}
