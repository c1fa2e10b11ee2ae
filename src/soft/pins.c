#include "soft/pins.h"

#include "core/error.h"
#include "soft/anchors.h"
#include "soft/maps.h"
#include "soft/pieces/pieces.h"
#include "soft/skinned.h"

typedef struct center_sum {
    double weight;
    sup_dvec3 place;
    sup_vec3 axes[3]; // of the joints that move the pins
} center_sum;

static void add_joints(const sup_live_body *body, const sup_skin_shape *shape, uint32_t vertex,
                       float weight, center_sum *sum) {
    const sup_skinned_mesh *mesh = &body->skinned.skin->mesh;
    size_t first = (size_t)mesh->influences * body->asset->input_of_vertex[vertex];
    for (size_t i = first; i < first + max_u(mesh->influences, 1); i++) {
        const sup_matrix *joint = &shape->matrices[mesh->influences ? mesh->joints[i] : 0];
        float share = mesh->influences ? weight * mesh->weights[i] : weight;
        sum->axes[0] = v3_add_scaled(sum->axes[0], joint->x, share);
        sum->axes[1] = v3_add_scaled(sum->axes[1], joint->y, share);
        sum->axes[2] = v3_add_scaled(sum->axes[2], joint->z, share);
    }
}

static void add_place(sup_vec3 place, float weight, center_sum *sum) {
    sum->place = dv3_offset(sum->place, v3_scale(place, weight));
    sum->weight += weight;
}

static center_sum sum_rigid_pins(const sup_live_body *body) {
    const sup_soft_asset *mesh = body->asset->piece;
    const sup_pieces *p = body->pieces;
    center_sum held = {0}, soft = {0};
    for (uint32_t v = 0; v < mesh->vertex_count; v++) {
        add_place(mesh->positions[v], p->pin[v] >= 1 || p->mass_share[v] <= 0, &held);
        add_place(mesh->positions[v], p->pin[v], &soft);
    }
    return held.weight > 0 ? held : soft;
}

static center_sum sum_pins(const sup_live_body *body, const sup_skin_shape *shape) {
    uint32_t held = body->paths.pin_count;
    center_sum sum = {0};
    if (!held && !body->pins.any_soft && !shape)
        return sum;
    for (uint32_t i = 0; i < (held ? held : body->asset->vertex_count); i++) {
        uint32_t v = held ? body->paths.by_distance[i] : i;
        float weight = !held && body->pins.any_soft ? body->pins.weight[v] : 1;
        add_place(skinned_home(body, shape, v), weight, &sum);
        if (shape)
            add_joints(body, shape, v, weight, &sum);
    }
    return sum;
}

sup_matrix sup_pins_center(const sup_live_body *body, const sup_skin_shape *shape) {
    center_sum sum = body->asset->is_rigid ? sum_rigid_pins(body) : sum_pins(body, shape);
    sup_matrix center = sup_matrix_identity();
    if (shape) {
        sup_matrix blend = matrix_of_axes(sum.axes, center.origin);
        center = matrix_of_quat(sup_transform_from_matrix(&blend).rotation);
    }
    sup_vec3 place =
        sum.weight > 0 ? dv3_round(dv3_scale(sum.place, 1 / sum.weight)) : body_center(body);
    center.origin = dv3_offset(center.origin, place);
    return center;
}

void sup_pins_remember_center(sup_live_body *body, const sup_skin_shape *shape) {
    sup_matrix center = sup_pins_center(body, shape);
    matrix_store_axes(body->carry.state->center_axes, &center);
    body->carry.state->center = dv3_round(center.origin);
}

// A vertex that no path joins to a pin is as deep as the farthest.
static void measure_depths(const sup_live_body *body) {
    const sup_paths *paths = &body->paths;
    const sup_soft_asset *asset = body->asset;
    const sup_vec3 *at = asset->positions;
    float farthest = 1e-30F, *depth = body->pins.depth;
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        depth[v] = INFINITY;
    for (uint32_t i = 0; i < paths->count; i++) {
        uint32_t v = paths->by_distance[i], parent = paths->parent[v] % asset->padded_count;
        if (v >= asset->padded_count) // a second path
            continue;
        depth[v] = i < paths->pin_count ? 0 : depth[parent] + v3_distance(at[v], at[parent]);
        farthest = max_f(farthest, depth[v]);
    }
    for (uint32_t v = 0; v < asset->vertex_count; v++)
        depth[v] = min_f(depth[v] / farthest, 1);
}

void sup_pins_find_paths(sup_live_body *body, struct sup_path_search *search) {
    sup_paths *paths = &body->paths;
    sup_pins *pins = &body->pins;
    paths->pin_count = 0;
    pins->any_soft = false;
    for (uint32_t v = 0; v < body->asset->vertex_count; v++) {
        if (pins_hold(pins, v))
            paths->by_distance[paths->pin_count++] = v;
        float weight = pins_hold(pins, v) ? 0 : pins->weight[v];
        pins->soft_rate[v] = soft_pin_rate(weight);
        pins->any_soft = pins->any_soft || weight > 0;
    }
    sup_paths_find(search, body->asset, paths);
    measure_depths(body);
    sup_pins_remember_center(body, skinned_at_step(body));
    if (pins->anchors)
        pins->anchors->paths_stale = true;
    body_make_stale(body, SUP_STALE_MASSES);
}

static sup_status replace_weights(sup_live_body *body, const sup_map *map, float *weights,
                                  float without_map, sup_error *error) {
    sup_pool scratch = sup_pool_make(&body->pool.allocator);
    struct sup_path_search *search =
        sup_path_search_make(body->asset->vertex_count, body->asset->edge_count, &scratch);
    sup_status status = search ? SUP_OK : SUP_FAIL_MEMORY(error);
    if (status == SUP_OK && map)
        status = sup_map_resolve(body, map, weights, error);
    if (status == SUP_OK) {
        uint32_t count = (body->asset->is_rigid ? body->asset->piece : body->asset)->vertex_count;
        for (uint32_t v = 0; !map && v < count; v++)
            weights[v] = without_map;
        if (body->asset->is_rigid)
            sup_rigid_repaint(body);
        sup_pins_find_paths(body, search);
    }
    sup_pool_free(&scratch);
    return status;
}

sup_status sup_pins_set(sup_live_body *body, const sup_map *pin, sup_error *error) {
    return replace_weights(body, pin, body->asset->is_rigid ? body->pieces->pin : body->pins.weight,
                           0, error);
}

sup_status sup_pins_set_masses(sup_live_body *body, const sup_map *mass_map, sup_error *error) {
    return replace_weights(body, mass_map,
                           body->asset->is_rigid ? body->pieces->mass_share : body->pins.mass_share,
                           1, error);
}

void sup_pins_measure_tethers(const sup_live_body *body, const sup_paths *paths, float *tether) {
    sup_curve max_strain = sup_body_painted(body, &body->def.stretch.max_strain);
    sup_curve rest_length = sup_body_painted(body, &body->def.rest_length);
    uint32_t padded = body->asset->padded_count;
    for (uint32_t path = 0; path < SUP_PATHS_EACH * padded; path++)
        tether[path] = INFINITY;
    for (uint32_t i = paths->pin_count; i < paths->count; i++) {
        uint32_t path = paths->by_distance[i], parent = paths->parent[path];
        uint32_t edge[2] = {path % padded, parent % padded};
        float longest =
            body_target_length(body, rest_length, edge) * (1 + painted_at(max_strain, edge, 2));
        tether[path] = longest + (paths->parent[parent] == parent ? 0 : tether[parent]);
    }
}

void sup_pins_tune(sup_live_body *body) {
    sup_pins *pins = &body->pins;
    sup_curve max_strain = sup_body_painted(body, &body->def.stretch.max_strain);
    pins->any_tether = painted_is_set(max_strain) && body->paths.layers > 0;
    if (pins->any_tether)
        sup_pins_measure_tethers(body, &body->paths, pins->tether);
    if (pins->anchors)
        pins->anchors->tethers_stale = true;
}

void sup_pins_apply_tethers(const sup_live_body *body, const sup_motion *motion,
                            uint32_t first_vertex) {
    for (size_t layer = body->paths.layers; layer-- > 0;) {
        size_t first = layer * body->asset->padded_count + first_vertex;
        body->kernels->apply_tethers(motion, body->pins.points, body->paths.pin + first,
                                     body->pins.tether + first);
    }
}
