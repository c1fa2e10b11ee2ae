// Keeps bones and links out of colliders, and links from stretching, by changing velocities so
// that no gap closes in the substep to come.
#ifndef SUP_CHAIN_KERNELS_STICKS_H
#define SUP_CHAIN_KERNELS_STICKS_H

#include "chain/kernels/cells.h"
#include "collide/surface_kernel.h"

typedef struct stick_end {
    wide3 place, velocity;
    wide weight; // its inverse mass
} stick_end;

typedef struct stick {
    stick_end from, to;
    wide radius; // far below 0 in a lane that has none
    wide slack;
} stick;

#define NO_STICK (-1e15F)

WIDE_INLINE wide wide_between(wide a, wide low) {
    return wide_min(wide_max(a, low), wide_set(1));
}

// The least speed at which a gap may open: it may just close, and an overlap is eased out.
WIDE_INLINE wide least_parting(const sup_chain_job *job, wide gap, float easing) {
    wide closing = wide_mul(gap, wide_set(-1 / job->substep));
    return wide_min(closing,
                    wide_min(wide_mul(wide_abs(closing), wide_set(0.5F)), wide_set(easing)));
}

WIDE_INLINE wide3 surface_velocity(const sup_obstacle *obstacle, wide3 point) {
    wide3 arm = wide3_sub(point, wide3_set(obstacle->now.center));
    return wide3_add(wide3_set(obstacle->velocity), wide3_cross(wide3_set(obstacle->spin), arm));
}

// Acts `t` of the way along.
WIDE_INLINE bool push_at(const sup_chain_job *job, const sup_obstacle *obstacle, stick *s, wide t) {
    wide3 point = wide3_lerp(s->from.place, s->to.place, t);
    surface met = nearest_surface(obstacle->shape, &obstacle->now, point);
    wide3 rate = wide3_sub(wide3_lerp(s->from.velocity, s->to.velocity, t),
                           surface_velocity(obstacle, point));
    wide parting = wide3_dot(rate, met.normal);
    wide push =
        wide_sub(least_parting(job, wide_sub(met.distance, s->radius), obstacle->easing), parting);
    wide_mask touches = wide_positive(push);
    if (!wide_any(touches))
        return false;
    wide3 slide = wide3_sub(rate, wide3_scale(met.normal, parting));
    wide3 change = wide3_sub(wide3_scale(met.normal, push),
                             wide3_capped(slide, wide_mul(push, wide_set(obstacle->friction))));
    wide rest = wide_sub(wide_set(1), t);
    wide from_share = wide_mul(rest, s->from.weight), to_share = wide_mul(t, s->to.weight);
    wide mass = wide_inverse(
        wide_add_mul(wide_add_mul(wide_set(WIDE_TINY), from_share, rest), to_share, t));
    s->from.velocity = wide3_select(
        touches, wide3_add_scaled(s->from.velocity, change, wide_mul(from_share, mass)),
        s->from.velocity);
    s->to.velocity =
        wide3_select(touches, wide3_add_scaled(s->to.velocity, change, wide_mul(to_share, mass)),
                     s->to.velocity);
    return true;
}

// How far along a stick comes nearest to a box, once tilted.
static wide nearest_to_box(const sup_solid *box, const stick *s, float tilt) {
    wide3 span = wide3_sub(s->to.place, s->from.place),
          start = wide3_sub(s->from.place, wide3_set(box->center));
    wide t = wide_set(0.5F), stride = wide_set(0.25F),
         bias = wide_mul(wide3_length(span), wide_set(tilt));
    for (int halving = 0; halving < 9; halving++) {
        wide3 normal = box_surface(box, wide3_add_scaled(start, span, t)).normal;
        t = wide_sub(t, wide_with_sign(stride, wide_add(wide3_dot(normal, span), bias)));
        stride = wide_mul(stride, wide_set(0.5F));
    }
    return t;
}

// The same for a sphere or a capsule.
WIDE_INLINE wide nearest_along(const sup_obstacle *obstacle, const stick *s) {
    const sup_solid *solid = &obstacle->now;
    wide3 span = wide3_sub(s->to.place, s->from.place);
    wide3 to_core = wide3_sub(wide3_set(solid->center), s->from.place);
    wide squared = wide3_squared(span);
    if (obstacle->shape == SUP_COLLIDER_CAPSULE) {
        // A stick that lies along it is taken at its middle.
        wide3 axis = wide3_set(solid->axes[0]);
        wide rise = wide3_dot(span, axis), offset = wide3_dot(to_core, axis);
        wide bias = wide_mul(squared, wide_set(1e-3F));
        wide t = wide_div(wide_add_mul(wide_sub(wide3_dot(to_core, span), wide_mul(offset, rise)),
                                       bias, wide_set(0.5F)),
                          wide_add(wide_sub(squared, wide_mul(rise, rise)), bias));
        wide along = wide_sub(wide_mul(wide_saturate(t), rise), offset);
        to_core = wide3_add_scaled(to_core, axis, wide_clamp(along, wide_set(solid->half.x)));
    }
    return wide_div(wide3_dot(to_core, span), squared);
}

// Nothing can push a head. Close to one a push has little lever, and if the head is inside the
// collider, so must some of its bone be.
WIDE_INLINE wide least_along(const sup_obstacle *obstacle, const stick *s) {
    wide depth = wide_sub(s->radius,
                          nearest_surface(obstacle->shape, &obstacle->now, s->from.place).distance);
    wide share =
        wide_div(wide_max(depth, wide_zero()), wide3_length(wide3_sub(s->to.place, s->from.place)));
    return wide_add_mul(wide_set(0.2F), share, wide_set(4));
}

typedef enum stick_kind { FIRST_BONE, LATER_BONE, LINK } stick_kind;

static bool push_stick(const sup_chain_job *job, uint64_t near, stick_kind kind, stick *s) {
    bool pushed = false;
    for (; near; near &= near - 1) {
        const sup_obstacle *obstacle = &job->obstacles[lowest_bit(near)];
        bool bulges = obstacle->shape != SUP_COLLIDER_PLANE && !obstacle->now.inside;
        if (bulges) {
            wide least = kind == FIRST_BONE ? least_along(obstacle, s) : wide_zero();
            bool is_box = obstacle->shape == SUP_COLLIDER_BOX;
            for (int side = 0; side <= is_box; side++) {
                wide t = is_box ? nearest_to_box(&obstacle->now, s,
                                                 side ? -SUP_STICK_TILT : SUP_STICK_TILT)
                                : nearest_along(obstacle, s);
                pushed |= push_at(job, obstacle, s, wide_between(t, least));
            }
        }
        if (kind != LINK && !(bulges && obstacle->shape == SUP_COLLIDER_SPHERE))
            pushed |= push_at(job, obstacle, s, wide_set(1));
    }
    return pushed;
}

// A bit for each obstacle that it may touch in the step.
WIDE_INLINE uint64_t sift_stick(const sup_chain_job *job, const stick *s) {
    wide half = wide_set(0.5F);
    wide3 middle = wide3_lerp(s->from.place, s->to.place, half);
    wide3 velocity = wide3_lerp(s->from.velocity, s->to.velocity, half);
    wide reach = wide_add_mul(wide_add(s->radius, s->slack),
                              wide3_length(wide3_sub(s->to.place, s->from.place)), half);
    uint64_t near = 0;
    for (uint32_t i = 0; i < job->obstacle_count; i++) {
        const sup_obstacle *obstacle = &job->obstacles[i];
        wide speed = wide3_length(wide3_sub(velocity, surface_velocity(obstacle, middle)));
        wide margin = wide_add_mul(wide_set(obstacle->sweep), speed, wide_set(job->step));
        wide distance = nearest_surface(obstacle->shape, &obstacle->now, middle).distance;
        near |= (uint64_t)wide_any(wide_less(distance, wide_add(reach, margin))) << i;
    }
    return near;
}

WIDE_INLINE stick_end end_of_bone(const sup_chain_job *job, uint32_t r, uint32_t lane) {
    return (stick_end){GET3(job->rows[r].tip), GET3(job->rows[r].velocity),
                       GET(job->asset->rows[r].inverse_mass)};
}

WIDE_INLINE stick bone_stick(const sup_chain_job *job, uint32_t r, uint32_t lane) {
    return (stick){end_of_bone(job, r - 1, lane), end_of_bone(job, r, lane),
                   wide_select(has_bone(&job->asset->rows[r], lane), GET(job->work[r].radius),
                               wide_set(NO_STICK)),
                   GET(job->work[r].slack)};
}

static uint64_t sift_bones(const sup_chain_job *job, const sup_bundle_of_bones *bundle) {
    uint64_t all = 0;
    DOWN_THE_BONES (r, bundle) {
        job->work[r].near = 0;
        EACH_GROUP (lane, bundle->strand_count) {
            stick s = bone_stick(job, r, lane);
            job->work[r].near |= sift_stick(job, &s);
        }
        all |= job->work[r].near;
    }
    return all;
}

static bool push_bones(const sup_chain_job *job, const sup_bundle_of_bones *bundle) {
    bool pushed = false;
    DOWN_THE_BONES (r, bundle)
        EACH_GROUP (lane, job->work[r].near ? bundle->strand_count : 0) {
            stick s = bone_stick(job, r, lane);
            if (!push_stick(job, job->work[r].near,
                            r == bundle->first_row + 1 ? FIRST_BONE : LATER_BONE, &s))
                continue;
            PUT3(job->rows[r - 1].velocity, s.from.velocity);
            PUT3(job->rows[r].velocity, s.to.velocity);
            pushed = true;
        }
    return pushed;
}

// A batch of links, copied out of the rows.
typedef struct link_lanes {
    _Alignas(64) sup_floats places[2][3], velocities[2][3], weights[2], radius, slack;
} link_lanes;

static void gather_links(const sup_chain_job *job, const sup_link_batch *batch, link_lanes *links) {
    for (uint32_t i = 0; i < SUP_LANES; i++) {
        uint32_t real = min_u(i, batch->count - 1), cells[2] = {batch->from[real], batch->to[real]};
        for (int end = 0; end < 2; end++) {
            lane_put_vec3(&links->places[end][0][i], SUP_CELL_V3(job->rows, tip, cells[end]));
            lane_put_vec3(&links->velocities[end][0][i],
                          SUP_CELL_V3(job->rows, velocity, cells[end]));
            links->weights[end][i] = SUP_CELL(job->asset->rows, inverse_mass, cells[end]);
        }
        links->radius[i] =
            (SUP_CELL(job->work, radius, cells[0]) + SUP_CELL(job->work, radius, cells[1])) / 2;
        links->slack[i] = SUP_CELL(job->work, slack, cells[0]);
    }
}

WIDE_INLINE stick link_stick(const link_lanes *links, uint32_t lane) {
    return (stick){{GET3(links->places[0]), GET3(links->velocities[0]), GET(links->weights[0])},
                   {GET3(links->places[1]), GET3(links->velocities[1]), GET(links->weights[1])},
                   GET(links->radius),
                   GET(links->slack)};
}

static uint64_t sift_links(const sup_chain_job *job, const sup_link_batch *batch) {
    link_lanes links;
    uint64_t near = 0;
    gather_links(job, batch, &links);
    EACH_GROUP (lane, batch->count) {
        stick s = link_stick(&links, lane);
        near |= sift_stick(job, &s);
    }
    return near;
}

WIDE_INLINE bool limit_stretch(const sup_chain_job *job, stick *s, wide most) {
    wide3 span = wide3_sub(s->to.place, s->from.place);
    wide length = wide3_length(span);
    wide3 along = wide3_scale(span, wide_inverse(length));
    wide excess = wide_add(wide3_dot(wide3_sub(s->to.velocity, s->from.velocity), along),
                           least_parting(job, wide_sub(most, length), job->link_easing));
    wide_mask is_taut = wide_positive(excess);
    wide3 pull = wide3_scale(along, wide_div(excess, wide_add(s->from.weight, s->to.weight)));
    s->from.velocity = wide3_select(
        is_taut, wide3_add_scaled(s->from.velocity, pull, s->from.weight), s->from.velocity);
    s->to.velocity = wide3_select(
        is_taut, wide3_sub(s->to.velocity, wide3_scale(pull, s->to.weight)), s->to.velocity);
    return wide_any(is_taut);
}

static bool solve_links(const sup_chain_job *job, const sup_link_batch *batch,
                        const sup_link_work *work) {
    link_lanes links;
    bool changed = false;
    gather_links(job, batch, &links);
    EACH_GROUP (lane, batch->count) {
        stick s = link_stick(&links, lane);
        changed |= limit_stretch(job, &s, GET(work->length));
        changed |= push_stick(job, work->near, LINK, &s);
        PUT3(links.velocities[0], s.from.velocity);
        PUT3(links.velocities[1], s.to.velocity);
    }
    for (uint32_t i = 0; changed && i < batch->count; i++) {
        lane_put_vec3(SUP_CELL_AT(job->rows, velocity, batch->from[i]),
                      lane_vec3(&links.velocities[0][0][i]));
        lane_put_vec3(SUP_CELL_AT(job->rows, velocity, batch->to[i]),
                      lane_vec3(&links.velocities[1][0][i]));
    }
    return changed;
}

#endif
