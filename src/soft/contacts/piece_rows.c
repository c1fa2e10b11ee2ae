// Rows between a surface and a piece, which turns as it is pushed. They are solved one by one.
#include "soft/contacts/stages.h"
#include "soft/holds.h"

void sup_piece_rows_aim(sup_contacts *c, bool is_unfelt) {
    for (sup_row *row = c->piece_rows; row < c->piece_rows + c->piece_row_count; row++) {
        float distance = v3_dot(v3_sub(row_point(c, row, 1), row_point(c, row, -1)), row->normal);
        row->least = min_f(row->gap - distance, row->most[is_unfelt]);
        row->impulse = v3(0, 0, 0);
    }
}

// Returns the push, over the row's gap.
static float solve(const sup_contacts *c, sup_row *row, bool is_unfelt) {
    const sup_guest *guest = &c->guests[guest_among(c, row->slots) - c->first_guest];
    float side = row->slots[0] >= c->first_guest ? 1 : -1, mobility = 0, largest = 0,
          unit = c->first->unit_mass;
    sup_vec3 arm = {0, 0, 0}, slide = {0, 0, 0};
    for (int k = 0; k < 4; k++) {
        uint32_t slot = row->slots[k];
        if (slot >= c->first_guest) {
            arm = v3_add_scaled(arm, c->guests[slot - c->first_guest].home, side * row->weights[k]);
            continue;
        }
        slide = v3_add_scaled(slide, xyz(c->travel[slot]), row->weights[k]);
        mobility += row->weights[k] * row->weights[k] * c->travel[slot].w;
        largest = max_f(largest, fabsf(row->weights[k]) * c->travel[slot].w);
    }
    sup_hold hold = {guest->owner, guest->piece,
                     quat_rotate(guest->owner->pieces->each[guest->piece].rotation, arm)};
    const sup_piece_motion *motion = &guest->owner->pieces->motions[guest->piece];
    slide = v3_add_scaled(slide,
                          is_unfelt
                              ? v3_add(motion->unfelt_move, v3_cross(motion->unfelt_turn, hold.arm))
                              : hold_travel(&hold),
                          side);
    float approach = v3_dot(slide, row->normal), push = row->least - approach;
    if (!(push > 0))
        return 0;
    mobility = max_f(mobility, largest / 2);
    float along = mobility + unit * v3_dot(hold_response(&hold, row->normal), row->normal);
    if (along == 0)
        return 0;
    slide = v3_add_scaled(slide, row->normal, -approach);
    sup_vec3 tangent = v3_normalize_or(slide, v3(0, 0, 0));
    float across = mobility + unit * v3_dot(hold_response(&hold, tangent), tangent) + 1e-30F;
    sup_vec3 impulse =
        v3_add_scaled(v3_scale(row->normal, push / along), tangent,
                      -min_f(v3_length(slide) / across, row->friction * push / along));
    for (int k = 0; k < 4; k++) {
        sup_float4 *travel = &c->travel[row->slots[k]];
        *travel =
            with_w(v3_add_scaled(xyz(*travel), impulse, row->weights[k] * travel->w), travel->w);
    }
    hold_push(&hold, v3_scale(impulse, side * unit), is_unfelt ? SUP_PUSH_PLACE : SUP_PUSH_BOTH);
    row->impulse = v3_add(row->impulse, impulse);
    return push / row->gap;
}

float sup_piece_rows_solve(sup_contacts *c, bool is_unfelt) {
    float worst = 0;
    for (uint32_t i = 0; i < c->piece_row_count; i++)
        worst = max_f(solve(c, &c->piece_rows[i], is_unfelt), worst);
    return worst;
}
