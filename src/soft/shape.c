#include "soft/shape.h"

// Its share of the stability limit, 4. It loads every mode, so the other forces get what is left.
#define STABLE_LOAD 1.2F
#define MIN_DAMPING 0.5F // in substeps: what keeps contacts and dampers from feeding it

typedef struct oscillator {
    float omega, ratio;
} oscillator;

static oscillator oscillator_at(sup_painted frequency, sup_painted ratio, uint32_t vertex) {
    return (oscillator){(float)(2 * SUP_PI) * painted_at(frequency, &vertex, 1),
                        painted_at(ratio, &vertex, 1)};
}

static float rate_for(oscillator o) {
    if (o.omega < 1e-6F)
        return 0;
    return max_f(sup_stable_rate(o.omega * o.omega, 2 * o.ratio / o.omega, STABLE_LOAD),
                 sup_stable_rate(o.omega * o.omega, 0, STABLE_LOAD / (1 + 2 * MIN_DAMPING)));
}

void sup_shape_demand(sup_live_body *body) {
    sup_painted frequency = sup_body_painted(body, &body->def.shape.frequency);
    sup_painted ratio = sup_body_painted(body, &body->def.shape.damping_ratio);
    body->demands.shape = 0;
    for (uint32_t v = 0; v < body->asset->vertex_count && !painted_is_off(frequency); v++)
        body->demands.shape =
            max_f(body->demands.shape, rate_for(oscillator_at(frequency, ratio, v)));
}

void sup_shape_tune(sup_live_body *body) {
    sup_painted frequency = sup_body_painted(body, &body->def.shape.frequency);
    sup_painted ratio = sup_body_painted(body, &body->def.shape.damping_ratio);
    sup_plan *plan = &body->plan;
    plan->has_shape = body->demands.shape > 0;
    plan->shape_load = 0;
    plan->shape_reached = 1;
    if (!plan->has_shape)
        return;
    double total = 0;
    sup_dvec3 center = {0, 0, 0};
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        // Where it is too fast for the substep it is slowed, and keeps its damping ratio.
        oscillator o = oscillator_at(frequency, ratio, v);
        float rate = rate_for(o), slowed = 1 / max_f(1, rate * plan->substep);
        float omega = rate > 0 ? o.omega * slowed : 0, phase = omega * plan->substep;
        o.ratio = max_f(o.ratio, MIN_DAMPING * phase / 2);
        body->shape_spring[v] = body->mass[v] * omega * omega;
        body->shape_damper[v] = body->mass[v] * 2 * o.ratio * omega;
        plan->shape_load = max_f(plan->shape_load, phase * (phase + 4 * o.ratio));
        plan->shape_reached = min_f(plan->shape_reached, slowed * slowed);
        center = dv3_offset(center, v3_scale(xyz(body->rest[v]), body->shape_spring[v]));
        total += body->shape_spring[v];
    }
    body->shape_center = dv3_round(dv3_scale(center, 1 / total));
    body->shape_spring_total = total;
    body->shape_damper_total = 0;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        body->shape_damper_total += body->shape_damper[v];
}

typedef struct symmetric {
    double xx, yy, zz, xy, yz, zx;
} symmetric;

// Solves (m + shift * I) x = b. False unless that matrix is positive definite.
static bool solve_positive(symmetric m, double shift, sup_dvec3 b, sup_dvec3 *x) {
    m.xx += shift;
    m.yy += shift;
    m.zz += shift;
    symmetric c = {m.yy * m.zz - m.yz * m.yz, m.zz * m.xx - m.zx * m.zx, m.xx * m.yy - m.xy * m.xy,
                   m.yz * m.zx - m.xy * m.zz, m.zx * m.xy - m.yz * m.xx, m.xy * m.yz - m.zx * m.yy};
    double determinant = m.xx * c.xx + m.xy * c.xy + m.zx * c.zx;
    if (!(m.xx > 0 && c.zz > 0 && determinant > 0))
        return false;
    *x = dv3_scale((sup_dvec3){c.xx * b.x + c.xy * b.y + c.zx * b.z,
                               c.xy * b.x + c.yy * b.y + c.yz * b.z,
                               c.zx * b.x + c.yz * b.y + c.zz * b.z},
                   1 / determinant);
    return true;
}

// Maximises trace(R^T A) by Newton's method on the rotation, from the last one. It never gives a
// mirror, so a body that is flattened or turned inside out finds its way back.
static sup_quat best_rotation(const sup_vec3 a[3], sup_quat rotation) {
    double size = (double)v3_length(a[0]) + v3_length(a[1]) + v3_length(a[2]);
    for (int iteration = 0; iteration < 16 && size > 0; iteration++) {
        sup_quat back = quat_conjugate(rotation);
        sup_vec3 x = quat_rotate(back, a[0]), y = quat_rotate(back, a[1]);
        sup_vec3 z = quat_rotate(back, a[2]);
        sup_dvec3 torque = {y.z - z.y, z.x - x.z, x.y - y.x}, turn = {0, 0, 0};
        symmetric curvature = {y.y + z.z,        z.z + x.x,        x.x + y.y,
                               -(x.y + y.x) / 2, -(y.z + z.y) / 2, -(z.x + x.z) / 2};
        // Far from the best, where the curvature is wrong, a shift makes it a step uphill.
        static const double shifts[] = {1e-6, 0.01, 0.04, 0.16, 0.64, 2.56};
        for (size_t i = 0; i < sizeof shifts / sizeof *shifts; i++)
            if (solve_positive(curvature, shifts[i] * size, torque, &turn))
                break;
        sup_vec3 half = dv3_round(dv3_scale(turn, 0.5));
        rotation =
            sup_quat_normalize(quat_multiply(rotation, (sup_quat){half.x, half.y, half.z, 1}));
        if (v3_largest(half) < 1e-4F)
            break;
    }
    return rotation;
}

static sup_dvec3 total_of(sup_floats sums[3]) {
    return (sup_dvec3){lanes_total(sums[0]), lanes_total(sums[1]), lanes_total(sums[2])};
}

static sup_vec3 mean_of(sup_floats sums[3], double weight) {
    return dv3_round(dv3_scale(total_of(sums), 1 / weight));
}

static void fit_pose(sup_live_body *body, const sup_shape_job *job, sup_goal *goal) {
    _Alignas(64) sup_fit_sums sums;
    body->kernels->sum_fit(job, &sums);
    double weight = body->shape_spring_total;
    sup_vec3 moments[3];
    for (int axis = 0; axis < 3; axis++)
        moments[axis] = mean_of(sums.point_by_rest[axis], weight);
    sup_quat rotation = body->state->fit = best_rotation(moments, body->state->fit);
    sup_matrix turn = sup_matrix_from_transform(&(sup_transform){{0, 0, 0}, rotation, {1, 1, 1}});
    matrix_store_axes(goal->axes, &turn);
    goal->origin = v3_sub(mean_of(sums.point, weight), matrix_direction(&turn, body->shape_center));
}

static void fit_motion(const sup_live_body *body, const sup_shape_job *job, sup_goal *goal) {
    _Alignas(64) sup_spin_sums sums;
    body->kernels->sum_spin(job, &sums);
    double weight = body->shape_damper_total;
    sup_vec3 c = mean_of(sums.point, weight), velocity = mean_of(sums.velocity, weight);
    sup_vec3 moment = v3_sub(mean_of(sums.moment, weight), v3_cross(c, velocity));
    sup_vec3 s = v3_sub(mean_of(sums.squares, weight), v3_multiply(c, c));
    sup_vec3 p = v3_sub(mean_of(sums.products, weight), v3_multiply(c, v3(c.y, c.z, c.x)));
    symmetric inertia = {s.y + s.z, s.z + s.x, s.x + s.y, -p.x, -p.y, -p.z};
    sup_dvec3 spin = {0, 0, 0};
    solve_positive(inertia, 1e-7 * (s.x + s.y + s.z), (sup_dvec3){moment.x, moment.y, moment.z},
                   &spin);
    goal->spin = dv3_round(spin);
    goal->velocity = v3_sub(velocity, v3_cross(goal->spin, c));
}

void sup_shape_set_forces(sup_live_body *body) {
    sup_shape_job job = {
        body->asset->padded_count, body->points,       body->velocity,    body->rest,
        body->shape_spring,        body->shape_damper, body->shape_center};
    sup_goal goal = {0};
    fit_pose(body, &job, &goal);
    fit_motion(body, &job, &goal);
    body->kernels->set_shape_forces(&job, &goal, body->force);
}
