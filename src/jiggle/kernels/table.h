// The step of a jiggle, and what it shows. Included once for each instruction set, after its wide
// type. shaders/ has the same step for the GPU.
#ifndef SUP_JIGGLE_KERNELS_TABLE_H
#define SUP_JIGGLE_KERNELS_TABLE_H

#include "core/wide/output.h"
#include "inertia/sway_kernel.h"
#include "jiggle/job.h"

typedef struct oscillator {
    wide stiffness, damping, reach, fall, firmness;
} oscillator;

typedef struct particle {
    wide3 offset, rate;
} particle;

WIDE_INLINE wide3 map_by(const sup_affine *map, wide3 place) {
    return wide3_add(wide3_combine(map->axes, place), wide3_set(map->origin));
}

WIDE_INLINE oscillator oscillator_at(const sup_jiggle_job *job, uint32_t r, uint32_t lane) {
    const sup_oscillator *all = &job->oscillator;
    if (!job->oscillators)
        return (oscillator){wide_set(all->stiffness), wide_set(all->damping), wide_set(all->reach),
                            wide_set(all->fall), wide_set(all->firmness)};
    const sup_oscillator_row *row = &job->oscillators[r];
    return (oscillator){GET(row->stiffness), GET(row->damping), GET(row->reach), GET(row->fall),
                        GET(row->firmness)};
}

WIDE_INLINE particle particle_at(const sup_jiggle_job *job, uint32_t r, uint32_t lane) {
    particle p = {GET3(job->rows[r].offset), GET3(job->rows[r].rate)};
    if (!job->turn.is_on)
        return p;
    return (particle){wide3_combine(job->turn.offsets, p.offset),
                      wide3_combine(job->turn.rates, p.rate)};
}

// The row's places as they are now, which for a skin are copied to `room`.
WIDE_INLINE const sup_vector_row *places_of(const sup_jiggle_job *job, uint32_t r,
                                            sup_vector_row *room) {
    if (!job->posed)
        return &job->places[r];
    for (uint32_t i = 0, v = r * SUP_LANES; i < SUP_LANES; i++, v++)
        lane_put_vec3(&room->xyz[0][i], v < job->count ? job->posed[v] : v3_all(0));
    return room;
}

// What to take off an offset for its vertex to be as far from the pivot as its place is.
WIDE_INLINE wide3 off_length(wide3 arm, wide3 offset) {
    wide3 swung = wide3_add(arm, offset);
    wide length = wide3_length(swung), sum = wide_add(length, wide3_length(arm));
    return wide3_scale(swung, wide_div(wide3_dot(offset, wide3_add(arm, swung)),
                                       wide_add_mul(wide_set(WIDE_TINY), sum, length)));
}

// Shortens an offset. As far as it keeps its length, it goes back round the pivot to do so.
WIDE_INLINE void limit_offset(particle *p, wide3 arm, wide keep, wide most) {
    wide length = wide3_length(p->offset), share = wide_div(most, length);
    wide_mask is_past = wide_less(most, length);
    if (!wide_any(is_past))
        return;
    wide3 out = wide3_unit(arm), away = wide3_scale(p->offset, wide_inverse(length));
    wide radial = wide3_dot(p->offset, out);
    wide3 across = wide3_unit(wide3_sub(p->offset, wide3_scale(out, radial)));
    radial =
        wide_mul(wide_mul(radial, share), wide_add_mul(wide_sub(wide_set(1), keep), keep, share));
    wide rest =
        wide_sqrt(wide_max(wide_sub(wide_mul(most, most), wide_mul(radial, radial)), wide_zero()));
    p->offset =
        wide3_select(is_past, wide3_add_scaled(wide3_scale(out, radial), across, rest), p->offset);
    p->rate = wide3_select(
        is_past,
        wide3_sub(p->rate, wide3_scale(away, wide_max(wide3_dot(p->rate, away), wide_zero()))),
        p->rate);
}

WIDE_INLINE bool keeps_length(const sup_jiggle_job *job) {
    return job->keep_length.weights || job->keep_length.to > 0;
}

WIDE_INLINE wide most_offset(const sup_jiggle_job *job, uint32_t r, uint32_t lane) {
    return wide_mul(curve_at(&job->max_offset, r, lane), wide_set(job->size));
}

WIDE_INLINE wide3 gravity_at(const sup_jiggle_job *job, uint32_t r, uint32_t lane) {
    return wide3_scale(wide3_set(job->gravity), curve_at(&job->gravity_scale, r, lane));
}

// Returns the felt velocity of the places, and in `last` what it was in the step before.
WIDE_INLINE wide3 follow_places(const sup_jiggle_job *job, const sup_jiggle_motion *motion,
                                uint32_t r, uint32_t lane, wide3 place, wide3 *last) {
    wide3 velocity = map_by(&motion->velocity, place), before = GET3(job->places[r].xyz);
    *last = map_by(&motion->last_velocity, before);
    if (motion->had_extras)
        *last = wide3_add(*last, wide3_combine(job->turn.rates, GET3(motion->extras[r].xyz)));
    if (!motion->has_extras)
        return velocity;
    wide3 extra = wide3_scale(wide3_combine(motion->last_axes, wide3_sub(place, before)),
                              wide_set(1 / job->step));
    extra = wide3_sub(extra, sway_drift(&motion->sway, map_by(&job->arm, place),
                                        GET(motion->depths + r * SUP_LANES)));
    PUT3(motion->extras[r].xyz, extra);
    PUT3(job->places[r].xyz, place);
    return wide3_add(velocity, extra);
}

WIDE_INLINE particle oscillate(particle p, const oscillator *o, wide3 push) {
    wide3 pull = wide3_sub(push, wide3_scale(p.offset, o->stiffness));
    wide kept =
        wide_sub(wide_set(1), wide_add_mul(wide_mul(o->stiffness, o->fall), o->damping, o->reach));
    return (particle){wide3_add_scaled(wide3_add_scaled(p.offset, p.rate, o->reach), pull, o->fall),
                      wide3_add_scaled(wide3_scale(p.rate, kept), pull, o->reach)};
}

// An implicit spring along the arm, which with the oscillator's leaves 1 - keep of a steady
// stretch.
WIDE_INLINE void hold_length(particle *p, wide3 arm, wide keep, wide firmness, float step) {
    firmness = wide_mul(keep, firmness);
    wide3 excess = wide3_scale(off_length(arm, p->offset),
                               wide_div(firmness, wide_add(firmness, wide_sub(wide_set(1), keep))));
    p->offset = wide3_sub(p->offset, excess);
    p->rate = wide3_add_scaled(p->rate, excess, wide_set(-1 / step));
}

// The felt travel in the step, and the felt velocity after it.
WIDE_INLINE void limit_speed(particle *p, wide3 start, wide3 velocity, float limit, float step) {
    wide3 moved = wide3_scale(velocity, wide_set(step));
    wide3 travel =
        wide3_capped(wide3_add(wide3_sub(p->offset, start), moved), wide_set(limit * step));
    p->offset = wide3_add(start, wide3_sub(travel, moved));
    p->rate = wide3_sub(wide3_capped(wide3_add(p->rate, velocity), wide_set(limit)), velocity);
}

WIDE_INLINE particle step_lanes(const sup_jiggle_job *job, const sup_jiggle_motion *motion,
                                uint32_t r, uint32_t lane, wide3 place) {
    particle p = particle_at(job, r, lane);
    oscillator o = oscillator_at(job, r, lane);
    wide3 last, velocity = follow_places(job, motion, r, lane, place, &last), start = p.offset;
    wide3 arm = map_by(&job->arm, place), push = gravity_at(job, r, lane);
    if (!motion->is_waking)
        p.rate = wide3_add(p.rate, wide3_sub(last, velocity));
    if (motion->sway.is_on) // at its place: a pull that grew with the offset could beat the spring
        push = wide3_add(push, sway_push(&motion->sway, arm));
    p = oscillate(p, &o, push);
    if (motion->speed_limit < INFINITY)
        limit_speed(&p, start, velocity, motion->speed_limit, job->step);
    wide keep = curve_at(&job->keep_length, r, lane);
    if (keeps_length(job))
        hold_length(&p, arm, keep, o.firmness, job->step);
    if (job->size > 0)
        limit_offset(&p, arm, keep, most_offset(job, r, lane));
    return (particle){wide3_flushed(p.offset), wide3_flushed(p.rate)};
}

WIDE_INLINE void prefetch_rows(const sup_jiggle_job *job, uint32_t r, size_t size, bool places) {
    prefetch_ahead(&job->rows[r], sizeof *job->rows, size);
    if (places)
        prefetch_ahead(&job->places[r], sizeof *job->places, sizeof *job->places);
}

// The copies tell the compiler that the rows do not hold the job.
WIDE_INLINE bool step_copies(const sup_jiggle_job job, const sup_jiggle_motion motion) {
    sup_vector_row room;
    wide check = wide_zero();
    for (uint32_t r = job.first / SUP_LANES; r * SUP_LANES < job.count; r++) {
        const sup_vector_row *places = places_of(&job, r, &room);
        prefetch_rows(&job, r, sizeof *job.rows, true);
        EACH_GROUP (lane, SUP_LANES) {
            particle p = step_lanes(&job, &motion, r, lane, GET3(places->xyz));
            PUT3(job.rows[r].offset, p.offset);
            PUT3(job.rows[r].rate, p.rate);
            wide any = wide3_dot(p.offset, p.rate);
            check = wide_add(check, wide_sub(any, any));
        }
    }
    return passes(check);
}

// The usual jiggle has a loop of its own, from which the compiler drops what it does not use.
static bool step_rows(const sup_jiggle_job *given, const sup_jiggle_motion *given_motion) {
    sup_jiggle_job job = *given;
    sup_jiggle_motion motion = *given_motion;
    if (job.posed || job.turn.is_on || job.gravity_scale.weights || job.keep_length.weights ||
        motion.has_extras || motion.had_extras || motion.is_waking || motion.sway.is_on ||
        motion.speed_limit < INFINITY)
        return step_copies(job, motion);
    job.posed = NULL;
    job.gravity_scale.weights = job.keep_length.weights = NULL;
    job.turn.is_on = motion.has_extras = motion.had_extras = motion.is_waking = motion.sway.is_on =
        false;
    motion.speed_limit = INFINITY;
    return step_copies(job, motion);
}

// Goes on to the clock by a series that stays bounded however stiff the spring is.
WIDE_INLINE wide3 shown_offset(const sup_jiggle_job *job, uint32_t r, uint32_t lane, wide3 place) {
    particle p = particle_at(job, r, lane);
    if (job->step == 0 && !job->posed && !job->turn.is_on)
        return p.offset;
    oscillator o = oscillator_at(job, r, lane);
    wide lead = wide_set(job->step), half = wide_set(job->step / 2),
         keep = curve_at(&job->keep_length, r, lane);
    wide3 pull = wide3_sub(gravity_at(job, r, lane), wide3_scale(p.offset, o.stiffness)),
          arm = map_by(&job->arm, place);
    wide slowing = wide_add_mul(wide_set(1), half, wide_add_mul(o.damping, o.stiffness, lead));
    wide3 ahead = wide3_scale(wide3_add_scaled(p.rate, pull, half), wide_div(lead, slowing));
    // Less than whole keeping leaves a stretch, which must not be taken off again.
    wide3 stretch = wide3_scale(off_length(arm, p.offset),
                                wide_select(wide_less(keep, wide_set(1)), keep, wide_zero()));
    p.offset = wide3_add(p.offset, ahead);
    p.offset =
        wide3_add(wide3_sub(p.offset, wide3_scale(off_length(arm, p.offset), keep)), stretch);
    if (job->size > 0)
        limit_offset(&p, arm, keep, most_offset(job, r, lane));
    return p.offset;
}

static void show_rows(const sup_jiggle_job *given, const sup_jiggle_showing *given_showing) {
    const sup_jiggle_job job = *given;
    const sup_jiggle_showing showing = *given_showing;
    sup_vector_row room;
    for (uint32_t r = job.first / SUP_LANES; r * SUP_LANES < job.count; r++) {
        const sup_vector_row *places = places_of(&job, r, &room);
        uint32_t count = min_u(job.count - r * SUP_LANES, SUP_LANES);
        prefetch_rows(&job, r, job.step > 0 ? sizeof *job.rows : sizeof job.rows->offset,
                      showing.base);
        EACH_GROUP (lane, count) {
            wide3 place = GET3(places->xyz);
            wide3 value =
                wide3_scale(shown_offset(&job, r, lane, place), curve_at(&showing.mask, r, lane));
            wide3_put(showing.out, r * SUP_LANES + lane - showing.out_first,
                      min_u(count - lane, WIDE_LANES),
                      showing.base ? wide3_add(map_by(showing.base, place), value) : value);
        }
    }
}

#define SUP_JIGGLE_KERNEL_TABLE                                                                    \
    { step_rows, show_rows }

#endif
