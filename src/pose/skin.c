#include "pose/skin.h"

#include "core/def.h"
#include "core/error.h"
#include "core/math.h"
#include "core/strided.h"

static sup_status check_influences(const sup_skinned_mesh *mesh, uint32_t joint_count,
                                   sup_error *error) {
    SUP_REQUIRE(mesh->joints, error);
    SUP_REQUIRE(mesh->weights, error);
    size_t at = 0;
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        for (uint32_t i = 0; i < mesh->influences; i++, at++) {
            float weight = mesh->weights[at];
            if (!isfinite(weight) || weight < 0)
                return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                                "vertex %u has a weight of %g; expected 0 or more", vertex,
                                (double)weight);
            if (mesh->joints[at] >= joint_count && (weight > 0 || i == 0))
                return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                                "vertex %u uses joint %u, but there are %u joints", vertex,
                                (uint32_t)mesh->joints[at], joint_count);
        }
    }
    return SUP_OK;
}

static sup_status check_morphs(const sup_skinned_mesh *mesh, sup_error *error) {
    if (mesh->morph_count > 0)
        SUP_REQUIRE(mesh->morphs, error);
    for (uint32_t i = 0; i < mesh->morph_count; i++)
        if (!isfinite(mesh->morphs[i].weight))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "the weight of morph %u is not finite",
                            i);
    return SUP_OK;
}

sup_status sup_skin_check(const sup_skinned_mesh *mesh, uint32_t joint_count, bool wants_normals,
                          sup_error *error) {
    SUP_TRY(SUP_CHECK_RESERVED(mesh, error));
    SUP_REQUIRE(mesh->positions.data, error);
    if (wants_normals)
        SUP_REQUIRE(mesh->normals.data, error);
    if (joint_count == 0)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "joint_count is 0; expected 1 or more");
    SUP_TRY(check_morphs(mesh, error));
    return mesh->influences > 0 ? check_influences(mesh, joint_count, error) : SUP_OK;
}

static void add_weighted(sup_matrix *sum, const sup_matrix *matrix, double weight) {
    sum->x = v3_add_scaled(sum->x, matrix->x, (float)weight);
    sum->y = v3_add_scaled(sum->y, matrix->y, (float)weight);
    sum->z = v3_add_scaled(sum->z, matrix->z, (float)weight);
    sum->origin.x += matrix->origin.x * weight;
    sum->origin.y += matrix->origin.y * weight;
    sum->origin.z += matrix->origin.z * weight;
}

static sup_matrix blend_joints(const sup_skinned_mesh *mesh, const sup_matrix *matrices,
                               uint32_t vertex) {
    if (mesh->influences == 0)
        return matrices[0];
    const uint16_t *joints = mesh->joints + (size_t)vertex * mesh->influences;
    const float *weights = mesh->weights + (size_t)vertex * mesh->influences;
    double total = 0;
    for (uint32_t i = 0; i < mesh->influences; i++)
        total += weights[i];
    if (total == 0)
        return matrices[joints[0]];
    sup_matrix sum = {0};
    for (uint32_t i = 0; i < mesh->influences; i++)
        if (weights[i] > 0)
            add_weighted(&sum, &matrices[joints[i]], weights[i] / total);
    return sum;
}

static sup_vec3 add_offset(sup_vec3 value, sup_array offsets, uint32_t vertex, float weight) {
    if (!offsets.data || weight == 0)
        return value;
    return v3_add_scaled(value, array_vec3(offsets, vertex), weight);
}

static sup_vec3 morphed_position(const sup_skinned_mesh *mesh, uint32_t vertex) {
    sup_vec3 position = array_vec3(mesh->positions, vertex);
    for (uint32_t i = 0; i < mesh->morph_count; i++)
        position = add_offset(position, mesh->morphs[i].positions, vertex, mesh->morphs[i].weight);
    return position;
}

static sup_vec3 morphed_normal(const sup_skinned_mesh *mesh, uint32_t vertex) {
    sup_vec3 normal = array_vec3(mesh->normals, vertex);
    for (uint32_t i = 0; i < mesh->morph_count; i++)
        normal = add_offset(normal, mesh->morphs[i].normals, vertex, mesh->morphs[i].weight);
    return v3_normalize_or(normal, v3(0, 1, 0));
}

void sup_skin_pose(const sup_skinned_mesh *mesh, const sup_matrix *joint_matrices,
                   sup_buffer positions, sup_buffer normals) {
    for (uint32_t vertex = 0; vertex < mesh->vertex_count; vertex++) {
        sup_matrix matrix = blend_joints(mesh, joint_matrices, vertex);
        if (positions.data) {
            sup_dvec3 p = sup_matrix_point(&matrix, morphed_position(mesh, vertex));
            buffer_put_vec3(positions, vertex, v3((float)p.x, (float)p.y, (float)p.z));
        }
        if (normals.data)
            buffer_put_vec3(normals, vertex,
                            sup_matrix_normal(&matrix, morphed_normal(mesh, vertex)));
    }
}

sup_status sup_skin_apply(const sup_skinned_mesh *mesh, const sup_matrix *joint_matrices,
                          uint32_t joint_count, sup_buffer positions, sup_buffer normals,
                          sup_error *error) {
    SUP_REQUIRE(mesh, error);
    SUP_REQUIRE(joint_matrices, error);
    SUP_TRY(sup_skin_check(mesh, joint_count, normals.data != NULL, error));
    sup_skin_pose(mesh, joint_matrices, positions, normals);
    return SUP_OK;
}
