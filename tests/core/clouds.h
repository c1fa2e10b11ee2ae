// Seeded points, turns and hulls for the tests of convex geometry.
#ifndef TESTS_CORE_CLOUDS_H
#define TESTS_CORE_CLOUDS_H

#include "collide/hull.h"
#include "core/math.h"
#include "support/testing.h"

static inline sup_vec3 random_point(uint64_t *seed, double half_size) {
    float at[3];
    for (int k = 0; k < 3; k++)
        at[k] = (float)random_between(seed, -half_size, half_size);
    return v3_load(at);
}

static inline sup_vec3 random_direction(uint64_t *seed) {
    for (;;) {
        sup_vec3 point = random_point(seed, 1);
        if (v3_length(point) < 1)
            return v3_normalize_or(point, v3(0, 1, 0));
    }
}

static inline sup_quat turn_about(sup_vec3 axis, double angle) {
    sup_vec3 part = v3_scale(axis, (float)sin(angle / 2));
    return (sup_quat){part.x, part.y, part.z, (float)cos(angle / 2)};
}

static inline sup_quat random_turn(uint64_t *seed, double most) {
    sup_vec3 axis = random_direction(seed);
    return turn_about(axis, random_between(seed, 0, most));
}

// Two rings about y, of radius 0.5 and a unit apart.
static inline uint32_t cylinder_cloud(sup_vec3 *points, uint32_t sides) {
    for (uint32_t i = 0; i < 2 * sides; i++) {
        double angle = 2 * SUP_PI * (i % sides) / sides;
        points[i] = v3((float)cos(angle) / 2, i < sides ? -0.5F : 0.5F, (float)sin(angle) / 2);
    }
    return 2 * sides;
}

static inline sup_hull hull_of(const sup_vec3 *points, uint32_t count, sup_pool *pool) {
    sup_hull hull;
    assert_true(sup_hull_build(points, count, pool, &hull));
    return hull;
}

#endif
