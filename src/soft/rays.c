// Meshes are taken to a space in which the ray is the z axis and the body is near the origin, so
// that a ray from far away loses no digits.
#include "soft/rays.h"

#include "soft/carry.h"
#include "soft/frame.h"
#include "soft/pieces/pieces.h"
#include "soft/shown.h"

typedef struct view {
    sup_cast *cast;
    sup_vec3 axes[3];
    sup_dvec3 origin;
    double start; // the distance along the ray to that
} view;

static sup_vec3 seen(const view *w, sup_vec3 p) {
    return v3(v3_dot(p, w->axes[0]), v3_dot(p, w->axes[1]), v3_dot(p, w->axes[2]));
}

// m by which its bounds may have grown between the latest step and the clock. A share of its size
// is for what colliders push, and for vertices that only ride on it.
static float drift_of(const sup_live_body *body, const sup_surroundings *world) {
    const sup_soft_state *state = body->state;
    float speed = max_f(body->step.speed, 2 * state->speed);
    float drift = v3_largest(state->half_size) / 4 + world->phase * world->step * speed +
                  body_thickness(body);
    if (!body_hangs(body))
        return drift;
    const sup_matrix *now = &body->mount->matrix, then = frame_pose(body);
    sup_vec3 home = body_center(body);
    float turn = v3_distance(now->x, then.x) / v3_length(then.x) +
                 v3_distance(now->y, then.y) / v3_length(then.y) +
                 v3_distance(now->z, then.z) / v3_length(then.z);
    return drift + turn * body->rest_radius +
           v3_distance(frame_place(body, now, home), frame_place(body, &then, home));
}

static bool passes_box(const sup_cast *cast, sup_dvec3 center, sup_vec3 half) {
    sup_dvec3 to = dv3_sub(center, cast->origin), d = cast->direction;
    const double slabs[3][3] = {{to.x, d.x, half.x}, {to.y, d.y, half.y}, {to.z, d.z, half.z}};
    double enter = 0, leave = cast->distance;
    for (int axis = 0; axis < 3; axis++) {
        double offset = slabs[axis][0], rate = slabs[axis][1], width = slabs[axis][2];
        if (rate == 0 && fabs(offset) > width)
            return false;
        if (rate == 0)
            continue;
        enter = max_d(enter, offset / rate - width / fabs(rate));
        leave = min_d(leave, offset / rate + width / fabs(rate));
    }
    return enter <= leave;
}

static bool note_hit(const view *w, const sup_vec3 *at, const uint32_t *corners, uint32_t count,
                     double depth, sup_vec3 normal) {
    sup_cast *cast = w->cast;
    if (!(w->start + depth >= 0 && w->start + depth < cast->distance))
        return false;
    sup_vec3 point = v3(0, 0, (float)depth);
    cast->distance = w->start + depth;
    cast->normal = v3_combine(w->axes, v3_scale(normal, normal.z > 0 ? -1.0F : 1.0F));
    cast->vertex = corners[0];
    for (uint32_t k = 1; k < count; k++)
        if (v3_distance(at[corners[k]], point) < v3_distance(at[cast->vertex], point))
            cast->vertex = corners[k];
    return true;
}

// Its sign is exact, so no ray slips between two triangles (Woop, Benthin and Wald 2013).
static double side_of(sup_vec3 a, sup_vec3 b) {
    return (double)a.x * b.y - (double)a.y * b.x;
}

static bool hit_triangle(const view *w, const sup_vec3 *at, const uint32_t *corners) {
    sup_vec3 a = at[corners[0]], b = at[corners[1]], c = at[corners[2]];
    double u = side_of(b, c), v = side_of(c, a), t = side_of(a, b), sum = u + v + t;
    if (min_d(u, min_d(v, t)) * max_d(u, max_d(v, t)) < 0 || sum == 0)
        return false;
    return note_hit(w, at, corners, 3, (u * a.z + v * b.z + t * c.z) / sum,
                    v3_normalize_or(triangle_normal(a, b, c), v3(0, 0, -1)));
}

static bool hit_segment(const view *w, const sup_vec3 *at, const uint32_t *ends, float radius) {
    sup_vec3 a = at[ends[0]], b = at[ends[1]], normal;
    sup_vec3 low = v3_sub(v3_min(a, b), v3_all(radius)),
             high = v3_add(v3_max(a, b), v3_all(radius));
    if (low.x > 0 || low.y > 0 || high.x < 0 || high.y < 0 || high.z < -w->start)
        return false;
    sup_small_hull room;
    sup_convex capsule = {sup_hull_segment(&room, a, b), {0, 0, 0}, {0, 0, 0, 1}, radius, radius};
    double from = max_d(low.z - radius, -w->start);
    float along;
    return sup_convex_cast_ray(&capsule, v3(0, 0, (float)from), v3(0, 0, 1), high.z - (float)from,
                               &along, &normal) &&
           note_hit(w, at, ends, 2, from + along, normal);
}

// For the mesh whose vertices are in the body's `drawn`, in the view's space.
static bool hit_mesh(const view *w, const sup_live_body *body, const sup_soft_asset *mesh) {
    bool found = false;
    for (uint32_t i = 0; i < mesh->index_count; i += mesh->is_lines ? 2 : 3)
        found |= mesh->is_lines
                     ? hit_segment(w, body->drawn, mesh->indices + i, body_thickness(body))
                     : hit_triangle(w, body->drawn, mesh->indices + i);
    return found;
}

static bool hit_whole(const view *w, sup_live_body *body, const sup_surroundings *world) {
    const sup_soft_asset *mesh = body->asset->is_rigid ? body->asset->piece : body->asset;
    sup_body_read(body, world, w->origin, (sup_buffer){&body->drawn->x, 0}, (sup_buffer){0});
    for (uint32_t i = 0; i < mesh->output_count; i++)
        body->drawn[i] = seen(w, body->drawn[i]);
    return hit_mesh(w, body, mesh);
}

// An asset with a proxy keeps only that one's faces.
static bool hit_proxy(const view *w, sup_live_body *body, const sup_surroundings *world) {
    const sup_soft_asset *asset = body->asset;
    sup_vec3 shift = dv3_relative(sup_shown_frame(body, world).origin, w->origin);
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        body->drawn[v] = seen(w, v3_add(xyz(body->points[v]), shift));
    bool found = false;
    for (uint32_t f = 0; f < asset->face_count; f++) {
        const uint32_t *c = asset->faces[f].corners;
        found |= hit_triangle(w, body->drawn, c);
        found |= c[3] != SUP_NONE && hit_triangle(w, body->drawn, (uint32_t[]){c[0], c[2], c[3]});
    }
    if (found)
        w->cast->vertex = asset->input_of_vertex[w->cast->vertex];
    return found;
}

static bool hit_clone(const view *w, const sup_live_body *body, const sup_matrix *shown) {
    const sup_soft_asset *mesh = body->asset->piece;
    for (uint32_t i = 0; i < mesh->output_count; i++) {
        uint32_t v = mesh->vertex_of_input[i];
        // Only a triangle without area has a corner that is not simulated.
        body->drawn[i] =
            v == SUP_NONE
                ? v3_all(NAN)
                : seen(w, dv3_relative(sup_matrix_point(shown, mesh->positions[v]), w->origin));
    }
    return hit_mesh(w, body, mesh);
}

static bool hit_clones(const view *w, sup_live_body *body, const sup_surroundings *world) {
    sup_matrix frame = sup_shown_frame(body, world);
    sup_vec3 shift = dv3_relative(frame.origin, w->origin);
    float radius =
        (body->pieces->radius + body_thickness(body)) * v3_largest(matrix_scales(&frame));
    bool found = false;
    for (uint32_t i = 0; i < body->asset->output_count; i++) {
        uint32_t v = body->asset->vertex_of_input[i];
        sup_vec3 center = seen(w, v3_add(xyz(body->points[v]), shift));
        // A collider may hold it back by as far as it has moved and turned since the step.
        float reach = 1.5F * radius + world->phase * v3_length(xyz(body->move[v]));
        if (v3_length(v3(center.x, center.y, 0)) > reach ||
            w->start + center.z - reach > w->cast->distance)
            continue;
        sup_matrix shown = sup_piece_show(body, world, &frame, v);
        if (hit_clone(w, body, &shown)) {
            w->cast->vertex = i;
            found = true;
        }
    }
    return found;
}

bool sup_body_cast_ray(sup_live_body *body, const sup_surroundings *world, sup_cast *cast) {
    const sup_soft_state *state = body->state;
    if (frame_is_hidden(body))
        return false;
    sup_matrix frame;
    sup_felt felt = sup_carry_peek(body, world);
    bool is_resized = sup_frame_shown(body, &felt, &frame);
    sup_dvec3 center = sup_matrix_point(&frame, state->center);
    sup_vec3 half = matrix_half_size(&frame, state->half_size);
    if (!is_resized && !passes_box(cast, center, v3_add(half, v3_all(drift_of(body, world)))))
        return false;
    view w = {cast, .start = cast_along(cast, center)};
    w.origin = cast_point(cast, w.start);
    w.axes[2] = dv3_round(cast->direction);
    w.axes[0] = v3_across(w.axes[2]);
    w.axes[1] = v3_cross(w.axes[2], w.axes[0]);
    if (body->asset->detail)
        return hit_proxy(&w, body, world);
    return body->pieces && !body->asset->is_rigid ? hit_clones(&w, body, world)
                                                  : hit_whole(&w, body, world);
}
