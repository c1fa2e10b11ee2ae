// Turns the pairs that touch, and the crossings, into rows for the solver.
#include "core/colors.h"
#include "soft/contacts/stages.h"
#include <string.h>

// Of its gap: the distance within which a pair gets a row.
#define MARGIN 1.3F

// Overlap is undone by a push that bears this many layers against gravity, and if it is deep also
// unfelt.
#define LAYERS_BORNE 30
#define SLOWEST_PUSH 0.02F // m/s
#define FASTEST_PUSH 0.5F
#define EASING_SPEED 0.5F

// Of its gap: how near a pair must have been driven to get a second row.
#define MISSED 0.3F

// Of the least gap: how far points may move before the rows are found anew.
#define ROWS_LAST 0.7F

// The batch of each colour that is being filled.
typedef struct filling {
    sup_contacts *c;
    sup_triage triage;
    sup_rows *open[SUP_NO_COLOR + 1];
    uint32_t counts[SUP_NO_COLOR + 1];
} filling;

static void close_batch(filling *f, uint32_t color) {
    sup_rows *batch = f->open[color];
    for (uint32_t lane = f->counts[color]; batch && lane < SUP_LANES; lane++) {
        for (int k = 0; k < 4; k++) {
            batch->slots[k][lane] = f->c->first_guest - 1; // padding
            batch->weights[k][lane] = 0;
            batch->normal[k % 3][lane] = 0;
        }
        batch->gap[lane] = 1;
        batch->most[0][lane] = batch->most[1][lane] = batch->least[lane] = batch->friction[lane] =
            0;
    }
    f->open[color] = NULL;
    f->counts[color] = 0;
}

static uint32_t color_for(const sup_contacts *c, const sup_row *row) {
    uint64_t used = 0;
    for (int k = 0; k < 4; k++)
        used |= c->colors[row->slots[k]];
    if (!~used)
        return SUP_NO_COLOR;
    uint32_t color = lowest_bit(~used);
    for (int k = 0; k < 4; k++)
        c->colors[row->slots[k]] |= (uint64_t)(c->travel[row->slots[k]].w > 0) << color;
    return color;
}

static float correction_of(const sup_live_body *body, uint32_t v) {
    return v3_largest(v3_sub(xyz(body->move[v]), xyz(body->expected[v])));
}

// Whether springs or ties move one of its points by more than its whole body's size in this
// substep, or a piece by more than the size of either. Rows would turn that pull aside, and might
// leave the point farther off each time, so they let go.
static bool is_yanked(const sup_contacts *c, const sup_row *row) {
    for (int k = 0; k < 4; k++) {
        uint32_t slot = row->slots[k];
        if (slot < c->first_guest) {
            const sup_live_body *body = slot_body(c, slot);
            if (correction_of(body, slot - body->surface->first_slot) > body->size)
                return true;
            continue;
        }
        const sup_guest *guest = &c->guests[slot - c->first_guest];
        if (guest->owner && correction_of(guest->owner, guest->piece) >
                                max_f(guest->owner->size, guest->body->size))
            return true;
    }
    return false;
}

static inline void add_row(filling *f, const sup_row *row, bool is_pressed) {
    sup_contacts *c = f->c;
    if (c->is_violent && is_yanked(c, row))
        return;
    uint32_t guest = guest_among(c, row->slots);
    if (guest != SUP_NONE && c->guests[guest - c->first_guest].owner) {
        if (c->piece_row_count < c->side_room)
            c->piece_rows[c->piece_row_count++] = *row;
        else
            c->dropped++;
        return;
    }
    uint32_t color = color_for(c, row);
    if (color == SUP_NO_COLOR && !is_pressed) // its points have 64 others to keep them
        return;
    if (!f->open[color] && c->row_count == c->row_room) {
        c->dropped++;
        return;
    }
    if (!f->open[color]) {
        f->open[color] = &c->rows[c->row_count++];
        memset(f->open[color]->impulse, 0, sizeof f->open[color]->impulse);
    }
    sup_rows *batch = f->open[color];
    uint32_t lane = f->counts[color]++;
    for (int k = 0; k < 4; k++) {
        batch->slots[k][lane] = row->slots[k];
        batch->weights[k][lane] = row->weights[k];
    }
    batch->normal[0][lane] = row->normal.x;
    batch->normal[1][lane] = row->normal.y;
    batch->normal[2][lane] = row->normal.z;
    batch->gap[lane] = row->gap;
    batch->most[0][lane] = row->most[0];
    batch->most[1][lane] = row->most[1];
    batch->least[lane] = row->least;
    batch->friction[lane] = row->friction;
    if (lane + 1 == SUP_LANES || color == SUP_NO_COLOR)
        close_batch(f, color);
}

// Each end of the edge gets a row whose gap is never made up.
static void add_crossings(filling *f) {
    const sup_contacts *c = f->c;
    for (const sup_crossing *x = c->crossings; x < c->crossings + c->crossing_count; x++) {
        float least = x->speed * c->first->plan.substep;
        uint32_t looseness = 0;
        for (int k = 0; k < 5; k++)
            looseness |= c->is_loose[x->slots[k]];
        if (least == 0 || (looseness & SUP_STRAINED && !x->is_firm))
            continue;
        for (int end = 0; end < 2; end++) {
            sup_row row = {{x->slots[end], x->slots[2], x->slots[3], x->slots[4]},
                           {1, -x->weights[0], -x->weights[1], -x->weights[2]},
                           x->way,
                           1e9F,
                           {0, least},
                           .friction = 0};
            if (triage_admits(&f->triage, 1, 1))
                add_row(f, &row, true);
        }
    }
}

// m by which a pair would have closed in this substep with nothing in its way. Only that may
// bounce: to throw back a spring's or a tether's pull as well would make the next pull longer,
// without end.
static float free_approach(const sup_contacts *c, const sup_row *row) {
    float approach = 0;
    for (int k = 0; k < 4; k++) {
        uint32_t slot = row->slots[k];
        sup_vec3 travel = xyz(c->travel[slot]);
        if (slot < c->first_guest) {
            const sup_live_body *body = slot_body(c, slot);
            travel =
                v3_scale(xyz(body->velocity[slot - body->surface->first_slot]), body->plan.substep);
        }
        approach -= row->weights[k] * v3_dot(travel, row->normal);
    }
    return approach;
}

static void add_touching(filling *f, const sup_pairs *pairs, float margin) {
    const sup_contacts *c = f->c;
    _Alignas(64) sup_nearness found;
    float slowest_bounce =
        pairs->restitution > 0 ? SUP_MIN_BOUNCE_SPEED * c->first->plan.substep : INFINITY;
    EACH_BIT (lane, c->kernels->touch_pairs(pairs, c->start, c->travel, margin, &found)) {
        float gap = pairs->gap[lane], distance = found.distance[lane],
              approach = found.before[lane] - distance;
        if (!triage_admits(&f->triage, gap - distance, (MARGIN - 1) * c->widest_gap))
            continue;
        float most = c->most_push;
        sup_row row = {
            .normal = {found.normal[0][lane], found.normal[1][lane], found.normal[2][lane]},
            gap,
            {most, EASING_SPEED * c->first->plan.substep},
            min_f(gap - found.before[lane], most),
            pairs->friction};
        for (int k = 0; k < 4; k++) {
            row.slots[k] = pairs->slots[k][lane];
            row.weights[k] = found.weights[k][lane];
        }
        if (approach > slowest_bounce && distance < gap)
            approach = min_f(approach, free_approach(c, &row));
        if (approach > slowest_bounce && distance < gap)
            row.least = max_f(row.least, pairs->restitution * approach);
        add_row(f, &row, distance < gap);
    }
}

void sup_rows_find(sup_contacts *c) {
    const sup_plan *plan = &c->first->plan;
    c->most_push =
        min_f(LAYERS_BORNE * plan->gravity * plan->substep + SLOWEST_PUSH, FASTEST_PUSH) *
        plan->substep;
    filling f = {c, {.room = c->contact_room}, .open = {0}};
    do {
        c->row_count = c->piece_row_count = 0;
        memset(c->colors, 0, (c->first_guest + c->guest_count) * sizeof *c->colors);
        add_crossings(&f);
        for (uint32_t b = 0; b < c->pair_count; b++)
            add_touching(&f, &c->pairs[b], MARGIN);
        for (uint32_t color = 0; color <= SUP_NO_COLOR; color++)
            close_batch(&f, color);
    } while (triage_needs_pass(&f.triage, &c->dropped));
    c->rows_left = ROWS_LAST * c->least_gap;
}

bool sup_rows_add_missed(sup_contacts *c) {
    filling f = {c, {.room = UINT32_MAX}, .open = {0}};
    memset(c->colors, 0, (c->first_guest + c->guest_count) * sizeof *c->colors);
    for (uint32_t b = 0; b < c->pair_count; b++)
        add_touching(&f, &c->pairs[b], MISSED);
    for (uint32_t color = 0; color <= SUP_NO_COLOR; color++)
        close_batch(&f, color);
    c->rows_left = -1;
    return f.triage.offered > 0;
}
