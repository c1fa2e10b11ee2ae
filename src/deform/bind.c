// Ties a deformer to its nodes.
#include "core/error.h"
#include "deform/deformer.h"

static const char *const methods[] = {"linear", "dual_quaternion", NULL};

// clang-format off
static const sup_param rows[] = {
    {SUP_ROW(sup_deformer_def, method, ENUM), 0, "", 0, 1, {0}, methods,
     "`linear` blends as a glTF skin does; `dual_quaternion` keeps its girth in a bend or a twist"},
};
// clang-format on

const sup_def_table sup_deformer_table = {"sup_deformer_def",
                                          sizeof(sup_deformer_def),
                                          SUP_SIZE_THROUGH(sup_deformer_def, second_inverse_bind),
                                          offsetof(sup_deformer_def, transform),
                                          SUP_ROWS(rows),
                                          0};

static sup_status find_inverse_bind(sup_live_deformer *deformer, int k, const sup_matrix *given,
                                    sup_error *error) {
    const char *which = k ? "second_" : "";
    if (given && !matrix_is_finite(given))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "%sinverse_bind is not finite", which);
    if (given) {
        deformer->inverse_binds[k] = *given;
        return SUP_OK;
    }
    sup_matrix mesh = sup_pose_destination(deformer->mount),
               target = sup_pose_destination(deformer->targets[k]), inverse;
    dv3_shift(&mesh.origin, target.origin); // first, so that nothing is lost far from the origin
    target.origin = (sup_dvec3){0, 0, 0};
    if (!sup_matrix_invert(&target, &inverse))
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "%starget has a scale of 0 in the pose that the mesh is bound in", which);
    deformer->inverse_binds[k] = sup_matrix_multiply(&inverse, &mesh);
    return SUP_OK;
}

static sup_status check_targets(const sup_deformer_def *def, sup_error *error) {
    if (!def->target.id)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "the deformer has no target");
    SUP_REQUIRE(def->weights, error);
    if (def->second_target.id)
        SUP_REQUIRE(def->second_weights, error);
    else if (def->second_weights || def->second_inverse_bind)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s needs a second_target",
                        def->second_weights ? "second_weights" : "second_inverse_bind");
    return SUP_OK;
}

sup_status sup_deform_bind(sup_live_deformer *deformer, const sup_deformer_def *def, sup_pose *pose,
                           sup_error *error) {
    SUP_TRY(check_targets(def, error));
    sup_pose_node *mount;
    SUP_TRY(sup_pose_add_node(pose,
                              &(sup_node_def){.parent = def->node, .transform = def->transform},
                              &deformer->pool.allocator, &mount, error));
    deformer->mount = mount;
    for (int k = 0; k < (def->second_target.id ? 2 : 1); k++) {
        SUP_TRY(sup_pose_find(pose, k ? def->second_target : def->target, false,
                              &deformer->targets[k], error));
        deformer->targets[k]->users++;
        SUP_TRY(find_inverse_bind(deformer, k, k ? def->second_inverse_bind : def->inverse_bind,
                                  error));
    }
    return SUP_OK;
}

void sup_deform_unbind(sup_live_deformer *deformer) {
    for (int k = 0; k < 2; k++)
        if (deformer->targets[k])
            deformer->targets[k]->users--;
    if (deformer->mount)
        sup_pose_remove_node(deformer->mount->pose, deformer->mount);
}
