// The air pushes on each face of a piece's hull as it does on a vertex of a cloth.
#include "soft/forces.h"
#include "soft/pieces/pieces.h"

// Each face is given the inverse mass at which all of them together cannot overshoot the wind.
static void blow_piece(sup_live_body *body, const sup_air_job *air, const sup_wind *wind,
                       float mobility, uint32_t v) {
    const sup_pieces *p = body->pieces;
    sup_matrix turn = matrix_of_quat(p->each[v].rotation);
    sup_vec3 center = v3_add(xyz(body->position[v]), xyz(body->move[v]));
    sup_vec3 velocity = xyz(body->velocity[v]), pushed = {0, 0, 0};
    sup_vec3 spin = v3_combine(p->motions[v].inverse_inertia, p->each[v].momentum);
    for (uint32_t f = 0; f < air->count; f++) {
        bool is_face = f < p->hull.face_count;
        sup_vec3 arm = matrix_direction(&turn, xyz(p->face_centers[f]));
        p->points[f] = with_w(v3_add(center, arm),
                              is_face ? body->move[v].w * mobility / p->face_areas[f] : 0);
        p->air_faces[f] = with_w(matrix_direction(&turn, xyz(p->hull.planes[is_face ? f : 0])), 0);
        p->air_velocity[f] = with_w(v3_add(velocity, v3_cross(spin, arm)), 0);
    }
    body->kernels->meet_air(air, wind, p->points);
    body->kernels->blow(air, p->air_velocity);
    for (uint32_t f = 0; f < p->hull.face_count; f++) {
        sup_vec3 arm = matrix_direction(&turn, xyz(p->face_centers[f]));
        sup_vec3 change = v3_sub(xyz(p->air_velocity[f]), v3_add(velocity, v3_cross(spin, arm)));
        change = v3_scale(change, p->face_areas[f] / mobility);
        pushed = v3_add(pushed, change);
        p->each[v].momentum = v3_add(p->each[v].momentum, v3_cross(arm, change));
    }
    body->velocity[v] = with_w(v3_add(velocity, pushed), 0);
}

void sup_pieces_feel_air(sup_live_body *body, float duration) {
    const sup_pieces *p = body->pieces;
    sup_wind wind = sup_wind_about(body->step.world->wind, body->state->origin);
    sup_air_job air = sup_air_job_for(body, round_up(p->hull.face_count, SUP_LANES), 1, duration);
    air.area = p->face_areas;
    air.faces = p->air_faces;
    air.wind = p->wind;
    float mobility = 0;
    for (uint32_t f = 0; f < p->hull.face_count; f++)
        mobility += 2 * p->face_areas[f];
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        if (body->move[v].w > 0)
            blow_piece(body, &air, &wind, mobility, v);
}
