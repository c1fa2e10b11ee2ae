// Makes and destroys a world, and answers questions about it.
#include "world/world.h"

#include "core/error.h"
#include "core/float_mode.h"
#include "core/hash.h"
#include "particles/step.h"
#include "world/chains.h"
#include "world/deformers.h"
#include "world/emitters.h"
#include "world/host.h"
#include "world/jiggles.h"

#define ROW(field, type) SUP_ROW(sup_world_def, field, type)

// clang-format off
static const sup_param rows[] = {
    {ROW(gravity, VEC3), SUP_KEYABLE, "m/s²", -1e6F, 1e6F, {0, -9.81F, 0}, NULL,
     "The acceleration of free fall"},
    {ROW(wind.velocity, VEC3), SUP_KEYABLE, "m/s", -1e4F, 1e4F, {0}, NULL,
     "Blows on bodies by their `air` coefficients"},
    {ROW(wind.turbulence, FLOAT), SUP_KEYABLE, "m/s", 0, 1e4F, {0}, NULL,
     "The typical speed of the gusts that add to it"},
    {ROW(wind.gust_size, FLOAT), 0, "m", 1e-3F, 1e6F, {2}, NULL, "The width of the largest gusts"},
    {ROW(seed, UINT), 0, "", 0, 16777215, {0}, NULL, "Picks one pattern of gusts"},
    {ROW(step_rate, FLOAT), 0, "Hz", 1, 10000, {60}, NULL, "Fixed steps a second"},
    {ROW(max_steps, UINT), 0, "", 1, 1e7F, {8}, NULL,
     "The most steps that one update runs; further time is dropped"},
};
// clang-format on

const sup_def_table sup_world_table = {"sup_world_def",
                                       sizeof(sup_world_def),
                                       SUP_SIZE_THROUGH(sup_world_def, bindings),
                                       0,
                                       SUP_ROWS(rows),
                                       0};

static sup_status choose_isa(sup_isa *isa, sup_error *error) {
    if (!sup_isa_name(*isa))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%u names no instruction set",
                        (uint32_t)*isa);
    if (!sup_isa_available(*isa))
        return SUP_FAIL(error, SUP_ERROR_UNSUPPORTED,
                        "this processor or this build of Supple has no %s", sup_isa_name(*isa));
    for (sup_isa best = SUP_ISA_WASM_SIMD; *isa == SUP_ISA_AUTO; best--)
        if (sup_isa_available(best))
            *isa = best;
    return SUP_OK;
}

sup_status sup_world_create(const sup_world_def *def, sup_world **world, sup_error *error) {
    sup_world_def whole = sup_world_def_default();
    SUP_REQUIRE(world, error);
    if (def)
        SUP_TRY(sup_def_adopt(&sup_world_table, def, &whole, error));
    SUP_TRY(sup_allocator_check(&whole.allocator, error));
    SUP_TRY(choose_isa(&whole.isa, error));
    sup_world *made = SUP_NEW_OWNER(&whole.allocator, sup_world);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    made->def = whole;
    uint64_t host_mode = sup_float_mode_enter();
    made->wind = sup_wind_make(whole.seed, whole.wind.gust_size);
    sup_float_mode_leave(host_mode);
    made->params = (sup_driven){.table = &sup_world_table, .def = &made->def};
    sup_status status = sup_driven_bind_all(&made->params, whole.bindings, whole.binding_count, 0,
                                            NULL, &whole.allocator, error);
    if (status == SUP_OK)
        *world = made;
    else
        sup_world_destroy(made);
    return status;
}

void sup_world_destroy(sup_world *world) {
    if (!world)
        return;
    SUP_EACH_OBJECT (const sup_pool, instance, &world->instances)
        sup_pool_free(instance);
    sup_pool_free(&world->instances.pool);
    sup_world_free_emitters(world);
    sup_world_free_force_fields(world);
    sup_world_free_connectors(world);
    sup_world_free_soft_bodies(world);
    sup_world_free_deformers(world);
    sup_world_free_chains(world);
    sup_world_free_jiggles(world);
    sup_world_free_colliders(world);
    sup_world_free_skins(world);
    sup_pose_free(&world->pose);
    sup_driven_free(&world->params);
    sup_pool_free(&world->pool);
}

sup_status sup_world_bind(sup_world *world, const sup_binding *binding, sup_error *error) {
    SUP_REQUIRE(world, error);
    return sup_driven_bind(&world->params, binding, world_step_time(world), NULL,
                           &world->def.allocator, error);
}

sup_surroundings sup_world_surroundings(sup_world *world) {
    uint32_t colliders = sup_registry_list(&world->colliders);
    uint32_t fields = sup_registry_list(&world->force_fields);
    return (sup_surroundings){world_step_time(world),
                              1 / world->def.step_rate,
                              (float)sup_world_phase(world),
                              world->def.gravity,
                              &world->wind,
                              &world->broad,
                              world->colliders.objects,
                              colliders,
                              .fields = world->force_fields.objects,
                              .field_count = fields};
}

uint64_t sup_world_step_count(const sup_world *world) {
    return world ? world->step_count : 0;
}

sup_isa sup_world_isa(const sup_world *world) {
    return world ? world->def.isa : SUP_ISA_SCALAR;
}

uint64_t sup_world_hash(const sup_world *world) {
    uint64_t hash = hash_word(1, sup_world_step_count(world));
    for (uint32_t i = 0; world && i < world->soft_bodies.listed_count; i++) {
        const sup_live_body *body = world->soft_bodies.objects[i];
        if (body)
            hash = hash_block(hash, body->state, sup_body_state_used(body));
    }
    for (uint32_t i = 0; world && i < world->chains.listed_count; i++)
        if (world->chains.objects[i])
            hash = sup_chain_hash(world->chains.objects[i], hash);
    for (uint32_t i = 0; world && i < world->jiggles.listed_count; i++) {
        const sup_live_jiggle *jiggle = world->jiggles.objects[i];
        if (jiggle)
            hash = hash_block(hash, jiggle->state, jiggle->state_size);
    }
    for (uint32_t i = 0; world && i < world->emitters.listed_count; i++) {
        const sup_live_emitter *emitter = world->emitters.objects[i];
        if (emitter)
            hash = sup_emitter_hash(emitter, hash);
    }
    for (uint32_t i = 0; world && i < world->connectors.listed_count; i++) {
        const sup_live_connector *connector = world->connectors.objects[i];
        if (connector)
            hash = hash_word(hash, connector->ties.count);
    }
    return hash;
}

// An odd multiplier and a shift lose no bits, so a change to any one step changes the result.
uint64_t sup_world_mix_hash(const sup_world *world, uint64_t running) {
    running = (running ^ sup_world_hash(world)) * 0x9E3779B97F4A7C15U;
    return running ^ running >> 32;
}
