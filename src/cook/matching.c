// The nearest triangle of a coarse proxy may well be on another layer, but its vertices lie close
// to their own. So the match starts at those, and spreads from there along the edges of both
// meshes.
#include "cook/matching.h"

// All in spacings of the proxy's vertices.
#define AVERSION 0.25F // to a triangle that faces the other way
#define LOYALTY 0.75F  // how much nearer one must be for a vertex to leave its neighbours for it
#define SETTLED 0.2F   // one that is this near looks no further

typedef struct flood {
    sup_matching *match;
    uint32_t *queue, count, done;
    bool *is_matched;
} flood;

static float spacing_at(const sup_matching *match, uint32_t vertex) {
    return sqrtf(match->proxy.areas[vertex]);
}

static float spacing_on(const sup_matching *match, uint32_t triangle) {
    const uint32_t *c = match->proxy.draft->corners + 3 * triangle;
    return (spacing_at(match, c[0]) + spacing_at(match, c[1]) + spacing_at(match, c[2])) / 3;
}

static sup_seeker seeker_of(const sup_ground *ground, uint32_t vertex, float spacing) {
    return (sup_seeker){ground->draft->positions[vertex], ground->normals[vertex],
                        AVERSION * spacing};
}

// A vertex on a border prefers one that is too, so that it takes a hem's weights.
static void find_twin(sup_matching *match, uint32_t vertex) {
    sup_seeker seeker = seeker_of(&match->proxy, vertex, spacing_at(match, vertex));
    sup_footing footing = match->on_full[vertex] = sup_footing_find(&match->full, &seeker);
    const uint32_t *corners = match->full.draft->corners + 3 * footing.triangle;
    float best = -1;
    for (int k = 0; k < 3; k++) {
        bool on_borders = match->proxy.on_border[vertex] && match->full.on_border[corners[k]];
        if (footing.shares[k] + (float)on_borders > best) {
            best = footing.shares[k] + (float)on_borders;
            match->twins[vertex] = corners[k];
        }
    }
}

static void reach(flood *f, uint32_t vertex, uint32_t from_triangle) {
    if (f->is_matched[vertex])
        return;
    sup_matching *match = f->match;
    float spacing = spacing_on(match, from_triangle);
    sup_seeker seeker = seeker_of(&match->full, vertex, spacing);
    sup_footing footing = sup_footing_walk(&match->proxy, &seeker, from_triangle);
    if (footing.cost > LOYALTY * spacing) {
        sup_footing nearest = sup_footing_find(&match->proxy, &seeker);
        if (2 * nearest.cost + LOYALTY * spacing < footing.cost)
            footing = nearest;
    }
    match->on_proxy[vertex] = footing;
    f->is_matched[vertex] = true;
    f->queue[f->count++] = vertex;
}

static void spread(flood *f) {
    const sup_ground *full = &f->match->full;
    for (; f->done < f->count; f->done++) {
        uint32_t v = f->queue[f->done], triangle = f->match->on_proxy[v].triangle;
        for (uint32_t i = full->first_side[v]; i < full->first_side[v + 1]; i++) {
            reach(f, side_to(full->draft, full->sides[i]), triangle);
            reach(f, side_opposite(full->draft, full->sides[i]), triangle);
        }
    }
}

// One that was reached across a fold may have stuck on its near side, away from its neighbours.
static void free_stuck(sup_matching *match, uint32_t vertex) {
    const sup_ground *full = &match->full;
    sup_footing *own = &match->on_proxy[vertex];
    float spacing = spacing_on(match, own->triangle);
    sup_seeker seeker = seeker_of(full, vertex, spacing);
    for (uint32_t i = full->first_side[vertex]; i < full->first_side[vertex + 1]; i++) {
        uint32_t triangle = match->on_proxy[side_to(full->draft, full->sides[i])].triangle;
        if (own->cost < SETTLED * spacing || triangle == own->triangle)
            continue;
        sup_footing other = sup_footing_walk(&match->proxy, &seeker, triangle);
        if (3 * other.cost < own->cost)
            *own = other;
    }
}

// A part that the proxy leaves out, such as a button, starts where it comes nearest to it.
static void match_strays(flood *f, sup_keyed *order, sup_keyed *spare) {
    sup_matching *match = f->match;
    uint32_t count = 0;
    for (uint32_t v = 0; v < match->full.draft->asset->vertex_count; v++) {
        if (f->is_matched[v])
            continue;
        sup_seeker seeker = seeker_of(&match->full, v, 0);
        match->on_proxy[v] = sup_footing_find(&match->proxy, &seeker);
        order[count++] = (sup_keyed){distance_key(match->on_proxy[v].cost), v};
    }
    sup_sort(order, spare, count);
    for (uint32_t i = 0; i < count; i++) {
        reach(f, order[i].item, match->on_proxy[order[i].item].triangle);
        spread(f);
    }
}

static void find_match(flood *f) {
    sup_matching *match = f->match;
    for (uint32_t v = 0; v < match->proxy.draft->asset->vertex_count; v++) {
        find_twin(match, v);
        reach(f, match->twins[v], match->proxy.sides[match->proxy.first_side[v]] / 3);
    }
    spread(f);
    for (uint32_t i = f->count; i-- > 0;) // back from where the fronts met
        free_stuck(match, f->queue[i]);
    match_strays(f, match->full.draft->entries, match->full.draft->spare);
}

// Of the vertices of one mesh on the other. Their shares follow from their triangles.
static bool note_footings(const sup_ground *own, const sup_ground *other, sup_footing *footings) {
    sup_notes *notes = own->draft->notes;
    uint32_t count = own->draft->asset->vertex_count;
    if (!sup_note_strided(notes, &footings->triangle, sizeof *footings, count,
                          other->draft->triangle_count))
        return false;
    for (uint32_t v = 0; is_recalling(notes) && v < count; v++) {
        sup_seeker seeker = seeker_of(own, v, 0);
        footings[v] = sup_footing_on(other, &seeker, footings[v].triangle);
    }
    return true;
}

bool sup_match(const sup_draft *full, const sup_draft *proxy, sup_pool *pool, sup_matching *match) {
    uint32_t full_count = full->asset->vertex_count, count = proxy->asset->vertex_count;
    flood f = {.match = match};
    f.queue = SUP_TAKE(pool, uint32_t, full_count);
    f.is_matched = SUP_TAKE(pool, bool, full_count);
    match->on_full = SUP_TAKE(pool, sup_footing, count);
    match->twins = SUP_TAKE(pool, uint32_t, count);
    match->on_proxy = SUP_TAKE(pool, sup_footing, full_count);
    if (!sup_ground_make(&match->full, full, pool) || !sup_ground_make(&match->proxy, proxy, pool))
        return false;
    if (!is_recalling(full->notes))
        find_match(&f);
    return sup_note(full->notes, match->twins, count, full_count) &&
           note_footings(&match->proxy, &match->full, match->on_full) &&
           note_footings(&match->full, &match->proxy, match->on_proxy);
}
