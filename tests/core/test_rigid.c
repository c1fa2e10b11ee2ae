// Rigid bodies: how they turn, hang and touch.
#include "rig.h"

static sup_transform transform_of(const rig *r) {
    sup_transform transform;
    assert_ok(sup_soft_body_read_transforms, r->world, r->body, &transform);
    return transform;
}

static rig crate_on_floor(float friction, double height) {
    rig r = rig_make_rigid(cube_mesh(1));
    rig_add_floor(&r, friction);
    r.def.friction = friction;
    r.def.thickness = 0;
    r.def.transform.position.y = 0.5 + height;
    return r;
}

static sup_map near_point(float x, float y, float z) {
    return (sup_map){.kind = SUP_MAP_SPHERE, .from = {x, y, z}, .radius = 0.01F};
}

TEST(it_tumbles_down_and_rests_on_a_face_with_its_shape) {
    rig r = crate_on_floor(0.5F, 2);
    r.def.transform.rotation = sup_quat_from_euler(v3(20, 30, 40));
    rig_start(&r);
    for (int frame = 0; frame < 400; frame++) {
        rig_update(&r, 0.011);
        for (uint32_t v = 0; v < 24; v++) {
            assert_above(r.points[v].y, -2e-3);
            assert_near(v3_distance(r.points[v], r.points[0]),
                        v3_distance(r.mesh.positions[v], r.mesh.positions[0]), 1e-5);
        }
    }
    assert_near(rig_stats(&r).center.y, 0.5, 1e-3);
    assert_below(rig_speed(&r), 1e-4);
    assert_near(rig_stats(&r).mass, 6 * 0.15, 1e-6);
    sup_transform shown = transform_of(&r);
    sup_matrix matrix = sup_matrix_from_transform(&shown);
    assert_v3_near(dv3_round(sup_matrix_point(&matrix, r.mesh.positions[5])), r.points[5], 1e-5);
    assert_near(v3_dot(r.normals[0], v3_sub(r.points[0], dv3_round(shown.position))), 0.5, 1e-5);
    rig_free(&r);
}

TEST(on_a_slope_it_sticks_or_slides_by_its_friction) {
    for (int degrees = 15; degrees <= 30; degrees += 15) {
        rig r = crate_on_floor(0.4F, 0);
        double sine = sup_sin_degrees(degrees), cosine = sup_cos_degrees(degrees);
        rig_set_gravity(&r, (float)(G * sine * 0.6), (float)(-G * cosine), (float)(G * sine * 0.8));
        rig_start(&r);
        rig_run(&r, 2);
        double gone = fmax(G * (sine - 0.4 * cosine), 0) * 2;
        assert_near(hypot(rig_stats(&r).center.x, rig_stats(&r).center.z), gone,
                    0.01 * gone + 5e-4);
        rig_free(&r);
    }
}

// A shell has I = 2/3 m r^2, so it rolls with 3/5 of the acceleration of a slide.
TEST(a_ball_rolls_as_a_shell_does) {
    rig r = rig_make_rigid(icosphere_mesh(3, 0.5F));
    rig_add_floor(&r, 1);
    r.def.transform.position.y = 0.505;
    rig_set_gravity(&r, 5, -8, 0);
    rig_start(&r);
    rig_run(&r, 1);
    assert_near(rig_stats(&r).velocity.x, 5 * 0.6, 0.2);
    rig_free(&r);
}

TEST(it_bounces_to_its_restitution_squared) {
    rig r = crate_on_floor(0.5F, 1);
    r.def.restitution = 0.7F;
    rig_start(&r);
    rig_run(&r, 0.5);
    double highest = 0;
    for (int step = 0; step < 30; step++) {
        rig_run(&r, STEP);
        highest = fmax(highest, rig_stats(&r).center.y - 0.5);
    }
    assert_near(highest, 0.49, 0.02);
    assert_near(fabsf(transform_of(&r).rotation.w), 1, 1e-4);
    rig_free(&r);
}

TEST(its_faces_and_edges_rest_on_what_is_smaller_than_they_are) {
    for (sup_collider_shape shape = SUP_COLLIDER_SPHERE; shape <= SUP_COLLIDER_BOX; shape++) {
        rig r = rig_make_rigid(cube_mesh(1));
        sup_collider_def def = sup_collider_def_default();
        def.shape = shape;
        def.sphere.radius = def.capsule.radius = 0.1F;
        def.capsule.from = v3(-2, 0, 0);
        def.capsule.to = v3(2, 0, 0);
        def.box.size = v3(0.2F, 0.2F, 4);
        assert_ok(sup_collider_create, r.world, &def, &(sup_collider){0});
        r.def.transform.position.y = 3;
        r.def.velocity.y = -100;
        rig_start(&r);
        rig_run(&r, 0.3);
        assert_near(rig_stats(&r).center.y, 0.605, 0.01);
        assert_below(rig_stats(&r).penetration, 0);
        rig_free(&r);
    }
}

TEST(a_turntable_carries_it_round) {
    rig r = rig_make_rigid(cube_mesh(0.2F));
    sup_collider table = rig_add_floor(&r, 1);
    r.def.transform = sup_transform_at(0.5, 0.105, 0);
    rig_start(&r);
    for (int step = 1; step <= 120; step++) {
        sup_transform turned = sup_transform_identity();
        turned.rotation = sup_quat_from_euler(v3(0, (float)(step * step) / 160, 0));
        assert_ok(sup_collider_set_transform, r.world, table, &turned);
        rig_update(&r, STEP);
    }
    assert_v3_near(dv3_round(rig_stats(&r).center), v3(0, 0.105F, -0.5F), 0.01);
    assert_near(transform_of(&r).rotation.y, sqrt(0.5), 0.01);
    rig_free(&r);
}

// A hollow cube has I = 5/18 m a^2.
TEST(a_line_of_pins_is_a_hinge) {
    rig r = rig_make_rigid(cube_mesh(1));
    r.def.pin = &(sup_map){.kind = SUP_MAP_BOX, .from = {0.4F, 0.4F, -1}, .to = {1, 1, 1}};
    r.def.transform.rotation = sup_quat_from_euler(v3(0, 0, 50));
    rig_start(&r);
    double period = 2 * SUP_PI * sqrt((5.0 / 18 + 0.5) / (G * sqrt(0.5)));
    double pivot = sqrt(0.5) * sup_cos_degrees(95), swing = -pivot;
    rig_update(&r, 0);
    for (int quarter = 1; quarter <= 9; quarter++) {
        for (int i = 0; i < 20; i++)
            rig_update(&r, period / 80);
        assert_near(transform_of(&r).position.x - pivot, swing * sup_cos_degrees(90 * quarter),
                    0.04 * swing);
    }
    rig_free(&r);
}

TEST(one_pin_lets_it_swing_and_three_hold_it) {
    const sup_map corners[] = {near_point(0.5F, 0.5F, 0.5F), near_point(-0.5F, 0.5F, 0.5F),
                               near_point(0.5F, 0.5F, -0.5F)};
    rig r = rig_make_rigid(cube_mesh(1));
    r.def.pin = &corners[0];
    r.def.drag = 4;
    rig_start(&r);
    rig_run(&r, 6);
    assert_v3_near(dv3_round(rig_stats(&r).center), v3(0.5F, 0.5F - sqrtf(0.75F), 0.5F), 1e-3);
    assert_ok(sup_soft_body_set_pin, r.world, r.body,
              &(sup_map){.kind = SUP_MAP_MAX, .count = 3, .maps = corners});
    sup_transform moved = sup_transform_at(1, 2, 3);
    moved.rotation = sup_quat_from_euler(v3(0, 90, 0));
    rig_move(&r, moved);
    rig_update(&r, 0.04);
    assert_v3_near(r.points[0],
                   v3_add(quat_rotate(moved.rotation, r.mesh.positions[0]), v3(1, 2, 3)), 1e-5);
    rig_free(&r);
}

TEST(a_mass_map_rights_a_ball) {
    rig r = rig_make_rigid(icosphere_mesh(3, 0.5F));
    rig_add_floor(&r, 1);
    r.def.mass_map =
        &(sup_map){.kind = SUP_MAP_GRADIENT, .from = {0, 0.6F, 0}, .to = {0, -0.5F, 0}};
    r.def.transform = sup_transform_at(0, 0.505, 0);
    r.def.transform.rotation = sup_quat_from_euler(v3(100, 0, 0));
    r.def.drag = 1;
    rig_start(&r);
    rig_run(&r, 6);
    assert_above(quat_rotate(transform_of(&r).rotation, v3(0, 1, 0)).y, 0.95);
    assert_near(transform_of(&r).position.y - rig_stats(&r).center.y, 0.25 / 3 / 0.6, 0.005);
    rig_free(&r);
}

// Spun about its middle axis, a brick flips over and over.
TEST(a_free_tumble_keeps_its_energy) {
    rig r = rig_make_rigid(cube_mesh(1));
    r.def.gravity_scale = 0;
    r.def.transform.scale = v3(1, 0.5F, -0.2F);
    r.def.pin = &(sup_map){.kind = SUP_MAP_SPHERE, .radius = 2};
    rig_start(&r);
    sup_transform turned = r.def.transform;
    turned.rotation = sup_quat_from_euler(v3(0.1F, 20, 0));
    rig_move(&r, turned);
    rig_run(&r, STEP);
    assert_ok(sup_soft_body_set_pin, r.world, r.body, NULL);
    rig_run(&r, STEP);
    double energy = rig_stats(&r).kinetic_energy, lowest = 1;
    for (int step = 0; step < 600; step++) {
        rig_run(&r, STEP);
        assert_near(rig_stats(&r).kinetic_energy / energy, 1, 0.005);
        lowest = fmin(lowest, quat_rotate(transform_of(&r).rotation, v3(0, 1, 0)).y);
    }
    assert_below(lowest, -0.9);
    rig_free(&r);
}

TEST(it_falls_at_its_terminal_speed) {
    rig r = rig_make_rigid(icosphere_mesh(2, 0.5F));
    r.def.air.drag = 0.5F;
    rig_start(&r);
    rig_run(&r, 4);
    assert_near(rig_stats(&r).velocity.y, -sqrt(2 * 0.15 * 4 * G / (1.2 * 0.5)), 0.05);
    rig_free(&r);
}

TEST(a_teleport_or_a_resize_carries_it_unfelt) {
    rig r = rig_make_rigid(cube_mesh(1));
    r.def.gravity_scale = 0;
    r.def.transform.rotation = sup_quat_from_euler(v3(10, 20, 30));
    rig_start(&r);
    sup_transform far = sup_transform_at(100, 0, 0);
    assert_ok(sup_soft_body_teleport, r.world, r.body, &far);
    far.scale = v3(-2, 1, 3);
    rig_move(&r, far);
    rig_run(&r, 0.5);
    assert_v3_near(r.points[3], v3_add(v3_multiply(r.mesh.positions[3], far.scale), v3(100, 0, 0)),
                   1e-4);
    assert_below(rig_speed(&r), 1e-6);
    assert_fails(SUP_ERROR_BAD_MESH, "cannot hold pressure", sup_soft_body_set, r.world, r.body,
                 "pressure", 1);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_tumbles_down_and_rests_on_a_face_with_its_shape),
        cmocka_unit_test(on_a_slope_it_sticks_or_slides_by_its_friction),
        cmocka_unit_test(a_ball_rolls_as_a_shell_does),
        cmocka_unit_test(it_bounces_to_its_restitution_squared),
        cmocka_unit_test(its_faces_and_edges_rest_on_what_is_smaller_than_they_are),
        cmocka_unit_test(a_turntable_carries_it_round),
        cmocka_unit_test(a_line_of_pins_is_a_hinge),
        cmocka_unit_test(one_pin_lets_it_swing_and_three_hold_it),
        cmocka_unit_test(a_mass_map_rights_a_ball),
        cmocka_unit_test(a_free_tumble_keeps_its_energy),
        cmocka_unit_test(it_falls_at_its_terminal_speed),
        cmocka_unit_test(a_teleport_or_a_resize_carries_it_unfelt),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
