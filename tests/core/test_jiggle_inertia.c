// Jiggles on skins, under inertia, and through the faults of time and space that others report.
#include "jelly.h"

// It sags from the start, so that it swings even on a root that stands still.
static jelly *sagging(void) {
    jelly *j = jelly_make();
    j->def.gravity_scale = 1;
    j->def.frequency = 2;
    j->def.damping_ratio = 0.05F;
    return j;
}

// Within 0.3% of the swing, and frees both.
static void assert_alike(jelly *a, jelly *b, double dt) {
    likeness found = jellies_compare(a, b, (int)(1 / dt), dt);
    assert_above(found.swing, 0.02);
    assert_below(found.gap, 0.003 * found.swing);
    jelly_free(a);
    jelly_free(b);
}

// Has the bone pose it by a skin, from a node that stays where it is.
static void put_on_skin(jelly *j, sup_node node) {
    sup_matrix unbound = sup_matrix_identity();
    sup_skin_def def = sup_skin_def_default();
    def.mesh = &(sup_skinned_mesh){j->count, j->def.mesh->positions, .influences = 0};
    def.node = j->def.node = node;
    def.joints = &j->rider.nodes[BONE];
    def.inverse_binds = &unbound;
    def.joint_count = 1;
    assert_ok(sup_skin_create, j->world, &def, &j->def.skin);
    j->def.pivot_node = j->rider.nodes[BONE];
}

TEST(on_a_skin_it_moves_as_on_the_joint) {
    for (int way = 0; way < 4; way++) {
        jelly *j = sagging(), *twin = sagging();
        put_on_skin(j, j->rider.nodes[way % 2 ? ROOT : TRAIN]);
        j->rider.routes[ROOT] = twin->rider.routes[ROOT] = (route){.speed = 1, .spin = 100};
        j->rider.routes[BONE] = twin->rider.routes[BONE] = (route){.sway = 0.3F, .spin = -300};
        j->def.inertia.local = twin->def.inertia.local = way < 2 ? 1 : 0.3F;
        assert_alike(j, twin, 1.0 / 90);
    }
}

TEST(shares_limits_and_anchors_leave_the_motion_of_a_twin) {
    const struct {
        const char *param;
        float value;
        int node;
        route given, felt;
    } rows[] = {
        {"inertia.world", 0, ROOT, {.speed = 5, .sway = 1, .spin = 200}, {.speed = 0}},
        {"inertia.world", 0.1F, ROOT, {.speed = 10, .sway = 3}, {.speed = 1, .sway = 0.3F}},
        {"inertia.local", 0.1F, BONE, {.sway = 3, .spin = 900}, {.sway = 0.3F, .spin = 90}},
        {"inertia.speed_limit", 2, ROOT, {.speed = 10}, {.speed = 2}},
        {"inertia.rotation_limit", 180, ROOT, {.spin = 720}, {.spin = 180}},
        {"inertia.anchor_inertia", 0, TRAIN, {.speed = 30, .sway = 2, .spin = 40}, {.speed = 0}}};
    for (size_t i = 0; i < COUNT_OF(rows); i++) {
        jelly *j = sagging(), *twin = sagging();
        if (rows[i].node == TRAIN)
            j->def.inertia.anchor = j->rider.nodes[TRAIN];
        j->def.bindings = &(sup_binding){rows[i].param, .to.constant = {rows[i].value}};
        j->def.binding_count = 1;
        j->rider.routes[rows[i].node] = rows[i].given;
        twin->rider.routes[rows[i].node] = rows[i].felt;
        if (rows[i].node == BONE) // a sway on the root's axes would turn with the felt spin
            j->rider.routes[BONE].sway = twin->rider.routes[BONE].sway = 0;
        assert_alike(j, twin, i == 0 ? 1.0 / 144 : STEP);
    }
}

TEST(a_jump_with_keep_is_no_jump_and_with_reset_is_a_new_start) {
    for (int way = 0; way < 8; way++) {
        bool is_called = way & 1, resets = way & 2;
        jelly *j = sagging(), *twin = sagging();
        if (way & 4)
            put_on_skin(j, j->rider.nodes[ROOT]);
        j->def.inertia.teleport = resets ? SUP_TELEPORT_RESET : SUP_TELEPORT_KEEP;
        j->rider.routes[ROOT] =
            (route){.jump_time = 0.208, .jump = 100, .jump_turn = 180, .calls_teleport = is_called};
        jelly_start(j);
        jelly_run(j, resets ? (13 - is_called) * STEP : 0);
        assert_alike(j, twin, resets ? STEP : 1.0 / 100);
    }
}

// Vertices that nothing pulls stay behind by all that they are felt to travel.
static jelly *loose(void) {
    jelly *j = jelly_of(line_mesh(5, v3(0, -1, 0)));
    j->def.frequency = j->def.keep_length = 0;
    return j;
}

TEST(smoothing_and_depth_follow_their_formulas) {
    jelly *j = loose();
    j->def.inertia.smoothing = 0.3F;
    j->def.inertia.local_depth = 0.8F;
    j->rider.routes[ROOT].speed = 2;
    j->rider.routes[BONE].sway = 0.1F;
    jelly_start(j);
    jelly_run(j, 0.5);
    for (int v = 0; v < 5; v++) {
        assert_near(-j->offsets[v].x, 2 * (0.5 - 0.3 * (1 - exp(-0.5 / 0.3))), 1e-4);
        assert_near(-j->offsets[v].z, 0.1 * (1 - 0.8 * (1 - v / 4.0)), 1e-5);
    }
    jelly_free(j);
}

TEST(the_centrifugal_boost_and_the_particle_limit_follow_their_formulas) {
    jelly *j = loose();
    j->def.frequency = 3;
    j->def.damping_ratio = 0.3F;
    j->def.inertia.centrifugal = 2;
    j->rider.routes[ROOT].spin = 60;
    jelly_start(j);
    jelly_run(j, 3);
    double pull = pow(SUP_PI / 3, 2);
    assert_near(j->offsets[0].z / (0.2 * 3 * pull / (pow(6 * SUP_PI, 2) - pull)), 1, 0.03);
    assert_ok(sup_jiggle_set, j->world, j->jiggle, "inertia.centrifugal", 100);
    j->rider.routes[ROOT].spin = 240; // so that the boost is stronger than the spring
    jelly_run(j, 5);
    assert_below(jelly_largest(j), 1.2);
    jelly_free(j);

    j = loose();
    j->def.gravity_scale = 100;
    j->def.inertia.particle_speed_limit = 0.5F;
    jelly_start(j);
    jelly_run(j, 1);
    assert_near(j->offsets[0].y, -0.5, 1e-5);
    jelly_free(j);
}

TEST(it_swings_alike_at_any_frame_rate_and_far_from_the_origin) {
    const int rates[] = {30, 144, 600, 60};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        jelly *j = sagging(), *twin = sagging();
        j->rider.routes[ROOT].sway = twin->rider.routes[ROOT].sway = 0.3F;
        if (rates[i] == 60) {
            j->rider.routes[TRAIN] =
                (route){.jump_time = 1e-9, .jump = 1e5, .calls_teleport = true};
        }
        jellies_compare(j, twin, 0, 0);
        for (int sixth = 0; sixth < 12; sixth++) {
            for (int frame = 0; frame < rates[i] / 6; frame++)
                jelly_update(j, 1.0 / rates[i]);
            jelly_run(twin, 1.0 / 6);
            assert_below(largest_gap(j->offsets, twin->offsets, j->count),
                         rates[i] == 60 ? 1e-6 : 0.002);
        }
        jelly_free(j);
        jelly_free(twin);
    }
}

TEST(a_shift_of_the_origin_is_not_felt) {
    jelly *j = sagging(), *twin = sagging();
    j->def.inertia.world = twin->def.inertia.world = 0.5F;
    jellies_compare(j, twin, 10, 0.013);
    assert_ok(sup_world_shift_origin, j->world, (sup_dvec3){1e4, 0, 0});
    assert_ok(sup_world_step, j->world, 0.1);
    jelly_look(j);
    jelly_update(twin, 0.1);
    assert_below(largest_gap(j->offsets, twin->offsets, j->count), 1e-6);
    jelly_free(j);
    jelly_free(twin);
}

TEST(scaling_and_mirroring_at_speed_give_no_kick) {
    const sup_vec3 scales[] = {{0.5F, 0.5F, 0.5F}, {10, 10, 10}, {-1, 1, 1}, {1, 2, 1}, {0, 0, 0}};
    for (size_t i = 0; i < 2 * COUNT_OF(scales); i++) {
        jelly *j = jelly_make();
        if (i % 2)
            put_on_skin(j, j->rider.nodes[ROOT]);
        j->def.damping_ratio = 1;
        j->rider.routes[ROOT].speed = 5;
        jelly_start(j);
        jelly_run(j, 1);
        for (int frame = 0; frame < 60; frame++) {
            j->rider.scale = frame < 30 ? scales[i / 2] : v3_all(1);
            jelly_update(j, frame % 30 ? 0.013 : STEP * 2);
            assert_below(jelly_largest(j), 1e-4);
        }
        jelly_free(j);
    }
}

TEST(while_suspended_it_shows_its_pose_and_it_wakes_without_a_kick) {
    const double rates[] = {24, 60, 144};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        jelly *j = jelly_make();
        j->rider.routes[ROOT].speed = 5;
        jelly_start(j);
        jelly_run(j, 0.1);
        assert_above(jelly_largest(j), 0.02);
        assert_ok(sup_jiggle_set_suspended, j->world, j->jiggle, true);
        for (int frame = 0; frame < 3 * rates[i]; frame++) {
            if (frame == 2 * rates[i])
                assert_ok(sup_jiggle_set_suspended, j->world, j->jiggle, false);
            jelly_update(j, 1 / rates[i]);
            assert_below(jelly_largest(j), 1e-5);
        }
        j->rider.routes[ROOT].sway = 1;
        jelly_run(j, 0.3);
        assert_above(jelly_largest(j), 0.005);
        jelly_free(j);
    }
}

TEST(a_jiggle_without_a_node_is_moved_reset_and_teleported_by_its_own_calls) {
    jelly *j = jelly_make(), *twin = jelly_make();
    j->def.node = j->def.inertia.root = (sup_node){0};
    twin->rider.routes[ROOT].speed = 1;
    jelly_start(j);
    sup_transform at = sup_transform_at(0, 70, 0);
    assert_ok(sup_jiggle_set_transform, j->world, j->jiggle, &at);
    assert_ok(sup_jiggle_reset, j->world, j->jiggle);
    for (int frame = 1; frame <= 30; frame++) {
        at.position.z = frame < 10 ? 0 : 500;
        if (frame == 10)
            assert_ok(sup_jiggle_teleport, j->world, j->jiggle, &at);
        at.position.x = frame * STEP;
        assert_ok(sup_jiggle_set_transform, j->world, j->jiggle, &at);
        assert_below(jellies_compare(j, twin, 1, STEP).gap, 1e-6);
    }
    jelly_free(j);
    jelly_free(twin);
}

TEST(a_skin_keeps_shut_a_seam_that_misses_by_a_rounding) {
    jelly *j = jelly_make();
    sup_vec3 *rest = j->rider.rig.mesh.positions;
    for (uint32_t v = 0; v + 1 < j->count; v += 2)
        rest[v + 1] = v3_scale(rest[v], 1.000001F);
    put_on_skin(j, j->rider.nodes[ROOT]);
    j->def.frequency = 2;
    j->def.damping_ratio = 0.02F;
    j->rider.routes[BONE] = (route){.sway = 1, .spin = 200};
    jelly_start(j);
    jelly_run(j, 2);
    assert_above(jelly_largest(j), 0.1);
    for (uint32_t v = 0; v + 1 < j->count; v += 2)
        assert_v3_near(j->offsets[v + 1], j->offsets[v], 0);
    jelly_free(j);
}

TEST(depths_are_right_when_it_is_made_while_its_character_is_on_the_way) {
    jelly *j = loose();
    j->def.pivot_node = j->rider.nodes[BONE];
    j->def.bindings = &(sup_binding){
        "gravity_scale", .to.constant = {1},
        .map = &(sup_map){SUP_MAP_DEPTH, .count = 2, .curve = (float[]){0, 0, 1, 1}}};
    j->def.binding_count = 1;
    sup_transform spawn = sup_transform_at(50, 0, 0);
    assert_ok(sup_node_set_transform, j->world, j->rider.nodes[ROOT], &spawn);
    jelly_start(j);
    for (int update = 0; update < 2; update++) // it waits out the first
        assert_ok(sup_world_step, j->world, 0.1);
    jelly_look(j);
    for (int v = 0; v < 5; v++)
        assert_near(j->offsets[v].y / j->offsets[4].y, v / 4.0, 1e-4);
    jelly_free(j);
}

static void scale_node(jelly *j, int node, sup_vec3 scale, double dt) {
    sup_transform transform;
    assert_ok(sup_node_get_transform, j->world, j->rider.nodes[node], &transform);
    transform.scale = scale;
    assert_ok(sup_node_set_transform, j->world, j->rider.nodes[node], &transform);
    assert_ok(sup_world_step, j->world, dt);
}

// Runs it for some steps, and frees it.
static void assert_is_not_kicked(jelly *j) {
    assert_ok(sup_world_step, j->world, 3 * STEP);
    sup_jiggle_stats stats = {.size = sizeof stats};
    assert_ok(sup_jiggle_get_stats, j->world, j->jiggle, &stats);
    assert_below(stats.largest_offset, 1e-5);
    jelly_free(j);
}

TEST(a_flat_scale_gives_no_kick_however_it_is_turned) {
    for (int i = 1; i <= 8; i++) {
        jelly *j = jelly_make();
        sup_transform turned = sup_transform_identity();
        turned.rotation = (sup_quat){0.1F * (float)i, 0.2F, 0.3F, 1};
        assert_ok(sup_node_teleport, j->world, j->rider.nodes[TRAIN], &turned);
        j->def.transform = turned;
        jelly_start(j);
        scale_node(j, ROOT, v3(1, 0, 1), 2 * STEP);
        for (int jump = 0; jump < 20; jump++) {
            turned.rotation.z = (float)(jump % 3);
            assert_ok(sup_jiggle_teleport, j->world, j->jiggle, &turned);
        }
        sup_jiggle_stats stats = {.size = sizeof stats};
        assert_ok(sup_jiggle_get_stats, j->world, j->jiggle, &stats);
        assert_near(stats.mean_offset, 0, 0);
        scale_node(j, ROOT, v3_all(1), STEP);
        assert_is_not_kicked(j);
    }
}

TEST(on_a_skin_its_own_scale_gives_no_kick) {
    for (int size = 0; size <= 2; size += 2) {
        jelly *j = jelly_make();
        put_on_skin(j, j->rider.nodes[ROOT]);
        jelly_start(j);
        sup_transform own = sup_transform_identity();
        own.scale = v3_all((float)size);
        assert_ok(sup_jiggle_set_transform, j->world, j->jiggle, &own);
        assert_ok(sup_world_step, j->world, STEP);
        own.scale = v3_all(3);
        assert_ok(sup_jiggle_set_transform, j->world, j->jiggle, &own);
        assert_is_not_kicked(j);
    }
}

TEST(a_resize_between_steps_gives_no_kick_to_one_that_is_then_made_or_teleported) {
    jelly *j = jelly_make();
    scale_node(j, ROOT, v3_all(2), STEP / 2);
    jelly_start(j);
    scale_node(j, ROOT, v3_all(3), STEP / 4);
    assert_is_not_kicked(j);

    j = jelly_make();
    jelly_start(j);
    scale_node(j, ROOT, v3_all(2), STEP / 2);
    sup_transform away = sup_transform_at(5, 0, 0);
    assert_ok(sup_jiggle_teleport, j->world, j->jiggle, &away);
    assert_is_not_kicked(j);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(on_a_skin_it_moves_as_on_the_joint),
        cmocka_unit_test(shares_limits_and_anchors_leave_the_motion_of_a_twin),
        cmocka_unit_test(a_jump_with_keep_is_no_jump_and_with_reset_is_a_new_start),
        cmocka_unit_test(smoothing_and_depth_follow_their_formulas),
        cmocka_unit_test(the_centrifugal_boost_and_the_particle_limit_follow_their_formulas),
        cmocka_unit_test(it_swings_alike_at_any_frame_rate_and_far_from_the_origin),
        cmocka_unit_test(a_shift_of_the_origin_is_not_felt),
        cmocka_unit_test(scaling_and_mirroring_at_speed_give_no_kick),
        cmocka_unit_test(while_suspended_it_shows_its_pose_and_it_wakes_without_a_kick),
        cmocka_unit_test(a_jiggle_without_a_node_is_moved_reset_and_teleported_by_its_own_calls),
        cmocka_unit_test(a_skin_keeps_shut_a_seam_that_misses_by_a_rounding),
        cmocka_unit_test(depths_are_right_when_it_is_made_while_its_character_is_on_the_way),
        cmocka_unit_test(a_flat_scale_gives_no_kick_however_it_is_turned),
        cmocka_unit_test(on_a_skin_its_own_scale_gives_no_kick),
        cmocka_unit_test(
            a_resize_between_steps_gives_no_kick_to_one_that_is_then_made_or_teleported),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
