// Chains on nodes, and what their calls refuse.
#include "chain/asset.h"
#include "core/def.h"
#include "ledger.h"
#include "obstacles.h"
#include "tassel.h"

// Gives each joint a node below `parent`.
static void give_nodes(tassel *t, sup_node parent, sup_node *nodes) {
    for (uint32_t j = 0; j < t->recipe.joint_count; j++) {
        sup_node_def def = sup_node_def_default();
        def.parent = t->parents[j] == SUP_NO_JOINT ? parent : nodes[t->parents[j]];
        def.transform = t->rest[j];
        assert_ok(sup_node_create, t->world, &def, &nodes[j]);
    }
    t->def.node = parent;
    t->def.joints = nodes;
}

static sup_dvec3 place_of(sup_world *world, sup_node node) {
    sup_matrix matrix;
    assert_ok(sup_node_get_matrix, world, node, &matrix);
    return matrix.origin;
}

TEST(it_turns_its_nodes_as_it_would_its_own_joints_and_gives_them_back) {
    tassel *t = tassel_of_five(), *twin = tassel_of_five();
    sup_node nodes[6];
    give_nodes(t, t->rider.nodes[BONE], nodes);
    t->rider.routes[ROOT] = twin->rider.routes[ROOT] = (route){.sway = 0.5F, .spin = 90};
    float swing = 0;
    for (int frame = 0; frame < 100; frame++) {
        swing = max_f(largest_gap(t->tips, t->first_tips, 5), swing);
        assert_below(tassels_compare(t, twin, 1, frame % 3 ? 0.007 : 0.03).gap, 1e-5);
        assert_below(v3_length(dv3_relative(place_of(t->world, nodes[5]), twin->bones[4].to)),
                     1e-5);
    }
    assert_above(swing, 0.05);
    assert_fails(SUP_ERROR_IN_USE, "", sup_node_destroy, t->world, nodes[5]);
    assert_fails(SUP_ERROR_IN_USE, "joint 0 already swings", sup_chain_create, t->world, &t->def,
                 &(sup_chain){0});
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "takes no transform", sup_chain_set_transform,
                 t->world, t->chain, t->rest);
    assert_ok(sup_chain_destroy, t->world, t->chain);
    assert_near(place_of(t->world, nodes[5]).y, 1, 1e-6);
    assert_ok(sup_node_destroy, t->world, nodes[5]);
    assert_fails(SUP_ERROR_STALE_HANDLE, "chain", sup_chain_reset, t->world, t->chain);
    tassel_free(t);
    tassel_free(twin);
}

// The lower is made first. Each starts sideways, and has a collider on its own last joint.
TEST(a_chain_may_hang_from_another_and_carry_colliders) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), v3(0.1F, 0, 0), 2);
    tassel_loosen(t);
    t->def.drag = 8;
    sup_node upper[3], lower[3];
    give_nodes(t, t->rider.nodes[BONE], upper);
    sup_chain_def first = t->def;
    give_nodes(t, upper[2], lower);
    sup_collider_def def = shape_def(SUP_COLLIDER_SPHERE);
    def.node = lower[2];
    def.sphere.radius = 0.05F;
    sup_collider ball = add_collider(t->world, &def);
    tassel_start(t);
    first.asset = t->asset;
    assert_ok(sup_chain_create, t->world, &first, &(sup_chain){0});
    tassel_run(t, 5);
    assert_v3_near(dv3_round(place_of(t->world, lower[2])), v3(0, 1.1F, 0.2F), 1e-3);
    assert_v3_near(dv3_round(live_collider(t->world, ball)->after.center), v3(0, 1.1F, 0.2F), 1e-3);
    tassel_free(t);
}

// A metre that starts sideways, and another from its end. The lower is made first.
static tassel *one_below_another(sup_teleport teleport, sup_node lower[3]) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), v3(0.5F, 0, 0), 2);
    t->def.frequency = 0;
    t->def.inertia.teleport = teleport;
    sup_node upper[3];
    give_nodes(t, t->rider.nodes[BONE], upper);
    sup_chain_def first = t->def;
    give_nodes(t, upper[2], lower);
    tassel_start(t);
    first.asset = t->asset;
    assert_ok(sup_chain_create, t->world, &first, &(sup_chain){0});
    return t;
}

TEST(the_swing_of_the_bone_that_it_hangs_from_is_no_jump) {
    sup_node lower[3], twin_lower[3];
    tassel *t = one_below_another(SUP_TELEPORT_RESET, lower);
    tassel *twin = one_below_another(SUP_TELEPORT_NONE, twin_lower);
    likeness found = tassels_compare(t, twin, 120, STEP);
    assert_above(found.swing, 1);
    assert_below(found.gap, 1e-3);
    tassel_free(t);
    tassel_free(twin);
}

TEST(what_is_put_on_a_swung_bone_of_a_moving_character_starts_there) {
    sup_node lower[3];
    tassel *t = one_below_another(SUP_TELEPORT_NONE, lower);
    tassel_run(t, 1);
    sup_dvec3 place = place_of(t->world, lower[2]);
    sup_transform goal = sup_transform_at(0, 0, 1);
    assert_ok(sup_node_set_transform, t->world, t->rider.nodes[ROOT], &goal);
    sup_collider_def def = shape_def(SUP_COLLIDER_SPHERE);
    def.node = lower[2];
    sup_collider ball = add_collider(t->world, &def);
    assert_v3_near(dv3_relative(live_collider(t->world, ball)->after.center, place), v3(0, 0, 1),
                   1e-5);
    tassel_free(t);
}

TEST(a_teleport_resets_a_chain_after_the_one_that_it_hangs_from) {
    sup_node lower[3];
    tassel *t = one_below_another(SUP_TELEPORT_RESET, lower);
    tassel_run(t, 2 * STEP);
    sup_dvec3 fresh = place_of(t->world, lower[2]);
    tassel_run(t, 2);
    sup_transform home = sup_transform_identity();
    assert_ok(sup_node_teleport, t->world, t->rider.nodes[ROOT], &home);
    tassel_run(t, 2 * STEP);
    assert_below(v3_length(dv3_relative(place_of(t->world, lower[2]), fresh)), 1e-5);
    tassel_free(t);
}

// As when a character changes vehicles.
TEST(a_teleport_of_the_anchor_alone_is_not_felt) {
    tassel *t = tassel_of_five(), *twin = tassel_of_five();
    sup_node_def anchor = sup_node_def_default();
    assert_ok(sup_node_create, t->world, &anchor, &t->def.inertia.anchor);
    t->def.inertia.smoothing = twin->def.inertia.smoothing = 0.1F;
    t->rider.routes[ROOT].speed = twin->rider.routes[ROOT].speed = 2;
    assert_above(tassels_compare(t, twin, 30, STEP).swing, 0.05);
    anchor.transform = sup_transform_at(30, 0, 5);
    anchor.transform.rotation = sup_quat_from_euler(v3(0, 120, 0));
    assert_ok(sup_node_teleport, t->world, t->def.inertia.anchor, &anchor.transform);
    assert_below(tassels_compare(t, twin, 30, STEP).gap, 1e-4);
    tassel_free(t);
    tassel_free(twin);
}

TEST(a_chain_without_a_node_is_moved_and_teleported_by_its_own_calls) {
    tassel *t = tassel_of_five(), *twin = tassel_of_five();
    t->def.node = t->def.inertia.root = (sup_node){0};
    t->def.transform = sup_transform_at(0, 1.5, 0.2);
    twin->rider.routes[ROOT].speed = 2;
    tassel_start(t);
    tassel_start(twin);
    for (int frame = 1; frame <= 40; frame++) {
        if (frame == 20) {
            t->def.transform.position.z = 1e5;
            assert_ok(sup_chain_teleport, t->world, t->chain, &t->def.transform);
        }
        t->def.transform.position.x = 2 * frame * STEP;
        assert_ok(sup_chain_set_transform, t->world, t->chain, &t->def.transform);
        tassels_compare(t, twin, 1, STEP);
        sup_matrix matrices[6];
        assert_ok(sup_chain_read_matrices, t->world, t->chain, matrices);
        assert_v3_near(dv3_relative(matrices[5].origin, t->def.transform.position), twin->tips[4],
                       1e-5);
    }
    tassel_free(t);
    tassel_free(twin);
}

// A cut between two animations moves the hips by 10 m, which the steps of an update share.
TEST(a_jump_in_its_pose_is_one_jump_at_any_frame_rate) {
    const double updates[] = {STEP, 2 * STEP, 0.019, 0.007};
    for (size_t i = 0; i < COUNT_OF(updates); i++) {
        tassel *t = tassel_of_five();
        t->roots[0] = 1;
        t->def.inertia.teleport = SUP_TELEPORT_KEEP;
        tassel_start(t);
        sup_vec3 places[6];
        for (int j = 0; j < 6; j++)
            places[j] = dv3_round(t->rest[j].position);
        for (int frame = 0; frame < 30; frame++) {
            places[0].x = frame < 9 ? 0 : 10;
            assert_ok(sup_chain_set_pose, t->world, t->chain, ((sup_array){&places->x, 0}),
                      (sup_array){0}, (sup_array){0});
            tassel_update(t, updates[i]);
            assert_below(tassel_degrees(t, 0), 0.1);
        }
        tassel_free(t);
    }
}

TEST(what_would_be_ignored_is_refused) {
    tassel *t = tassel_of_five();
    sup_vrm_joint spring = {1, {0, -0.1F, 0}, .center = SUP_NO_JOINT, .reserved[7] = 1};
    t->recipe.root_count = 0;
    t->recipe.vrm_joints = &spring;
    t->recipe.vrm_joint_count = 1;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "reserved", sup_chain_asset_cook, &t->recipe, &t->asset);
    spring.reserved[7] = 0;
    tassel_start(t);
    sup_chain_def defs[5] = {t->def, t->def, t->def, t->def, t->def};
    const char *const causes[] = {"not drag", "not substeps", "not collides_with", "not colliders",
                                  "inertia.reserved"};
    defs[0].drag = 0;
    defs[1].substeps = defs[2].collides_with = defs[4].inertia.reserved[0] = 2;
    defs[3].colliders = &(sup_collider){0};
    for (size_t i = 0; i < COUNT_OF(defs); i++)
        assert_fails(SUP_ERROR_INVALID_ARGUMENT, causes[i], sup_chain_create, t->world, &defs[i],
                     &t->chain);
    tassel_free(t);
}

TEST(a_skeleton_that_cannot_swing_is_refused_with_the_reason) {
    tassel *t = tassel_of_five();
    sup_chain_asset_def *def = &t->recipe;
#define REFUSES(change, undo, status, text)                                                        \
    change;                                                                                        \
    assert_fails(status, text, sup_chain_asset_cook, def, &t->asset);                              \
    undo
    REFUSES(t->parents[2] = 3, t->parents[2] = 1, SUP_ERROR_INVALID_ARGUMENT,
            "joint 2 has the parent 3");
    REFUSES(t->rest[1].scale.x = NAN, t->rest[1].scale.x = 1, SUP_ERROR_OUT_OF_RANGE,
            "joint 1 at rest");
    REFUSES(t->roots[0] = 6, t->roots[0] = 0, SUP_ERROR_OUT_OF_RANGE, "there are 6 joints");
    REFUSES(t->roots[0] = 5, t->roots[0] = 0, SUP_ERROR_INVALID_ARGUMENT, "nothing can swing");
    REFUSES(def->root_count = 0, def->root_count = 2, SUP_ERROR_INVALID_ARGUMENT,
            "either roots or");
    REFUSES(t->roots[1] = 0, t->roots[1] = 3, SUP_ERROR_INVALID_ARGUMENT, "listed twice");
    REFUSES(t->roots[1] = 3, def->root_count = 1, SUP_ERROR_INVALID_ARGUMENT, "also below one");
    REFUSES(def->links = SUP_LINKS_OPEN, def->links = 0, SUP_ERROR_INVALID_ARGUMENT,
            "at least 2 roots");
    REFUSES(def->joint_count = 70000, def->joint_count = 6, SUP_ERROR_LIMIT, "limit is 65536");
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "asset is null", sup_chain_create, t->world, &t->def,
                 &t->chain);
    sup_node nodes[6];
    give_nodes(t, t->rider.nodes[BONE], nodes);
    tassel_start(t);
    assert_ok(sup_chain_destroy, t->world, t->chain);
    nodes[2] = nodes[4];
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "node of joint 2 is not a child", sup_chain_create,
                 t->world, &t->def, &t->chain);
    assert_int_equal(SUP_SIZE_THROUGH(sup_chain_def, bindings), sizeof(sup_chain_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_chain_asset_def, allocator), sizeof(sup_chain_asset_def));
    assert_int_equal(SUP_SIZE_THROUGH(sup_chain_stats, pin_center), sizeof(sup_chain_stats));
    tassel_free(t);
}

TEST(the_default_chain_is_hair) {
    sup_chain_def plain, hair;
    sup_def_init(SUP_DEF_CHAIN, &plain, sizeof plain);
    sup_def_init(SUP_DEF_CHAIN, &hair, sizeof hair);
    for (uint32_t i = 0; sup_param_at(SUP_DEF_CHAIN, i); i++)
        if (sup_param_at(SUP_DEF_CHAIN, i)->flags & SUP_PARAM_PRESET)
            memset((char *)&hair + sup_param_at(SUP_DEF_CHAIN, i)->offset, 1, sizeof(float));
    assert_ok(sup_chain_def_preset, &hair, SUP_CHAIN_HAIR);
    assert_memory_equal(&plain, &hair, sizeof plain);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "no preset", sup_chain_def_preset, &hair, 4);
}

// Two linked strands, with a limit by depth, on nodes.
static sup_status build(ledger *book, tassel *t, sup_world **world) {
    sup_world_def def = sup_world_def_default();
    def.allocator = t->recipe.allocator = ledger_allocator(book);
    t->recipe.links = SUP_LINKS_OPEN;
    t->def = sup_chain_def_default();
    t->def.bindings =
        &(sup_binding){"angle_limit", .to.constant = {50},
                       .map = &(sup_map){SUP_MAP_DEPTH, .count = 1, .curve = (float[]){0, 1}}};
    t->def.binding_count = t->def.collider_count = 1;
    t->def.colliders = &(sup_collider){1};
    sup_node nodes[12] = {0};
    t->def.joints = nodes;
    sup_node_def node = sup_node_def_default();
    sup_status status = sup_world_create(&def, world, NULL);
    status = status ? status : sup_node_create(*world, &node, nodes, NULL);
    status = status ? status : sup_chain_asset_cook(&t->recipe, &t->asset, NULL);
    t->def.asset = t->asset;
    status = status ? status : sup_chain_create(*world, &t->def, &t->chain, NULL);
    return status ? status : sup_chain_read_bones(*world, t->chain, t->bones, NULL, NULL);
}

TEST(every_allocation_may_fail_and_running_makes_none) {
    tassel *t = tassel_of_five();
    tassel_add(t, v3(0.1F, 0, 0), v3(0, -0.1F, 0), 5);
    sup_status status = SUP_ERROR_OUT_OF_MEMORY;
    for (long fail_at = 1; status != SUP_OK; fail_at++) {
        ledger book = {.fail_at = fail_at};
        sup_world *world = NULL;
        status = build(&book, t, &world);
        assert_int_equal(status, book.calls >= fail_at ? SUP_ERROR_OUT_OF_MEMORY : SUP_OK);
        long calls = book.calls;
        sup_matrix matrices[12];
        if (status == SUP_OK) {
            assert_ok(sup_chain_set, world, t->chain, "inertia.world", 0.5F);
            assert_ok(sup_world_step, world, 0.04);
            assert_ok(sup_chain_read_matrices, world, t->chain, matrices);
            assert_ok(sup_chain_reset, world, t->chain);
        }
        assert_int_equal(book.calls, calls);
        sup_world_destroy(world);
        sup_chain_asset_destroy(t->asset);
        t->asset = NULL;
        assert_int_equal(book.held, 0);
    }
    tassel_free(t);
}

// A spine that stands still has a strand at each joint, and all hang below its first.
TEST(a_skeleton_may_be_as_large_and_as_deep_as_the_limit) {
    static uint32_t parents[SUP_MAX_JOINTS], roots[SUP_MAX_JOINTS / 2];
    static sup_transform rest[SUP_MAX_JOINTS];
    tassel *t = tassel_make();
    for (uint32_t j = 0; j < SUP_MAX_JOINTS; j++) {
        parents[j] = j == 0 ? SUP_NO_JOINT : j - 2 + j % 2;
        rest[j] = sup_transform_at(j % 2, 0, 0);
        roots[j / 2] = j;
    }
    t->recipe.joint_count = SUP_MAX_JOINTS;
    t->recipe.parents = parents;
    t->recipe.rest = rest;
    t->recipe.roots = roots;
    t->recipe.root_count = SUP_MAX_JOINTS / 2;
    t->recipe.tail = 0.1F;
    assert_ok(sup_chain_asset_cook, &t->recipe, &t->asset);
    assert_int_equal(t->asset->supports[t->asset->hub].joint, 0);
    t->def.asset = t->asset;
    assert_ok(sup_chain_create, t->world, &t->def, &t->chain);
    assert_ok(sup_world_step, t->world, STEP);
    assert_int_equal(tassel_stats(t).bones, SUP_MAX_JOINTS / 2);
    assert_v3_near(dv3_round(tassel_stats(t).pin_center), v3(1, 1.5F, 0.2F), 1e-5);
    tassel_free(t);
}

TEST(a_hundred_instances_take_under_200_bytes_a_joint) {
    tassel *t = tassel_make();
    for (int i = 0; i < 16; i++)
        tassel_add(t, v3(0.02F * (float)i, 0, 0), v3(0, -0.1F, 0), 6);
    t->recipe.links = SUP_LINKS_OPEN;
    tassel_start(t);
    ledger book = {0};
    sup_world_def def = sup_world_def_default();
    def.allocator = ledger_allocator(&book);
    sup_world *world = NULL;
    assert_ok(sup_world_create, &def, &world);
    t->def.node = t->def.inertia.root = (sup_node){0};
    for (int i = 0; i < 100; i++)
        assert_ok(sup_chain_create, world, &t->def, &(sup_chain){0});
    assert_below((double)book.held / 100 / t->recipe.joint_count, 200);
    sup_world_destroy(world);
    tassel_free(t);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_turns_its_nodes_as_it_would_its_own_joints_and_gives_them_back),
        cmocka_unit_test(a_chain_may_hang_from_another_and_carry_colliders),
        cmocka_unit_test(the_swing_of_the_bone_that_it_hangs_from_is_no_jump),
        cmocka_unit_test(what_is_put_on_a_swung_bone_of_a_moving_character_starts_there),
        cmocka_unit_test(a_teleport_resets_a_chain_after_the_one_that_it_hangs_from),
        cmocka_unit_test(a_teleport_of_the_anchor_alone_is_not_felt),
        cmocka_unit_test(a_chain_without_a_node_is_moved_and_teleported_by_its_own_calls),
        cmocka_unit_test(a_jump_in_its_pose_is_one_jump_at_any_frame_rate),
        cmocka_unit_test(what_would_be_ignored_is_refused),
        cmocka_unit_test(a_skeleton_that_cannot_swing_is_refused_with_the_reason),
        cmocka_unit_test(the_default_chain_is_hair),
        cmocka_unit_test(every_allocation_may_fail_and_running_makes_none),
        cmocka_unit_test(a_skeleton_may_be_as_large_and_as_deep_as_the_limit),
        cmocka_unit_test(a_hundred_instances_take_under_200_bytes_a_joint),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
