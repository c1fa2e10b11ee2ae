// Finds what tears have freed from the body.
#include "soft/pins.h"
#include "soft/tear/cells.h"

static uint32_t root_of(uint32_t *parent, uint32_t v) {
    while (parent[v] != v)
        v = parent[v] = parent[parent[v]];
    return v;
}

static void unite(uint32_t *parent, uint32_t a, uint32_t b) {
    a = root_of(parent, a);
    b = root_of(parent, b);
    parent[max_u(a, b)] = min_u(a, b);
}

const bool *sup_tearing_find_scraps(const sup_live_body *body) {
    if (body->state->torn == 0)
        return NULL;
    const sup_soft_asset *asset = body->asset;
    const sup_scraps *s = &body->tearing->scraps;
    for (uint32_t v = 0; v < asset->vertex_count; v++) {
        s->fragment[v] = s->part[v] = s->heir[v] = v;
        s->claim[v] = 0;
    }
    for (uint32_t e = 0; e < asset->edge_count; e++) {
        unite(s->part, asset->edges[e].ends[0], asset->edges[e].ends[1]);
        if (!body->cut[e])
            unite(s->fragment, asset->edges[e].ends[0], asset->edges[e].ends[1]);
    }
    for (uint32_t v = 0; v < asset->vertex_count; v++) {
        unite(s->part, v, body->tearing->original[v]);
        s->claim[root_of(s->fragment, v)] += pins_hold(&body->pins, v) ? (uint64_t)1 << 32 : 1;
    }
    for (uint32_t v = 0; v < asset->vertex_count; v++) {
        uint32_t *heir = &s->heir[root_of(s->part, v)];
        *heir = s->claim[v] > s->claim[*heir] ? v : *heir;
    }
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        s->is_scrap[v] = root_of(s->fragment, v) != s->heir[root_of(s->part, v)];
    return s->is_scrap;
}
