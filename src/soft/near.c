#include "collide/doubles.h"
#include "core/error.h"
#include "soft/body.h"

sup_status sup_near_make(sup_live_body *body, const sup_registry *colliders, sup_error *error) {
    (void)colliders;
    body->near.room = 64;
    body->near.each = SUP_TAKE(&body->pool, sup_near_collider, body->near.room);
    return body->near.each ? SUP_OK : SUP_FAIL_MEMORY(error);
}

void sup_near_find(sup_live_body *body) {
    const sup_stepper *s = &body->step;
    sup_near *near = &body->near;
    sup_dvec3 center = dv3_offset(body->state->origin, v3_lerp(s->low, s->high, 0.5F));
    near->count = 0;
    near->origin = body->state->origin;
    for (uint32_t c = 0; c < s->world->collider_count && near->count < near->room; c++)
        if (sup_collider_may_reach(s->world->colliders[c], center,
                                   v3_distance(s->low, s->high) / 2))
            near->each[near->count++] = (sup_near_collider){.collider = s->world->colliders[c]};
}

void sup_near_collide(sup_live_body *body, uint32_t substep) {
    const sup_stepper *s = &body->step;
    const sup_soft_state *state = body->state;
    sup_particles particles = {s->motion.count, body->position, body->move, body->expected,
                               body->velocity};
    double substeps = body->plan.substeps;
    for (uint32_t c = 0; c < body->near.count; c++) {
        const sup_live_collider *collider = body->near.each[c].collider;
        if (!collider_is_simple(collider))
            continue;
        sup_contact contact = {.thickness = body_thickness(body),
                               .friction = sqrtf(body->def.friction * collider->def.friction),
                               .restitution =
                                   max_f(body->def.restitution, collider->def.restitution),
                               .substep = s->motion.substep,
                               .max_easing = SUP_EASING_SPEED * s->motion.substep};
        sup_contact_sweep(collider, state->origin, substep / substeps, (substep + 1) / substeps,
                          s->speed * s->motion.substep, &contact);
        body_resolve(body, &contact, &particles);
    }
}

void sup_near_note(sup_live_body *body, const sup_blow *blow) {
    (void)body;
    if (!blow->near)
        return;
    blow->near->impulse = dv3_offset(blow->near->impulse, v3_scale(blow->impulse, -1));
    blow->near->moment = dv3_offset(blow->near->moment, v3_cross(blow->impulse, blow->point));
}

void sup_near_hand_over(sup_live_body *body, uint64_t update) {
    sup_near *near = &body->near;
    for (uint32_t c = 0; c < near->count; c++) {
        const sup_near_collider *given = &near->each[c];
        // Bodies may only read colliders while they step, on their several threads.
        sup_live_collider *collider = (sup_live_collider *)given->collider;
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
    near->count = 0;
}
