#include "cook/deformer/surface.h"

#include "core/math.h"
#include "core/strided.h"
#include "core/weld.h"

enum { MAX_GROUPS_AT_VERTEX = 64 };

typedef struct likeness {
    const sup_vec3 *normals;
    float cosine;
    sup_array uvs; // compared if given, in place of the normals
} likeness;

typedef struct uv {
    float u, v;
} uv;

static uv uv_at(sup_array uvs, uint32_t vertex) {
    uv value;
    array_get(uvs, vertex, &value, sizeof value);
    return value;
}

static bool are_alike(const likeness *like, uint32_t a, uint32_t b) {
    if (!like->uvs.data)
        return v3_dot(like->normals[a], like->normals[b]) > like->cosine;
    uv one = uv_at(like->uvs, a), other = uv_at(like->uvs, b);
    return one.u == other.u && one.v == other.v;
}

// Splits groups, which are named by their first vertices, into groups of those that are alike.
static uint32_t *regroup(const sup_rest_surface *s, const uint32_t *groups, likeness like) {
    uint32_t *firsts = SUP_TAKE(s->scratch, uint32_t, s->vertex_count);
    uint32_t *next = SUP_TAKE(s->scratch, uint32_t, s->vertex_count); // split from the same; or 0
    if (s->scratch->failed)
        return NULL;
    for (uint32_t v = 0; v < s->vertex_count; v++) {
        uint32_t first = groups[v];
        for (int tried = 1; first != v && !are_alike(&like, first, v); tried++) {
            if (!next[first] && tried < MAX_GROUPS_AT_VERTEX)
                next[first] = v;
            first = next[first] ? next[first] : v;
        }
        firsts[v] = first;
    }
    return firsts;
}

static sup_vec3 unit_or_zero(sup_vec3 a) {
    return v3_is_finite(a) ? v3_normalize_or(a, v3_all(0)) : v3_all(0);
}

static sup_vec3 side_of(const sup_rest_surface *s, const uint32_t *corners, int from, int to) {
    return v3_sub(s->positions[corners[to % 3]], s->positions[corners[from]]);
}

static sup_vec3 area_of(const sup_rest_surface *s, const uint32_t *corners) {
    return v3_cross(side_of(s, corners, 0, 1), side_of(s, corners, 0, 2));
}

static void add_to(sup_vec3 *sum, sup_vec3 a, float weight) {
    *sum = v3_add_scaled(*sum, a, weight);
}

bool sup_surface_find_normals(sup_rest_surface *s, sup_array given) {
    sup_vec3 *areas = SUP_TAKE(s->scratch, sup_vec3, s->vertex_count);
    s->normals = SUP_TAKE(s->scratch, sup_vec3, s->vertex_count);
    if (s->scratch->failed)
        return false;
    for (size_t corner = 0; corner < 3 * (size_t)s->triangle_count; corner++)
        add_to(&areas[s->triangles[corner]], area_of(s, s->triangles + corner / 3 * 3), 1);
    for (uint32_t v = 0; v < s->vertex_count; v++) {
        sup_vec3 normal = given.data ? unit_or_zero(array_vec3(given, v)) : v3_all(0);
        s->normals[v] = v3_largest(normal) > 0 ? normal : v3_normalize_or(areas[v], v3(0, 1, 0));
    }
    float cosine = given.data ? SUP_SAME_GIVEN_NORMAL : SUP_SAME_FACE_NORMAL;
    s->smoothed = regroup(s, s->welded, (likeness){.normals = s->normals, .cosine = cosine});
    if (!s->smoothed || given.data)
        return !s->scratch->failed;
    for (uint32_t v = 0; v < s->vertex_count; v++)
        if (s->smoothed[v] != v)
            add_to(&areas[s->smoothed[v]], areas[v], 1);
    for (uint32_t v = 0; v < s->vertex_count; v++)
        s->normals[v] = v3_normalize_or(areas[s->smoothed[v]], s->normals[s->smoothed[v]]);
    return true;
}

static sup_vec3 flattened(sup_vec3 a, sup_vec3 normal) {
    return v3_add_scaled(a, normal, -v3_dot(a, normal));
}

// Of unit length, or 0 if there is too little of it across the normal.
static sup_vec3 direction_across(sup_vec3 a, sup_vec3 normal) {
    a = flattened(unit_or_zero(a), normal);
    return v3_largest(a) > 1e-3F ? unit_or_zero(flattened(a, normal)) : v3_all(0);
}

// The directions in which the image runs, summed over a vertex's triangles.
typedef struct image_axes {
    sup_vec3 right, up;
} image_axes;

// Weighted by the angle at each corner, as MikkTSpace does.
static void add_image_axes(const sup_rest_surface *s, const uint32_t *corners, sup_array uvs,
                           const uint32_t *groups, image_axes *sums) {
    uv a = uv_at(uvs, corners[0]), b = uv_at(uvs, corners[1]), c = uv_at(uvs, corners[2]);
    uv first = {b.u - a.u, b.v - a.v}, second = {c.u - a.u, c.v - a.v};
    float area = first.u * second.v - second.u * first.v, sign = area < 0 ? -1.0F : 1.0F;
    if (!(fabsf(area) > 0))
        return;
    sup_vec3 ab = side_of(s, corners, 0, 1), ac = side_of(s, corners, 0, 2);
    sup_vec3 right = v3_sub(v3_scale(ab, second.v), v3_scale(ac, first.v));
    sup_vec3 up = v3_sub(v3_scale(ab, second.u), v3_scale(ac, first.u));
    for (int k = 0; k < 3; k++) {
        sup_vec3 next = unit_or_zero(side_of(s, corners, k, k + 1));
        sup_vec3 last = unit_or_zero(side_of(s, corners, k, k + 2));
        float angle = (float)sup_atan2(v3_length(v3_cross(next, last)), v3_dot(next, last));
        image_axes *sum = &sums[groups[corners[k]]];
        add_to(&sum->right, direction_across(right, s->normals[corners[k]]), sign * angle);
        add_to(&sum->up, direction_across(up, s->normals[corners[k]]), sign * angle);
    }
}

static bool make_tangents(sup_rest_surface *s, sup_array uvs) {
    image_axes *sums = SUP_TAKE(s->scratch, image_axes, s->vertex_count);
    const uint32_t *groups = regroup(s, s->smoothed, (likeness){.normals = s->normals, .uvs = uvs});
    if (!groups)
        return false;
    for (size_t t = 0; t < s->triangle_count; t++)
        add_image_axes(s, s->triangles + 3 * t, uvs, groups, sums);
    for (uint32_t v = 0; v < s->vertex_count; v++) {
        image_axes sum = sums[groups[v]];
        s->tangents[v] = with_w(sum.right, v3_dot(v3_cross(s->normals[v], sum.right), sum.up));
    }
    return true;
}

bool sup_surface_find_tangents(sup_rest_surface *s, sup_array given, sup_array uvs) {
    s->tangents = SUP_TAKE(s->scratch, sup_float4, s->vertex_count);
    if (!s->tangents || (!given.data && uvs.data && !make_tangents(s, uvs)))
        return false;
    for (uint32_t v = 0; v < s->vertex_count; v++) {
        sup_float4 *tangent = &s->tangents[v];
        if (given.data)
            array_get(given, v, tangent, sizeof *tangent);
        sup_vec3 along = direction_across(xyz(*tangent), s->normals[v]);
        *tangent = with_w(v3_largest(along) > 0 ? along : v3_across(s->normals[v]),
                          tangent->w < 0 ? -1.0F : 1.0F);
    }
    return true;
}

// Green's theorem over the triangles round a vertex, seen along its normal. With this gradient, a
// bent normal follows the sum of the bent triangles' normals, even on a pleat.
sup_vec3 *sup_surface_gradients(const sup_rest_surface *s, const float *values) {
    typedef struct ring {
        sup_vec3 circulation;
        float seen_area, area;
    } ring;
    ring *rings = SUP_TAKE(s->scratch, ring, s->vertex_count);
    sup_vec3 *gradients = SUP_TAKE(s->scratch, sup_vec3, s->vertex_count);
    if (s->scratch->failed)
        return NULL;
    for (size_t t = 0; t < s->triangle_count; t++) {
        const uint32_t *c = s->triangles + 3 * t;
        sup_vec3 area = area_of(s, c);
        sup_vec3 circulation = v3_sub(v3_scale(side_of(s, c, 0, 2), values[c[1]] - values[c[0]]),
                                      v3_scale(side_of(s, c, 0, 1), values[c[2]] - values[c[0]]));
        for (int k = 0; k < 3; k++) {
            ring *sum = &rings[s->smoothed[c[k]]];
            float seen = v3_dot(area, s->normals[c[k]]);
            add_to(&sum->circulation, circulation, seen < 0 ? -1.0F : 1.0F);
            sum->seen_area += fabsf(seen);
            sum->area += v3_length(area);
        }
    }
    for (uint32_t v = 0; v < s->vertex_count; v++) {
        ring sum = rings[s->smoothed[v]];
        float area = max_f(sum.seen_area, 0.05F * sum.area); // a normal may lie along its faces
        if (area > 1e-30F)
            gradients[v] = v3_scale(v3_cross(sum.circulation, s->normals[v]), 1 / area);
    }
    return gradients;
}
