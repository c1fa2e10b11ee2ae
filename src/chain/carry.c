#include "chain/carry.h"

#include "chain/skeleton.h"
#include <string.h>

sup_vec3 sup_chain_center(const sup_live_chain *chain, sup_frames frames) {
    const sup_chain_asset *asset = chain->asset;
    sup_dvec3 sum = {0, 0, 0};
    uint32_t count = 0;
    SUP_EACH_BUNDLE (bundle, asset, 0)
        for (uint32_t lane = 0; lane < bundle->strand_count; lane++, count++) {
            sup_similarity support = frames_get(frames, bundle->support[lane]);
            uint32_t joint = asset->rows[bundle->first_row + 1].joint[lane];
            sum = dv3_offset(sum, similarity_point(&support, xyz(chain->locals.places[joint])));
        }
    return dv3_round(dv3_scale(sum, 1.0 / count));
}

// The first head stands for the centre. What nodes do is watched already.
static void watch_pose(sup_live_chain *chain, float dt) {
    const sup_chain_asset *asset = chain->asset;
    uint32_t head = asset->rows[1].joint[0], j = asset->parents[head];
    sup_similarity before = similarity_identity(), after = before;
    before.position = xyz(chain->locals.places[head]);
    after.position = chain->pose.positions[head];
    for (; j != SUP_NO_JOINT && !(chain->nodes && chain->nodes[j]); j = asset->parents[j]) {
        before = similarity_multiply(frames_get(chain->locals, j), before);
        after = similarity_multiply(skeleton_frame(&chain->pose, j), after);
    }
    const sup_matrix *base = j == SUP_NO_JOINT ? &chain->mount->matrix : &chain->nodes[j]->matrix;
    sup_center_motion center = {similarity_matrix(&before, (sup_dvec3){0, 0, 0}),
                                similarity_matrix(&after, (sup_dvec3){0, 0, 0})};
    center.before = sup_matrix_multiply(base, &center.before);
    center.after = sup_matrix_multiply(base, &center.after);
    sup_inertia_watch_center(&chain->inertia, &center, dt);
}

void sup_chain_watch_for_jumps(sup_live_chain *chain, float dt) {
    sup_inertia_begin_update(&chain->inertia, dt);
    if (chain->is_posing && chain->def.inertia.teleport != SUP_TELEPORT_NONE)
        watch_pose(chain, dt);
}

static sup_matrix last_holder(const sup_chain_state *state) {
    return matrix_of_axes(state->holder_axes, state->holder_origin);
}

static void set_holder(sup_chain_state *state, const sup_matrix *holder) {
    matrix_store_axes(state->holder_axes, holder);
    state->holder_origin = holder->origin;
}

// About the holder, as `frames` are.
static void take_center(sup_live_chain *chain, sup_frames frames) {
    sup_chain_state *state = chain->state;
    state->center = frames_get(frames, chain->asset->hub);
    state->center.position = sup_chain_center(chain, frames);
    state->has_center = true;
}

// Its velocity becomes `rate` times the move. `shift` measures the old place from the new origin.
static void put_tip(sup_chain_row *row, uint32_t lane, sup_vec3 tip, sup_vec3 shift, float rate) {
    sup_vec3 move = v3_sub(tip, v3_add(lane_vec3(&row->tip[0][lane]), shift));
    lane_put_vec3(&row->velocity[0][lane], rate > 0 ? v3_scale(move, rate) : v3_all(0));
    lane_put_vec3(&row->tip[0][lane], tip);
}

static void lay_strand(sup_live_chain *chain, const sup_bundle_of_bones *bundle, uint32_t lane,
                       sup_vec3 shift, float rate) {
    const sup_chain_asset *asset = chain->asset;
    sup_similarity frame = frames_get(chain->supports, bundle->support[lane]);
    for (uint32_t r = bundle->first_row + 1; r < bundle->end_row; r++) {
        const sup_bone_row *bones = &asset->rows[r];
        sup_chain_row *row = &chain->rows[r];
        if (bones->joint[lane] == asset->joint_count)
            break;
        frame = similarity_multiply(frame, skeleton_base(chain, bones->joint[lane]));
        if (r == bundle->first_row + 1)
            put_tip(row - 1, lane, frame.position, shift, rate);
        sup_vec3 bone =
            similarity_direction(&frame, v3_add(xyz(chain->locals.places[bones->tip_joint[lane]]),
                                                lane_vec3(&bones->tail[0][lane])));
        // A spring's velocity is relative to its centre, which goes with the pose.
        bool has_center = asset->is_vrm && asset->springs[r].center[lane] > 0;
        put_tip(row, lane, v3_add(frame.position, bone), shift, has_center ? 0 : rate);
        if (!asset->is_vrm)
            lane_put_vec3(&row->aim[0][lane], v3_normalize_or(bone, v3(0, 1, 0)));
        sup_quat swing = asset->is_vrm ? skeleton_base(chain, bones->joint[lane]).rotation
                                       : (sup_quat){0, 0, 0, 1};
        lane_put_quat(&row->swings[0][0][lane], swing);
        lane_put_quat(&row->swings[1][0][lane], swing);
    }
}

void sup_chain_lay(sup_live_chain *chain, double time, float rate) {
    const sup_chain_asset *asset = chain->asset;
    sup_chain_state *state = chain->state;
    sup_vec3 shift = dv3_relative(state->origin, state->holder_origin);
    state->origin = state->holder_origin;
    state->tick = asset->is_vrm ? ticks_by(time) : 0;
    state->substeps = 0;
    for (uint32_t generation = 0; generation < asset->generation_count; generation++) {
        sup_skeleton_pose_supports(chain, generation, state->origin, chain->supports);
        SUP_EACH_BUNDLE (bundle, asset, generation)
            for (uint32_t lane = 0; lane < bundle->strand_count; lane++)
                lay_strand(chain, bundle, lane, shift, rate);
    }
}

void sup_chain_restart(sup_live_chain *chain, double time) {
    memset(chain->rows, 0, chain->asset->row_count * sizeof *chain->rows);
    set_holder(chain->state, &chain->holder->matrix);
    chain->state->velocity = v3_all(0);
    sup_chain_lay(chain, time, 0);
    take_center(chain, chain->supports);
    sup_inertia_restart(&chain->inertia);
}

// Motion about `steady` shrinks and mirrors with the chain, but never grows.
static void transform_state(sup_live_chain *chain, const sup_jump *jump, sup_vec3 steady,
                            float growth) {
    sup_chain_state *state = chain->state;
    const sup_matrix *map = &jump->turn;
    sup_matrix holder = jump_matrix(jump, last_holder(state));
    set_holder(state, &holder);
    state->origin = jump_point(jump, state->origin);
    if (!matrix_turns(map))
        return;
    sup_chain_turn turn;
    matrix_store_axes(turn.axes, map);
    for (int i = 0; i < 3; i++)
        turn.velocity_axes[i] = v3_scale(turn.axes[i], 1 / max_f(growth, 1));
    turn.velocity_offset = v3_sub(steady, v3_combine(turn.velocity_axes, steady));
    SUP_ALL_BUNDLES (bundle, chain->asset)
        chain->kernels->turn(chain->rows, bundle, &turn);
    state->velocity = v3_add(v3_combine(turn.velocity_axes, state->velocity), turn.velocity_offset);
    sup_similarity similar = similarity_of_matrix(map, map->origin);
    state->center = similarity_multiply(similar, state->center);
    for (uint32_t s = 0; chain->asset->is_vrm && s < last_generation(chain->asset).end_support; s++)
        frames_put(chain->supports, s,
                   similarity_multiply(similar, frames_get(chain->supports, s)));
}

void sup_chain_jump(sup_live_chain *chain, const sup_jump *jump) {
    transform_state(chain, jump, v3_all(0), 1);
}

// The centre's matrix, less any change of scale between the root and the holder.
static sup_matrix center_now(const sup_live_chain *chain) {
    sup_matrix holder = chain->holder->matrix, undo;
    sup_matrix center = similarity_matrix(&chain->state->center, (sup_dvec3){0, 0, 0});
    holder.origin = (sup_dvec3){0, 0, 0};
    if (!chain->holder->scale_changed || !sup_matrix_invert(&holder, &undo))
        return similarity_matrix(&chain->state->center, chain->holder->matrix.origin);
    holder = sup_inertia_holder(&chain->inertia);
    center = sup_matrix_multiply(&undo, &center);
    return sup_matrix_multiply(&holder, &center);
}

sup_felt sup_chain_carry(sup_live_chain *chain, sup_frames frames, const sup_chain_world *world) {
    sup_chain_state *state = chain->state;
    sup_felt felt = {0};
    bool is_plain = sup_inertia_is_plain(&chain->def.inertia);
    if (is_plain || !state->has_center) {
        sup_inertia_rest(&chain->inertia);
    } else {
        sup_center_motion center = {.before =
                                        similarity_matrix(&state->center, state->holder_origin)};
        take_center(chain, frames);
        center.after = center_now(chain);
        felt = sup_inertia_step(&chain->inertia, &center, world->step, world->progress >= 1);
    }
    if (felt.carries)
        sup_chain_jump(chain, &felt.carry);
    sup_matrix then = last_holder(state);
    sup_jump resize;
    if (sup_pose_resizing(chain->holder, &then, &resize))
        transform_state(chain, &resize, state->velocity, v3_largest(matrix_scales(&resize.turn)));
    state->has_center = false;
    if (!is_plain)
        take_center(chain, frames);
    const sup_matrix *holder = &chain->holder->matrix;
    state->velocity = v3_scale(dv3_relative(holder->origin, state->holder_origin), 1 / world->step);
    set_holder(state, holder);
    return felt;
}
