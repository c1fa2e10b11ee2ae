#include "cook/footing.h"

// Of the triangles at a corner. The rest of a larger fan are reached across their edges.
enum { MOST_TRIED = 24 };

static void list_sides(sup_ground *ground) {
    const sup_draft *draft = ground->draft;
    uint32_t *first = ground->first_side;
    for (uint32_t side = 0; side < draft->corner_count; side++)
        first[side_from(draft, side)]++;
    for (uint32_t v = 0; v < draft->asset->vertex_count; v++)
        first[v + 1] += first[v];
    for (uint32_t side = draft->corner_count; side-- > 0;) {
        ground->sides[--first[side_from(draft, side)]] = side;
        if (draft->ring[side] == side)
            ground->on_border[side_from(draft, side)] = ground->on_border[side_to(draft, side)] =
                true;
    }
}

static void measure(sup_ground *ground, sup_vec3 *centers, sup_vec3 *half_sizes) {
    const sup_draft *draft = ground->draft;
    const sup_vec3 *at = draft->positions, none = {0, 0, 0};
    for (uint32_t t = 0; t < draft->triangle_count; t++) {
        const uint32_t *c = draft->corners + 3 * t;
        sup_vec3 normal = draft_normal(draft, c), unit = v3_normalize_or(normal, none);
        ground->triangle_normals[t] = draft_has_area(draft, t) ? unit : none;
        for (int k = 0; k < 3; k++) {
            ground->normals[c[k]] = v3_add(ground->normals[c[k]], normal);
            ground->areas[c[k]] += v3_dot(normal, ground->triangle_normals[t]) / 6;
        }
        sup_vec3 low = v3_min(at[c[0]], v3_min(at[c[1]], at[c[2]]));
        sup_vec3 high = v3_max(at[c[0]], v3_max(at[c[1]], at[c[2]]));
        centers[t] = v3_lerp(low, high, 0.5F);
        half_sizes[t] = v3_sub(high, centers[t]);
    }
    for (uint32_t v = 0; v < draft->asset->vertex_count; v++)
        ground->normals[v] = v3_normalize_or(ground->normals[v], none);
}

bool sup_ground_make(sup_ground *ground, const sup_draft *draft, sup_pool *pool) {
    uint32_t vertices = draft->asset->vertex_count, triangles = draft->triangle_count;
    ground->draft = draft;
    ground->triangle_normals = SUP_TAKE(pool, sup_vec3, triangles);
    ground->normals = SUP_TAKE(pool, sup_vec3, vertices);
    ground->areas = SUP_TAKE(pool, float, vertices);
    ground->on_border = SUP_TAKE(pool, bool, vertices);
    ground->first_side = SUP_TAKE(pool, uint32_t, vertices + 1);
    ground->sides = SUP_TAKE(pool, uint32_t, draft->corner_count);
    sup_vec3 *centers = SUP_TAKE(pool, sup_vec3, triangles);
    sup_vec3 *half_sizes = SUP_TAKE(pool, sup_vec3, triangles);
    if (pool->failed)
        return false;
    measure(ground, centers, half_sizes);
    if (is_recalling(draft->notes)) // then nothing is searched for
        return true;
    list_sides(ground);
    ground->tree = sup_nearest_make_boxes(centers, half_sizes, triangles, pool);
    return ground->tree != NULL;
}

// Of the triangle's point that is nearest to the origin. Returns its distance.
static float nearest_shares(const sup_vec3 p[3], sup_vec3 normal, float shares[3]) {
    float areas[3], nearest = INFINITY;
    for (int k = 0; k < 3; k++)
        areas[k] = v3_dot(v3_cross(p[k], v3_sub(p[(k + 1) % 3], p[k])), normal);
    float whole = areas[0] + areas[1] + areas[2];
    for (int k = 0; k < 3; k++) {
        if (areas[k] >= 0 && whole > 0)
            continue;
        sup_vec3 edge = v3_sub(p[(k + 1) % 3], p[k]);
        float along = clamp_f(-v3_dot(p[k], edge) / v3_dot(edge, edge), 0, 1);
        float distance = v3_length(v3_add_scaled(p[k], edge, along));
        if (distance < nearest) {
            nearest = distance;
            shares[k] = 1 - along;
            shares[(k + 1) % 3] = along;
            shares[(k + 2) % 3] = 0;
        }
    }
    if (nearest < INFINITY || !(whole > 0))
        return nearest;
    for (int k = 0; k < 3; k++)
        shares[(k + 2) % 3] = areas[k] / whole;
    return fabsf(v3_dot(p[0], normal));
}

sup_footing sup_footing_on(const sup_ground *ground, const sup_seeker *seeker, uint32_t triangle) {
    sup_footing footing = {triangle, {1, 0, 0}, INFINITY};
    sup_vec3 normal = ground->triangle_normals[triangle], p[3];
    if (v3_largest(normal) == 0)
        return footing;
    for (uint32_t k = 0; k < 3; k++)
        p[k] = v3_sub(ground->draft->positions[ground->draft->corners[3 * triangle + k]],
                      seeker->point);
    float distance = nearest_shares(p, normal, footing.shares);
    // A point that is right on a triangle belongs to it, whichever way it faces.
    float aversion = min_f(seeker->aversion, 100 * distance);
    footing.cost = distance + aversion * clamp_f(-2 * v3_dot(normal, seeker->normal), 0, 1);
    return footing;
}

typedef struct search {
    const sup_ground *ground;
    const sup_seeker *seeker;
} search;

static float cost_of(const void *user, uint32_t triangle) {
    const search *s = user;
    return sup_footing_on(s->ground, s->seeker, triangle).cost;
}

sup_footing sup_footing_find(const sup_ground *ground, const sup_seeker *seeker) {
    uint32_t triangle =
        sup_nearest_find_by(ground->tree, seeker->point, cost_of, &(search){ground, seeker});
    return sup_footing_on(ground, seeker, triangle == SUP_NONE ? 0 : triangle);
}

static void try_side(const search *s, uint32_t side, sup_footing *best) {
    if (side / 3 == best->triangle)
        return;
    sup_footing footing = sup_footing_on(s->ground, s->seeker, side / 3);
    if (footing.cost < best->cost)
        *best = footing;
}

sup_footing sup_footing_walk(const sup_ground *ground, const sup_seeker *seeker,
                             uint32_t triangle) {
    const search s = {ground, seeker};
    sup_footing best = sup_footing_on(ground, seeker, triangle);
    do {
        triangle = best.triangle;
        for (uint32_t side = 3 * triangle; side < 3 * triangle + 3; side++)
            try_side(&s, ground->draft->ring[side], &best);
        for (uint32_t k = 0; k < 3 && best.triangle == triangle; k++) {
            const uint32_t *first = ground->first_side + ground->draft->corners[3 * triangle + k];
            for (uint32_t i = first[0]; i < min_u(first[1], first[0] + MOST_TRIED); i++)
                try_side(&s, ground->sides[i], &best);
        }
    } while (best.triangle != triangle);
    return best;
}
