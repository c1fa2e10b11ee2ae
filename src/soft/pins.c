#include "soft/pins.h"

#include "core/error.h"
#include "soft/anchors.h"
#include "soft/maps.h"
#include "soft/pieces/pieces.h"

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
    sup_painted max_strain = sup_body_painted(body, &body->def.stretch.max_strain);
    sup_painted rest_length = sup_body_painted(body, &body->def.rest_length);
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
    sup_painted max_strain = sup_body_painted(body, &body->def.stretch.max_strain);
    pins->any_tether = painted_is_set(max_strain) && body->paths.layers > 0;
    if (pins->any_tether)
        sup_pins_measure_tethers(body, &body->paths, pins->tether);
    if (pins->anchors)
        pins->anchors->tethers_stale = true;
}

void sup_pins_apply_tethers(const sup_live_body *body, const sup_motion *motion) {
    for (size_t layer = body->paths.layers; layer-- > 0;) {
        size_t first = layer * motion->count;
        body->kernels->apply_tethers(motion, body->pins.points, body->paths.pin + first,
                                     body->pins.tether + first);
    }
}
