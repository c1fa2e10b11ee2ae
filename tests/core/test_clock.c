// The frame rate changes nothing.
#include "rig.h"
#include <stdlib.h>

enum { COLUMNS = 5, ROWS = 8, VERTICES = COLUMNS * ROWS };

static rig cape(void) {
    rig r = rig_make(grid_mesh(COLUMNS, ROWS, 0.3F, 0.5F), SUP_MATERIAL_COTTON);
    r.def.pin = &first_row;
    r.def.transform.rotation = sup_quat_from_euler(v3(90, 0, 0));
    r.def.drag = 3;
    return r;
}

static void swing_to(rig *r, double time) {
    r->def.transform.position.z = 0.15 * (1 - cos(2 * SUP_PI * time));
    rig_move(r, r->def.transform);
}

static rig swung_at(int fps, double seconds) {
    rig r = cape();
    rig_start(&r);
    for (int frame = 1; frame <= lround(seconds * fps); frame++) {
        swing_to(&r, (double)frame / fps);
        rig_update(&r, 1.0 / fps);
    }
    return r;
}

TEST(a_live_host_sees_one_motion_at_any_frame_rate) {
    static const int rates[] = {30, 144, 240, 600};
    rig usual = swung_at(60, 1.5);
    assert_above(fabsf(usual.points[VERTICES - 1].z - usual.points[0].z), 0.02);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        rig other = swung_at(rates[i], 1.5);
        assert_int_equal(sup_world_step_count(other.world), 90);
        assert_below(largest_gap(usual.points, other.points, VERTICES), 0.005);
        rig_free(&other);
    }
    rig_free(&usual);
}

static uint64_t keyed_hash_at(int fps) {
    rig r = cape();
    sup_node_def root = sup_node_def_default();
    assert_ok(sup_node_create, r.world, &root, &r.def.node);
    sup_clip_def clip = sup_clip_def_default();
    clip.channels = &(sup_channel){
        r.def.node,
        SUP_PROPERTY_POSITION,
        {2, (float[]){0, 0.7F}, (float[]){0, 0, 0, 1, 2, 3}, SUP_INTERPOLATION_SMOOTH, false}};
    clip.channel_count = 1;
    assert_ok(sup_clip_create, r.world, &clip, &(sup_clip){0});
    rig_start(&r);
    for (int frame = 0; frame < fps; frame++)
        rig_update(&r, 1.0 / fps);
    uint64_t hash = sup_world_hash(r.world);
    rig_free(&r);
    return hash;
}

TEST(keyed_motion_gives_the_same_bits_at_any_frame_rate) {
    static const int rates[] = {10, 24, 144};
    for (size_t i = 0; i < COUNT_OF(rates); i++)
        assert_int_equal(keyed_hash_at(rates[i]), keyed_hash_at(60));
}

TEST(a_fall_is_carried_forward_between_steps) {
    rig r = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_NONE);
    r.def.velocity = v3(10, 0, 0);
    rig_start(&r);
    for (int frame = 1; frame <= 100; frame++) {
        rig_update(&r, 0.007);
        double time = sup_world_time(r.world);
        assert_near(time, frame * 0.007, 1e-5);
        assert_near(r.points[0].x, 10 * time, 1e-4);
        assert_near(r.points[0].y, -G * time * time / 2, G * STEP * STEP);
    }
    rig_free(&r);
}

TEST(a_cloth_at_rest_does_not_twitch_under_a_random_dt) {
    rig r = rig_make(grid_mesh(10, 10, 0.6F, 0.6F), SUP_MATERIAL_COTTON);
    sup_collider_def ball = sup_collider_def_default();
    ball.shape = SUP_COLLIDER_SPHERE;
    ball.sphere.center = v3(0.3F, -0.52F, 0.3F);
    assert_ok(sup_collider_create, r.world, &ball, &(sup_collider){0});
    rig_start(&r);
    sup_vec3 last[100];
    for (uint64_t seed = 5; sup_world_time(r.world) < 4;) {
        memcpy(last, r.points, sizeof last);
        rig_update(&r, random_between(&seed, 0.008, 0.033));
        if (sup_world_time(r.world) > 3)
            assert_below(largest_gap(last, r.points, 100), 5e-5);
    }
    rig_free(&r);
}

TEST(a_long_pause_leaves_no_backlog_and_no_kick) {
    rig paused = swung_at(60, 0.5), steady = swung_at(60, 0.5);
    rig_update(&paused, 30);
    assert_int_equal(sup_world_step_count(paused.world), 30 + 8);
    rig_update(&paused, STEP);
    rig_run(&steady, 9 * STEP);
    assert_int_equal(sup_world_hash(paused.world), sup_world_hash(steady.world));
    rig_update(&paused, 1e300);
    assert_int_equal(sup_world_step_count(paused.world), 39 + 8);
    rig_free(&paused);
    rig_free(&steady);
}

TEST(no_time_changes_nothing) {
    rig r = swung_at(144, 0.3);
    uint64_t hash = sup_world_hash(r.world);
    sup_vec3 shown[VERTICES];
    memcpy(shown, r.points, sizeof shown);
    for (int i = 0; i < 1000; i++)
        rig_update(&r, 0);
    assert_int_equal(sup_world_hash(r.world), hash);
    assert_memory_equal(shown, r.points, sizeof shown);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "dt is -1", sup_world_step, r.world, -1);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "dt", sup_world_step, r.world, NAN);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "dt", sup_world_step, r.world, INFINITY);
    rig_free(&r);
}

TEST(pins_never_lag_their_node) {
    rig r = cape();

    rig_start(&r);
    for (int frame = 1; frame <= 144; frame++) {
        r.def.transform.position.x = 20.0 * frame / 144;
        rig_move(&r, r.def.transform);
        rig_update(&r, 1.0 / 144);
        assert_v3_near(r.points[0], dv3_round(r.def.transform.position), 1e-5);
        assert_below(v3_distance(r.points[0], r.points[COLUMNS]), 1.021 * 0.5 / (ROWS - 1));
    }
    rig_free(&r);
}

TEST(setting_the_same_values_gives_the_same_bits) {
    rig set = swung_at(60, 0.2), left = swung_at(60, 0.2);
    for (int frame = 0; frame < 20; frame++) {
        rig_set(&set, "stretch.stiffness", set.def.stretch.stiffness);
        rig_set(&set, "density", 7); // and back again
        rig_set(&set, "density", set.def.density);
        assert_ok(sup_soft_body_set_pin, set.world, set.body, &first_row);
        rig_update(&set, STEP);
        rig_update(&left, STEP);
    }
    assert_int_equal(sup_world_hash(set.world), sup_world_hash(left.world));
    rig_free(&set);
    rig_free(&left);
}

TEST(ramping_a_stiffness_makes_no_jump) {
    rig r = cape();
    r.def.stretch.max_strain = 0;
    r.def.stretch.stiffness = 5;
    r.def.drag = 10;
    rig_start(&r);
    rig_run(&r, 2);
    for (int frame = 1; frame <= 120; frame++) {
        sup_vec3 last = r.points[VERTICES - 1];
        rig_set(&r, "stretch.stiffness", 5 * powf(1.08F, (float)frame));
        rig_update(&r, STEP);
        assert_v3_near(r.points[VERTICES - 1], last, 0.004);
    }
    assert_near(r.points[VERTICES - 1].y, -0.5, 1e-4);
    rig_free(&r);
}

TEST(keyed_gravity_acts_from_its_time) {
    rig r = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_NONE);
    sup_keys keys = {2, (float[]){0, 0.5F}, (float[]){0, 0, 0, 2, 0, 0}, SUP_INTERPOLATION_STEP,
                     false};
    assert_ok(sup_world_bind, r.world, &(sup_binding){"gravity", .to.keys = keys});
    rig_start(&r);
    rig_run(&r, 0.48);
    assert_near(rig_speed(&r), 0, 0);
    rig_run(&r, 1);
    assert_near(rig_stats(&r).velocity.x, 2, 1e-3);
    rig_free(&r);
}

TEST(a_body_made_between_steps_starts_where_it_is_put) {
    rig r = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_NONE);
    assert_ok(sup_world_step, r.world, 0.9 * STEP);
    r.def.velocity.x = 30;
    rig_start(&r);
    assert_near(r.points[0].x, 0, 1e-6);
    rig_update(&r, 0.1);
    assert_near(r.points[0].x, 3, 1e-4);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_live_host_sees_one_motion_at_any_frame_rate),
        cmocka_unit_test(keyed_motion_gives_the_same_bits_at_any_frame_rate),
        cmocka_unit_test(a_fall_is_carried_forward_between_steps),
        cmocka_unit_test(a_cloth_at_rest_does_not_twitch_under_a_random_dt),
        cmocka_unit_test(a_long_pause_leaves_no_backlog_and_no_kick),
        cmocka_unit_test(no_time_changes_nothing),
        cmocka_unit_test(pins_never_lag_their_node),
        cmocka_unit_test(setting_the_same_values_gives_the_same_bits),
        cmocka_unit_test(ramping_a_stiffness_makes_no_jump),
        cmocka_unit_test(keyed_gravity_acts_from_its_time),
        cmocka_unit_test(a_body_made_between_steps_starts_where_it_is_put),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
