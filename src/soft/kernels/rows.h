// Solves the contacts between faces and edges, on each point's travel in the substep.
#ifndef SUP_SOFT_KERNELS_ROWS_H
#define SUP_SOFT_KERNELS_ROWS_H

#include "soft/kernels/pairs.h"

// Of the gap: unfelt moves stop here, since they would keep what rests from coming to rest.
#define EASED_SHARE 0.6F

WIDE_INLINE wide felt_travel(const sup_motion *m, uint32_t v) {
    return wide_add_mul(wide_sub(wide_load(&m->move[v].x), wide_load(&m->expected[v].x)),
                        wide_load(&m->velocity[v].x), wide_set(m->substep));
}

// `shift` is added to the places, and its w scales the inverse masses, which go in the w of
// `travel`. Returns the bounds of the travel.
static sup_box take_travel(const sup_motion *motion, uint32_t vertex_count, sup_float4 shift,
                           sup_float4 *start, sup_float4 *travel) {
    const sup_motion m = *motion;
    wide_mask is_w = wide_positive(wide_repeat((sup_float4){0, 0, 0, 1}));
    wide offset = wide_repeat(shift), low = wide_set(INFINITY), high = wide_set(-INFINITY);
    for (uint32_t v = 0; v < m.count; v += WIDE_ROW) {
        wide move = wide_load(&m.move[v].x), way = felt_travel(&m, v);
        wide_store(&start[v].x,
                   wide_add(wide_add(wide_load(&m.position[v].x), offset), wide_sub(move, way)));
        wide_store(&travel[v].x, wide_select(is_w, wide_mul(move, offset), way));
    }
    for (uint32_t v = vertex_count; v < m.count; v++)
        travel[v] = with_w(xyz(travel[0]), 0);
    for (uint32_t v = 0; v < m.count; v += WIDE_ROW) {
        low = wide_min(wide_load(&travel[v].x), low);
        high = wide_max(wide_load(&travel[v].x), high);
    }
    _Alignas(64) sup_float4 rows[2][WIDE_ROW];
    wide_store(&rows[0]->x, low);
    wide_store(&rows[1]->x, high);
    sup_box box = {xyz(rows[0][0]), xyz(rows[1][0])};
    for (int i = 1; i < WIDE_ROW; i++)
        box = (sup_box){v3_min(xyz(rows[0][i]), box.low), v3_max(xyz(rows[1][i]), box.high)};
    return box;
}

static void give_travel(const sup_motion *motion, const sup_float4 *travel) {
    const sup_motion m = *motion;
    wide keep_xyz = wide_repeat((sup_float4){1, 1, 1, 0});
    for (uint32_t v = 0; v < m.count; v += WIDE_ROW) {
        wide move = wide_load(&m.move[v].x);
        wide change = wide_sub(wide_load(&travel[v].x), felt_travel(&m, v));
        wide_store(&m.move[v].x, wide_select(wide_positive(wide_spread_w(move)),
                                             wide_add_mul(move, change, keep_xyz), move));
    }
}

// Moves the vertices without changing their velocities, by at most `most` along each axis.
static void give_unfelt(const sup_motion *motion, const sup_float4 *travel, float most) {
    const sup_motion m = *motion;
    wide keep_xyz = wide_repeat((sup_float4){1, 1, 1, 0});
    for (uint32_t v = 0; v < m.count; v += WIDE_ROW) {
        wide way = wide_clamp(wide_mul(wide_load(&travel[v].x), keep_xyz), wide_set(most));
        wide_store(&m.move[v].x, wide_add(wide_load(&m.move[v].x), way));
        wide_store(&m.expected[v].x, wide_add(wide_load(&m.expected[v].x), way));
    }
}

// Makes rows ready to be solved again.
static void aim_rows(sup_rows *rows, uint32_t count, const sup_float4 *start, bool is_unfelt) {
    for (sup_rows *row = rows; row < rows + count; row++) {
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
            wide3 x[4];
            wide weights[4];
            for (int k = 0; k < 4; k++) {
                x[k] = wide4_gather(start, row->slots[k] + lane).xyz;
                weights[k] = wide_load(row->weights[k] + lane);
            }
            wide distance = wide3_dot(weighted(weights, x), wide3_load(*row->normal, lane));
            wide_store(row->least + lane,
                       wide_min(wide_sub(wide_mul(wide_load(row->gap + lane),
                                                  wide_set(is_unfelt ? EASED_SHARE : 1)),
                                         distance),
                                wide_load(row->most[is_unfelt] + lane)));
            wide3_store(*row->impulse, lane, wide3_zero());
        }
    }
}

// Returns the largest push, over the gap of its row.
WIDE_INLINE wide solve_row_lanes(sup_rows *row, uint32_t lane, sup_float4 *travel) {
    wide3 ways[4], normal = wide3_load(*row->normal, lane);
    wide weights[4], shares[4], inverse_masses[4], mobility = wide_set(WIDE_TINY);
    for (int k = 0; k < 4; k++) {
        wide4 way = wide4_gather(travel, row->slots[k] + lane);
        ways[k] = way.xyz;
        inverse_masses[k] = way.w;
        weights[k] = wide_load(row->weights[k] + lane);
        shares[k] = wide_mul(weights[k], way.w);
        mobility = wide_add_mul(mobility, weights[k], shares[k]);
    }
    wide3 slide = weighted(weights, ways);
    wide approach = wide3_dot(slide, normal);
    wide push = wide_max(wide_sub(wide_load(row->least + lane), approach), wide_zero());
    // Beside a pinned end, the free one would have to swing without limit.
    wide largest = wide_max(wide_max(wide_abs(shares[0]), wide_abs(shares[1])),
                            wide_max(wide_abs(shares[2]), wide_abs(shares[3])));
    push = wide_select(wide_positive(largest), push, wide_zero());
    wide_mask pushes = wide_positive(push);
    if (!wide_any(pushes))
        return push;
    slide = wide3_add_scaled(slide, normal, wide_negate(approach));
    wide grip =
        wide_min(wide_div(wide_mul(push, wide_load(row->friction + lane)), wide3_length(slide)),
                 wide_set(1));
    wide3 impulse =
        wide3_scale(wide3_sub(wide3_scale(normal, push), wide3_scale(slide, grip)),
                    wide_inverse(wide_max(mobility, wide_mul(largest, wide_set(0.5F)))));
    for (int k = 0; k < 4; k++) {
        wide_mask moves = wide_positive(wide_min(push, inverse_masses[k]));
        wide4_scatter(travel, row->slots[k] + lane,
                      wide3_select(moves, wide3_add_scaled(ways[k], impulse, shares[k]), ways[k]),
                      inverse_masses[k]);
    }
    wide3 total = wide3_load(*row->impulse, lane);
    wide3_store(*row->impulse, lane, wide3_select(pushes, wide3_add(total, impulse), total));
    return wide_div(push, wide_load(row->gap + lane));
}

static float solve_rows(sup_rows *rows, uint32_t count, sup_float4 *travel) {
    wide worst = wide_zero();
    for (uint32_t i = 0; i < count; i++)
        for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES)
            worst = wide_max(solve_row_lanes(&rows[i], lane, travel), worst);
    _Alignas(64) sup_floats lanes = {0};
    wide_store(lanes, worst);
    for (int lane = 1; lane < WIDE_LANES; lane++)
        *lanes = max_f(lanes[lane], *lanes);
    return *lanes;
}

#endif
