// Integration. Each axis is treated alike, so these work on rows of whole vertices.
//
// Positions stay as they were at the start of the step, and substeps work on the small move since
// then: a float holds that to many more digits.
#ifndef SUP_SOFT_KERNELS_MOTION_H
#define SUP_SOFT_KERNELS_MOTION_H

#include "core/math.h"
#include "core/wide/wide.h"
#include "soft/kernels/kernels.h"

#define MAX_SPEED 1e4F // m/s along each axis

static void begin_step(const sup_motion *motion) {
    wide_mask is_w = wide_positive(wide_repeat((sup_float4){0, 0, 0, 1}));
    for (uint32_t v = 0; v < motion->count; v += WIDE_ROW) {
        float *move = &motion->move[v].x;
        wide_store(move, wide_select(is_w, wide_load(move), wide_zero()));
    }
}

// With the corrections of the latest substep. `rate` is 1 over that.
WIDE_INLINE wide corrected_velocity(const sup_motion *m, uint32_t v, wide rate) {
    wide correction = wide_sub(wide_load(&m->move[v].x), wide_load(&m->expected[v].x));
    return wide_add_mul(wide_load(&m->velocity[v].x), correction, rate);
}

WIDE_INLINE void predict_with(const sup_motion *motion, const sup_forces *forces,
                              uint32_t array_count, bool corrects) {
    const sup_motion m = *motion;
    const sup_forces f = *forces;
    wide fall = wide_repeat(with_w(v3_scale(f.gravity, f.duration), 0));
    wide loss = wide_set(f.drag_loss), substep = wide_set(m.substep),
         rate = wide_set(1 / m.substep);
    // Adding and removing this turns a velocity that is dying away to 0 before it is denormal.
    wide flush = wide_set(1e-9F), scales[3];
    for (uint32_t i = 0; i < 3; i++)
        scales[i] = wide_set(f.scales[i] * f.duration);
    for (uint32_t v = 0; v < m.count; v += WIDE_ROW) {
        wide move = wide_load(&m.move[v].x), inverse_mass = wide_spread_w(move);
        wide old = corrects ? corrected_velocity(&m, v, rate) : wide_load(&m.velocity[v].x);
        wide impulse =
            array_count ? wide_mul(wide_load(&f.arrays[0][v].x), scales[0]) : wide_zero();
        for (uint32_t i = 1; i < array_count; i++)
            impulse = wide_add_mul(impulse, wide_load(&f.arrays[i][v].x), scales[i]);
        // Drag comes first, so that it takes nothing from a force that a constraint will cancel.
        wide kicked =
            wide_add(wide_sub(old, wide_mul(old, loss)), wide_add_mul(fall, impulse, inverse_mass));
        kicked = wide_sub(wide_add(kicked, flush), flush);
        wide velocity =
            wide_select(wide_positive(inverse_mass), wide_clamp(kicked, wide_set(MAX_SPEED)), old);
        move = wide_add_mul(move, velocity, substep);
        wide_store(&m.velocity[v].x, velocity);
        wide_store(&m.move[v].x, move);
        wide_store(&m.expected[v].x, move);
    }
}

static void predict(const sup_motion *motion, const sup_forces *forces) {
    if (forces->array_count != 2) // as most cloth and most solids have
        predict_with(motion, forces, forces->array_count, forces->corrects);
    else if (forces->corrects)
        predict_with(motion, forces, 2, true);
    else
        predict_with(motion, forces, 2, false);
}

static void finish_substep(const sup_motion *motion) {
    const sup_motion m = *motion;
    wide rate = wide_set(1 / m.substep);
    for (uint32_t v = 0; v < m.count; v += WIDE_ROW)
        wide_store(&m.velocity[v].x, corrected_velocity(&m, v, rate));
}

static sup_extent finish_step(const sup_motion *motion) {
    const sup_motion m = *motion;
    wide keep_xyz = wide_repeat((sup_float4){1, 1, 1, 0});
    wide low = wide_set(INFINITY), high = wide_set(-INFINITY);
    wide speed = wide_zero(), not_finite = wide_zero();
    for (uint32_t v = 0; v < m.count; v += WIDE_ROW) {
        wide at = wide_add_mul(wide_load(&m.position[v].x), wide_load(&m.move[v].x), keep_xyz);
        wide velocity = wide_load(&m.velocity[v].x);
        wide_store(&m.position[v].x, at);
        low = wide_min(at, low);
        high = wide_max(at, high);
        speed = wide_max(wide_abs(velocity), speed);
        not_finite = wide_add_mul(not_finite, wide_add(at, velocity), wide_zero());
    }
    _Alignas(64) sup_float4 rows[4][WIDE_ROW];
    wide_store(&rows[0]->x, low);
    wide_store(&rows[1]->x, high);
    wide_store(&rows[2]->x, speed);
    wide_store(&rows[3]->x, not_finite);
    sup_extent extent = {xyz(rows[0][0]), xyz(rows[1][0]), 0, true};
    for (int i = 0; i < WIDE_ROW; i++) {
        extent.low = v3_min(xyz(rows[0][i]), extent.low);
        extent.high = v3_max(xyz(rows[1][i]), extent.high);
        extent.speed = max_f(v3_largest(xyz(rows[2][i])), extent.speed);
        extent.finite = extent.finite && v3_is_finite(xyz(rows[3][i]));
    }
    // Which of 0 and -0 won depends on the order; adding 0 makes it 0.
    extent.low = v3_add(extent.low, v3(0, 0, 0));
    extent.high = v3_add(extent.high, v3(0, 0, 0));
    return extent;
}

// Where the vertices would be `lead` seconds on. w is the inverse mass.
static void look_ahead(const sup_motion *motion, float lead, sup_float4 *points) {
    const sup_motion m = *motion;
    for (uint32_t v = 0; v < m.count; v += WIDE_ROW) {
        wide move = wide_load(&m.move[v].x);
        if (lead > 0)
            move = wide_add_mul(move, wide_load(&m.velocity[v].x), wide_set(lead));
        wide_store(&points[v].x, wide_add(wide_load(&m.position[v].x), move));
    }
}

#endif
