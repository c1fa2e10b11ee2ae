// What the stages of contact share.
#ifndef SUP_SOFT_CONTACTS_STAGES_H
#define SUP_SOFT_CONTACTS_STAGES_H

#include "soft/contacts/contacts.h"

// NOLINTBEGIN(bugprone-macro-parentheses): it declares its first argument
#define EACH_SURFACE(body, c)                                                                      \
    for (sup_live_body *body = next_surface((c)->first); body;                                     \
         body = next_surface(body->island.next))
// NOLINTEND(bugprone-macro-parentheses)

static inline sup_live_body *next_surface(sup_live_body *body) {
    while (body && !body->surface)
        body = body->island.next;
    return body;
}

// m that it keeps from others. Faces with no gap at all could not tell their sides apart.
static inline float gap_of(const sup_live_body *body) {
    return max_f(body_thickness(body), body->pieces ? 0 : body->mean_edge / 400);
}

static inline float longest_edge_of(const sup_live_body *body) {
    return body->surface->longest_edge * v3_largest(matrix_scales(&body->mount->matrix));
}

// Two things that are being compared, and the pairs of their parts that wait to be.
typedef struct sup_meeting {
    sup_contacts *c;
    sup_live_body *body, *other; // the second is null for something rigid
    float gap, friction, restitution;
    sup_triage *triage; // null when looking for crossings

    // For something rigid.
    sup_guest guest;
    sup_mesh_motion motion;

    // The two kinds of part in hand; a null tree stands for guests.
    const sup_part_tree *trees[2];
    sup_indices edges, fifth_slots; // for crossings: which edge it is, and the last corner
    _Alignas(64) sup_pairs waiting;
} sup_meeting;

// meetings.c: compares all that may meet, for pairs if there is a triage, or else for crossings.
void sup_meet_all(sup_contacts *c, sup_triage *triage);

// Adds pairs of one part, whose slots are `own`, with lanes of a node of `tree`. `own_first` says
// which comes first in the pair, and `edge` which edge it is if that does.
void sup_meet_parts(sup_meeting *m, const uint32_t *own, bool own_first, uint32_t edge,
                    const sup_part_tree *tree, uint32_t first_slot, uint32_t node, uint32_t lanes);

// Sifts those that wait, and makes ready for another kind.
void sup_meet_next(sup_meeting *m, sup_pair_kind kind, float facing);

// guests.c

// Whether anything rigid may touch the body's faces or edges in this step.
bool sup_guests_expected(const sup_live_body *body);
void sup_meet_guests(sup_meeting *m);

// Sets their `start` and `travel`.
void sup_guests_move(const sup_contacts *c);

// pairs.c
void sup_pairs_find(sup_contacts *c, bool with_crossings);
void sup_pairs_keep(sup_meeting *m);

// crossings.c
void sup_crossings_keep(sup_meeting *m);
void sup_crossings_resolve(sup_contacts *c);

// rows.c
void sup_rows_find(sup_contacts *c);

// Adds rows for the pairs that solving has driven into each other, and returns whether there are
// any.
bool sup_rows_add_missed(sup_contacts *c);

// piece_rows.c
void sup_piece_rows_aim(sup_contacts *c, bool is_unfelt);
float sup_piece_rows_solve(sup_contacts *c, bool is_unfelt);

// reports.c: passes on the impulses of the rows.
void sup_rows_report(sup_contacts *c);

// Depths are told apart from -range to range.
static inline bool triage_admits(sup_triage *triage, float depth, float range) {
    if (triage->pass > 0) {
        uint32_t bin =
            (uint32_t)(clamp_f(0.5F - depth / (2 * range), 0, 1) * (SUP_TRIAGE_BINS - 1));
        triage->counts[bin]++;
        if (triage->pass == 1 || bin > triage->last_bin ||
            (bin == triage->last_bin && triage->left_in_last == 0))
            return false;
        triage->left_in_last -= bin == triage->last_bin;
    }
    return triage->offered++ < triage->room;
}

// Ends a pass, and adds those that there is no room for to `dropped`.
static inline bool triage_needs_pass(sup_triage *triage, uint32_t *dropped) {
    if (triage->pass == 2 || (triage->pass == 0 && triage->offered <= triage->room))
        return false;
    *dropped += triage->pass++ == 0 ? triage->offered - triage->room : 0;
    triage->offered = triage->last_bin = 0;
    triage->left_in_last = triage->room;
    while (triage->last_bin + 1 < SUP_TRIAGE_BINS &&
           triage->counts[triage->last_bin] <= triage->left_in_last)
        triage->left_in_last -= triage->counts[triage->last_bin++];
    return true;
}

static inline sup_live_body *slot_body(const sup_contacts *c, uint32_t slot) {
    if (slot >= c->first_guest)
        return c->guests[slot - c->first_guest].owner;
    sup_live_body *found = NULL;
    EACH_SURFACE (body, c)
        found = body->surface->first_slot <= slot ? body : found;
    return found;
}

// The slot of one of a pair's guests, or SUP_NONE.
static inline uint32_t guest_among(const sup_contacts *c, const uint32_t slots[4]) {
    return slots[0] >= c->first_guest ? slots[0] : slots[3] >= c->first_guest ? slots[3] : SUP_NONE;
}

// Of the first of a row's two sides, or the second.
static inline sup_vec3 row_point(const sup_contacts *c, const sup_row *row, float side) {
    sup_vec3 point = {0, 0, 0};
    for (int k = 0; k < 4; k++)
        point =
            v3_add_scaled(point, xyz(c->start[row->slots[k]]), max_f(side * row->weights[k], 0));
    return point;
}

#endif
