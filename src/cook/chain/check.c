// Refuses a skeleton that cannot be cooked.
#include "cook/chain/draft.h"

#define FARTHEST 1e6F // m
#define MAX_VRM_COLLIDERS 4096U
#define MAX_LISTED_COLLIDERS 1048576U

static bool is_within(float value, float low, float high) {
    return value >= low && value <= high;
}

static bool is_place(sup_vec3 a) {
    return v3_is_finite(a) && v3_largest(a) <= FARTHEST;
}

static sup_status check_joint(const sup_chain_asset_def *def, uint32_t j, sup_error *error) {
    sup_error cause;
    if (def->parents[j] != SUP_NO_JOINT && def->parents[j] >= j)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "joint %u has the parent %u; expected an earlier joint, or SUP_NO_JOINT", j,
                        def->parents[j]);
    if (sup_transform_check(&def->rest[j], &cause) != SUP_OK)
        return SUP_FAIL(error, cause.status, "joint %u at rest: %s", j, cause.message);
    return SUP_OK;
}

sup_status sup_chain_check_skeleton(const sup_chain_asset_def *def, sup_error *error) {
    if (def->joint_count > SUP_MAX_JOINTS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "joint_count is %u; the limit is %u",
                        def->joint_count, SUP_MAX_JOINTS);
    if (!def->root_count == !def->vrm_joint_count)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "a chain asset needs either roots or VRM joints");
    if (def->root_count ? def->vrm_collider_count > 0 : def->tail != 0 || def->links)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "tail and links go with roots, and VRM colliders with VRM joints");
    SUP_REQUIRE(def->parents, error);
    SUP_REQUIRE(def->rest, error);
    for (uint32_t j = 0; j < def->joint_count; j++)
        SUP_TRY(check_joint(def, j, error));
    if (def->root_count > 0)
        SUP_REQUIRE(def->roots, error);
    for (uint32_t i = 0; i < def->root_count; i++)
        if (def->roots[i] >= def->joint_count)
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                            "root %u is joint %u, but there are %u joints", i, def->roots[i],
                            def->joint_count);
    return SUP_OK;
}

// The name of the first field that is wrong, or null.
static const char *fault_of_collider(const sup_chain_asset_def *def, const sup_vrm_collider *c) {
    if ((uint32_t)c->shape > SUP_VRM_PLANE)
        return "shape";
    if (c->joint >= def->joint_count)
        return "joint";
    if (!words_are_zero(c->reserved, sizeof c->reserved))
        return "reserved space";
    if (!is_place(c->offset) || !is_place(c->tail))
        return "offset or tail";
    if (!is_place(c->normal) || (c->shape == SUP_VRM_PLANE && v3_largest(c->normal) == 0))
        return "normal";
    return is_within(c->radius, 0, FARTHEST) ? NULL : "radius";
}

static const char *fault_of_limit(const sup_vrm_joint *s) {
    sup_quat q = s->limit_rotation;
    if ((uint32_t)s->limit > SUP_VRM_SPHERICAL)
        return "limit";
    if (!is_within(s->limit_angle, 0, INFINITY) || !is_within(s->limit_yaw, 0, INFINITY))
        return "limit_angle or limit_yaw";
    return is_place(v3(q.x, q.y, q.z)) && isfinite(q.w) ? NULL : "limit_rotation";
}

static const char *fault_of_spring(const sup_chain_asset_def *def, const sup_vrm_joint *s) {
    if (s->joint >= def->joint_count)
        return "joint";
    if (s->center != SUP_NO_JOINT && s->center >= def->joint_count)
        return "center";
    if (!words_are_zero(s->reserved, sizeof s->reserved))
        return "reserved space";
    if (!is_place(s->tail) || !is_place(s->gravity_dir))
        return "tail or gravity_dir";
    if (!is_within(s->stiffness, 0, FARTHEST) || !is_within(s->gravity_power, -FARTHEST, FARTHEST))
        return "stiffness or gravity_power";
    if (!is_within(s->drag_force, 0, 1) || !is_within(s->hit_radius, 0, FARTHEST))
        return "drag_force or hit_radius";
    for (uint32_t i = 0; i < s->collider_count; i++)
        if (!s->colliders || s->colliders[i] >= def->vrm_collider_count)
            return "list of colliders";
    return fault_of_limit(s);
}

sup_status sup_chain_check_springs(const sup_chain_asset_def *def, sup_error *error) {
    if (def->vrm_collider_count > MAX_VRM_COLLIDERS)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "vrm_collider_count is %u; the limit is %u",
                        def->vrm_collider_count, MAX_VRM_COLLIDERS);
    SUP_REQUIRE(def->vrm_joints, error);
    if (def->vrm_collider_count > 0)
        SUP_REQUIRE(def->vrm_colliders, error);
    for (uint32_t i = 0; i < def->vrm_collider_count; i++) {
        const char *fault = fault_of_collider(def, &def->vrm_colliders[i]);
        if (fault)
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                            "the %s of VRM collider %u is out of range", fault, i);
    }
    uint64_t listed = 0;
    for (uint32_t i = 0; i < def->vrm_joint_count; i++) {
        listed += def->vrm_joints[i].collider_count;
        if (listed > MAX_LISTED_COLLIDERS)
            return SUP_FAIL(error, SUP_ERROR_LIMIT,
                            "the VRM joints list more than %u colliders between them",
                            MAX_LISTED_COLLIDERS);
        const char *fault = fault_of_spring(def, &def->vrm_joints[i]);
        if (fault)
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "the %s of VRM joint %u is out of range",
                            fault, i);
    }
    return SUP_OK;
}
