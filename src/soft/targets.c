#include "soft/targets.h"

#include "soft/pins.h"
#include "soft/rest_shapes.h"
#include "soft/volume.h"
#include <string.h>

static void aim_edges(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    sup_curve scale = sup_body_painted(body, &body->def.rest_length);
    for (uint32_t row = 0; row < asset->row_count; row++) {
        for (uint32_t lane = 0; lane < SUP_LANES; lane++) {
            uint32_t edge = asset->row_edges[row][lane];
            float length =
                edge == SUP_NONE ? 0 : body_target_length(body, scale, asset->edges[edge].ends);
            body->yield_rows[row].first_length[lane] = length;
            body->spring_rows[row].rest_length[lane] = length * (1 + body->yielded[row][lane]);
        }
    }
}

static void aim_angles(sup_live_body *body, sup_angle_kind kind) {
    const sup_batches *batches = &body->asset->angles[kind];
    sup_angle_set *set = &body->angles[kind];
    set->targets = body->rest_shapes ? body->rest_shapes->angles[kind] : set->shapes;
    if (body->rest_shapes)
        body->kernels->measure_angles(angle_form(body->asset, kind), batches, body->target,
                                      set->targets);
    for (uint32_t b = 0; b < batches->count; b++)
        for (uint32_t lane = 0; lane < SUP_LANES; lane++)
            set->springs[b].rest_angle[lane] =
                set->targets[b].angle[lane] + set->memory[b].yielded[lane];
}

void sup_targets_update(sup_live_body *body) {
    uint32_t count = body->asset->padded_count;
    memcpy(body->target, body->rest, count * sizeof *body->target);
    if (body->rest_shapes)
        sup_rest_shapes_blend(body);
    aim_edges(body);
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++)
        aim_angles(body, kind);
    for (uint32_t v = 0; v < count; v++)
        body->shape.rest[v] = with_w(v3_add(xyz(body->target[v]), xyz(body->dent[v])), 0);
    sup_volume_measure_rest(body);
    sup_pins_tune(body);
}
