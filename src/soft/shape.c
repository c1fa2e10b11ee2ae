#include "soft/shape.h"

#include "core/fit.h"
#include "soft/tear/tearing.h"

// Its share of the stability limit, 4. It loads every mode, so the other forces get what is left.
#define STABLE_LOAD 1.2F
#define MIN_DAMPING 0.5F // in substeps: what keeps contacts and dampers from feeding it

// A `keep_volume` of 1 makes swelling and shrinking 3 times as fast, and critically damped.
#define PULSE_STIFFNESS 8
#define PULSE_DAMPING 6

// How many times as much say the pins have in the fit's rotation as the whole body, however close
// together they are. They have none about a line that they all lie on.
#define PIN_SAY 300

typedef struct oscillator {
    float omega, ratio;
} oscillator;

static oscillator oscillator_at(sup_curve frequency, sup_curve ratio, uint32_t vertex) {
    return (oscillator){(float)(2 * SUP_PI) * painted_at(frequency, &vertex, 1),
                        painted_at(ratio, &vertex, 1)};
}

static float rate_for(const sup_live_body *body, oscillator o) {
    float keep = body->def.shape.keep_volume, stiffer = 1 + PULSE_STIFFNESS * keep;
    if (o.omega < 1e-6F)
        return 0;
    float squared = stiffer * o.omega * o.omega,
          damper = (2 * o.ratio + PULSE_DAMPING * keep) * o.omega;
    return max_f(sup_stable_rate(squared, damper / squared, STABLE_LOAD),
                 sup_stable_rate(squared, 0, STABLE_LOAD / (1 + 2 * MIN_DAMPING)));
}

void sup_shape_demand(sup_live_body *body) {
    sup_curve frequency = sup_body_painted(body, &body->def.shape.frequency);
    sup_curve ratio = sup_body_painted(body, &body->def.shape.damping_ratio);
    body->demands.shape = 0;
    for (uint32_t v = 0; v < body->asset->vertex_count && !painted_is_off(frequency); v++)
        body->demands.shape =
            max_f(body->demands.shape, rate_for(body, oscillator_at(frequency, ratio, v)));
}

static void tune_dents(sup_live_body *body) {
    sup_curve limit = sup_body_painted(body, &body->def.shape.elastic_limit);
    body->plan.shape_yields = painted_is_set(limit);
    for (uint32_t v = 0; v < body->asset->padded_count; v++)
        body->shape.elastic_limit[v] =
            body->shape.spring[v] > 0 ? body->size * painted_at(limit, &v, 1) : INFINITY;
}

void sup_shape_tune(sup_live_body *body) {
    sup_curve frequency = sup_body_painted(body, &body->def.shape.frequency);
    sup_curve ratio = sup_body_painted(body, &body->def.shape.damping_ratio);
    sup_plan *plan = &body->plan;
    sup_shape_pull *pull = &body->shape;
    float fastest = body->demands.shape * plan->substep, used = min_f(fastest, 1);
    plan->has_shape = fastest > 0;
    plan->shape_load = STABLE_LOAD * used; // which falls at least as fast as the substep
    plan->shape_reached = 1 / max_f(1, fastest * fastest);
    if (!plan->has_shape)
        return;
    pull->spring_total = pull->damper_total = pull->fastest = 0;
    pull->is_scrap = sup_tearing_find_scraps(body);
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        // Where it is too fast for the substep it is slowed, and keeps its damping ratio.
        oscillator o = oscillator_at(frequency, ratio, v);
        float rate = pull->is_scrap && pull->is_scrap[v] ? 0 : rate_for(body, o);
        float omega = rate > 0 ? o.omega / max_f(1, rate * plan->substep) : 0;
        pull->spring[v] = body->mass[v] * omega * omega;
        pull->damper[v] =
            body->mass[v] * omega * max_f(2 * o.ratio, MIN_DAMPING * omega * plan->substep);
        pull->spring_total += pull->spring[v];
        pull->damper_total += pull->damper[v];
        pull->fastest = max_f(pull->fastest, omega);
    }
    plan->has_shape = pull->fastest > 0;
    tune_dents(body);
}

static sup_vec3 mean_of(sup_floats sums[3], double weight) {
    sup_dvec3 total = {lanes_total(sums[0]), lanes_total(sums[1]), lanes_total(sums[2])};
    return dv3_round(dv3_scale(total, 1 / weight));
}

// Means over the pinned vertices. All but the first three are about their centre.
typedef struct footing {
    uint32_t count;
    sup_vec3 center, rest, velocity;
    sup_vec3 moments[3];               // of the points, by each axis of the rest shape
    sup_vec3 squares, products, swirl; // as in sup_spin_sums
    float spread;                      // of the rest shape
} footing;

static footing footing_of(const sup_live_body *body) {
    const sup_shape_pull *pull = &body->shape;
    const uint32_t *pins = body->paths.by_distance;
    footing f = {0};
    for (uint32_t i = 0; i < body->paths.pin_count; i++) {
        if (pull->is_scrap && pull->is_scrap[pins[i]])
            continue;
        float share = 1 / (float)++f.count;
        f.center = v3_lerp(f.center, xyz(body->points[pins[i]]), share);
        f.rest = v3_lerp(f.rest, xyz(pull->rest[pins[i]]), share);
        f.velocity = v3_lerp(f.velocity, xyz(body->velocity[pins[i]]), share);
    }
    for (uint32_t i = 0; i < body->paths.pin_count && f.count > 1; i++) {
        if (pull->is_scrap && pull->is_scrap[pins[i]])
            continue;
        sup_vec3 out = v3_sub(xyz(body->points[pins[i]]), f.center);
        sup_vec3 rest = v3_sub(xyz(pull->rest[pins[i]]), f.rest);
        sup_vec3 share = v3_scale(out, 1 / (float)f.count);
        f.moments[0] = v3_add_scaled(f.moments[0], share, rest.x);
        f.moments[1] = v3_add_scaled(f.moments[1], share, rest.y);
        f.moments[2] = v3_add_scaled(f.moments[2], share, rest.z);
        f.squares = v3_add(f.squares, v3_multiply(share, out));
        f.products = v3_add(f.products, v3_multiply(share, v3(out.y, out.z, out.x)));
        f.swirl =
            v3_add(f.swirl, v3_cross(share, v3_sub(xyz(body->velocity[pins[i]]), f.velocity)));
        f.spread += v3_dot(rest, rest) / (float)f.count;
    }
    return f;
}

// The weight of the pins' moments against those of a body with that spread about them.
static float say_of(const footing *pins, float spread) {
    return PIN_SAY * spread / (pins->spread + 1e-6F * spread + 1e-30F);
}

// With pins, the fit turns and swells about their centre, and not about its own.
typedef struct fit {
    footing pins;
    sup_goal goal;
    sup_vec3 center;               // of the points, or of the pins
    float swelling, swelling_rate; // of their size beyond that of the rest shape, as a fraction
} fit;

static void fit_pose(sup_live_body *body, const sup_shape_job *job, fit *best) {
    _Alignas(64) sup_fit_sums sums;
    body->kernels->sum_fit(job, &sums);
    double weight = body->shape.spring_total;
    sup_vec3 center = best->center = mean_of(sums.point, weight), rest = mean_of(sums.rest, weight);
    sup_vec3 moments[3] = {v3_add_scaled(mean_of(sums.point_by_rest[0], weight), center, -rest.x),
                           v3_add_scaled(mean_of(sums.point_by_rest[1], weight), center, -rest.y),
                           v3_add_scaled(mean_of(sums.point_by_rest[2], weight), center, -rest.z)};
    float squares = (float)(lanes_total(sums.rest_squared) / weight),
          spread = squares - v3_dot(rest, rest);
    const footing *pins = &best->pins;
    sup_vec3 weighed[3] = {moments[0], moments[1], moments[2]};
    if (pins->count > 0) {
        sup_vec3 lever = v3_sub(rest, pins->rest);
        const float levers[3] = {lever.x, lever.y, lever.z};
        spread += v3_dot(lever, lever);
        for (int k = 0; k < 3; k++) {
            moments[k] = v3_add_scaled(moments[k], v3_sub(center, pins->center), levers[k]);
            weighed[k] = v3_add_scaled(moments[k], pins->moments[k], say_of(pins, spread));
        }
        center = best->center = pins->center;
        rest = pins->rest;
    }
    body->state->fit = sup_best_rotation(weighed, body->state->fit);
    sup_matrix turn = matrix_of_quat(body->state->fit);
    matrix_store_axes(best->goal.axes, &turn);
    best->goal.origin = v3_sub(center, matrix_direction(&turn, rest));
    float matched =
        v3_dot(turn.x, moments[0]) + v3_dot(turn.y, moments[1]) + v3_dot(turn.z, moments[2]);
    best->swelling = spread > 1e-4F * squares ? matched / spread - 1 : 0;
}

static void fit_motion(const sup_live_body *body, const sup_shape_job *job, fit *best) {
    _Alignas(64) sup_spin_sums sums;
    body->kernels->sum_spin(job, &sums);
    double weight = body->shape.damper_total;
    sup_vec3 c = mean_of(sums.point, weight), velocity = mean_of(sums.velocity, weight);
    sup_vec3 moment = v3_sub(mean_of(sums.moment, weight), v3_cross(c, velocity));
    sup_vec3 s = v3_sub(mean_of(sums.squares, weight), v3_multiply(c, c));
    sup_vec3 p = v3_sub(mean_of(sums.products, weight), v3_multiply(c, v3(c.y, c.z, c.x)));
    float spread = s.x + s.y + s.z;
    float outflow = (float)(lanes_total(sums.outflow) / weight) - v3_dot(c, velocity);
    const footing *pins = &best->pins;
    if (pins->count > 0) {
        sup_vec3 lever = v3_sub(c, pins->center), slip = v3_sub(velocity, pins->velocity);
        spread += v3_dot(lever, lever);
        outflow += v3_dot(lever, slip);
        float say = say_of(pins, spread);
        moment = v3_add_scaled(v3_add(moment, v3_cross(lever, slip)), pins->swirl, say);
        s = v3_add_scaled(v3_add(s, v3_multiply(lever, lever)), pins->squares, say);
        p = v3_add_scaled(v3_add(p, v3_multiply(lever, v3(lever.y, lever.z, lever.x))),
                          pins->products, say);
        c = pins->center;
        velocity = pins->velocity;
    }
    sup_symmetric inertia = {s.y + s.z, s.z + s.x, s.x + s.y, -p.x, -p.y, -p.z};
    sup_dvec3 spin = {0, 0, 0};
    if (spread > 1e-5F * v3_dot(c, c)) { // else it is all rounding
        sup_solve_positive(inertia, 1e-7 * spread, (sup_dvec3){moment.x, moment.y, moment.z},
                           &spin);
        best->swelling_rate = outflow / spread * max_f(1 + best->swelling, 0);
    }
    best->goal.spin = dv3_round(spin);
    best->goal.velocity = v3_sub(velocity, v3_cross(best->goal.spin, c));
}

// A body that has swollen is given a smaller goal, and one that is squashed a larger.
static void resist_pulsing(const sup_live_body *body, fit *best) {
    float stiffness = body->plan.shape_yields ? 0 : PULSE_STIFFNESS; // a dent has no size to keep
    float scale = 1 - body->def.shape.keep_volume *
                          (stiffness * best->swelling +
                           PULSE_DAMPING * best->swelling_rate / body->shape.fastest);
    for (int axis = 0; axis < 3; axis++)
        best->goal.axes[axis] = v3_scale(best->goal.axes[axis], scale);
    best->goal.origin = v3_lerp(best->center, best->goal.origin, scale);
}

void sup_shape_set_forces(sup_live_body *body) {
    const sup_shape_pull *pull = &body->shape;
    sup_shape_job job = {body->asset->padded_count,
                         body->points,
                         body->velocity,
                         pull->rest,
                         pull->spring,
                         pull->damper};
    fit best = {.pins = footing_of(body)};
    fit_pose(body, &job, &best);
    if (body->plan.shape_yields) {
        body->kernels->dent_shape(
            &job, &best.goal,
            &(sup_dent_job){body->target, pull->elastic_limit, body->dent, pull->rest});
        fit_pose(body, &job, &best); // with the old fit, the pulls would no longer add up to 0
    }
    fit_motion(body, &job, &best);
    if (body->def.shape.keep_volume > 0)
        resist_pulsing(body, &best);
    body->kernels->set_shape_forces(&job, &best.goal, body->force);
}
