// How pieces turn. They keep their angular momentum, and their spin follows from it.
#include "soft/frame.h"
#include "soft/pieces/pieces.h"

#define MAX_TURN 0.8F // radians a substep

static sup_vec3 spin_at(const sup_pieces *p, sup_quat rotation, sup_vec3 momentum) {
    sup_vec3 own = quat_rotate(quat_conjugate(rotation), momentum);
    return quat_rotate(rotation, v3_combine(p->inverse_inertia, own));
}

sup_vec3 sup_piece_spin(const sup_live_body *body, uint32_t piece) {
    const sup_piece *own = &body->pieces->each[piece];
    return spin_at(body->pieces, own->rotation, own->momentum);
}

static sup_vec3 momentum_for(const sup_pieces *p, sup_quat rotation, sup_vec3 spin) {
    sup_vec3 own = quat_rotate(quat_conjugate(rotation), spin);
    const sup_symmetric *i = &p->inertia;
    sup_dvec3 momentum = {i->xx * own.x + i->xy * own.y + i->zx * own.z,
                          i->xy * own.x + i->yy * own.y + i->yz * own.z,
                          i->zx * own.x + i->yz * own.y + i->zz * own.z};
    return quat_rotate(rotation, v3_add_scaled(dv3_round(momentum), own, p->ballast));
}

static void orient_inertia(const sup_pieces *p, uint32_t piece) {
    const sup_vec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int k = 0; k < 3; k++)
        p->motions[piece].inverse_inertia[k] = spin_at(p, p->each[piece].rotation, axes[k]);
}

void sup_pieces_restart(sup_live_body *body) {
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        body->pieces->each[v].rotation = body->state->fit;
    body->state->half_size = v3_add(body->state->half_size, v3_all(body->pieces->radius));
}

void sup_pieces_turn(sup_live_body *body, sup_quat turn) {
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_piece *piece = &body->pieces->each[v];
        piece->rotation = quat_multiply(turn, piece->rotation);
        piece->momentum = quat_rotate(turn, piece->momentum);
    }
    sup_touches_turn(body, turn);
}

void sup_pieces_begin_step(sup_live_body *body) {
    sup_pieces *p = body->pieces;
    sup_quat held = sup_frame_rotation(body, &body->mount->matrix);
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        orient_inertia(p, v);
    for (uint32_t i = 0; i < body->paths.pin_count; i++) {
        uint32_t v = body->paths.by_distance[i];
        sup_vec3 turn = quat_turn_between(p->each[v].rotation, held);
        p->motions[v].turn = v3_scale(turn, 1 / (float)body->plan.substeps);
        p->each[v].momentum =
            momentum_for(p, p->each[v].rotation, v3_scale(turn, 1 / body->step.world->step));
    }
    p->pins.from = frame_pose(body);
    p->pins.to = body->mount->matrix;
}

void sup_pieces_predict(sup_live_body *body, float drag_loss) {
    const sup_pieces *p = body->pieces;
    float h = body->plan.substep;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_piece *piece = &p->each[v];
        sup_piece_motion *motion = &p->motions[v];
        motion->unfelt_turn = motion->unfelt_move = v3(0, 0, 0);
        if (body->move[v].w == 0)
            continue;
        sup_vec3 turn = v3_scale(v3_combine(motion->inverse_inertia, piece->momentum), h);
        float angle = v3_length(turn);
        float kept = angle < 1e-12F ? 0 : min_f(1 - drag_loss, MAX_TURN / angle);
        piece->momentum = v3_scale(piece->momentum, kept);
        // The implicit midpoint rule keeps the energy of a tumble.
        turn = v3_scale(turn, kept);
        for (int round = 0; round < (angle > 0.05F ? 4 : 1) && angle > 1e-4F; round++)
            turn = v3_scale(
                spin_at(p, quat_turned(piece->rotation, v3_scale(turn, 0.5F)), piece->momentum), h);
        motion->turn = turn;
    }
}

void sup_pieces_end_substep(sup_live_body *body) {
    const sup_pieces *p = body->pieces;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_vec3 turn = v3_add(p->motions[v].turn, p->motions[v].unfelt_turn);
        turn = v3_scale(turn, 2 * MAX_TURN / max_f(v3_length(turn), 2 * MAX_TURN));
        p->each[v].rotation = quat_turned(p->each[v].rotation, turn);
        orient_inertia(p, v);
    }
}

// Ties and contacts that conflict may leave far more spin than the next substep would keep.
static void shed_spin(const sup_live_body *body, uint32_t piece) {
    sup_piece *own = &body->pieces->each[piece];
    sup_vec3 spin = v3_combine(body->pieces->motions[piece].inverse_inertia, own->momentum);
    float angle = v3_length(spin) * body->plan.substep;
    if (angle > 2 * MAX_TURN && body->move[piece].w > 0)
        own->momentum = v3_scale(own->momentum, 2 * MAX_TURN / angle);
}

bool sup_pieces_end_step(sup_live_body *body) {
    const sup_pieces *p = body->pieces;
    sup_quat held = sup_frame_rotation(body, &body->mount->matrix);
    for (uint32_t i = 0; i < body->paths.pin_count; i++)
        p->each[body->paths.by_distance[i]].rotation = held;

    body->state->half_size = v3_add(body->state->half_size, v3_all(p->radius));
    bool finite = true;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        shed_spin(body, v);
        finite = finite && v3_is_finite(p->each[v].momentum) && isfinite(p->each[v].rotation.w);
    }
    return finite;
}
