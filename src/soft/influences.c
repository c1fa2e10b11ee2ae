#include "soft/influences.h"

#include "core/hash.h"
#include "pose/live_skin.h"
#include "soft/fields.h"
#include "soft/frame.h"

// Adding 0 makes -0 the same as 0.
static uint64_t add_pair(uint64_t digest, float a, float b) {
    const float pair[2] = {a + 0.0F, b + 0.0F};
    uint64_t word;
    memcpy(&word, pair, sizeof word);
    return hash_word(digest, word);
}

static uint64_t add_four(uint64_t digest, sup_vec3 v, float w) {
    return add_pair(add_pair(digest, v.x, v.y), v.z, w);
}

// Places count from the body, so that a shift of the world's origin is no change.
static uint64_t add_matrix(uint64_t digest, const sup_matrix *m, const sup_live_body *body) {
    sup_vec3 at = dv3_relative(m->origin, body->state->origin);
    return add_four(add_four(add_four(digest, m->x, at.x), m->y, at.y), m->z, at.z);
}

static uint64_t add_fields(uint64_t digest, const sup_live_body *body) {
    const sup_surroundings *world = body->step.world;
    for (uint32_t i = 0; i < world->field_count; i++) {
        const sup_live_field *field = world->fields[i];
        if (!sup_field_may_reach(field, body, world->step))
            continue;
        digest = add_four(digest, dv3_relative(field->center, body->state->origin), field->radius);
        digest = add_four(digest, field->direction, field->strength);
        digest = add_pair(digest, field->def.falloff, (float)field->def.kind);
    }
    return digest;
}

static uint64_t add_collider(uint64_t digest, const sup_live_collider *collider,
                             const sup_live_body *body) {
    const sup_placement *at = &collider->after;
    const sup_deformation *deformation = collider->deformation;
    digest = add_matrix(hash_word(digest, collider->serial), &at->matrix, body);
    digest = add_four(digest, dv3_relative(at->center, body->state->origin), at->radius);
    digest = add_four(digest, at->extent, at->end_radius);
    digest = add_pair(digest, collider->def.friction, collider->def.restitution);
    return deformation && deformation->skin ? hash_word(digest, deformation->version) : digest;
}

static bool is_stirred(const sup_live_body *body) {
    sup_matrix pose = frame_pose(body);
    return body->carry.felt.carries || !matrices_equal(&pose, &body->mount->matrix) ||
           (body_feels_air(body) && body->step.world->wind->turbulence > 0);
}

uint64_t sup_influences_digest(sup_live_body *body) {
    const sup_surroundings *world = body->step.world;
    if (is_stirred(body))
        return 0;
    uint64_t digest = add_four(1, v3_scale(world->gravity, body->def.gravity_scale), 0);
    if (body_feels_air(body))
        digest = add_four(digest, world->wind->velocity, 0);
    if (body->skinned.skin)
        digest = hash_word(digest, body->skinned.skin->version);
    digest = add_fields(digest, body);
    sup_near_list_beside(body);
    for (uint32_t i = 0; i < body->near.beside_count; i++) {
        if (collider_deforming(body->near.found[i]) > 0)
            return 0;
        digest = add_collider(digest, body->near.found[i], body);
    }
    return digest;
}

uint64_t sup_influences_add_ties(uint64_t digest, const sup_ties *ties) {
    digest = hash_word(digest, ties->count);
    return ties->bodies[1] ? digest : add_matrix(digest, &ties->to, ties->bodies[0]);
}
