// Finds the colliders that a body may touch.
#include "collide/choice.h"
#include "core/error.h"
#include "core/sort.h"
#include "inertia/colliders.h"
#include "soft/body.h"

enum { LEAST_ROOM = 256, MOST_ROOM = 4096 };

sup_status sup_near_make(sup_live_body *body, sup_error *error) {
    sup_near *near = &body->near;
    near->room = min_u(LEAST_ROOM + body->asset->vertex_count / 4, MOST_ROOM);
    near->each = SUP_TAKE(&body->pool, sup_near_collider, near->room);
    near->found = SUP_TAKE(&body->pool, void *, near->room);
    near->candidates = SUP_TAKE(&body->pool, sup_keyed, (size_t)4 * near->room);
    if (body->def.report_contacts)
        near->report = sup_report_make(body->room.vertices, &body->pool);
    if (body->pool.failed)
        return SUP_FAIL_MEMORY(error);
    return sup_choice_copy(&body->def.colliders, body->def.collider_count, &body->pool, error);
}

typedef struct search {
    const sup_live_body *body;
    const sup_broad *broad;
    sup_region within;
    bool is_for_step;
    uint32_t room, count, dropped;
} search;

static sup_live_collider *candidate(const search *s, uint32_t i) {
    return s->broad->nodes[s->body->near.candidates[i].item].collider;
}

static uint64_t age_of(const search *s, const sup_live_collider *collider) {
    (void)s;
    return collider->serial;
}

// Between its bounds and the body's, in micrometres.
static uint64_t gap_to(const search *s, const sup_live_collider *collider) {
    const sup_soft_state *state = s->body->state;
    sup_region own = region_about(dv3_offset(state->origin, state->center), state->half_size);
    sup_vec3 gap = v3_max(dv3_relative(collider->swept.low, own.high),
                          dv3_relative(own.low, collider->swept.high));
    return (uint64_t)min_d(1e6 * v3_length(v3_max(gap, v3_all(0))), 1e18);
}

static void sort_by(const search *s, uint64_t (*key)(const search *, const sup_live_collider *)) {
    const sup_near *near = &s->body->near;
    for (uint32_t i = 0; i < s->count; i++)
        near->candidates[i].key = key(s, candidate(s, i));
    sup_sort(near->candidates, near->candidates + (size_t)2 * near->room, s->count);
}

// Of two that are as far, the later made goes.
static void drop_farthest(search *s) {
    sort_by(s, age_of);
    sort_by(s, gap_to);
    s->dropped += s->count - s->room;
    s->count = s->room;
}

static bool is_within(void *user, const sup_region *bounds) {
    return regions_meet(&((const search *)user)->within, bounds);
}

static void consider(void *user, uint32_t leaf) {
    search *s = user;
    const sup_live_collider *collider = s->broad->nodes[leaf].collider;
    // A leaf has room to spare, and how much depends on the host's frame rate.
    if (s->is_for_step &&
        !(regions_meet(&s->within, &collider->swept) &&
          sup_collider_may_reach(collider, dv3_lerp(s->within.low, s->within.high, 0.5),
                                 v3_length(dv3_relative(s->within.high, s->within.low)) / 2)))
        return;
    const sup_soft_body_def *def = &s->body->def;
    sup_choice choice = {def->layer, def->collides_with, def->collider_count, def->colliders};
    if (!sup_choice_meets(&choice, collider))
        return;
    if (s->count == 2 * s->room)
        drop_farthest(s);
    s->body->near.candidates[s->count++].item = leaf;
}

static search find(const sup_live_body *body, const sup_surroundings *world, sup_region within,
                   bool is_for_step) {
    bool copies = is_for_step && body->carry.felt.carries;
    search s = {body, world->broad, within, is_for_step,
                .room = copies ? body->carry.collider_room : body->near.room};
    sup_broad_search(s.broad, is_within, consider, &s);
    if (s.count > s.room)
        drop_farthest(&s);
    sort_by(&s, age_of);
    return s;
}

void sup_near_find(sup_live_body *body) {
    sup_near *near = &body->near;
    sup_dvec3 origin = near->origin = body->state->origin;
    sup_region within = {dv3_offset(origin, body->step.low), dv3_offset(origin, body->step.high)};
    const sup_felt *felt = &body->carry.felt;
    search s = find(body, body->step.world, sup_felt_region(felt, within), true);
    near->count = s.count;
    near->substeps_begun = 0;
    for (uint32_t i = 0; i < s.count; i++) {
        sup_live_collider *source = candidate(&s, i), *seen = source;
        if (felt->carries) {
            seen = &body->carry.colliders[i];
            *seen = *source;
            sup_felt_collider(felt, origin, seen);
        }
        near->each[i] =
            (sup_near_collider){.collider = seen, .source = source, .serial = source->serial};
    }
    body->state->dropped_contacts += s.dropped;
    if (near->report)
        sup_report_clear(near->report);
}

void sup_near_list_beside(sup_live_body *body) {
    const sup_soft_state *state = body->state;
    float margin = 2 * body_thickness(body) + body->rest_radius / 50;
    sup_region bounds = region_about(dv3_offset(state->origin, state->center), state->half_size);
    search s = find(body, body->step.world, region_grown(bounds, margin), true);
    body->near.beside_count = s.count;
    for (uint32_t i = 0; i < s.count; i++)
        body->near.found[i] = candidate(&s, i);
}

void sup_near_repeat(sup_live_body *body) {
    sup_near *near = &body->near;
    near->origin = body->state->origin;
    for (uint32_t i = 0, last = 0; i < near->beside_count; i++) {
        sup_live_collider *collider = near->found[i];
        while (last < near->last_count && near->each[last].serial < collider->serial)
            last++;
        if (last == near->last_count || near->each[last].serial != collider->serial)
            continue;
        sup_near_collider *kept = &near->each[near->count++];
        *kept = near->each[last++];
        kept->collider = kept->source = collider;
    }
}

sup_surroundings sup_near_surroundings(sup_live_body *body, const sup_surroundings *world,
                                       sup_region within) {
    search s = find(body, world, within, false);
    for (uint32_t i = 0; i < s.count; i++)
        body->near.found[i] = s.broad->nodes[body->near.candidates[i].item].collider;
    sup_surroundings narrowed = *world;
    narrowed.colliders = body->near.found;
    narrowed.collider_count = s.count;
    return narrowed;
}
