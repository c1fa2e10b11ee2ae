// Bodies that follow a skin or a bone, and the limits that keep them near that pose.
#include "rider.h"

enum { COLUMNS = 4, ROWS = 5, POINTS = COLUMNS * ROWS, CORNER = POINTS - 1 };

// A level sheet on the bone, which faces up.
static rider sheet(sup_material material) {
    return rider_make(rig_make(grid_mesh(COLUMNS, ROWS, 0.3F, 0.4F), material));
}

static float bone_share(const rider *r, uint32_t vertex, float fade) {
    return 1 - fade * r->rig.mesh.positions[vertex].x / 0.3F;
}

// Moves the body to the root, and skins it to the bone. At its far side `fade` goes to the root.
static rider skinned(rider r, float fade) {
    uint16_t joints[POINTS][2];
    float weights[POINTS][2];
    for (uint32_t v = 0; v < r.rig.mesh.view.vertex_count; v++)
        for (uint16_t j = 0; j < 2; j++) {
            joints[v][j] = j;
            weights[v][j] = j ? bone_share(&r, v, fade) : 1 - bone_share(&r, v, fade);
        }
    sup_matrix binds[2] = {sup_matrix_identity(), sup_matrix_identity()};
    binds[0].origin = (sup_dvec3){0, 1.5, 0.2};
    sup_skin_def def = sup_skin_def_default();
    def.mesh = &(sup_skinned_mesh){r.rig.mesh.view.vertex_count, r.rig.mesh.view.positions,
                                   .influences = 2, .joints = *joints, .weights = *weights};
    def.node = r.rig.def.node = r.nodes[ROOT];
    def.joints = &r.nodes[ROOT];
    def.inverse_binds = binds;
    def.joint_count = 2;
    assert_ok(sup_skin_create, r.rig.world, &def, &r.rig.def.skin.source);
    return r;
}

static rider sheet_by(bool has_skin, sup_material material) {
    return has_skin ? skinned(sheet(material), 0) : sheet(material);
}

static void run(rider *r, double seconds, int fps) {
    for (long frame = lround(seconds * fps); frame > 0; frame--)
        rider_update(r, 1.0 / fps);
}

static sup_vec3 offset_of(const rider *r, uint32_t vertex) {
    return v3_sub(r->rig.points[vertex], r->rig.mesh.positions[vertex]);
}

static float farthest_from_pose(const rider *r) {
    return largest_gap(r->rig.points, r->rig.mesh.positions, POINTS);
}

TEST(pins_stand_on_the_blended_skin_in_every_frame) {
    for (int fps = 25; fps <= 144; fps += 119) {
        rider r = skinned(sheet(SUP_MATERIAL_COTTON), 0.5F);
        r.rig.def.pin = &first_row;
        r.routes[ROOT].speed = 20;
        r.routes[BONE].spin = 90;
        rig_start(&r.rig);
        for (int frame = 0; frame < fps / 2; frame++) {
            rider_update(&r, 1.0 / fps);
            sup_quat back = sup_quat_from_euler(v3(0, (float)(-90 * r.time), 0));
            for (uint32_t v = 0; v < COLUMNS; v++) {
                sup_vec3 home = r.rig.mesh.positions[v];
                assert_v3_near(r.rig.points[v],
                               v3_lerp(quat_rotate(back, home), home, bone_share(&r, v, 0.5F)),
                               1e-5);
            }
        }
        assert_below(r.rig.points[CORNER].x, 0.2);
        rig_free(&r.rig);
    }
}

TEST(a_skin_of_one_bone_moves_as_a_child_of_that_bone) {
    static const sup_map fading = {.kind = SUP_MAP_GRADIENT, .from = {0, 0, 0.25F}};
    for (int variant = 0; variant < 4; variant++) {
        rider pair[2] = {sheet_by(true, SUP_MATERIAL_LEATHER),
                         sheet_by(false, SUP_MATERIAL_LEATHER)};
        for (int k = 0; k < 2; k++) {
            pair[k].routes[ROOT] = (route){.speed = 2, .spin = 50};
            pair[k].routes[BONE] = (route){.sway = 0.2F, .spin = 100};
            pair[k].rig.def.pin = variant & 1 ? &fading : &first_row;
            pair[k].rig.def.inertia.local = variant & 2 ? 0.3F : 1;
            pair[k].rig.def.inertia.local_depth = variant & 2 ? 0.5F : 0;
        }
        likeness found = riders_compare(&pair[0], &pair[1], 90, 1.0 / 90);
        assert_above(found.swing, 0.1);
        assert_below(found.gap, 0.01 * found.swing);
        rig_free(&pair[0].rig);
        rig_free(&pair[1].rig);
    }
}

TEST(loose_vertices_hang_at_their_max_distance_which_follows_a_map_and_the_scale) {
    static const sup_map along = {.kind = SUP_MAP_GRADIENT, .to = {0, 0, 0.4F}};
    for (int variant = 0; variant < 4; variant++) {
        rider r = sheet_by(variant & 1, SUP_MATERIAL_NONE);
        r.rig.def.bindings =
            &(sup_binding){"skin.max_distance", .to.constant = {0.1F}, .map = &along};
        r.rig.def.binding_count = 1;
        r.scale = v3_all(variant & 2 ? 3 : 1);
        rig_start(&r.rig);
        run(&r, 0.5, 60);
        for (uint32_t v = 0; v < POINTS; v++)
            assert_v3_near(offset_of(&r, v), v3(0, -0.25F * r.rig.mesh.positions[v].z, 0), 1e-5);
        rig_free(&r.rig);
    }
}

TEST(no_whipping_passes_the_max_distance_in_any_frame) {
    for (int variant = 0; variant < 4; variant++) {
        rider r = sheet_by(variant & 1, SUP_MATERIAL_COTTON);
        r.routes[ROOT] = (route){.speed = 10, .sway = 1};
        r.routes[BONE] = (route){.sway = 0.5F, .spin = 720};
        r.rig.def.skin.max_distance = 0.05F;
        r.rig.def.inertia.world = variant & 2 ? 0.5F : 1;
        rig_start(&r.rig);
        float farthest = 0;
        for (int frame = 0; frame < 144; frame++) {
            rider_update(&r, 1.0 / 144);
            farthest = max_f(farthest, farthest_from_pose(&r));
        }
        assert_near(farthest, 0.05, 1e-4);
        rig_free(&r.rig);
    }
}

TEST(a_backstop_holds_from_behind_alone_even_in_a_mirror) {
    for (int variant = 0; variant < 8; variant++) {
        bool falls_up = variant & 4;
        rider r = sheet_by(variant & 1, SUP_MATERIAL_NONE);
        r.scale.x = variant & 2 ? -1 : 1;
        r.rig.def.skin.backstop = 0.03F;
        r.rig.def.gravity_scale = falls_up ? -1 : 1;
        rig_start(&r.rig);
        run(&r, 0.5, 90);
        for (uint32_t v = 0; v < POINTS; v++)
            assert_v3_near(offset_of(&r, v), v3(0, falls_up ? (float)G / 8 : -0.03F, 0), 1e-4);
        rig_free(&r.rig);
    }
}

TEST(a_collider_pushes_past_the_backstop_but_not_past_the_max_distance) {
    for (int fps = 60; fps <= 144; fps += 84) {
        rider r = sheet(SUP_MATERIAL_NONE);
        r.rig.def.skin.backstop = 0.01F;
        r.rig.def.skin.max_distance = 0.05F;
        sup_collider_def ceiling = sup_collider_def_default();
        ceiling.transform = sup_transform_at(0, 1.3, 0);
        ceiling.plane.normal = v3(0, -1, 0);
        assert_ok(sup_collider_create, r.rig.world, &ceiling, &(sup_collider){0});
        rig_start(&r.rig);
        run(&r, 0.5, fps);
        for (int frame = 0; frame < 10; frame++) {
            rider_update(&r, 1.0 / fps);
            assert_v3_near(offset_of(&r, CORNER), v3(0, -0.05F, 0), 1e-4);
        }
        assert_below(rig_speed(&r.rig), 0.1);
        rig_free(&r.rig);
    }
}

TEST(a_connector_that_pulls_past_the_max_distance_leaves_no_speed) {
    rider r = sheet(SUP_MATERIAL_NONE);
    r.rig.def.skin.max_distance = 0.05F;
    rig_start(&r.rig);
    sup_connector_def tie = sup_connector_def_default();
    sup_node_def hook = sup_node_def_default();
    assert_ok(sup_node_create, r.rig.world, &hook, &tie.to.node);
    tie.body = r.rig.body;
    assert_ok(sup_connector_create, r.rig.world, &tie, &(sup_connector){0});
    sup_transform raised = sup_transform_at(0, 0.2, 0);
    assert_ok(sup_node_set_transform, r.rig.world, tie.to.node, &raised);
    run(&r, 0.5, 60);
    assert_v3_near(offset_of(&r, CORNER), v3(0, 0.05F, 0), 1e-4);
    assert_below(rig_speed(&r.rig), 0.01);
    rig_free(&r.rig);
}

TEST(a_limit_that_closes_at_once_flings_nothing) {
    rider r = sheet(SUP_MATERIAL_NONE);
    r.rig.def.skin.max_distance = 0.5F;
    rig_start(&r.rig);
    run(&r, 0.5, 60);
    rig_set(&r.rig, "skin.max_distance", 0.02F);
    for (int frame = 0; frame < 90; frame++) {
        rider_update(&r, STEP);
        assert_below(rig_speed(&r.rig), 2.1);
    }
    assert_v3_near(offset_of(&r, CORNER), v3(0, -0.02F, 0), 1e-4);
    rig_free(&r.rig);
}

TEST(a_jump_of_the_skeleton_alone_is_kept_or_reset) {
    for (int variant = 0; variant < 4; variant++) {
        bool resets = variant & 2;
        rider pair[2] = {sheet_by(true, SUP_MATERIAL_LEATHER),
                         sheet_by(true, SUP_MATERIAL_LEATHER)};
        for (int k = 0; k < 2; k++) {
            pair[k].rig.def.pin = &first_row;
            pair[k].rig.def.inertia.teleport = resets ? SUP_TELEPORT_RESET : SUP_TELEPORT_KEEP;
        }
        pair[0].routes[BONE] =
            (route){.jump_time = 0.305, .jump = 5, .jump_turn = 120, .calls_teleport = variant & 1};
        if (resets) {
            rig_start(&pair[0].rig);
            run(&pair[0], (variant & 1 ? 18 : 19) * STEP, 60);
        }
        likeness found = riders_compare(&pair[0], &pair[1], 40, STEP);
        assert_above(found.swing, 0.1);
        assert_below(found.gap, 1e-3);
        rig_free(&pair[0].rig);
        rig_free(&pair[1].rig);
    }
}

TEST(such_a_jump_is_one_jump_when_an_update_has_two_steps) {
    rider pair[2] = {sheet_by(true, SUP_MATERIAL_LEATHER), sheet_by(true, SUP_MATERIAL_LEATHER)};
    for (int k = 0; k < 2; k++) {
        pair[k].rig.def.pin = &first_row;
        pair[k].rig.def.inertia.teleport = SUP_TELEPORT_KEEP;
    }
    pair[0].routes[BONE] = (route){.jump_time = 0.305, .jump = 5, .jump_turn = 120};
    assert_below(riders_compare(&pair[0], &pair[1], 20, 2 * STEP).gap, 1e-3);
    rig_free(&pair[0].rig);
    rig_free(&pair[1].rig);
}

TEST(the_centre_of_skinned_pins_is_their_mean_between_steps_too) {
    rider r = skinned(sheet(SUP_MATERIAL_COTTON), 1);
    r.rig.def.pin = &first_row;
    r.routes[BONE].speed = 10;
    rig_start(&r.rig);
    rider_update(&r, 0.025);
    assert_v3_near(dv3_round(rig_stats(&r.rig).pin_center), v3(0.15F + 0.125F, 1.5F, 0.2F), 1e-5);
    rig_free(&r.rig);
}

TEST(what_cannot_follow_a_skin_is_refused_with_its_cause) {
    rider r = skinned(sheet(SUP_MATERIAL_COTTON), 0);
    rig_start(&r.rig);
    sup_world *world = r.rig.world;
    sup_soft_body other;
    assert_fails(SUP_ERROR_IN_USE, "skin", sup_skin_destroy, world, r.rig.def.skin.source);
    sup_soft_body_def def = r.rig.def;
    def.node = r.nodes[BONE];
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "the same node", sup_soft_body_create, world, &def,
                 &other);
    test_mesh line = line_mesh(3, v3(1, 0, 0));
    def = r.rig.def;
    def.mesh = &line.view;
    assert_fails(SUP_ERROR_BAD_MESH, "20 vertices; expected 3", sup_soft_body_create, world, &def,
                 &other);
    def.skin.source = (sup_skin){0};
    def.skin.backstop = 0.1F;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "not a surface", sup_soft_body_create, world, &def,
                 &other);
    assert_ok(sup_soft_body_destroy, world, r.rig.body);
    assert_ok(sup_skin_destroy, world, r.rig.def.skin.source);
    mesh_free(&line);
    rig_free(&r.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pins_stand_on_the_blended_skin_in_every_frame),
        cmocka_unit_test(a_skin_of_one_bone_moves_as_a_child_of_that_bone),
        cmocka_unit_test(
            loose_vertices_hang_at_their_max_distance_which_follows_a_map_and_the_scale),
        cmocka_unit_test(no_whipping_passes_the_max_distance_in_any_frame),
        cmocka_unit_test(a_backstop_holds_from_behind_alone_even_in_a_mirror),
        cmocka_unit_test(a_collider_pushes_past_the_backstop_but_not_past_the_max_distance),
        cmocka_unit_test(a_connector_that_pulls_past_the_max_distance_leaves_no_speed),
        cmocka_unit_test(a_limit_that_closes_at_once_flings_nothing),
        cmocka_unit_test(a_jump_of_the_skeleton_alone_is_kept_or_reset),
        cmocka_unit_test(such_a_jump_is_one_jump_when_an_update_has_two_steps),
        cmocka_unit_test(the_centre_of_skinned_pins_is_their_mean_between_steps_too),
        cmocka_unit_test(what_cannot_follow_a_skin_is_refused_with_its_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
