// Maps are combined on input vertices, and only then welded.
#include "soft/maps.h"

#include "core/error.h"
#include "core/maps.h"
#include "soft/detail.h"
#include <string.h>

static bool find_place(const void *body, uint32_t input, sup_vec3 *place) {
    const sup_soft_asset *asset = body_painted_asset(body);
    uint32_t v = asset->vertex_of_input[input];
    if (!asset->detail && v == SUP_NONE)
        return false;
    *place = asset->detail ? asset->detail->positions[input] : asset->positions[v];
    return true;
}

static float depth_of_input(const sup_soft_asset *asset, const float *depths, uint32_t input) {
    uint32_t v = asset->vertex_of_input[input];
    if (!asset->detail)
        return v == SUP_NONE ? 1 : depths[v];
    const sup_carried *at = &asset->detail->carried[input];
    float depth = 0;
    for (int k = 0; k < 3; k++)
        depth += at->shares[k] * depths[at->corners[k]];
    return depth;
}

static sup_status measure_depths(const void *object, float *depths, sup_error *error) {
    const sup_live_body *body = object;
    const sup_soft_asset *asset = body_painted_asset(body);
    if (asset != body->whole)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "a rigid body cannot have a depth map");
    if (body->paths.pin_count == 0)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "a depth map measures from the pins, and no vertex is pinned");
    for (uint32_t i = 0; i < asset->info.input_vertices; i++)
        depths[i] = depth_of_input(asset, body->pins.depth, i);
    return SUP_OK;
}

sup_status sup_map_resolve(const sup_live_body *body, const sup_map *map, float *weights,
                           sup_error *error) {
    const sup_soft_asset *asset = body_painted_asset(body);
    const sup_map_domain domain = {"the mesh", "vertices", asset->info.input_vertices,
                                   body,       find_place, .measure_depths = measure_depths};
    sup_pool scratch = sup_pool_make(&body->pool.allocator);
    float *inputs;
    sup_status status = sup_map_weigh(&domain, map, &scratch, &inputs, error);
    if (status == SUP_OK && asset->detail) {
        bool is_mass = weights == body->pins.mass_share;
        sup_detail_carry_map(asset, inputs, is_mass ? 0 : 1, weights);
    } else if (status == SUP_OK) {
        memset(weights, 0, asset->vertex_count * sizeof *weights);
        for (uint32_t i = 0; i < asset->info.input_vertices; i++) {
            uint32_t v = asset->vertex_of_input[i];
            if (v != SUP_NONE)
                weights[v] = max_f(inputs[i], weights[v]);
        }
        for (uint32_t v = asset->vertex_count; v < body->asset->vertex_count; v++) // torn off
            weights[v] = weights[asset->vertex_of_input[body->asset->input_of_vertex[v]]];
    }
    sup_pool_free(&scratch);
    return status;
}
