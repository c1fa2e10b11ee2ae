// Makes a chain: its memory, its kernels and its bindings.
#include "chain/chain.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/kernels.h"
#include "core/maps.h"

static const sup_chain_kernels *const kernels[SUP_ISA_COUNT] =
    SUP_KERNELS_BY_ISA(sup_chain_kernels);

static bool find_tip(const void *asset, uint32_t joint, sup_vec3 *place) {
    *place = ((const sup_chain_asset *)asset)->tips[joint];
    return true;
}

static sup_status weigh_cells(const void *object, const sup_map *map, float *weights,
                              sup_error *error) {
    const sup_live_chain *chain = object;
    const sup_chain_asset *asset = chain->asset;
    const sup_map_domain domain = {"the skeleton", "joints", asset->joint_count,
                                   asset,          find_tip, .depths = asset->depths};
    sup_pool scratch = sup_pool_make(&chain->pool.allocator);
    float *of_joints;
    sup_status status = sup_map_weigh(&domain, map, &scratch, &of_joints, error);
    for (uint32_t j = 0; status == SUP_OK && j < asset->joint_count; j++)
        if (asset->cells[j] != SUP_NONE)
            weights[asset->cells[j]] = of_joints[j];
    sup_pool_free(&scratch);
    return status;
}

static sup_status refuse_for_springs(const char *name, sup_error *error) {
    return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                    "VRM spring bones take only weight and inertia, and not %s", name);
}

static bool springs_take(const sup_param *param) {
    return param->offset == offsetof(sup_chain_def, weight) ||
           param->offset - offsetof(sup_chain_def, inertia) < sizeof(sup_inertia);
}

// What they do not take must keep its default. Every such number has four bytes.
static sup_status check_spring_def(const sup_chain_def *def, sup_error *error) {
    sup_chain_def plain;
    sup_def_fill(&sup_chain_table, &plain);
    for (uint32_t i = 0; i < sup_chain_table.count; i++) {
        const sup_param *param = &sup_chain_table.rows[i];
        if (!springs_take(param) &&
            memcmp((const char *)def + param->offset, (char *)&plain + param->offset, 4) != 0)
            return refuse_for_springs(param->name, error);
    }
    if (def->collides_with != plain.collides_with)
        return refuse_for_springs("collides_with", error);
    return def->colliders ? refuse_for_springs("colliders", error) : SUP_OK;
}

sup_status sup_chain_check_param(const sup_live_chain *chain, const char *name, sup_error *error) {
    const sup_param *param = chain->asset->is_vrm ? sup_def_find(&sup_chain_table, name) : NULL;
    return param && !springs_take(param) ? refuse_for_springs(name, error) : SUP_OK;
}

sup_status sup_chain_take_binding(sup_live_chain *chain, const sup_binding *binding, double time,
                                  sup_error *error) {
    SUP_REQUIRE(binding, error);
    SUP_TRY(sup_chain_check_param(chain, binding->param, error));
    sup_map_resolver maps = {weigh_cells, chain, chain->asset->row_count * SUP_LANES};
    return sup_driven_bind(&chain->params, binding, time, &maps, &chain->pool.allocator, error);
}

sup_status sup_chain_build(sup_live_chain *chain, sup_isa isa, double time, sup_error *error) {
    const sup_chain_asset *asset = chain->asset;
    sup_chain_def *def = &chain->def;
    size_t supports = last_generation(asset).end_support;
    if (asset->is_vrm)
        SUP_TRY(check_spring_def(def, error));
    chain->kernels = kernels[isa];
    chain->state = sup_pool_take(&chain->pool, 1,
                                 sizeof *chain->state + asset->row_count * sizeof *chain->rows +
                                     2 * supports * sizeof(sup_float4));
    if (asset->is_vrm) {
        chain->support_goals = sup_frames_take(&chain->pool, asset->generations[0].end_support);
        chain->center_moves = sup_frames_take(&chain->pool, asset->center_count);
        chain->spring_colliders =
            SUP_TAKE(&chain->pool, sup_spring_collider, asset->collider_count);
    }
    if (chain->pool.failed)
        return SUP_FAIL_MEMORY(error);
    chain->inertia.state = &chain->state->inertia;
    chain->rows = (sup_chain_row *)(chain->state + 1);
    chain->supports.places = (sup_float4 *)(chain->rows + asset->row_count);
    chain->supports.turns = chain->supports.places + supports;
    SUP_TRY(sup_choice_copy(&def->colliders, def->collider_count, &chain->pool, error));
    if (def->binding_count > 0)
        SUP_REQUIRE(def->bindings, error);
    for (uint32_t i = 0; i < def->binding_count; i++)
        SUP_TRY(sup_chain_take_binding(chain, &def->bindings[i], time, error));
    return SUP_OK;
}

// Kernels of different widths leave different things in the cells that have no bone.
uint64_t sup_chain_hash(const sup_live_chain *chain, uint64_t hash) {
    const sup_chain_asset *asset = chain->asset;
    hash = hash_block(hash, chain->state, sizeof *chain->state);
    for (uint32_t j = 0; j < asset->joint_count; j++) {
        uint32_t cell = asset->cells[j], bits;
        for (size_t i = 0; cell != SUP_NONE && i < sizeof *chain->rows / sizeof(sup_floats); i++) {
            memcpy(&bits,
                   (const float *)&chain->rows[cell / SUP_LANES] + i * SUP_LANES + cell % SUP_LANES,
                   sizeof bits);
            hash = hash_word(hash, bits);
        }
    }
    return hash;
}
