// Where pieces stand at the clock's time.
#include "core/strided.h"
#include "soft/draw.h"
#include "soft/frame.h"
#include "soft/pieces/obstacles.h"
#include "soft/pieces/pieces.h"

// Radians about any axis. The spin from a blow has no limit until the next substep.
#define MOST_SHOWN_TURN 4.0F

// Carried forward in a straight line, a piece would pass into what it is about to hit. Gives the
// place at which its passage ends instead, which is off by no more than `limit` for each contact.
static sup_vec3 hold_back(const sup_live_body *body, const sup_surroundings *world,
                          sup_dvec3 origin, sup_passage passage, float limit) {
    float reach = body->pieces->radius + passage.hull.radius + v3_length(passage.travel) +
                  world->step * body->state->speed;
    for (uint32_t c = 0; c < world->collider_count; c++) {
        const sup_live_collider *collider = world->colliders[c];
        if (!sup_collider_may_reach(collider, dv3_offset(origin, passage.hull.position), reach))
            continue;
        sup_obstacle obstacle = sup_obstacle_still(collider, origin, &collider->shown);
        sup_patches found;
        sup_obstacle_meet(&obstacle, &passage, &found);
        for (const sup_patch *patch = found.each; patch < found.each + found.count; patch++) {
            float depth = -patch_gap(patch) - v3_dot(passage.travel, patch->normal);
            passage.travel = v3_add_scaled(passage.travel, patch->normal, clamp_f(depth, 0, limit));
        }
    }
    return v3_add(passage.hull.position, passage.travel);
}

sup_matrix sup_piece_show(const sup_live_body *body, const sup_surroundings *world,
                          const sup_matrix *frame, uint32_t piece) {
    sup_vec3 point = xyz(body->points[piece]);
    sup_matrix matrix = body->mount->matrix;
    if (body->move[piece].w > 0 && !frame_is_hidden(body)) {
        sup_vec3 turn = v3_scale(sup_piece_spin(body, piece), world->phase * world->step);
        turn = v3_scale(turn, MOST_SHOWN_TURN / max_f(v3_largest(turn), MOST_SHOWN_TURN));
        sup_quat rotation = body->pieces->each[piece].rotation;
        if (world->phase > 0) {
            rotation = quat_turned(rotation, turn);
            sup_vec3 travel = v3_scale(xyz(body->move[piece]), world->phase);
            sup_passage passage = {piece_convex(body, v3_sub(point, travel), rotation), travel, 0};
            point = hold_back(body, world, frame->origin, passage,
                              v3_length(travel) + v3_length(turn) * body->pieces->radius);
        }
        sup_matrix scale = frame_scale(body);
        matrix = matrix_of_quat(rotation);
        matrix = sup_matrix_multiply(&matrix, &scale);
        matrix = sup_matrix_multiply(frame, &matrix);
    }
    matrix.origin =
        dv3_offset(frame->origin, v3_sub(point, matrix_direction(&matrix, body->mass_center)));
    return matrix;
}

static void read_rigid(const sup_live_body *body, const sup_matrix *matrix, sup_dvec3 origin,
                       sup_buffer positions, sup_buffer normals) {
    const sup_soft_asset *mesh = body->asset->piece;
    const sup_pieces *p = body->pieces;
    for (uint32_t v = 0; v < mesh->vertex_count; v++)
        p->points[v] =
            with_w(matrix_direction(matrix, v3_sub(mesh->positions[v], mesh->center)), 0);
    sup_dvec3 shift = dv3_sub(sup_matrix_point(matrix, mesh->center), origin);
    sup_draw(&(sup_drawing){mesh, p->points, NULL, *matrix, *matrix, shift, p->group_normals},
             positions, normals);
}

void sup_pieces_read(sup_live_body *body, const sup_surroundings *world, const sup_matrix *frame,
                     sup_dvec3 origin, sup_buffer positions, sup_buffer normals) {
    for (uint32_t i = 0; i < body->asset->output_count; i++) {
        sup_matrix matrix = sup_piece_show(body, world, frame, body->asset->vertex_of_input[i]);
        if (body->asset->is_rigid) {
            read_rigid(body, &matrix, origin, positions, normals);
            return;
        }
        if (positions.data)
            buffer_put_vec3(positions, i, dv3_relative(matrix.origin, origin));
        if (normals.data)
            buffer_put_vec3(normals, i, v3_normalize_or(matrix.y, v3(0, 1, 0)));
    }
}

float sup_pieces_penetration(const sup_live_body *body, const sup_surroundings *world) {
    float deepest = 0;
    sup_dvec3 origin = body->state->origin;
    for (uint32_t c = 0; c < world->collider_count; c++) {
        const sup_live_collider *collider = world->colliders[c];
        sup_obstacle obstacle = sup_obstacle_still(collider, origin, &collider->after);
        for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
            sup_passage still = {.hull = {&body->pieces->hull, xyz(body->position[v]),
                                          body->pieces->each[v].rotation, 0, 0}};
            if (!sup_collider_may_reach(collider, dv3_offset(origin, still.hull.position),
                                        body->pieces->radius))
                continue;
            sup_patches found;
            sup_obstacle_meet(&obstacle, &still, &found);
            for (uint32_t p = 0; p < found.count; p++)
                deepest = max_f(deepest, -patch_gap(&found.each[p]));
        }
    }
    return deepest;
}
