#include "soft/grips.h"

#include "soft/frame.h"
#include "soft/holds.h"

// A rigid grip within its limit is a spring of this (rate * substep)^2.
#define STIFFEST 1e4

// From its vertex to where it is held, at the start of the substep.
static sup_vec3 arm_of(const sup_live_body *body, const sup_tie *tie) {
    if (!body->pieces)
        return v3(0, 0, 0);
    sup_matrix scale = frame_scale(body);
    return quat_rotate(body->pieces->each[tie->vertex[0]].rotation,
                       matrix_direction(&scale, v3_sub(tie->offset[0], body->mass_center)));
}

void sup_grip_take(sup_grip *grip, const sup_surroundings *world, const sup_spot *spot,
                   sup_dvec3 point) {
    sup_ties *ties = grip->ties;
    sup_live_body *body = ties->bodies[0];
    uint32_t v = spot->vertex;
    grip->tie = (sup_tie){{v}, .weight = 1};
    if (body->pieces) {
        sup_matrix shown = sup_piece_show(body, world, &spot->frame, v);
        sup_matrix undo = sup_matrix_identity();
        sup_vec3 reach = dv3_relative(point, shown.origin);
        shown.origin = undo.origin;
        sup_matrix_invert(&shown, &undo);
        grip->tie.offset[0] = matrix_direction(&undo, reach);
    } else {
        grip->tie.offset[1] =
            dv3_relative(dv3_offset(spot->frame.origin, xyz(body->points[v])), point);
    }
    // The next step starts from the latest, which was a little before the clock.
    sup_vec3 held = v3_add(xyz(body->position[v]), arm_of(body, &grip->tie));
    ties->to = sup_matrix_identity();
    ties->to.origin = dv3_offset(body->state->origin, v3_sub(held, grip->tie.offset[1]));
    ties->each = &grip->tie;
    ties->count = 1;
    body->tie_counts[v]++;
    body_make_stale(body, SUP_STALE_SPRINGS);
}

static void follow_tears(sup_grip *grip) {
    sup_live_body *body = grip->ties->bodies[0];
    if (grip->output >= body->asset->output_count) {
        sup_ties_release(grip->ties);
        return;
    }
    uint32_t *tied = &grip->tie.vertex[0], now = body->asset->vertex_of_input[grip->output];
    if (now == SUP_NONE || now == *tied)
        return;
    body->tie_counts[*tied]--;
    body->tie_counts[now]++;
    *tied = now;
    body_make_stale(body, SUP_STALE_SPRINGS);
}

void sup_grip_begin_step(sup_grip *grip) {
    sup_live_body *body = grip->ties->bodies[0];
    if (grip->ties->count > 0 && !body->pieces)
        follow_tears(grip);
    grip->ties->frequency = grip->frequency;
    grip->ties->damping_ratio = grip->damping_ratio;
    if (grip->ties->count > 0 && grip->max_force > 0) {
        grip->next = body->grips;
        body->grips = grip;
    }
}

// A tie's spring and damper pull with mass * (spring * gap + damper * slip) / substep^2. Scaling
// both leaves that implicit, so a grip at its limit is as calm as any other.
static void limit(const sup_grip *grip, uint32_t substep) {
    sup_ties *ties = grip->ties;
    sup_live_body *body = ties->bodies[0];
    sup_hold hold = {body, grip->tie.vertex[0], arm_of(body, &grip->tie)};
    sup_vec3 from = frame_place(body, &ties->from, grip->tie.offset[1]);
    sup_vec3 travel =
        v3_scale(dv3_relative(ties->to.origin, ties->from.origin), 1 / (float)body->plan.substeps);
    sup_vec3 move = v3_add(xyz(body->move[hold.vertex]), hold.arm);
    if (body->pieces)
        move = v3_add(move, v3_cross(body->pieces->motions[hold.vertex].turn, hold.arm));
    sup_vec3 gap = v3_add(v3_sub(xyz(body->position[hold.vertex]), from),
                          v3_add_scaled(move, travel, -(float)(substep + 1)));
    sup_vec3 slip = v3_sub(hold_travel(&hold), travel);

    // Edges that snap taut make it pull harder than planned, and the next substep makes up for it.
    double h = body->plan.substep, allowed = grip->max_force * h * h;
    double excess = max_d(v3_length(dv3_round(ties->impulse)) - allowed * substep, 0);
    double most = max_d(allowed - excess, allowed / 4) / body_mass(body);
    double phase = 2 * SUP_PI * grip->frequency * h;
    double spring = phase * phase, damper = 2 * phase * grip->damping_ratio;
    if (grip->frequency == 0) { // it brakes in time to stop at the target
        spring = STIFFEST;
        damper = spring * sqrt(2 * v3_length(gap) / most);
    }
    double pull =
        (spring + damper) * v3_length(v3_lerp(gap, slip, (float)(damper / (spring + damper))));
    double share = pull > most ? most / pull : 1;
    phase = max_d(sqrt(spring * share), 1e-20);
    ties->frequency = (float)(phase / (2 * SUP_PI * h));
    ties->damping_ratio = (float)(damper * share / (2 * phase));
}

void sup_grips_limit(const sup_live_body *body, uint32_t substep) {
    for (const sup_grip *grip = body->grips; grip; grip = grip->next)
        limit(grip, substep);
}
