// Where pieces stand at the clock's time.
#include "core/strided.h"
#include "soft/draw.h"
#include "soft/frame.h"
#include "soft/pieces/pieces.h"

// Carried forward in a straight line, a piece would pass into what it is about to hit.
static sup_vec3 hold_back(const sup_live_body *body, const sup_surroundings *world,
                          sup_dvec3 origin, sup_convex hull, float travel) {
    sup_manifold met;
    for (uint32_t c = 0; c < world->collider_count; c++) {
        sup_live_collider coming = *(const sup_live_collider *)world->colliders[c];
        coming.before = coming.after = coming.shown;
        if (!sup_collider_may_reach(&coming, dv3_offset(origin, hull.position),
                                    body->pieces->radius + hull.radius) ||
            !sup_collider_touch(&coming, &coming.shown, origin, &hull, 0, &met))
            continue;
        float depth = v3_dot(v3_sub(met.on_b[0], met.on_a[0]), met.normal);
        hull.position = v3_add_scaled(hull.position, met.normal, min_f(depth, travel));
    }
    return hull.position;
}

sup_matrix sup_piece_show(const sup_live_body *body, const sup_surroundings *world,
                          const sup_matrix *frame, uint32_t piece) {
    sup_vec3 point = xyz(body->points[piece]);
    sup_matrix matrix = body->mount->matrix;
    if (body->move[piece].w > 0 && !frame_is_hidden(body)) {
        sup_vec3 turn = v3_scale(sup_piece_spin(body, piece), world->phase * world->step);
        sup_quat rotation = body->pieces->each[piece].rotation;
        if (world->phase > 0) {
            rotation = quat_turned(rotation, turn);
            float travel = world->phase * v3_length(xyz(body->move[piece])) +
                           v3_length(turn) * body->pieces->radius;
            point =
                hold_back(body, world, frame->origin, piece_convex(body, point, rotation), travel);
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
    sup_manifold met;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        sup_convex hull = {&body->pieces->hull, xyz(body->position[v]),
                           body->pieces->each[v].rotation, 0, 0};
        sup_dvec3 center = dv3_offset(body->state->origin, hull.position);
        for (uint32_t c = 0; c < world->collider_count; c++) {
            const sup_live_collider *collider = world->colliders[c];
            if (sup_collider_may_reach(collider, center, body->pieces->radius) &&
                sup_collider_touch(collider, &collider->after, body->state->origin, &hull, 0, &met))
                deepest = max_f(deepest, v3_dot(v3_sub(met.on_b[0], met.on_a[0]), met.normal));
        }
    }
    return deepest;
}
