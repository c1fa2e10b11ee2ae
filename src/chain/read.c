#include "chain/read.h"

#include "core/error.h"
#include <string.h>

void sup_chain_show(const sup_live_chain *chain, const sup_chain_world *world,
                    sup_buffer rotations) {
    sup_chain_show_before(chain, world, rotations, NULL, rotations);
}

void sup_chain_show_before(const sup_live_chain *chain, const sup_chain_world *world,
                           sup_buffer rotations, const sup_live_chain *next,
                           sup_buffer next_rotations) {
    const sup_chain_asset *asset = chain->asset;
    const sup_float4 *animated = chain->pose.rotations;
    rotations.stride = rotations.stride ? rotations.stride : sizeof *animated;
    if (rotations.stride == sizeof *animated)
        memcpy(rotations.data, animated, asset->joint_count * sizeof *animated);
    else
        for (size_t j = 0; j < asset->joint_count; j++)
            memcpy((char *)rotations.data + j * rotations.stride, &animated[j], sizeof *animated);
    double lead = asset->is_vrm
                      ? (world->time + world->lead) * SUP_VRM_RATE - (double)chain->state->tick
                      : world->lead / world->step;
    sup_chain_showing showing = {asset,
                                 chain->rows,
                                 chain_newest(chain),
                                 animated,
                                 sup_driven_curve(&chain->params, offsetof(sup_chain_def, weight)),
                                 lead > 1e-4 ? (float)min_d(lead, 1) : 0,
                                 .rotations = rotations};
    if (next) {
        showing.ahead = (sup_rows_ahead){next->rows, next->asset->row_count};
        showing.rotations_ahead =
            next_rotations.stride <= sizeof *animated ? next_rotations.data : NULL;
        showing.joints_ahead = showing.rotations_ahead ? next->asset->joint_count : 0;
    }
    if (!chain_is_suspended(chain) && (showing.weight.weights || showing.weight.to > 0))
        SUP_ALL_BUNDLES (bundle, asset)
            chain->kernels->show(&showing, bundle);
}

void sup_chain_show_matrices(const sup_live_chain *chain, const sup_chain_world *world,
                             sup_matrix *matrices) {
    const sup_chain_asset *asset = chain->asset;
    // Each matrix holds its joint's rotation until its turn comes.
    sup_chain_show(chain, world, (sup_buffer){&matrices->x.x, sizeof *matrices});
    for (uint32_t j = 0; j < asset->joint_count; j++) {
        if (chain->nodes && chain->nodes[j]) {
            matrices[j] = chain->nodes[j]->matrix;
            continue;
        }
        sup_transform own = {dv3_offset((sup_dvec3){0, 0, 0}, chain->pose.positions[j]),
                             .scale = chain->pose.scales[j]};
        memcpy(&own.rotation, &matrices[j], sizeof own.rotation);
        sup_matrix local = sup_matrix_from_transform(&own);
        uint32_t parent = asset->parents[j];
        matrices[j] = sup_matrix_multiply(
            parent == SUP_NO_JOINT ? &chain->mount->matrix : &matrices[parent], &local);
    }
}

float sup_chain_radius(const sup_live_chain *chain, uint32_t cell) {
    const sup_chain_asset *asset = chain->asset;
    if (asset->is_vrm)
        return SUP_CELL(asset->springs, hit_radius, cell);
    sup_curve radius = sup_driven_curve(&chain->params, offsetof(sup_chain_def, radius));
    return curve_value(&radius, cell);
}

static sup_bone bone_in(const sup_live_chain *chain, const sup_matrix *matrices, uint32_t cell) {
    const sup_bone_row *rows = chain->asset->rows;
    const sup_matrix *matrix = &matrices[SUP_CELL(rows, joint, cell)];
    sup_vec3 tail = v3_add(chain->pose.positions[SUP_CELL(rows, tip_joint, cell)],
                           SUP_CELL_V3(rows, tail, cell));
    float size = v3_dot(matrix_scales(matrix), v3_all(1.0F / 3));
    return (sup_bone){matrix->origin, sup_matrix_point(matrix, tail),
                      sup_chain_radius(chain, cell) * size * SUP_CELL(rows, growth, cell),
                      SUP_CELL(rows, joint, cell)};
}

sup_status sup_chain_show_bones(const sup_live_chain *chain, const sup_chain_world *world,
                                sup_bone *bones, sup_bone *links, sup_error *error) {
    const sup_chain_asset *asset = chain->asset;
    sup_pool scratch = sup_pool_make(&chain->pool.allocator);
    sup_matrix *matrices = SUP_TAKE(&scratch, sup_matrix, asset->joint_count);
    if (!matrices)
        return SUP_FAIL_MEMORY(error);
    sup_chain_show_matrices(chain, world, matrices);
    for (uint32_t j = 0; bones && j < asset->joint_count; j++)
        if (asset->cells[j] != SUP_NONE)
            *bones++ = bone_in(chain, matrices, asset->cells[j]);
    for (uint32_t b = 0; links && b < asset->link_batch_count; b++)
        for (uint32_t i = 0; i < asset->links[b].count; i++) {
            sup_bone from = bone_in(chain, matrices, asset->links[b].from[i]);
            sup_bone to = bone_in(chain, matrices, asset->links[b].to[i]);
            *links++ = (sup_bone){from.to, to.to, (from.radius + to.radius) / 2, from.joint};
        }
    sup_pool_free(&scratch);
    return SUP_OK;
}
