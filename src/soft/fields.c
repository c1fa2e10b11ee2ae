#include "soft/fields.h"

#include <string.h>

bool sup_field_may_reach(const sup_live_field *field, const sup_live_body *body, float step) {
    const sup_soft_state *state = body->state;
    if (field->strength == 0 || !(field->def.layers >> body->def.layer & 1))
        return false;
    sup_vec3 offset = v3_sub(dv3_relative(field->center, state->origin), state->center);
    sup_vec3 outside = v3_max(v3_sub(v3_abs(offset), state->half_size), v3(0, 0, 0));
    return v3_length(outside) <= field->radius + step * state->speed;
}

float sup_fields_strongest(const sup_live_body *body, const sup_surroundings *world) {
    float sum = 0;
    for (uint32_t i = 0; i < world->field_count; i++) {
        const sup_live_field *field = world->fields[i];
        sum += sup_field_may_reach(field, body, world->step) ? fabsf(field->strength) : 0;
    }
    return sum;
}

// As with other held forces, taking it halfway through the step leaves no lag.
bool sup_fields_measure(sup_live_body *body) {
    const sup_surroundings *world = body->step.world;
    sup_float4 *force = body->field_force;
    bool any = false;
    for (uint32_t i = 0; i < world->field_count; i++) {
        const sup_live_field *field = world->fields[i];
        if (!sup_field_may_reach(field, body, world->step))
            continue;
        if (!any) {
            memset(force, 0, body->asset->padded_count * sizeof *force);
            body->kernels->look_ahead(&body->step.motion, (world->step - body->plan.substep) / 2,
                                      body->points);
        }
        any = true;
        sup_vec3 center = dv3_relative(field->center, body->state->origin);
        for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
            sup_vec3 acceleration =
                sup_field_acceleration(field, v3_sub(xyz(body->points[v]), center));
            force[v] = with_w(v3_add_scaled(xyz(force[v]), acceleration, body->mass[v]), 0);
        }
    }
    return any;
}
