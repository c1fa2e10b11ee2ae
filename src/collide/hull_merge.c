// Joins a hull's coplanar triangles into polygons. The largest go first, since their planes are
// the surest, and take in the slivers, whose planes are noise.
#include "collide/hull_draft.h"

#include "core/sort.h"
#include <string.h>

typedef struct merger {
    sup_hull_draft *draft;
    uint32_t *face_of;               // for each facet
    uint32_t *members, member_count; // the facets of the face that is growing
    uint32_t *after;                 // for each point on that face, the next along its rim
    uint32_t *uses;                  // for each point, the number of faces with a corner there
} merger;

// On a thin hull, a facet near the seed's plane may face the other way. A sliver faces anywhere.
static bool is_on_far_side(const sup_hull_draft *d, const sup_hull_facet *facet,
                           const sup_hull_facet *seed) {
    double perimeter = 0;
    for (int k = 0; k < 3; k++)
        perimeter += d3_length(
            dv3_sub(draft_point(d, facet->points[k]), draft_point(d, facet->points[(k + 1) % 3])));
    return d3_dot(facet_normal(facet), facet_normal(seed)) <
           -d->tolerance * perimeter * facet->per_length;
}

// Takes in the facet beyond an edge if the face stays a disc, with one rim that never meets itself.
static void try_to_join(merger *m, const sup_hull_facet *member, int edge, double tolerance) {
    const sup_hull_draft *d = m->draft;
    uint32_t index = member->across[edge];
    if (m->face_of[index] != SUP_NONE)
        return;
    const uint32_t *points = d->facets[index].points;
    uint32_t from = member->points[edge], to = member->points[(edge + 1) % 3];
    uint32_t tip = points[0] ^ points[1] ^ points[2] ^ from ^ to;
    if (is_on_far_side(d, &d->facets[index], &d->facets[m->members[0]]))
        return;
    if (m->after[tip] == SUP_NONE) {
        if (draft_height(d, &d->facets[m->members[0]], tip) < -tolerance)
            return;
        m->after[from] = tip;
        m->after[tip] = to;
    } else if ((m->after[to] == tip) == (m->after[tip] == from)) {
        return;
    } else if (m->after[to] == tip) {
        m->after[from] = tip;
    } else {
        m->after[tip] = to;
    }
    m->face_of[index] = d->face_count;
    m->members[m->member_count++] = index;
}

// Writes the rim as the next face's corners, and returns their number.
static uint32_t trace_rim(const merger *m) {
    const sup_hull_draft *d = m->draft;
    uint32_t start = 0, count = 0, *corners = d->corners + d->first_corner[d->face_count];
    for (uint32_t i = 0; i < m->member_count; i++)
        for (int k = 0; k < 3; k++)
            if (m->face_of[d->facets[m->members[i]].across[k]] != d->face_count)
                start = d->facets[m->members[i]].points[k];
    for (uint32_t p = start; !count || p != start; p = m->after[p])
        corners[count++] = p;
    return count;
}

// Returns false, and leaves the facets free, if the face comes out with a notch.
static bool grow_face(merger *m, uint32_t seed, double tolerance) {
    sup_hull_draft *d = m->draft;
    const sup_hull_facet *first = &d->facets[seed];
    m->members[0] = seed;
    m->member_count = 1;
    m->face_of[seed] = d->face_count;
    for (int k = 0; k < 3; k++)
        m->after[first->points[k]] = first->points[(k + 1) % 3];
    for (uint32_t i = 0; i < m->member_count && tolerance > 0; i++)
        for (int k = 0; k < 3; k++)
            try_to_join(m, &d->facets[m->members[i]], k, tolerance);

    uint32_t count = trace_rim(m);
    const uint32_t *rim = d->corners + d->first_corner[d->face_count];
    sup_dvec3 normal = facet_normal(first);
    bool convex = true;
    for (uint32_t c = 0; c < count; c++)
        convex &= draft_bulge(d, rim[c], rim[(c + 1) % count], rim[(c + 2) % count], normal) >
                  -2 * d->tolerance;
    for (uint32_t i = 0; i < m->member_count; i++) {
        for (int k = 0; k < 3; k++)
            m->after[d->facets[m->members[i]].points[k]] = SUP_NONE;
        if (!convex)
            m->face_of[m->members[i]] = SUP_NONE;
    }
    if (convex) {
        d->first_corner[d->face_count + 1] = d->first_corner[d->face_count] + count;
        d->face_count++;
    }
    return convex;
}

// Lists the live facets, the largest first, and returns their number. `order` has twice the room.
static uint32_t sort_by_size(const sup_hull_draft *d, sup_keyed *order) {
    uint32_t count = 0;
    for (uint32_t f = 0; f < d->facet_count; f++) {
        order[count].item = f;
        memcpy(&order[count].key, &d->facets[f].per_length, sizeof order->key); // it is positive
        count += d->facets[f].live;
    }
    sup_sort(order, order + count, count);
    return count;
}

// A point on only two faces is a corner if their common edge bends there, as round a thin lens.
static void keep_bends(const merger *m, uint32_t face) {
    const sup_hull_draft *d = m->draft;
    const uint32_t *rim = d->corners + d->first_corner[face];
    uint32_t count = d->first_corner[face + 1] - d->first_corner[face], start = 0;
    // From a sure corner, or two near points at the rim's ends could each give way to the other.
    while (start + 1 < count && m->uses[rim[start]] <= 2)
        start++;
    uint32_t last = rim[start];
    m->uses[last] = max_u(m->uses[last], 3);
    for (uint32_t c = (start + 1) % count; c != start; c = (c + 1) % count) {
        sup_dvec3 from = draft_point(d, last), to = draft_point(d, rim[(c + 1) % count]);
        if (d3_length(d3_area(from, draft_point(d, rim[c]), to)) >
            4 * d->tolerance * d3_length(dv3_sub(to, from)))
            m->uses[rim[c]] = 3;
        if (m->uses[rim[c]] > 2)
            last = rim[c];
    }
}

// Drops the points that lie along an edge, and any face that had no others.
static void drop_false_corners(const merger *m) {
    sup_hull_draft *d = m->draft;
    for (uint32_t c = 0; c < d->first_corner[d->face_count]; c++)
        m->uses[d->corners[c]]++;
    for (uint32_t f = 0; f < d->face_count; f++)
        keep_bends(m, f);
    uint32_t faces = 0, read = 0;
    for (uint32_t f = 0; f < d->face_count; f++) {
        uint32_t written = d->first_corner[faces];
        for (; read < d->first_corner[f + 1]; read++)
            if (m->uses[d->corners[read]] > 2)
                d->corners[written++] = d->corners[read];
        if (written >= d->first_corner[faces] + 3)
            d->first_corner[++faces] = written;
    }
    d->face_count = faces;
}

bool sup_hull_merge(sup_hull_draft *draft) {
    merger m = {.draft = draft,
                .face_of = SUP_TAKE(draft->scratch, uint32_t, draft->facet_count),
                .members = SUP_TAKE(draft->scratch, uint32_t, draft->facet_count),
                .after = draft->next,
                .uses = SUP_TAKE(draft->scratch, uint32_t, draft->count)};
    draft->first_corner = SUP_TAKE(draft->scratch, uint32_t, draft->facet_count + 1);
    draft->corners = SUP_TAKE(draft->scratch, uint32_t, 3 * draft->facet_count);
    sup_keyed *order = SUP_TAKE(draft->scratch, sup_keyed, (size_t)2 * draft->facet_count);
    if (draft->scratch->failed)
        return false;
    for (uint32_t f = 0; f < draft->facet_count; f++)
        m.face_of[f] = SUP_NONE;
    for (uint32_t p = 0; p < draft->count; p++)
        m.after[p] = SUP_NONE;
    for (uint32_t i = 0, count = sort_by_size(draft, order); i < count; i++) {
        uint32_t seed = order[i].item;
        if (m.face_of[seed] == SUP_NONE && !grow_face(&m, seed, 2 * draft->tolerance) &&
            !grow_face(&m, seed, draft->tolerance / 2))
            grow_face(&m, seed, 0);
    }
    drop_false_corners(&m);
    return true;
}
