// A chain's statistics, which cost a search for each tip.
#include "chain/carry.h"
#include "chain/near.h"
#include "chain/read.h"

typedef struct tip_search {
    const sup_live_chain *chain;
    const sup_broad *broad;
    sup_vec3 tip;
    float radius, deepest;
} tip_search;

static bool is_about_tip(void *user, const sup_region *bounds) {
    const tip_search *s = user;
    sup_region ball = region_about(dv3_offset(s->chain->state->origin, s->tip), v3_all(s->radius));
    return regions_meet(&ball, bounds);
}

static void measure_collider(void *user, uint32_t leaf) {
    tip_search *s = user;
    const sup_live_collider *collider = s->broad->nodes[leaf].collider;
    sup_vec3 normal;
    if (sup_chain_meets(s->chain, collider))
        s->deepest =
            max_f(s->radius - sup_collider_distance(collider, &collider->after,
                                                    s->chain->state->origin, s->tip, &normal),
                  s->deepest);
}

static float distance_to(const sup_spring_collider *collider, sup_vec3 point) {
    sup_vec3 away = v3_sub(point, collider->start);
    if (collider->shape == SUP_VRM_PLANE)
        return v3_dot(away, collider->span);
    float along = clamp_f(v3_dot(away, collider->span) * collider->inverse_span, 0, 1);
    float distance = v3_length(v3_add_scaled(away, collider->span, -along)) - collider->radius;
    return collider->inside ? -distance : distance;
}

static float growth_of(const sup_live_chain *chain) {
    uint32_t hub = chain->asset->hub;
    return fabsf(chain->supports.places[hub].w) * chain->asset->supports[hub].growth;
}

static float depth_of_spring(const sup_live_chain *chain, uint32_t cell) {
    const sup_chain_asset *asset = chain->asset;
    const sup_vrm_row *row = &asset->springs[cell / SUP_LANES];
    float growth = growth_of(chain), deepest = 0;
    for (uint32_t i = row->first_slot; i < row->first_slot + row->slot_count; i++) {
        const sup_collider_slot *slot = &asset->slots[i];
        float radius = slot->hit_radius[cell % SUP_LANES];
        if (radius >= 0)
            deepest = max_f(radius * growth - distance_to(&chain->spring_colliders[slot->collider],
                                                          SUP_CELL_V3(chain->rows, tip, cell)),
                            deepest);
    }
    return deepest;
}

static float measure_penetration(const sup_live_chain *chain, const sup_broad *broad) {
    const sup_chain_asset *asset = chain->asset;
    tip_search s = {chain, .broad = broad};
    for (const uint32_t *cell = asset->cells; cell < asset->cells + asset->joint_count; cell++) {
        if (*cell == SUP_NONE)
            continue;
        if (asset->is_vrm) {
            s.deepest = max_f(depth_of_spring(chain, *cell), s.deepest);
            continue;
        }
        s.tip = SUP_CELL_V3(chain->rows, tip, *cell);
        s.radius = sup_chain_radius(chain, *cell) * growth_of(chain);
        sup_broad_search(broad, is_about_tip, measure_collider, &s);
    }
    return s.deepest;
}

sup_chain_stats sup_chain_measure(const sup_live_chain *chain, const sup_chain_world *world) {
    const sup_chain_state *state = chain->state;
    return (sup_chain_stats){sizeof(sup_chain_stats),
                             chain->asset->bone_count,
                             chain->asset->link_count,
                             state->substeps,
                             state->dropped_colliders,
                             state->substeps > 0 ? measure_penetration(chain, world->broad) : 0,
                             dv3_offset(state->origin, sup_chain_center(chain, chain->supports))};
}
