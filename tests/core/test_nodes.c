// Transforms, keys, nodes and clips.
#include "core/track.h"
#include "rig.h"

static sup_node add_node(sup_world *world, sup_node parent, sup_transform transform) {
    sup_node_def def = sup_node_def_default();
    sup_node node = {0};
    def.parent = parent;
    def.transform = transform;
    assert_ok(sup_node_create, world, &def, &node);
    return node;
}

static sup_vec3 point_on(sup_world *world, sup_node node, sup_vec3 point) {
    sup_matrix matrix;
    assert_ok(sup_node_get_matrix, world, node, &matrix);
    return dv3_round(sup_matrix_point(&matrix, point));
}

TEST(the_series_agree_with_libm) {
    uint64_t seed = 3;
    for (int i = 0; i < 2000; i++) {
        double x = random_between(&seed, -30, 30), y = random_between(&seed, -30, 30);
        assert_near(sup_sin_degrees(40 * x), sin(40 * x * SUP_PI / 180), 1e-13);
        assert_near(sup_cos_degrees(40 * x), cos(40 * x * SUP_PI / 180), 1e-13);
        assert_near(sup_exp(x) / exp(x), 1, 1e-13);
        assert_near(sup_atan2(y, x), atan2(y, x), 1e-13);
    }
    assert_near(sup_cos_degrees(270), 0, 0);
}

TEST(a_matrix_splits_and_inverts) {
    uint64_t seed = 4;
    for (int i = 0; i < 200; i++) {
        float n[9];
        for (int k = 0; k < 9; k++)
            n[k] = (float)random_between(&seed, 0.3, 3) * (i >> k & 1 ? -1.0F : 1.0F);
        sup_transform given = {
            {n[0], n[1], n[2]}, sup_quat_from_euler(v3_scale(v3_load(n + 3), 60)), v3_load(n + 6)};
        sup_matrix matrix = sup_matrix_from_transform(&given), inverse;
        sup_transform split = sup_transform_from_matrix(&matrix);
        sup_matrix again = sup_matrix_from_transform(&split);
        assert_true(sup_matrix_invert(&matrix, &inverse));
        sup_matrix none = sup_matrix_multiply(&inverse, &again);
        assert_v3_near(dv3_round(sup_matrix_point(&none, v3(1, 2, 3))), v3(1, 2, 3), 1e-4);
    }
}

static float sampled(sup_keys keys, double time) {
    sup_pool pool = sup_pool_make(NULL);
    sup_track track;
    float value = NAN;
    assert_ok(sup_track_copy, &track, &keys, 1, "it", &pool);
    sup_track_sample(&track, time, &value);
    sup_pool_free(&pool);
    return value;
}

TEST(keys_interpolate_hold_and_loop) {
    sup_keys keys = {3, (float[]){1, 2, 4}, (float[]){10, 20, 0}, SUP_INTERPOLATION_LINEAR, false};
    assert_near(sampled(keys, -5), 10, 0);
    assert_near(sampled(keys, 1.25), 12.5, 0);
    assert_near(sampled(keys, 3), 10, 0);
    assert_near(sampled(keys, 9), 0, 0);
    keys.loop = true;
    assert_near(sampled(keys, 7.25), 12.5, 1e-6);
    keys.interpolation = SUP_INTERPOLATION_STEP;
    assert_near(sampled(keys, 1.99), 10, 0);
    assert_near(sampled(keys, 2), 20, 0);
    keys.interpolation = SUP_INTERPOLATION_SMOOTH;
    assert_near(sampled(keys, 1.25), 10 + 10 * 0.25 * 0.25 * 2.5, 1e-6);
}

TEST(smooth_keys_never_overshoot) {
    sup_keys keys = {5, (float[]){0, 1, 1.1F, 3, 4}, (float[]){0, 0.1F, 5, 5.1F, 9},
                     SUP_INTERPOLATION_SMOOTH, false};
    for (int i = 0; i < 400; i++)
        assert_below(sampled(keys, i / 100.0), sampled(keys, (i + 1) / 100.0));
}

TEST(hermite_keys_follow_their_tangents) {
    sup_keys cube = {2, (float[]){1, 3}, (float[]){99, 1, 3, 27, 27, 99}, SUP_INTERPOLATION_HERMITE,
                     false};
    assert_near(sampled(cube, 2.5), 2.5 * 2.5 * 2.5, 1e-5);
}

TEST(children_follow_their_parents_and_hold_them) {
    sup_world *world = NULL;
    assert_ok(sup_world_create, NULL, &world);
    sup_node root = add_node(world, (sup_node){0}, sup_transform_identity());
    sup_node child = add_node(world, root, sup_transform_at(1, 0, 0));
    sup_transform moved = {{0, 5, 0}, sup_quat_from_euler(v3(0, 0, 90)), {2, 2, 2}};
    assert_ok(sup_node_set_transform, world, root, &moved);
    assert_v3_near(point_on(world, child, v3(0, 1, 0)), v3(1, 1, 0), 0);
    assert_ok(sup_world_step, world, 0.001);
    assert_v3_near(point_on(world, child, v3(0, 1, 0)), v3(-2, 7, 0), 1e-6);
    assert_fails(SUP_ERROR_IN_USE, "child", sup_node_destroy, world, root);
    assert_ok(sup_node_destroy, world, child);
    assert_ok(sup_node_destroy, world, root);
    sup_world_destroy(world);
}

TEST(a_clip_overrides_what_it_animates_until_it_is_destroyed) {
    sup_world *world = NULL;
    assert_ok(sup_world_create, NULL, &world);
    sup_node_def node_def = sup_node_def_default();
    sup_node node = {0};
    node_def.transform.position.y = 7;
    node_def.morph_count = 2;
    assert_ok(sup_node_create, world, &node_def, &node);
    const float times[] = {0, 0.1F}, half = sqrtf(0.5F);
    sup_channel channels[] = {
        {node,
         SUP_PROPERTY_ROTATION,
         {.count = 2, times, (float[]){0, 0, 0, 1, 0, 0, -half, -half}}},
        {node, SUP_PROPERTY_MORPH_WEIGHTS, {.count = 2, times, (float[]){0, 1, 1, 1}}}};
    sup_clip_def def = sup_clip_def_default();
    sup_clip clip = {0};
    def.channels = channels;
    def.channel_count = 2;
    def.speed = 2;
    def.start = 0.01F;
    def.loop = true;
    assert_ok(sup_clip_create, world, &def, &clip);
    assert_ok(sup_world_step, world, 0.01 + (0.1 + 0.1 / 3) / 2);
    assert_v3_near(point_on(world, node, v3(2, 0, 0)), v3(sqrtf(3), 8, 0), 1e-5);
    float weights[2] = {0};
    assert_ok(sup_node_get_morph_weights, world, node, weights);
    assert_near(weights[0], 1.0 / 3, 1e-5);
    assert_fails(SUP_ERROR_IN_USE, "clip", sup_node_destroy, world, node);
    assert_ok(sup_clip_destroy, world, clip);
    assert_v3_near(point_on(world, node, v3(2, 0, 0)), v3(2, 7, 0), 0);

    channels[0].keys.times = (float[]){1, 0};
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "key 1 of rotation", sup_clip_create, world, &def, &clip);
    assert_ok(sup_node_destroy, world, node);
    sup_world_destroy(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_series_agree_with_libm),
        cmocka_unit_test(a_matrix_splits_and_inverts),
        cmocka_unit_test(keys_interpolate_hold_and_loop),
        cmocka_unit_test(smooth_keys_never_overshoot),
        cmocka_unit_test(hermite_keys_follow_their_tangents),
        cmocka_unit_test(children_follow_their_parents_and_hold_them),
        cmocka_unit_test(a_clip_overrides_what_it_animates_until_it_is_destroyed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
