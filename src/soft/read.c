// Carries a body from its latest step forward to the clock, and writes it in the input's order.
#include "core/strided.h"
#include "soft/body.h"
#include "soft/frame.h"
#include "soft/pins.h"

// Carried forward in straight lines, vertices would cut across curves and through colliders.
// `frame` takes the body's own to the world.
static void hold_back(sup_live_body *body, const sup_surroundings *world, const sup_matrix *frame,
                      bool is_resized, const sup_motion *motion) {
    const sup_soft_state *state = body->state;
    if (body->pins.any_tether && body->stale == SUP_FRESH && !is_resized)
        sup_pins_apply_tethers(body, motion);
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
        if (!sup_collider_may_reach(&coming, sup_matrix_point(frame, state->center),
                                    growth * (state->radius + travel) + contact.thickness))
            continue;
        memset(body->expected, 0, motion->count * sizeof *body->expected);
        sup_contact_sweep(&coming, frame->origin, 0, 1, travel, &contact);
        body_resolve(body, &contact, &particles);
    }
}

// Fills `points`, and returns the origin that they are measured from.
static sup_dvec3 place_points(sup_live_body *body, const sup_surroundings *world) {
    const sup_soft_asset *asset = body->asset;
    const sup_matrix *pose = &body->mount->matrix;
    sup_float4 *points = body->points, *ahead = body->force;
    if (body->state->suspended || sup_frame_check_scale(body, NULL) != SUP_OK) {
        for (uint32_t v = 0; v < asset->vertex_count; v++)
            points[v] = with_w(matrix_direction(pose, asset->positions[v]), 0);
        return pose->origin;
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
        sup_dvec3 place = sup_matrix_point(pose, asset->positions[v]);
        points[v] = body->pins.points[i] = with_w(dv3_relative(place, frame.origin), 0);
        ahead[v] = (sup_float4){0, 0, 0, 0};
    }
    if (world->phase == 0)
        return frame.origin;
    hold_back(body, world, &frame, is_resized,
              &(sup_motion){asset->padded_count, points, .move = ahead});
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        points[v] = with_w(v3_add(xyz(points[v]), xyz(ahead[v])), 0);
    return frame.origin;
}

static void triangle_axes(const sup_float4 *points, const uint32_t *corners, sup_vec3 axes[3]) {
    sup_vec3 a = xyz(points[corners[0]]), b = xyz(points[corners[1]]), c = xyz(points[corners[2]]);
    axes[0] = v3_normalize_or(v3_sub(b, a), v3(1, 0, 0));
    axes[1] = v3_normalize_or(triangle_normal(a, b, c), v3(0, 1, 0));
    axes[2] = v3_cross(axes[0], axes[1]);
}

static sup_vec3 rider_point(const sup_live_body *body, const sup_rider *rider) {
    sup_matrix scale = frame_scale(body);
    sup_vec3 offset = matrix_direction(&scale, rider->offset), at_rest[3], now[3];
    sup_vec3 point = xyz(body->points[rider->corners[0]]);
    if (body->asset->is_lines)
        return v3_add(point, matrix_direction(&body->mount->matrix, rider->offset));
    triangle_axes(body->rest, rider->corners, at_rest);
    triangle_axes(body->points, rider->corners, now);
    for (int axis = 0; axis < 3; axis++)
        point = v3_add_scaled(point, now[axis], v3_dot(offset, at_rest[axis]));
    return point;
}

static void write_positions(const sup_live_body *body, sup_dvec3 shift, sup_buffer positions) {
    const sup_soft_asset *asset = body->asset;
    for (uint32_t i = 0, rider = 0; i < asset->output_count; i++) {
        uint32_t v = asset->vertex_of_input[i];
        sup_vec3 point =
            v == SUP_NONE ? rider_point(body, &asset->riders[rider++]) : xyz(body->points[v]);
        buffer_put_vec3(positions, i, dv3_round(dv3_offset(shift, point)));
    }
}

static void write_normals(const sup_live_body *body, sup_buffer normals) {
    const sup_soft_asset *asset = body->asset;
    const sup_float4 *at = body->points;
    sup_vec3 *sums = body->group_normals;
    memset(sums, 0, asset->group_count * sizeof *sums);
    for (uint32_t t = 0; t < asset->shaded_count; t++) {
        const uint32_t *c = asset->shaded[t].corners, *groups = asset->shaded[t].groups;
        sup_vec3 normal = triangle_normal(xyz(at[c[0]]), xyz(at[c[1]]), xyz(at[c[2]]));
        for (int k = 0; k < 3; k++)
            sums[groups[k]] = v3_add(sums[groups[k]], normal);
    }
    float side = sup_matrix_determinant(&body->mount->matrix) < 0 ? -1.0F : 1.0F;
    for (uint32_t g = 0; g < asset->group_count; g++)
        sums[g] = v3_normalize_or(v3_scale(sums[g], side), v3(0, 1, 0));
    for (uint32_t i = 0; i < asset->output_count; i++)
        buffer_put_vec3(normals, i, sums[asset->group_of_input[i]]);
}

static void write_directions(const sup_live_body *body, sup_buffer directions) {
    const sup_soft_asset *asset = body->asset;
    for (uint32_t i = 0, rider = 0; i < asset->output_count; i++) {
        uint32_t v = asset->vertex_of_input[i];
        buffer_put_vec3(
            directions, i,
            body_direction(body, v == SUP_NONE ? asset->riders[rider++].corners[0] : v));
    }
}

void sup_body_read(sup_live_body *body, const sup_surroundings *world, sup_dvec3 origin,
                   sup_buffer positions, sup_buffer normals) {
    sup_dvec3 own = place_points(body, world);
    if (positions.data)
        write_positions(body, dv3_sub(own, origin), positions);
    if (normals.data && body->asset->is_lines)
        write_directions(body, normals);
    else if (normals.data)
        write_normals(body, normals);
}
