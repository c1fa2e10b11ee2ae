// Carries a body from its latest step forward to the clock.
#include "inertia/colliders.h"
#include "soft/carry.h"
#include "soft/draw.h"
#include "soft/frame.h"
#include "soft/pieces/pieces.h"
#include "soft/pins.h"
#include "soft/skinned.h"
#include <string.h>

// Where a spot of a mesh is, in the frame at `origin`, `lead` steps past the end of its motion.
static sup_vec3 spot_place(const sup_mesh_motion *mesh, const sup_mesh_spot *spot,
                           const sup_matrix *matrix, float lead, sup_dvec3 origin) {
    sup_vec3 own = v3_all(0);
    for (int k = 0; k < 3; k++) {
        uint32_t v = spot->corners[k];
        own = v3_add_scaled(own, v3_lerp(mesh->points[1][v], mesh->points[0][v], -lead),
                            spot->weights[k]);
    }
    return dv3_relative(sup_matrix_point(matrix, own), origin);
}

// m: at least as far as any of a mesh goes from `from` to the clock.
static float mesh_travel(const sup_live_collider *collider, const sup_matrix *from, float phase) {
    const sup_matrix *to = &collider->shown.matrix;
    const sup_trimesh_node *root = collider->mesh.nodes;
    sup_matrix change = {v3_sub(to->x, from->x), v3_sub(to->y, from->y), v3_sub(to->z, from->z),
                         dv3_sub(to->origin, from->origin)};
    sup_dvec3 shift = sup_matrix_point(&change, v3_lerp(root->low, root->high, 0.5F));
    return v3_length(dv3_round(shift)) + phase * collider_deforming(collider) +
           v3_length(matrix_half_size(&change, v3_sub(root->high, root->low))) / 2;
}

// Looks only at the vertices that go far enough to cross their thickness.
static void hold_off_mesh(const sup_live_collider *collider, sup_dvec3 origin, float thickness,
                          float phase, const sup_motion *motion) {
    sup_mesh_motion mesh = sup_collider_mesh(collider);
    const sup_matrix *now = &collider->after.matrix, *then = &collider->before.matrix;
    float travel = mesh_travel(collider, then, phase);
    mesh.matrices[1] = *now;
    mesh.facing = collider_side(collider) * (sup_matrix_determinant(now) < 0 ? -1.0F : 1.0F);
    for (uint32_t v = 0; v < motion->count; v++) {
        sup_float4 *move = &motion->move[v];
        sup_vec3 start = xyz(motion->position[v]), end = v3_add(start, xyz(*move));
        float reach = travel + v3_length(xyz(*move));
        sup_mesh_spot spot;
        if (move->w == 0 || reach < thickness / 2 ||
            !sup_mesh_nearest(&mesh, dv3_offset(origin, end), max_f(thickness, reach), &spot))
            continue;
        float was = v3_dot(v3_sub(start, spot_place(&mesh, &spot, then, 0, origin)), spot.normal);
        float is = v3_dot(v3_sub(end, spot_place(&mesh, &spot, now, phase, origin)), spot.normal);
        bool has_crossed_sheet =
            mesh.facing == 0 && was < 0 && spot.weights[0] * spot.weights[1] * spot.weights[2] > 0;
        float side = has_crossed_sheet ? -1.0F : 1.0F;
        float push = clamp_f(thickness - side * is, 0, reach);
        *move = with_w(v3_add_scaled(xyz(*move), spot.normal, side * push), move->w);
    }
}

static const sup_goal_span to_the_clock = {0, 1, 0};

// Ends no further past the limits than the latest step did.
static void hold_near_pose(sup_live_body *body, const sup_felt *felt, sup_dvec3 origin,
                           sup_motion motion) {
    sup_matrix pose = frame_pose(body);
    if (felt->carries)
        pose = jump_matrix(&felt->carry, pose);
    sup_skinned_aim(body, &pose, skinned_now(body), origin);
    memset(body->expected, 0, motion.count * sizeof *body->expected);
    motion.expected = body->expected;
    motion.velocity = body->velocity;
    body->kernels->keep_near_goals(&motion, &body->skinned.goals, &to_the_clock);
}

// As the body sees it move from the latest step to the clock.
static sup_live_collider coming_of(const sup_live_collider *collider, const sup_felt *felt,
                                   sup_dvec3 place) {
    sup_live_collider coming = *collider;
    sup_collider_go_on(&coming, coming.shown);
    sup_felt_collider(felt, place, &coming);
    return coming;
}

// Carried forward in straight lines, vertices would cut across curves and through colliders.
// `frame` takes the body's own to the world. Narrows `world` to the colliders that are near.
static void hold_back(sup_live_body *body, sup_surroundings *world, const sup_matrix *frame,
                      const sup_felt *felt, bool is_resized, const sup_motion *motion) {
    const sup_soft_state *state = body->state;
    if (body->pins.any_tether && body->stale == SUP_FRESH && !is_resized)
        sup_pins_apply_tethers(body, motion, 0);
    bool is_limited = !is_resized && body_has_skin_limits(body);
    if (is_limited)
        hold_near_pose(body, felt, frame->origin, *motion);
    float growth = v3_largest(matrix_scales(frame)), travel = 0;
    for (uint32_t v = 0; world->collider_count > 0 && v < motion->count; v++)
        travel = max_f(travel, 2 * v3_largest(xyz(motion->move[v])));
    sup_contact contact = {.thickness = body_thickness(body) * growth,
                           .max_easing = SUP_EASING_SPEED * world->phase * world->step};
    sup_dvec3 center = sup_matrix_point(frame, state->center);
    float margin =
        contact.thickness + growth * (travel + (body->pieces ? body->pieces->radius : 0));
    *world = sup_near_surroundings(
        body, world,
        region_grown(region_about(center, matrix_half_size(frame, state->half_size)), margin));
    if (body->pieces) // which keep themselves out
        return;
    sup_particles particles = {motion->count,  motion->position, motion->move,
                               body->expected, body->velocity,   NULL};
    for (uint32_t c = 0; c < world->collider_count; c++) {
        sup_live_collider coming = coming_of(world->colliders[c], felt, frame->origin);
        if (!collider_is_simple(&coming)) {
            hold_off_mesh(&coming, frame->origin, contact.thickness, world->phase, motion);
            continue;
        }
        if (!sup_collider_may_reach(&coming, center, growth * v3_length(state->half_size) + margin))
            continue;
        memset(body->expected, 0, motion->count * sizeof *body->expected);
        sup_contact_sweep(&coming, frame->origin, 0, 1, travel, &contact);
        body->kernels->resolve_contacts(&contact, &particles);
        body_resolve_segments(body, &contact, &particles);
    }
    sup_motion pushed = *motion;
    pushed.expected = body->expected;
    if (is_limited)
        body->kernels->return_to_goals(&pushed, &body->skinned.goals, &to_the_clock);
}

// Fills `points`, and returns the map from the body's frame to the world, at whose origin they
// start.
static sup_matrix place_points(sup_live_body *body, sup_surroundings *world) {
    const sup_soft_asset *asset = body->asset;
    const sup_matrix *pose = &body->mount->matrix;
    sup_float4 *points = body->points, *ahead = body->force;
    const sup_skin_shape *shape = skinned_now(body);
    if (frame_is_hidden(body)) {
        for (uint32_t v = 0; v < asset->vertex_count; v++)
            points[v] = with_w(matrix_direction(pose, skinned_home(body, shape, v)), 0);
        return *pose;
    }
    sup_matrix frame;
    sup_felt felt = sup_carry_peek(body, world);
    bool is_resized = sup_frame_shown(body, &felt, &frame), is_mapped = is_resized || felt.carries;
    for (uint32_t v = 0; v < asset->padded_count; v++) {
        points[v] = is_mapped ? with_w(matrix_direction(&frame, xyz(body->position[v])), 0)
                              : body->position[v];
        sup_vec3 move = xyz(body->move[v]);
        move = felt.carries ? matrix_direction(&felt.carry.turn, move) : move;
        ahead[v] = with_w(v3_scale(move, world->phase), body->move[v].w);
    }
    for (uint32_t i = 0; i < body->paths.pin_count; i++) {
        uint32_t v = body->paths.by_distance[i];
        sup_dvec3 place = sup_matrix_point(pose, skinned_home(body, shape, v));
        points[v] = body->pins.points[i] = with_w(dv3_relative(place, frame.origin), 0);
        ahead[v] = (sup_float4){0, 0, 0, 0};
    }
    if (world->phase == 0)
        return frame;
    hold_back(body, world, &frame, &felt, is_resized,
              &(sup_motion){asset->padded_count, points, .move = ahead});
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        points[v] = with_w(v3_add(xyz(points[v]), xyz(ahead[v])), 0);
    return frame;
}

void sup_body_read(sup_live_body *body, const sup_surroundings *world, sup_dvec3 origin,
                   sup_buffer positions, sup_buffer normals) {
    sup_surroundings near = *world;
    sup_matrix frame = place_points(body, &near);
    if (body->pieces) {
        sup_pieces_read(body, &near, &frame, origin, positions, normals);
        return;
    }
    sup_drawing drawing = {body->asset,        body->points,        body->rest,
                           frame_scale(body),  body->mount->matrix, dv3_sub(frame.origin, origin),
                           body->group_normals};
    sup_draw(&drawing, positions, normals);
}

void sup_body_read_transforms(sup_live_body *body, const sup_surroundings *world,
                              sup_transform *transforms) {
    sup_surroundings near = *world;
    sup_matrix frame = place_points(body, &near);
    for (uint32_t i = 0; i < body->asset->output_count; i++) {
        sup_matrix matrix = sup_piece_show(body, &near, &frame, body->asset->vertex_of_input[i]);
        transforms[i] = sup_transform_from_matrix(&matrix);
    }
}
