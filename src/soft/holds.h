// A point on a body, as ties and contacts see it during a substep. Impulses are in kg*m: a force
// times the square of the substep.
#ifndef SUP_SOFT_HOLDS_H
#define SUP_SOFT_HOLDS_H

#include "soft/pieces/pieces.h"

typedef struct sup_hold {
    sup_live_body *body;
    uint32_t vertex;
    sup_vec3 arm; // from the vertex, on a piece
} sup_hold;

static inline float hold_inverse_mass(const sup_hold *hold) {
    return hold->body->move[hold->vertex].w / hold->body->unit_mass;
}

// In this substep, as far as it is felt.
static inline sup_vec3 hold_travel(const sup_hold *hold) {
    const sup_live_body *body = hold->body;
    uint32_t v = hold->vertex;
    sup_vec3 travel = v3_add_scaled(v3_sub(xyz(body->move[v]), xyz(body->expected[v])),
                                    xyz(body->velocity[v]), body->plan.substep);
    return body->pieces ? v3_add(travel, v3_cross(body->pieces->motions[v].turn, hold->arm))
                        : travel;
}

// How far an impulse moves it.
static inline sup_vec3 hold_response(const sup_hold *hold, sup_vec3 impulse) {
    sup_vec3 move = v3_scale(impulse, hold_inverse_mass(hold));
    if (!hold->body->pieces)
        return move;
    const sup_piece_motion *motion = &hold->body->pieces->motions[hold->vertex];
    return v3_add(
        move, v3_cross(v3_combine(motion->inverse_inertia, v3_cross(hold->arm, move)), hold->arm));
}

// What an impulse changes: as a rule both the place and the velocity.
typedef enum sup_push { SUP_PUSH_PLACE = 1, SUP_PUSH_VELOCITY = 2, SUP_PUSH_BOTH = 3 } sup_push;

// By an impulse and its moment, each over the vertex's mass.
static inline void vertex_push(const sup_live_body *body, uint32_t v, sup_vec3 move,
                               sup_vec3 moment, sup_push what) {
    float unfelt = what == SUP_PUSH_PLACE ? 1.0F : -1.0F;
    if (what & SUP_PUSH_PLACE)
        body->move[v] = with_w(v3_add(xyz(body->move[v]), move), body->move[v].w);
    if (what != SUP_PUSH_BOTH)
        body->expected[v] =
            with_w(v3_add_scaled(xyz(body->expected[v]), move, unfelt), body->expected[v].w);
    if (!body->pieces)
        return;
    sup_piece_motion *motion = &body->pieces->motions[v];
    sup_vec3 turn = v3_combine(motion->inverse_inertia, moment);
    if (what & SUP_PUSH_VELOCITY) {
        sup_piece *piece = &body->pieces->each[v];
        piece->momentum = v3_add_scaled(piece->momentum, moment, 1 / body->plan.substep);
        motion->turn = v3_add(motion->turn, turn);
    }
    if (what != SUP_PUSH_BOTH) {
        motion->unfelt_turn = v3_add_scaled(motion->unfelt_turn, turn, unfelt);
        motion->unfelt_move = v3_add_scaled(motion->unfelt_move, move, unfelt);
    }
}

static inline void hold_push(const sup_hold *hold, sup_vec3 impulse, sup_push what) {
    sup_vec3 move = v3_scale(impulse, hold_inverse_mass(hold));
    vertex_push(hold->body, hold->vertex, move, v3_cross(hold->arm, move), what);
}

#endif
