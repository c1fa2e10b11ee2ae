// A piece's hull, and how its mass is spread: over its mesh's faces, or along its lines.
#include "core/fit.h"
#include "soft/frame.h"
#include "soft/pieces/pieces.h"
#include "soft/pieces/stamps.h"

// Of the inertia's trace, added about every axis, so that a rod can spin about its own.
#define LEAST_INERTIA 1e-3

#define BALLAST_KEPT 0.97F // from one step to the next

// Of the body's size: pins that lie this near a line make a hinge.
#define IN_LINE 1e-3F

_Static_assert(sizeof(sup_touch_memory) == 192, "a touch's memory has padding");

size_t sup_pieces_state_size(const sup_live_body *body) {
    if (!body->asset->is_clones)
        return 0;
    return body->asset->vertex_count * sizeof(sup_piece) +
           sup_touches_room(body) * sizeof(sup_touch_memory);
}

typedef struct moments {
    double area, mass; // the second weighted by the mass map
    sup_dvec3 first;
    sup_symmetric second;
} moments;

static void add_square(sup_symmetric *sum, sup_vec3 p, double weight) {
    *sum = (sup_symmetric){sum->xx + weight * p.x * p.x, sum->yy + weight * p.y * p.y,
                           sum->zz + weight * p.z * p.z, sum->xy + weight * p.x * p.y,
                           sum->yz + weight * p.y * p.z, sum->zx + weight * p.z * p.x};
}

// A triangle or a segment. `about` is in the mesh's space.
static void add_simplex(const sup_live_body *body, const sup_matrix *scale, sup_vec3 about,
                        const uint32_t *corners, uint32_t count, moments *sum) {
    sup_vec3 at[3] = {0}, total = {0, 0, 0};
    double share = 0;
    for (uint32_t k = 0; k < count; k++) {
        at[k] = matrix_direction(scale, v3_sub(body->asset->piece->positions[corners[k]], about));
        total = v3_add(total, at[k]);
        share += body->asset->is_rigid ? body->pieces->mass_share[corners[k]] : 1;
    }
    double area = count == 2 ? v3_distance(at[0], at[1])
                             : v3_length(triangle_normal(at[0], at[1], at[2])) / 2;
    double mass = area * max_d(share / count, 1e-6), each = mass / (count * (count + 1));
    sum->area += area;
    sum->mass += mass;
    sum->first = dv3_offset(sum->first, v3_scale(total, (float)(mass / count)));
    add_square(&sum->second, total, each);
    for (uint32_t k = 0; k < count; k++)
        add_square(&sum->second, at[k], each);
}

static moments moments_of(const sup_live_body *body, const sup_matrix *scale, sup_vec3 about) {
    const sup_soft_asset *mesh = body->asset->piece;
    moments sum = {1e-30, .mass = 1e-30};
    for (uint32_t e = 0; mesh->is_lines && e < mesh->edge_count; e++)
        add_simplex(body, scale, about, mesh->edges[e].ends, 2, &sum);
    for (uint32_t f = 0; f < mesh->face_count; f++) {
        const uint32_t *c = mesh->faces[f].corners;
        add_simplex(body, scale, about, c, 3, &sum);
        if (c[3] != SUP_NONE)
            add_simplex(body, scale, about, (uint32_t[]){c[0], c[2], c[3]}, 3, &sum);
    }
    return sum;
}

static sup_vec3 find_mass_center(const sup_live_body *body) {
    sup_matrix unscaled = sup_matrix_identity();
    moments sum = moments_of(body, &unscaled, body->asset->piece->center);
    return v3_add(body->asset->piece->center, dv3_round(dv3_scale(sum.first, 1 / sum.mass)));
}

bool sup_pieces_make(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    sup_pool *pool = &body->pool;
    sup_pieces *p = body->pieces = SUP_TAKE(pool, sup_pieces, 1);
    if (!p || !sup_hull_copy(&asset->hull, pool, &p->hull))
        return false;
    uint32_t faces = round_up(asset->hull.face_count, SUP_LANES);
    uint32_t painted = asset->is_rigid ? asset->piece->vertex_count : 0;
    p->each =
        (sup_piece *)(void *)((char *)body->state + body->state_size - sup_pieces_state_size(body));
    sup_touches_make(body, (sup_touch_memory *)(void *)(p->each + asset->vertex_count));
    p->motions = SUP_TAKE(pool, sup_piece_motion, asset->vertex_count);
    p->beams = SUP_TAKE(pool, sup_beam, asset->edge_count);
    p->face_areas = SUP_TAKE(pool, float, faces);
    sup_float4 **of_faces[] = {&p->face_centers, &p->air_faces, &p->wind, &p->air_velocity};
    for (size_t i = 0; i < sizeof of_faces / sizeof *of_faces; i++)
        *of_faces[i] = SUP_TAKE(pool, sup_float4, faces);
    p->points = SUP_TAKE(pool, sup_float4, max_u(faces, painted));
    p->group_normals = SUP_TAKE(pool, sup_vec3, asset->piece->group_count);
    p->pin = SUP_TAKE(pool, float, painted);
    p->mass_share = SUP_TAKE(pool, float, painted);
    p->pins = (sup_ties){{body}, .each = SUP_TAKE(pool, sup_tie, painted)};
    if (pool->failed)
        return false;
    for (uint32_t v = 0; v < painted; v++)
        p->mass_share[v] = 1;
    body->mass_center = find_mass_center(body);
    return true;
}

static void invert_inertia(sup_pieces *p) {
    const sup_dvec3 axes[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int k = 0; k < 3; k++) {
        sup_dvec3 column = {0, 0, 0};
        sup_solve_positive(p->inertia, p->ballast, axes[k], &column);
        p->inverse_inertia[k] = dv3_round(column);
    }
}

static void measure_inertia(sup_pieces *p, const moments *sum) {
    sup_symmetric s = sum->second;
    double least = LEAST_INERTIA * (s.xx + s.yy + s.zz), each = 1 / sum->mass;
    p->inertia = (sup_symmetric){(s.yy + s.zz + least) * each,
                                 (s.zz + s.xx + least) * each,
                                 (s.xx + s.yy + least) * each,
                                 -s.xy * each,
                                 -s.yz * each,
                                 -s.zx * each};
    p->ballast = p->easiest_turn = 0;
    invert_inertia(p);
    for (int k = 0; k < 3; k++) {
        sup_vec3 column = v3_abs(p->inverse_inertia[k]);
        p->easiest_turn = max_f(p->easiest_turn, column.x + column.y + column.z);
    }
}

// It gains ballast at the same momentum, and sheds it slowly at the same spin.
void sup_pieces_steady(sup_live_body *body, float least_inertia) {
    sup_pieces *p = body->pieces;
    float own = 1 / p->easiest_turn;
    float ballast = max_f(max_f(least_inertia, BALLAST_KEPT * (own + p->ballast)) - own, 0);
    if (ballast == p->ballast)
        return;
    for (uint32_t v = 0; v < body->asset->vertex_count && ballast < p->ballast; v++)
        p->each[v].momentum =
            v3_add_scaled(p->each[v].momentum, sup_piece_spin(body, v), ballast - p->ballast);
    p->ballast = ballast;
    invert_inertia(p);
}

static void measure_faces(sup_pieces *p) {
    const sup_hull *hull = &p->hull;
    for (uint32_t f = 0; f < hull->face_count; f++) {
        const uint16_t *c = hull->corners + hull->first_corner[f];
        sup_vec3 moment = {0, 0, 0};
        float area = 1e-30F;
        for (uint32_t k = 2; k < hull->first_corner[f + 1] - hull->first_corner[f]; k++) {
            sup_vec3 a = hull->points[c[0]], b = hull->points[c[k - 1]], d = hull->points[c[k]];
            float own = v3_length(triangle_normal(a, b, d)) / 2;
            moment = v3_add_scaled(moment, v3_add(a, v3_add(b, d)), own / 3);
            area += own;
        }
        p->face_centers[f] = with_w(v3_scale(moment, 1 / area), 0);
        p->face_areas[f] = area / 2; // only half of them face the wind
    }
}

void sup_pieces_measure(sup_live_body *body) {
    const sup_soft_asset *mesh = body->asset->piece;
    sup_pieces *p = body->pieces;
    sup_matrix scale = frame_scale(body);
    moments sum = moments_of(body, &scale, body->mass_center);
    measure_inertia(p, &sum);
    scale.origin = sup_matrix_point(&scale, v3_scale(body->mass_center, -1));
    sup_hull_transform(&body->asset->hull, &scale, &p->hull);
    p->stamp = stamp_matrix(1, &scale);
    measure_faces(p);
    p->radius = 0;
    for (uint32_t i = 0; i < p->hull.point_count; i++)
        p->radius = max_f(p->radius, v3_length(p->hull.points[i]));
    for (uint32_t v = 0; v < body->asset->vertex_count; v++)
        body->vertex_area[v] = (float)sum.mass;
    body->scale =
        (float)(mesh->is_lines ? sum.area / mesh->info.length : sqrt(sum.area / mesh->info.area));
    body->rest_radius += p->radius;
    body->size += 2 * p->radius;
}

static bool is_held(const sup_pieces *p, uint32_t vertex) {
    return p->pin[vertex] >= 1 || p->mass_share[vertex] <= 0;
}

// The held vertex that is farthest from the line through a and b, or from a if they are one.
static sup_vec3 farthest_held(const sup_live_body *body, sup_vec3 a, sup_vec3 b, float *distance) {
    const sup_soft_asset *mesh = body->asset->piece;
    sup_vec3 along = v3_normalize_or(v3_sub(b, a), v3(0, 0, 0)), farthest = a;
    *distance = -1;
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        sup_vec3 out = v3_sub(mesh->positions[v], a);
        float own = v3_length(v3_add_scaled(out, along, -v3_dot(out, along)));
        if (is_held(body->pieces, v) && own > *distance) {
            *distance = own;
            farthest = mesh->positions[v];
        }
    }
    return farthest;
}

static void tie_to_mount(sup_ties *ties, sup_vec3 point, float weight) {
    ties->each[ties->count++] = (sup_tie){.offset = {point, point}, .weight = weight};
}

// One held vertex makes a pendulum, a line of them a hinge, and any more hold it still.
static void find_pins(sup_live_body *body) {
    const sup_soft_asset *mesh = body->asset->piece;
    sup_pieces *p = body->pieces;
    float found, length, width, near = IN_LINE * body->asset->hull.reach;
    sup_vec3 a = farthest_held(body, mesh->center, mesh->center, &found);
    sup_vec3 b = farthest_held(body, a, a, &length);
    farthest_held(body, a, b, &width);
    body->pins.weight[0] = width > near;
    p->pins.count = 0;
    for (uint32_t v = 0; v < mesh->vertex_count && width <= near; v++)
        if (p->pin[v] > 0 && !is_held(p, v))
            tie_to_mount(&p->pins, mesh->positions[v], p->pin[v]);
    if (found >= 0 && width <= near)
        tie_to_mount(&p->pins, a, 1);
    if (length > near && width <= near)
        tie_to_mount(&p->pins, b, 1);
    body->pins.any_tied = p->pins.count > 0;
}

void sup_rigid_repaint(sup_live_body *body) {
    sup_vec3 center = find_mass_center(body);
    sup_matrix scale = frame_scale(body);
    sup_vec3 shift = matrix_direction(&scale, v3_sub(center, body->mass_center));
    shift = quat_rotate(body->pieces->each->rotation, shift);
    body->position[0] = with_w(v3_add(xyz(body->position[0]), shift), 0);
    body->mass_center = center;
    body_make_stale(body, SUP_STALE_REST);
    find_pins(body);
}
