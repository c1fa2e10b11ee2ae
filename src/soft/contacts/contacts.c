// The order of the work, and the memory for it.
#include "soft/contacts/stages.h"
#include <string.h>

enum {
    CONTACTS_A_VERTEX = 3,
    SELF_CONTACTS_A_VERTEX = 12,
    PAIRS_A_CONTACT = 6,
    MOST_ROUNDS = 12,
    ROUNDS_A_CHECK = 4, // for pairs that a push of a whole gap may have driven together
    CHECK_INTERVAL = 4, // steps between looks for crossings, while there are none
};

// Of its gap: a push that calls for another round.
#define UNSETTLED 0.3F

sup_contact_room sup_contact_room_of(const sup_live_body *body) {
    uint32_t slots = body->surface ? body->room.vertices : 0;
    uint32_t each = body->def.self_collision ? SELF_CONTACTS_A_VERTEX : CONTACTS_A_VERTEX;
    return (sup_contact_room){slots,
                              body->def.max_contacts ? body->def.max_contacts : each * slots};
}

// Shares `memory` out, and returns how much that takes. Null only counts.
static size_t lay_out(sup_contacts *c, sup_contact_room room, char *memory) {
    c->contact_room = room.contacts;
    c->guest_room = c->side_room = room.contacts / 2 + SUP_LANES;
    c->pair_room = (uint32_t)((size_t)PAIRS_A_CONTACT * room.contacts / SUP_LANES + SUP_LANES);
    c->row_room = room.contacts / (SUP_LANES - 2) + SUP_LANES;
    size_t slots = (size_t)room.slots + c->guest_room, used = 0;
#define PLACE(array, count)                                                                        \
    (c->array = memory ? (void *)(memory + used) : NULL,                                           \
     used += ((count) * sizeof *c->array + 63) / 64 * 64)
    PLACE(start, slots);
    PLACE(travel, slots);
    PLACE(path, slots);
    PLACE(colors, slots);
    PLACE(is_loose, slots);
    PLACE(guests, c->guest_room);
    PLACE(guest_table, (size_t)2 * c->guest_room);
    PLACE(pairs, c->pair_room);
    PLACE(rows, c->row_room);
    PLACE(piece_rows, c->side_room);
    PLACE(crossings, c->side_room);
    return used;
}

size_t sup_contacts_size(sup_contact_room room) {
    return lay_out(&(sup_contacts){0}, room, NULL);
}

static sup_box reach_of(const sup_live_body *body, sup_dvec3 origin) {
    sup_vec3 shift = dv3_relative(body->state->origin, origin);
    return (sup_box){v3_add(body->step.low, shift), v3_add(body->step.high, shift)};
}

static bool may_touch(const sup_live_body *first, const sup_live_body *body) {
    sup_box own = reach_of(body, body->state->origin);
    for (const sup_live_body *other = first; other; other = other->island.next) {
        sup_box box = reach_of(other, body->state->origin);
        if (bodies_collide(body, other) && boxes_overlap(&own, &box))
            return true;
    }
    return sup_guests_expected(body);
}

void sup_contacts_begin(sup_contacts *c, sup_live_body *first, sup_contact_room room,
                        void *memory) {
    *c = (sup_contacts){first, .least_gap = INFINITY, .shortest_edge = INFINITY};
    EACH_SURFACE (body, c)
        c->is_on = c->is_on || may_touch(first, body);
    if (!c->is_on)
        return;
    c->kernels = first->kernels;
    lay_out(c, room, memory);
    EACH_SURFACE (body, c) {
        sup_surface_sort(body);
        body->surface->first_slot = c->first_guest;
        body->surface->shift = dv3_relative(body->state->origin, first->state->origin);
        body->surface->crossings = 0;
        c->first_guest += body->asset->padded_count;
        float gap = gap_of(body) * (body->asset->is_lines ? 2.0F : 1.0F);
        c->least_gap = min_f(c->least_gap, gap);
        c->widest_gap = max_f(c->widest_gap, gap);
        c->shortest_edge = min_f(c->shortest_edge, max_f(body->mean_edge, gap));
        c->checks_crossings |= body->state->crossings > 0 || !body->state->started;
    }
    const sup_surroundings *world = first->step.world;
    c->checks_crossings |= step_number(world) % CHECK_INTERVAL == 0;
    memset(c->is_loose, 0, c->first_guest);
}

// Returns the most that a point moves against the drift, along any axis.
static float take_travel(const sup_contacts *c) {
    float fastest = 0;
    EACH_SURFACE (body, c) {
        uint32_t first = body->surface->first_slot;
        sup_box box = c->kernels->take_travel(
            &body->step.motion, body->asset->vertex_count,
            with_w(body->surface->shift, c->first->unit_mass / body->unit_mass), c->start + first,
            c->travel + first);
        fastest = max_f(fastest, max_f(v3_largest(v3_sub(box.low, c->drift)),
                                       v3_largest(v3_sub(box.high, c->drift))));
    }
    sup_guests_move(c);
    return fastest;
}

static void aim(sup_contacts *c, bool is_unfelt) {
    c->kernels->aim_rows(c->rows, c->row_count, c->start, is_unfelt);
    sup_piece_rows_aim(c, is_unfelt);
}

// Returns the largest push, over the gap of its row.
static float sweep(sup_contacts *c, bool is_unfelt) {
    float worst = c->kernels->solve_rows(c->rows, c->row_count, c->travel);
    return max_f(worst, sup_piece_rows_solve(c, is_unfelt));
}

// An edge counts as no shorter than its gap, which may be wider than the whole body.
static bool is_violent(const sup_contacts *c, float fastest) {
    float least = c->shortest_edge;
    EACH_SURFACE (body, c)
        least = min_f(least, body->size);
    for (uint32_t i = 0; i < c->guest_count; i++)
        if (c->guests[i].owner)
            fastest = max_f(fastest, v3_largest(xyz(c->travel[c->first_guest + i])));
    return fastest > least;
}

static void begin_substep(sup_contacts *c, float fastest) {
    c->is_violent = is_violent(c, fastest);
    c->pairs_left -= fastest;
    // Guests do not go with the drift.
    c->rows_left -= fastest + (c->guest_count > 0 ? v3_largest(c->drift) : 0);
    for (uint32_t i = 0; i < c->guest_count; i++)
        fastest = max_f(fastest, v3_largest(xyz(c->travel[c->first_guest + i])));
    bool is_stale = c->substep == c->pairs_end || c->pairs_left < 0;
    if (is_stale)
        sup_pairs_find(c, c->substep == 0 && c->checks_crossings);
    if (is_stale || c->is_violent || c->rows_left < (c->guest_count > 0 ? fastest : 0)) {
        sup_rows_find(c);
        return;
    }
    aim(c, false);
}

bool sup_contacts_solve(sup_contacts *c, uint32_t substep, uint32_t round) {
    c->substep = substep;
    float fastest = take_travel(c);
    if (round == 0)
        begin_substep(c, fastest);
    else if (c->is_checking && !sup_rows_add_missed(c))
        return false;
    if (c->row_count + c->piece_row_count == 0)
        return false;
    c->pushed = max_f(round == 0 || c->is_checking ? 0 : c->pushed, sweep(c, false));
    bool is_unsettled = sweep(c, false) > UNSETTLED;
    EACH_SURFACE (body, c)
        c->kernels->give_travel(&body->step.motion, c->travel + body->surface->first_slot);
    c->is_checking = c->pushed > 1 && (!is_unsettled || (round + 1) % ROUNDS_A_CHECK == 0);
    return (is_unsettled || c->is_checking) && round + 1 < MOST_ROUNDS;
}

void sup_contacts_ease(sup_contacts *c) {
    if (c->row_count + c->piece_row_count == 0)
        return;
    sup_rows_report(c);
    take_travel(c);
    for (uint32_t slot = 0; slot < c->first_guest + c->guest_count; slot++) {
        c->start[slot] = with_w(v3_add(xyz(c->start[slot]), xyz(c->travel[slot])), 0);
        c->travel[slot] = (sup_float4){.w = c->travel[slot].w};
    }
    aim(c, true);
    sweep(c, true);
    EACH_SURFACE (body, c)
        c->kernels->give_unfelt(&body->step.motion, c->travel + body->surface->first_slot,
                                SUP_EASING_SPEED / 2 * body->plan.substep);
}

// Untangling gives up on what it cannot better, and starts afresh if a new tangle comes.
static void follow_progress(sup_soft_state *state, uint32_t found) {
    uint16_t count = (uint16_t)min_u(found, UINT16_MAX);
    bool is_new = state->crossings == 0 || count < state->fewest_crossings ||
                  count > 2 * state->crossings + 8;
    state->fewest_crossings = is_new ? count : state->fewest_crossings;
    state->tangled_steps = is_new ? 0 : state->tangled_steps + 1;
    state->crossings = count;
}

void sup_contacts_end(sup_contacts *c) {
    bool is_counted = false;
    EACH_SURFACE (body, c) {
        if (!c->is_on || c->checks_crossings)
            follow_progress(body->state, c->is_on ? body->surface->crossings : 0);
        body->state->dropped_contacts += is_counted ? 0 : c->dropped;
        is_counted = true;
    }
}
