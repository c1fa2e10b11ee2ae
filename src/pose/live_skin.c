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
    sup_morph *morphs = sup_pool_copy(pool, mesh->morphs, mesh->morph_count, sizeof *morphs);
    mesh->morphs = morphs;
    if (pool->failed)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t i = 0; i < mesh->morph_count; i++)
        if (morphs[i].positions.data)
            SUP_TRY(copy_points(skin, &morphs[i].positions, "a morph", error));
    return copy_points(skin, &mesh->positions, "the mesh", error);
}

static sup_status take_joints(sup_live_skin *skin, const sup_skin_def *def, const sup_pose *pose,
                              sup_error *error) {
    if (def->joint_count > 0) {
        SUP_REQUIRE(def->joints, error);
        SUP_REQUIRE(def->inverse_binds, error);
    }
    skin->joints = SUP_TAKE(&skin->pool, sup_pose_node *, def->joint_count);
    skin->inverse_binds =
        sup_pool_copy(&skin->pool, def->inverse_binds, def->joint_count, sizeof(sup_matrix));
    if (skin->pool.failed)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t j = 0; j < def->joint_count; j++) {
        if (!matrix_is_finite(&def->inverse_binds[j]))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "inverse bind %u is not finite", j);
        SUP_TRY(sup_pose_find(pose, def->joints[j], false, &skin->joints[j], error));
        skin->joints[skin->joint_count++]->users++;
    }
    return SUP_OK;
}

static void pose_shape(const sup_live_skin *skin, const sup_skin_shape *shape) {
    sup_skinned_mesh mesh = skin->mesh;
    mesh.morphs = shape->morphs;
    sup_skin_pose(&mesh, shape->matrices, (sup_buffer){&shape->positions->x, 0}, (sup_buffer){0});
}

static sup_status make_shape(sup_live_skin *skin, sup_skin_shape *shape, sup_error *error) {
    const sup_skinned_mesh *mesh = &skin->mesh;
    shape->matrices = SUP_TAKE(&skin->pool, sup_matrix, max_u(skin->joint_count, 1));
    shape->morphs = sup_pool_copy(&skin->pool, mesh->morphs, mesh->morph_count, sizeof(sup_morph));
    shape->positions = SUP_TAKE(&skin->pool, sup_vec3, mesh->vertex_count);
    if (skin->pool.failed)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t j = 0; j < max_u(skin->joint_count, 1); j++)
        shape->matrices[j] = sup_matrix_identity();
    pose_shape(skin, shape);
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
    SUP_TRY(make_shape(skin, &skin->at_step, error));
    SUP_TRY(make_shape(skin, &skin->at_clock, error));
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

// Whether the nodes put it in another shape, which it then `takes` the matrices and weights of.
// Under a node that is scaled to nothing, the matrices stay.
static bool differs(const sup_live_skin *skin, const sup_skin_shape *shape, bool takes) {
    sup_matrix space = skin->node ? skin->node->matrix : sup_matrix_identity(), undo;
    sup_dvec3 origin = space.origin; // taken off first, while it is still a double
    space.origin = (sup_dvec3){0, 0, 0};
    uint32_t joints = sup_matrix_invert(&space, &undo) ? skin->joint_count : 0;
    bool changed = false;
    for (uint32_t j = 0; j < joints && (takes || !changed); j++) {
        sup_matrix matrix = sup_matrix_multiply(&skin->joints[j]->matrix, &skin->inverse_binds[j]);
        matrix.origin = dv3_sub(matrix.origin, origin);
        matrix = sup_matrix_multiply(&undo, &matrix);
        changed = changed || !matrices_equal(&matrix, &shape->matrices[j]);
        if (takes)
            shape->matrices[j] = matrix;
    }
    uint32_t driven = skin->node ? min_u(skin->node->morph_count, skin->mesh.morph_count) : 0;
    for (uint32_t i = 0; i < driven; i++) {
        changed = changed || shape->morphs[i].weight != skin->node->weights[i];
        if (takes)
            shape->morphs[i].weight = skin->node->weights[i];
    }
    return changed;
}

bool sup_live_skin_swings(const sup_live_skin *skin, const struct sup_live_chain *chain) {
    bool swings = node_swings(skin->node, chain);
    for (uint32_t j = 0; j < skin->joint_count && !swings; j++)
        swings = node_swings(skin->joints[j], chain);
    return swings;
}

void sup_live_skin_follow(sup_live_skin *skin) {
    if (!may_move(skin) || !(differs(skin, &skin->at_step, true) || skin->version == 0))
        return;
    skin->version++;
    pose_shape(skin, &skin->at_step);
}

const sup_skin_shape *sup_live_skin_now(sup_live_skin *skin) {
    if (!may_move(skin) || !differs(skin, &skin->at_step, false))
        return &skin->at_step;
    if (differs(skin, &skin->at_clock, true))
        pose_shape(skin, &skin->at_clock);
    return &skin->at_clock;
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
