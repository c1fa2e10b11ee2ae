#include "collide/collider.h"

#include "core/error.h"
#include "core/math.h"

#define ROW(field, type) SUP_ROW(sup_collider_def, field, type), SUP_KEYABLE
#define FAR 1e9F

// clang-format off
static const sup_param rows[] = {
    {ROW(plane.normal, VEC3), "", -FAR, FAR, {0, 1, 0}, NULL, "Points out of the solid side"},
    {ROW(plane.offset, FLOAT), "m", -FAR, FAR, {0}, NULL, "From the origin along the normal"},
    {ROW(sphere.center, VEC3), "m", -FAR, FAR, {0}, NULL, "The sphere's centre"},
    {ROW(sphere.radius, FLOAT), "m", 0, 1e6F, {0.5F}, NULL, "The sphere's radius"},
    {ROW(capsule.from, VEC3), "m", -FAR, FAR, {0, -0.5F, 0}, NULL, "The centre of one end"},
    {ROW(capsule.to, VEC3), "m", -FAR, FAR, {0, 0.5F, 0}, NULL, "The centre of the other end"},
    {ROW(capsule.radius, FLOAT), "m", 0, 1e6F, {0.25F}, NULL, "The radius at `from`"},
    {ROW(capsule.end_radius, FLOAT), "m", 0, 1e6F, {0}, NULL,
     "The radius at `to`; 0 is the same as `radius`"},
    {ROW(box.center, VEC3), "m", -FAR, FAR, {0}, NULL, "The box's centre"},
    {ROW(box.size, VEC3), "m", 0, 1e6F, {1, 1, 1}, NULL, "The whole lengths of its sides"},
    {ROW(friction, FLOAT), "", 0, 100, {0.5F}, NULL,
     "The geometric mean of this and the body's counts"},
    {ROW(restitution, FLOAT), "", 0, 1, {0}, NULL,
     "The share of its speed that a vertex bounces back with; the larger of two counts"},
};
// clang-format on

const sup_def_table sup_collider_table = {"sup_collider_def",
                                          sizeof(sup_collider_def),
                                          SUP_SIZE_THROUGH(sup_collider_def, bindings),
                                          offsetof(sup_collider_def, transform),
                                          SUP_ROWS(rows),
                                          offsetof(sup_collider_def, collides_with)};

sup_status sup_collider_check(const sup_collider_def *def, sup_error *error) {
    if ((uint32_t)def->shape > SUP_COLLIDER_BOX)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "shape is %u, which names no shape",
                        (uint32_t)def->shape);
    if (def->shape == SUP_COLLIDER_PLANE && v3_largest(def->plane.normal) == 0)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "plane.normal is (0, 0, 0); expected a direction");
    return SUP_OK;
}

sup_placement sup_collider_place(const sup_live_collider *collider) {
    const sup_collider_def *def = &collider->def;
    const sup_matrix *matrix = &collider->mount->matrix;
    sup_vec3 scales = matrix_scales(matrix);
    float scale = v3_largest(scales);
    sup_placement at = {.rotation = sup_transform_from_matrix(matrix).rotation};
    switch (def->shape) {
    case SUP_COLLIDER_PLANE: {
        sup_vec3 normal = v3_normalize_or(def->plane.normal, v3(0, 1, 0));
        at.center = sup_matrix_point(matrix, v3_scale(normal, def->plane.offset));
        at.extent = sup_matrix_normal(matrix, normal);
        break;
    }
    case SUP_COLLIDER_SPHERE:
        at.center = sup_matrix_point(matrix, def->sphere.center);
        at.radius = at.end_radius = def->sphere.radius * scale;
        break;
    case SUP_COLLIDER_CAPSULE: {
        sup_vec3 half = v3_scale(v3_sub(def->capsule.to, def->capsule.from), 0.5F);
        at.center = sup_matrix_point(matrix, v3_add(def->capsule.from, half));
        at.extent = matrix_direction(matrix, half);
        at.radius = def->capsule.radius * scale;
        at.end_radius = def->capsule.end_radius > 0 ? def->capsule.end_radius * scale : at.radius;
        break;
    }
    case SUP_COLLIDER_BOX:
        at.center = sup_matrix_point(matrix, def->box.center);
        at.extent = v3_scale(v3_multiply(def->box.size, scales), 0.5F);
        break;
    }
    return at;
}

void sup_collider_settle(sup_live_collider *collider) {
    collider->before = collider->after = collider->shown = sup_collider_place(collider);
}

void sup_collider_advance(sup_live_collider *collider, double time) {
    sup_driven_update(&collider->params, time);
    collider->before = collider->after;
    collider->after = sup_collider_place(collider);
    // What a scaled or mirrored character wears jumps with it, so its colliders must not sweep.
    if (collider->mount->scale_jumped)
        collider->before = collider->after;
}
