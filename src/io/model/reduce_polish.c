// Makes the triangles more even without changing their number.
#include "io/model/reduce_draft.h"
#include <stdlib.h>

#define MOST_FOLD 0.8F   // the cosine of the sharpest that a flip may make out of good triangles
#define CORNER_BEND 0.7F // a turn of 41 degrees

// The corner at `to` whose side runs back to `from`, or IO_NONE.
static uint32_t twin_corner(const reduce_draft *d, uint32_t from, uint32_t to) {
    for (uint32_t i = d->first[to]; i < d->first[to + 1]; i++)
        if (reduce_ahead(d, d->fan[i]) == from)
            return d->fan[i];
    return IO_NONE;
}

static sup_vec3 facing(sup_vec3 a, sup_vec3 b, sup_vec3 c) {
    return v3_normalize_or(triangle_normal(a, b, c), v3_all(0));
}

// From triangles abc and bae to cae and ebc. A sliver may go at some cost to the shape.
static bool flip_helps(sup_vec3 a, sup_vec3 b, sup_vec3 c, sup_vec3 e) {
    float before = min_f(reduce_quality(a, b, c), reduce_quality(b, a, e));
    float after = min_f(reduce_quality(c, a, e), reduce_quality(e, b, c));
    if (after <= 1.05F * before)
        return false;
    sup_vec3 first = facing(c, a, e), second = facing(e, b, c), diagonal = v3_sub(e, c);
    sup_vec3 whole = v3_add(triangle_normal(a, b, c), triangle_normal(b, a, e));
    float gap = fabsf(v3_dot(v3_normalize_or(whole, v3_all(0)), v3_sub(c, a)));
    return v3_dot(first, second) > MOST_FOLD * min_f(before / 0.3F, 1) &&
           v3_dot(first, whole) > 0 && v3_dot(second, whole) > 0 &&
           gap * before < 0.15F * (after - before) * v3_length(diagonal);
}

void reduce_flip_edges(reduce_draft *d) {
    bool *is_touched = IO_ALLOCATE(bool, d->fine_count);
    for (uint32_t corner = 0; corner < 3 * d->triangle_count; corner++) {
        uint32_t a = d->corners[corner], b = reduce_ahead(d, corner), c = reduce_behind(d, corner);
        if (is_touched[a] || is_touched[b] || is_touched[c] || a > b ||
            reduce_valence(d, b) > REDUCE_MOST_VALENCE)
            continue;
        uint32_t twin = twin_corner(d, a, b);
        if (twin == IO_NONE)
            continue;
        uint32_t e = reduce_behind(d, twin);
        if (is_touched[e] ||
            !flip_helps(reduce_point(d, a), reduce_point(d, b), reduce_point(d, c),
                        reduce_point(d, e)) ||
            reduce_shared(d, a, b) != 2 || reduce_shared(d, c, e) > 0)
            continue;
        d->corners[reduce_next(corner)] = e;
        d->corners[reduce_next(twin)] = c;
        is_touched[a] = is_touched[b] = is_touched[c] = is_touched[e] = true;
    }
    free(is_touched);
    reduce_link(d);
}

// Of its neighbours; on a rim, of the two along it. A corner of a rim is its own middle.
static sup_vec3 middle_of(const reduce_draft *d, uint32_t vertex) {
    sup_vec3 sum = {0, 0, 0}, bend = sum, own = reduce_point(d, vertex);
    float count = 0;
    for (uint32_t i = d->first[vertex]; i < d->first[vertex + 1]; i++) {
        const uint32_t others[2] = {reduce_ahead(d, d->fan[i]), reduce_behind(d, d->fan[i])};
        for (int k = 0; k < 2; k++) {
            if (d->kinds[vertex] == REDUCE_INNER || reduce_shared(d, vertex, others[k]) != 2) {
                sum = v3_add(sum, reduce_point(d, others[k]));
                bend = v3_add(bend,
                              v3_normalize_or(v3_sub(reduce_point(d, others[k]), own), v3_all(0)));
                count++;
            }
        }
    }
    bool is_corner = d->kinds[vertex] == REDUCE_ON_RIM && v3_length(bend) > CORNER_BEND;
    return is_corner ? own : v3_scale(sum, 1 / count);
}

static double cost_at(const reduce_patch *patch, sup_vec3 middle, sup_vec3 point) {
    sup_vec3 away = v3_sub(point, middle);
    return v3_dot(away, away) + REDUCE_SHAPE_WEIGHT / 8 * reduce_error(patch, point);
}

// So that creases and corners are not shaved off.
static bool strays(const reduce_patch *patch, sup_vec3 from, sup_vec3 to) {
    return reduce_error(patch, to) > 2 * reduce_error(patch, from) + 1e-4 * patch->faces.weight;
}

// Each vertex moves to the best of the fine ones that have merged into it.
void reduce_even_out(reduce_draft *d) {
    for (uint32_t fine = 0; fine < d->fine_count; fine++) {
        uint32_t v = reduce_root(d->heirs, fine), valence = reduce_valence(d, v);
        if (valence == 0 || valence > REDUCE_MOST_VALENCE || d->kinds[v] == REDUCE_RIMS_MEET ||
            d->fine_kinds[fine] != d->kinds[v])
            continue;
        sup_vec3 middle = middle_of(d, v), now = reduce_point(d, v), point = d->points[fine];
        if (!v3_equal(middle, now) && !strays(&d->patches[v], now, point) &&
            cost_at(&d->patches[v], middle, point) < cost_at(&d->patches[v], middle, now) &&
            reduce_fan_quality(d, v, point, IO_NONE) >=
                min_f(reduce_fan_quality(d, v, now, IO_NONE), 0.6F))
            d->sites[v] = fine;
    }
}
