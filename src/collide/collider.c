#include "collide/collider.h"

#include "core/error.h"
#include "core/math.h"

#define ROW(field, type) SUP_ROW(sup_collider_def, field, type), SUP_KEYABLE
#define FIXED(field, type) SUP_ROW(sup_collider_def, field, type), 0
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
    {FIXED(heightfield.size, VEC3), "m", 0, 1e6F, {1, 1, 1}, NULL,
     "Its sides along x and z, and what its heights are multiplied by"},
    {ROW(friction, FLOAT), "", 0, 100, {0.5F}, NULL,
     "The geometric mean of this and the body's counts"},
    {ROW(restitution, FLOAT), "", 0, 1, {0}, NULL,
     "The share of its speed that a vertex bounces back with; the larger of two counts"},
    {FIXED(inside, BOOL), "", 0, 1, {0}, NULL, "Keeps bodies in, not out"},
    {SUP_ROW(sup_collider_def, layer, UINT), SUP_PARAM_LIVE, "", 0, 31, {0}, NULL,
     "What `collides_with` calls it"},
};
// clang-format on

const sup_def_table sup_collider_table = {"sup_collider_def",
                                          sizeof(sup_collider_def),
                                          SUP_SIZE_THROUGH(sup_collider_def, bindings),
                                          offsetof(sup_collider_def, transform),
                                          SUP_ROWS(rows),
                                          offsetof(sup_collider_def, collides_with)};

static sup_status check_heights(const sup_collider_def *def, sup_error *error) {
    uint32_t columns = def->heightfield.columns, rows_given = def->heightfield.rows;
    sup_vec3 size = def->heightfield.size;
    if (columns < 2 || rows_given < 2)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "the heightfield is %u by %u; expected at least 2 by 2", columns,
                        rows_given);
    if ((uint64_t)columns * rows_given > SUP_MAX_MESH_VERTICES)
        return SUP_FAIL(error, SUP_ERROR_LIMIT,
                        "the heightfield is %u by %u; the limit is %u heights", columns, rows_given,
                        SUP_MAX_MESH_VERTICES);
    if (size.x == 0 || size.z == 0)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "heightfield.size is (%g, %g, %g); expected x and z above 0", size.x,
                        size.y, size.z);
    SUP_REQUIRE(def->heightfield.heights, error);
    for (uint32_t i = 0; i < columns * rows_given; i++)
        if (!(fabsf(def->heightfield.heights[i] * size.y) <= FAR))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                            "the height in column %u of row %u is %g; expected a finite number "
                            "within %g m",
                            i % columns, i / columns, def->heightfield.heights[i], FAR);
    return SUP_OK;
}

sup_status sup_collider_check(const sup_collider_def *def, sup_error *error) {
    if ((uint32_t)def->shape > SUP_COLLIDER_HEIGHTFIELD)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "shape is %u, which names no shape",
                        (uint32_t)def->shape);
    if (def->shape == SUP_COLLIDER_PLANE && v3_largest(def->plane.normal) == 0)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "plane.normal is (0, 0, 0); expected a direction");
    if ((def->shape == SUP_COLLIDER_CONVEX || def->shape == SUP_COLLIDER_MESH) && !def->mesh)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "mesh is null; this shape needs one");
    if (def->shape != SUP_COLLIDER_MESH && (def->skin.id || def->deforms))
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "only a SUP_COLLIDER_MESH can have a skin or deform");
    if (def->skin.id && def->deforms)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "skin and deforms are both set; expected one of them");
    return def->shape == SUP_COLLIDER_HEIGHTFIELD ? check_heights(def, error) : SUP_OK;
}

// Its matrix without the rotation and the origin.
static sup_matrix scale_of(const sup_placement *at) {
    sup_quat back = quat_conjugate(at->rotation);
    return (sup_matrix){quat_rotate(back, at->matrix.x),
                        quat_rotate(back, at->matrix.y),
                        quat_rotate(back, at->matrix.z),
                        {0, 0, 0}};
}

// Taking a matrix apart is much of the cost of a collider that a host moves.
static sup_quat rotation_of(const sup_pose_node *mount) {
    sup_vec3 scale = mount->local.scale;
    if (!mount->parent && scale.x > 0 && scale.y > 0 && scale.z > 0)
        return mount->local.rotation;
    return sup_transform_from_matrix(&mount->matrix).rotation;
}

static sup_placement place_at(const sup_live_collider *collider, const sup_matrix *matrix,
                              sup_quat rotation) {
    const sup_collider_def *def = &collider->def;
    sup_vec3 scales = matrix_scales(matrix);
    float scale = v3_largest(scales);
    sup_placement at = {.rotation = rotation, .matrix = *matrix, .inside = def->inside};
    switch (def->shape) {
    case SUP_COLLIDER_PLANE: {
        sup_vec3 normal = v3_normalize_or(def->plane.normal, v3(0, 1, 0));
        at.center = sup_matrix_point(matrix, v3_scale(normal, def->plane.offset));
        at.extent = sup_matrix_normal(matrix, def->inside ? v3_scale(normal, -1) : normal);
        at.inside = false;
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
    default: {
        const sup_trimesh_node *root = collider->mesh.nodes;
        sup_matrix unturned = scale_of(&at);
        at.center = sup_matrix_point(matrix, collider->middle);
        at.extent = matrix_half_size(&unturned, v3_max(v3_sub(root->high, collider->middle),
                                                       v3_sub(collider->middle, root->low)));
    }
    }
    return at;
}

sup_placement sup_collider_place(const sup_live_collider *collider) {
    return place_at(collider, &collider->mount->matrix, rotation_of(collider->mount));
}

void sup_collider_go_on(sup_live_collider *collider, sup_placement to) {
    sup_matrix from = collider->after.matrix;
    collider->has_leapt = !sup_pose_follow_scale_jump(collider->mount, &from);
    if (collider->has_leapt)
        collider->before = to;
    else if (collider->mount->scale_jumped)
        collider->before = place_at(collider, &from, sup_transform_from_matrix(&from).rotation);
    else
        collider->before = collider->after;
    collider->after = to;
}

static void scale_hull(sup_live_collider *collider) {
    sup_collider_hull *hull = collider->hull;
    sup_matrix scale = scale_of(&collider->after);
    sup_vec3 lengths = matrix_scales(&scale);
    float least = 1e-5F * max_f(v3_largest(lengths), 1e-3F);
    if (!(fabsf(sup_matrix_determinant(&scale)) > least * least * v3_largest(lengths))) {
        lengths = v3_max(lengths, v3_all(least)); // a hull cannot be quite flat
        scale = sup_matrix_from_transform(&(sup_transform){{0, 0, 0}, {0, 0, 0, 1}, lengths});
    }
    // Turning changes the axes by rounding alone.
    if (v3_distance(scale.x, hull->scale[0]) <= 2e-6F * lengths.x &&
        v3_distance(scale.y, hull->scale[1]) <= 2e-6F * lengths.y &&
        v3_distance(scale.z, hull->scale[2]) <= 2e-6F * lengths.z)
        return;
    matrix_store_axes(hull->scale, &scale);
    scale.origin = sup_matrix_point(&scale, v3_scale(collider->middle, -1));
    sup_hull_transform(&hull->own, &scale, &hull->scaled);
}

static sup_region bounds_at(const sup_live_collider *collider, const sup_placement *at) {
    if (collider->def.shape == SUP_COLLIDER_PLANE || at->inside)
        return region_about((sup_dvec3){0, 0, 0}, v3_all(INFINITY));
    sup_dvec3 center = at->center;
    sup_vec3 half = v3_add(v3_abs(at->extent), v3_all(max_f(at->radius, at->end_radius)));
    if (collider->def.shape == SUP_COLLIDER_BOX) {
        sup_matrix turn = matrix_of_quat(at->rotation);
        half = matrix_half_size(&turn, at->extent);
    } else if (!collider_is_simple(collider)) {
        const sup_trimesh_node *root = collider->mesh.nodes;
        center = sup_matrix_point(&at->matrix, v3_lerp(root->low, root->high, 0.5F));
        half = matrix_half_size(&at->matrix, v3_scale(v3_sub(root->high, root->low), 0.5F));
    }
    // Scales upon scales may overflow, and the tree must stay in order all the same.
    bool is_finite = v3_is_finite(half) && v3_is_finite(dv3_round(center));
    return is_finite ? region_about(center, half) : (sup_region){0};
}

// How far its turning may carry it out of the bounds of its two ends: the height of an arc.
static float bulge_of(const sup_live_collider *collider) {
    const sup_placement *a = &collider->before, *b = &collider->after;
    if (collider->def.shape < SUP_COLLIDER_BOX)
        return v3_distance(a->extent, b->extent) / 2;
    sup_quat p = a->rotation, q = b->rotation;
    float cosine = fabsf(p.x * q.x + p.y * q.y + p.z * q.z + p.w * q.w);
    return max_f(1 - cosine, 0) * max_f(placement_reach(a), placement_reach(b));
}

static sup_vec3 travel_of(const sup_live_collider *collider) {
    sup_vec3 travel = dv3_relative(collider->after.center, collider->before.center);
    return v3_largest(travel) < FAR ? travel : v3_all(0);
}

static void sweep(sup_live_collider *collider, sup_broad *broad) {
    if (collider->hull)
        scale_hull(collider);
    sup_region ends =
        region_join(bounds_at(collider, &collider->before), bounds_at(collider, &collider->after));
    collider->swept = region_grown(ends, min_f(bulge_of(collider), FAR));
    if (collider->leaf)
        sup_broad_move(broad, collider->leaf, collider->swept, travel_of(collider));
    else
        collider->leaf = sup_broad_add(broad, collider, collider->swept);
}

// It changes though its mount stands still.
static bool is_restless(const sup_live_collider *collider) {
    const sup_deformation *deformation = collider->deformation;
    return collider->params.drivers ||
           (deformation && (deformation->skin || deformation->is_moving));
}

void sup_collider_settle(sup_live_collider *collider, sup_broad *broad) {
    if (collider->deformation)
        sup_deformation_settle(collider->deformation, &collider->mesh);
    collider->has_leapt = false;
    collider->before = collider->after = collider->shown = sup_collider_place(collider);
    sweep(collider, broad);
    if (is_restless(collider))
        sup_pose_wake(collider->mount);
}

void sup_collider_advance(sup_live_collider *collider, sup_broad *broad, double time,
                          double progress) {
    sup_driven_update(&collider->params, time);
    if (collider->deformation)
        sup_deformation_advance(collider->deformation, &collider->mesh, progress,
                                !collider->mount->scale_jumped);
    sup_collider_go_on(collider, sup_collider_place(collider));
    sweep(collider, broad);
}

void sup_collider_end_update(sup_live_collider *collider, sup_broad *broad, bool ends_on_step) {
    if (is_restless(collider))
        sup_pose_wake(collider->mount);
    if (collider->deformation)
        sup_deformation_end_update(collider->deformation, &collider->mesh);
    if (ends_on_step && matrices_equal(&collider->mount->matrix, &collider->after.matrix)) {
        collider->shown = collider->after;
        return;
    }
    collider->shown = sup_collider_place(collider);
    sup_region shown = bounds_at(collider, &collider->shown);
    if (collider->deformation) // which reading carries on
        shown = region_grown(shown, min_f(collider_deforming(collider), FAR));
    sup_broad_move(broad, collider->leaf, region_join(collider->swept, shown), travel_of(collider));
}

void sup_collider_shift_origin(sup_live_collider *collider, sup_dvec3 origin) {
    sup_placement *placements[] = {&collider->before, &collider->after, &collider->shown};
    for (int i = 0; i < 3; i++) {
        dv3_shift(&placements[i]->center, origin);
        dv3_shift(&placements[i]->matrix.origin, origin);
    }
    region_shift(&collider->swept, origin);
}

// A box's mesh is a cube from -1 to 1.
static sup_matrix box_matrix(const sup_placement *at) {
    return sup_matrix_from_transform(&(sup_transform){at->center, at->rotation, at->extent});
}

sup_mesh_motion sup_collider_mesh(const sup_live_collider *collider) {
    const sup_trimesh *mesh = &collider->mesh;
    if (mesh->triangle_count == 0)
        return (sup_mesh_motion){0};
    sup_mesh_motion motion = {
        mesh,
        {collider->deformation ? collider->deformation->start : mesh->points, mesh->points},
        {collider->before.matrix, collider->after.matrix},
        collider_side(collider)};
    if (collider->def.shape == SUP_COLLIDER_BOX) {
        motion.matrices[0] = box_matrix(&collider->before);
        motion.matrices[1] = box_matrix(&collider->after);
    } else if (sup_matrix_determinant(&motion.matrices[1]) < 0) {
        motion.facing = -motion.facing;
    }
    return motion;
}
