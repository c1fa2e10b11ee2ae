// Carries a body from its latest step forward to the clock.
#include "soft/body.h"
#include "soft/draw.h"
#include "soft/frame.h"
#include "soft/pieces/pieces.h"
#include "soft/pins.h"
#include <string.h>

// Carried forward in straight lines, vertices would cut across curves and through colliders.
// `frame` takes the body's own to the world.
static void hold_back(sup_live_body *body, const sup_surroundings *world, const sup_matrix *frame,
                      bool is_resized, const sup_motion *motion) {
    const sup_soft_state *state = body->state;
    if (body->pins.any_tether && body->stale == SUP_FRESH && !is_resized)
        sup_pins_apply_tethers(body, motion);
    if (body->pieces) // which keep themselves out
        return;
    float growth = v3_largest(matrix_scales(frame)), travel = 0;
    for (uint32_t v = 0; world->collider_count > 0 && v < motion->count; v++)
        travel = max_f(travel, 2 * v3_largest(xyz(motion->move[v])));
    sup_contact contact = {.thickness = body_thickness(body) * growth,
                           .max_easing = SUP_EASING_SPEED * world->phase * world->step};
    sup_particles particles = {motion->count, motion->position, motion->move, body->expected,
                               body->velocity};
    for (uint32_t c = 0; c < world->collider_count; c++) {
        sup_live_collider coming = *(const sup_live_collider *)world->colliders[c];
        coming.before = coming.mount->scale_jumped ? coming.shown : coming.after;
        coming.after = coming.shown;
        if (!collider_is_simple(&coming) ||
            !sup_collider_may_reach(&coming, sup_matrix_point(frame, state->center),
                                    growth * (v3_length(state->half_size) + travel) +
                                        contact.thickness))
            continue;
        memset(body->expected, 0, motion->count * sizeof *body->expected);
        sup_contact_sweep(&coming, frame->origin, 0, 1, travel, &contact);
        body_resolve(body, &contact, &particles);
    }
}

// Fills `points`, and returns the map from the body's frame to the world, at whose origin they
// start.
static sup_matrix place_points(sup_live_body *body, const sup_surroundings *world) {
    const sup_soft_asset *asset = body->asset;
    const sup_matrix *pose = &body->mount->matrix;
    sup_float4 *points = body->points, *ahead = body->force;
    if (frame_is_hidden(body)) {
        for (uint32_t v = 0; v < asset->vertex_count; v++)
            points[v] = with_w(matrix_direction(pose, body_home(body, v)), 0);
        return *pose;
    }
    sup_matrix frame = sup_matrix_identity();
    frame.origin = body->state->origin;
    bool is_resized = sup_frame_resizing(body, &frame);
    for (uint32_t v = 0; v < asset->padded_count; v++) {
        points[v] = is_resized ? with_w(matrix_direction(&frame, xyz(body->position[v])), 0)
                               : body->position[v];
        ahead[v] = with_w(v3_scale(xyz(body->move[v]), world->phase), body->move[v].w);
    }
    for (uint32_t i = 0; i < body->paths.pin_count; i++) {
        uint32_t v = body->paths.by_distance[i];
        sup_dvec3 place = sup_matrix_point(pose, body_home(body, v));
        points[v] = body->pins.points[i] = with_w(dv3_relative(place, frame.origin), 0);
        ahead[v] = (sup_float4){0, 0, 0, 0};
    }
    if (world->phase == 0)
        return frame;
    hold_back(body, world, &frame, is_resized,
              &(sup_motion){asset->padded_count, points, .move = ahead});
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        points[v] = with_w(v3_add(xyz(points[v]), xyz(ahead[v])), 0);
    return frame;
}

void sup_body_read(sup_live_body *body, const sup_surroundings *world, sup_dvec3 origin,
                   sup_buffer positions, sup_buffer normals) {
    sup_matrix frame = place_points(body, world);
    if (body->pieces) {
        sup_pieces_read(body, world, &frame, origin, positions, normals);
        return;
    }
    sup_drawing drawing = {body->asset,        body->points,        body->rest,
                           frame_scale(body),  body->mount->matrix, dv3_sub(frame.origin, origin),
                           body->group_normals};
    sup_draw(&drawing, positions, normals);
}

void sup_body_read_transforms(sup_live_body *body, const sup_surroundings *world,
                              sup_transform *transforms) {
    sup_matrix frame = place_points(body, world);
    for (uint32_t i = 0; i < body->asset->output_count; i++) {
        sup_matrix matrix = sup_piece_show(body, world, &frame, body->asset->vertex_of_input[i]);
        transforms[i] = sup_transform_from_matrix(&matrix);
    }
}
