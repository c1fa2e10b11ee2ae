// Grabs.
#include "host_rig.h"

static sup_grab_def def_at(const rig *r, uint32_t vertex) {
    sup_grab_def def = sup_grab_def_default();
    def.body = r->body;
    def.vertex = vertex;
    return def;
}

static sup_grab grab_with(const rig *r, sup_grab_def def) {
    sup_grab grab = {0};
    assert_ok(sup_grab_create, r->world, &def, &grab);
    return grab;
}

static sup_grab_stats stats_of(const rig *r, sup_grab grab) {
    sup_grab_stats stats = {.size = sizeof stats};
    assert_ok(sup_grab_get_stats, r->world, grab, &stats);
    return stats;
}

static void aim(const rig *r, sup_grab grab, sup_vec3 target) {
    assert_ok(sup_grab_set_target, r->world, grab, widened(target));
}

TEST(one_corner_lifts_a_whole_body_off_the_floor) {
    for (body_kind kind = 0; kind <= BODY_KINDS; kind++) {
        rig r = kind == BODY_KINDS ? rig_of_cloth(32) : rig_of_kind(kind);
        r.def.transform.position.y = 0.5;
        r.def.drag = 4;
        rig_set_gravity(&r, 0, (float)-G, 0);
        rig_add_floor(&r, 0.5F);
        rig_start(&r);
        rig_run(&r, 0.6);
        sup_grab grab = grab_with(&r, def_at(&r, 0));
        sup_vec3 start = r.points[0], end = v3(0, 3, 0);
        for (int frame = 1; frame <= 60; frame++) {
            sup_vec3 target = v3_lerp(start, end, (float)frame / 60);
            aim(&r, grab, target);
            rig_update(&r, STEP);
            assert_v3_near(r.points[0], target, 0.01);
        }
        rig_run(&r, 3);
        for (uint32_t v = 0; v < r.mesh.view.vertex_count; v++)
            assert_below(v3_distance(r.points[v], end), 2.05); // two of its sides
        assert_below(rig_stats(&r).mean_stretch, 0.02);
        assert_v3_near(stats_of(&r, grab).force, v3(0, (float)G, 0), 0.03 * G);
        rig_free(&r);
    }
}

TEST(the_target_is_interpolated_to_the_steps_and_a_body_can_be_thrown) {
    const double frames[] = {1.0 / 144, 1.0 / 23};
    for (size_t i = 0; i < COUNT_OF(frames); i++) {
        rig r = rig_of_kind(A_RIGID_BODY);
        r.def.velocity.x = 2;
        r.def.transform.position.z = 1e6;
        rig_start(&r);
        rig_update(&r, 1.5 * STEP);
        sup_grab_def def = def_at(&r, 0);
        def.point = &(sup_dvec3){2 * sup_world_time(r.world), 0.3, 1e6};
        sup_grab grab = grab_with(&r, def);
        for (int frame = 0; frame < 30; frame++) {
            assert_ok(sup_grab_set_target, r.world, grab,
                      (sup_dvec3){2 * (sup_world_time(r.world) + frames[i]), 0.3, 1e6});
            rig_update(&r, frames[i]);
            assert_v3_near(rig_stats(&r).velocity, v3(2, 0, 0), 0.01);
        }
        assert_ok(sup_grab_destroy, r.world, grab);
        rig_run(&r, 0.2);
        assert_v3_near(rig_stats(&r).velocity, v3(2, 0, 0), 0.01);
        rig_free(&r);
    }
}

TEST(taking_hold_beside_a_vertex_moves_nothing) {
    for (body_kind kind = 0; kind < BODY_KINDS; kind++) {
        rig r = rig_of_kind(kind);
        r.def.transform.rotation = sup_quat_from_euler(v3(20, 30, 40));
        r.def.transform.scale = v3(1, 2, -1);
        rig_start(&r);
        sup_vec3 start = r.points[4];
        sup_grab_def def = def_at(&r, 4);
        def.point = &(sup_dvec3){start.x + 0.05, start.y, start.z - 0.1};
        grab_with(&r, def);
        rig_run(&r, 0.2);
        assert_v3_near(r.points[4], start, 1e-3);
        rig_free(&r);
    }
}

TEST(a_spring_sags_by_g_over_omega_squared) {
    for (body_kind kind = 0; kind < BODY_KINDS; kind++) {
        if (kind == SOME_CLONES) // a spring pulls before their links do, and sags further
            continue;
        rig r = rig_of_kind(kind);
        r.def.drag = 4;
        rig_set_gravity(&r, 0, (float)-G, 0);
        rig_start(&r);
        sup_grab_def def = def_at(&r, 0);
        def.frequency = 2;
        def.max_force = kind % 2 ? 100 : 0;
        float start = r.points[0].y;
        grab_with(&r, def);
        rig_run(&r, 4);
        assert_near(start - r.points[0].y, G / (16 * SUP_PI * SUP_PI), 0.003);
        rig_free(&r);
    }
}

TEST(it_pulls_no_harder_than_its_limit_and_stops_at_the_target) {
    for (int i = 0; i < 2 * BODY_KINDS; i++) {
        rig r = rig_of_kind(i / 2);
        rig_start(&r);
        sup_grab_def def = def_at(&r, 0);
        def.frequency = i % 2 ? 3 : 0;
        def.max_force = 10;
        sup_grab grab = grab_with(&r, def);
        sup_vec3 target = v3_add(r.points[0], v3(-3, 0, 0));
        aim(&r, grab, target);
        for (int frame = 1; frame <= 300; frame++) {
            rig_update(&r, STEP);
            assert_below(v3_length(stats_of(&r, grab).force), 10.5);
            if (frame == 12) // it may be braking, as the corner runs ahead of the rest
                assert_between(-rig_stats(&r).velocity.x, i % 2 ? 1.9 : 1, 2.05);
            if (frame == 12)
                rig_set(&r, "drag", 1);
        }
        assert_v3_near(r.points[0], target, 0.02);
        rig_free(&r);
    }
}

TEST(it_holds_a_weight_within_its_limit_and_drops_one_beyond) {
    rig r = rig_of_cloth(16);
    r.def.drag = 4;
    rig_set_gravity(&r, 0, (float)-G, 0);
    rig_start(&r);
    sup_grab_def def = def_at(&r, 0);
    def.max_force = 1.3F * (float)G;
    sup_grab grab = grab_with(&r, def);
    rig_run(&r, 4);
    assert_v3_near(r.points[0], v3(0, 0, 0), 0.002);
    assert_ok(sup_grab_set, r.world, grab, "max_force", (float)G / 2);
    rig_set(&r, "drag", 0);
    rig_run(&r, 1);
    assert_near(rig_stats(&r).velocity.y, -G / 2, 0.05 * G / 2);
    rig_free(&r);
}

TEST(several_share_the_load) {
    rig r = rig_of_cloth(9);
    r.def.drag = 4;
    rig_set_gravity(&r, 0, (float)-G, 0);
    rig_start(&r);
    sup_grab left = grab_with(&r, def_at(&r, 0)), right = grab_with(&r, def_at(&r, 8));
    aim(&r, right, v3(0.9F, 0, 0));
    rig_run(&r, 4);
    assert_near(stats_of(&r, left).force.y, G / 2, 0.03 * G);
    assert_near(stats_of(&r, right).force.y, G / 2, 0.03 * G);
    assert_fails(SUP_ERROR_IN_USE, "connector", sup_soft_body_destroy, r.world, r.body);
    assert_ok(sup_grab_destroy, r.world, left);
    assert_ok(sup_grab_destroy, r.world, right);
    assert_ok(sup_soft_body_destroy, r.world, r.body);
    rig_free(&r);
}

TEST(it_holds_a_torn_vertex_until_that_mends) {
    rig r = rig_of_rags();
    uint32_t last = rig_topology(&r).vertex_count - 1;
    sup_grab grab = grab_with(&r, def_at(&r, last));
    sup_vec3 target = v3_add(r.points[last], v3(0, 0.1F, 0));
    aim(&r, grab, target);
    rig_run(&r, 0.2);
    assert_v3_near(r.points[last], target, 1e-3);
    assert_true(stats_of(&r, grab).holds);
    assert_ok(sup_soft_body_reset, r.world, r.body);
    rig_run(&r, 0.1);
    assert_false(stats_of(&r, grab).holds);
    assert_below(rig_speed(&r), 1e-3);
    rig_free(&r);
}

TEST(bad_grabs_are_refused) {
    rig r = rig_of_cloth(3);
    rig_start(&r);
    sup_grab_def def = def_at(&r, 9);
    sup_grab grab = {0};
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "vertex is 9; expected 0 to 8", sup_grab_create, r.world,
                 &def, &grab);
    def.vertex = 8;
    def.point = &(sup_dvec3){NAN, 0, 0};
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "point is", sup_grab_create, r.world, &def, &grab);
    grab = grab_with(&r, def_at(&r, 8));
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "target is", sup_grab_set_target, r.world, grab,
                 (sup_dvec3){0, 1e300, 0});
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "max_force", sup_grab_set, r.world, grab, "max_force", -1);
    assert_ok(sup_grab_destroy, r.world, grab);
    assert_fails(SUP_ERROR_STALE_HANDLE, "grab", sup_grab_destroy, r.world, grab);
    sup_connector_def tie = sup_connector_def_default();
    sup_connector connector = {0};
    tie.body = r.body;
    assert_ok(sup_connector_create, r.world, &tie, &connector);
    assert_fails(SUP_ERROR_STALE_HANDLE, "grab", sup_grab_destroy, r.world,
                 (sup_grab){connector.id});
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_corner_lifts_a_whole_body_off_the_floor),
        cmocka_unit_test(the_target_is_interpolated_to_the_steps_and_a_body_can_be_thrown),
        cmocka_unit_test(taking_hold_beside_a_vertex_moves_nothing),
        cmocka_unit_test(a_spring_sags_by_g_over_omega_squared),
        cmocka_unit_test(it_pulls_no_harder_than_its_limit_and_stops_at_the_target),
        cmocka_unit_test(it_holds_a_weight_within_its_limit_and_drops_one_beyond),
        cmocka_unit_test(several_share_the_load),
        cmocka_unit_test(it_holds_a_torn_vertex_until_that_mends),
        cmocka_unit_test(bad_grabs_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
