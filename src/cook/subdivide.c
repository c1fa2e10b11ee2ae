// The public side of a subdivision.
#include "cook/subdivide.h"

#include "cook/polygons.h"
#include "core/error.h"
#include "core/float_mode.h"
#include "core/math.h"

static void interpolate(const sup_subdivision *subdivision, sup_array coarse, size_t components,
                        sup_buffer fine) {
    coarse.stride = coarse.stride ? coarse.stride : components * sizeof(float);
    fine.stride = fine.stride ? fine.stride : components * sizeof(float);
    for (size_t v = 0; v < subdivision->vertex_count; v++) {
        for (size_t i = 0; i < components; i++) {
            float value = blend_component(&subdivision->blends[v], coarse, i);
            memcpy((char *)fine.data + v * fine.stride + i * sizeof value, &value, sizeof value);
        }
    }
}

static sup_status place_vertices(const sup_mesh *mesh, sup_subdivision *fine, sup_error *error) {
    fine->positions = SUP_TAKE(&fine->pool, sup_vec3, fine->vertex_count);
    if (mesh->normals.data)
        fine->normals = SUP_TAKE(&fine->pool, sup_vec3, fine->vertex_count);
    if (fine->pool.failed)
        return SUP_FAIL_MEMORY(error);
    interpolate(fine, mesh->positions, 3, (sup_buffer){(float *)fine->positions, 0});
    if (!fine->normals)
        return SUP_OK;
    interpolate(fine, mesh->normals, 3, (sup_buffer){(float *)fine->normals, 0});
    for (uint32_t v = mesh->vertex_count; v < fine->vertex_count; v++)
        fine->normals[v] = v3_normalize_or(fine->normals[v], v3(0, 1, 0));
    return SUP_OK;
}

sup_status sup_subdivision_create(const sup_mesh *mesh, uint32_t times,
                                  const sup_allocator *allocator, sup_subdivision **subdivision,
                                  sup_error *error) {
    uint32_t triangle_count;
    SUP_REQUIRE(subdivision, error);
    SUP_TRY(sup_allocator_check(allocator, error));
    SUP_TRY(sup_mesh_check(mesh, &triangle_count, error));
    if (times > SUP_MAX_SUBDIVISIONS)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "times is %u; expected 0 to %u", times,
                        SUP_MAX_SUBDIVISIONS);
    sup_subdivision *fine = SUP_NEW_OWNER(allocator, sup_subdivision);
    if (!fine)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = sup_subdivide_faces(mesh, times, fine, error);
    if (status == SUP_OK)
        status = place_vertices(mesh, fine, error);
    sup_float_mode_leave(host_mode);
    if (status == SUP_OK)
        *subdivision = fine;
    else
        sup_subdivision_destroy(fine);
    return status;
}

void sup_subdivision_destroy(sup_subdivision *subdivision) {
    if (subdivision)
        sup_pool_free(&subdivision->pool);
}

sup_status sup_subdivision_get_mesh(const sup_subdivision *subdivision, sup_mesh *mesh,
                                    sup_error *error) {
    SUP_REQUIRE(subdivision, error);
    SUP_REQUIRE(mesh, error);
    *mesh = (sup_mesh){.vertex_count = subdivision->vertex_count,
                       .positions = {(const float *)subdivision->positions, 0},
                       .normals = {(const float *)subdivision->normals, 0},
                       .face_count = subdivision->face_count,
                       .indices = subdivision->indices,
                       .face_sizes = subdivision->face_sizes};
    return SUP_OK;
}

sup_status sup_subdivision_interpolate(const sup_subdivision *subdivision, sup_array coarse,
                                       uint32_t components, sup_buffer fine, sup_error *error) {
    SUP_REQUIRE(subdivision, error);
    SUP_REQUIRE(coarse.data, error);
    if (components == 0)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "components is 0; expected 1 or more");
    uint64_t host_mode = sup_float_mode_enter();
    if (fine.data)
        interpolate(subdivision, coarse, components, fine);
    sup_float_mode_leave(host_mode);
    return SUP_OK;
}

sup_status sup_subdivision_get_blend(const sup_subdivision *subdivision, uint32_t vertex,
                                     sup_vertex_blend *blend, sup_error *error) {
    SUP_REQUIRE(subdivision, error);
    SUP_REQUIRE(blend, error);
    if (vertex >= subdivision->vertex_count)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "vertex is %u, but the fine mesh has %u vertices", vertex,
                        subdivision->vertex_count);
    *blend = subdivision->blends[vertex];
    return SUP_OK;
}

sup_status sup_subdivision_get_coarse_faces(const sup_subdivision *subdivision, uint32_t *faces,
                                            sup_error *error) {
    SUP_REQUIRE(subdivision, error);
    SUP_REQUIRE(faces, error);
    memcpy(faces, subdivision->coarse_faces, subdivision->face_count * sizeof *faces);
    return SUP_OK;
}
