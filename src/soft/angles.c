// By Gershgorin's theorem no mode is faster than the largest load on a vertex, which is its
// inverse mass times the sum, over its springs, of stiffness * |own gradient| * sum of |gradients|.
#include "soft/angles.h"

#include <string.h>

#define STABLE_LOAD 3.6F  // of 4
#define MIN_DAMPING 0.25F // in intervals: what keeps contacts from feeding a spring

typedef struct spring_source {
    const sup_live_body *body;
    sup_angle_kind kind;
    sup_curve stiffness, damping;
    float own_limit; // the most load that one spring may put on a vertex
} spring_source;

typedef struct spring {
    uint32_t corners[4];
    float gradient[4], gradient_sum, steepness;
    float asked, stiffness; // per unit mass, before and after `own_limit`
    float damping;
    float weight; // how much of the body's stiffness it stands for
} spring;

// The air damps explicitly, which uses some of the limit.
static float stable_load(const sup_live_body *body) {
    return STABLE_LOAD - (body_feels_air(body) ? 2 * SUP_MAX_AIR_SHARE : 0);
}

static spring_source source_of(const sup_live_body *body, sup_angle_kind kind, float own_limit) {
    const sup_soft_body_def *def = &body->def;
    bool shear = kind == SUP_SHEAR;
    return (spring_source){
        body, kind, sup_body_painted(body, shear ? &def->shear.stiffness : &def->bend.stiffness),
        sup_body_painted(body, shear ? &def->shear.damping : &def->bend.damping), own_limit};
}

// The spring's stiffness for a material's of 1, and the area that it covers.
static float form_factor(const spring_source *source, const uint32_t *corners, float rest_angle,
                         float *area) {
    const sup_float4 *rest = source->body->rest;
    sup_vec3 a = xyz(rest[corners[0]]), b = xyz(rest[corners[1]]);
    sup_vec3 c = xyz(rest[corners[2]]), d = xyz(rest[corners[3]]);
    if (source->kind == SUP_SHEAR) { // its strain is a cosine, which moves by sine * angle
        *area = v3_length(v3_cross(v3_sub(c, a), v3_sub(d, b))) / 2;
        return *area / max_f(1 - rest_angle * rest_angle, 0.1F);
    }
    if (source->body->asset->is_lines) {
        *area = (v3_distance(a, b) + v3_distance(b, c)) / 2;
        return 1 / max_f(*area, 1e-20F);
    }
    // Grinspun and others 2003, scaled so that a sheet bent to a curvature has the right energy.
    float one = v3_length(triangle_normal(a, b, c)), other = v3_length(triangle_normal(a, b, d));
    float squared = v3_dot(v3_sub(b, a), v3_sub(b, a));
    *area = (one + other) / 2;
    if (min_f(one, other) <= 1e-4F * squared)
        return 0;
    // A quad's diagonal feels only twist, and this much of it makes the sheet alike in all
    // directions.
    return corners[0] > corners[1] ? 2 * *area / squared : squared / *area;
}

// False where there is no spring.
static bool spring_at(const spring_source *source, uint32_t index, spring *s) {
    const sup_live_body *body = source->body;
    uint32_t batch = index / SUP_LANES, lane = index % SUP_LANES;
    const sup_angle_shape *shape = &body->angles[source->kind].shapes[batch];
    float own_load = 0, area;
    s->gradient_sum = s->steepness = 0;
    for (uint32_t k = 0; k < 4; k++) {
        s->corners[k] = body->asset->angles[source->kind].corners[4 * batch + k][lane];
        s->gradient[k] = shape->gradient[k][lane];
        s->gradient_sum += s->gradient[k];
        s->steepness += body->rest[s->corners[k]].w * s->gradient[k] * s->gradient[k];
        own_load = max_f(own_load, body->rest[s->corners[k]].w * s->gradient[k]);
    }
    if (own_load == 0)
        return false;
    float material = painted_at(source->stiffness, s->corners, 4);
    double asked = (double)material * form_factor(source, s->corners, shape->angle[lane], &area);
    s->asked = (float)min_d(asked / body->unit_mass, 1e30);
    s->stiffness = min_f(s->asked, source->own_limit / (own_load * s->gradient_sum));
    s->damping = painted_at(source->damping, s->corners, 4);
    s->weight = material * area;
    return s->stiffness > 1e-30F;
}

static uint32_t spring_count(const spring_source *source) {
    return SUP_LANES * source->body->asset->angles[source->kind].count;
}

static void sum_loads(const spring_source *source, float *load) {
    const sup_live_body *body = source->body;
    memset(load, 0, body->asset->padded_count * sizeof *load);
    spring s;
    for (uint32_t i = 0; i < spring_count(source); i++)
        if (spring_at(source, i, &s))
            for (int k = 0; k < 4; k++)
                load[s.corners[k]] +=
                    s.stiffness * s.gradient[k] * s.gradient_sum * body->rest[s.corners[k]].w;
}

static float largest_load(const float *load, const spring *s) {
    return max_f(max_f(load[s->corners[0]], load[s->corners[1]]),
                 max_f(load[s->corners[2]], load[s->corners[3]]));
}

void sup_angles_demand(sup_live_body *body, sup_angle_kind kind) {
    spring_source source = source_of(body, kind, 1e20F);
    body->demands.angles[kind] = 0;
    if (painted_is_off(source.stiffness))
        return;
    sum_loads(&source, body->load);
    sup_tally tally = {0};
    spring s;
    for (uint32_t i = 0; i < spring_count(&source); i++) {
        if (!spring_at(&source, i, &s))
            continue;
        float load = largest_load(body->load, &s);
        float least = sup_stable_rate(load, 0, stable_load(body) / (1 + 2 * MIN_DAMPING));
        sup_tally_add(&tally, max_f(least, sup_stable_rate(load, s.damping, stable_load(body))),
                      s.weight);
    }
    body->demands.angles[kind] = sup_tally_rate(&tally, body);
}

// Stiffness comes first, and damping gets what is left of `limit`. Returns the share reached.
static float fit_spring(const spring *s, float load, float limit, float interval,
                        sup_angle_springs *springs, uint32_t lane) {
    float scale = min_f(1, limit / (1 + 2 * MIN_DAMPING) / load);
    float stiffness = s->stiffness * scale, room = limit / (load * scale);
    float damping = max_f(min_f(s->damping / interval, (room - 1) / 2), MIN_DAMPING);
    springs->stiffness[lane] = stiffness;
    springs->damping[lane] = damping;
    springs->max_steepness[lane] = s->steepness * room / (1 + 2 * damping) * (4 / STABLE_LOAD);
    return stiffness / s->asked;
}

void sup_angles_tune(sup_live_body *body, sup_angle_kind kind, float share) {
    sup_plan *plan = &body->plan;
    sup_angle_set *set = &body->angles[kind];
    plan->angles_reached[kind] = 1;
    if (plan->hold[kind] == 0)
        return;
    float interval = plan->substep * (float)plan->hold[kind];
    float limit = share * (stable_load(body) - plan->shape_load) / (interval * interval);
    // Held to a share of the limit, a sliver does not soften all that it touches.
    spring_source source = source_of(body, kind, limit / 3);
    sum_loads(&source, body->load);

    sup_curve elastic_limit = sup_body_painted(
        body, kind == SUP_SHEAR ? &body->def.shear.elastic_limit : &body->def.bend.elastic_limit);
    float to_strain = kind == SUP_SHEAR ? 1 : (float)(SUP_PI / 180);
    plan->angles_yield[kind] = painted_is_set(elastic_limit);
    double reached = 0, total = 0;
    spring s;
    for (uint32_t i = 0; i < spring_count(&source); i++) {
        uint32_t batch = i / SUP_LANES, lane = i % SUP_LANES;
        set->springs[batch].stiffness[lane] = set->springs[batch].damping[lane] = 0;
        set->elastic_limits[batch][lane] = INFINITY;
        set->springs[batch].max_steepness[lane] = INFINITY;
        if (!spring_at(&source, i, &s))
            continue;
        set->elastic_limits[batch][lane] = to_strain * painted_at(elastic_limit, s.corners, 4);
        reached += s.weight * fit_spring(&s, largest_load(body->load, &s), limit, interval,
                                         &set->springs[batch], lane);
        total += s.weight;
    }
    if (body->demands.angles[kind] * interval > sqrtf(share) && total > 0)
        plan->angles_reached[kind] = (float)(reached / total);
}

void sup_angles_limit_shear(sup_live_body *body) {
    const sup_batches *quads = &body->asset->angles[SUP_SHEAR];
    sup_curve limit = sup_body_painted(body, &body->def.shear.max_strain);
    body->plan.limits_shear = painted_is_set(limit);
    for (uint32_t i = 0; body->plan.limits_shear && i < SUP_LANES * quads->count; i++) {
        uint32_t batch = i / SUP_LANES, lane = i % SUP_LANES, corners[4];
        for (uint32_t k = 0; k < 4; k++)
            corners[k] = quads->corners[4 * batch + k][lane];
        double degrees = min_d(painted_at(limit, corners, 4) * (180 / SUP_PI), 90);
        body->shear_limits[batch][lane] = (float)sup_sin_degrees(degrees); // strain is a cosine
    }
}
