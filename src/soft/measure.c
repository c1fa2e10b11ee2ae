// The figures in sup_soft_body_stats.
#include "soft/body.h"
#include "soft/pieces/pieces.h"
#include "soft/pins.h"
#include "soft/skinned.h"
#include "soft/volume.h"

static void report_plan(const sup_plan *plan, sup_soft_body_stats *stats) {
    stats->substeps = plan->substeps;
    stats->stretch_reached = plan->stretch_reached;
    stats->shear_reached = plan->angles_reached[SUP_SHEAR];
    stats->bend_reached = plan->angles_reached[SUP_BEND];
    stats->shape_reached = plan->shape_reached;
    stats->volume_reached = plan->volume_reached;
    stats->pressure_reached = plan->pressure_reached;
    stats->rotation_reached = plan->rotation_reached;
    float springs = min_f(stats->stretch_reached, min_f(stats->shear_reached, stats->bend_reached));
    float bulk = min_f(stats->shape_reached, min_f(stats->volume_reached, stats->pressure_reached));
    stats->stiffness_reached = min_f(min_f(springs, bulk), stats->rotation_reached);
}

static void measure_stretch(const sup_live_body *body, sup_soft_body_stats *stats) {
    const sup_soft_asset *asset = body->asset;
    double sum = 0, edges = 0;
    for (uint32_t i = 0; i < SUP_LANES * asset->row_count; i++) {
        uint32_t row = i / SUP_LANES, lane = i % SUP_LANES, edge = asset->row_edges[row][lane];
        if (edge == SUP_NONE)
            continue;
        const uint32_t *ends = asset->edges[edge].ends;
        float length = v3_distance(xyz(body->position[ends[0]]), xyz(body->position[ends[1]]));
        float stretch = fabsf(length / max_f(body->spring_rows[row].rest_length[lane], 1e-20F) - 1);
        stats->max_stretch = max_f(stats->max_stretch, stretch);
        sum += stretch;
        edges++;
    }
    stats->mean_stretch = (float)(sum / max_d(edges, 1));
}

// J/kg. The ballast that steadies a piece under a hard pull is no part of it.
static float spin_energy(const sup_live_body *body, uint32_t piece) {
    sup_vec3 spin = sup_piece_spin(body, piece);
    sup_vec3 own = v3_add_scaled(body->pieces->each[piece].momentum, spin, -body->pieces->ballast);
    return max_f(v3_dot(spin, own), 0) / 2;
}

static void measure_motion(const sup_live_body *body, sup_soft_body_stats *stats) {
    sup_dvec3 moment = {0, 0, 0}, momentum = {0, 0, 0};
    double mass = 0, energy = 0;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        float own = body->pins.mass_share[v] > 0 ? body->mass[v] : 0;
        sup_vec3 velocity = body->sleep->is_asleep ? v3_all(0) : xyz(body->velocity[v]);
        moment = dv3_offset(moment, v3_scale(xyz(body->position[v]), own));
        momentum = dv3_offset(momentum, v3_scale(velocity, own));
        energy += own * v3_dot(velocity, velocity) / 2;
        if (body->pieces)
            energy += own * spin_energy(body, v);
        mass += own;
    }
    double per_mass = mass > 0 ? 1 / mass : 0;
    stats->mass = (float)(mass * body->unit_mass);
    stats->kinetic_energy = (float)(energy * body->unit_mass);
    stats->center = dv3_offset(body->state->origin, dv3_round(dv3_scale(moment, per_mass)));
    stats->velocity = dv3_round(dv3_scale(momentum, per_mass));
}

// A vertex that is near one well outside is outside too, and most follow a neighbour.
static float deepest_in_mesh(const sup_live_body *body, const sup_live_collider *collider) {
    float deepest = 0, distance = 0;
    sup_vec3 asked = xyz(body->points[0]), normal;
    for (uint32_t v = 0; collider->is_sided && v < body->asset->vertex_count; v++) {
        sup_vec3 point = xyz(body->points[v]);
        sup_dvec3 place = dv3_offset(body->state->origin, point);
        if (body->points[v].w == 0 || distance - v3_distance(point, asked) > -deepest ||
            !regions_meet(&collider->swept, &(sup_region){place, place}))
            continue;
        asked = point;
        distance =
            sup_collider_distance(collider, &collider->after, body->state->origin, point, &normal);
        deepest = max_f(-distance, deepest);
    }
    return deepest;
}

static float deepest_point(sup_live_body *body, const sup_surroundings *world) {
    float deepest = 0;
    for (uint32_t c = 0; c < world->collider_count; c++) {
        const sup_live_collider *collider = world->colliders[c];
        if (!collider_is_simple(collider)) {
            deepest = max_f(deepest, deepest_in_mesh(body, collider));
            continue;
        }
        sup_solid solid = sup_solid_at(collider->def.shape, &collider->after, body->state->origin);
        deepest =
            max_f(deepest, body->kernels->deepest_inside(collider->def.shape, &solid, body->points,
                                                         body->asset->padded_count));
    }
    return deepest;
}

static float penetration_of(sup_live_body *body, const sup_surroundings *world) {
    const sup_soft_state *state = body->state;
    for (uint32_t i = 0; i < body->paths.pin_count; i++) // a cape's are often in its wearer
        body->points[body->paths.by_distance[i]].w = 0;
    sup_region bounds = region_about(dv3_offset(state->origin, state->center), state->half_size);
    sup_surroundings near = sup_near_surroundings(
        body, world, region_grown(bounds, body->pieces ? body->pieces->radius : 0));
    return body->pieces ? sup_pieces_penetration(body, &near) : deepest_point(body, &near);
}

sup_soft_body_stats sup_body_measure(sup_live_body *body, const sup_surroundings *world) {
    const sup_soft_asset *asset = body->asset;
    sup_soft_body_stats stats = {.vertices = asset->vertex_count,
                                 .pinned_vertices = body->paths.pin_count,
                                 .torn = body->state->torn,
                                 .dropped_contacts = body->state->dropped_contacts,
                                 .crossings = body->state->crossings,
                                 .overflows = body->overflows,
                                 .asleep = body_is_asleep(body)};
    for (uint32_t v = 0; v < asset->padded_count; v++)
        body->points[v] = with_w(xyz(body->position[v]), v < asset->vertex_count);
    report_plan(&body->plan, &stats);
    measure_stretch(body, &stats);
    measure_motion(body, &stats);
    sup_vec3 center = dv3_round(sup_pins_center(body, skinned_now(body)).origin);
    stats.pin_center = sup_matrix_point(&body->mount->matrix, center);
    stats.thickness = body_thickness(body);
    stats.volume_ratio = sup_volume_ratio(body);
    stats.penetration = penetration_of(body, world);
    return stats;
}
