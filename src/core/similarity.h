// Frames that keep angles, as the joints of a chain are taken to be.
#ifndef SUP_CORE_SIMILARITY_H
#define SUP_CORE_SIMILARITY_H

#include "core/lanes.h"
#include "core/math.h"

// A negative scale mirrors through the origin, so every mirror is that and a rotation.
typedef struct sup_similarity {
    sup_vec3 position;
    float scale;
    sup_quat rotation;
} sup_similarity;

// Several, as kernels gather them. A place's w is its scale.
typedef struct sup_frames {
    sup_float4 *places, *turns;
} sup_frames;

static inline sup_float4 quat_pack(sup_quat q) {
    return (sup_float4){q.x, q.y, q.z, q.w};
}

static inline sup_quat quat_unpack(sup_float4 q) {
    return (sup_quat){q.x, q.y, q.z, q.w};
}

static inline sup_similarity frames_get(sup_frames frames, uint32_t i) {
    return (sup_similarity){xyz(frames.places[i]), frames.places[i].w,
                            quat_unpack(frames.turns[i])};
}

static inline void frames_put(sup_frames frames, uint32_t i, sup_similarity frame) {
    frames.places[i] = with_w(frame.position, frame.scale);
    frames.turns[i] = quat_pack(frame.rotation);
}

static inline sup_similarity similarity_identity(void) {
    return (sup_similarity){{0, 0, 0}, 1, {0, 0, 0, 1}};
}

// Scales of unequal size are taken at their mean.
static inline sup_similarity similarity_of(sup_vec3 position, sup_quat rotation, sup_vec3 scale) {
    if (scale.x == scale.y && scale.x == scale.z)
        return (sup_similarity){position, scale.x, rotation};
    bool x = scale.x < 0, y = scale.y < 0, z = scale.z < 0;
    float size = (fabsf(scale.x) + fabsf(scale.y) + fabsf(scale.z)) / 3;
    if (x != y || x != z) // half a turn about the axis whose sign is the odd one
        rotation = quat_multiply(rotation, (sup_quat){y == z, x == z, x == y, 0});
    return (sup_similarity){position, (x != y) != z ? -size : size, rotation};
}

static inline sup_similarity similarity_of_matrix(const sup_matrix *matrix, sup_dvec3 origin) {
    sup_transform parts = sup_transform_from_matrix(matrix);
    return similarity_of(dv3_relative(matrix->origin, origin), parts.rotation, parts.scale);
}

static inline sup_matrix similarity_matrix(const sup_similarity *frame, sup_dvec3 origin) {
    return sup_matrix_from_transform(&(sup_transform){dv3_offset(origin, frame->position),
                                                      frame->rotation, v3_all(frame->scale)});
}

static inline sup_vec3 similarity_direction(const sup_similarity *frame, sup_vec3 a) {
    return v3_scale(quat_rotate(frame->rotation, a), frame->scale);
}

static inline sup_vec3 similarity_point(const sup_similarity *frame, sup_vec3 point) {
    return v3_add(frame->position, similarity_direction(frame, point));
}

// Applies `inner` first.
static inline sup_similarity similarity_multiply(sup_similarity outer, sup_similarity inner) {
    return (sup_similarity){similarity_point(&outer, inner.position), outer.scale * inner.scale,
                            quat_multiply(outer.rotation, inner.rotation)};
}

// What is scaled to nothing keeps its size.
static inline sup_similarity similarity_invert(sup_similarity frame) {
    sup_similarity inverse = {{0, 0, 0},
                              fabsf(frame.scale) > 1e-20F ? 1 / frame.scale : 1,
                              quat_conjugate(frame.rotation)};
    inverse.position = similarity_direction(&inverse, v3_scale(frame.position, -1));
    return inverse;
}

// A mirror happens at once.
static inline sup_similarity similarity_lerp(sup_similarity a, sup_similarity b, float t) {
    if (t >= 1 || a.scale * b.scale < 0)
        return b;
    return (sup_similarity){v3_lerp(a.position, b.position, t), lerp_f(a.scale, b.scale, t),
                            sup_quat_slerp(a.rotation, b.rotation, t)};
}

#endif
