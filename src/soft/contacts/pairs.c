// Finds the pairs of parts that may touch in the next few substeps.
#include "soft/contacts/rings.h"
#include "soft/contacts/stages.h"
#include <string.h>

// Of the shortest mean edge: how far points may move against each other while pairs are kept.
#define LONGEST_PATH 1.0F

// A point may stray from its path by this share of the path's length, and this of the least gap.
#define STRAY_OF_PATH 0.25F
#define STRAY_OF_GAP 0.3F

#define FULL_ALLOWANCE 500 // vertices

static bool is_tangled(const sup_meeting *m, uint32_t lane) {
    uint32_t first_count = m->waiting.kind == SUP_POINT_FACE ? 1 : 2, sides[2] = {0, 0};
    for (uint32_t k = 0; k < 4; k++)
        sides[k >= first_count] |= m->c->is_loose[m->waiting.slots[k][lane]];
    return (sides[0] & sides[1] & SUP_CROSSED) || (m->other && (sides[0] | sides[1]) & SUP_SNAGGED);
}

static void keep(sup_contacts *c, const sup_pairs *waiting, uint32_t lane, float gap) {
    sup_pairs *batch = &c->pairs[c->pair_count - (c->pair_count > 0)];
    if (c->pair_count == 0 || batch->count == SUP_LANES || batch->kind != waiting->kind ||
        batch->facing != waiting->facing || batch->friction != waiting->friction ||
        batch->restitution != waiting->restitution) {
        if (c->pair_count == c->pair_room) {
            c->dropped++;
            return;
        }
        batch = &c->pairs[c->pair_count++];
        memcpy(batch->slots, waiting->slots, sizeof batch->slots);
        memcpy(batch->gap, waiting->gap, sizeof batch->gap);
        batch->kind = waiting->kind;
        batch->count = 0;
        batch->friction = waiting->friction;
        batch->restitution = waiting->restitution;
        batch->facing = waiting->facing;
    }
    for (int k = 0; k < 4; k++)
        batch->slots[k][batch->count] = waiting->slots[k][lane];
    batch->gap[batch->count++] = gap;
}

void sup_pairs_keep(sup_meeting *m) {
    sup_contacts *c = m->c;
    _Alignas(64) sup_prospects found;
    const sup_sieve sieve = {c->start, c->path, m->body == m->other ? m->body->target : NULL,
                             m->body->surface->first_slot};
    EACH_BIT (lane, c->kernels->sieve_pairs(&m->waiting, &sieve, &found))
        if (!(c->crossing_count > 0 && is_tangled(m, lane)) &&
            triage_admits(m->triage, -found.clearance[lane], found.gap[lane] + found.closing[lane]))
            keep(c, &m->waiting, lane, found.gap[lane]);
}

// Returns the most that a point moves against the drift in a substep, along any axis.
static float find_drift(sup_contacts *c) {
    sup_dvec3 sum = {0, 0, 0};
    double count = 0;
    float fastest = 0;
    EACH_SURFACE (body, c) {
        for (uint32_t v = 0; v < body->asset->vertex_count; v++)
            sum = dv3_offset(sum, xyz(c->travel[body->surface->first_slot + v]));
        count += body->asset->vertex_count;
    }
    c->drift = dv3_round(dv3_scale(sum, 1 / count));
    for (uint32_t slot = 0; slot < c->first_guest; slot++)
        fastest = max_f(fastest, v3_largest(v3_sub(xyz(c->travel[slot]), c->drift)));
    return fastest;
}

static void bound_all(sup_contacts *c, float span, float stray, float pad) {
    EACH_SURFACE (body, c) {
        uint32_t first = body->surface->first_slot;
        for (uint32_t slot = first; slot < first + body->asset->vertex_count; slot++) {
            sup_vec3 path = v3_scale(v3_sub(xyz(c->travel[slot]), c->drift), span);
            c->path[slot] = with_w(path, stray + STRAY_OF_PATH * v3_length(path));
        }
        c->path[first + body->asset->vertex_count] =
            (sup_float4){0, 0, 0, -1e30F}; // idle lanes meet nothing
        sup_surface_bound(body, c->start + first, c->path + first, pad);
    }
}

void sup_pairs_find(sup_contacts *c, bool with_crossings) {
    float fastest = find_drift(c), stray = STRAY_OF_GAP * c->least_gap;
    uint32_t left = c->first->plan.substeps - c->substep;
    EACH_SURFACE (body, c)
        if (body_touches_itself(body) && body->surface->rings)
            sup_rings_measure(body, c->start + body->surface->first_slot, c->path);
    if (with_crossings) {
        c->span = 0;
        bound_all(c, 0, 0, c->least_gap / 100);
        sup_meet_all(c, NULL);
        sup_crossings_resolve(c);
        c->kept_guests = c->crossing_count > 0 ? c->guest_count : 0;
    }
    c->span =
        (uint32_t)clamp_f(LONGEST_PATH * c->shortest_edge / (fastest + 1e-20F), 1, (float)left);
    c->span = (left + (left + c->span - 1) / c->span - 1) /
              ((left + c->span - 1) / c->span); // in even shares
    c->pairs_end = c->substep + c->span;
    c->pairs_left = (1 + STRAY_OF_PATH) * (float)c->span * fastest + 2 * stray;
    // Any point may be struck by the fastest. A large island cannot afford to allow for that.
    stray += fastest * min_f(FULL_ALLOWANCE / (float)c->first_guest, 1) *
             min_f(FULL_ALLOWANCE / (float)c->first_guest, 1);
    bound_all(c, (float)c->span, stray, c->widest_gap / 2);
    sup_triage triage = {.room = c->pair_room * (SUP_LANES - 1)};
    do {
        c->guest_count = c->kept_guests;
        c->has_table = false;
        c->pair_count = 0;
        sup_meet_all(c, &triage);
    } while (triage_needs_pass(&triage, &c->dropped));
}
