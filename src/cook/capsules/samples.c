#include "cook/capsules/samples.h"

#include "core/error.h"
#include "core/math.h"
#include "pose/skin.h"

enum { SAMPLES = 32768, MOST_CELLS = 256, BORDER = 2 };

#define FAR 1e9F
#define CELL_IN_SPACINGS 1.5F // so that no 3 by 3 cells of a surface are without a sample
#define DEPTH_IN_CELLS 1.5F   // by which a sample that shows may lie behind those about it

typedef struct sampler {
    const sup_capsule_fit_def *def;
    sup_vec3 *points;
    float *totals; // for each joint; 0 between uses
} sampler;

sup_vec3 sup_view_direction(uint32_t view) {
    int cell = (int)view + (view >= SUP_VIEWS / 2), x = cell % 3, y = cell / 3 % 3, z = cell / 9;
    return v3_normalize_or(v3((float)x - 1, (float)y - 1, (float)z - 1), v3(0, 1, 0));
}

static sup_status apply_morphs(const sampler *s, sup_error *error) {
    sup_skinned_mesh unskinned = *s->def->mesh;
    sup_matrix identity = sup_matrix_identity();
    unskinned.influences = 0;
    sup_skin_pose(&unskinned, &identity, (sup_buffer){&s->points->x, 0}, (sup_buffer){0});
    for (uint32_t i = 0; i < unskinned.vertex_count; i++)
        if (!v3_is_finite(s->points[i]) || v3_largest(s->points[i]) > FAR)
            return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                            "vertex %u is not finite, or is over %g m from the origin", i, FAR);
    return SUP_OK;
}

static double area_of(const sampler *s, uint32_t triangle) {
    const uint32_t *corners = s->def->triangles + 3 * (size_t)triangle;
    sup_vec3 n =
        triangle_normal(s->points[corners[0]], s->points[corners[1]], s->points[corners[2]]);
    return sqrt((double)n.x * n.x + (double)n.y * n.y + (double)n.z * n.z) / 2;
}

static void add_weights(const sampler *s, uint32_t vertex, float share, uint32_t *strongest) {
    const sup_skinned_mesh *mesh = s->def->mesh;
    const uint16_t *joints = mesh->joints + (size_t)vertex * mesh->influences;
    const float *weights = mesh->weights + (size_t)vertex * mesh->influences;
    double sum = 0;
    for (uint32_t i = 0; i < mesh->influences; i++)
        sum += weights[i];
    for (uint32_t i = 0; i < mesh->influences; i++) {
        double weight = sum > 0 ? weights[i] / sum : i == 0;
        if (weight == 0)
            continue;
        s->totals[joints[i]] += share * (float)weight;
        if (s->totals[joints[i]] > s->totals[*strongest])
            *strongest = joints[i];
    }
}

static uint32_t strongest_joint(const sampler *s, const uint32_t *corners, const float shares[3]) {
    const sup_skinned_mesh *mesh = s->def->mesh;
    uint32_t strongest = 0;
    if (mesh->influences == 0)
        return 0;
    for (int i = 0; i < 3; i++)
        add_weights(s, corners[i], shares[i], &strongest);
    for (int i = 0; i < 3; i++) {
        const uint16_t *joints = mesh->joints + (size_t)corners[i] * mesh->influences;
        for (uint32_t k = 0; k < mesh->influences; k++)
            if (joints[k] < s->def->joint_count)
                s->totals[joints[k]] = 0;
    }
    return strongest;
}

// Multiples of the plastic number's inverse powers fill a square evenly, and it folds in half.
static sup_skin_sample sample_at(const sampler *s, uint32_t triangle, uint32_t index) {
    const uint32_t *corners = s->def->triangles + 3 * (size_t)triangle;
    float u = (float)((index * 0xC13FA9A9U) >> 8) / 0x1p24F;
    float v = (float)((index * 0x91E10DA5U) >> 8) / 0x1p24F;
    if (u + v > 1) {
        u = 1 - u;
        v = 1 - v;
    }
    sup_vec3 points[] = {s->points[corners[0]], s->points[corners[1]], s->points[corners[2]]};
    float shares[] = {1 - u - v, u, v};
    return (sup_skin_sample){v3_combine(points, v3_load(shares)),
                             strongest_joint(s, corners, shares), 0};
}

// Returns the distance between neighbours.
static float spread(const sampler *s, sup_skin_samples *samples) {
    double area = 0, passed = 0;
    for (uint32_t i = 0; i < s->def->triangle_count; i++)
        area += area_of(s, i);
    for (uint32_t i = 0, next = 0; i < s->def->triangle_count; i++) {
        passed += area_of(s, i);
        for (; next < SAMPLES && (next + 0.5) / SAMPLES * area < passed; next++) {
            sup_skin_sample sample = sample_at(s, i, next);
            if (!s->def->left_out || !s->def->left_out[sample.joint])
                samples->items[samples->count++] = sample;
        }
    }
    return (float)sqrt(area / SAMPLES);
}

// The samples seen from one side, as depths in square cells.
typedef struct depth_map {
    sup_vec3 middle, axes[3]; // the last points at the viewer; each is 1 / a cell's width long
    uint32_t side;
    float *depths;
} depth_map;

static float *cell_of(const depth_map *map, sup_vec3 point, float *depth) {
    sup_vec3 offset = v3_sub(point, map->middle);
    float half = (float)map->side / 2, last = (float)map->side - BORDER;
    size_t column = (size_t)clamp_f(v3_dot(offset, map->axes[0]) + half, 1, last);
    size_t row = (size_t)clamp_f(v3_dot(offset, map->axes[1]) + half, 1, last);
    *depth = v3_dot(offset, map->axes[2]);
    return &map->depths[row * map->side + column];
}

static void look(depth_map *map, float cell, uint32_t view, sup_skin_samples *samples) {
    sup_vec3 toward = sup_view_direction(view), across = v3_across(toward);
    map->axes[0] = v3_scale(across, 1 / cell);
    map->axes[1] = v3_scale(v3_cross(toward, across), 1 / cell);
    map->axes[2] = v3_scale(toward, 1 / cell);
    for (uint32_t i = 0; i < map->side * map->side; i++)
        map->depths[i] = -INFINITY;
    float depth;
    for (uint32_t i = 0; i < samples->count; i++) {
        float *front = cell_of(map, samples->items[i].point, &depth);
        *front = max_f(*front, depth);
    }
    for (uint32_t i = 0; i < samples->count; i++) {
        const float *row = cell_of(map, samples->items[i].point, &depth) - map->side;
        float front = depth;
        for (int k = 0; k < 3; k++, row += map->side)
            front = max_f(max_f(front, row[-1]), max_f(row[0], row[1]));
        samples->items[i].views |= (uint32_t)(front - depth <= DEPTH_IN_CELLS) << view;
    }
}

static sup_status find_views(sup_skin_samples *samples, float spacing, sup_pool *pool,
                             sup_error *error) {
    sup_vec3 low = samples->items[0].point, high = low;
    for (uint32_t i = 1; i < samples->count; i++) {
        low = v3_min(low, samples->items[i].point);
        high = v3_max(high, samples->items[i].point);
    }
    float span = v3_distance(low, high);
    float cell = max_f(max_f(CELL_IN_SPACINGS * spacing, span / MOST_CELLS), 1 / FAR);
    depth_map map = {.middle = v3_lerp(low, high, 0.5F),
                     .side = (uint32_t)(span / cell) + 2 * BORDER};
    map.depths = SUP_TAKE(pool, float, (size_t)map.side *map.side);
    if (!map.depths)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t view = 0; view < SUP_VIEWS; view++)
        look(&map, cell, view, samples);
    samples->size = v3_largest(v3_sub(high, low));
    samples->clearance = (DEPTH_IN_CELLS + 0.5F) * cell;
    return SUP_OK;
}

sup_status sup_sample_skin(const sup_capsule_fit_def *def, sup_pool *pool,
                           sup_skin_samples *samples, sup_error *error) {
    sampler s = {.def = def};
    s.points = SUP_TAKE(pool, sup_vec3, def->mesh->vertex_count);
    s.totals = SUP_TAKE(pool, float, def->joint_count);
    *samples = (sup_skin_samples){.items = SUP_TAKE(pool, sup_skin_sample, SAMPLES)};
    if (pool->failed)
        return SUP_FAIL_MEMORY(error);
    SUP_TRY(apply_morphs(&s, error));
    float spacing = spread(&s, samples);
    return samples->count > 0 ? find_views(samples, spacing, pool, error) : SUP_OK;
}
