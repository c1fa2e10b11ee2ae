#include "core/maps.h"

#include "core/def.h"
#include "core/error.h"
#include "core/math.h"
#include "core/strided.h"
#include "core/track.h"

typedef struct resolver {
    const sup_map_domain *domain;
    sup_pool *scratch;
    float *levels[SUP_MAX_MAP_NESTING + 1]; // weights, for each level of nesting
    const float *depths;
    sup_error *error;
} resolver;

static sup_status from_values(const resolver *r, const sup_map *map, float *weights) {
    if (map->count != r->domain->count)
        return SUP_FAIL(r->error, SUP_ERROR_INVALID_ARGUMENT,
                        "the map has %u values, but %s has %u %s", map->count, r->domain->name,
                        r->domain->count, r->domain->points);
    SUP_REQUIRE(map->values.data, r->error);
    for (uint32_t i = 0; i < map->count; i++) {
        float value = array_float(map->values, i);
        if (isnan(value))
            return SUP_FAIL(r->error, SUP_ERROR_OUT_OF_RANGE, "value %u of the map is NaN", i);
        weights[i] = clamp_f(value, 0, 1);
    }
    return SUP_OK;
}

static sup_status from_vertices(const resolver *r, const sup_map *map, float *weights) {
    uint32_t count = r->domain->count;
    if (map->count > 0)
        SUP_REQUIRE(map->vertices, r->error);
    memset(weights, 0, count * sizeof *weights);
    for (uint32_t i = 0; i < map->count; i++) {
        if (map->vertices[i] >= count)
            return SUP_FAIL(r->error, SUP_ERROR_OUT_OF_RANGE,
                            "the map lists vertex %u, but %s has %u %s", map->vertices[i],
                            r->domain->name, count, r->domain->points);
        weights[map->vertices[i]] = 1;
    }
    return SUP_OK;
}

static float weight_at(const sup_map *map, sup_vec3 p) {
    if (map->kind == SUP_MAP_BOX)
        return v3_equal(p,
                        v3_min(v3_max(p, v3_min(map->from, map->to)), v3_max(map->from, map->to)));
    if (map->kind == SUP_MAP_SPHERE)
        return v3_distance(p, map->from) <= map->radius;
    sup_vec3 along = v3_sub(map->to, map->from);
    return clamp_f(v3_dot(v3_sub(p, map->from), along) / v3_dot(along, along), 0, 1);
}

static sup_status from_place(const resolver *r, const sup_map *map, float *weights) {
    bool is_sphere = map->kind == SUP_MAP_SPHERE;
    if (!v3_is_finite(map->from) || (!is_sphere && !v3_is_finite(map->to)))
        return SUP_FAIL(r->error, SUP_ERROR_OUT_OF_RANGE, "a point of the map is not finite");
    if (is_sphere && !(map->radius >= 0))
        return SUP_FAIL(r->error, SUP_ERROR_OUT_OF_RANGE,
                        "the map's radius is %g; expected 0 or more", map->radius);
    if (map->kind == SUP_MAP_GRADIENT && v3_distance(map->from, map->to) == 0)
        return SUP_FAIL(r->error, SUP_ERROR_OUT_OF_RANGE,
                        "the gradient starts and ends at the same point");
    for (uint32_t i = 0; i < r->domain->count; i++) {
        sup_vec3 place;
        weights[i] =
            r->domain->find_place(r->domain->object, i, &place) ? weight_at(map, place) : 0;
    }
    return SUP_OK;
}

// The curve is read as keys whose times are depths.
static sup_status copy_curve(resolver *r, const sup_map *map, sup_track *curve) {
    if (map->count == 0 || !map->curve)
        return SUP_FAIL(r->error, SUP_ERROR_INVALID_ARGUMENT, "the depth map has no curve");
    float *depths = SUP_TAKE(r->scratch, float, map->count);
    float *values = SUP_TAKE(r->scratch, float, map->count);
    if (r->scratch->failed)
        return SUP_FAIL_MEMORY(r->error);
    for (size_t i = 0; i < map->count; i++) {
        depths[i] = map->curve[2 * i];
        values[i] = map->curve[2 * i + 1];
        if (!isfinite(depths[i]) || !isfinite(values[i]) || (i > 0 && depths[i] < depths[i - 1]))
            return SUP_FAIL(r->error, SUP_ERROR_OUT_OF_RANGE,
                            "point %u of the depth curve is (%g, %g); expected finite numbers, by "
                            "rising depth",
                            (uint32_t)i, depths[i], values[i]);
    }
    *curve = (sup_track){{.count = map->count, .times = depths, .values = values}, .width = 1};
    return SUP_OK;
}

static sup_status from_depth(resolver *r, const sup_map *map, float *weights) {
    sup_track curve;
    if (!r->depths) {
        float *depths = SUP_TAKE(r->scratch, float, r->domain->count);
        if (!depths)
            return SUP_FAIL_MEMORY(r->error);
        SUP_TRY(r->domain->measure_depths(r->domain->object, depths, r->error));
        r->depths = depths;
    }
    SUP_TRY(copy_curve(r, map, &curve));
    for (uint32_t i = 0; i < r->domain->count; i++) {
        sup_track_sample(&curve, r->depths[i], &weights[i]);
        weights[i] = clamp_f(weights[i], 0, 1);
    }
    return SUP_OK;
}

static sup_status resolve(resolver *r, const sup_map *map, uint32_t level);

static sup_status from_maps(resolver *r, const sup_map *map, uint32_t level) {
    if (map->count == 0 || !map->maps)
        return SUP_FAIL(r->error, SUP_ERROR_INVALID_ARGUMENT, "the map combines no maps");
    if (level == SUP_MAX_MAP_NESTING)
        return SUP_FAIL(r->error, SUP_ERROR_LIMIT, "maps are nested more than %u deep", level);
    float *weights = r->levels[level];
    for (uint32_t m = 0; m < map->count; m++) {
        SUP_TRY(resolve(r, &map->maps[m], level + 1));
        const float *next = r->levels[level + 1];
        for (uint32_t i = 0; i < r->domain->count; i++) {
            float both =
                map->kind == SUP_MAP_MAX ? max_f(weights[i], next[i]) : weights[i] * next[i];
            weights[i] = m == 0 ? next[i] : both;
        }
    }
    return SUP_OK;
}

static sup_status resolve_plain(resolver *r, const sup_map *map, uint32_t level) {
    switch (map->kind) {
    case SUP_MAP_VALUES:
        return from_values(r, map, r->levels[level]);
    case SUP_MAP_VERTICES:
        return from_vertices(r, map, r->levels[level]);
    case SUP_MAP_BOX:
    case SUP_MAP_SPHERE:
    case SUP_MAP_GRADIENT:
        return from_place(r, map, r->levels[level]);
    case SUP_MAP_DEPTH:
        return from_depth(r, map, r->levels[level]);
    case SUP_MAP_MULTIPLY:
    case SUP_MAP_MAX:
        return from_maps(r, map, level);
    }
    return SUP_FAIL(r->error, SUP_ERROR_INVALID_ARGUMENT, "%u names no kind of map",
                    (uint32_t)map->kind);
}

// Leaves the weights in `levels[level]`.
static sup_status resolve(resolver *r, const sup_map *map, uint32_t level) {
    uint32_t count = r->domain->count;
    SUP_TRY(SUP_CHECK_RESERVED(map, r->error));
    if (!r->levels[level])
        r->levels[level] = SUP_TAKE(r->scratch, float, count);
    float *weights = r->levels[level];
    if (!weights)
        return SUP_FAIL_MEMORY(r->error);
    SUP_TRY(resolve_plain(r, map, level));
    for (uint32_t i = 0; map->invert && i < count; i++)
        weights[i] = 1 - weights[i];
    return SUP_OK;
}

sup_status sup_map_weigh(const sup_map_domain *domain, const sup_map *map, sup_pool *scratch,
                         float **weights, sup_error *error) {
    resolver r = {domain, scratch, .depths = domain->depths, .error = error};
    SUP_TRY(resolve(&r, map, 0));
    *weights = r.levels[0];
    return SUP_OK;
}
