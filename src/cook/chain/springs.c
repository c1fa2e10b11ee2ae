// Lays out the settings, colliders and limits of VRM spring bones.
#include "cook/chain/draft.h"

static const sup_vrm_joint *spring_in(const sup_chain_draft *draft, uint32_t cell) {
    uint32_t joint = SUP_CELL(draft->asset->rows, joint, cell);
    return joint < draft->asset->joint_count ? draft->joints[joint].spring : NULL;
}

// A centre that swings would feel itself, so the nearest joint above it that does not stands in.
static uint32_t find_center(const sup_chain_draft *draft, uint32_t joint, uint32_t *of_support) {
    sup_chain_asset *asset = draft->asset;
    if (joint == SUP_NO_JOINT)
        return 0;
    uint32_t support = draft->joints[joint].still_support;
    if (of_support[support] == 0)
        asset->centers[of_support[support] = asset->center_count++] = support;
    return of_support[support];
}

// The limit's +Y is the bone's axis, turned there by the shortest arc or by half a turn about X.
static void lay_limit(sup_limit_row *row, uint32_t lane, const sup_vrm_joint *spring,
                      sup_similarity rest) {
    sup_vec3 axis = v3_normalize_or(spring->tail, v3(0, 1, 0));
    sup_quat arc = axis.y + 1 < 1e-8F
                       ? (sup_quat){1, 0, 0, 0}
                       : sup_quat_normalize((sup_quat){axis.z, 0, -axis.x, 1 + axis.y});
    lane_put_quat(&row->frame[0][lane], quat_multiply(quat_multiply(rest.rotation, arc),
                                                      sup_quat_normalize(spring->limit_rotation)));
    row->kind[lane] = (float)spring->limit;
    row->angle[0][lane] = (float)sup_cos_degrees(min_f(spring->limit_angle, 180));
    row->angle[1][lane] = (float)sup_sin_degrees(min_f(spring->limit_angle, 180));
    if (spring->limit == SUP_VRM_SPHERICAL)
        row->yaw_sine[lane] = (float)sup_sin_degrees(min_f(spring->limit_yaw, 90));
}

static void lay_spring(const sup_chain_draft *draft, uint32_t cell, const sup_vrm_joint *spring) {
    sup_chain_asset *asset = draft->asset;
    sup_similarity rest = frames_get(asset->rest_frames, spring->joint);
    sup_vec3 axis = v3_normalize_or(spring->tail, v3(0, 1, 0));
    lane_put_vec3(SUP_CELL_AT(asset->springs, axis, cell), quat_rotate(rest.rotation, axis));
    lane_put_quat(SUP_CELL_AT(asset->springs, rest, cell), rest.rotation);
    SUP_CELL(asset->springs, hit_radius, cell) = spring->hit_radius;
    SUP_CELL(asset->springs, length, cell) = v3_length(spring->tail);
    SUP_CELL(asset->springs, stiffness, cell) = spring->stiffness;
    lane_put_vec3(SUP_CELL_AT(asset->springs, gravity, cell),
                  v3_scale(spring->gravity_dir, spring->gravity_power));
    SUP_CELL(asset->springs, keep, cell) = 1 - spring->drag_force;
    if (spring->limit != SUP_VRM_NO_LIMIT)
        lay_limit(&asset->limits[asset->springs[cell / SUP_LANES].limits], cell % SUP_LANES, spring,
                  rest);
}

// Adds to a row's order of colliders whatever a lane's list does not find there in turn. With
// `slots`, also gives the lane its radius in each.
static void merge_list(const sup_vrm_joint *spring, uint32_t *order, uint32_t *count,
                       sup_collider_slot *slots, uint32_t lane) {
    for (uint32_t i = 0, at = 0; i < spring->collider_count; i++, at++) {
        while (at < *count && order[at] != spring->colliders[i])
            at++;
        if (at == *count)
            order[(*count)++] = spring->colliders[i];
        if (slots) {
            slots[at].collider = spring->colliders[i];
            slots[at].hit_radius[lane] = spring->hit_radius;
        }
    }
}

// Only counts until the asset has its slots.
static uint32_t lay_slots(const sup_chain_draft *draft, uint32_t *order) {
    sup_chain_asset *asset = draft->asset;
    uint32_t total = 0;
    for (uint32_t r = 0; r < asset->row_count; r++) {
        sup_vrm_row *row = &asset->springs[r];
        row->first_slot = total;
        row->slot_count = 0;
        for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
            const sup_vrm_joint *spring = spring_in(draft, r * SUP_LANES + lane);
            if (spring)
                merge_list(spring, order, &row->slot_count,
                           asset->slots ? asset->slots + total : NULL, lane);
        }
        total += row->slot_count;
    }
    return total;
}

static bool have_same_slots(const sup_chain_asset *asset, const sup_vrm_row *a,
                            const sup_vrm_row *b) {
    bool same = a->slot_count == b->slot_count;
    for (uint32_t i = 0; same && i < a->slot_count; i++) {
        const sup_collider_slot *one = &asset->slots[a->first_slot + i],
                                *other = &asset->slots[b->first_slot + i];
        same = one->collider == other->collider;
        for (uint32_t lane = 0; lane < SUP_LANES; lane++)
            same &= one->hit_radius[lane] == other->hit_radius[lane];
    }
    return same;
}

// A strand's bones mostly list the same colliders, and one copy stays in the nearest cache.
static void share_slots(sup_chain_asset *asset) {
    for (sup_vrm_row *row = asset->springs + 1; row < asset->springs + asset->row_count; row++)
        if (have_same_slots(asset, row - 1, row))
            row->first_slot = row[-1].first_slot;
}

static void find_shortcuts(const sup_chain_draft *draft, uint32_t r, bool is_first) {
    sup_chain_asset *asset = draft->asset;
    sup_vrm_row *row = &asset->springs[r];
    row->is_at_tail = !is_first;
    row->is_unturned = true;
    for (uint32_t cell = r * SUP_LANES; cell < (r + 1) * SUP_LANES; cell++) {
        const sup_vrm_joint *spring = spring_in(draft, cell);
        if (!spring)
            continue;
        sup_similarity rest = frames_get(asset->rest_frames, spring->joint);
        sup_quat turn = rest.rotation;
        row->is_unturned &= turn.x == 0 && turn.y == 0 && turn.z == 0 && turn.w == 1;
        row->is_at_tail = row->is_at_tail && rest.scale == 1 &&
                          v3_equal(rest.position, spring_in(draft, cell - SUP_LANES)->tail);
    }
}

static uint32_t number_limit_rows(const sup_chain_draft *draft) {
    uint32_t count = 0;
    for (uint32_t r = 0; r < draft->asset->row_count; r++) {
        bool is_limited = false;
        for (uint32_t cell = r * SUP_LANES; cell < (r + 1) * SUP_LANES; cell++)
            is_limited |=
                spring_in(draft, cell) && spring_in(draft, cell)->limit != SUP_VRM_NO_LIMIT;
        draft->asset->springs[r].limits = is_limited ? count++ : SUP_NONE;
    }
    return count;
}

sup_status sup_chain_lay_springs(sup_chain_draft *draft) {
    const sup_chain_asset_def *def = draft->def;
    sup_chain_asset *asset = draft->asset;
    size_t listed = 0, supports = asset->generations[0].end_support;
    for (uint32_t i = 0; i < def->vrm_joint_count; i++)
        listed += def->vrm_joints[i].collider_count;
    uint32_t *order = SUP_TAKE(&draft->scratch, uint32_t, listed);
    uint32_t *center_of_support = SUP_TAKE(&draft->scratch, uint32_t, supports);
    asset->springs = SUP_TAKE(&asset->pool, sup_vrm_row, asset->row_count);
    if (asset->pool.failed || draft->scratch.failed)
        return SUP_FAIL_MEMORY(draft->error);
    uint32_t slot_count = lay_slots(draft, order);
    asset->slots = SUP_TAKE(&asset->pool, sup_collider_slot, slot_count);
    asset->limits = SUP_TAKE(&asset->pool, sup_limit_row, number_limit_rows(draft));
    asset->centers = SUP_TAKE(&asset->pool, uint32_t, supports + 1);
    asset->colliders = SUP_TAKE(&asset->pool, sup_vrm_collider, def->vrm_collider_count);
    if (asset->pool.failed)
        return SUP_FAIL_MEMORY(draft->error);
    for (uint32_t cell = 0; cell < slot_count * SUP_LANES; cell++)
        SUP_CELL(asset->slots, hit_radius, cell) = -1;
    lay_slots(draft, order);
    share_slots(asset);
    SUP_ALL_BUNDLES (bundle, asset)
        for (uint32_t r = bundle->first_row + 1; r < bundle->end_row; r++)
            find_shortcuts(draft, r, r == bundle->first_row + 1);
    asset->center_count = 1;
    for (uint32_t cell = 0; cell < asset->row_count * SUP_LANES; cell++) {
        const sup_vrm_joint *spring = spring_in(draft, cell);
        if (!spring)
            continue;
        lay_spring(draft, cell, spring);
        SUP_CELL(asset->springs, center, cell) =
            find_center(draft, spring->center, center_of_support);
    }
    asset->collider_count = def->vrm_collider_count;
    for (uint32_t i = 0; i < asset->collider_count; i++) {
        asset->colliders[i] = def->vrm_colliders[i];
        asset->colliders[i].joint = draft_support(draft, def->vrm_colliders[i].joint);
    }
    return SUP_OK;
}
