#include "pose/live_skin.h"

#include "core/error.h"
#include "core/math.h"
#include "core/points.h"
#include "pose/skin.h"

const sup_def_table sup_skin_table = {.name = "sup_skin_def",
                                      .size = sizeof(sup_skin_def),
                                      .first_size = SUP_SIZE_THROUGH(sup_skin_def, inverse_binds)};

static sup_status copy_points(sup_live_skin *skin, sup_array *points, const char *name,
                              sup_error *error) {
    sup_vec3 *copy;
    SUP_TRY(sup_points_copy(*points, skin->mesh.vertex_count, name, &skin->pool, &copy, error));
    *points = (sup_array){&copy->x, 0};
    return SUP_OK;
}

static sup_status copy_mesh(sup_live_skin *skin, const sup_skin_def *def, sup_error *error) {
    sup_skinned_mesh *mesh = &skin->mesh;
    sup_pool *pool = &skin->pool;
    *mesh = *def->mesh;
    mesh->normals.data = NULL;
    mesh->influences = def->joint_count > 0 ? mesh->influences : 0;
    SUP_TRY(sup_skin_check(mesh, max_u(def->joint_count, 1), false, error));
    size_t influences = (size_t)mesh->vertex_count * mesh->influences;
    mesh->joints = sup_pool_copy(pool, mesh->joints, influences, sizeof *mesh->joints);
    mesh->weights = sup_pool_copy(pool, mesh->weights, influences, sizeof *mesh->weights);
    mesh->morphs = skin->morphs =
        sup_pool_copy(pool, mesh->morphs, mesh->morph_count, sizeof *mesh->morphs);
    skin->positions = SUP_TAKE(pool, sup_vec3, mesh->vertex_count);
    if (pool->failed)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < mesh->morph_count; i++)
        if (skin->morphs[i].positions.data)
            SUP_TRY(copy_points(skin, &skin->morphs[i].positions, "a morph", error));
    return copy_points(skin, &mesh->positions, "the mesh", error);
}

static bool matrix_is_finite(const sup_matrix *m) {
    return v3_is_finite(m->x) && v3_is_finite(m->y) && v3_is_finite(m->z) &&
           v3_is_finite(dv3_round(m->origin));
}

static sup_status take_joints(sup_live_skin *skin, const sup_skin_def *def, const sup_pose *pose,
                              sup_error *error) {
    if (def->joint_count > 0) {
        SUP_REQUIRE(def->joints, error);
        SUP_REQUIRE(def->inverse_binds, error);
    }
    skin->joints = SUP_TAKE(&skin->pool, sup_pose_node *, def->joint_count);
    skin->matrices = SUP_TAKE(&skin->pool, sup_matrix, max_u(def->joint_count, 1));
    skin->inverse_binds =
        sup_pool_copy(&skin->pool, def->inverse_binds, def->joint_count, sizeof(sup_matrix));
    if (skin->pool.failed)
        return SUP_FAIL_MEMORY(error);
    skin->matrices[0] = sup_matrix_identity();
    for (uint32_t j = 0; j < def->joint_count; j++) {
        if (!matrix_is_finite(&def->inverse_binds[j]))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "inverse bind %u is not finite", j);
        SUP_TRY(sup_pose_find(pose, def->joints[j], false, &skin->joints[j], error));
        skin->joints[skin->joint_count++]->users++;
    }
    return SUP_OK;
}

sup_status sup_live_skin_build(sup_live_skin *skin, const sup_skin_def *def, const sup_pose *pose,
                               sup_error *error) {
    SUP_REQUIRE(def->mesh, error);
    SUP_TRY(sup_pose_find(pose, def->node, true, &skin->node, error));
    if (skin->node)
        skin->node->users++;
    SUP_TRY(copy_mesh(skin, def, error));
    SUP_TRY(take_joints(skin, def, pose, error));
    sup_live_skin_follow(skin);
    return SUP_OK;
}

void sup_live_skin_release(sup_live_skin *skin) {
    if (skin->node)
        skin->node->users--;
    for (uint32_t j = 0; j < skin->joint_count; j++)
        skin->joints[j]->users--;
    sup_pool_free(&skin->pool);
}

static bool may_move(const sup_live_skin *skin) {
    for (uint32_t j = 0; j < skin->joint_count; j++)
        if (skin->joints[j]->awake)
            return true;
    return skin->version == 0 || (skin->node && skin->node->awake);
}

// Returns whether any has changed. Under a node that is scaled to nothing, none does.
static bool take_matrices(sup_live_skin *skin) {
    sup_matrix space = skin->node ? skin->node->matrix : sup_matrix_identity(), undo;
    sup_dvec3 origin = space.origin; // taken off first, while it is still a double
    space.origin = (sup_dvec3){0, 0, 0};
    if (!sup_matrix_invert(&space, &undo))
        return false;
    bool changed = false;
    for (uint32_t j = 0; j < skin->joint_count; j++) {
        sup_matrix matrix = sup_matrix_multiply(&skin->joints[j]->matrix, &skin->inverse_binds[j]);
        matrix.origin = dv3_sub(matrix.origin, origin);
        matrix = sup_matrix_multiply(&undo, &matrix);
        changed = changed || !matrices_equal(&matrix, &skin->matrices[j]);
        skin->matrices[j] = matrix;
    }
    return changed;
}

void sup_live_skin_follow(sup_live_skin *skin) {
    if (!may_move(skin))
        return;
    bool changed = take_matrices(skin) || skin->version == 0;
    uint32_t driven = skin->node ? min_u(skin->node->morph_count, skin->mesh.morph_count) : 0;
    for (uint32_t i = 0; i < driven; i++) {
        changed = changed || skin->morphs[i].weight != skin->node->weights[i];
        skin->morphs[i].weight = skin->node->weights[i];
    }
    if (!changed)
        return;
    skin->version++;
    sup_skin_pose(&skin->mesh, skin->matrices, (sup_buffer){&skin->positions->x, 0},
                  (sup_buffer){0});
}

void sup_live_skin_notice_teleport(sup_live_skin *skin) {
    bool node_went = skin->node && skin->node->teleported;
    for (uint32_t j = 0; j < skin->joint_count; j++)
        if (skin->joints[j]->teleported != node_went)
            skin->jumped_at = skin->version + 1;
}

sup_status sup_live_skin_find(const sup_registry *skins, sup_skin handle, sup_live_skin **skin,
                              sup_error *error) {
    *skin = sup_registry_find(skins, handle.id);
    if (!*skin)
        return SUP_FAIL(error, SUP_ERROR_STALE_HANDLE, "the skin was destroyed, or never made");
    return SUP_OK;
}
