// The sums that fit a rigid shape and motion to the vertices, and the pull toward that fit.
#ifndef SUP_SOFT_KERNELS_SHAPE_H
#define SUP_SOFT_KERNELS_SHAPE_H

#include "core/wide/wide.h"
#include "soft/kernels/kernels.h"

static void sum_fit(const sup_shape_job *job, sup_fit_sums *sums) {

    for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
        wide3 total = wide3_zero(), by_x = total, by_y = total, by_z = total, rests = total;
        wide squares = wide_zero();
        for (uint32_t v = lane; v < job->count; v += SUP_LANES) {
            wide weight = wide_load(job->spring + v);
            wide3 point = wide3_scale(wide4_load(job->points + v).xyz, weight);
            wide3 rest = wide4_load(job->rest + v).xyz;
            rests = wide3_add_scaled(rests, rest, weight);
            squares = wide_add_mul(squares, wide3_dot(rest, rest), weight);
            total = wide3_add(total, point);
            by_x = wide3_add_scaled(by_x, point, rest.x);
            by_y = wide3_add_scaled(by_y, point, rest.y);
            by_z = wide3_add_scaled(by_z, point, rest.z);
        }
        wide3_store(*sums->point, lane, total);
        wide3_store(*sums->rest, lane, rests);
        wide_store(sums->rest_squared + lane, squares);
        wide3_store(*sums->point_by_rest[0], lane, by_x);
        wide3_store(*sums->point_by_rest[1], lane, by_y);
        wide3_store(*sums->point_by_rest[2], lane, by_z);
    }
}

WIDE_INLINE wide3 add_products(wide3 sum, wide3 a, wide3 b) {
    return wide3_add(sum, (wide3){wide_mul(a.x, b.x), wide_mul(a.y, b.y), wide_mul(a.z, b.z)});
}

static void sum_spin(const sup_shape_job *job, sup_spin_sums *sums) {
    for (uint32_t lane = 0; lane < SUP_LANES; lane += WIDE_LANES) {
        wide3 total = wide3_zero(), momentum = total, moment = total;
        wide3 squares = total, products = total;
        wide outflow = wide_zero();
        for (uint32_t v = lane; v < job->count; v += SUP_LANES) {
            wide weight = wide_load(job->damper + v);
            wide3 point = wide4_load(job->points + v).xyz, weighted = wide3_scale(point, weight);
            wide3 velocity = wide4_load(job->velocity + v).xyz;
            total = wide3_add(total, weighted);
            momentum = wide3_add_scaled(momentum, velocity, weight);
            moment = wide3_add(moment, wide3_cross(weighted, velocity));
            outflow = wide_add(outflow, wide3_dot(weighted, velocity));
            squares = add_products(squares, weighted, point);
            products = add_products(products, weighted, (wide3){point.y, point.z, point.x});
        }
        wide3_store(*sums->point, lane, total);
        wide3_store(*sums->velocity, lane, momentum);
        wide3_store(*sums->moment, lane, moment);
        wide_store(sums->outflow + lane, outflow);
        wide3_store(*sums->squares, lane, squares);
        wide3_store(*sums->products, lane, products);
    }
}

WIDE_INLINE wide3 goal_of(const sup_goal *goal, wide3 rest) {
    return wide3_add(wide3_set(goal->origin), wide3_combine(goal->axes, rest));
}

static void set_shape_forces(const sup_shape_job *job, const sup_goal *goal, sup_float4 *force) {
    const sup_shape_job j = *job;
    const sup_goal g = *goal;
    for (uint32_t v = 0; v < j.count; v += WIDE_LANES) {
        wide3 point = wide4_load(j.points + v).xyz;
        wide3 offset = wide3_sub(goal_of(&g, wide4_load(j.rest + v).xyz), point);
        wide3 rigid = wide3_add(wide3_set(g.velocity), wide3_cross(wide3_set(g.spin), point));
        wide3 lag = wide3_sub(rigid, wide4_load(j.velocity + v).xyz);
        wide3 pull = wide3_scale(offset, wide_load(j.spring + v));
        wide4_store(force + v, wide3_add_scaled(pull, lag, wide_load(j.damper + v)), wide_zero());
    }
}

// The goal's axes are a rotation.
static void dent_shape(const sup_shape_job *job, const sup_goal *goal, const sup_dent_job *dents) {
    for (uint32_t v = 0; v < job->count; v += WIDE_LANES) {
        wide3 out = wide3_sub(wide4_load(job->points + v).xyz,
                              goal_of(goal, wide4_load(job->rest + v).xyz));
        wide distance = wide3_length(out), excess = wide_sub(distance, wide_load(dents->limit + v));
        wide_mask yields = wide_positive(excess);
        if (!wide_any(yields))
            continue;
        wide3 unturned = {wide3_dot(out, wide3_set(goal->axes[0])),
                          wide3_dot(out, wide3_set(goal->axes[1])),
                          wide3_dot(out, wide3_set(goal->axes[2]))};
        wide3 dent = wide4_load(dents->dent + v).xyz;
        wide share = wide_div(wide_max(excess, wide_zero()), distance);
        dent = wide3_select(yields, wide3_add_scaled(dent, unturned, share), dent);
        wide4_store(dents->dent + v, dent, wide_zero());
        wide4_store(dents->rest + v, wide3_add(wide4_load(dents->first_rest + v).xyz, dent),
                    wide_zero());
    }
}

#endif
