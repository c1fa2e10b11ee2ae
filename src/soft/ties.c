#include "soft/ties.h"

#include "core/fit.h"
#include "soft/frame.h"
#include "soft/holds.h"
#include "soft/pins.h"

// What cannot move lends this many times the mass of the borrower's body. Any more would leave too
// few digits to measure the force by.
#define FIXED_LOAN 30

enum { HINGE_ROUNDS = 6 };

typedef struct end {
    sup_hold hold;
    sup_vec3 start, move; // it is at their sum, in the first body's frame
    sup_vec3 travel;
} end;

static end mount_end(const sup_ties *ties, const sup_tie *tie, uint32_t substep) {
    const sup_live_body *body = ties->bodies[0];
    sup_dvec3 from = sup_matrix_point(&ties->from, tie->offset[1]);
    sup_vec3 travel = v3_scale(dv3_relative(sup_matrix_point(&ties->to, tie->offset[1]), from),
                               1 / (float)body->plan.substeps);
    return (end){{0},
                 dv3_relative(from, body->state->origin),
                 v3_scale(travel, (float)(substep + 1)),
                 travel};
}

// `lead` is the share of the substep's turn that the arm has made.
static sup_hold hold_after(const sup_ties *ties, const sup_tie *tie, uint32_t side, float lead) {
    sup_hold hold = {ties->bodies[side], tie->vertex[side], {0, 0, 0}};
    if (hold.body && hold.body->pieces) {
        const sup_pieces *p = hold.body->pieces;
        sup_matrix scale = frame_scale(hold.body);
        sup_quat rotation =
            quat_turned(p->each[hold.vertex].rotation, v3_scale(p->motions[hold.vertex].turn, lead));
        hold.arm = quat_rotate(
            rotation, matrix_direction(&scale, v3_sub(tie->offset[side], hold.body->mass_center)));
    }
    return hold;
}

// Pushing at the end of the turn would damp a swing, and at its start not at all.
static sup_hold hold_of(const sup_ties *ties, const sup_tie *tie, uint32_t side) {
    return hold_after(ties, tie, side, 0.25F);
}

static end body_end(const sup_ties *ties, const sup_tie *tie, uint32_t side) {
    sup_hold hold = hold_of(ties, tie, side);
    sup_vec3 shift = dv3_relative(hold.body->state->origin, ties->bodies[0]->state->origin);
    return (end){hold, v3_add(xyz(hold.body->position[hold.vertex]), shift),
                 v3_add(xyz(hold.body->move[hold.vertex]), hold_after(ties, tie, side, 1).arm), hold_travel(&hold)};
}

static sup_vec3 response_of(const end ends[2], sup_vec3 impulse) {
    sup_vec3 own = hold_response(&ends[0].hold, impulse);
    return ends[1].hold.body ? v3_add(own, hold_response(&ends[1].hold, impulse)) : own;
}

// kg that a spring moves: all of the one that is free, or the reduced mass of two.
static float sprung_mass(const sup_ties *ties) {
    const sup_live_body *a = ties->bodies[0], *b = ties->bodies[1];
    if (!b || (body_hangs(b) && !body_hangs(a)))
        return body_mass(a);
    if (body_hangs(a) && !body_hangs(b))
        return body_mass(b);
    return 1 / (1 / body_mass(a) + 1 / body_mass(b));
}

static bool is_rigid(const sup_ties *ties, const sup_tie *tie) {
    return ties->frequency == 0 && tie->weight >= 1;
}

static void push(sup_ties *ties, const sup_hold *hold, uint32_t side, sup_vec3 impulse) {
    if (hold->body)
        hold_push(hold, side ? v3_scale(impulse, -1) : impulse, SUP_PUSH_BOTH);
    if (side == 0)
        ties->impulse = dv3_offset(ties->impulse, impulse);
}

// The impulse that takes away `error`, less `softness` for each kg*m of itself.
static sup_vec3 solve_ball(const end ends[2], sup_vec3 error, double softness) {
    sup_vec3 x = response_of(ends, v3(1, 0, 0)), y = response_of(ends, v3(0, 1, 0)),
             z = response_of(ends, v3(0, 0, 1));
    sup_dvec3 impulse = {0, 0, 0};
    if (x.x > 0)
        sup_solve_positive((sup_symmetric){x.x, y.y, z.z, x.y, y.z, z.x}, softness,
                           (sup_dvec3){-error.x, -error.y, -error.z}, &impulse);
    return dv3_round(impulse);
}

// A spring takes one step of implicit Euler.
static void pull(sup_ties *ties, sup_tie *tie, uint32_t substep, float mass) {
    end ends[2] = {body_end(ties, tie, 0),
                   ties->bodies[1] ? body_end(ties, tie, 1) : mount_end(ties, tie, substep)};
    sup_vec3 gap = v3_add(v3_sub(ends[0].start, ends[1].start), v3_sub(ends[0].move, ends[1].move));
    sup_vec3 along = v3_normalize_or(gap, v3(0, 1, 0)), impulse;
    sup_vec3 error = v3_add_scaled(gap, along, -tie->length * ties->bodies[0]->scale);
    double softness = 0;
    if (!is_rigid(ties, tie)) {
        bool is_soft_pin = ties->frequency == 0;
        float rate = is_soft_pin ? soft_pin_rate(tie->weight)
                                 : (float)(2 * SUP_PI) * ties->frequency * tie->weight;
        double phase = rate * (double)ties->bodies[0]->plan.substep + 1e-30;
        double spring = phase * phase, damper = 2 * phase * (is_soft_pin ? 1 : ties->damping_ratio);
        error = v3_lerp(error, v3_sub(ends[0].travel, ends[1].travel),
                        (float)(damper / (spring + damper)));
        softness = 1 / (mass * (spring + damper));
    }
    tie->softness = (float)min_d(softness, 1e30);
    if (tie->length > 0) {
        double mobility = v3_dot(response_of(ends, along), along);
        impulse = v3_scale(
            along, mobility > 0 ? (float)(-v3_dot(error, along) / (mobility + softness)) : 0);
    } else {
        impulse = solve_ball(ends, error, softness);
    }
    for (uint32_t side = 0; side < 2; side++)
        push(ties, &ends[side].hold, side, impulse);
}

// A spring with a length makes no loan, and rests in the right place only if it has the last word.
void sup_ties_pull(sup_ties *ties, uint32_t substep, bool is_first) {
    float mass = sprung_mass(ties) / (float)max_u(ties->count, 1);
    // Ties on one piece disturb each other, and a few make a hinge that should swing freely.
    bool is_hinge = ties->count > 1 && ties->count <= 8 &&
                    (ties->bodies[0]->pieces || (ties->bodies[1] && ties->bodies[1]->pieces));
    for (int round = 0; round < (is_hinge ? HINGE_ROUNDS : 1); round++)
        for (sup_tie *tie = ties->each; tie < ties->each + ties->count; tie++)
            if (is_rigid(ties, tie) || (round == 0 && is_first == (tie->length == 0)))
                pull(ties, tie, substep, mass);
}

// kg that a push there is sure to meet, shared among its ties; infinite if it cannot move.
static float mass_behind(const sup_hold *hold) {
    const sup_live_body *body = hold->body;
    if (!body || body->rest[hold->vertex].w == 0)
        return INFINITY;
    float leverage = body->pieces ? v3_dot(hold->arm, hold->arm) * body->pieces->easiest_turn : 0;
    return body->unit_mass /
           (body->rest[hold->vertex].w * (1 + leverage) * body->tie_counts[hold->vertex]);
}

void sup_ties_lend(sup_ties *ties) {
    for (sup_tie *tie = ties->each; tie < ties->each + ties->count; tie++) {
        const sup_hold holds[2] = {hold_of(ties, tie, 0), hold_of(ties, tie, 1)};
        const float masses[2] = {mass_behind(&holds[0]), mass_behind(&holds[1])};
        tie->loan = 0;
        tie->borrower = holds[0].body->pieces || (masses[1] < masses[0] && !holds[1].body->pieces);
        sup_live_body *body = holds[tie->borrower].body;
        float own = masses[tie->borrower], other = masses[!tie->borrower];
        if (tie->length > 0 || !body || body->pieces || isinf(own))
            continue;
        sup_float4 *move = &body->move[tie->vertex[tie->borrower]];
        if (isinf(other))
            other = own + FIXED_LOAN * (body_mass(body) + body->load_mass) / (float)ties->count;
        // A spring in its implicit step resists a move just as a mass of 1 / softness would.
        tie->loan = max_f(other - own, 0) / (1 + tie->softness * max_f(other - own, 0));
        tie->lent_at = xyz(*move);
        move->w = 1 / (1 / move->w + tie->loan / body->unit_mass);
    }
}

void sup_ties_repay(sup_ties *ties) {
    for (const sup_tie *tie = ties->each; tie < ties->each + ties->count; tie++) {
        if (tie->loan == 0)
            continue;
        const sup_live_body *body = ties->bodies[tie->borrower];
        sup_float4 *move = &body->move[tie->vertex[tie->borrower]];
        move->w = body->rest[tie->vertex[tie->borrower]].w;
        sup_vec3 impulse = v3_scale(v3_sub(xyz(*move), tie->lent_at), tie->loan);
        sup_hold lender = hold_of(ties, tie, !tie->borrower);
        if (lender.body)
            hold_push(&lender, impulse, SUP_PUSH_BOTH);
        ties->impulse = dv3_offset(ties->impulse, v3_scale(impulse, tie->borrower ? 1.0F : -1.0F));
    }
}
