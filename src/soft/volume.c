#include "soft/volume.h"

// Of 4. It loads one smooth mode, which only on the coarsest mesh is one that shear loads too.
#define STABLE_LOAD 1.2F
#define MIN_DAMPING 0.25F // in substeps

// The most that a pressure moves a vertex in a substep, as a share of the distance between two.
#define MAX_PUSH 0.25

// As SUP_MAX_PULL, for the tension that pressure puts in the skin: planned, and at most. Where a
// strand ends, an edge's length is off by about this share.
#define PLANNED_PULL_FAST 0.05
#define PLANNED_PULL_ACCURATE 0.005
#define MAX_PULL 0.45

// Springs cannot hold every pressure: they would inflate for ever, or turn inside out and then
// inflate. So pressure fades as a part grows past this ratio, and suction as it shrinks below that.
#define FULLEST 27.0
#define EMPTIEST 0.05

typedef struct measure {
    double volume, rate, mobility;
} measure;

static void find_normals(sup_live_body *body, const sup_float4 *points) {
    body->kernels->find_fan_normals(&body->asset->fans, points, body->normals);
}

static measure measure_part(const sup_live_body *body, const sup_float4 *points, uint32_t part) {
    _Alignas(64) sup_volume_sums sums;
    sup_volume_job job = {points, body->velocity, body->normals};
    body->kernels->sum_volume(&job, body->asset->closed_parts[part], &sums);
    return (measure){lanes_total(sums.volume) / 18, lanes_total(sums.rate) / 6,
                     lanes_total(sums.mobility) / 36};
}

void sup_volume_measure_rest(sup_live_body *body) {
    if (body->sealed_parts > 0)
        find_normals(body, body->target);
    for (uint32_t p = 0; p < body->asset->info.closed_parts; p++) {
        sup_closed_part *part = &body->closed_parts[p];
        if (part->burst)
            continue;
        measure rest = measure_part(body, body->target, p);
        part->volume = rest.volume != 0 ? (float)rest.volume : 1e-30F;
        part->mobility = (float)rest.mobility;
    }
}

void sup_volume_tune(sup_live_body *body) {
    sup_curve stiffness = sup_body_painted(body, &body->def.volume.stiffness);
    sup_curve damping = sup_body_painted(body, &body->def.volume.damping);
    body->sealed_parts = 0;
    body->plan.has_bulk = !painted_is_off(stiffness);
    for (uint32_t p = 0; p < body->asset->info.closed_parts; p++) {
        sup_closed_part *part = &body->closed_parts[p];
        sup_span range = body->asset->closed_parts[p];
        double area = 1e-30, mass = 0, stiffnesses = 0, dampings = 0;
        for (uint32_t v = range.begin; v < range.end; v++) {
            double own = body->vertex_area[v];
            area += own;
            mass += body->mass[v];
            stiffnesses += own * painted_at(stiffness, &v, 1);
            dampings += own * painted_at(damping, &v, 1);
        }
        part->area = (float)area;
        part->vertex_mass = (float)(mass / (range.end - range.begin));
        part->stiffness = (float)(stiffnesses / area);
        part->damping = (float)(dampings / area);
        body->sealed_parts += !part->burst;
    }
}

// The square of the frequency at which a part pulses, for each Pa per fraction of its volume.
static double pulse_of(const sup_live_body *body, const sup_closed_part *part, double mobility) {
    return mobility / (fabsf(part->volume) * (double)body->unit_mass);
}

// Of a ball like the part.
static double radius_of(const sup_closed_part *part) {
    return 3.0 * fabsf(part->volume) / part->area;
}

// Of the pressure. The volume's own stiffness carries the rest.
static double skin_share(const sup_live_body *body, const sup_closed_part *part) {
    double skin = body->demands.mean_stiffness / radius_of(part);
    return skin > 0 ? skin / (skin + part->stiffness) : 0;
}

// For a substep of 1 s.
static double skin_pull(const sup_live_body *body, const sup_closed_part *part) {
    return fabsf(body->def.pressure) * skin_share(body, part) * radius_of(part) /
           ((double)part->vertex_mass * body->unit_mass);
}

static double stiffness_share(double omega_squared, double h) {
    return 1 / max_d(1, omega_squared * h * h * (1 + 2 * MIN_DAMPING) / STABLE_LOAD);
}

// Only what the skin cannot carry is left out.
static double pressure_share(const sup_live_body *body, const sup_closed_part *part) {
    double h = body->plan.substep;
    double carried = 1 / max_d(1, skin_pull(body, part) * h * h / MAX_PULL);
    return 1 - skin_share(body, part) * (1 - carried);
}

float sup_volume_demand(const sup_live_body *body) {
    if (!volume_is_on(body))
        return 0;
    const sup_soft_body_def *def = &body->def;
    double pull = body_is_accurate(body) ? PLANNED_PULL_ACCURATE : PLANNED_PULL_FAST;
    sup_tally tally = {0};
    for (uint32_t p = 0; p < body->asset->info.closed_parts; p++) {
        const sup_closed_part *part = &body->closed_parts[p];
        if (part->burst)
            continue;
        double pulse = pulse_of(body, part, part->mobility);
        float stiff = (float)min_d(pulse * part->stiffness, 1e30);
        float damped = (float)min_d(pulse * (part->stiffness + fabsf(def->pressure)), 1e30);
        float rate = max_f(sup_stable_rate(stiff, 0, STABLE_LOAD / (1 + 2 * MIN_DAMPING)),
                           sup_stable_rate(damped, part->damping, STABLE_LOAD));
        rate = max_f(rate, (float)sqrt(skin_pull(body, part) / pull));
        sup_tally_add(&tally, rate, part->area);
    }
    return sup_tally_rate(&tally, body);
}

void sup_volume_report(sup_live_body *body) {
    sup_plan *plan = &body->plan;
    plan->volume_reached = plan->pressure_reached = 1;
    if (sup_volume_demand(body) * plan->substep <= 1)
        return;
    double area = 0, stiffness = 0, pressure = 0;
    for (uint32_t p = 0; p < body->asset->info.closed_parts; p++) {
        const sup_closed_part *part = &body->closed_parts[p];
        if (part->burst)
            continue;
        double pulse = pulse_of(body, part, part->mobility);
        area += part->area;
        stiffness += part->area * stiffness_share(pulse * part->stiffness, plan->substep);
        pressure += part->area * pressure_share(body, part);
    }
    plan->volume_reached = (float)(stiffness / area);
    plan->pressure_reached = (float)(pressure / area);
}

// In Pa, outward.
static double pressure_in(const sup_live_body *body, const sup_closed_part *part, measure now) {
    const sup_soft_body_def *def = &body->def;
    double h = body->plan.substep, ratio = now.volume / part->volume;
    double pressure = def->pressure * pressure_share(body, part), slope = part->stiffness;
    double damped = slope + fabs(pressure);
    if (pressure > 0 && ratio > FULLEST) {
        slope += pressure / FULLEST;
        pressure *= 2 - ratio / FULLEST;
    } else if (pressure < 0 && ratio < EMPTIEST) {
        slope -= pressure / EMPTIEST;
        pressure *= ratio / EMPTIEST;
    }
    // Scaling all of it keeps the volume at which the two balance.
    double pulse = pulse_of(body, part, now.mobility), share = stiffness_share(pulse * slope, h);
    double room = (STABLE_LOAD / max_d(pulse * h * h, 1e-100) - share * slope) * h / 2;
    double damper = min_d(share * max_d(damped * part->damping, slope * MIN_DAMPING * h), room);
    return share * (pressure + part->stiffness * (1 - ratio)) - damper * now.rate / part->volume;
}

// By which its normals are forces.
static float push_in(const sup_live_body *body, uint32_t p) {
    const sup_closed_part *part = &body->closed_parts[p];
    sup_span range = body->asset->closed_parts[p];
    double h = body->plan.substep, spacing = sqrt((double)part->area / (range.end - range.begin));
    double most = MAX_PUSH * part->vertex_mass / (spacing * h * h);
    double pressure = pressure_in(body, part, measure_part(body, body->points, p));
    pressure = max_d(-most, min_d(pressure / body->unit_mass, most));
    return (float)(part->volume < 0 ? -pressure / 6 : pressure / 6);
}

void sup_volume_add_forces(sup_live_body *body) {
    find_normals(body, body->points);
    for (uint32_t p = 0; p < body->asset->info.closed_parts; p++)
        if (!body->closed_parts[p].burst)
            body->kernels->add_pressure(body->normals, body->asset->closed_parts[p],
                                        push_in(body, p), body->force);
}

float sup_volume_push_alone(sup_live_body *body) {
    find_normals(body, body->points);
    return push_in(body, 0);
}

float sup_volume_ratio(sup_live_body *body) {
    double now = 0, rest = 0;
    find_normals(body, body->points);
    for (uint32_t p = 0; p < body->asset->info.closed_parts; p++) {
        double volume =
            body->closed_parts[p].burst ? 0 : measure_part(body, body->points, p).volume;
        now += body->closed_parts[p].volume < 0 ? -volume : volume;
        rest += fabsf(body->closed_parts[p].volume);
    }
    return rest > 0 ? (float)(now / rest) : 1;
}
