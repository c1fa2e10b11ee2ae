#include "soft/ties.h"

#include "core/fit.h"
#include "soft/frame.h"
#include "soft/holds.h"
#include "soft/pins.h"

// What cannot move lends this many times the mass of the borrower's body. Any more would leave too
// few digits to measure the force by.
#define FIXED_LOAN 30

// The most that one pull swings a piece in a substep, as a share of the way into line with it.
#define MAX_SWING 0.25F

#define LEAST_SLACK 1e-5F // of the body's size: a gap under this is rounding

enum { HINGE_ROUNDS = 6, MOST_DAMPER_ROUNDS = 16 };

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
        sup_quat rotation = quat_turned(p->each[hold.vertex].rotation,
                                        v3_scale(p->motions[hold.vertex].turn, lead));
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
                 v3_add(xyz(hold.body->move[hold.vertex]), hold_after(ties, tie, side, 1).arm),
                 hold_travel(&hold)};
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

// A pull swings its arm into line with itself. A piece is steadied against that only from the next
// step on, so under a sudden hard pull it makes just this share of its turn.
static float turn_share(const sup_hold *hold, sup_vec3 impulse) {
    if (!hold->body || !hold->body->pieces)
        return 1;
    const sup_vec3 *inverse = hold->body->pieces->motions[hold->vertex].inverse_inertia;
    float arm = v3_length(hold->arm) + 1e-20F;
    sup_vec3 along = v3_scale(hold->arm, 1 / arm);
    float across =
        inverse[0].x + inverse[1].y + inverse[2].z - v3_dot(along, v3_combine(inverse, along));
    return MAX_SWING /
           max_f(v3_length(impulse) * hold_inverse_mass(hold) * arm * across, MAX_SWING);
}

static void push(sup_hold hold, sup_vec3 impulse, float turning) {
    hold.arm = v3_scale(hold.arm, turning);
    if (hold.body)
        hold_push(&hold, impulse, SUP_PUSH_BOTH);
}

static sup_vec3 slack_after(const sup_ties *ties, const sup_tie *tie, uint32_t substep) {
    float left = 1 - (float)(substep + 1) / (float)ties->bodies[0]->plan.substeps;
    return v3_add_scaled(tie->slack, tie->closing, -left);
}

static end other_end(const sup_ties *ties, const sup_tie *tie, uint32_t substep) {
    return ties->bodies[1] ? body_end(ties, tie, 1) : mount_end(ties, tie, substep);
}

static sup_vec3 gap_of(const sup_ties *ties, const sup_tie *tie, const end ends[2],
                       uint32_t substep) {
    sup_vec3 start = v3_sub(ends[0].start, ends[1].start);
    if (ties->has_slack)
        start = v3_sub(start, slack_after(ties, tie, substep));
    return v3_add(start, v3_sub(ends[0].move, ends[1].move));
}

sup_vec3 sup_tie_goal(const sup_ties *ties, const sup_tie *tie, uint32_t side, uint32_t substep) {
    const end ends[2] = {body_end(ties, tie, 0), other_end(ties, tie, substep)};
    sup_vec3 at = v3_add(xyz(ties->bodies[side]->position[tie->vertex[side]]), ends[side].move);
    return v3_add_scaled(at, gap_of(ties, tie, ends, substep), side ? 1.0F : -1.0F);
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

// The same along one direction, or along all if there is none.
static sup_vec3 solve(const end ends[2], const sup_vec3 *along, sup_vec3 error, double softness) {
    if (!along)
        return solve_ball(ends, error, softness);
    double mobility = v3_dot(response_of(ends, *along), *along);
    return v3_scale(*along,
                    mobility > 0 ? (float)(-v3_dot(error, *along) / (mobility + softness)) : 0);
}

// 1/kg, for each of the ties that share the vertex.
static float crowding(const sup_hold *hold) {
    return hold_inverse_mass(hold) * hold->body->tie_counts[hold->vertex];
}

// A spring takes one step of implicit Euler.
static void pull(sup_ties *ties, sup_tie *tie, uint32_t substep, float mass) {
    end ends[2] = {body_end(ties, tie, 0), other_end(ties, tie, substep)};
    sup_vec3 gap = gap_of(ties, tie, ends, substep), along = v3_normalize_or(gap, v3(0, 1, 0));
    sup_vec3 error = v3_add_scaled(gap, along, -tie->length * ties->bodies[0]->scale);
    double softness = 0;
    float stretch = v3_length(error) / (v3_length(gap) + 1e-20F);
    if (!tie_is_rigid(ties, tie)) {
        bool is_soft_pin = ties->frequency == 0;
        float rate = is_soft_pin ? soft_pin_rate(tie->weight)
                                 : (float)(2 * SUP_PI) * ties->frequency * tie->weight;
        double phase = rate * (double)ties->bodies[0]->plan.substep + 1e-30;
        double spring = phase * phase, damper = 2 * phase * (is_soft_pin ? 1 : ties->damping_ratio);
        error = v3_lerp(error, v3_sub(ends[0].travel, ends[1].travel),
                        (float)(damper / (spring + damper)));
        softness = 1 / (mass * (spring + damper));
        error = v3_add_scaled(error, tie->pulled, (float)min_d(softness, 1e30));
    }
    if (tie->length > 0) // like an edge, it yields before its pull could make it zigzag
        softness = max_d(softness,
                         stretch * (crowding(&ends[0].hold) + crowding(&ends[1].hold)) / MAX_SWING);
    tie->softness = (float)min_d(softness, 1e30);
    const sup_vec3 *direction = tie->length > 0 ? &along : NULL;
    sup_vec3 impulse = solve(ends, direction, error, softness);
    const sup_hold holds[2] = {ends[0].hold, ends[1].hold};
    sup_vec3 whole = v3_add(tie->pulled, impulse);
    const float turning[2] = {turn_share(&holds[0], whole), turn_share(&holds[1], whole)};
    if (turning[0] < 1 || turning[1] < 1) {
        for (int side = 0; side < 2; side++)
            ends[side].hold.arm = v3_scale(holds[side].arm, sqrtf(turning[side]));
        impulse = solve(ends, direction, error, softness);
    }
    push(holds[0], impulse, turning[0]);
    push(holds[1], v3_scale(impulse, -1), turning[1]);
    tie->pulled = v3_add(tie->pulled, impulse);
    tie->hardest = max_f(tie->hardest, v3_length(tie->pulled));
    tie_record(ties, tie, 0, impulse);
}

// Ties on one piece disturb each other. A few make a hinge that should swing freely, and a damper
// must not act on a motion that the other springs are about to stop.
static uint32_t rounds_for(const sup_ties *ties) {
    if (ties->count < 2 ||
        !(ties->bodies[0]->pieces || (ties->bodies[1] && ties->bodies[1]->pieces)))
        return 1;
    float damper =
        (float)(4 * SUP_PI) * ties->frequency * ties->damping_ratio * ties->bodies[0]->plan.substep;
    return (ties->count <= 8 ? HINGE_ROUNDS : 1) +
           (uint32_t)min_f(ceilf(8 * damper - 0.1F), MOST_DAMPER_ROUNDS);
}

// A spring with a length makes no loan, and rests in the right place only if it has the last word.
void sup_ties_pull(sup_ties *ties, uint32_t substep, bool is_first) {
    float mass = sprung_mass(ties) / (float)max_u(ties->count, 1);
    for (uint32_t i = 0; i < ties->count && is_first; i++) {
        ties->each[i].pulled = v3(0, 0, 0);
        ties->each[i].impulse = substep == 0 ? v3(0, 0, 0) : ties->each[i].impulse;
        ties->each[i].hardest = substep == 0 ? 0 : ties->each[i].hardest;
    }
    for (uint32_t round = rounds_for(ties); round-- > 0;) {
        for (uint32_t i = 0; i < ties->count; i++) {
            sup_tie *tie = &ties->each[is_first ? i : ties->count - 1 - i];
            if (tie_is_rigid(ties, tie) || is_first == (tie->length == 0))
                pull(ties, tie, substep, mass);
        }
    }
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
        tie->borrower = ties->bodies[0]->pieces ||
                        (holds[1].body && masses[1] < masses[0] && !holds[1].body->pieces);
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
    for (sup_tie *tie = ties->each; tie < ties->each + ties->count; tie++) {
        if (tie->loan == 0)
            continue;
        const sup_live_body *body = ties->bodies[tie->borrower];
        sup_float4 *move = &body->move[tie->vertex[tie->borrower]];
        move->w = body->rest[tie->vertex[tie->borrower]].w;
        sup_vec3 impulse = v3_scale(v3_sub(xyz(*move), tie->lent_at), tie->loan);
        sup_hold lender = hold_of(ties, tie, !tie->borrower);
        push(lender, impulse, turn_share(&lender, impulse));
        tie->hardest = max_f(tie->hardest, v3_length(impulse));
        tie_record(ties, tie, !tie->borrower, impulse);
    }
}

// Ties between the same two things count as one: how they share a pull is arbitrary.
double sup_ties_strain(const sup_ties *ties) {
    double sum = 0, net = v3_length(dv3_round(ties->impulse));
    sup_vec3 group = {0, 0, 0};
    for (const sup_tie *tie = ties->each; tie < ties->each + ties->count; tie++) {
        group = v3_add(group, tie->impulse);
        if (tie + 1 < ties->each + ties->count && tie[1].vertex[0] == tie->vertex[0] &&
            tie[1].vertex[1] == tie->vertex[1])
            continue;
        sum += v3_length(group);
        group = v3(0, 0, 0);
    }
    return max_d(net, sum - net);
}

void sup_ties_add_swings(const sup_ties *ties, const sup_live_body *body) {
    for (const sup_tie *tie = ties->each; tie < ties->each + ties->count; tie++)
        for (uint32_t side = 0; side < 2; side++)
            if (ties->bodies[side] == body)
                body->load[tie->vertex[side]] +=
                    tie->hardest * v3_length(hold_after(ties, tie, side, 0).arm);
}

static bool has_jumped(const sup_live_body *body) {
    return body && (!body->state->started || body->mount->scale_jumped);
}

// At the start of the step, in the world.
static sup_dvec3 place_of(const sup_ties *ties, const sup_tie *tie, uint32_t side) {
    const sup_live_body *body = ties->bodies[side];
    if (!body)
        return sup_matrix_point(&ties->from, tie->offset[1]);
    return dv3_offset(body->state->origin, v3_add(xyz(body->position[tie->vertex[side]]),
                                                  hold_after(ties, tie, side, 0).arm));
}

void sup_ties_notice_jump(sup_ties *ties) {
    if (!ties->has_jumped && !has_jumped(ties->bodies[0]) && !has_jumped(ties->bodies[1]))
        return;
    ties->has_jumped = false;
    for (sup_tie *tie = ties->each; tie < ties->each + ties->count; tie++) {
        sup_vec3 gap = dv3_relative(place_of(ties, tie, 0), place_of(ties, tie, 1));
        gap = v3_add_scaled(gap, v3_normalize_or(gap, v3(0, 1, 0)),
                            -tie->length * ties->bodies[0]->scale);
        bool is_open = v3_is_finite(gap) && v3_length(gap) > LEAST_SLACK * ties->bodies[0]->size;
        tie->slack = is_open ? gap : v3(0, 0, 0);
        ties->has_slack |= is_open;
    }
}

static sup_vec3 closing_of(const sup_tie *tie, float reach) {
    return v3_scale(tie->slack, -reach / max_f(v3_length(tie->slack), reach));
}

sup_vec3 sup_ties_closing(const sup_ties *ties, float reach) {
    sup_vec3 mean = {0, 0, 0};
    for (uint32_t i = 0; i < ties->count && ties->has_slack; i++)
        mean = v3_add_scaled(mean, closing_of(&ties->each[i], reach), 1 / (float)ties->count);
    return mean;
}

void sup_ties_ease(sup_ties *ties, float reach) {
    sup_vec3 shift = ties->bodies[0]->bearing.shift;
    if (ties->bodies[1])
        shift = v3_sub(shift, ties->bodies[1]->bearing.shift);
    if (!ties->has_slack && v3_largest(shift) == 0)
        return;
    ties->has_slack = false;
    for (sup_tie *tie = ties->each; tie < ties->each + ties->count; tie++) {
        sup_vec3 closing = closing_of(tie, reach);
        tie->slack = v3_add(tie->slack, closing);
        tie->closing = v3_sub(closing, shift);
        ties->has_slack |= v3_largest(tie->slack) > 0 || v3_largest(tie->closing) > 0;
    }
}
