// Runs through what may meet in an island, and lines up the parts whose boxes overlap.
#include "soft/contacts/stages.h"

// In mean edges: the most that a surface keeps from itself, or its neighbours would all touch.
#define WIDEST_SELF_GAP 1.5F

static void sift(sup_meeting *m) {
    sup_pairs *waiting = &m->waiting;
    if (waiting->count == 0)
        return;
    for (uint32_t lane = waiting->count; lane < SUP_LANES; lane++)
        waiting->slots[0][lane] = waiting->slots[1][lane] = waiting->slots[2][lane] =
            waiting->slots[3][lane] = m->fifth_slots[lane] = 0;
    if (m->triage)
        sup_pairs_keep(m);
    else
        sup_crossings_keep(m);
    waiting->count = 0;
}

void sup_meet_next(sup_meeting *m, sup_pair_kind kind, float facing) {
    sift(m);
    m->waiting.kind = kind;
    m->waiting.facing = facing;
    m->waiting.friction = m->friction;
    m->waiting.restitution = m->restitution;
    for (uint32_t lane = 0; lane < SUP_LANES; lane++)
        m->waiting.gap[lane] = m->gap;
}

// Adds the pair whose slots these are, of which `first_count` are its first part's. Parts that
// share a corner are left out.
static inline void add_pair(sup_meeting *m, const uint32_t slots[5], const uint32_t first_count,
                            const uint32_t count, uint32_t edge) {
    uint32_t place = m->waiting.count;
    bool shares = false;
    for (uint32_t k = first_count; k < count; k++)
        for (uint32_t i = 0; i < first_count; i++)
            shares |= slots[k] == slots[i];
    for (int k = 0; k < 4; k++)
        m->waiting.slots[k][place] = slots[k];
    if (count == 5) {
        m->fifth_slots[place] = slots[4];
        m->edges[place] = edge;
    }
    m->waiting.count = place + !shares;
    if (m->waiting.count == SUP_LANES)
        sift(m);
}

void sup_meet_parts(sup_meeting *m, const uint32_t *own, bool own_first, uint32_t edge,
                    const sup_part_tree *tree, uint32_t first_slot, uint32_t node, uint32_t lanes) {
    uint32_t count = m->waiting.kind == SUP_EDGE_FACE ? 5 : 4, others = tree->corners_each,
             slots[5] = {0};
    own_first |= count == 4 && others == 2;
    for (uint32_t k = 0; k < count - others; k++)
        slots[own_first ? k : others + k] = own[k];
    EACH_BIT (lane, lanes) {
        for (uint32_t k = 0; k < others; k++)
            slots[own_first ? count - others + k : k] =
                first_slot + part_corner(tree, SUP_LANES * node + lane, k);
        add_pair(m, slots, own_first ? count - others : others, count,
                 own_first ? edge : SUP_LANES * node + lane);
    }
}

// One loop runs through all the pairs: a loop for each part would end where no branch predictor can
// tell.
static inline void add_pairs(sup_meeting *m, const uint32_t own_count, const uint32_t other_count,
                             uint32_t a, uint32_t b, uint32_t parts, uint32_t *lanes) {
    sup_indices *own = m->trees[0]->parts.corners + (size_t)a * own_count;
    sup_indices *others = m->trees[1]->parts.corners + (size_t)b * other_count;
    uint32_t own_slot = m->body->surface->first_slot, other_slot = m->other->surface->first_slot;
    while (parts) {
        uint32_t i = lowest_bit(parts), j = lowest_bit(lanes[i]), slots[5] = {0};
        lanes[i] &= lanes[i] - 1;
        parts &= parts - (lanes[i] == 0);
        for (uint32_t k = 0; k < own_count; k++)
            slots[k] = own_slot + own[k][i];
        for (uint32_t k = 0; k < other_count; k++)
            slots[own_count + k] = other_slot + others[k][j];
        add_pair(m, slots, own_count, own_count + other_count, SUP_LANES * a + i);
    }
}

static void visit_parts(void *meeting, uint32_t a, uint32_t b, uint32_t parts, uint32_t *lanes) {
    sup_meeting *m = meeting;
    if (m->waiting.kind == SUP_POINT_FACE)
        add_pairs(m, 1, 3, a, b, parts, lanes);
    else if (m->waiting.kind == SUP_EDGE_FACE)
        add_pairs(m, 2, 3, a, b, parts, lanes);
    else
        add_pairs(m, 2, 2, a, b, parts, lanes);
}

static void compare(sup_meeting *m, sup_live_body *a, int kind_of_a, sup_live_body *b,
                    int kind_of_b, sup_pair_kind kind) {
    m->body = a;
    m->other = b;
    m->trees[0] = &a->surface->trees[kind_of_a];
    m->trees[1] = &b->surface->trees[kind_of_b];
    sup_meet_next(m, kind, 0);
    sup_trees_overlap(m->c->kernels, a == b ? a->surface->rings : NULL, m->gap, m->trees[0],
                      m->trees[1], visit_parts, m);
    sup_meet_next(m, kind, 0);
}

static void meet_bodies(sup_meeting *m, sup_live_body *a, sup_live_body *b) {
    bool any_lines = a->asset->is_lines || b->asset->is_lines;
    m->gap = a->asset->is_lines && b->asset->is_lines ? gap_of(a) + gap_of(b)
                                                      : max_f(gap_of(a), gap_of(b));
    if (a == b && !any_lines)
        m->gap = min_f(m->gap, WIDEST_SELF_GAP * a->mean_edge);
    m->friction = sqrtf(a->def.friction * b->def.friction);
    m->restitution = max_f(a->def.restitution, b->def.restitution);
    compare(m, a, m->triage ? SUP_VERTICES : SUP_EDGES, b, SUP_TRIANGLES,
            m->triage ? SUP_POINT_FACE : SUP_EDGE_FACE);
    if (a != b)
        compare(m, b, m->triage ? SUP_VERTICES : SUP_EDGES, a, SUP_TRIANGLES,
                m->triage ? SUP_POINT_FACE : SUP_EDGE_FACE);
    if (m->triage)
        compare(m, a, SUP_EDGES, b, SUP_EDGES, any_lines ? SUP_LINE_EDGE : SUP_EDGE_EDGE);
}

void sup_meet_all(sup_contacts *c, sup_triage *triage) {
    sup_meeting m = {.c = c, .triage = triage};
    EACH_SURFACE (a, c) {
        for (sup_live_body *b = a; b; b = next_surface(b->island.next))
            if (bodies_collide(a, b) && boxes_overlap(&a->surface->trees[SUP_EDGES].bounds,
                                                      &b->surface->trees[SUP_EDGES].bounds))
                meet_bodies(&m, a, b);
        m.body = a;
        m.other = NULL;
        sup_meet_guests(&m);
    }
}
