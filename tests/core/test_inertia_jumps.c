// A body with inertia through jumps in space, time and scale.
#include "rider.h"

enum { POINTS = 11, TIP = POINTS - 1 };

// It leans on a ball on its bone.
static rider walker(sup_teleport teleport) {
    rider r = rider_with_rope();
    r.routes[ROOT] = (route){.speed = 0.5F, .sway = 0.1F};
    r.rig.def.inertia.teleport = teleport;
    r.rig.def.inertia.world = 0.5F;
    r.rig.def.inertia.smoothing = 0.1F;
    sup_collider_def ball = sup_collider_def_default();
    ball.shape = SUP_COLLIDER_SPHERE;
    ball.node = r.nodes[BONE];
    ball.sphere.center = v3(-0.58F, -0.3F, 0);
    ball.sphere.radius = 0.6F;
    assert_ok(sup_collider_create, r.rig.world, &ball, &(sup_collider){0});
    return r;
}

static void plan_jump(rider *r, int node, double metres, float degrees, bool is_called) {
    route *way = &r->routes[node];
    way->jump_time = 0.305;
    way->jump = metres;
    way->jump_turn = degrees;
    way->calls_teleport = is_called;
}

static void free_both(rider *a, rider *b) {
    rig_free(&a->rig);
    rig_free(&b->rig);
}

TEST(a_jump_with_keep_equals_no_jump) {
    static const struct {
        double metres;
        float degrees;
    } jumps[] = {{100, 180}, {1e5, 0}, {0.7, 0}, {0, 120}};
    for (size_t i = 0; i < COUNT_OF(jumps); i++)
        for (int variant = 0; variant < 8; variant++) {
            bool is_called = variant & 1;
            int node = variant & 2 ? TRAIN : ROOT, fps = variant & 4 ? 144 : 60;
            rider pair[2] = {walker(SUP_TELEPORT_KEEP), walker(SUP_TELEPORT_KEEP)};
            for (int k = 0; k < 2; k++) {
                pair[k].routes[ROOT].sway = 0; // a jump hides a change of velocity for a step
                if (node == TRAIN)
                    pair[k].rig.def.inertia.anchor = pair[k].nodes[TRAIN];
            }
            plan_jump(&pair[0], node, jumps[i].metres, jumps[i].degrees, is_called);
            likeness found = riders_compare(&pair[0], &pair[1], fps, 1.0 / fps);
            assert_above(found.swing, 0.05);
            assert_below(found.gap, 1e-4);
            free_both(&pair[0], &pair[1]);
        }
}

TEST(a_jump_with_reset_is_a_new_start) {
    for (int is_called = 0; is_called < 2; is_called++) {
        rider r = walker(SUP_TELEPORT_RESET), fresh = walker(SUP_TELEPORT_RESET);
        r.routes[ROOT].sway = fresh.routes[ROOT].sway = 0;
        r.rig.def.inertia.smoothing = fresh.rig.def.inertia.smoothing = 0.3F;
        plan_jump(&r, ROOT, 100, 180, is_called);
        rig_start(&r.rig);
        for (int frame = 0; frame < 18; frame++)
            rider_update(&r, STEP);
        assert_above(largest_gap(r.rig.points, r.rig.mesh.positions, POINTS), 0.05);
        if (!is_called) { // a call comes before the frame, and a jump is seen at its end
            rider_update(&r, STEP);
            assert_below(largest_gap(r.rig.points, r.rig.mesh.positions, POINTS), 1e-5);
        }
        assert_below(riders_compare(&r, &fresh, 60, STEP).gap, 1e-4);
        free_both(&r, &fresh);
    }
}

TEST(a_jump_is_felt_when_nothing_looks_for_it) {
    rider r = walker(SUP_TELEPORT_NONE), twin = walker(SUP_TELEPORT_NONE);
    plan_jump(&r, ROOT, 2, 0, false);
    assert_above(riders_compare(&r, &twin, 60, STEP).gap, 0.2);
    free_both(&r, &twin);
}

TEST(only_what_passes_the_distance_or_the_angle_is_a_jump) {
    for (int variant = 0; variant < 4; variant++) {
        float share = variant & 1 ? 1.1F : 0.9F;
        rider r = walker(SUP_TELEPORT_RESET);
        r.rig.def.inertia.teleport_distance = 0.2F;
        r.rig.def.inertia.teleport_angle = 20;
        plan_jump(&r, ROOT, variant & 2 ? 0 : 0.2 * share, variant & 2 ? 20 * share : 0, false);
        rig_start(&r.rig);
        for (int frame = 0; frame < 19; frame++)
            rider_update(&r, STEP);
        assert_int_equal(largest_gap(r.rig.points, r.rig.mesh.positions, POINTS) < 1e-5, share > 1);
        rig_free(&r.rig);
    }
}

TEST(a_speed_that_lasts_is_no_jump) {
    rider r = rider_with_rope();
    r.routes[ROOT].speed = 50;
    r.rig.def.inertia.teleport = SUP_TELEPORT_RESET;
    rig_start(&r.rig);
    for (int frame = 0; frame < 60; frame++)
        rider_update(&r, STEP);
    assert_below(r.rig.points[TIP].x, -0.4);
    rig_free(&r.rig);
}

TEST(a_body_without_a_node_is_its_own_root) {
    rider r = rider_with_rope();
    r.rig.def.node = r.rig.def.inertia.root = (sup_node){0};
    r.rig.def.inertia.teleport = SUP_TELEPORT_RESET;
    rig_start(&r.rig);
    for (int is_called = 0; is_called < 2; is_called++) {
        sup_transform to = sup_transform_at(10 + 10 * is_called, 0, 0);
        rig_run(&r.rig, 0.3);
        if (is_called)
            assert_ok(sup_soft_body_teleport, r.rig.world, r.rig.body, &to);
        rig_move(&r.rig, to);
        rig_update(&r.rig, is_called ? 0 : STEP);
        assert_v3_near(r.rig.points[TIP], v3_add(r.rig.mesh.positions[TIP], dv3_round(to.position)),
                       1e-5);
    }
    rig_free(&r.rig);
}

TEST(a_reset_after_moving_the_root_starts_there_at_any_frame_rate) {
    for (int fps = 30; fps <= 240; fps += 70) {
        rider r = rider_with_rope(), fresh = rider_with_rope();
        r.rig.def.inertia.world = 0;
        rig_start(&r.rig);
        rider_update(&r, 0.1);
        sup_transform far = sup_transform_at(100, 0, 0);
        assert_ok(sup_node_set_transform, r.rig.world, r.nodes[ROOT], &far);
        assert_ok(sup_soft_body_reset, r.rig.world, r.rig.body);
        r.routes[ROOT] = (route){.jump_time = 0.05, .jump = 100};
        assert_below(riders_compare(&r, &fresh, fps / 2, 1.0 / fps).gap, 1e-3);
        free_both(&r, &fresh);
    }
}

static rider swung_at(int fps) {
    rider r = rider_with_rope();
    r.routes[ROOT].sway = 0.3F;
    r.rig.def.inertia.world = 0.5F;
    r.rig.def.inertia.smoothing = 0.1F;
    r.rig.def.inertia.teleport = SUP_TELEPORT_RESET;
    rig_start(&r.rig);
    for (int frame = 0; frame < 2 * fps; frame++)
        rider_update(&r, 1.0 / fps);
    return r;
}

// The last is 60 fps at a time scale of 0.1.
TEST(it_swings_alike_at_any_frame_rate) {
    static const int rates[] = {30, 144, 240, 600};
    rider usual = swung_at(60);
    assert_above(fabsf(usual.rig.points[TIP].z), 0.02);
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        rider other = swung_at(rates[i]);
        assert_below(largest_gap(usual.rig.points, other.rig.points, POINTS), 0.005);
        rig_free(&other.rig);
    }
    rig_free(&usual.rig);
}

TEST(it_rests_on_a_speeding_root_under_a_random_dt) {
    rider r = walker(SUP_TELEPORT_KEEP);
    r.routes[ROOT] = (route){.speed = 20, .spin = 90};
    r.rig.def.inertia.world = 0;
    r.rig.def.drag = 5;
    rig_start(&r.rig);
    uint64_t seed = 1;
    while (r.time < 4) {
        sup_vec3 last = r.rig.points[TIP];
        rider_update(&r, random_between(&seed, 0.008, 0.033));
        assert_v3_near(r.rig.points[0], v3(0, 0, 0), 1e-5);
        if (r.time > 3)
            assert_v3_near(r.rig.points[TIP], last, 5e-5);
    }
    rig_free(&r.rig);
}

TEST(a_long_pause_on_the_move_gives_no_kick) {
    rider r = walker(SUP_TELEPORT_KEEP);
    r.routes[ROOT].sway = 0;
    r.rig.def.drag = 5;
    rig_start(&r.rig);
    for (int frame = 0; frame < 180; frame++)
        rider_update(&r, STEP);
    sup_vec3 rest = r.rig.points[TIP];
    for (int frame = 0; frame < 30; frame++) {
        rider_update(&r, frame == 0 ? 30 : STEP);
        assert_v3_near(r.rig.points[TIP], rest, 1e-3);
    }
    assert_below((double)sup_world_step_count(r.rig.world), 230);
    rig_free(&r.rig);
}

TEST(no_time_and_the_same_values_change_no_bit) {
    rider r = walker(SUP_TELEPORT_KEEP), twin = walker(SUP_TELEPORT_KEEP);
    for (int frame = 0; frame < 40; frame++) {
        assert_true(riders_compare(&r, &twin, 1, 0.011).gap == 0);
        for (int i = 0; i < 25; i++)
            rider_update(&r, 0);
        rig_set(&r.rig, "inertia.world", 0.5F);
        rig_set(&r.rig, "inertia.smoothing", 0.1F);
    }
    assert_int_equal(sup_world_hash(r.rig.world), sup_world_hash(twin.rig.world));
    free_both(&r, &twin);
}

TEST(ramping_a_share_makes_no_jump) {
    rider r = rider_with_rope();
    r.routes[ROOT].speed = 3;
    r.rig.def.drag = 5;
    rig_start(&r.rig);
    for (int frame = 0; frame < 420; frame++) {
        sup_vec3 last = r.rig.points[TIP];
        rig_set(&r.rig, "inertia.world", clamp_f((float)(300 - frame) / 180, 0, 1));
        rider_update(&r, STEP);
        if (frame == 120)
            assert_below(last.x, -0.3);
        if (frame >= 120)
            assert_v3_near(r.rig.points[TIP], last, 0.01);
    }
    assert_near(r.rig.points[TIP].x, 0, 0.01);
    rig_free(&r.rig);
}

TEST(pins_never_lag_a_root_that_carries_them) {
    rider r = walker(SUP_TELEPORT_KEEP);
    r.routes[ROOT].speed = 20;
    rig_start(&r.rig);
    for (int frame = 0; frame < 144; frame++) {
        rider_update(&r, 1.0 / 144);
        assert_v3_near(r.rig.points[0], v3(0, 0, 0), 1e-5);
    }
    rig_free(&r.rig);
}

TEST(it_is_carried_as_steadily_far_from_the_origin) {
    for (int km = 10; km <= 100; km *= 10) {
        rider r = walker(SUP_TELEPORT_KEEP), twin = walker(SUP_TELEPORT_KEEP);
        r.routes[ROOT].spin = twin.routes[ROOT].spin = 60;
        r.routes[TRAIN] = (route){.jump_time = 1e-9, .jump = 1000 * km};
        r.time = twin.time = 2e-9;
        sup_transform far = sup_transform_at(1000 * km, 0, 0);
        assert_ok(sup_node_teleport, r.rig.world, r.nodes[TRAIN], &far);
        likeness found = riders_compare(&r, &twin, 150, 0.01);
        assert_above(found.swing, 0.05);
        assert_below(found.gap, 1e-4);
        free_both(&r, &twin);
    }
}

TEST(running_fast_leans_as_running_at_the_limit) {
    rider r = rider_with_rope(), jogger = rider_with_rope();
    r.rig.def.drag = jogger.rig.def.drag = 2;
    r.rig.def.inertia.speed_limit = 3;
    r.routes[ROOT].speed = 20;
    jogger.routes[ROOT].speed = 3;
    riders_compare(&r, &jogger, 240, STEP);
    sup_vec3 a = r.rig.points[TIP], b = jogger.rig.points[TIP];
    assert_above(atan2f(-b.x, -b.y), 0.3);
    assert_near(atan2f(-a.x, -a.y), atan2f(-b.x, -b.y), SUP_PI / 180);
    free_both(&r, &jogger);
}

// Seen from the bone, at its scale, a rope that hangs at rest stays as it is.
TEST(scaling_a_carried_root_gives_no_kick) {
    static const sup_vec3 scales[] = {{0.5F, 0.5F, 0.5F}, {10, 10, 10}, {-1, 1, 1}, {1, 1, -1}};
    for (size_t i = 0; i < 2 * COUNT_OF(scales); i++) {
        rider r = rider_with_rope();
        for (int v = 0; v < POINTS; v++)
            r.rig.mesh.positions[v] = v3(0, -0.05F * (float)v, 0);
        r.routes[ROOT] = (route){.speed = 5, .spin = 100};
        r.rig.def.inertia.world = 0;
        r.rig.def.inertia.local = 0.5F;
        r.rig.def.inertia.teleport = SUP_TELEPORT_KEEP;
        if (i % 2) { // before it is made
            r.scale = scales[i / 2];
            sup_transform scaled = sup_transform_at(0, 0, 0);
            scaled.scale = r.scale;
            assert_ok(sup_node_set_transform, r.rig.world, r.nodes[ROOT], &scaled);
        }
        rig_start(&r.rig);
        for (int frame = 0; frame < 60; frame++) {
            r.scale = frame == 20 ? scales[i / 2] : r.scale;
            rider_update(&r, 1.0 / 45);
            assert_below(largest_gap(r.rig.points, r.rig.mesh.positions, POINTS), 0.005);
        }
        rig_free(&r.rig);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_jump_with_keep_equals_no_jump),
        cmocka_unit_test(a_jump_with_reset_is_a_new_start),
        cmocka_unit_test(a_jump_is_felt_when_nothing_looks_for_it),
        cmocka_unit_test(only_what_passes_the_distance_or_the_angle_is_a_jump),
        cmocka_unit_test(a_speed_that_lasts_is_no_jump),
        cmocka_unit_test(a_body_without_a_node_is_its_own_root),
        cmocka_unit_test(a_reset_after_moving_the_root_starts_there_at_any_frame_rate),
        cmocka_unit_test(it_swings_alike_at_any_frame_rate),
        cmocka_unit_test(it_rests_on_a_speeding_root_under_a_random_dt),
        cmocka_unit_test(a_long_pause_on_the_move_gives_no_kick),
        cmocka_unit_test(no_time_and_the_same_values_change_no_bit),
        cmocka_unit_test(ramping_a_share_makes_no_jump),
        cmocka_unit_test(pins_never_lag_a_root_that_carries_them),
        cmocka_unit_test(it_is_carried_as_steadily_far_from_the_origin),
        cmocka_unit_test(running_fast_leans_as_running_at_the_limit),
        cmocka_unit_test(scaling_a_carried_root_gives_no_kick),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
