// Sorts bones into strands, bundles and generations.
#include "cook/chain/draft.h"

#include "core/sort.h"

static bool starts_strand(const sup_chain_draft *draft, uint32_t j) {
    uint32_t parent = draft->asset->parents[j];
    return draft->joints[j].is_bone && (parent == SUP_NO_JOINT || draft->joints[parent].next != j);
}

// A joint's frame is known once the bones at and above it have moved.
static uint32_t known_in(const sup_joint_draft *joint) {
    return joint->generation + joint->is_bone;
}

static void trace_strands(sup_chain_draft *draft) {
    sup_chain_asset *asset = draft->asset;
    for (uint32_t j = 0; j < asset->joint_count; j++) {
        sup_joint_draft *joint = &draft->joints[j];
        asset->bone_count += joint->is_bone;
        if (asset->parents[j] == SUP_NO_JOINT)
            continue;
        const sup_joint_draft *parent = &draft->joints[asset->parents[j]];
        joint->generation = parent->next == j ? parent->generation : known_in(parent);
        if (known_in(parent) > 0)
            joint->distance =
                parent->distance + v3_distance(joint->frame.position, parent->frame.position);
    }
    for (uint32_t j = asset->joint_count; j-- > 0;) {
        sup_joint_draft *joint = &draft->joints[j];
        joint->run =
            joint->is_bone + (joint->next != SUP_NO_JOINT ? draft->joints[joint->next].run : 0);
        if (asset->parents[j] != SUP_NO_JOINT && (joint->is_support || starts_strand(draft, j)))
            draft->joints[asset->parents[j]].is_support = true;
        if (joint->is_bone || joint->is_support)
            asset->generation_count =
                max_u(asset->generation_count,
                      1 + (joint->is_support ? known_in(joint) : joint->generation));
    }
}

static float growth_of(const sup_joint_draft *joint) {
    return 1 / max_f(fabsf(joint->frame.scale), 1e-12F);
}

static sup_status lay_supports(sup_chain_draft *draft, sup_keyed *order) {
    sup_chain_asset *asset = draft->asset;
    uint32_t count = 0;
    for (uint32_t j = 0; j < asset->joint_count; j++)
        if (draft->joints[j].is_support)
            order[count++] = (sup_keyed){known_in(&draft->joints[j]), j};
    sup_sort(order, order + asset->joint_count, count);
    asset->supports = SUP_TAKE(&asset->pool, sup_support, count + 1);
    if (!asset->supports)
        return SUP_FAIL_MEMORY(draft->error);
    asset->supports[0] = (sup_support){SUP_NO_JOINT, 0, 1};
    asset->generations[0].end_support = 1;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t j = order[i].item;
        draft->joints[j].support = i + 1;
        if (order[i].key == 0)
            draft->joints[j].still_support = i + 1;
        else if (asset->parents[j] != SUP_NO_JOINT)
            draft->joints[j].still_support = draft->joints[asset->parents[j]].still_support;
        asset->supports[i + 1] =
            (sup_support){j, draft_support(draft, asset->parents[j]), growth_of(&draft->joints[j])};
        asset->generations[order[i].key].end_support = i + 2;
    }
    return SUP_OK;
}

// Strands of about one length share a bundle.
static uint32_t sort_strands(const sup_chain_draft *draft, sup_keyed *order) {
    uint32_t count = 0;
    for (uint32_t j = 0; j < draft->asset->joint_count; j++) {
        const sup_joint_draft *joint = &draft->joints[j];
        if (starts_strand(draft, j))
            order[count++] =
                (sup_keyed){(uint64_t)joint->generation << 32 | (SUP_MAX_JOINTS - joint->run), j};
    }
    sup_sort(order, order + draft->asset->joint_count, count);
    return count;
}

static uint32_t find_hub(sup_chain_draft *draft, uint32_t strand_count) {
    for (uint32_t j = draft->asset->joint_count; j-- > 0;) {
        const sup_joint_draft *joint = &draft->joints[j];
        uint32_t parent = draft->asset->parents[j];
        if (joint->strands_below == strand_count)
            return joint->support;
        if (parent != SUP_NO_JOINT)
            draft->joints[parent].strands_below += joint->strands_below + starts_strand(draft, j);
    }
    return 0;
}

// Gives each bone its cell. `bundles` has room for the worst case.
static uint32_t assign_cells(sup_chain_draft *draft, const sup_keyed *strands, uint32_t count,
                             sup_bundle_of_bones *bundles) {
    sup_chain_asset *asset = draft->asset;
    uint32_t made = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t first = strands[i].item, generation = draft->joints[first].generation;
        if (made == 0 || asset->generations[generation].end_bundle != made ||
            bundles[made - 1].strand_count == SUP_LANES) {
            bundles[made].first_row = asset->row_count;
            bundles[made].end_row = asset->row_count += 1 + draft->joints[first].run;
            asset->generations[generation].end_bundle = ++made;
        }
        sup_bundle_of_bones *bundle = &bundles[made - 1];
        uint32_t lane = bundle->strand_count++, cell = bundle->first_row * SUP_LANES + lane;
        bundle->support[lane] = draft_support(draft, asset->parents[first]);
        for (uint32_t j = first; j != SUP_NO_JOINT; j = draft->joints[j].next)
            asset->cells[j] = cell += SUP_LANES;
    }
    for (uint32_t g = 1; g < asset->generation_count; g++) {
        sup_generation *each = &asset->generations[g];
        each->end_support = max_u(each->end_support, each[-1].end_support);
        each->end_bundle = max_u(each->end_bundle, each[-1].end_bundle);
    }
    return made;
}

// A tip weighs half of each bone that it ends. With this leverage for a stiffness, a strand that
// turns as one about its head is a mode of 1 rad/s, whatever bones it is cut into.
static void weigh_strand(const sup_chain_draft *draft, uint32_t first) {
    sup_chain_asset *asset = draft->asset;
    const sup_joint_draft *joints = draft->joints;
    float total = 0, distance = 0, leverage = 0;
    for (uint32_t j = first; j != SUP_NO_JOINT; j = joints[j].next)
        total += joints[j].length;
    uint32_t cell = 0;
    for (uint32_t j = first; j != SUP_NO_JOINT; j = joints[j].next) {
        float onward = joints[j].next != SUP_NO_JOINT ? joints[joints[j].next].length : 0;
        float mass =
            max_f((joints[j].length + onward) / (2 * total), 0.05F / (float)joints[first].run);
        cell = asset->cells[j];
        distance += joints[j].length;
        SUP_CELL(asset->rows, inverse_mass, cell) = 1 / mass;
        SUP_CELL(asset->rows, leverage, cell) = mass * distance;
    }
    for (; cell >= asset->cells[first]; cell -= SUP_LANES)
        SUP_CELL(asset->rows, leverage, cell) = leverage += SUP_CELL(asset->rows, leverage, cell);
}

static void fill_rows(const sup_chain_draft *draft) {
    sup_chain_asset *asset = draft->asset;
    uint32_t none = asset->joint_count;
    SUP_ALL_BUNDLES (bundle, asset)
        for (uint32_t c = bundle->first_row * SUP_LANES; c < bundle->end_row * SUP_LANES; c++) {
            SUP_CELL(asset->rows, joint, c) = SUP_CELL(asset->rows, tip_joint, c) = none;
            SUP_CELL(asset->rows, inverse_mass, c) = c / SUP_LANES > bundle->first_row;
        }
    float last_head = SUP_SHORTEST_BONE, last_tip = SUP_SHORTEST_BONE;
    for (const sup_joint_draft *joint = draft->joints; joint < draft->joints + none; joint++)
        if (joint->is_bone) {
            last_head = max_f(last_head, joint->distance);
            last_tip = max_f(last_tip, joint->distance + joint->length);
        }
    for (uint32_t j = 0; j < none; j++) {
        const sup_joint_draft *joint = &draft->joints[j];
        uint32_t cell = asset->cells[j], tip = min_u(joint->tip_joint, none);
        asset->depths[j] = min_f(joint->distance / last_head, 1);
        asset->tips[j] =
            similarity_point(&joint->frame, v3_add(asset->rest.positions[tip], joint->tail));
        if (!joint->is_bone)
            continue;
        SUP_CELL(asset->rows, joint, cell) = j;
        SUP_CELL(asset->rows, tip_joint, cell) = tip;
        lane_put_vec3(SUP_CELL_AT(asset->rows, tail, cell), joint->tail);
        SUP_CELL(asset->rows, growth, cell) = growth_of(joint);
        SUP_CELL(asset->rows, depth, cell) = (joint->distance + joint->length) / last_tip;
        if (starts_strand(draft, j))
            weigh_strand(draft, j);
    }
}

sup_status sup_chain_lay_bundles(sup_chain_draft *draft) {
    sup_chain_asset *asset = draft->asset;
    trace_strands(draft);
    if (asset->bone_count == 0)
        return SUP_FAIL(draft->error, SUP_ERROR_INVALID_ARGUMENT, "nothing can swing: %s",
                        asset->is_vrm ? "every VRM joint's tail is at the joint"
                                      : "no root has a joint below it, and there is no tail");
    sup_keyed *order = SUP_TAKE(&draft->scratch, sup_keyed, (size_t)2 * asset->joint_count);
    sup_bundle_of_bones *bundles =
        SUP_TAKE(&draft->scratch, sup_bundle_of_bones,
                 asset->bone_count / SUP_LANES + asset->generation_count);
    asset->generations = SUP_TAKE(&asset->pool, sup_generation, asset->generation_count);
    asset->cells = SUP_TAKE(&asset->pool, uint32_t, asset->joint_count);
    asset->tips = SUP_TAKE(&asset->pool, sup_vec3, asset->joint_count);
    asset->depths = SUP_TAKE(&asset->pool, float, asset->joint_count);
    if (asset->pool.failed || draft->scratch.failed)
        return SUP_FAIL_MEMORY(draft->error);
    for (uint32_t j = 0; j < asset->joint_count; j++)
        asset->cells[j] = SUP_NONE;
    SUP_TRY(lay_supports(draft, order));
    uint32_t strands = sort_strands(draft, order);
    uint32_t made = assign_cells(draft, order, strands, bundles);
    asset->hub = find_hub(draft, strands);
    asset->bundles = sup_pool_copy(&asset->pool, bundles, made, sizeof *bundles);
    asset->rows = SUP_TAKE(&asset->pool, sup_bone_row, asset->row_count);
    if (asset->pool.failed)
        return SUP_FAIL_MEMORY(draft->error);
    fill_rows(draft);
    return SUP_OK;
}
