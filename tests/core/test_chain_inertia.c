// Inertia on chains, against twins and formulas, and the faults of time and space that others
// report.
#include "obstacles.h"
#include "tassel.h"

#define RADIANS (SUP_PI / 180)

// It starts at a slant, so that it swings even on a root that stands still.
static tassel *slanting(void) {
    tassel *t = tassel_of_five();
    t->rest[0].rotation = sup_quat_from_euler(v3(0, 0, 30));
    return t;
}

// Within 0.3% of the swing, and frees both.
static void assert_twins(tassel *a, tassel *b, double dt) {
    likeness found = tassels_compare(a, b, (int)(2 / dt), dt);
    assert_above(found.swing, 0.05);
    assert_below(found.gap, 0.003 * found.swing);
    tassel_free(a);
    tassel_free(b);
}

TEST(with_no_world_inertia_it_moves_as_on_a_root_that_stands_still) {
    tassel *t = slanting();
    t->def.inertia.world = 0;
    t->rider.routes[ROOT] = (route){.speed = 5, .sway = 1, .spin = 200};
    assert_twins(t, slanting(), STEP);
}

TEST(a_share_of_a_tenth_moves_as_a_tenth_of_the_path) {
    for (int node = ROOT; node <= BONE; node++) {
        tassel *t = slanting(), *twin = slanting();
        *(node == ROOT ? &t->def.inertia.world : &t->def.inertia.local) = 0.1F;
        t->rider.routes[node] = (route){.speed = 10, .sway = 3};
        twin->rider.routes[node] = (route){.speed = 1, .sway = 0.3F};
        assert_twins(t, twin, STEP);
    }
}

TEST(past_a_limit_it_moves_as_at_the_limit) {
    for (int way = 0; way < 4; way++) {
        tassel *t = slanting(), *twin = slanting();
        sup_inertia *limits = &t->def.inertia;
        int node = way < 2 ? ROOT : BONE;
        *(node == ROOT ? &limits->speed_limit : &limits->local_speed_limit) = 2;
        *(node == ROOT ? &limits->rotation_limit : &limits->local_rotation_limit) = 180;
        t->rider.routes[node] = way % 2 ? (route){.spin = 720} : (route){.speed = 10};
        twin->rider.routes[node] = way % 2 ? (route){.spin = 180} : (route){.speed = 2};
        assert_twins(t, twin, STEP);
    }
}

static void add_shoulder(tassel *t) {
    sup_collider_def def = shape_def(SUP_COLLIDER_CAPSULE);
    def.node = t->rider.nodes[BONE];
    def.capsule.from = v3(0, -0.25F, -0.3F);
    def.capsule.to = v3(0, -0.25F, 0.3F);
    def.capsule.radius = 0.09F;
    add_collider(t->world, &def);
}

TEST(walking_on_an_anchored_train_is_walking_on_the_ground) {
    for (int collides = 0; collides < 2; collides++) {
        tassel *t = slanting(), *twin = slanting();
        t->def.inertia.anchor = t->rider.nodes[TRAIN];
        t->rider.routes[TRAIN] = (route){.speed = 30, .sway = 2, .spin = 40};
        t->rider.routes[ROOT] = twin->rider.routes[ROOT] = (route){.speed = 1.4F, .sway = 0.1F};
        for (int i = 0; i < 2 * collides; i++)
            add_shoulder(i ? twin : t);
        assert_twins(t, twin, STEP);
    }
}

static tassel *jumping(sup_teleport teleport, bool is_called) {
    tassel *t = slanting();
    add_shoulder(t);
    t->def.inertia.teleport = teleport;
    t->rider.routes[ROOT] =
        (route){.jump_time = 0.208, .jump = 100, .jump_turn = 180, .calls_teleport = is_called};
    return t;
}

TEST(a_jump_with_keep_equals_no_jump) {
    const double rates[] = {24, 60, 144};
    for (size_t i = 0; i < 2 * COUNT_OF(rates); i++) {
        tassel *t = jumping(SUP_TELEPORT_KEEP, i % 2), *twin = slanting();
        add_shoulder(twin);
        assert_below(tassels_compare(t, twin, (int)rates[i / 2], 1 / rates[i / 2]).gap, 1e-4);
        tassel_free(t);
        tassel_free(twin);
    }
}

TEST(a_jump_with_reset_is_a_new_start) {
    for (int is_called = 0; is_called < 2; is_called++) {
        tassel *t = jumping(SUP_TELEPORT_RESET, is_called), *fresh = slanting();
        add_shoulder(fresh);
        tassel_start(t);
        tassel_run(t, (13 - is_called) * STEP);
        if (!is_called)
            assert_below(largest_gap(t->tips, t->first_tips, 5), 1e-5);
        assert_twins(t, fresh, STEP);
    }
}

// One short bone in heavy air, without weight or spring, that hangs across the way it goes.
static tassel *vane(void) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), v3(0, -1, 0), 1);
    tassel_loosen(t);
    t->def.gravity_scale = 0;
    return t;
}

// A tip that nothing pushes stays behind by all that its head is felt to travel.
TEST(smoothing_is_a_low_pass_on_the_felt_velocity) {
    tassel *t = vane();
    t->def.inertia.smoothing = 0.3F;
    t->rider.routes[ROOT].speed = 0.05F;
    tassel_start(t);
    for (int frame = 1; frame <= 60; frame++) {
        tassel_update(t, STEP);
        double time = frame * STEP;
        assert_near(-t->tips[0].x, 0.05 * (time - 0.3 * (1 - exp(-time / 0.3))), 5e-5);
    }
    tassel_free(t);
}

TEST(depth_takes_local_motion_off_near_the_roots) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), v3(0, -0.5F, 0), 4);
    tassel_loosen(t);
    t->def.gravity_scale = 0;
    t->def.inertia.local_depth = 0.8F;
    t->rider.routes[BONE].speed = 0.02F;
    tassel_start(t);
    tassel_run(t, 0.5);
    for (int i = 0; i < 4; i++)
        assert_near(-t->tips[i].x, 0.01 * (1 - 0.8 * (1 - (i + 1) / 4.0)), 5e-5);
    tassel_free(t);
}

// A conical pendulum: g tan(a) = (1 + boost) w^2 (R + L sin(a)).
TEST(the_centrifugal_boost_adds_its_multiple_of_the_felt_pull) {
    for (int boost = 0; boost <= 2; boost += 2) {
        tassel *t = tassel_make();
        tassel_add(t, v3(0, 0, 0), v3(0, -0.1F, 0), 1);
        tassel_loosen(t);
        t->def.frequency = 0.05F; // for its damper
        t->def.damping_ratio = 10;
        t->def.inertia.world = 0.5F;
        t->def.inertia.centrifugal = (float)boost;
        t->rider.routes[ROOT].spin = 300;
        tassel_start(t);
        tassel_run(t, 5);
        double angle = 0, rate = 150 * RADIANS;
        for (int i = 0; i < 50; i++)
            angle = atan((1 + boost) * rate * rate * (0.2 + 0.1 * sin(angle)) / G);
        assert_near(tassel_degrees(t, 0) * RADIANS / angle, 1, 0.02);
        tassel_free(t);
    }
}

TEST(the_particle_limit_caps_speed_in_the_felt_frame) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), v3(1, 0, 0), 1);
    tassel_loosen(t);
    t->def.inertia.particle_speed_limit = 0.5F;
    t->def.inertia.world = 0;
    t->rider.routes[ROOT].speed = 10;
    tassel_start(t);
    tassel_run(t, 0.2);
    double before = tassel_degrees(t, 0);
    tassel_run(t, 1);
    assert_near((before - tassel_degrees(t, 0)) * RADIANS, 0.5, 0.001);
    tassel_free(t);
}

TEST(the_centre_of_the_roots_can_be_read) {
    tassel *t = tassel_of_five();
    tassel_add(t, v3(0.2F, 0.1F, 0), v3(0, -0.1F, 0), 2);
    t->rider.routes[ROOT].speed = 3;
    tassel_start(t);
    tassel_run(t, 1);
    assert_v3_near(dv3_round(tassel_stats(t).pin_center), v3(3.1F, 1.55F, 0.2F), 1e-5);
    tassel_free(t);
}

static tassel *swaying(void) {
    tassel *t = tassel_of_five();
    t->def.inertia.world = 0.5F;
    t->def.inertia.smoothing = 0.05F;
    t->rider.routes[ROOT].sway = 0.6F;
    tassel_start(t);
    return t;
}

// The last is 60 fps at a tenth of the speed.
TEST(it_swings_alike_at_any_frame_rate) {
    const int rates[] = {30, 144, 240, 600};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        tassel *t = swaying(), *twin = swaying();
        for (int sixth = 0; sixth < 12; sixth++) {
            for (int frame = 0; frame < rates[i] / 6; frame++)
                tassel_update(t, 1.0 / rates[i]);
            tassel_run(twin, 1.0 / 6);
            assert_below(largest_gap(t->tips, twin->tips, 5), 0.002);
        }
        tassel_free(t);
        tassel_free(twin);
    }
}

TEST(a_long_pause_gives_no_kick_and_no_time_changes_no_bit) {
    tassel *t = slanting();
    tassel_start(t);
    tassel_run(t, 5);
    memcpy(t->first_tips, t->tips, sizeof t->tips);
    tassel_update(t, 30);
    assert_int_equal(sup_world_step_count(t->world), 308);
    assert_below(largest_gap(t->tips, t->first_tips, 5), 1e-5);
    tassel_free(t);

    tassel *twin = swaying();
    t = swaying();
    for (int frame = 0; frame < 50; frame++) {
        for (int pause = 0; pause < 20; pause++)
            tassel_update(t, 0);
        tassel_set(t, "frequency", t->def.frequency);
        assert_near(tassels_compare(t, twin, 1, 0.013).gap, 0, 0);
        assert_int_equal(sup_world_hash(t->world), sup_world_hash(twin->world));
    }
    tassel_free(t);
    tassel_free(twin);
}

TEST(roots_never_lag_and_bones_move_smoothly_between_steps) {
    tassel *t = tassel_of_five();
    t->def.inertia.speed_limit = 1;
    t->rider.routes[ROOT].speed = 20;
    tassel_start(t);
    for (int frame = 1; frame <= 144; frame++) {
        memcpy(t->first_tips, t->tips, sizeof t->tips);
        tassel_update(t, 1.0 / 144);
        assert_near(t->bones[0].from.x, 20.0 * frame / 144, 1e-5);
        assert_below(frame > 3 ? largest_gap(t->tips, t->first_tips, 5) : 0, 1.6 / 144);
    }
    tassel_free(t);
}

TEST(running_fast_leans_as_running_at_the_limit) {
    tassel *t = tassel_of_five(), *twin = tassel_of_five();
    t->def.inertia.speed_limit = 3;
    t->rider.routes[ROOT].speed = 20;
    twin->rider.routes[ROOT].speed = 3;
    tassels_compare(t, twin, 180, STEP);
    assert_above(tassel_degrees(t, 4), 10);
    assert_near(tassel_degrees(t, 4), tassel_degrees(twin, 4), 0.01);
    tassel_free(t);
    tassel_free(twin);
}

// Without weight it has no size of its own, so it rests on a shoulder alike at every scale.
static tassel *leaning_on_a_shoulder(void) {
    tassel *t = tassel_of_five();
    t->rest[0].rotation = sup_quat_from_euler(v3(0, 0, 15));
    t->def.gravity_scale = t->def.friction = 0;
    t->def.damping_ratio = 1;
    add_shoulder(t);
    return t;
}

TEST(a_character_may_be_scaled_and_mirrored_before_or_during_a_run) {
    const sup_vec3 scales[] = {{0.5F, 0.5F, 0.5F}, {10, 10, 10}, {-1, 1, 1}, {-1, 1, -1}};
    for (size_t i = 0; i < 4 * COUNT_OF(scales); i++) {
        tassel *t = leaning_on_a_shoulder(), *twin = leaning_on_a_shoulder();
        t->def.inertia.world = i % 4 < 2 ? 1 : 0.5F;
        if (i % 2) {
            t->rider.scale = scales[i / 4];
            rider_move(&t->rider, STEP);
        }
        tassels_compare(t, twin, 180, STEP);
        t->rider.scale = scales[i / 4];
        assert_below(tassels_compare(t, twin, 60, 1.0 / 75).gap, 0.001);
        assert_above(tassel_degrees(t, 1), 20);
        assert_near(t->bones[0].radius, t->def.radius * fabsf(scales[i / 4].x), 1e-5);
        tassel_free(t);
        tassel_free(twin);
    }
}

TEST(what_was_scaled_to_nothing_comes_back_in_its_pose) {
    tassel *t = slanting();
    tassel_start(t);
    tassel_run(t, 0.5);
    t->rider.scale = v3_all(0);
    tassel_run(t, 0.5);
    t->rider.scale = v3_all(1);
    tassel_update(t, STEP);
    assert_twins(t, slanting(), STEP);
}

TEST(a_gale_leaves_it_whole_and_a_reset_makes_it_new) {
    tassel *t = slanting(), *fresh = slanting();
    t->def.drag = fresh->def.drag = 20;
    add_shoulder(t);
    add_shoulder(fresh);
    tassel_start(t);
    assert_ok(sup_world_bind, t->world,
              &(sup_binding){"wind.velocity", .to.constant = {1e4F, 0, 1e4F}});
    tassel_run(t, 1);
    assert_below(v3_length(t->tips[4]), 0.5001);
    sup_vec3 places[6] = {{0, NAN, 0}};
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "joint 0", sup_chain_set_pose, t->world, t->chain,
                 (sup_array){&places->x, 0}, (sup_array){0}, (sup_array){0});
    assert_ok(sup_world_bind, t->world, &(sup_binding){.param = "wind.velocity"});
    assert_ok(sup_chain_reset, t->world, t->chain);
    assert_near(tassels_compare(t, fresh, 60, STEP).gap, 0, 0);
    tassel_free(t);
    tassel_free(fresh);
}

TEST(a_reset_after_moving_the_root_starts_there_at_any_frame_rate) {
    const double rates[] = {24, 60, 144};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        tassel *t = tassel_of_five();
        tassel_start(t);
        sup_transform far = sup_transform_at(50, 0, 0);
        assert_ok(sup_node_set_transform, t->world, t->rider.nodes[ROOT], &far);
        assert_ok(sup_chain_reset, t->world, t->chain);
        for (int frame = 0; frame < 20; frame++) {
            assert_ok(sup_world_step, t->world, 1 / rates[i]);
            tassel_look(t);
            assert_below(largest_gap(t->tips, t->first_tips, 5), 1e-4);
        }
        tassel_free(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_world_inertia_it_moves_as_on_a_root_that_stands_still),
        cmocka_unit_test(a_share_of_a_tenth_moves_as_a_tenth_of_the_path),
        cmocka_unit_test(past_a_limit_it_moves_as_at_the_limit),
        cmocka_unit_test(walking_on_an_anchored_train_is_walking_on_the_ground),
        cmocka_unit_test(a_jump_with_keep_equals_no_jump),
        cmocka_unit_test(a_jump_with_reset_is_a_new_start),
        cmocka_unit_test(smoothing_is_a_low_pass_on_the_felt_velocity),
        cmocka_unit_test(depth_takes_local_motion_off_near_the_roots),
        cmocka_unit_test(the_centrifugal_boost_adds_its_multiple_of_the_felt_pull),
        cmocka_unit_test(the_particle_limit_caps_speed_in_the_felt_frame),
        cmocka_unit_test(the_centre_of_the_roots_can_be_read),
        cmocka_unit_test(it_swings_alike_at_any_frame_rate),
        cmocka_unit_test(a_long_pause_gives_no_kick_and_no_time_changes_no_bit),
        cmocka_unit_test(roots_never_lag_and_bones_move_smoothly_between_steps),
        cmocka_unit_test(running_fast_leans_as_running_at_the_limit),
        cmocka_unit_test(a_character_may_be_scaled_and_mirrored_before_or_during_a_run),
        cmocka_unit_test(what_was_scaled_to_nothing_comes_back_in_its_pose),
        cmocka_unit_test(a_gale_leaves_it_whole_and_a_reset_makes_it_new),
        cmocka_unit_test(a_reset_after_moving_the_root_starts_there_at_any_frame_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
