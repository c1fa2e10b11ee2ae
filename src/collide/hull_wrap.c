// Quickhull (Barber, Dobkin and Huhdanpaa, 1996), in space and in a plane.
#include "collide/hull_draft.h"

#include <string.h>

// A point that is added may bury earlier ones, so there are more rounds than points.
enum { MAX_ROUNDS = 8 * SUP_MAX_HULL_POINTS };

typedef struct rim_edge {
    uint32_t from, to, beyond, facet;
} rim_edge;

typedef struct wrapper {
    sup_hull_draft *draft;
    uint32_t *dead, dead_count; // facets to use again
    rim_edge *rim;              // of the hole that the facets below a new point leave
    uint32_t rim_count;
    uint32_t *facet_from; // for each point of the rim, the new facet whose base starts there
} wrapper;

static uint32_t add_facet(wrapper *w, uint32_t a, uint32_t b, uint32_t c) {
    sup_hull_draft *d = w->draft;
    uint32_t index = w->dead_count ? w->dead[--w->dead_count] : d->facet_count++;
    sup_dvec3 n = d3_area(draft_point(d, a), draft_point(d, b), draft_point(d, c)); // exact
    d->facets[index] = (sup_hull_facet){.points = {a, b, c},
                                        .normal = {(int64_t)n.x, (int64_t)n.y, (int64_t)n.z},
                                        .per_length = 1 / d3_length(n),
                                        .outside = SUP_NONE,
                                        .live = true};
    return index;
}

// Past a sharp edge a point may be far from the hull and yet close to the planes on both sides.
static double distance_past_blade(const sup_hull_draft *d, const sup_hull_facet *facet,
                                  uint32_t point) {
    sup_dvec3 normal = facet_normal(facet);
    double most = 0;
    for (int k = 0; k < 3; k++)
        if (d3_dot(normal, facet_normal(&d->facets[facet->across[k]])) < 0)
            most = max_d(
                most, draft_bulge(d, facet->points[k], point, facet->points[(k + 1) % 3], normal));
    return most;
}

// Gives a point to the facet that it is highest above: a new one, or one uphill from there.
static void assign(const wrapper *w, uint32_t point) {
    sup_hull_draft *d = w->draft;
    sup_hull_facet *best = NULL, *tried = NULL;
    double height = -INFINITY;
    for (uint32_t e = 0; e < w->rim_count; e++) {
        sup_hull_facet *facet = &d->facets[w->rim[e].facet];
        double h = draft_height(d, facet, point);
        if (h > height) {
            height = h;
            best = facet;
        }
    }
    while (best != tried) {
        tried = best;
        for (int k = 0; k < 3; k++) {
            sup_hull_facet *facet = &d->facets[tried->across[k]];
            double h = draft_height(d, facet, point);
            if (h > height) {
                height = h;
                best = facet;
            }
        }
    }
    if (best && height > 0 && height <= d->tolerance)
        height = distance_past_blade(d, best, point);
    if (!best || height <= d->tolerance)
        return;
    d->next[point] = best->outside;
    best->outside = point;
    if (height > best->height) {
        best->height = height;
        best->farthest = point;
    }
}

// Removes the facets that `apex` is above, finds their rim, and returns their points as a list.
static uint32_t open_hole(wrapper *w, uint32_t first, uint32_t apex) {
    sup_hull_draft *d = w->draft;
    uint32_t orphans = SUP_NONE, visited = w->dead_count;
    d->facets[first].live = false;
    w->dead[w->dead_count++] = first;
    w->rim_count = 0;
    for (; visited < w->dead_count; visited++) {
        const sup_hull_facet *facet = &d->facets[w->dead[visited]];
        for (uint32_t p = facet->outside, next; p != SUP_NONE; p = next) {
            next = d->next[p];
            d->next[p] = orphans;
            orphans = p;
        }
        for (int k = 0; k < 3; k++) {
            sup_hull_facet *beyond = &d->facets[facet->across[k]];
            if (!beyond->live)
                continue;
            if (draft_height(d, beyond, apex) > 0) {
                beyond->live = false;
                w->dead[w->dead_count++] = facet->across[k];
            } else {
                w->rim[w->rim_count++] =
                    (rim_edge){facet->points[k], facet->points[(k + 1) % 3], facet->across[k], 0};
            }
        }
    }
    return orphans;
}

static void close_hole(wrapper *w, uint32_t apex) {
    sup_hull_facet *facets = w->draft->facets;
    for (rim_edge *e = w->rim; e < w->rim + w->rim_count; e++) {
        e->facet = w->facet_from[e->from] = add_facet(w, e->from, e->to, apex);
        facets[e->facet].across[0] = e->beyond;
        for (int k = 0; k < 3; k++)
            if (facets[e->beyond].points[k] == e->to)
                facets[e->beyond].across[k] = e->facet;
    }
    for (const rim_edge *e = w->rim; e < w->rim + w->rim_count; e++) {
        facets[e->facet].across[1] = w->facet_from[e->to];
        facets[w->facet_from[e->to]].across[2] = e->facet;
    }
}

static uint32_t facet_with_farthest_point(const sup_hull_draft *d) {
    uint32_t best = SUP_NONE;
    double height = 0;
    for (uint32_t f = 0; f < d->facet_count; f++)
        if (d->facets[f].live && d->facets[f].height > height) {
            height = d->facets[f].height;
            best = f;
        }
    return best;
}

bool sup_hull_wrap(sup_hull_draft *draft, const uint32_t start[4]) {
    uint32_t most_points = min_u(draft->count, SUP_MAX_HULL_POINTS);
    uint32_t most_facets = 2 * most_points - 4; // by Euler's formula
    wrapper w = {.draft = draft,
                 .dead = SUP_TAKE(draft->scratch, uint32_t, most_facets),
                 .rim = SUP_TAKE(draft->scratch, rim_edge, most_points),
                 .facet_from = SUP_TAKE(draft->scratch, uint32_t, draft->count)};
    draft->facets = SUP_TAKE(draft->scratch, sup_hull_facet, most_facets);
    if (draft->scratch->failed)
        return false;

    uint32_t base = add_facet(&w, start[0], start[1], start[2]);
    for (int k = 0; k < 3; k++)
        w.rim[w.rim_count++] = (rim_edge){start[(k + 1) % 3], start[k], base, 0};
    close_hole(&w, start[3]);
    for (uint32_t p = 0; p < draft->count; p++)
        assign(&w, p);

    for (int round = 0; round < MAX_ROUNDS; round++) {
        uint32_t facet = facet_with_farthest_point(draft);
        if (facet == SUP_NONE || draft->facet_count - w.dead_count == most_facets)
            break;
        uint32_t apex = draft->facets[facet].farthest;
        uint32_t orphans = open_hole(&w, facet, apex);
        close_hole(&w, apex);
        for (uint32_t p = orphans, next; p != SUP_NONE; p = next) {
            next = draft->next[p];
            assign(&w, p);
        }
    }
    return true;
}

// An edge of a flat cloud's outline, which ends where the next starts.
typedef struct side {
    uint32_t from, outside, farthest;
    double height;
} side;

// Shares a list of points between two sides in a row, the second of which ends at `end`.
static void share(sup_hull_draft *d, uint32_t list, side pair[2], uint32_t end, sup_dvec3 normal) {
    for (uint32_t p = list, next; p != SUP_NONE; p = next) {
        next = d->next[p];
        double first = draft_bulge(d, pair[0].from, p, pair[1].from, normal);
        double second = draft_bulge(d, pair[1].from, p, end, normal);
        double height = max_d(first, second);
        side *s = &pair[second > first];
        if (height <= d->tolerance)
            continue;
        d->next[p] = s->outside;
        s->outside = p;
        if (height > s->height) {
            s->height = height;
            s->farthest = p;
        }
    }
}

bool sup_hull_outline(sup_hull_draft *draft, uint32_t a, uint32_t b, sup_dvec3 normal) {
    uint32_t most = min_u(draft->count, SUP_MAX_HULL_POINTS), count = 2;
    side *sides = SUP_TAKE(draft->scratch, side, most);
    uint32_t *corners = draft->corners = SUP_TAKE(draft->scratch, uint32_t, 2 * most);
    draft->first_corner = SUP_TAKE(draft->scratch, uint32_t, 3);
    if (draft->scratch->failed)
        return false;
    for (uint32_t p = 0; p < draft->count; p++)
        draft->next[p] = p ? p - 1 : SUP_NONE;
    sides[0] = (side){a, SUP_NONE, 0, 0};
    sides[1] = (side){b, SUP_NONE, 0, 0};
    share(draft, draft->count - 1, sides, a, normal);
    for (; count < most; count++) {
        uint32_t best = 0;
        for (uint32_t s = 1; s < count; s++)
            if (sides[s].height > sides[best].height)
                best = s;
        side split = sides[best];
        if (split.outside == SUP_NONE)
            break;
        uint32_t end = sides[(best + 1) % count].from;
        memmove(sides + best + 1, sides + best, (count - best) * sizeof *sides);
        sides[best] = (side){split.from, SUP_NONE, 0, 0};
        sides[best + 1] = (side){split.farthest, SUP_NONE, 0, 0};
        share(draft, split.outside, sides + best, end, normal);
    }

    // A tie for the farthest may have picked the middle of a straight edge.
    uint32_t kept = 0;
    for (uint32_t s = 0; s < count; s++) {
        uint32_t p = sides[s].from, after = sides[(s + 1) % count].from;
        if (p == a || p == b || kept + count - s <= 3 ||
            draft_bulge(draft, corners[kept - 1], p, after, normal) > draft->tolerance / 2)
            corners[kept++] = p;
    }
    for (uint32_t c = 0; c < kept; c++)
        corners[kept + c] = corners[kept - 1 - c];
    draft->face_count = 2;
    draft->first_corner[1] = kept;
    draft->first_corner[2] = 2 * kept;
    return true;
}
