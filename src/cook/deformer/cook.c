// Resolves a deformer's weights, and lays its mesh out for the kernels.
#include "cook/deformer/cook.h"

#include "cook/deformer/surface.h"
#include "cook/polygons.h"
#include "core/def.h"
#include "core/error.h"
#include "core/maps.h"
#include "core/math.h"
#include "core/points.h"
#include "core/weld.h"

static sup_status take_mesh(const sup_mesh *mesh, sup_rest_surface *s, sup_error *error) {
    SUP_REQUIRE(mesh, error);
    SUP_TRY(SUP_CHECK_RESERVED(mesh, error));
    if (mesh->vertex_count == 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "the mesh has no vertices");
    if (mesh->vertex_count > SUP_MAX_MESH_VERTICES)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "the mesh has %u vertices; the limit is %u",
                        mesh->vertex_count, SUP_MAX_MESH_VERTICES);
    if (mesh->face_count > 0)
        SUP_TRY(sup_mesh_check(mesh, &s->triangle_count, error));
    s->vertex_count = mesh->vertex_count;
    SUP_TRY(sup_points_copy(mesh->positions, s->vertex_count, "the mesh", s->scratch, &s->positions,
                            error));
    s->welded = sup_weld(s->positions, s->vertex_count, NULL, 0, s->scratch);
    s->triangles = SUP_TAKE(s->scratch, uint32_t, 3 * (size_t)s->triangle_count);
    if (!s->welded || !s->triangles)
        return SUP_FAIL_MEMORY(error);
    if (s->triangle_count > 0)
        sup_mesh_split_faces(mesh, s->triangles);
    return SUP_OK;
}

static bool find_place(const void *surface, uint32_t vertex, sup_vec3 *place) {
    *place = ((const sup_rest_surface *)surface)->positions[vertex];
    return true;
}

static sup_status measure_depths(const void *surface, float *depths, sup_error *error) {
    (void)error;
    const sup_rest_surface *s = surface;
    float farthest = 1e-30F;
    for (uint32_t v = 0; v < s->vertex_count; v++)
        farthest = max_f(farthest, v3_length(s->positions[v]));
    for (uint32_t v = 0; v < s->vertex_count; v++)
        depths[v] = v3_length(s->positions[v]) / farthest;
    return SUP_OK;
}

static sup_status weigh(const sup_rest_surface *s, const sup_map *map, float **found,
                        sup_error *error) {
    const sup_map_domain domain = {"the mesh", "vertices", s->vertex_count,
                                   s,          find_place, .measure_depths = measure_depths};
    SUP_TRY(sup_map_weigh(&domain, map, s->scratch, found, error));
    sup_weld_values(s->welded, s->vertex_count, *found);
    return SUP_OK;
}

static void share(float *first, float *second, uint32_t count) {
    for (uint32_t v = 0; v < count; v++)
        if (first[v] + second[v] > 1) {
            first[v] /= first[v] + second[v];
            second[v] = 1 - first[v];
        }
}

static bool lay_out(const sup_rest_surface *s, float *const weights[2], sup_pool *pool,
                    sup_deform_mesh *mesh) {
    size_t groups = round_up(s->vertex_count, SUP_LANES) / SUP_LANES;
    uint32_t targets = weights[1] ? 2 : 1;
    const sup_vec3 *gradients[2] = {sup_surface_gradients(s, weights[0]),
                                    weights[1] ? sup_surface_gradients(s, weights[1]) : NULL};
    *mesh = (sup_deform_mesh){.vertex_count = s->vertex_count, .target_count = targets};
    mesh->places = SUP_TAKE(pool, sup_floats, groups * place_rows(targets));
    mesh->surfaces = SUP_TAKE(pool, sup_floats, groups * surface_rows(targets));
    if (pool->failed || s->scratch->failed)
        return false;
    for (uint32_t v = 0; v < s->vertex_count; v++) {
        sup_vec3 tangent = xyz(s->tangents[v]), across = v3_cross(s->normals[v], tangent);
        lane_put_vec3(place_field(mesh, v, SUP_PLACE_POSITION), s->positions[v]);
        lane_put_vec3(surface_field(mesh, v, SUP_SURFACE_TANGENT), tangent);
        lane_put_vec3(surface_field(mesh, v, SUP_SURFACE_ACROSS), across);
        *surface_field(mesh, v, SUP_SURFACE_HAND) = s->tangents[v].w;
        for (size_t k = 0; k < targets; k++) {
            float *slopes = surface_field(mesh, v, SUP_SURFACE_SLOPES + 2 * k);
            *place_field(mesh, v, SUP_PLACE_WEIGHTS + k) = weights[k][v];
            slopes[0] = v3_dot(gradients[k][v], tangent);
            slopes[SUP_LANES] = v3_dot(gradients[k][v], across);
        }
    }
    return true;
}

static sup_status cook(const sup_deformer_def *def, sup_rest_surface *s, sup_pool *pool,
                       sup_deform_mesh *mesh, sup_error *error) {
    float *weights[2] = {NULL, NULL};
    SUP_TRY(take_mesh(def->mesh, s, error));
    SUP_TRY(weigh(s, def->weights, &weights[0], error));
    if (def->second_weights) {
        SUP_TRY(weigh(s, def->second_weights, &weights[1], error));
        share(weights[0], weights[1], s->vertex_count);
    }
    if (!sup_surface_find_normals(s, def->mesh->normals) ||
        !sup_surface_find_tangents(s, def->tangents, def->uvs) || !lay_out(s, weights, pool, mesh))
        return SUP_FAIL_MEMORY(error);
    return SUP_OK;
}

sup_status sup_cook_deformer(const sup_deformer_def *def, sup_pool *pool, sup_deform_mesh *mesh,
                             sup_error *error) {
    sup_pool scratch = sup_pool_make(&pool->allocator);
    sup_status status = cook(def, &(sup_rest_surface){.scratch = &scratch}, pool, mesh, error);
    sup_pool_free(&scratch);
    return status;
}
