// Shape preservation, volume and pressure.
#include "rig.h"

TEST(pressure_against_volume_stiffness_gives_their_ratio) {
    static const float pressures[] = {300, -300};
    for (size_t i = 0; i < COUNT_OF(pressures); i++) {
        rig r = rig_make(icosphere_mesh(2, 0.5F), SUP_MATERIAL_NONE);
        r.def.gravity_scale = 0;
        r.def.density = 1;
        r.def.stretch.stiffness = 1;
        r.def.drag = 5;
        r.def.volume.stiffness = 1000;
        r.def.volume.damping = 0.02F;
        r.def.pressure = pressures[i];
        rig_start(&r);
        rig_run(&r, 0.5);
        assert_near(rig_stats(&r).volume_ratio, 1 + pressures[i] / 1000, 0.003);
        rig_free(&r);
    }
}

// A skin of triangles has a Poisson's ratio of 1/3, so its tension is 1.5 K strain = p R / 2.
TEST(a_balloon_inflates_alike_at_any_density) {
    for (uint32_t subdivisions = 2; subdivisions <= 4; subdivisions++) {
        rig r = rig_make(icosphere_mesh(subdivisions, 0.5F), SUP_MATERIAL_BALLOON);
        r.def.gravity_scale = 0;
        r.def.volume.stiffness = 0;
        r.def.drag = 10;
        r.def.pressure = 24;
        r.def.solver = SUP_SOLVER_ACCURATE;
        rig_start(&r);
        rig_run(&r, 0.5);
        assert_near(cbrt((double)rig_stats(&r).volume_ratio) - 1, 24 * 0.5 / (3 * 400), 5e-4);
        rig_free(&r);
    }
}

TEST(each_closed_part_takes_the_mean_of_a_map) {
    rig r = rig_make(icosphere_mesh(2, 0.5F), SUP_MATERIAL_NONE);
    sup_map rising = {.kind = SUP_MAP_GRADIENT, .from = {0, -0.5F, 0}, .to = {0, 0.5F, 0}};
    r.def.bindings =
        (sup_binding[]){{"volume.stiffness", {.constant = {500}}, {.constant = {2500}}, &rising},
                        {"volume.damping", .to.constant = {0.04F}, .map = &rising}};
    r.def.binding_count = 2;
    r.def.gravity_scale = 0;
    r.def.density = r.def.stretch.stiffness = 1;
    r.def.drag = 5;
    r.def.pressure = 300;
    rig_start(&r);
    rig_run(&r, 0.5);
    assert_near(rig_stats(&r).volume_ratio, 1 + 300.0 / 1500, 0.003);
    rig_free(&r);
}

TEST(pressure_needs_a_closed_part) {
    rig r = rig_make(grid_mesh(3, 3, 1, 1), SUP_MATERIAL_RUBBER);
    rig_start(&r);
    assert_fails(SUP_ERROR_BAD_MESH, "8 boundary edges", sup_soft_body_set, r.world, r.body,
                 "pressure", 1);
    r.def.pressure = 1;
    assert_fails(SUP_ERROR_BAD_MESH, "8 boundary edges", sup_soft_body_create, r.world, &r.def,
                 &r.body);
    rig_free(&r);
}

TEST(pressure_inflates_a_mesh_that_is_inside_out_or_mirrored) {
    for (int way = 0; way < 4; way++) {
        rig r = rig_make(icosphere_mesh(1, 0.5F), SUP_MATERIAL_BALLOON);
        for (uint32_t v = 0; way % 2 && v < r.mesh.view.vertex_count; v++)
            r.mesh.positions[v].z *= -1;
        r.def.transform.scale.x = way < 2 ? 1 : -1;
        r.def.gravity_scale = 0;
        r.def.pressure = 500;
        rig_start(&r);
        rig_run(&r, 0.5);
        assert_above(v3_length(r.points[0]), 0.51);
        rig_free(&r);
    }
}

// With no springs, the top of a body on a floor is held by the pull alone: it sags by g / omega^2
// below its place in the fit.
TEST(the_pull_to_the_rest_shape_has_its_frequency) {
    rig r = rig_make(cube_mesh(1), SUP_MATERIAL_NONE);
    rig_add_floor(&r, 0.5F);
    r.def.transform.position.y = 0.5;
    r.def.thickness = 0;
    r.def.shape.frequency = 3;
    r.def.shape.damping_ratio = 1;
    rig_start(&r);
    rig_run(&r, 2);
    // Half of the mass is on the floor, so the fit itself sinks by as much again.
    double omega = 2 * SUP_PI * 3;
    assert_near(1 - r.points[4].y, 2 * G / (omega * omega), 1e-4);
    rig_free(&r);
}

// The pins spin it up, and then let go.
TEST(shape_damping_does_not_slow_a_spin) {
    rig r = rig_make(icosphere_mesh(1, 0.5F), SUP_MATERIAL_RUBBER);
    r.def.gravity_scale = 0;
    rig_in_vacuum(&r);
    r.def.shape.damping_ratio = 1;
    r.def.substeps = 20;
    r.def.pin = &(sup_map){.kind = SUP_MAP_SPHERE, .radius = 1};
    rig_start(&r);
    sup_transform turned = sup_transform_identity();
    turned.rotation = sup_quat_from_euler(v3(2, 0, 0));
    rig_move(&r, turned);
    rig_run(&r, STEP);
    assert_ok(sup_soft_body_set_pin, r.world, r.body, NULL);
    rig_run(&r, 0.2);
    double speed = rig_speed(&r);
    assert_near(speed, 120 * SUP_PI / 180 * 0.5 * sqrt(2.0 / 3), 0.01);
    rig_run(&r, 2);
    assert_near(rig_speed(&r) / speed, 1, 0.01);
    assert_v3_near(dv3_round(rig_stats(&r).center), v3(0, 0, 0), 1e-3);
    rig_free(&r);
}

TEST(a_crushed_ball_springs_back) {
    rig r = rig_make(icosphere_mesh(2, 0.5F), SUP_MATERIAL_RUBBER);
    rig_add_floor(&r, 0.5F);
    sup_collider_def lid = sup_collider_def_default();
    sup_collider press;
    lid.plane.normal = v3(0, -1, 0);
    lid.bindings = &(sup_binding){
        "plane.offset",
        .to.keys = {.count = 2, .times = (float[]){0, 1}, .values = (float[]){-1.1F, -0.1F}}};
    lid.binding_count = 1;
    assert_ok(sup_collider_create, r.world, &lid, &press);
    r.def.transform.position.y = 0.505;
    rig_start(&r);
    rig_run(&r, 1.5);
    assert_below(rig_stats(&r).center.y, 0.1);
    assert_ok(sup_collider_destroy, r.world, press);
    rig_run(&r, 1);
    sup_soft_body_stats stats = rig_stats(&r);
    assert_between(stats.volume_ratio, 0.95, 1.05);
    for (uint32_t v = 0; v < r.mesh.view.vertex_count; v++)
        assert_above(v3_dot(r.normals[v], v3_sub(r.points[v], dv3_round(stats.center))), 0.25);
    rig_free(&r);
}

static void assert_seams_shut(const rig *r) {
    for (uint32_t a = 0; a < r->mesh.view.vertex_count; a++)
        for (uint32_t b = 0; b < a; b++)
            if (v3_distance(r->mesh.positions[a], r->mesh.positions[b]) < 1e-5)
                assert_true(v3_equal(r->points[a], r->points[b]));
}

TEST(exported_meshes_drop_whole) {
    for (int is_cube = 0; is_cube < 2; is_cube++) {
        rig r = rig_make(is_cube ? cube_mesh(1) : uv_sphere_mesh(12, 8, 0.5F), SUP_MATERIAL_RUBBER);
        rig_add_floor(&r, 0.5F);
        r.def.transform.position.y = 2.5;
        r.def.transform.rotation = sup_quat_from_euler(v3(20, 30, 10));
        rig_start(&r);
        rig_run(&r, 4);
        assert_seams_shut(&r);
        assert_between(rig_stats(&r).volume_ratio, 0.95, 1.05);
        assert_between(rig_stats(&r).center.y, 0.4, 0.51);
        for (uint32_t v = 0; is_cube && v < 24; v++) { // each side still shades flat
            assert_above(v3_dot(r.normals[v], r.normals[v / 4 * 4]), 0.99);
            assert_near(v3_dot(r.normals[v], r.normals[(v + 4) % 24]), 0, 0.1);
        }
        rig_free(&r);
    }
}

// A sheet that only its shape holds out sags by g / omega^2 if its pins hold the fit.
TEST(a_shape_stands_on_three_pins_and_swings_on_one_or_two) {
    for (uint32_t pins = 1; pins <= 3; pins++) {
        rig r = rig_make(grid_mesh(9, 9, 1, 1), SUP_MATERIAL_NONE);
        r.def.pin =
            &(sup_map){.kind = SUP_MAP_VERTICES, .count = pins, .vertices = (uint32_t[]){0, 1, 9}};
        r.def.stretch.stiffness = 0;
        r.def.drag = 3;
        r.def.shape.damping_ratio = 1;
        sup_keys rising = {.count = 2, .times = (float[]){0.3F, 1}, .values = (float[]){0, 4}};
        r.def.bindings = &(sup_binding){"shape.frequency", .to.keys = rising};
        r.def.binding_count = 1;
        rig_start(&r);
        rig_run(&r, 5);
        const double depths[] = {sqrt(0.5), 0.5, 0};
        assert_near(-rig_stats(&r).center.y, depths[pins - 1] + G / pow(2 * SUP_PI * 4, 2), 0.002);
        rig_free(&r);
    }
}

TEST(a_dense_balloon_keeps_its_pressure_within_the_cap_on_substeps) {
    float ratios[2];
    for (uint32_t is_dense = 0; is_dense < 2; is_dense++) {
        rig r = rig_make(icosphere_mesh(is_dense ? 4 : 2, 0.5F), SUP_MATERIAL_BALLOON);
        r.def.gravity_scale = 0;
        r.def.pressure = 3000;
        rig_start(&r);
        rig_run(&r, 1);
        ratios[is_dense] = rig_stats(&r).volume_ratio;
        assert_below(rig_speed(&r), 0.1);
        rig_free(&r);
    }
    assert_near(ratios[1] / ratios[0], 1, 0.02);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pressure_against_volume_stiffness_gives_their_ratio),
        cmocka_unit_test(a_balloon_inflates_alike_at_any_density),
        cmocka_unit_test(each_closed_part_takes_the_mean_of_a_map),
        cmocka_unit_test(pressure_needs_a_closed_part),
        cmocka_unit_test(pressure_inflates_a_mesh_that_is_inside_out_or_mirrored),
        cmocka_unit_test(the_pull_to_the_rest_shape_has_its_frequency),
        cmocka_unit_test(shape_damping_does_not_slow_a_spin),
        cmocka_unit_test(a_crushed_ball_springs_back),
        cmocka_unit_test(exported_meshes_drop_whole),
        cmocka_unit_test(a_shape_stands_on_three_pins_and_swings_on_one_or_two),
        cmocka_unit_test(a_dense_balloon_keeps_its_pressure_within_the_cap_on_substeps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
