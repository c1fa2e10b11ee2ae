#include "soft/checks.h"

#include "core/error.h"
#include "soft/params.h"
#include <string.h>

static sup_status refuse_pressure(const sup_live_body *body, sup_error *error) {
    const sup_soft_asset_info *info = &body->asset->info;
    if (info->closed_parts > 0)
        return SUP_OK;
    if (body->asset->is_clones)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "clones and rigid bodies cannot hold pressure");
    if (info->boundary_edges > 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                        "pressure needs a closed mesh, and this one has %u boundary edges",
                        info->boundary_edges);
    return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                    "pressure needs a closed mesh, and this one encloses no volume (it has %u "
                    "non-manifold edges)",
                    info->non_manifold_edges);
}

static sup_status check_tear(float tear, sup_error *error) {
    if (tear > 0 && tear < 1)
        return SUP_FAIL(
            error, SUP_ERROR_OUT_OF_RANGE,
            "tear is %g; expected a multiple of the rest length from 1 up, or 0 for none", tear);
    return SUP_OK;
}

static sup_status refuse_tears(const sup_live_body *body, sup_error *error) {
    if (body->asset->is_rigid)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "a rigid body cannot tear, so tear and max_tears must be 0");
    return SUP_OK;
}

static sup_status refuse_beams(const sup_live_body *body, sup_error *error) {
    if (!body->asset->is_clones || body->asset->is_rigid)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "clones.rotation_stiffness must be 0 on a body that is not clones");
    return SUP_OK;
}

static sup_status refuse_backstop(const sup_live_body *body, sup_error *error) {
    if (body->asset->is_lines || body->asset->is_clones)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "skin.backstop must be 0 on a body that is not a surface, which has no "
                        "side that is behind");
    return SUP_OK;
}

sup_status sup_body_check_binding(const sup_live_body *body, const sup_binding *binding,
                                  sup_error *error) {
    if (!binding || !binding->param ||
        (!binding->map && binding->to.keys.count == 0 && binding->to.constant[0] == 0))
        return SUP_OK;
    const sup_param *param = sup_def_find(&sup_soft_body_table, binding->param);
    float value = binding->to.constant[0];
    if (param && !binding->map && binding->to.keys.count == 0 &&
        !(value >= param->min && value <= param->max))
        return SUP_OK; // the table refuses it
    if (binding->map && body->asset->is_rigid)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "%s cannot have a map on a rigid body, which has no springs",
                        binding->param);
    if (strcmp(binding->param, "pressure") == 0)
        return refuse_pressure(body, error);
    if (strcmp(binding->param, "clones.rotation_stiffness") == 0)
        return refuse_beams(body, error);
    if (strcmp(binding->param, "skin.backstop") == 0)
        return refuse_backstop(body, error);
    if (strcmp(binding->param, "tear") != 0)
        return SUP_OK;
    SUP_TRY(refuse_tears(body, error));
    if (body->state && !body->tearing)
        return SUP_FAIL(error, SUP_ERROR_LIMIT,
                        "the body has no room to tear; make it with max_tears above 0");
    return binding->to.keys.count > 0 ? SUP_OK : check_tear(value, error);
}

sup_status sup_body_check_def(const sup_live_body *body, sup_error *error) {
    const sup_soft_body_def *def = &body->def;
    SUP_TRY(check_tear(def->tear, error));
    if (def->tear != 0 || def->max_tears != 0)
        SUP_TRY(refuse_tears(body, error));
    if (def->clones.rotation_stiffness != 0)
        SUP_TRY(refuse_beams(body, error));
    if (def->skin.backstop != 0)
        SUP_TRY(refuse_backstop(body, error));
    if (def->pressure != 0)
        SUP_TRY(refuse_pressure(body, error));
    for (uint32_t i = 0; def->bindings && i < def->binding_count; i++)
        SUP_TRY(sup_body_check_binding(body, &def->bindings[i], error));
    return SUP_OK;
}
