// The cost is linear in distance, so that a spike or a stray face moves a fit little. It is lowered
// by reweighted Gauss-Newton steps, each point acting on the capsule that it is deepest in.
#include "cook/capsules/cover.h"

#include "core/math.h"

enum { UNKNOWNS = 8, TRIAL_ROUNDS = 10, FINAL_ROUNDS = 30, BLOCK = 16 };

#define ROUNDING 0.012F  // the distance below which the cost is a parabola
#define SIZE_COST 0.002F // of length and radii, so that an end that no point holds draws in
#define LEAST_RADIUS 0.01F

typedef struct cloud {
    const sup_cover_point *points;
    uint32_t count;
} cloud;

// A capsule, ready for distances.
typedef struct cone {
    sup_vec3 start, axis;
    float length, radius, flare;
    float lean; // how far along the axis the nearest sphere is, for each unit away from it
} cone;

typedef struct nearest {
    uint32_t capsule;
    float distance, along; // from 0 at the first end to 1
} nearest;

static void make_cones(const sup_cover *cover, cone *cones) {
    for (uint32_t i = 0; i < cover->count; i++) {
        const sup_cover_capsule *capsule = &cover->capsules[i];
        sup_vec3 span = v3_sub(capsule->ends[1], capsule->ends[0]);
        float length = max_f(v3_length(span), 1e-6F), flare = capsule->radii[1] - capsule->radii[0];
        float sine = flare / length;
        cones[i] = (cone){capsule->ends[0],
                          v3_scale(span, 1 / length),
                          length,
                          capsule->radii[0],
                          flare,
                          sine / sqrtf(max_f(1 - sine * sine, 1e-6F))};
    }
}

static sup_vec3 off_axis(const cone *c, sup_vec3 point, float along) {
    return v3_add_scaled(v3_sub(point, c->start), c->axis, -along * c->length);
}

// For up to BLOCK points. They go side by side, which compilers turn into SIMD.
static void find_nearest(const cone *cones, uint32_t count, const sup_cover_point *points,
                         uint32_t point_count, nearest *best) {
    float x[BLOCK], y[BLOCK], z[BLOCK], alongs[BLOCK], distances[BLOCK];
    for (uint32_t k = 0; k < BLOCK; k++) {
        sup_vec3 at = points[min_u(k, point_count - 1)].at;
        x[k] = at.x;
        y[k] = at.y;
        z[k] = at.z;
        best[k] = (nearest){.distance = INFINITY};
    }
    for (uint32_t i = 0; i < count; i++) {
        const cone c = cones[i];
        for (uint32_t k = 0; k < BLOCK; k++) {
            sup_vec3 offset = v3_sub(v3(x[k], y[k], z[k]), c.start);
            float height = v3_dot(offset, c.axis);
            float square = v3_dot(offset, offset) - height * height;
            float away = sqrtf((square + fabsf(square)) / 2); // or 0, without a branch
            alongs[k] = (height + away * c.lean) / c.length;
        }
        for (uint32_t k = 0; k < BLOCK; k++)
            alongs[k] = clamp_f(alongs[k], 0, 1);
        for (uint32_t k = 0; k < BLOCK; k++)
            distances[k] = v3_length(off_axis(&c, v3(x[k], y[k], z[k]), alongs[k])) -
                           (c.radius + alongs[k] * c.flare);
        for (uint32_t k = 0; k < BLOCK; k++)
            if (distances[k] < best[k].distance)
                best[k] = (nearest){i, distances[k], alongs[k]};
    }
}

// For each capsule, the lower triangle of its normal equations, with the downhill side last.
typedef struct equations {
    float rows[SUP_MOST_COVER_CAPSULES][UNKNOWNS][UNKNOWNS + 1];
} equations;

static void add_row(float rows[][UNKNOWNS + 1], const float *slopes, float stiffness, float force) {
    for (int i = 0; i < UNKNOWNS; i++) {
        for (int k = 0; k <= i; k++)
            rows[i][k] += stiffness * slopes[i] * slopes[k];
        rows[i][UNKNOWNS] -= force * slopes[i];
    }
}

// Sets the cover's cost.
static void measure(cloud all, sup_cover *cover, equations *system) {
    cone cones[SUP_MOST_COVER_CAPSULES];
    make_cones(cover, cones);
    *system = (equations){0};
    cover->cost = 0;
    nearest block[BLOCK];
    for (uint32_t i = 0; i < all.count; i++) {
        const sup_cover_point *point = &all.points[i];
        if (i % BLOCK == 0)
            find_nearest(cones, cover->count, point, all.count - i, block);
        nearest near = block[i % BLOCK];
        float price = near.distance > 0 ? point->outside : point->inside;
        if (price == 0)
            continue;
        float rounded = sqrtf(near.distance * near.distance + ROUNDING * ROUNDING);
        sup_vec3 offset = off_axis(&cones[near.capsule], point->at, near.along);
        sup_vec3 n = v3_scale(offset, 1 / max_f(v3_length(offset), 1e-6F));
        float a = near.along - 1, b = -near.along;
        float slopes[] = {a * n.x, a * n.y, a * n.z, a, b * n.x, b * n.y, b * n.z, b};
        add_row(system->rows[near.capsule], slopes, price / rounded,
                price * near.distance / rounded);
        cover->cost += price * (rounded - ROUNDING);
    }
    for (uint32_t i = 0; i < cover->count; i++) {
        sup_vec3 d = cones[i].axis;
        add_row(system->rows[i], (float[]){-d.x, -d.y, -d.z, 1, d.x, d.y, d.z, 1}, 0, SIZE_COST);
        cover->cost += SIZE_COST * (cones[i].length + 2 * cones[i].radius + cones[i].flare);
    }
}

// Gaussian elimination, which needs no pivots once the diagonal is raised.
static void step_capsule(sup_cover_capsule *capsule, const equations *system, uint32_t index,
                         float damping) {
    double m[UNKNOWNS][UNKNOWNS + 1], step[UNKNOWNS];
    for (int i = 0; i < UNKNOWNS; i++) {
        for (int k = 0; k <= UNKNOWNS; k++)
            m[i][k] = k > i && k < UNKNOWNS ? system->rows[index][k][i] : system->rows[index][i][k];
        m[i][i] += damping;
    }
    for (int i = 0; i < UNKNOWNS; i++)
        for (int below = i + 1; below < UNKNOWNS; below++)
            for (int k = UNKNOWNS; k >= i; k--)
                m[below][k] -= m[i][k] * m[below][i] / m[i][i];
    for (int i = UNKNOWNS - 1; i >= 0; i--) {
        step[i] = m[i][UNKNOWNS];
        for (int k = i + 1; k < UNKNOWNS; k++)
            step[i] -= m[i][k] * step[k];
        step[i] /= m[i][i];
    }
    for (size_t end = 0; end < 2; end++) {
        const double *own = step + 4 * end;
        capsule->ends[end] =
            v3_add(capsule->ends[end], dv3_round((sup_dvec3){own[0], own[1], own[2]}));
        capsule->radii[end] = clamp_f(capsule->radii[end] + (float)own[3], LEAST_RADIUS, 1);
    }
}

static void refine(cloud all, sup_cover *cover, int rounds) {
    equations system, next_system;
    measure(all, cover, &system);
    float damping = 0.2F;
    for (int round = 0; round < rounds; round++) {
        sup_cover next = *cover;
        for (uint32_t i = 0; i < next.count; i++)
            step_capsule(&next.capsules[i], &system, i, damping);
        measure(all, &next, &next_system);
        if (!(next.cost < cover->cost)) {
            damping *= 6;
            continue;
        }
        bool has_settled = next.cost > 0.9995F * cover->cost;
        *cover = next;
        system = next_system;
        damping = max_f(damping / 2, 0.01F);
        if (has_settled)
            return;
    }
}

// The points to hold that are nearest one capsule of a cover, and on one side of a plane.
typedef struct region {
    cone cones[SUP_MOST_COVER_CAPSULES];
    uint32_t cone_count, capsule;
    sup_vec3 normal;
    float offset;
} region;

static float weight_in(const region *part, const sup_cover_point *point, uint32_t nearest_capsule) {
    bool is_in = point->outside > 0 && v3_dot(point->at, part->normal) >= part->offset &&
                 nearest_capsule == part->capsule;
    return is_in ? point->outside : 0;
}

typedef struct spread {
    sup_vec3 middle, axes[3]; // the longest first
    float deviations[3];
} spread;

// The eigenvector of the largest eigenvalue that is at right angles to `avoided`.
static sup_vec3 main_axis(const sup_vec3 covariance[3], sup_vec3 avoided, sup_vec3 axis) {
    for (int i = 0; i < 32; i++) {
        sup_vec3 next = v3_add_scaled(v3_combine(covariance, axis), axis, 1e-6F);
        axis = v3_normalize_or(v3_add_scaled(next, avoided, -v3_dot(next, avoided)), axis);
    }
    return axis;
}

static spread spread_of(cloud all, const region *part) {
    sup_vec3 sum = {0}, squares[3] = {{0}};
    float total = 1e-9F;
    nearest block[BLOCK];
    for (uint32_t i = 0; i < all.count; i++) {
        const sup_cover_point *point = &all.points[i];
        if (i % BLOCK == 0)
            find_nearest(part->cones, part->cone_count, point, all.count - i, block);
        float weight = weight_in(part, point, block[i % BLOCK].capsule);
        total += weight;
        sum = v3_add_scaled(sum, point->at, weight);
        squares[0] = v3_add_scaled(squares[0], point->at, weight * point->at.x);
        squares[1] = v3_add_scaled(squares[1], point->at, weight * point->at.y);
        squares[2] = v3_add_scaled(squares[2], point->at, weight * point->at.z);
    }
    spread s = {.middle = v3_scale(sum, 1 / total)};
    float middle[3];
    v3_store(middle, s.middle);
    for (int i = 0; i < 3; i++)
        squares[i] = v3_add_scaled(v3_scale(squares[i], 1 / total), s.middle, -middle[i]);
    s.axes[0] = main_axis(squares, v3_all(0), v3(0.48F, 0.6F, 0.64F));
    s.axes[1] = main_axis(squares, s.axes[0], v3_across(s.axes[0]));
    s.axes[2] = v3_cross(s.axes[0], s.axes[1]);
    for (int i = 0; i < 3; i++)
        s.deviations[i] = sqrtf(max_f(v3_dot(s.axes[i], v3_combine(squares, s.axes[i])), 0));
    return s;
}

// About the capsule along that axis whose surface would have such a spread.
static sup_cover_capsule capsule_along(const spread *s, int axis) {
    float a = s->deviations[(axis + 1) % 3], b = s->deviations[(axis + 2) % 3];
    float radius = max_f(0.75F * (a + b), LEAST_RADIUS);
    float half = max_f(1.73F * s->deviations[axis] - radius, 0.2F * radius);
    return (sup_cover_capsule){{v3_add_scaled(s->middle, s->axes[axis], -half),
                                v3_add_scaled(s->middle, s->axes[axis], half)},
                               {radius, radius}};
}

static void try_cover(cloud all, sup_cover trial, sup_cover *best) {
    refine(all, &trial, TRIAL_ROUNDS);
    if (best->count == 0 || trial.cost < best->cost)
        *best = trial;
}

static sup_cover best_single(cloud all) {
    spread whole = spread_of(all, &(region){0});
    sup_cover best = {0};
    for (int axis = 0; axis < 3; axis++)
        try_cover(all, (sup_cover){{capsule_along(&whole, axis)}, 1, 0}, &best);
    refine(all, &best, FINAL_ROUNDS);
    return best;
}

// Tries halving each capsule's points across their two longest axes.
static sup_cover best_split(cloud all, const sup_cover *cover) {
    sup_cover best = {0};
    for (uint32_t i = 0; i < cover->count; i++) {
        region part = {.cone_count = cover->count, .capsule = i};
        make_cones(cover, part.cones);
        spread whole = spread_of(all, &part);
        for (int axis = 0; axis < 2; axis++) {
            sup_cover trial = *cover;
            for (int side = 0; side < 2; side++) {
                part.normal = v3_scale(whole.axes[axis], side ? 1 : -1);
                part.offset = v3_dot(whole.middle, part.normal);
                spread half = spread_of(all, &part);
                trial.capsules[side ? trial.count++ : i] = capsule_along(&half, 0);
            }
            try_cover(all, trial, &best);
        }
    }
    refine(all, &best, FINAL_ROUNDS);
    return best;
}

sup_cover sup_find_cover(const sup_cover_point *points, uint32_t count, uint32_t most,
                         float least_gain) {
    cloud all = {points, count};
    sup_cover best = best_single(all);
    // Two may do no better than one where three do, as on a disc.
    for (sup_cover next = best; next.count < most;) {
        float needed = best.cost - least_gain * (float)(next.count + 1 - best.count);
        if (needed <= 0)
            break;
        next = best_split(all, &next);
        if (next.cost < needed)
            best = next;
    }
    return best;
}
