#include "soft/rest.h"

#include "soft/detail.h"
#include "soft/frame.h"
#include "soft/pieces/pieces.h"
#include "soft/pins.h"
#include <string.h>

// Of the mean. It keeps a vertex with next to no area from being flung about by rounding.
#define LEAST_MASS 1e-4F

static void spread_area(sup_live_body *body, const sup_face *face) {
    const sup_float4 *at = body->rest;
    const uint32_t *c = face->corners;
    bool is_quad = c[3] != SUP_NONE;
    float area = v3_length(triangle_normal(xyz(at[c[0]]), xyz(at[c[1]]), xyz(at[c[2]]))) / 2;
    if (is_quad)
        area += v3_length(triangle_normal(xyz(at[c[0]]), xyz(at[c[2]]), xyz(at[c[3]]))) / 2;
    for (int k = 0; k < 3 + is_quad; k++) {
        body->vertex_area[c[k]] += is_quad ? area / 4 : area / 3;
        body->edge_area[face->edges[k]] += is_quad ? area / 2 : area;
    }
}

static void place_at_rest(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    sup_matrix scale = frame_scale(body);
    sup_vec3 reach = {0, 0, 0};
    body->rest_radius = 0;
    for (uint32_t v = 0; v < asset->vertex_count; v++) {
        sup_vec3 place = matrix_direction(&scale, v3_sub(asset->positions[v], asset->center));
        body->rest[v] = with_w(place, 0);
        reach = v3_max(reach, v3_max(place, v3_scale(place, -1)));
        body->rest_radius = max_f(body->rest_radius, v3_length(place));
    }
    body->size = 2 * v3_largest(reach);
}

static void measure_areas(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    memset(body->vertex_area, 0, asset->vertex_count * sizeof *body->vertex_area);
    memset(body->edge_area, 0, asset->edge_count * sizeof *body->edge_area);
    for (uint32_t f = 0; f < asset->face_count; f++)
        spread_area(body, &asset->faces[f]);
    for (uint32_t e = 0; asset->is_lines && e < asset->edge_count; e++) {
        const uint32_t *ends = asset->edges[e].ends;
        body->edge_area[e] = body_is_cut(body, e) ? 0 : body_rest_length(body, ends[0], ends[1]);
        body->vertex_area[ends[0]] += body->edge_area[e] / 2;
        body->vertex_area[ends[1]] += body->edge_area[e] / 2;
    }
    memcpy(body->air_area, body->vertex_area, asset->vertex_count * sizeof *body->air_area);
    for (uint32_t p = 0; p < asset->info.closed_parts; p++)
        for (uint32_t v = asset->closed_parts[p].begin; v < asset->closed_parts[p].end; v++)
            body->air_area[v] *= body->closed_parts[p].burst ? 1 : 0.5F;
}

void sup_rest_measure(sup_live_body *body) {
    const sup_soft_asset *asset = body->asset;
    place_at_rest(body);
    measure_areas(body);
    double area = 0, length = 0;
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        area += body->vertex_area[v];
    for (uint32_t e = 0; e < asset->edge_count; e++)
        length += body_rest_length(body, asset->edges[e].ends[0], asset->edges[e].ends[1]);
    body->mean_edge = (float)(length / max_u(asset->edge_count, 1));
    float whole = max_f((float)area, 1e-30F);
    if (body->pieces)
        sup_pieces_measure(body);
    else
        body->scale =
            asset->is_lines ? whole / asset->info.length : sqrtf(whole / asset->info.area);
    for (sup_angle_kind kind = 0; kind < SUP_ANGLE_KINDS; kind++)
        body->kernels->measure_angles(angle_form(asset, kind), &asset->angles[kind], body->rest,
                                      body->angles[kind].shapes);
}

// A proxy weighs what the mesh that it carries does.
static float massive_area(const sup_live_body *body, uint32_t vertex) {
    const sup_detail *detail = body->asset->detail;
    return body->vertex_area[vertex] * (detail ? detail->loads[vertex] : 1);
}

// A vertex that a mass of 0 pins still counts by its area in the fit of the rest shape.
static float weighted_area(const sup_live_body *body, uint32_t vertex) {
    float share = body->pins.mass_share[vertex];
    return massive_area(body, vertex) * (share > 0 ? share : 1);
}

void sup_rest_weigh(sup_live_body *body) {
    uint32_t count = body->asset->vertex_count;
    double total = 1e-30, with_mass = 0;
    for (uint32_t v = 0; v < count; v++) {
        total += weighted_area(body, v);
        with_mass += massive_area(body, v) * body->pins.mass_share[v];
    }
    double density =
        body->def.mass > 0 && with_mass > 1e-20 ? body->def.mass / with_mass : body->def.density;
    body->unit_mass = (float)max_d(density * total / count, 1e-30);
    for (uint32_t v = 0; v < count; v++) {
        body->mass[v] = max_f((float)(weighted_area(body, v) / total * count), LEAST_MASS);
        body->rest[v].w = body->move[v].w = pins_hold(&body->pins, v) ? 0 : 1 / body->mass[v];
    }
}
