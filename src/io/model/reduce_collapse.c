// Merges vertices into their neighbours. A reduction for drawing minds the shape alone, and leaves
// slivers; this one also keeps the triangles even, and never changes what is joined to what.
#include "io/model/reduce_draft.h"
#include <stdlib.h>

#define GOOD_QUALITY 0.5F // a merge that makes a worse triangle costs more
#define ROUND_SHARE 0.4   // of the merges that are possible, the cheapest that a round tries

typedef struct merge {
    double cost;
    uint32_t from, into;
} merge;

static bool has_triangle(const reduce_draft *d, uint32_t a, uint32_t b, uint32_t c) {
    if (reduce_valence(d, a) > min_u(reduce_valence(d, b), reduce_valence(d, c)))
        return has_triangle(d, b, c, a);
    for (uint32_t i = d->first[a]; i < d->first[a + 1]; i++) {
        uint32_t ahead = reduce_ahead(d, d->fan[i]), behind = reduce_behind(d, d->fan[i]);
        if ((ahead == b && behind == c) || (ahead == c && behind == b))
            return true;
    }
    return false;
}

// The two may have no neighbour in common but across their own triangles (Dey and others, 1999).
// Nor may a part's last triangle go, or a tetrahedron be flattened.
static bool keeps_topology(const reduce_draft *d, uint32_t from, uint32_t into) {
    uint32_t shared = reduce_shared(d, from, into);
    if (d->kinds[from] == REDUCE_ON_RIM && shared == 2)
        return false;
    if (reduce_valence(d, from) == shared && reduce_valence(d, into) == shared)
        return false;
    for (uint32_t i = d->first[from]; i < d->first[from + 1]; i++) {
        const uint32_t others[2] = {reduce_ahead(d, d->fan[i]), reduce_behind(d, d->fan[i])};
        if (others[0] == into || others[1] == into) {
            if (reduce_valence(d, others[others[0] == into]) == 1)
                return false;
            continue;
        }
        for (int k = 0; k < 2; k++)
            if (reduce_shared(d, others[k], into) > 0 && !has_triangle(d, from, into, others[k]))
                return false;
        if (has_triangle(d, others[0], others[1], into))
            return false;
    }
    return true;
}

static void consider(const reduce_draft *d, uint32_t into, float quality_now, merge *best) {
    reduce_patch both = reduce_join(&d->patches[best->from], &d->patches[into]);
    sup_vec3 point = reduce_point(d, into), edge = v3_sub(point, reduce_point(d, best->from));
    double cost = v3_dot(edge, edge) + both.faces.weight / 2 +
                  REDUCE_SHAPE_WEIGHT * reduce_error(&both, point);
    if (cost >= best->cost)
        return;
    float quality = reduce_fan_quality(d, best->from, point, into);
    if (quality < min_f(0.02F, quality_now))
        return;
    float loss = max_f(min_f(GOOD_QUALITY, 2 * quality_now) / max_f(quality, 1e-6F), 1);
    cost *= loss * loss;
    if (cost < best->cost && keeps_topology(d, best->from, into))
        *best = (merge){cost, best->from, into};
}

static merge best_merge(const reduce_draft *d, uint32_t vertex) {
    merge best = {INFINITY, vertex, IO_NONE};
    if (d->kinds[vertex] == REDUCE_RIMS_MEET || reduce_valence(d, vertex) > REDUCE_MOST_VALENCE)
        return best;
    float quality = reduce_fan_quality(d, vertex, reduce_point(d, vertex), IO_NONE);
    for (uint32_t i = d->first[vertex]; i < d->first[vertex + 1]; i++) {
        consider(d, reduce_ahead(d, d->fan[i]), quality, &best);
        if (d->kinds[vertex] == REDUCE_ON_RIM)
            consider(d, reduce_behind(d, d->fan[i]), quality, &best);
    }
    return best;
}

static int compare_merges(const void *first, const void *second) {
    const merge *a = first, *b = second;
    if (a->cost != b->cost)
        return a->cost < b->cost ? -1 : 1;
    return (a->from > b->from) - (a->from < b->from);
}

static void apply(reduce_draft *d, merge m, bool *is_touched) {
    d->patches[m.into] = reduce_join(&d->patches[m.from], &d->patches[m.into]);
    d->heirs[m.from] = m.into;
    d->live_count--;
    for (uint32_t i = d->first[m.from]; i < d->first[m.from + 1]; i++) {
        is_touched[reduce_ahead(d, d->fan[i])] = is_touched[reduce_behind(d, d->fan[i])] = true;
        d->corners[d->fan[i]] = m.into;
    }
    is_touched[m.from] = true;
}

bool reduce_collapse(reduce_draft *d, uint32_t target) {
    merge *merges = IO_ALLOCATE(merge, d->live_count);
    bool *is_touched = IO_ALLOCATE(bool, d->fine_count);
    uint32_t count = 0;
    for (uint32_t v = 0; v < d->fine_count; v++) {
        merge best = best_merge(d, v);
        if (best.into != IO_NONE)
            merges[count++] = best;
    }
    qsort(merges, count, sizeof *merges, compare_merges);
    for (uint32_t i = 0; i < ROUND_SHARE * count && d->live_count > target; i++)
        if (!is_touched[merges[i].from] && !is_touched[merges[i].into])
            apply(d, merges[i], is_touched);
    free(merges);
    free(is_touched);
    reduce_link(d);
    return count > 0;
}
