// Hands the impulses of the rows to the colliders, and to the bodies that report their contacts.
#include "soft/contacts/stages.h"

static void report(const sup_contacts *c, const sup_row *row) {
    uint32_t slots[2] = {0, 0}, guest = guest_among(c, row->slots);
    float weights[2] = {0, 0};
    for (int k = 0; k < 4; k++) { // the corner that counts most stands for each side
        int side = row->weights[k] < 0;
        slots[side] = fabsf(row->weights[k]) > weights[side] ? row->slots[k] : slots[side];
        weights[side] = max_f(weights[side], fabsf(row->weights[k]));
    }
    sup_live_body *bodies[2] = {slot_body(c, slots[0]), slot_body(c, slots[1])};
    for (int side = 0; side < 2 && bodies[0] != bodies[1]; side++) {
        sup_live_body *body = bodies[side];
        float sign = side ? -1.0F : 1.0F;
        if (!body)
            continue;
        sup_vec3 shift = dv3_relative(c->first->state->origin, body->state->origin);
        sup_near_note(
            body,
            &(sup_blow){body->pieces ? c->guests[slots[side] - c->first_guest].piece
                                     : slots[side] - body->surface->first_slot,
                        v3_add(row_point(c, row, sign), shift), v3_scale(row->normal, sign),
                        v3_scale(row->impulse, sign * c->first->unit_mass / c->first->plan.substep),
                        guest == SUP_NONE ? NULL : c->guests[guest - c->first_guest].near,
                        bodies[!side]});
    }
}

static void report_batch(const sup_contacts *c, sup_rows *batch, bool all) {
    for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
        sup_row row = {
            .impulse = {batch->impulse[0][lane], batch->impulse[1][lane], batch->impulse[2][lane]}};
        if (v3_largest(row.impulse) == 0 ||
            !(all || max_u(batch->slots[0][lane], batch->slots[3][lane]) >= c->first_guest))
            continue;
        for (int k = 0; k < 4; k++) {
            row.slots[k] = batch->slots[k][lane];
            row.weights[k] = batch->weights[k][lane];
        }
        row.normal = v3(batch->normal[0][lane], batch->normal[1][lane], batch->normal[2][lane]);
        report(c, &row);
    }
}

void sup_rows_report(sup_contacts *c) {
    bool all = false;
    for (const sup_live_body *body = c->first; body; body = body->island.next)
        all |= body->def.report_contacts;
    for (uint32_t b = 0; b < c->row_count && (all || c->guest_count > 0); b++)
        report_batch(c, &c->rows[b], all);
    for (sup_row *row = c->piece_rows; all && row < c->piece_rows + c->piece_row_count; row++)
        if (v3_largest(row->impulse) > 0)
            report(c, row);
}
