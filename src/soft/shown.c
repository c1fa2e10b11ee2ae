#include "soft/shown.h"

#include "core/error.h"
#include "soft/carry.h"
#include "soft/frame.h"

static sup_matrix frame_of(const sup_live_body *body, const sup_surroundings *world) {
    if (frame_is_hidden(body))
        return body->mount->matrix;
    sup_matrix frame;
    sup_felt felt = sup_carry_peek(body, world);
    sup_frame_shown(body, &felt, &frame);
    return frame;
}

sup_matrix sup_shown_frame(sup_live_body *body, const sup_surroundings *world) {
    sup_matrix frame = frame_of(body, world);
    sup_body_read(body, world, frame.origin, (sup_buffer){0}, (sup_buffer){0});
    return frame;
}

uint32_t sup_shown_nearest(const sup_live_body *body, sup_vec3 point) {
    uint32_t nearest = 0;
    float least = INFINITY;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        float distance = v3_distance(xyz(body->points[v]), point);
        if (distance < least) {
            least = distance;
            nearest = v;
        }
    }
    return nearest;
}

sup_status sup_shown_spot(sup_live_body *body, const sup_surroundings *world, uint32_t output,
                          sup_spot *spot, sup_error *error) {
    const sup_soft_asset *asset = body->asset;
    uint32_t count = (asset->is_rigid ? asset->piece : asset)->output_count;
    if (output >= count)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "vertex is %u; expected 0 to %u", output,
                        count - 1);
    spot->frame = frame_of(body, world);
    sup_body_read(body, world, spot->frame.origin, (sup_buffer){&body->drawn->x, 0},
                  (sup_buffer){0});
    spot->point = dv3_offset(spot->frame.origin, body->drawn[output]);
    spot->vertex = asset->is_rigid ? 0 : asset->vertex_of_input[output];
    if (spot->vertex == SUP_NONE)
        spot->vertex = sup_shown_nearest(body, body->drawn[output]);
    return SUP_OK;
}
