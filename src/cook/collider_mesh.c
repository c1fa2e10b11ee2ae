#include "cook/collider_mesh.h"

#include "collide/doubles.h"
#include "cook/draft.h"
#include "cook/polygons.h"
#include "core/def.h"
#include "core/error.h"
#include "core/points.h"

static sup_status mend(sup_draft *draft, sup_error *error) {
    const sup_mesh *mesh = draft->mesh;
    sup_vec3 *positions;
    SUP_TRY(sup_mesh_check(mesh, &draft->input_triangle_count, error));
    if (mesh_is_lines(mesh))
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "the mesh is of lines; a collider needs faces");
    SUP_TRY(sup_points_copy(mesh->positions, mesh->vertex_count, "the mesh", &draft->scratch,
                            &positions, error));
    size_t sides = (size_t)3 * draft->input_triangle_count;
    draft->positions = positions;
    draft->input_triangles = SUP_TAKE(&draft->scratch, uint32_t, sides);
    if (draft->scratch.failed)
        return SUP_FAIL_MEMORY(error);
    sup_mesh_split_faces(mesh, draft->input_triangles);
    if (!sup_cook_weld(draft) || !sup_cook_mend(draft))
        return SUP_FAIL_MEMORY(error);
    if (draft->triangle_count == 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "none of the mesh's %u faces has any area",
                        mesh->face_count);
    return SUP_OK;
}

// Returns whether the triangles joined to `seed` hold a volume. If so, `inward` tells for each of
// them whether it is wound clockwise.
static bool measure_shell(const sup_draft *draft, uint32_t seed, bool *seen, uint32_t *queue,
                          bool *inward) {
    sup_dvec3 base = d3(draft->positions[draft->corners[(size_t)3 * seed]]);
    double area = 0, volume = 0;
    uint32_t count = 1;
    queue[0] = seed;
    seen[seed] = true;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t *corners = draft->corners + (size_t)3 * queue[i];
        sup_dvec3 normal = d3(draft_normal(draft, corners));
        area += d3_length(normal) / 2;
        volume += d3_dot(normal, dv3_sub(d3(draft->positions[corners[0]]), base)) / 6;
        for (uint32_t side = 3 * queue[i]; side < 3 * queue[i] + 3; side++) {
            uint32_t twin = side_twin(draft, side);
            if (twin == SUP_NONE || side_from(draft, twin) == side_from(draft, side))
                return false;
            if (!seen[twin / 3])
                queue[count++] = twin / 3;
            seen[twin / 3] = true;
        }
    }
    for (uint32_t i = 0; i < count; i++)
        inward[queue[i]] = volume < 0;
    return fabs(volume) > 1e-7 * area * sqrt(area); // a card with two faces has no inside
}

// Numbers the vertices that faces use, and turns closed parts to face outward.
static bool take_triangles(sup_draft *draft, sup_live_collider *collider) {
    uint32_t count = draft->triangle_count, used = 0;
    bool *seen = SUP_TAKE(&draft->scratch, bool, count);
    bool *inward = SUP_TAKE(&draft->scratch, bool, count);
    uint32_t *queue = SUP_TAKE(&draft->scratch, uint32_t, count);
    uint32_t *numbers = SUP_TAKE(&draft->scratch, uint32_t, draft->mesh->vertex_count); // plus 1
    if (draft->scratch.failed)
        return false;
    collider->is_sided = true;
    for (uint32_t t = 0; t < count && collider->is_sided; t++)
        collider->is_sided = seen[t] || measure_shell(draft, t, seen, queue, inward);
    for (uint32_t side = 0; side < 3 * count; side++)
        if (!numbers[draft->corners[side]])
            numbers[draft->corners[side]] = ++used;
    sup_trimesh *mesh = &collider->mesh;
    if (!sup_trimesh_start(mesh, used, count, &collider->pool))
        return false;
    for (uint32_t side = 0; side < 3 * count; side++) {
        uint32_t input = draft->corners[side], t = side / 3;
        mesh->points[numbers[input] - 1] = draft->positions[input];
        mesh->triangles[t].corners[inward[t] ? 2 - side % 3 : side % 3] = numbers[input] - 1;
    }
    if (!collider->deformation)
        return true;
    if (!sup_deformation_start(collider->deformation, mesh, &collider->pool))
        return false;
    for (uint32_t input = 0; input < draft->mesh->vertex_count; input++)
        if (numbers[input])
            collider->deformation->inputs[numbers[input] - 1] = input;
    return true;
}

static sup_status cook_triangles(sup_live_collider *collider, sup_live_skin *skin,
                                 sup_error *error) {
    const sup_mesh *mesh = collider->def.mesh;
    if (skin && skin->mesh.vertex_count != mesh->vertex_count)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH, "the skin has %u vertices and the mesh has %u",
                        skin->mesh.vertex_count, mesh->vertex_count);
    if (skin || collider->def.deforms) {
        collider->deformation = SUP_TAKE(&collider->pool, sup_deformation, 1);
        if (!collider->deformation)
            return SUP_FAIL_MEMORY(error);
        *collider->deformation = (sup_deformation){.skin = skin, .input_count = mesh->vertex_count};
        if (skin)
            skin->users++;
    }
    sup_soft_asset notes = {0};
    sup_draft draft = {mesh, &notes, .scratch = sup_pool_make(&collider->pool.allocator)};
    sup_status status = mend(&draft, error);
    if (status == SUP_OK && !take_triangles(&draft, collider))
        status = SUP_FAIL_MEMORY(error);
    sup_pool_free(&draft.scratch);
    return status;
}

static sup_status cook_hull(sup_live_collider *collider, sup_error *error) {
    const sup_mesh *mesh = collider->def.mesh;
    sup_pool *pool = &collider->pool, scratch = sup_pool_make(&pool->allocator);
    SUP_TRY(SUP_CHECK_RESERVED(mesh, error));
    if (mesh->vertex_count > SUP_MAX_MESH_VERTICES)
        return SUP_FAIL(error, SUP_ERROR_LIMIT, "the mesh has %u vertices; the limit is %u",
                        mesh->vertex_count, SUP_MAX_MESH_VERTICES);
    sup_vec3 *points;
    sup_collider_hull *hull = collider->hull = SUP_TAKE(pool, sup_collider_hull, 1);
    sup_status status =
        sup_points_copy(mesh->positions, mesh->vertex_count, "the mesh", &scratch, &points, error);
    if (status == SUP_OK && !(hull && sup_hull_build(points, mesh->vertex_count, pool, &hull->own)))
        status = SUP_FAIL_MEMORY(error);
    sup_pool_free(&scratch);
    SUP_TRY(status);
    if (hull->own.face_count == 0)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                        "the mesh's %u vertices lie on one line; a hull needs an area",
                        mesh->vertex_count);
    collider->is_sided = hull->own.face_count > 2;
    sup_hull_copy(&hull->own, pool, &hull->scaled);
    sup_trimesh_start_hull(&hull->own, pool, &collider->mesh);
    return SUP_OK;
}

sup_status sup_cook_collider(sup_live_collider *collider, sup_live_skin *skin, sup_error *error) {
    const sup_collider_def *def = &collider->def;
    sup_pool *pool = &collider->pool;
    sup_small_hull room;
    if (def->shape < SUP_COLLIDER_BOX)
        return SUP_OK;
    collider->is_sided = true;
    if (def->shape == SUP_COLLIDER_BOX)
        sup_trimesh_start_hull(sup_hull_box(&room, v3_all(1)), pool, &collider->mesh);
    else if (def->shape == SUP_COLLIDER_HEIGHTFIELD)
        sup_trimesh_start_heights(def->heightfield.heights, def->heightfield.columns,
                                  def->heightfield.rows, def->heightfield.size, pool,
                                  &collider->mesh);
    else if (def->shape == SUP_COLLIDER_CONVEX)
        SUP_TRY(cook_hull(collider, error));
    else
        SUP_TRY(cook_triangles(collider, skin, error));
    if (def->inside && !collider->is_sided)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                        "inside is set, but the mesh is open or flat and has no inside");
    if (pool->failed ||
        !sup_trimesh_finish(&collider->mesh, collider_side(collider), collider->deformation, pool))
        return SUP_FAIL_MEMORY(error);
    collider->middle = v3_lerp(collider->mesh.nodes->low, collider->mesh.nodes->high, 0.5F);
    return SUP_OK;
}
