// The body's `load` holds a weight for each vertex, to which its change of velocity is in
// proportion.
#include "soft/impulses.h"

#include "core/error.h"
#include "soft/pieces/pieces.h"
#include "soft/shown.h"

#define MAX_KICK 1e4 // m/s. A step cuts any speed to this, which would lose momentum.

typedef struct blow {
    sup_vec3 impulse;
    const sup_vec3 *point; // in the space of `points`; null if it turns nothing
    bool is_shared;        // so each piece is struck where it is nearest to that
} blow;

// kg that it has to move at a weight of 1.
static double moved_mass(const sup_live_body *body) {
    double sum = 0;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        sum += (double)body->mass[v] * body->load[v];
    return sum * body->unit_mass;
}

// m/s: the largest change of velocity.
static double peak_kick(const sup_live_body *body, sup_vec3 impulse) {
    float heaviest = 0;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        heaviest = max_f(heaviest, body->load[v]);
    return (double)v3_largest(impulse) * heaviest / moved_mass(body);
}

// From the point to a piece's hull; 0 if it is inside.
static sup_vec3 way_to_piece(const sup_live_body *body, uint32_t v, sup_vec3 point) {
    sup_convex hull = {&body->pieces->hull, xyz(body->points[v]), body->pieces->each[v].rotation, 0,
                       0};
    sup_vec3 normal;
    float distance = sup_convex_distance(&hull, point, &normal);
    return v3_scale(normal, -max_f(distance, 0));
}

static sup_status strike(sup_live_body *body, const blow *b, sup_error *error) {
    double peak = peak_kick(body, b->impulse), per_mass = 1 / moved_mass(body);
    if (!(peak <= MAX_KICK))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "the impulse would add %g m/s to the body; expected at most %g", peak,
                        MAX_KICK);
    body_wake(body);
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        if (body->load[v] == 0 || body->move[v].w == 0)
            continue;
        sup_vec3 kick = v3_scale(b->impulse, (float)(body->load[v] * per_mass));
        body->velocity[v] = with_w(v3_add(xyz(body->velocity[v]), kick), 0);
        body->state->speed = max_f(body->state->speed, v3_largest(xyz(body->velocity[v])));
        if (!body->pieces || !b->point)
            continue;
        sup_vec3 arm = v3_sub(*b->point, xyz(body->points[v]));
        if (b->is_shared)
            arm = v3_add(arm, way_to_piece(body, v, *b->point));
        sup_piece *piece = &body->pieces->each[v];
        piece->momentum = v3_add(piece->momentum, v3_cross(arm, kick));
    }
    return SUP_OK;
}

static void weigh_one(const sup_live_body *body, uint32_t vertex) {
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        body->load[v] = v == vertex ? 1 : 0;
}

// Returns how many are within the radius.
static uint32_t weigh_around(const sup_live_body *body, sup_vec3 point, float radius) {
    uint32_t count = 0;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        float distance = v3_distance(xyz(body->points[v]), point);
        if (body->pieces && distance < radius + body->pieces->radius)
            distance = v3_length(way_to_piece(body, v, point));
        body->load[v] = distance < radius ? smooth_fade(distance / radius) : 0;
        count += body->load[v] > 0;
    }
    return count;
}

// A vertex that crossed its edges in one substep would tear or tangle the mesh, and the finer the
// mesh the worse. So the blow widens until none does, or until it has most of the body.
static void widen(const sup_live_body *body, sup_vec3 point, float radius, sup_vec3 impulse) {
    double bearable =
        max_d(body->mean_edge / body->plan.substep, 2.0 * v3_largest(impulse) / body_mass(body));
    for (int round = 0; round < 48 && peak_kick(body, impulse) > bearable; round++) {
        radius = 1.25F * radius + body->mean_edge;
        weigh_around(body, point, radius);
    }
}

static sup_status strike_one(sup_live_body *body, uint32_t vertex, sup_vec3 point, sup_vec3 impulse,
                             sup_error *error) {
    weigh_one(body, vertex);
    if (!body->pieces && body->move[vertex].w > 0)
        widen(body, xyz(body->points[vertex]), 0, impulse);
    return strike(body, &(blow){impulse, &point, false}, error);
}

sup_status sup_impulse_on_all(sup_live_body *body, const sup_surroundings *world, sup_vec3 impulse,
                              sup_error *error) {
    sup_body_refresh(body, world);
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        body->load[v] = 1;
    return strike(body, &(blow){.impulse = impulse}, error);
}

sup_status sup_impulse_at_vertex(sup_live_body *body, const sup_surroundings *world,
                                 uint32_t output, sup_vec3 impulse, sup_error *error) {
    sup_spot spot;
    sup_body_refresh(body, world);
    SUP_TRY(sup_shown_spot(body, world, output, &spot, error));
    sup_vec3 point = body->asset->is_rigid ? dv3_relative(spot.point, spot.frame.origin)
                                           : xyz(body->points[spot.vertex]);
    return strike_one(body, spot.vertex, point, impulse, error);
}

// A point on one clone may be nearer to the centre of another.
static uint32_t nearest_piece(const sup_live_body *body, sup_vec3 point) {
    uint32_t nearest = sup_shown_nearest(body, point);
    float least = v3_length(way_to_piece(body, nearest, point));
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        if (v3_distance(xyz(body->points[v]), point) - body->pieces->radius >= least)
            continue;
        float distance = v3_length(way_to_piece(body, v, point));
        if (distance < least) {
            least = distance;
            nearest = v;
        }
    }
    return nearest;
}

sup_status sup_impulse_at_point(sup_live_body *body, const sup_surroundings *world, sup_dvec3 point,
                                float radius, sup_vec3 impulse, sup_error *error) {
    sup_body_refresh(body, world);
    sup_vec3 at = dv3_relative(point, sup_shown_frame(body, world).origin);
    if (body->asset->is_rigid || weigh_around(body, at, radius) == 0)
        return strike_one(body,
                          body->pieces ? nearest_piece(body, at) : sup_shown_nearest(body, at), at,
                          impulse, error);
    if (!body->pieces)
        widen(body, at, radius, impulse);
    return strike(body, &(blow){impulse, &at, true}, error);
}
