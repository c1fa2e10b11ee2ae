// Handles, defs, parameter tables and the allocator.
#include "core/def.h"
#include "ledger.h"
#include "rig.h"
#include <stdlib.h>

TEST(a_stale_handle_is_an_error_even_when_its_slot_is_used_again) {
    rig r = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_COTTON);
    assert_fails(SUP_ERROR_STALE_HANDLE, "soft body", sup_soft_body_reset, r.world, r.body);
    rig_start(&r);
    sup_soft_body old = r.body;
    assert_ok(sup_soft_body_destroy, r.world, old);
    rig_start(&r);
    assert_fails(SUP_ERROR_STALE_HANDLE, "destroyed", sup_soft_body_destroy, r.world, old);
    assert_fails(SUP_ERROR_STALE_HANDLE, "collider", sup_collider_destroy, r.world,
                 (sup_collider){UINT64_MAX});
    assert_fails(SUP_ERROR_STALE_HANDLE, "clip", sup_clip_destroy, r.world, (sup_clip){0});
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "world is null", sup_soft_body_reset, NULL, r.body);
    rig other = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_COTTON);
    rig_start(&other);
    assert_fails(SUP_ERROR_STALE_HANDLE, "never made", sup_soft_body_destroy, other.world, old);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "cannot change", sup_world_bind, r.world,
                 &(sup_binding){.param = "step_rate"});
    rig_run(&r, 0.1);
    rig_free(&r);
    rig_free(&other);
}

TEST(handles_keep_their_objects_through_any_churn) {
    sup_world *world = NULL;
    sup_node nodes[50] = {0};
    uint64_t seed = 2;
    assert_ok(sup_world_create, NULL, &world);
    for (int turn = 0; turn < 2000; turn++) {
        int i = (int)random_between(&seed, 0, 50);
        sup_node_def def = sup_node_def_default();
        if (nodes[i].id) {
            assert_ok(sup_node_get_transform, world, nodes[i], &def.transform);
            assert_near(def.transform.position.x, i, 0);
            assert_ok(sup_node_destroy, world, nodes[i]);
            assert_fails(SUP_ERROR_STALE_HANDLE, "node", sup_node_destroy, world, nodes[i]);
            nodes[i].id = 0;
        } else {
            def.transform.position.x = i;
            assert_ok(sup_node_create, world, &def, &nodes[i]);
        }
        if (turn % 97 == 0)
            assert_ok(sup_world_step, world, STEP);
    }
    sup_world_destroy(world);
}

TEST(the_default_body_is_cotton) {
    sup_soft_body_def plain, cotton;
    sup_def_init(SUP_DEF_SOFT_BODY, &plain, sizeof plain);
    sup_def_init(SUP_DEF_SOFT_BODY, &cotton, sizeof cotton);
    for (uint32_t i = 0; sup_param_at(SUP_DEF_SOFT_BODY, i); i++) {
        const sup_param *param = sup_param_at(SUP_DEF_SOFT_BODY, i);
        if (param->flags & SUP_PARAM_PRESET)
            memset((char *)&cotton + param->offset, 1, sizeof(float));
    }
    assert_ok(sup_soft_body_def_material, &cotton, SUP_MATERIAL_COTTON);
    assert_memory_equal(&plain, &cotton, sizeof plain);
}

TEST(every_range_is_enforced_by_name) {
    rig r = rig_make(cube_mesh(1), SUP_MATERIAL_RUBBER);
    r.def.max_tears = 1;
    rig_start(&r);
    const sup_param *param;
    for (uint32_t i = 0; (param = sup_param_at(SUP_DEF_SOFT_BODY, i)); i++) {
        assert_ptr_equal(sup_param_find(SUP_DEF_SOFT_BODY, param->name), param);
        if (param->type == SUP_PARAM_VEC3 || !(param->flags & SUP_PARAM_LIVE))
            continue;
        const float refused[] = {isinf(param->max) ? -INFINITY : 2 * param->max + 1,
                                 param->min - fabsf(param->min) - 1, NAN};
        for (size_t k = 0; k < COUNT_OF(refused); k++)
            assert_fails(SUP_ERROR_OUT_OF_RANGE, param->name, sup_soft_body_set, r.world, r.body,
                         param->name, refused[k]);
    }
    r.def.stretch.stiffness = -2;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "stretch.stiffness is -2; expected 0 to",
                 sup_soft_body_create, r.world, &r.def, &r.body);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "whole number", sup_soft_body_set, r.world, r.body,
                 "substeps", 2.5F);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "no parameter \"stifness\"", sup_soft_body_set,
                 r.world, r.body, "stifness", 1);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "is a vector", sup_soft_body_set, r.world, r.body,
                 "velocity", 1);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "cannot have a map", sup_soft_body_bind, r.world,
                 r.body, &(sup_binding){"drag", .map = &first_row});
    rig_free(&r);
}

// A pinned ball that swings into a floor feels every parameter but those of clones, of inertia, of
// sleep and of other contacts.
static uint64_t hash_with(const sup_param *changed) {
    rig r = rig_make(uv_sphere_mesh(8, 6, 0.5F), SUP_MATERIAL_RUBBER);
    rig_add_floor(&r, 0.5F);
    r.def.transform.position.y = 0.6;
    r.def.shape.frequency = 2;
    r.def.pin = &(sup_map){.kind = SUP_MAP_SPHERE, .from = {0.5F, 0, 0}, .radius = 0.01F};
    r.def.max_tears = 1;
    rig_start(&r);
    bool takes_little =
        changed && changed->type == SUP_PARAM_FLOAT && strcmp(changed->name, "tear") != 0;
    if (changed)
        rig_set(&r, changed->name, takes_little ? 0.015F : 1);
    rig_run(&r, 0.4);
    uint64_t hash = sup_world_hash(r.world);
    rig_free(&r);
    return hash;
}

TEST(every_live_parameter_has_an_effect) {
    uint64_t plain = hash_with(NULL);
    const sup_param *param;
    for (uint32_t i = 0; (param = sup_param_at(SUP_DEF_SOFT_BODY, i)); i++)
        if (param->flags & SUP_PARAM_LIVE && param->type != SUP_PARAM_VEC3 &&
            !strstr(param->name, "clones.") && !strstr(param->name, "inertia.") &&
            !strstr(param->name, "_collision") && strcmp(param->name, "layer") != 0 &&
            !strstr(param->name, "sleep") && hash_with(param) == plain)
            fail_msg("%s changed nothing", param->name);
}

TEST(a_field_added_to_a_struct_would_change_its_size) {
    assert_int_equal(SUP_SIZE_THROUGH(sup_world_def, bindings), sizeof(sup_world_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_node_def, morph_weights), sizeof(sup_node_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_clip_def, replaces), sizeof(sup_clip_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_path_def, start), sizeof(sup_path_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_collider_def, bindings), sizeof(sup_collider_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_soft_body_def, bindings), sizeof(sup_soft_body_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_soft_body_stats, pin_center),
                     sizeof(sup_soft_body_stats));
    assert_int_equal(SUP_SIZE_THROUGH(sup_soft_asset_def, proxy), sizeof(sup_soft_asset_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_skin_def, inverse_binds), sizeof(sup_skin_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_capsule_fit_def, allocator), sizeof(sup_capsule_fit_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_topology, split_from), sizeof(sup_topology));
    assert_int_equal(SUP_SIZE_THROUGH(sup_connector_def, bindings), sizeof(sup_connector_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_connector_stats, force), sizeof(sup_connector_stats));
}

TEST(a_def_must_carry_its_size) {
    sup_world *world = NULL;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "sup_world_def.size is 0", sup_world_create,
                 &(sup_world_def){0}, &world);
    struct {
        sup_world_def def;
        double added_later;
    } newer;
    sup_def_init(SUP_DEF_WORLD, &newer, sizeof newer);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "later version", sup_world_create, &newer.def, &world);
    assert_null(world);
}

TEST(what_is_reserved_for_later_versions_must_be_zero) {
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const sup_mesh plain = {3, {corners, 0}, .face_count = 1, (const uint32_t[]){0, 1, 2}};
    const sup_mesh points = {3, {corners, 0}, .reserved[6] = 1};
    sup_world *world;
    assert_int_equal(sup_world_create(NULL, &world, NULL), SUP_OK);
    sup_soft_body_def body = sup_soft_body_def_default();
    body.mesh = &points;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "mesh.reserved", sup_soft_body_create, world, &body,
                 &(sup_soft_body){0});
    body.mesh = &plain;
    body.pin = &(sup_map){SUP_MAP_SPHERE, .reserved[6] = 1};
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "map.reserved", sup_soft_body_create, world, &body,
                 &(sup_soft_body){0});
    sup_jiggle_def jiggle = sup_jiggle_def_default();
    jiggle.mesh = &points;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "mesh.reserved", sup_jiggle_create, world, &jiggle,
                 &(sup_jiggle){0});
    sup_collider_def hull = sup_collider_def_default();
    hull.shape = SUP_COLLIDER_CONVEX;
    hull.mesh = &points;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "mesh.reserved", sup_collider_create, world, &hull,
                 &(sup_collider){0});
    sup_emitter_def emitter = sup_emitter_def_default();
    emitter.shape.kind = SUP_SHAPE_MESH;
    emitter.shape.mesh = &points;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "mesh.reserved", sup_emitter_create, world, &emitter,
                 &(sup_emitter){0});
    sup_skin_def skin = sup_skin_def_default();
    skin.mesh = &(sup_skinned_mesh){3, {corners, 0}, .reserved[7] = 1};
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "mesh.reserved", sup_skin_create, world, &skin,
                 &(sup_skin){0});
    sup_world_destroy(world);
}

TEST(structs_are_used_only_as_far_as_an_earlier_program_has_them) {
    const float corners[] = {0, 0, 0, 1, 0, 0, 0, 1, 0};
    const sup_mesh mesh = {3, {corners, 0}, .face_count = 1, (const uint32_t[]){0, 1, 2}};
    sup_soft_asset_def def;
    memset(&def, 0xAB, sizeof def);
    sup_def_init(SUP_DEF_SOFT_ASSET, &def, offsetof(sup_soft_asset_def, proxy));
    def.mesh = &mesh;
    sup_scene_writer *writer;
    assert_int_equal(sup_scene_writer_create(NULL, &writer, NULL), SUP_OK);
    assert_int_equal(sup_scene_writer_add(writer, SUP_RECORD_SOFT_ASSET, &def, 1, NULL), SUP_OK);
    sup_scene_writer_destroy(writer);

    sup_particle particle;
    sup_particle_buffers buffers = {.strands.stride = 7};
    sup_particle_buffers_init(&particle, 1, &buffers, offsetof(sup_particle_buffers, strands));
    assert_int_equal(buffers.size, offsetof(sup_particle_buffers, strands));
    assert_ptr_equal(buffers.seeds.data, &particle.seed);
    assert_int_equal(buffers.strands.stride, 7);
}

static sup_status tie_clones(ledger *book, const sup_mesh *mesh, sup_world *world,
                             sup_soft_body body, sup_soft_asset **cooked) {
    sup_soft_asset_def asset = sup_soft_asset_def_default();
    asset.allocator = ledger_allocator(book);
    asset.mode = SUP_MODE_CLONES;
    asset.mesh = asset.clones.mesh = mesh;
    asset.clones.link_distance = 1;
    sup_status status = sup_soft_asset_cook(&asset, cooked, NULL);
    sup_soft_body_def clones = sup_soft_body_def_default();
    clones.asset = *cooked;
    clones.tear = 1;
    sup_connector_def tie = sup_connector_def_default();
    tie.to.body = body;
    status = status ? status : sup_soft_body_create(world, &clones, &tie.body, NULL);
    return status ? status : sup_connector_create(world, &tie, &(sup_connector){0}, NULL);
}

// One of everything that allocates. Stops at the first failure.
static sup_status build_all(ledger *book, const sup_mesh *mesh, sup_world **world,
                            sup_soft_body *body, sup_soft_asset **cooked) {
    sup_keys rising = {.count = 2, .times = (float[]){0, 1}, .values = (float[]){1, 1, 1, 2, 2, 2}};
    sup_world_def world_def = sup_world_def_default();
    world_def.allocator = ledger_allocator(book);
    sup_node_def node = sup_node_def_default();
    node.morph_count = 1;
    sup_soft_body_def def = sup_soft_body_def_default();
    sup_status status = sup_world_create(&world_def, world, NULL);
    status = status ? status : sup_node_create(*world, &node, &def.node, NULL);
    sup_clip_def clip = sup_clip_def_default();
    clip.channels = &(sup_channel){def.node, SUP_PROPERTY_SCALE, rising};
    clip.channel_count = 1;
    status = status ? status : sup_clip_create(*world, &clip, &(sup_clip){0}, NULL);
    sup_collider_def floor = sup_collider_def_default();
    floor.bindings = &(sup_binding){"friction", .to.keys = rising};
    floor.binding_count = 1;
    status = status ? status : sup_collider_create(*world, &floor, &(sup_collider){0}, NULL);
    def.mesh = mesh;
    def.pin = &first_row;
    def.bindings =
        &(sup_binding){"bend.stiffness", .to.keys = rising,
                       .map = &(sup_map){SUP_MAP_DEPTH, .count = 1, .curve = (float[]){0, 1}}};
    def.binding_count = 1;
    sup_skin_def skin = sup_skin_def_default();
    skin.mesh = &(sup_skinned_mesh){mesh->vertex_count, mesh->positions, .influences = 0};
    sup_rest_shape shape = {.weight.constant = {0.5F}};
    status = status ? status : sup_skin_create(*world, &skin, &shape.skin, NULL);
    def.rest_shapes = &shape;
    def.rest_shape_count = 1;
    skin.node = def.node;
    status = status ? status : sup_skin_create(*world, &skin, &def.skin.source, NULL);
    def.skin.backstop = 1;
    def.inertia.local_depth = 0.5F;
    def.tear = 1;
    status = status ? status : sup_soft_body_create(*world, &def, body, NULL);
    return status ? status : tie_clones(book, mesh, *world, *body, cooked);
}

TEST(every_allocation_may_fail_and_nothing_leaks) {
    test_mesh mesh = cube_mesh(1);
    mesh_add_vertex(&mesh, 2, 2, 2);
    sup_status status = SUP_ERROR_OUT_OF_MEMORY;
    for (long fail_at = 1; status != SUP_OK; fail_at++) {
        ledger book = {.fail_at = fail_at};
        sup_world *world = NULL;
        sup_soft_asset *cooked = NULL;
        status = build_all(&book, &mesh.view, &world, &(sup_soft_body){0}, &cooked);
        assert_int_equal(status, book.calls >= fail_at ? SUP_ERROR_OUT_OF_MEMORY : SUP_OK);
        if (world)
            assert_ok(sup_world_step, world, STEP);
        sup_world_destroy(world);
        sup_soft_asset_destroy(cooked);
        assert_int_equal(book.held, 0);
    }
    mesh_free(&mesh);
}

TEST(stepping_reading_and_retuning_allocate_nothing) {
    test_mesh mesh = cube_mesh(1);
    ledger book = {0};
    sup_world *world = NULL;
    sup_soft_body body = {0};
    sup_soft_asset *cooked = NULL;
    assert_int_equal(build_all(&book, &mesh.view, &world, &body, &cooked), SUP_OK);
    long calls = book.calls;
    float points[64][3];
    for (int frame = 1; frame <= 30; frame++) {
        assert_ok(sup_soft_body_set, world, body, "substeps", (float)frame);
        assert_ok(sup_world_step, world, 0.02);
        assert_ok(sup_soft_body_read, world, body, (sup_buffer){*points, 0},
                  (sup_buffer){*points, 0});
    }
    assert_ok(sup_soft_body_reset, world, body);
    assert_int_equal(book.calls, calls);
    sup_world_destroy(world);
    sup_soft_asset_destroy(cooked);
    mesh_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_stale_handle_is_an_error_even_when_its_slot_is_used_again),
        cmocka_unit_test(handles_keep_their_objects_through_any_churn),
        cmocka_unit_test(the_default_body_is_cotton),
        cmocka_unit_test(every_range_is_enforced_by_name),
        cmocka_unit_test(every_live_parameter_has_an_effect),
        cmocka_unit_test(a_field_added_to_a_struct_would_change_its_size),
        cmocka_unit_test(a_def_must_carry_its_size),
        cmocka_unit_test(what_is_reserved_for_later_versions_must_be_zero),
        cmocka_unit_test(structs_are_used_only_as_far_as_an_earlier_program_has_them),
        cmocka_unit_test(every_allocation_may_fail_and_nothing_leaks),
        cmocka_unit_test(stepping_reading_and_retuning_allocate_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
