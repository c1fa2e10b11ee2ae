// Hulls, meshes and heightfields are searched once a step, and are planes for its substeps.
#include "chain/near.h"

typedef struct prober {
    sup_live_chain *chain;
    const sup_chain_job *job;
    const sup_live_collider *collider;
    sup_chain_near *near;
    sup_vec3 center, travel, turn; // of the collider
    float friction, deforming;
} prober;

static sup_vec3 tip_of(const sup_chain_job *job, uint32_t cell) {
    return SUP_CELL_V3(job->rows, tip, cell);
}

static sup_vec3 velocity_of(const sup_chain_job *job, uint32_t cell) {
    return SUP_CELL_V3(job->rows, velocity, cell);
}

// Returns the gap that is left if the point heads straight for the collider through the step. A
// mesh has its shape of the end of the step, so the point is carried there with it.
static float measure(const prober *p, sup_probe *probe) {
    sup_vec3 point = v3_lerp(tip_of(p->job, probe->from), tip_of(p->job, probe->to), probe->along);
    sup_vec3 travel = v3_add(p->travel, v3_cross(p->turn, v3_sub(point, p->center)));
    float distance =
        sup_collider_distance(p->collider, &p->collider->after, p->chain->state->origin,
                              v3_add(point, travel), &probe->normal);
    float gap = distance - SUP_CELL(p->job->work, radius, probe->to);
    probe->velocity = v3_scale(travel, 1 / p->job->step);
    probe->height = v3_dot(point, probe->normal) - gap;
    return gap - v3_distance(velocity_of(p->job, probe->to), probe->velocity) * p->job->step -
           SUP_CELL(p->job->work, slack, probe->to) - p->deforming;
}

static void keep_if_near(const prober *p, sup_probe probe) {
    if (!(measure(p, &probe) < 0))
        return;
    if (p->near->probe_count < chain_probe_room(p->chain->asset))
        p->chain->probes[p->near->probe_count++] = probe;
    else
        p->chain->state->dropped_colliders++;
}

// The gap at a point of a stick, and its growth along the whole stick.
typedef struct tangent {
    float along, gap, slope;
} tangent;

// Once there is a tangent on either side of the nearest point, it tries where they cross.
static float next_guess(tangent before, tangent after) {
    float middle = (before.along + after.along) / 2, margin = (after.along - before.along) / 16;
    if (before.slope == 0 || after.slope == 0)
        return middle;
    float rise = after.gap - before.gap + before.slope * before.along - after.slope * after.along;
    return clamp_f(rise / (before.slope - after.slope), before.along + margin,
                   after.along - margin);
}

// Moves a probe to where the stick comes nearest, once tilted by `tilt` radians.
static void find_nearest(const prober *p, sup_probe *probe, sup_vec3 span, float tilt) {
    tangent sides[2] = {{.along = 0}, {.along = 1}};
    float length = v3_length(span);
    probe->along = 0.5F;
    for (int guess = 0; guess < 7; guess++) {
        float gap = measure(p, probe) + tilt * length * probe->along;
        float slope = v3_dot(probe->normal, span) + tilt * length;
        if (fabsf(slope) <= SUP_STICK_TILT / 4 * length)
            return;
        sides[slope > 0] = (tangent){probe->along, gap, slope};
        probe->along = next_guess(sides[0], sides[1]);
    }
}

// At its tip, and where it comes nearest if that is more than `least` of the way along.
static void probe_stick(const prober *p, uint32_t from, uint32_t to, float least, bool is_bone) {
    sup_probe probe = {from, to, 0.5F, .friction = p->friction,
                       .easing = SUP_CHAIN_EASING + p->deforming / p->job->step};
    sup_vec3 span = v3_sub(tip_of(p->job, to), tip_of(p->job, from));
    if (!(measure(p, &probe) < v3_length(span) / 2))
        return;
    for (int side = 1; side >= -1; side -= 2) {
        find_nearest(p, &probe, span, (float)side * SUP_STICK_TILT);
        if (probe.along > least && probe.along < 0.98F)
            keep_if_near(p, probe);
        least = max_f(least, probe.along + 0.02F);
    }
    probe.along = 1;
    if (is_bone)
        keep_if_near(p, probe);
}

void sup_chain_add_probes(sup_live_chain *chain, const sup_chain_job *job,
                          const sup_live_collider *collider, sup_chain_near *near) {
    const sup_chain_asset *asset = chain->asset;
    const prober p = {chain,
                      job,
                      collider,
                      near,
                      dv3_relative(collider->before.center, chain->state->origin),
                      dv3_relative(collider->after.center, collider->before.center),
                      sup_collider_turn(collider),
                      sqrtf(chain->def.friction * collider->def.friction),
                      collider_deforming(collider)};
    SUP_EACH_BUNDLE (bundle, asset, near->generation) {
        uint32_t first = (bundle->first_row + 1) * SUP_LANES;
        for (uint32_t cell = first; cell < bundle->end_row * SUP_LANES; cell++)
            if (SUP_CELL(asset->rows, joint, cell) < asset->joint_count)
                probe_stick(&p, cell - SUP_LANES, cell, cell < first + SUP_LANES ? 0.2F : 0.05F,
                            true);
    }
    for (const sup_link_batch *batch = asset->links;
         near->link_batch_count > 0 && batch < asset->links + near->link_batch_count; batch++)
        for (uint32_t i = 0; i < batch->count; i++)
            probe_stick(&p, batch->from[i], batch->to[i], 0.05F, false);
}

static void add_velocity(const sup_chain_job *job, uint32_t cell, sup_vec3 change, float share) {
    lane_put_vec3(SUP_CELL_AT(job->rows, velocity, cell),
                  v3_add_scaled(velocity_of(job, cell), change, share));
}

// By the rules of kernels/sticks.h.
static bool push_probe(const sup_chain_job *job, const sup_probe *probe) {
    float t = probe->along;
    sup_vec3 point = v3_lerp(tip_of(job, probe->from), tip_of(job, probe->to), t);
    sup_vec3 rate = v3_sub(v3_lerp(velocity_of(job, probe->from), velocity_of(job, probe->to), t),
                           probe->velocity);
    point = v3_add_scaled(point, probe->velocity, -job->start * job->step);
    float closing = (probe->height - v3_dot(point, probe->normal)) / job->substep;
    float parting = v3_dot(rate, probe->normal);
    float push = (closing > 0 ? min_f(closing / 2, probe->easing) : closing) - parting;
    if (!(push > 0))
        return false;
    sup_vec3 slide = v3_add_scaled(rate, probe->normal, -parting);
    float grip = min_f(push * probe->friction / (v3_length(slide) + 1e-15F), 1);
    sup_vec3 change = v3_add_scaled(v3_scale(probe->normal, push), slide, -grip);
    float from_share = (1 - t) * SUP_CELL(job->asset->rows, inverse_mass, probe->from);
    float to_share = t * SUP_CELL(job->asset->rows, inverse_mass, probe->to);
    float mass = 1 / (from_share * (1 - t) + to_share * t);
    add_velocity(job, probe->from, change, from_share * mass);
    add_velocity(job, probe->to, change, to_share * mass);
    return true;
}

bool sup_chain_push_probes(const sup_live_chain *chain, const sup_chain_job *job,
                           const sup_chain_near *near) {
    bool pushed = false;
    for (uint32_t i = 0; i < near->probe_count; i++)
        pushed |= push_probe(job, &chain->probes[i]);
    return pushed;
}
