#include "quality.h"

#include <math.h>

const bench_measure_label bench_measure_labels[BENCH_MEASURE_COUNT] = {
    [BENCH_MEAN_STRETCH] = {"mean_stretch", "%", 100},
    [BENCH_MAX_STRETCH] = {"max_stretch", "%", 100},
    [BENCH_VOLUME_ERROR] = {"volume_error", "%", 100},
    [BENCH_PENETRATION] = {"penetration", "mm", 1000},
    [BENCH_TRAVEL] = {"travel", "m", 1},
};

static sup_dvec3 between(sup_vec3 from, sup_vec3 to) {
    return (sup_dvec3){(double)to.x - from.x, (double)to.y - from.y, (double)to.z - from.z};
}

static double dot(sup_dvec3 a, sup_dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static double distance(sup_vec3 a, sup_vec3 b) {
    sup_dvec3 offset = between(a, b);
    return sqrt(dot(offset, offset));
}

static double volume(const bench_body *body, const sup_vec3 *positions) {
    double sum = 0;
    for (uint32_t t = 0; t < body->triangle_count; t++) {
        const uint32_t *corners = body->triangles[t];
        sup_dvec3 a = between(positions[0], positions[corners[0]]);
        sup_dvec3 b = between(positions[0], positions[corners[1]]);
        sup_dvec3 c = between(positions[0], positions[corners[2]]);
        sum += dot(
            a, (sup_dvec3){b.y * c.z - b.z * c.y, b.z * c.x - b.x * c.z, b.x * c.y - b.y * c.x});
    }
    return sum / 6;
}

static double depth_inside(const sup_collider_def *collider, sup_vec3 point) {
    if (collider->shape == SUP_COLLIDER_SPHERE)
        return collider->sphere.radius - distance(collider->sphere.center, point);
    sup_vec3 origin = {0};
    sup_dvec3 normal = between(origin, collider->plane.normal);
    return collider->plane.offset - dot(normal, between(origin, point)) / sqrt(dot(normal, normal));
}

// fmax() alone would pass over a NaN, and so score a blown-up body as perfect.
static void raise_to(double *worst, double value) {
    *worst = isnan(value) ? INFINITY : fmax(*worst, value);
}

void bench_quality_add(bench_quality *quality, const bench_setup *setup, const bench_body *body,
                       const sup_vec3 *positions, bool settled) {
    double *values = quality->values;
    for (uint32_t c = 0; c < setup->collider_count; c++)
        for (uint32_t v = 0; v < body->vertex_count; v++)
            raise_to(&values[BENCH_PENETRATION], depth_inside(&setup->colliders[c], positions[v]));
    if (!settled)
        return;

    for (uint32_t v = 0; v < body->vertex_count; v++)
        raise_to(&values[BENCH_TRAVEL], distance(body->start[v], positions[v]));
    double sum = values[BENCH_MEAN_STRETCH] * quality->edges_seen;
    for (uint32_t e = 0; e < body->edges.count; e++) {
        uint32_t a = body->edges.ends[e][0], b = body->edges.ends[e][1];
        double rest_length = distance(body->start[a], body->start[b]);
        double stretch = fabs(distance(positions[a], positions[b]) / rest_length - 1);
        raise_to(&values[BENCH_MAX_STRETCH], stretch);
        sum += stretch;
    }
    quality->edges_seen += body->edges.count;
    values[BENCH_MEAN_STRETCH] = isnan(sum) ? INFINITY : sum / quality->edges_seen;
    if (body->closed)
        raise_to(&values[BENCH_VOLUME_ERROR],
                 fabs(volume(body, positions) / volume(body, body->start) - 1));
}

bench_quality bench_quality_unlimited(void) {
    bench_quality limits = {0};
    for (int m = 0; m < BENCH_MEASURE_COUNT; m++)
        limits.values[m] = INFINITY;
    return limits;
}

bool bench_quality_meets(const bench_quality *quality, const bench_quality *limits) {
    for (int m = 0; m < BENCH_MEASURE_COUNT; m++)
        if (isinf(quality->values[m]) || quality->values[m] > limits->values[m])
            return false;
    return true;
}
