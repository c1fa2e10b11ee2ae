// A tick of VRM spring bones, by the algorithm in VRMC_springBone 1.0.
#ifndef SUP_CHAIN_KERNELS_SPRINGS_H
#define SUP_CHAIN_KERNELS_SPRINGS_H

#include "chain/kernels/cells.h"

enum { IS_NARROW = WIDE_LANES == 4 };

// Each stage of a bone waits for the one before, so this many groups of lanes take turns.
enum { SPRING_GROUPS = IS_NARROW ? 12 : 6 };

// A group of lanes, on its way down its strands.
typedef struct spring_bones {
    wide4 place; // of the heads, and in w their scale
    wide4 parent_turn;
    wide side; // -1 where a mirror has turned the joint's space inside out, else 1
    wide length, growth, radius;
    wide3 last_tail, direction, tail;
    wide4 swing;
    wide shrink;                 // that gives the direction, and then the swing, unit length
    const sup_limit_row *limits; // or null
    uint32_t row, end_row, lane;
} spring_bones;

WIDE_INLINE wide3 within_cone(wide3 to, wide cosine, wide sine) {
    wide3 across = wide3_unit((wide3){to.x, wide_zero(), wide_add(to.z, wide_set(1e-12F))});
    return wide3_select(wide_less(to.y, cosine),
                        (wide3){wide_mul(across.x, sine), cosine, wide_mul(across.z, sine)}, to);
}

// Pitch is atan2(z, y) and yaw is asin(x). A hinge has no yaw.
WIDE_INLINE wide3 within_pitch_and_yaw(wide3 to, wide cosine, wide sine, wide yaw_sine) {
    wide3 pitch = wide3_unit((wide3){wide_zero(), wide_add(to.y, wide_set(1e-12F)), to.z});
    pitch = wide3_select(wide_less(pitch.y, cosine),
                         (wide3){wide_zero(), cosine, wide_with_sign(sine, to.z)}, pitch);
    wide x = wide_clamp(to.x, yaw_sine), rest = wide_sqrt(wide_sub(wide_set(1), wide_mul(x, x)));
    return (wide3){x, wide_mul(pitch.y, rest), wide_mul(pitch.z, rest)};
}

WIDE_INLINE wide3 within_limits(const spring_bones *bones, uint32_t lane, wide3 direction) {
    const sup_limit_row *limits = bones->limits;
    wide4 frame = wide_quat_multiply(bones->parent_turn, GET4(limits->frame));
    wide3 to = wide3_scale(wide_quat_rotate(wide_quat_conjugate(frame), direction), bones->side);
    wide kind = GET(limits->kind), cosine = GET(limits->angle[0]), sine = GET(limits->angle[1]);
    to = wide3_select(wide_less(kind, wide_set(SUP_VRM_HINGE)), within_cone(to, cosine, sine),
                      within_pitch_and_yaw(to, cosine, sine, GET(limits->yaw_sine)));
    return wide3_select(wide_positive(kind), wide3_scale(wide_quat_rotate(frame, to), bones->side),
                        direction);
}

// The direction that a bone takes to come nearest to a unit vector.
WIDE_INLINE wide3 allowed_toward(const spring_bones *bones, wide3 direction) {
    return bones->limits ? within_limits(bones, bones->lane, direction) : direction;
}

WIDE_INLINE void point_bones(spring_bones *bones, wide3 direction) {
    bones->direction = direction;
    bones->tail = wide3_add_scaled(bones->place.xyz, direction, bones->length);
}

// Returns false if it pushes no lane. Otherwise, where it `hits`, `toward` points from the head to
// where the tail is pushed.
WIDE_INLINE bool push_tail(const sup_spring_collider *collider, const spring_bones *bones,
                           wide hit_radius, wide3 *toward, wide_mask *hits) {
    wide3 away = wide3_sub(bones->tail, wide3_set(collider->start));
    wide3 span = wide3_set(collider->span);
    wide radius = wide_mul(hit_radius, bones->growth);
    wide_mask is_listed = wide_less(wide_set(-0.5F), hit_radius);
    if (collider->shape == SUP_VRM_PLANE) {
        wide depth = wide_select(is_listed, wide_sub(radius, wide3_dot(away, span)), wide_zero());
        *hits = wide_positive(depth);
        *toward = wide3_add_scaled(wide3_scale(bones->direction, bones->length), span, depth);
        return wide_any(*hits);
    }
    if (collider->shape == SUP_VRM_CAPSULE) {
        wide along = wide_mul(wide3_dot(away, span), wide_set(collider->inverse_span));
        away = wide3_sub(away, wide3_scale(span, wide_saturate(along)));
    }
    wide own = wide_set(collider->radius), squared = wide3_dot(away, away), wall;
    if (collider->inside) {
        wall = wide_sub(own, radius);
        *hits = wide_less(wide_select(is_listed, wide_mul(wall, wide_abs(wall)), squared), squared);
    } else {
        wall = wide_add(own, radius);
        *hits = wide_less(squared, wide_select(is_listed, wide_mul(wall, wall), wide_zero()));
    }
    if (!wide_any(*hits))
        return false;
    wide distance = wide_sqrt(wide_add(squared, wide_set(WIDE_TINY)));
    *toward = wide3_add_scaled(wide3_scale(bones->direction, bones->length), away,
                               wide_sub(wide_div(wall, distance), wide_set(1)));
    return true;
}

// Most tails miss most colliders, so that is found out with as little as it takes.
WIDE_INLINE bool may_push(const sup_spring_collider *collider, bool has_span, wide3 tail,
                          wide radius) {
    wide3 away = wide3_sub(tail, wide3_set(collider->start));
    if (has_span) {
        wide3 span = wide3_set(collider->span);
        wide along = wide_mul(wide3_dot(away, span), wide_set(collider->inverse_span));
        away = wide3_sub(away, wide3_scale(span, wide_saturate(along)));
    }
    wide wall = wide_add(wide_set(collider->reach), radius);
    return wide_any(wide_less(wide3_dot(away, away), wide_mul(wall, wall)));
}

WIDE_INLINE void avoid_collider(const sup_spring_collider *collider, const sup_collider_slot *slot,
                                spring_bones *bones) {
    wide3 toward;
    wide_mask hits;
    if (push_tail(collider, bones, wide_load(slot->hit_radius + bones->lane), &toward, &hits))
        point_bones(
            bones, wide3_select(hits, allowed_toward(bones, wide3_unit(toward)), bones->direction));
}

WIDE_INLINE void avoid_colliders(const sup_chain_job *job, spring_bones *bones) {
    const sup_vrm_row *spring = &job->asset->springs[bones->row];
    const sup_spring_collider *colliders = job->spring_colliders;
    const sup_collider_slot *slot = job->asset->slots + spring->first_slot;
    wide radius = bones->radius;
    wide3 tail = bones->tail;
    for (const sup_collider_slot *end = slot + spring->slot_count; slot < end; slot++) {
        const sup_spring_collider *collider = &colliders[slot->collider];
        if (!may_push(collider, collider->shape != SUP_VRM_SPHERE, tail, radius))
            continue;
        avoid_collider(collider, slot, bones);
        tail = bones->tail;
    }
}

// A bit for each group that it may push.
WIDE_INLINE uint32_t groups_near(const sup_spring_collider *collider, bool has_span,
                                 const spring_bones *first, const spring_bones *end) {
    uint32_t near = 0;
    for (const spring_bones *bones = end; bones > first; bones--)
        near = 2 * near + may_push(collider, has_span, bones[-1].tail, bones[-1].radius);
    return near;
}

// Narrow groups of one row meet each collider together, so that it is read once and none waits for
// its own last push. Returns the first group of another row.
WIDE_INLINE spring_bones *avoid_together(const sup_chain_job *job, spring_bones *first,
                                         const spring_bones *limit) {
    spring_bones *end = first + 1;
    while (end < limit && end->row == first->row)
        end++;
    const sup_vrm_row *spring = &job->asset->springs[first->row];
    const sup_collider_slot *slot = job->asset->slots + spring->first_slot;
    for (const sup_collider_slot *last = slot + spring->slot_count; slot < last; slot++) {
        const sup_spring_collider *collider = &job->spring_colliders[slot->collider];
        uint32_t near = collider->shape == SUP_VRM_SPHERE ? groups_near(collider, false, first, end)
                                                          : groups_near(collider, true, first, end);
        EACH_BIT (i, near)
            avoid_collider(collider, slot, first + i);
    }
    return end;
}

// Each stage asks for a part of the same row of the next chain.
WIDE_INLINE void prefetch_next(const sup_chain_job *job, const spring_bones *bones, size_t offset,
                               size_t size) {
    if (bones->lane == 0 && bones->row < job->ahead.count)
        prefetch_readable((const char *)&job->ahead.rows[bones->row] + offset, size);
}

// Where the tails were, and how fast, once their centres have carried them.
WIDE_INLINE wide3 recall_tails(const sup_chain_job *job, uint32_t r, uint32_t lane,
                               wide3 *velocity) {
    wide3 tail = GET3(job->rows[r].tip);
    *velocity = GET3(job->rows[r].velocity);
    if (job->asset->center_count == 1)
        return wide3_add(tail, wide3_set(job->shift));
    const uint32_t *centers = job->asset->springs[r].center + lane;
    wide4 place = wide4_gather(job->center_moves.places, centers);
    wide4 turn = wide4_gather(job->center_moves.turns, centers);
    *velocity = wide3_scale(wide_quat_rotate(turn, *velocity), place.w);
    return wide3_add_scaled(place.xyz, wide_quat_rotate(turn, tail), place.w);
}

// Moves on from their parents' place to their own.
WIDE_INLINE void hang_bones(const sup_chain_job *job, spring_bones *bones) {
    const sup_chain_asset *asset = job->asset;
    uint32_t r = bones->row, lane = bones->lane;
    const sup_vrm_row *spring = &asset->springs[r];
    prefetch_next(job, bones, offsetof(sup_chain_row, tip), sizeof job->rows->tip);
    wide4 place = bones->place;
    if (spring->is_at_tail && job->locals.places == asset->rest_frames.places) {
        bones->place.xyz = bones->tail;
    } else {
        place = place_below(place, bones->parent_turn,
                            wide4_gather(job->locals.places, asset->rows[r].joint + lane));
        bones->place = place;
        bones->side = wide_with_sign(wide_set(1), place.w);
    }
    bones->length = wide_mul(GET(spring->length), wide_abs(place.w));
    bones->growth = wide_mul(GET(asset->rows[r].growth), wide_abs(place.w));
    bones->radius = wide_mul(GET(spring->hit_radius), bones->growth);
    bones->limits = spring->limits == SUP_NONE ? NULL : &asset->limits[spring->limits];
}

// By inertia, stiffness and gravity. A stage ends with its root and division, which nothing then
// waits for.
WIDE_INLINE void swing_bones(const sup_chain_job *job, spring_bones *bones) {
    uint32_t r = bones->row, lane = bones->lane;
    const sup_vrm_row *spring = &job->asset->springs[r];
    wide tick = wide_set(1.0F / SUP_VRM_RATE);
    wide3 axis = GET3(spring->axis), velocity, tail = recall_tails(job, r, lane, &velocity);
    wide3 pull = wide3_add_scaled(GET3(spring->gravity), wide_quat_rotate(bones->parent_turn, axis),
                                  wide_mul(GET(spring->stiffness), bones->side));
    velocity = wide3_add_scaled(wide3_scale(velocity, GET(spring->keep)), pull, bones->growth);
    if (job->sway.is_on) {
        velocity = wide3_add_scaled(velocity, sway_push(&job->sway, tail), tick);
        tail = wide3_add_scaled(tail, sway_drift(&job->sway, tail, GET(job->asset->rows[r].depth)),
                                tick);
    }
    if (job->speed_limit < INFINITY)
        velocity = wide3_capped(velocity, wide_set(job->speed_limit));
    bones->last_tail = tail;
    bones->direction = wide3_sub(wide3_add_scaled(tail, velocity, tick), bones->place.xyz);
    bones->shrink = wide_inverse(wide3_length(bones->direction));
}

// The shortest turn from the rest pose, as yet of any length.
WIDE_INLINE void find_swings(const sup_chain_job *job, spring_bones *bones) {
    uint32_t lane = bones->lane;
    prefetch_next(job, bones, offsetof(sup_chain_row, velocity), sizeof job->rows->velocity);
    wide3 from = GET3(job->asset->springs[bones->row].axis);
    wide3 to = wide3_scale(
        wide_quat_rotate((wide4){bones->parent_turn.xyz, wide_negate(bones->parent_turn.w)},
                         bones->direction),
        bones->side);
    wide4 swing = wide_quat_rough_arc(from, to);
    bones->swing = swing;
    bones->shrink =
        wide_inverse(wide_sqrt(wide_add(wide_quat_dot(swing, swing), wide_set(WIDE_TINY))));
}

// Stores their state, and makes them the parents of the next row.
WIDE_INLINE wide keep_bones(const sup_chain_job *job, spring_bones *bones, wide check) {
    prefetch_next(job, bones,
                  offsetof(sup_chain_row, swings) + job->newest * sizeof *job->rows->swings,
                  sizeof *job->rows->swings);
    uint32_t r = bones->row++, lane = bones->lane;
    sup_chain_row *row = &job->rows[r];
    wide3 velocity = wide3_scale(wide3_sub(bones->tail, bones->last_tail), wide_set(SUP_VRM_RATE));
    const sup_vrm_row *spring = &job->asset->springs[r];
    wide4 own =
        spring->is_unturned ? bones->swing : wide_quat_multiply(bones->swing, GET4(spring->rest));
    own = (wide4){wide3_scale(own.xyz, bones->shrink), wide_mul(own.w, bones->shrink)};
    PUT3(row->tip, bones->tail);
    PUT3(row->velocity, velocity);
    PUT4(row->swings[job->newest], own);
    bones->parent_turn = wide_quat_multiply(bones->parent_turn, own);
    return add_to_check(check, has_bone(&job->asset->rows[r], lane), velocity, own);
}

// The longest come first.
static bool tick_groups(const sup_chain_job *job, spring_bones *groups, uint32_t count) {
    wide check = wide_zero();
    while (count > 0) {
        for (uint32_t i = 0; i < count; i++) {
            hang_bones(job, &groups[i]);
            swing_bones(job, &groups[i]);
        }
        for (spring_bones *bones = groups; bones < groups + count; bones++)
            point_bones(bones, allowed_toward(bones, wide3_scale(bones->direction, bones->shrink)));
        for (spring_bones *bones = groups; bones < groups + count;)
            if (IS_NARROW)
                bones = avoid_together(job, bones, groups + count);
            else
                avoid_colliders(job, bones++);
        for (uint32_t i = 0; i < count; i++)
            find_swings(job, &groups[i]);
        for (uint32_t i = 0; i < count; i++)
            check = keep_bones(job, &groups[i], check);
        while (count > 0 && groups[count - 1].row == groups[count - 1].end_row)
            count--;
    }
    return passes(check);
}

static bool tick_generation(const sup_chain_job *job, uint32_t generation) {
    spring_bones groups[SPRING_GROUPS];
    uint32_t count = 0;
    bool is_finite = true;
    SUP_EACH_BUNDLE (bundle, job->asset, generation)
        EACH_GROUP (lane, bundle->strand_count) {
            spring_bones *bones = &groups[count++];
            bones->place = wide4_gather(job->supports.places, bundle->support + lane);
            bones->parent_turn = wide4_gather(job->supports.turns, bundle->support + lane);
            bones->row = bundle->first_row + 1;
            bones->end_row = bundle->end_row;
            bones->lane = lane;
            if (count == SPRING_GROUPS) {
                is_finite &= tick_groups(job, groups, count);
                count = 0;
            }
        }
    return tick_groups(job, groups, count) && is_finite;
}

#endif
