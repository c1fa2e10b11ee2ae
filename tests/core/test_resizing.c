// Scaling and mirroring a whole character, before and during a run.
#include "walker.h"

static const sup_vec3 scales[] = {{0.5F, 0.5F, 0.5F}, {10, 10, 10}, {-1, 1, 1}, {1, 1, -1}};
static const double updates[] = {1.0 / 144, STEP, 1.0 / 24};
enum { SCALES = COUNT_OF(scales) };

static sup_transform scaled(sup_vec3 scale, double z) {
    return (sup_transform){{0, 0, z}, {0, 0, 0, 1}, scale};
}

// As a share of the scale.
static float gap_from_scaled(const walker *w, const walker *plain, sup_vec3 scale) {
    sup_vec3 expected[WALKER_POINTS];
    for (int v = 0; v < WALKER_POINTS; v++)
        expected[v] = v3_multiply(plain->points[v], scale);
    return largest_gap(w->points, expected, WALKER_POINTS) / scale.y;
}

// Bowed, so that the cape lies on the ball. A smaller cloth is stiffer against its weight, so this
// one has nothing but threads.
static walker settled(sup_vec3 scale, int inertia) {
    walker w = walker_make(scaled(scale, 0), walker_inertia(inertia));
    walker_calm(&w, 8 / sqrtf(scale.y), walker_inertia(inertia));
    walker_set(&w, "friction", 0);
    walker_set(&w, "bend.stiffness", 0);
    walker_set(&w, "shear.stiffness", 0);
    for (int frame = 1; frame <= (int)(150 * sqrtf(scale.y)); frame++) {
        walker_bow(&w, fmin(frame, 20));
        walker_update(&w, scaled(scale, 0), STEP);
    }
    return w;
}

TEST(a_character_that_starts_scaled_settles_to_scale) {
    walker plain = settled(v3_all(1), 0);
    for (int i = 0; i < SCALES; i++) {
        walker w = settled(scales[i], 0);
        assert_below(gap_from_scaled(&w, &plain, scales[i]), 0.02);
        walker_free(&w);
    }
    walker_free(&plain);
}

TEST(a_character_that_is_scaled_at_rest_gets_no_kick_whatever_its_inertia) {
    for (int i = 0; i < WALKER_INERTIAS * SCALES; i++) {
        sup_vec3 scale = scales[i % SCALES];
        walker w = settled(v3_all(1), i / SCALES), before = w;
        for (int frame = 0; frame < 8; frame++) {
            walker_update(&w, scaled(scale, 0), updates[i % COUNT_OF(updates)]);
            assert_below(gap_from_scaled(&w, &before, scale), frame == 0 ? 2e-3 : 0.01);
        }
        walker_free(&w);
    }
}

TEST(a_character_that_is_scaled_as_it_runs_keeps_its_pose) {
    for (int i = 0; i < WALKER_INERTIAS * SCALES * (int)COUNT_OF(updates); i++) {
        double dt = updates[i / (WALKER_INERTIAS * SCALES)], z = 0;
        sup_vec3 scale = scales[i % SCALES];
        walker w =
            walker_make(sup_transform_identity(), walker_inertia(i / SCALES % WALKER_INERTIAS));
        assert_ok(sup_node_set_suspended, w.world, w.root, true); // so that it starts at speed
        assert_ok(sup_node_set_suspended, w.world, w.root, false);
        for (int frame = 0; frame < 30; frame++) {
            walker_update(&w, scaled(frame < 15 ? v3_all(1) : scale, z += 5 * dt), dt);
            assert_below(walker_gap_from_pose(&w), 0.01 * max_f(scale.y, 1));
        }
        walker_free(&w);
    }
}

TEST(a_mirrored_character_swings_on_as_the_mirror_image_of_its_twin) {
    const sup_vec3 mirror = {-1, 1, 1};
    for (int i = 0; i < WALKER_INERTIAS; i++) {
        walker w = walker_make(sup_transform_identity(), walker_inertia(i));
        walker twin = walker_make(sup_transform_identity(), walker_inertia(i));
        // That would still be feeling the travel in the world, which no mirror turns round.
        walker_set(&w, "inertia.smoothing", 0);
        walker_set(&twin, "inertia.smoothing", 0);
        for (int frame = 1; frame <= 50; frame++) {
            sup_transform root = sup_transform_at(0.2 * sin(fmin(frame, 20) * SUP_PI / 20), 0, 0);
            walker_update(&twin, root, STEP);
            root.scale = frame > 25 ? mirror : root.scale;
            walker_update(&w, root, STEP);
            assert_below(gap_from_scaled(&w, &twin, root.scale), 0.005);
        }
        walker_free(&w);
        walker_free(&twin);
    }
}

TEST(a_colliders_radius_and_a_bodys_thickness_follow) {
    for (int i = 0; i < 2 * SCALES; i++) {
        sup_vec3 scale = scales[i / 2];
        rig r = rig_make(line_mesh(2, v3(0, 0, 0.2F)), SUP_MATERIAL_ROPE);
        sup_node_def node = sup_node_def_default();
        node.transform = scaled(i % 2 ? scale : v3_all(1), 0);
        assert_ok(sup_node_create, r.world, &node, &r.def.node);
        sup_collider_def bar = sup_collider_def_default();
        bar.shape = SUP_COLLIDER_CAPSULE;
        bar.node = r.def.node;
        bar.capsule.from = v3(-1, 0, 0.2F);
        bar.capsule.to = v3(1, 0, 0.2F);
        bar.capsule.radius = 0.1F;
        assert_ok(sup_collider_create, r.world, &bar, &(sup_collider){0});
        r.def.transform = sup_transform_at(0.3, 0.15, 0);
        r.def.thickness = 0.02F;
        r.def.pin = VERTICES(0);
        r.def.drag = 3;
        rig_start(&r);
        rig_run(&r, 0.5);
        sup_transform root = scaled(scale, 0);
        assert_ok(sup_node_set_transform, r.world, r.def.node, &root);
        rig_run(&r, 2);
        sup_vec3 tip = v3_scale(v3_multiply(r.points[1], scale), 1 / (scale.y * scale.y));
        assert_near(v3_distance(tip, v3(0.3F, 0, 0.2F)), 0.1 + 0.02, 1e-3);
        assert_near(v3_distance(r.points[0], r.points[1]) / scale.y, 0.2, 1e-3);
        rig_free(&r);
    }
}

static double swelling(float pressure, sup_vec3 first, sup_vec3 then) {
    rig r = rig_make(icosphere_mesh(1, 0.2F), SUP_MATERIAL_NONE);
    r.def.transform = scaled(first, 0);
    r.def.stretch.stiffness = 200;
    r.def.drag = 20;
    r.def.gravity_scale = 0;
    // A skin's strain goes as the pressure times its radius.
    r.def.pressure = pressure / first.y;
    rig_start(&r);
    rig_run(&r, 0.25);
    rig_move(&r, scaled(then, 0));
    rig_set(&r, "pressure", pressure / then.y);
    rig_run(&r, 1.5);
    double radius = 0;
    for (uint32_t v = 0; v < r.mesh.view.vertex_count; v++)
        radius += v3_length(r.points[v]) / then.y / (double)r.mesh.view.vertex_count;
    assert_above(v3_dot(r.normals[0], r.points[0]), 0);
    rig_free(&r);
    return radius / 0.2 - 1;
}

TEST(pressure_keeps_its_sign) {
    for (int sign = -1; sign <= 1; sign += 2) {
        float pressure = 40.0F * (float)sign;
        double plain = swelling(pressure, v3_all(1), v3_all(1));
        assert_above(plain * sign, 0.005);
        for (int i = 0; i < SCALES; i++) {
            assert_near(swelling(pressure, scales[i], scales[i]) / plain, 1, 0.1);
            assert_near(swelling(pressure, v3_all(1), scales[i]) / plain, 1, 0.1);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_character_that_starts_scaled_settles_to_scale),
        cmocka_unit_test(a_character_that_is_scaled_at_rest_gets_no_kick_whatever_its_inertia),
        cmocka_unit_test(a_character_that_is_scaled_as_it_runs_keeps_its_pose),
        cmocka_unit_test(a_mirrored_character_swings_on_as_the_mirror_image_of_its_twin),
        cmocka_unit_test(a_colliders_radius_and_a_bodys_thickness_follow),
        cmocka_unit_test(pressure_keeps_its_sign)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
