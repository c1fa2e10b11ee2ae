// Makes and destroys jiggles.
#include "world/jiggles.h"

#include "cook/polygons.h"
#include "core/def.h"
#include "core/error.h"
#include "core/float_mode.h"
#include "core/points.h"
#include "core/weld.h"

static void release(sup_world *world, sup_live_jiggle *jiggle) {
    sup_inertia_release(&jiggle->inertia);
    if (jiggle->skin)
        jiggle->skin->users--;
    if (jiggle->pivot_node)
        jiggle->pivot_node->users--;
    if (jiggle->mount)
        sup_pose_remove_node(&world->pose, jiggle->mount);
    sup_driven_free(&jiggle->params);
    sup_pool_free(&jiggle->pool);
}

static sup_status take_mesh(sup_live_jiggle *jiggle, const sup_mesh *mesh, sup_error *error) {
    SUP_REQUIRE(mesh, error);
    SUP_TRY(SUP_CHECK_RESERVED(mesh, error));
    sup_normals *normals = &jiggle->normals;
    uint32_t count = normals->count = jiggle->count = mesh->vertex_count;
    SUP_TRY(sup_points_check_count(count, error));
    if (mesh->face_count > 0)
        SUP_TRY(sup_mesh_check(mesh, &normals->triangle_count, error));
    SUP_TRY(
        sup_points_copy(mesh->positions, count, "the mesh", &jiggle->pool, &jiggle->rest, error));
    jiggle->welded = sup_weld(jiggle->rest, count, NULL, 0, &jiggle->pool);
    if (!jiggle->welded)
        return SUP_FAIL_MEMORY(error);
    for (uint32_t v = 0; v < count; v++)
        jiggle->rest[v] = jiggle->rest[jiggle->welded[v]];
    if (mesh->face_count == 0 || mesh_is_lines(mesh))
        return SUP_OK;
    normals->triangles = SUP_TAKE(&jiggle->pool, uint32_t, (size_t)3 * normals->triangle_count);
    if (!normals->triangles)
        return SUP_FAIL_MEMORY(error);
    sup_mesh_split_faces(mesh, normals->triangles);
    if (!sup_normals_build(normals, jiggle->rest, jiggle->welded, mesh->normals, &jiggle->pool))
        return SUP_FAIL_MEMORY(error);
    return SUP_OK;
}

// The joint that has the most of the skin's weight.
static sup_status find_main_joint(sup_live_jiggle *jiggle, sup_error *error) {
    const sup_live_skin *skin = jiggle->skin;
    sup_pool scratch = sup_pool_make(&jiggle->pool.allocator);
    double *totals = SUP_TAKE(&scratch, double, skin->joint_count);
    if (!totals)
        return SUP_FAIL_MEMORY(error);
    for (size_t i = 0; i < (size_t)jiggle->count * skin->mesh.influences; i++)
        if (skin->mesh.weights[i] > 0)
            totals[skin->mesh.joints[i]] += skin->mesh.weights[i];
    uint32_t main_joint = 0;
    for (uint32_t j = 1; j < skin->joint_count; j++)
        main_joint = totals[j] > totals[main_joint] ? j : main_joint;
    jiggle->holder = skin->joints[main_joint];
    sup_pool_free(&scratch);
    return SUP_OK;
}

static sup_status take_skin(sup_world *world, sup_live_jiggle *jiggle, sup_error *error) {
    sup_live_skin *skin;
    SUP_TRY(sup_live_skin_find(&world->skins, jiggle->def.skin, &skin, error));
    if (skin->mesh.vertex_count != jiggle->count)
        return SUP_FAIL(error, SUP_ERROR_BAD_MESH,
                        "the skin has %u vertices; expected %u, as the jiggle's mesh has",
                        skin->mesh.vertex_count, jiggle->count);
    if (skin->node != jiggle->mount->parent)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the skin and the jiggle must have the same node");
    jiggle->skin = skin;
    skin->users++;
    if (skin->joint_count == 0)
        return SUP_OK;
    jiggle->holder = jiggle->pivot_node;
    return jiggle->pivot_node == jiggle->mount ? find_main_joint(jiggle, error) : SUP_OK;
}

static sup_status set_up(sup_world *world, const sup_jiggle_def *given, sup_live_jiggle *jiggle,
                         sup_error *error) {
    sup_jiggle_def *def = &jiggle->def;
    sup_pose_node *mount, *pivot_node;
    jiggle->params = (sup_driven){.table = &sup_jiggle_table, .def = def};
    SUP_TRY(sup_def_adopt(&sup_jiggle_table, given, def, error));
    SUP_TRY(take_mesh(jiggle, def->mesh, error));
    sup_world_refresh_pose(world);
    SUP_TRY(sup_pose_find(&world->pose, def->pivot_node, true, &pivot_node, error));
    SUP_TRY(sup_pose_add_mount(&world->pose, def->node, &def->transform, &jiggle->pool.allocator,
                               &mount, error));
    jiggle->holder = jiggle->mount = mount;
    jiggle->pivot_node = pivot_node ? pivot_node : mount;
    jiggle->pivot_node->users++;
    if (def->skin.id)
        SUP_TRY(take_skin(world, jiggle, error));
    SUP_TRY(sup_inertia_make(&jiggle->inertia, &def->inertia, &world->pose, jiggle->holder, error));
    SUP_TRY(sup_jiggle_build(jiggle, world->def.isa, world_step_time(world), error));
    sup_world_reset_jiggle(jiggle);
    return SUP_OK;
}

sup_status sup_jiggle_create(sup_world *world, const sup_jiggle_def *def, sup_jiggle *jiggle,
                             sup_error *error) {
    SUP_REQUIRE(world, error);
    SUP_REQUIRE(jiggle, error);
    SUP_TRY(sup_registry_reserve(&world->jiggles, &world->def.allocator, error));
    sup_live_jiggle *made = SUP_NEW_OWNER(&world->def.allocator, sup_live_jiggle);
    if (!made)
        return SUP_FAIL_MEMORY(error);
    uint64_t host_mode = sup_float_mode_enter();
    sup_status status = leave_with(host_mode, set_up(world, def, made, error));
    if (status == SUP_OK)
        jiggle->id = sup_registry_add(&world->jiggles, made);
    else
        release(world, made);
    return status;
}

sup_status sup_jiggle_destroy(sup_world *world, sup_jiggle jiggle, sup_error *error) {
    sup_live_jiggle *found;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    sup_registry_remove(&world->jiggles, jiggle.id);
    release(world, found);
    return SUP_OK;
}

void sup_world_free_jiggles(sup_world *world) {
    SUP_EACH_OBJECT (sup_live_jiggle, jiggle, &world->jiggles)
        release(world, jiggle);
    sup_pool_free(&world->jiggles.pool);
}
