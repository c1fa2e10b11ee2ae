#include "chain/near.h"

#include "inertia/colliders.h"
#include <string.h>

// Of its radius and a bone's: the most that a collider should move in a substep.
#define STRIDE 0.05F

typedef struct candidate {
    const sup_live_collider *collider;
    float gap;
} candidate;

typedef struct search {
    const sup_live_chain *chain;
    const sup_broad *broad;
    sup_region within;
    candidate found[SUP_CHAIN_NEAR_ROOM]; // in the order they were made
    uint32_t count, dropped;
} search;

bool sup_chain_meets(const sup_live_chain *chain, const sup_live_collider *collider) {
    const sup_live_skin *skin = collider->deformation ? collider->deformation->skin : NULL;
    if (node_swings(collider->mount, chain) ||
        (skin && skin->swung && sup_live_skin_swings(skin, chain)))
        return false;
    sup_choice choice = chain_choice(chain);
    return sup_choice_meets(&choice, collider);
}

static bool is_within(void *user, const sup_region *bounds) {
    return regions_meet(&((const search *)user)->within, bounds);
}

// Of two that are as far, the later made.
static bool is_farther(candidate a, candidate b) {
    return a.gap != b.gap ? a.gap > b.gap : a.collider->serial > b.collider->serial;
}

// Returns false if the newcomer is the one to go.
static bool make_room(search *s, candidate newcomer) {
    uint32_t farthest = 0;
    for (uint32_t i = 1; i < s->count; i++)
        farthest = is_farther(s->found[i], s->found[farthest]) ? i : farthest;
    s->dropped++;
    if (is_farther(newcomer, s->found[farthest]))
        return false;
    s->count--;
    memmove(s->found + farthest, s->found + farthest + 1, (s->count - farthest) * sizeof *s->found);
    return true;
}

static void consider(void *user, uint32_t leaf) {
    search *s = user;
    const sup_live_collider *collider = s->broad->nodes[leaf].collider;
    if (!regions_meet(&s->within, &collider->swept) || !sup_chain_meets(s->chain, collider))
        return;
    sup_dvec3 middle = dv3_lerp(s->within.low, s->within.high, 0.5);
    sup_vec3 gap = v3_max(dv3_relative(collider->swept.low, middle),
                          dv3_relative(middle, collider->swept.high));
    candidate newcomer = {collider, v3_length(v3_max(gap, v3_all(0)))};
    if (s->count == SUP_CHAIN_NEAR_ROOM && !make_room(s, newcomer))
        return;
    uint32_t at = s->count++;
    for (; at > 0 && s->found[at - 1].collider->serial > collider->serial; at--)
        s->found[at] = s->found[at - 1];
    s->found[at] = newcomer;
}

// One on another chain's bones is placed after the chains, so it is taken to go on as it went.
static void look_ahead(sup_live_collider *copy) {
    sup_vec3 travel = dv3_relative(copy->after.center, copy->before.center);
    copy->before = copy->after;
    copy->after.center = dv3_offset(copy->after.center, travel);
    copy->after.matrix.origin = dv3_offset(copy->after.matrix.origin, travel);
}

static sup_obstacle obstacle_of(const sup_live_chain *chain, const sup_live_collider *collider,
                                float step) {
    sup_contact swept = {0};
    sup_contact_sweep(collider, chain->state->origin, 0, 1, 0, &swept);
    bool is_round = swept.shape == SUP_COLLIDER_SPHERE || swept.shape == SUP_COLLIDER_PLANE;
    sup_obstacle obstacle = {swept.shape,
                             swept.before,
                             swept.after,
                             swept.before,
                             v3_scale(swept.travel, 1 / step),
                             v3_scale(swept.turn, 1 / step),
                             is_round ? 0
                                      : v3_length(swept.turn) * v3_length(collider->after.extent),
                             .friction = sqrtf(chain->def.friction * collider->def.friction)};
    obstacle.easing = SUP_CHAIN_EASING + obstacle.sweep / step;
    return obstacle;
}

// Flat sides need no short substeps, but what is round must not roll past a bone in one.
static float rate_for(const sup_live_chain *chain, const sup_obstacle *obstacle, float step) {
    if (obstacle->shape == SUP_COLLIDER_PLANE)
        return 0;
    sup_vec3 half = obstacle->end.half;
    float size = obstacle->shape == SUP_COLLIDER_BOX ? min_f(half.x, min_f(half.y, half.z))
                                                     : obstacle->end.radius;
    float speed = v3_distance(obstacle->velocity, chain->state->velocity) + obstacle->sweep / step;
    return speed / (STRIDE * (size + chain->def.radius) + 1e-9F);
}

static void sift(const sup_live_chain *chain, sup_chain_job *job, sup_chain_near *near) {
    SUP_EACH_BUNDLE (bundle, chain->asset, near->generation)
        near->touched |= job->obstacle_count ? chain->kernels->sift_bones(job, bundle) : 0;
    for (uint32_t b = 0; b < near->link_batch_count; b++) {
        chain->link_work[b].near =
            job->obstacle_count ? chain->kernels->sift_links(job, &chain->asset->links[b]) : 0;
        near->touched |= chain->link_work[b].near;
    }
    job->link_easing = SUP_CHAIN_EASING;
    for (uint64_t rest = near->touched; rest; rest &= rest - 1) {
        const sup_obstacle *obstacle = &near->obstacles[lowest_bit(rest)];
        near->wanted_rate = max_f(rate_for(chain, obstacle, job->step), near->wanted_rate);
        job->link_easing = max_f(obstacle->easing, job->link_easing);
    }
}

void sup_chain_near_find(sup_live_chain *chain, sup_chain_job *job, const sup_felt *felt,
                         const sup_broad *broad, sup_region within, sup_chain_near *near) {
    search s = {chain, broad, .within = sup_felt_region(felt, within)};
    if (v3_is_finite(dv3_relative(s.within.high, s.within.low)))
        sup_broad_search(broad, is_within, consider, &s);
    chain->state->dropped_colliders += s.dropped;
    near->touched = near->probe_count = job->obstacle_count = 0;
    near->wanted_rate = 0;
    job->obstacles = near->obstacles;
    for (uint32_t i = 0; i < s.count; i++) {
        const sup_live_collider *seen = s.found[i].collider;
        sup_live_collider copy;
        if (felt->carries || collider_is_swung(seen)) {
            copy = *seen;
            if (collider_is_swung(seen))
                look_ahead(&copy);
            sup_felt_collider(felt, chain->state->origin, &copy);
            seen = &copy;
        }
        if (collider_is_simple(seen))
            near->obstacles[job->obstacle_count++] = obstacle_of(chain, seen, job->step);
        else
            sup_chain_add_probes(chain, job, seen, near);
    }
    sift(chain, job, near);
}

void sup_chain_near_advance(sup_chain_near *near, float fraction) {
    for (uint64_t rest = fraction > 0 ? near->touched : 0; rest; rest &= rest - 1) {
        sup_obstacle *obstacle = &near->obstacles[lowest_bit(rest)];
        const sup_solid *start = &obstacle->start, *end = &obstacle->end;
        sup_solid *now = &obstacle->now;
        now->center = v3_lerp(start->center, end->center, fraction);
        now->half = v3_lerp(start->half, end->half, fraction);
        now->radius = lerp_f(start->radius, end->radius, fraction);
        for (int i = 0; i < (obstacle->shape == SUP_COLLIDER_BOX ? 3 : 1); i++)
            now->axes[i] =
                v3_normalize_or(v3_lerp(start->axes[i], end->axes[i], fraction), end->axes[i]);
    }
}
