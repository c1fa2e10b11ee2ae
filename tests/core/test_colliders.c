// Contact, friction and restitution against closed forms.
#include "obstacles.h"

static float resting_height(const sup_collider_def *def, double x) {
    rig r = speck_at(x, 2.5, 0);
    r.def.friction = 100;
    add_collider(r.world, def);
    rig_start(&r);
    rig_run(&r, 1.5);
    assert_below(rig_speed(&r), 1e-4);
    assert_near(r.points[0].x, x, 3e-3);
    float height = r.points[0].y;
    rig_free(&r);
    return height;
}

TEST(a_vertex_rests_its_thickness_above_each_shape) {
    sup_collider_def plane = shape_def(SUP_COLLIDER_PLANE);
    plane.plane.normal = v3(0, 5, 0);
    plane.plane.offset = 0.25F;
    assert_near(resting_height(&plane, 3), 0.26, 1e-5);

    sup_collider_def sphere = shape_def(SUP_COLLIDER_SPHERE);
    sphere.sphere.center = v3(1, 0.1F, 0);
    sphere.transform.scale = v3(2, 2, 2);
    assert_near(resting_height(&sphere, 2), 1.21, 1e-5);

    sup_collider_def box = shape_def(SUP_COLLIDER_BOX);
    box.box.size = v3(3, 1, 1);
    box.transform.rotation = sup_quat_from_euler(v3(0, 0, 90));
    box.transform.scale = v3(0.5F, 1, 1);
    assert_near(resting_height(&box, 0.4), 0.76, 1e-5);

    // A cone's side touches both of its spheres, so over its middle it is radius / cos high.
    sup_collider_def cone = shape_def(SUP_COLLIDER_CAPSULE);
    cone.capsule.from = v3(-1, 0, 0);
    cone.capsule.to = v3(1, 0, 0);
    assert_near(resting_height(&cone, 0.7), 0.26, 1e-5);
    cone.capsule.end_radius = 0.75F;
    assert_near(resting_height(&cone, 0), 0.51 / sqrt(1 - 0.25 * 0.25), 1e-3);
    cone.capsule.end_radius = 2.3F; // it swallows the other end
    assert_near(resting_height(&cone, 1), 2.31, 1e-5);
}

// Gravity is tilted in place of the floor.
static double slide_in_a_second(double degrees) {
    rig r = rig_make(grid_mesh(4, 4, 1, 1), SUP_MATERIAL_COTTON);
    rig_set_gravity(&r, (float)(G * sup_sin_degrees(degrees)),
                    (float)(-G * sup_cos_degrees(degrees)), 0);
    rig_add_floor(&r, 0.25F);
    r.def.friction = 1;
    rig_in_vacuum(&r);
    r.def.transform.position.y = r.def.thickness;
    rig_start(&r);
    rig_run(&r, 1);
    double slid = r.points[0].x;
    rig_free(&r);
    return slid;
}

TEST(friction_holds_below_its_angle_and_brakes_above_it) {
    assert_near(slide_in_a_second(26), 0, 1e-5); // atan 0.5 is 26.6 degrees
    double acceleration = G * (sup_sin_degrees(40) - 0.5 * sup_cos_degrees(40));
    assert_near(slide_in_a_second(40), acceleration / 2, 0.01);
}

TEST(a_bounce_keeps_the_larger_restitution_of_its_speed) {
    rig r = speck_at(0, 1.01, 0);
    sup_collider floor = rig_add_floor(&r, 0);
    assert_ok(sup_collider_set, r.world, floor, "restitution", 0.7F);
    r.def.restitution = 0.2F;
    r.def.substeps = 16;
    rig_start(&r);
    rig_run(&r, 0.5);
    float highest = 0;
    for (int frame = 0; frame < 40; frame++) {
        rig_update(&r, STEP);
        highest = max_f(highest, r.points[0].y - 0.01F);
    }
    assert_near(highest, 0.7 * 0.7, 0.01);
    rig_run(&r, 3);
    assert_below(rig_speed(&r), 1e-4);
    rig_free(&r);
}

TEST(a_moving_collider_carries_what_lies_on_it) {
    rig r = speck_at(1, 0.51, 0);
    sup_collider_def table = shape_def(SUP_COLLIDER_BOX);
    table.box.size = v3(4, 1, 4);
    table.friction = 10;
    sup_collider collider = add_collider(r.world, &table);
    rig_start(&r);
    for (int frame = 1; frame <= 144; frame++) {
        double eased = (1 - sup_cos_degrees(frame * 180.0 / 144)) / 2;
        sup_transform moved = sup_transform_at(0.5 * eased, 0.2 * eased, 0);
        moved.rotation = sup_quat_from_euler(v3(0, (float)(90 * eased), 0));
        assert_ok(sup_collider_set_transform, r.world, collider, &moved);
        rig_update(&r, 1.0 / 144);
        assert_above(r.points[0].y, 0.51 + 0.2 * eased - 1e-5);
    }
    assert_v3_near(r.points[0], v3(0.5F, 0.71F, -1), 0.01);
    rig_free(&r);
}

TEST(a_growing_sphere_pushes_at_the_speed_of_its_surface) {
    rig r = speck_at(1, 0, 0);
    sup_collider_def sphere = shape_def(SUP_COLLIDER_SPHERE);
    sphere.bindings = &(sup_binding){
        "sphere.radius",
        .to.keys = {.count = 2, .times = (float[]){0, 1}, .values = (float[]){0, 5}}};
    sphere.binding_count = 1;
    sup_collider collider = add_collider(r.world, &sphere);
    r.def.gravity_scale = 0;
    rig_start(&r);
    rig_run(&r, 0.5);
    assert_near(rig_stats(&r).velocity.x, 5, 0.01);
    assert_ok(sup_collider_get_def, r.world, collider, &sphere);
    assert_near(sphere.sphere.radius, 2.5, 1e-6);
    rig_free(&r);
}

TEST(what_starts_inside_is_eased_out_without_a_kick) {
    for (sup_collider_shape shape = SUP_COLLIDER_PLANE; shape <= SUP_COLLIDER_BOX; shape++) {
        rig r = speck_at(0, shape == SUP_COLLIDER_PLANE ? -0.3 : 0, 0);
        sup_collider_def def = shape_def(shape);
        add_collider(r.world, &def);
        r.def.gravity_scale = 0;
        rig_start(&r);
        assert_above(rig_stats(&r).penetration, 0.24);
        rig_run(&r, 0.5);
        assert_near(rig_stats(&r).penetration, 0, 0);
        assert_below(rig_speed(&r), 1e-3);
        rig_free(&r);
    }
}

TEST(a_fast_body_never_shows_below_the_floor) {
    rig r = speck_at(0, 3, 0);
    rig_add_floor(&r, 0.5F);
    r.def.velocity = v3(0, -70, 0);
    rig_start(&r);
    for (int frame = 0; frame < 30; frame++) {
        rig_update(&r, 1.0 / 240);
        assert_above(r.points[0].y, 0.01 - 1e-5);
    }
    rig_free(&r);
}

TEST(a_fast_body_does_not_pass_through_a_thin_collider) {
    for (sup_collider_shape shape = SUP_COLLIDER_SPHERE; shape <= SUP_COLLIDER_BOX; shape++) {
        rig r = speck_at(-5e-4, 3, -5e-4);
        sup_collider_def thin = shape_def(shape);
        thin.sphere.radius = thin.capsule.radius = 0.02F;
        thin.capsule.from = v3(-1, 0, 0);
        thin.capsule.to = v3(1, 0, 0);
        thin.box.size = v3(1, 0.004F, 1);
        thin.friction = 10;
        add_collider(r.world, &thin);
        r.def.velocity = v3(0, -70, 0);
        rig_start(&r);
        for (int frame = 0; frame < 60; frame++) {
            rig_update(&r, 1.0 / 240);
            assert_above(r.points[0].y, 0.01);
        }
        assert_below(r.points[0].y, 0.031);
        rig_free(&r);
    }
}

TEST(a_fast_thin_collider_hits_what_is_in_its_way_and_nothing_else) {
    for (int misses = 0; misses < 2; misses++) {
        rig r = speck_at(1.03, misses ? 0.52 : 0.48, 0);
        sup_collider_def bat = shape_def(SUP_COLLIDER_BOX);
        bat.box.size = v3(0.004F, 1, 1);
        sup_collider collider = add_collider(r.world, &bat);
        r.def.gravity_scale = 0;
        rig_start(&r);
        for (int frame = 1; frame <= 4; frame++) {
            sup_transform swung = sup_transform_at(50 * frame * STEP, 0, 0);
            assert_ok(sup_collider_set_transform, r.world, collider, &swung);
            rig_update(&r, STEP);
        }
        assert_near(rig_stats(&r).velocity.x, misses ? 0 : 50, 0.01);
        rig_free(&r);
    }
}

TEST(easing_out_shows_no_flicker_between_steps) {
    rig r = speck_at(0, -0.3, 0);
    rig_add_floor(&r, 0.5F);
    rig_start(&r);
    for (int frame = 1; frame <= 16; frame++) {
        rig_update(&r, 1.0 / 120);
        assert_near(r.points[0].y, -0.3 + 2.0 * frame / 120, 0.02);
    }
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_vertex_rests_its_thickness_above_each_shape),
        cmocka_unit_test(friction_holds_below_its_angle_and_brakes_above_it),
        cmocka_unit_test(a_bounce_keeps_the_larger_restitution_of_its_speed),
        cmocka_unit_test(a_moving_collider_carries_what_lies_on_it),
        cmocka_unit_test(a_growing_sphere_pushes_at_the_speed_of_its_surface),
        cmocka_unit_test(what_starts_inside_is_eased_out_without_a_kick),
        cmocka_unit_test(a_fast_body_never_shows_below_the_floor),
        cmocka_unit_test(a_fast_body_does_not_pass_through_a_thin_collider),
        cmocka_unit_test(a_fast_thin_collider_hits_what_is_in_its_way_and_nothing_else),
        cmocka_unit_test(easing_out_shows_no_flicker_between_steps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
