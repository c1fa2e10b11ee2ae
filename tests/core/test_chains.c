// Chains against closed forms.
#include "tassel.h"

#define RADIANS (SUP_PI / 180)

static sup_vec3 leaning(double degrees, double length) {
    return v3((float)(length * sin(degrees * RADIANS)), (float)(-length * cos(degrees * RADIANS)),
              0);
}

typedef struct swinging {
    double period;
    double first_peak, second_peak, last_peak; // m, on the side that it starts
} swinging;

// Of the last tip, along X.
static swinging watch(tassel *t, double seconds) {
    swinging seen = {.first_peak = t->tips[t->bone_count - 1].x};
    double first = 0, last = 0, before = seen.first_peak, peak = 0;
    int crossings = 0;
    for (int frame = 1; frame * STEP <= seconds; frame++) {
        tassel_update(t, STEP);
        double x = t->tips[t->bone_count - 1].x;
        peak = fmax(peak, x);
        if (before > 0 && x <= 0) {
            last = (frame - x / (x - before)) * STEP;
            first = crossings++ ? first : last;
            seen.second_peak = crossings == 2 ? peak : seen.second_peak;
            seen.last_peak = peak;
            peak = 0;
        }
        before = x;
    }
    assert_above(crossings, 2);
    seen.period = (last - first) / (crossings - 1);
    return seen;
}

TEST(one_undamped_bone_keeps_the_period_and_the_swing_of_a_pendulum) {
    const double lengths[] = {0.1, 0.5}, angles[] = {10, 60};
    for (int i = 0; i < 4; i++) {
        double length = lengths[i / 2], angle = angles[i % 2] * RADIANS;
        tassel *t = tassel_make();
        tassel_add(t, v3(0, 0, 0), leaning(angles[i % 2], length), 1);
        tassel_loosen(t);
        tassel_start(t);
        swinging seen = watch(t, 5.5);
        double period =
            2 * SUP_PI * sqrt(length / G) * (1 + pow(angle, 2) / 16 + 11 * pow(angle, 4) / 3072);
        assert_near(seen.period / period, 1, 0.002);
        assert_near(seen.last_peak / seen.first_peak, 1, 0.02);
        tassel_free(t);
    }
}

// Its slowest mode has the first zero of J0: a period of 4 pi / 2.405 * sqrt(L / g).
TEST(many_bones_swing_as_a_hanging_chain) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), leaning(3, 0.025), 40);
    tassel_loosen(t);
    tassel_start(t);
    assert_near(watch(t, 12).period / (4 * SUP_PI / 2.405 * sqrt(1 / G)), 1, 0.01);
    tassel_free(t);
}

// Half a metre, held aside by gravity until it is still.
static tassel *bent_aside(uint32_t bones, float frequency) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), v3(0, -0.5F / (float)bones, 0), bones);
    tassel_loosen(t);
    t->def.frequency = frequency;
    t->def.damping_ratio = 1;
    tassel_set_gravity(t, v3(1, 0, 0));
    tassel_start(t);
    tassel_run(t, 3);
    tassel_set_gravity(t, v3(0, 0, 0));
    return t;
}

TEST(the_frequency_and_the_damping_ratio_hold_for_any_number_of_bones) {
    const uint32_t counts[] = {1, 3, 8, 30};
    for (size_t i = 0; i < COUNT_OF(counts); i++) {
        tassel *t = bent_aside(counts[i], 2);
        tassel_set(t, "damping_ratio", 0.05F);
        swinging seen = watch(t, 2.3);
        assert_near(seen.period, 0.5, 0.005);
        // Three swings apart, when the higher modes have died down.
        assert_near(log(seen.second_peak / seen.last_peak) / (3 * 2 * SUP_PI), 0.05, 0.005);
        tassel_free(t);
    }
}

TEST(a_bone_leans_in_wind_until_its_weight_balances_the_drag) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), v3(0, -0.2F, 0), 1);
    tassel_loosen(t);
    t->def.drag = 4;
    t->def.wind = 0.5F;
    t->def.gravity_scale = 0.8F;
    assert_ok(sup_world_bind, t->world, &(sup_binding){"wind.velocity", .to.constant = {3, 0, 0}});
    tassel_start(t);
    tassel_run(t, 6);
    assert_near(tassel_degrees(t, 0), atan2(4 * 0.5 * 3, 0.8 * G) / RADIANS, 0.05);
    tassel_free(t);
}

TEST(no_bone_leaves_its_cone_and_limits_can_follow_depth) {
    tassel *t = tassel_of_five();
    tassel_loosen(t);
    t->def.drag = 3;
    sup_map by_depth = {.kind = SUP_MAP_DEPTH, .count = 2, .curve = (float[]){0, 0, 1, 1}};
    t->def.bindings =
        &(sup_binding){"angle_limit", .from.constant = {10}, .to.constant = {50}, .map = &by_depth};
    t->def.binding_count = 1;
    t->rider.routes[ROOT].sway = 2;
    tassel_start(t);
    for (int frame = 0; frame < 120; frame++) {
        tassel_update(t, STEP);
        for (uint32_t i = 0; i < 5; i++)
            assert_below(tassel_degrees(t, i), 10.01 + 10 * i);
    }
    t->rider.routes[ROOT].sway = 0;
    tassel_set_gravity(t, v3(10, 0, 0));
    tassel_run(t, 6);
    for (uint32_t i = 0; i < 5; i++)
        assert_near(tassel_degrees(t, i), 10 + 10 * i, 0.01);
    tassel_free(t);
}

TEST(weight_blends_from_the_animation_to_the_simulation) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), leaning(60, 0.2), 1);
    tassel_loosen(t);
    t->def.drag = 10;
    tassel_start(t);
    tassel_run(t, 4);
    const float weights[] = {0, 0.5F, 1};
    for (size_t i = 0; i < COUNT_OF(weights); i++) {
        tassel_set(t, "weight", weights[i]);
        tassel_look(t);
        assert_near(tassel_degrees(t, 0), 60 * (1 - weights[i]), 0.01);
    }
    tassel_free(t);
}

// The side branch starts at the second joint, through a joint of no length.
TEST(branches_and_tails_hang_straight_down) {
    tassel *t = tassel_make();
    tassel_add(t, v3(0, 0, 0), leaning(70, 0.1), 3);
    uint32_t side = tassel_add(t, v3(0, 0, 0), v3(0, 0.02F, 0.05F), 2);
    t->parents[side] = 1;
    t->rest[side].rotation = sup_quat_from_euler(v3(20, 50, 0));
    t->rest[side + 1].scale = v3(-2, 2, 2);
    t->recipe.root_count = 1;
    t->recipe.tail = 0.07F;
    tassel_loosen(t);
    t->def.drag = 10;
    tassel_start(t);
    tassel_run(t, 6);
    assert_int_equal(t->bone_count, 7);
    for (uint32_t i = 0; i < t->bone_count; i++)
        assert_below(tassel_degrees(t, i), 0.05);
    assert_near(t->tips[3].y, -0.37, 1e-4);
    assert_near(t->tips[6].y, -0.1 - 3 * hypot(0.02, 0.05) - 0.07, 1e-4);
    tassel_free(t);
}

TEST(a_stiff_chain_follows_the_pose_that_the_host_sets) {
    tassel *t = tassel_of_five();
    t->def.frequency = 100;
    t->def.damping_ratio = 1;
    tassel_start(t);
    sup_quat given[6], shown[6];
    for (int frame = 1; frame <= 90; frame++) {
        for (int j = 0; j < 6; j++)
            given[j] = sup_quat_from_euler(v3(0, 0, (float)(8 - 8 * cos(frame * 0.1))));
        assert_ok(sup_chain_set_pose, t->world, t->chain, (sup_array){0}, (sup_array){&given->x, 0},
                  (sup_array){0});
        tassel_update(t, 1.0 / 45);
        assert_ok(sup_chain_read, t->world, t->chain, (sup_buffer){&shown->x, 0});
        for (int j = 0; j < 6; j++)
            assert_below(v3_length(quat_turn_between(given[j], shown[j])), 0.2 * RADIANS);
    }
    tassel_free(t);
}

static float any_size(uint64_t *seed, double least, double most) {
    return (float)exp(random_between(seed, log(least), log(most)));
}

// Bones of very different lengths, thrown about with any settings.
TEST(any_chain_stays_calm_and_comes_to_rest) {
    for (uint64_t run = 1; run <= 24; run++) {
        uint64_t seed = run;
        tassel *t = tassel_make();
        tassel_add(t, v3(0, 0, 0), v3(0, -1, 0), (uint32_t)random_between(&seed, 1, 14));
        for (uint32_t j = 1; j < t->recipe.joint_count; j++) {
            t->rest[j].position.y *= any_size(&seed, 0.002, 0.2);
            t->rest[j].rotation =
                sup_quat_from_euler(v3((float)random_between(&seed, -40, 40), 70, 0));
        }
        t->def.frequency = run % 3 ? any_size(&seed, 0.1, 1000) : 0;
        t->def.damping_ratio = run % 4 ? any_size(&seed, 0.01, 1) : 0;
        t->def.angle_limit = run % 2 ? 180 : any_size(&seed, 1, 120);
        t->def.gravity_scale = any_size(&seed, 0.5, 10);
        t->def.drag = 0;
        t->rider.routes[ROOT] = (route){.sway = any_size(&seed, 0.1, 30), .spin = 720};
        tassel_start(t);
        tassel_run(t, 1);
        t->rider.routes[ROOT] = (route){0};
        tassel_set(t, "drag", 6);
        tassel_run(t, 6);
        memcpy(t->first_tips, t->tips, sizeof t->tips);
        tassel_update(t, STEP);
        assert_below(largest_gap(t->tips, t->first_tips, t->bone_count), 1e-4);
        tassel_free(t);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_undamped_bone_keeps_the_period_and_the_swing_of_a_pendulum),
        cmocka_unit_test(many_bones_swing_as_a_hanging_chain),
        cmocka_unit_test(the_frequency_and_the_damping_ratio_hold_for_any_number_of_bones),
        cmocka_unit_test(a_bone_leans_in_wind_until_its_weight_balances_the_drag),
        cmocka_unit_test(no_bone_leaves_its_cone_and_limits_can_follow_depth),
        cmocka_unit_test(weight_blends_from_the_animation_to_the_simulation),
        cmocka_unit_test(branches_and_tails_hang_straight_down),
        cmocka_unit_test(a_stiff_chain_follows_the_pose_that_the_host_sets),
        cmocka_unit_test(any_chain_stays_calm_and_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
