// With a rotation stiffness k, a link is a beam. Its energy is k (1 - cos a) + 12 k (1 - cos b),
// where a is the angle by which one clone has turned against the other, and b that between the
// link and where the two of them on average would have it. For small angles this is the
// Euler-Bernoulli element with EI = k * length.
#include "soft/pieces/pieces.h"
#include <string.h>

#define SHEAR 12
#define STABLE_LOAD 2.4F  // of 4; the pull to the rest shape may take the rest
#define MIN_DAMPING 0.25F // in substeps
#define SHORTEST 0.7F     // of its rest length: a link that is crushed further pushes no harder

static float asked_of(const sup_live_body *body, sup_curve stiffness, uint32_t edge) {
    if (body_is_cut(body, edge))
        return 0;
    return (float)min_d(
        (double)painted_at(stiffness, body->asset->edges[edge].ends, 2) / body->unit_mass, 1e20);
}

// A bound on the square of each clone's fastest frequency.
static void sum_loads(const sup_live_body *body, sup_curve stiffness) {
    const sup_soft_asset *asset = body->asset;
    memset(body->load, 0, asset->vertex_count * sizeof *body->load);
    for (uint32_t e = 0; e < asset->edge_count; e++) {
        const uint32_t *ends = asset->edges[e].ends;
        float length = SHORTEST * body_rest_length(body, ends[0], ends[1]);
        float steepness = SHEAR * (body->pieces->easiest_turn / 2 + 2 / (length * length));
        for (int k = 0; k < 2; k++)
            body->load[ends[k]] = min_f(body->load[ends[k]] + asked_of(body, stiffness, e) *
                                                                  steepness * body->rest[ends[k]].w,
                                        1e30F);
    }
}

static float load_on(const sup_live_body *body, uint32_t edge) {
    const uint32_t *ends = body->asset->edges[edge].ends;
    return max_f(body->load[ends[0]], body->load[ends[1]]);
}

void sup_links_demand(sup_live_body *body) {
    sup_curve stiffness = sup_body_painted(body, &body->def.clones.rotation_stiffness);
    body->demands.rotation = 0;
    if (!body->pieces || painted_is_off(stiffness))
        return;
    sum_loads(body, stiffness);
    sup_tally tally = {0};
    for (uint32_t e = 0; e < body->asset->edge_count; e++)
        if (load_on(body, e) > 0)
            sup_tally_add(&tally,
                          sup_stable_rate(load_on(body, e), 0, STABLE_LOAD / (1 + 2 * MIN_DAMPING)),
                          asked_of(body, stiffness, e));
    body->demands.rotation = sup_tally_rate(&tally, body);
}

// Stiffness comes first, and damping gets what is left.
void sup_links_tune(sup_live_body *body) {
    body->plan.rotation_reached = 1;
    if (body->demands.rotation == 0)
        return;
    sup_curve stiffness = sup_body_painted(body, &body->def.clones.rotation_stiffness);
    sup_curve damping = sup_body_painted(body, &body->def.stretch.damping);
    float h = body->plan.substep, limit = STABLE_LOAD / (h * h);
    double reached = 0, total = 0;
    sum_loads(body, stiffness);
    for (uint32_t e = 0; e < body->asset->edge_count; e++) {
        float asked = asked_of(body, stiffness, e), load = max_f(load_on(body, e), 1e-10F);
        float share = min_f(1, limit / (1 + 2 * MIN_DAMPING) / load), room = limit / (load * share);
        float seconds =
            min_f(painted_at(damping, body->asset->edges[e].ends, 2), h * (room - 1) / 2);
        body->pieces->beams[e] = (sup_beam){asked * share, max_f(seconds, MIN_DAMPING * h)};
        reached += (double)asked * share;
        total += asked;
    }
    if (body->demands.rotation * h > 1 && total > 0)
        body->plan.rotation_reached = (float)(reached / total);
}

static sup_vec3 across(sup_vec3 a, sup_vec3 axis) {
    return v3_add_scaled(a, axis, -v3_dot(a, axis));
}

// Gives the torque on each end. `normals` holds each piece's spin.
static void bend_beam(const sup_live_body *body, uint32_t edge, sup_vec3 torques[2]) {
    const sup_pieces *p = body->pieces;
    const uint32_t a = body->asset->edges[edge].ends[0], b = body->asset->edges[edge].ends[1];
    sup_beam beam = p->beams[edge];
    sup_vec3 rest = v3_sub(xyz(body->target[b]), xyz(body->target[a]));
    sup_vec3 span = v3_sub(xyz(body->points[b]), xyz(body->points[a]));
    float length = v3_length(span) + 1e-20F;
    float lever = max_f(length, SHORTEST * body_rest_length(body, a, b));
    sup_vec3 along = v3_scale(span, 1 / length);
    rest = v3_scale(rest, 1 / (v3_length(rest) + 1e-20F));
    const sup_vec3 aims[2] = {quat_rotate(p->each[a].rotation, rest),
                              quat_rotate(p->each[b].rotation, rest)};
    const sup_vec3 spins[2] = {xyz(body->normals[a]), xyz(body->normals[b])};

    sup_quat q = quat_multiply(p->each[b].rotation, quat_conjugate(p->each[a].rotation));
    sup_vec3 twist = v3_add_scaled(v3_scale(v3(q.x, q.y, q.z), 2 * q.w), v3_sub(spins[1], spins[0]),
                                   beam.damping);
    sup_vec3 aim = v3_add(aims[0], aims[1]);
    float inverse = 1 / max_f(v3_length(aim), 1.5F);
    sup_vec3 stray = v3_scale(across(along, v3_scale(aim, inverse)), inverse);
    sup_vec3 swing = v3_scale(
        v3_cross(along, v3_sub(xyz(body->velocity[b]), xyz(body->velocity[a]))), 1 / lever);
    sup_vec3 lag = across(v3_sub(swing, v3_lerp(spins[0], spins[1], 0.5F)), along);
    sup_vec3 shear = {0, 0, 0};
    for (int k = 0; k < 2; k++) {
        sup_vec3 own =
            v3_scale(v3_add_scaled(v3_cross(aims[k], stray), lag, beam.damping / 2), SHEAR);
        torques[k] = v3_scale(v3_add_scaled(own, twist, k ? -1.0F : 1.0F), beam.stiffness);
        shear = v3_add(shear, own);
    }
    sup_vec3 force = v3_scale(v3_cross(along, shear), beam.stiffness / lever);
    body->force[a] = with_w(v3_sub(xyz(body->force[a]), force), 0);
    body->force[b] = with_w(v3_add(xyz(body->force[b]), force), 0);
}

void sup_links_add_forces(sup_live_body *body, float duration) {
    const sup_pieces *p = body->pieces;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        body->normals[v] =
            with_w(v3_combine(p->motions[v].inverse_inertia, p->each[v].momentum), 0);
    for (uint32_t e = 0; e < body->asset->edge_count; e++) {
        if (p->beams[e].stiffness == 0)
            continue;
        sup_vec3 torques[2];
        bend_beam(body, e, torques);
        for (int k = 0; k < 2; k++) {
            uint32_t v = body->asset->edges[e].ends[k];
            p->each[v].momentum =
                v3_add_scaled(p->each[v].momentum, torques[k], duration * body->move[v].w);
        }
    }
}
