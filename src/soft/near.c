// Keeps a body out of the simple shapes, and sums what it does to all its colliders.
#include "collide/doubles.h"
#include "soft/shares.h"

// Adds the impulse to its contact, and returns that if it has yet to be given a place.
static sup_body_contact *report(const sup_live_body *body, const sup_blow *blow) {
    sup_body_contact *contact =
        sup_report_find(body->near.report, blow->vertex, blow->near ? blow->near->collider->id : 0,
                        blow->other ? blow->other->id : 0);
    if (!contact)
        return NULL;
    contact->impulse = v3_add(contact->impulse, blow->impulse);
    return v3_equal(contact->normal, v3_all(0)) ? contact : NULL;
}

static void report_taken(const sup_live_body *body, sup_near_collider *near, double fraction,
                         float to_impulse) {
    sup_float4 *taken = body->near.report->taken;
    sup_placement at = sup_collider_between(near->collider, fraction);
    sup_dvec3 origin = body->near.origin;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        if (v3_largest(xyz(taken[v])) == 0)
            continue;
        sup_body_contact *fresh =
            report(body, &(sup_blow){v, .impulse = v3_scale(xyz(taken[v]), to_impulse), near});
        taken[v] = (sup_float4){0, 0, 0, 0};
        if (!fresh)
            continue;
        sup_vec3 point = v3_add(xyz(body->position[v]), xyz(body->move[v]));
        float distance = sup_collider_distance(near->collider, &at, origin, point, &fresh->normal);
        fresh->position = dv3_offset(origin, v3_add_scaled(point, fresh->normal, -distance));
    }
}

static sup_dvec3 total_of(sup_floats sums[3]) {
    return (sup_dvec3){lanes_total(sums[0]), lanes_total(sums[1]), lanes_total(sums[2])};
}

typedef struct contact_job {
    const sup_contact *contact;
    sup_impulse_tally *tallies; // for each share
} contact_job;

static sup_particles particles_of(const sup_live_body *body, sup_span span,
                                  sup_impulse_tally *tally) {
    sup_motion m = motion_of(body, span);
    return (sup_particles){m.count, m.position, m.move, m.expected, m.velocity, tally};
}

static void resolve_share(const sup_live_body *body, const void *user, sup_span span,
                          uint32_t share) {
    const contact_job *job = user;
    sup_report *report = body->near.report;
    job->tallies[share] = (sup_impulse_tally){.taken = report ? report->taken + span.begin : NULL};
    sup_particles particles = particles_of(body, span, &job->tallies[share]);
    body->kernels->resolve_contacts(job->contact, &particles);
}

// Returns whether it touches.
static bool resolve_contact(const sup_live_body *body, const sup_contact *contact,
                            sup_near_collider *near, float to_impulse) {
    sup_impulse_tally tallies[SUP_MOST_SHARES];
    sup_share_vertices(body, resolve_share, &(contact_job){contact, tallies});
    sup_particles all = particles_of(body, (sup_span){0, body->asset->padded_count}, tallies);
    body_resolve_segments(body, contact, &all);
    bool touches = false;
    for (sup_impulse_tally *tally = tallies; tally < tallies + vertex_shares(body); tally++) {
        if (!tally->any)
            continue;
        near->impulse = d3_add_scaled(near->impulse, total_of(tally->linear), -to_impulse);
        near->moment = d3_add_scaled(near->moment, total_of(tally->moment), -to_impulse);
        touches = true;
    }
    return touches;
}

void sup_near_collide(sup_live_body *body, uint32_t substep, bool is_layered) {
    const sup_stepper *s = &body->step;
    sup_near *near = &body->near;
    if (near->count == 0)
        return;
    // A substep has one bounce and one easing. Later calls only stop what has moved in since.
    bool is_first = near->substeps_begun != substep + 1;
    near->substeps_begun = substep + 1;
    double substeps = body->plan.substeps;
    float to_impulse = body->unit_mass / s->motion.substep;
    for (sup_near_collider *each = near->each; each < near->each + near->count; each++) {
        const sup_live_collider *collider = each->collider;
        if (!collider_is_simple(collider))
            continue;
        sup_contact contact = {.thickness = body_thickness(body),
                               .friction = sqrtf(body->def.friction * collider->def.friction),
                               .substep = s->motion.substep};
        if (is_first) {
            contact.restitution = max_f(body->def.restitution, collider->def.restitution);
            contact.max_easing = SUP_EASING_SPEED * s->motion.substep;
            contact.overlap_kept = is_layered ? 0.98F : 0;
        }
        sup_contact_sweep(collider, near->origin, substep / substeps, (substep + 1) / substeps,
                          s->speed * s->motion.substep, &contact);
        if (resolve_contact(body, &contact, each, to_impulse) && near->report)
            report_taken(body, each, (substep + 1) / substeps, to_impulse);
    }
}

void sup_near_note(sup_live_body *body, const sup_blow *blow) {
    sup_body_contact *fresh =
        body->near.report && v3_largest(blow->impulse) > 0 ? report(body, blow) : NULL;
    if (fresh) {
        fresh->position = dv3_offset(body->near.origin, blow->point);
        fresh->normal = blow->normal;
    }
    if (!blow->near)
        return;
    blow->near->impulse = dv3_offset(blow->near->impulse, v3_scale(blow->impulse, -1));
    blow->near->moment = dv3_offset(blow->near->moment, v3_cross(blow->impulse, blow->point));
}

bool sup_near_is_touching(const sup_live_body *body) {
    for (uint32_t c = 0; c < body->near.count; c++)
        if (v3_largest(dv3_round(body->near.each[c].impulse)) > 0)
            return true;
    return false;
}

void sup_near_hand_over(sup_live_body *body, uint64_t update) {
    sup_near *near = &body->near;
    for (uint32_t c = 0; c < near->count; c++) {
        const sup_near_collider *given = &near->each[c];
        sup_live_collider *collider = given->source;
        if (!v3_is_finite(dv3_round(given->impulse)) || !v3_is_finite(dv3_round(given->moment)))
            continue;
        if (collider->impulse_update != update)
            collider->impulse = collider->moment = (sup_dvec3){0, 0, 0};
        sup_dvec3 pivot =
            dv3_lerp(collider->before.matrix.origin, collider->after.matrix.origin, 0.5);
        sup_dvec3 moment =
            d3_add_scaled(given->moment, d3_cross(dv3_sub(near->origin, pivot), given->impulse), 1);
        collider->impulse = d3_add_scaled(collider->impulse, given->impulse, 1);
        collider->moment = d3_add_scaled(collider->moment, moment, 1);
        collider->impulse_update = update;
    }
    near->last_count = near->count;
    near->count = 0; // they may be destroyed before the next step
    if (near->report && !body->step.is_running)
        sup_report_clear(near->report);
}
