#include "cook/chain/draft.h"

#include "core/float_mode.h"

#define ROW(field, type) SUP_ROW(sup_chain_asset_def, field, type)

static const char *const link_names[] = {"none", "open", "loop", NULL};

// clang-format off
static const sup_param rows[] = {
    {ROW(tail, FLOAT), 0, "m", 0, 1e4F, {0}, NULL,
     "Gives each last joint a bone this long, in line with the one before"},
    {ROW(links, ENUM), 0, "", 0, 2, {0}, link_names,
     "Joins each root's bones to the next root's; `loop` also joins the last to the first"},
};
// clang-format on

const sup_def_table sup_chain_asset_table = {"sup_chain_asset_def",
                                             sizeof(sup_chain_asset_def),
                                             SUP_SIZE_THROUGH(sup_chain_asset_def, allocator),
                                             0,
                                             SUP_ROWS(rows),
                                             0};

static sup_status copy_skeleton(sup_chain_draft *draft) {
    const sup_chain_asset_def *def = draft->def;
    sup_chain_asset *asset = draft->asset;
    uint32_t count = asset->joint_count = def->joint_count;
    asset->parents = sup_pool_copy(&asset->pool, def->parents, count, sizeof *def->parents);
    asset->rest = sup_skeleton_pose_take(&asset->pool, count + 1, NULL);
    asset->rest_frames = sup_frames_take(&asset->pool, count + 1);
    draft->joints = SUP_TAKE(&draft->scratch, sup_joint_draft, count);
    if (asset->pool.failed || !draft->joints)
        return SUP_FAIL_MEMORY(draft->error);
    for (uint32_t j = 0; j < count; j++) {
        asset->rest.positions[j] = dv3_round(def->rest[j].position);
        asset->rest.rotations[j] = quat_pack(sup_quat_normalize(def->rest[j].rotation));
        asset->rest.scales[j] = def->rest[j].scale;
        sup_similarity frame = skeleton_frame(&asset->rest, j);
        frames_put(asset->rest_frames, j, frame);
        if (def->parents[j] != SUP_NO_JOINT)
            frame = similarity_multiply(draft->joints[def->parents[j]].frame, frame);
        if (!(fabsf(frame.scale) < 1e12F) || !v3_is_finite(frame.position))
            return SUP_FAIL(draft->error, SUP_ERROR_OUT_OF_RANGE,
                            "the scales above joint %u multiply to more than 1e12", j);
        draft->joints[j] =
            (sup_joint_draft){frame, .tip_joint = SUP_NO_JOINT, .next = SUP_NO_JOINT};
    }
    frames_put(asset->rest_frames, count, similarity_identity());
    return SUP_OK;
}

static sup_status cook(sup_chain_draft *draft) {
    bool is_vrm = draft->asset->is_vrm = draft->def->vrm_joint_count > 0;
    SUP_TRY(sup_chain_check_skeleton(draft->def, draft->error));
    if (is_vrm)
        SUP_TRY(sup_chain_check_springs(draft->def, draft->error));
    SUP_TRY(copy_skeleton(draft));
    SUP_TRY(is_vrm ? sup_chain_find_springs(draft) : sup_chain_find_bones(draft));
    SUP_TRY(sup_chain_lay_bundles(draft));
    return is_vrm ? sup_chain_lay_springs(draft) : sup_chain_lay_links(draft);
}

sup_status sup_chain_asset_cook(const sup_chain_asset_def *def, sup_chain_asset **asset,
                                sup_error *error) {
    sup_chain_asset_def whole;
    SUP_REQUIRE(asset, error);
    SUP_TRY(sup_def_adopt(&sup_chain_asset_table, def, &whole, error));
    SUP_TRY(sup_allocator_check(&whole.allocator, error));
    sup_chain_draft draft = {&whole, SUP_NEW_OWNER(&whole.allocator, sup_chain_asset),
                             sup_pool_make(&whole.allocator), .error = error};
    if (!draft.asset)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(host_mode, cook(&draft));
    sup_pool_free(&draft.scratch);
    if (status == SUP_OK)
        *asset = draft.asset;
    else
        sup_chain_asset_destroy(draft.asset);
    return status;
}
