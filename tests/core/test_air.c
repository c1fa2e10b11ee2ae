// Drag, lift and gusts.
#include "rig.h"

#define HALF_DENSITY 0.6 // of air

static void set_wind(rig *r, sup_vec3 velocity, float turbulence) {
    assert_ok(sup_world_bind, r->world,
              &(sup_binding){"wind.velocity", .to.constant = {velocity.x, velocity.y, velocity.z}});
    assert_ok(sup_world_bind, r->world,
              &(sup_binding){"wind.turbulence", .to.constant = {turbulence}});
}

TEST(a_sheet_and_a_ball_fall_at_their_terminal_speeds) {
    for (int is_ball = 0; is_ball < 2; is_ball++) {
        rig r =
            rig_make(is_ball ? icosphere_mesh(2, 1) : grid_mesh(4, 4, 1, 1), SUP_MATERIAL_RUBBER);
        r.def.density = 0.1F;
        r.def.drag = 0;
        r.def.air.drag = 0.8F;
        r.def.shape.frequency = 30;
        rig_start(&r);
        rig_run(&r, 2);
        double facing = is_ball ? 0.25 : 1; // the share of its area
        assert_near(rig_stats(&r).velocity.y / -sqrt(0.1 * G / (HALF_DENSITY * 0.8 * facing)), 1,
                    0.01);
        rig_free(&r);
    }
}

TEST(a_slanted_sheet_is_dragged_and_lifted) {
    rig r = rig_make(grid_mesh(3, 3, 1, 1), SUP_MATERIAL_NONE);
    r.def.density = 1000;
    r.def.gravity_scale = 0;
    r.def.air.drag = 1;
    r.def.air.lift = 2;
    r.def.substeps = 100;
    r.def.transform.rotation = sup_quat_from_euler(v3(0, 0, -30)); // its upwind edge is raised
    set_wind(&r, v3(10, 0, 0), 0);
    rig_start(&r);
    rig_run(&r, 0.1);
    float push = (float)(HALF_DENSITY * 10 * 10 * 0.5 / 1000 * 0.1);
    assert_v3_near(rig_stats(&r).velocity, v3(push, 2 * push * sqrtf(0.75F), 0), 0.01 * push);
    rig_free(&r);
}

TEST(lift_alone_does_no_work) {
    for (int power = 0; power < 4; power++) {
        rig r = rig_make(icosphere_mesh(1, 1), SUP_MATERIAL_NONE);
        r.def.gravity_scale = 0;
        r.def.air.lift = 0.1F * powf(10, (float)power);
        r.def.velocity = v3(10, 0, 0);
        rig_start(&r);
        rig_run(&r, 1);
        assert_below(rig_speed(&r), 10.001);
        rig_free(&r);
    }
}

// A light, loose cloud of specks takes the air's velocity wherever each is.
static rig tracers(uint32_t seed) {
    rig r = rig_make(icosphere_mesh(2, 20), SUP_MATERIAL_NONE);
    sup_world_def def = sup_world_def_default();
    def.seed = seed;
    def.wind.velocity = v3(5, 0, 0);
    def.wind.turbulence = 2;
    sup_world_destroy(r.world);
    assert_ok(sup_world_create, &def, &r.world);
    r.def.density = 1e-6F;
    r.def.gravity_scale = 0;
    r.def.air.drag = 1;
    r.def.substeps = 16;
    rig_start(&r);
    rig_run(&r, 2 * STEP);
    return r;
}

TEST(gusts_have_their_speed_and_their_seed) {
    rig one = tracers(1), other = tracers(2);
    sup_vec3 mean = rig_stats(&one).velocity;
    assert_v3_near(mean, v3(5, 0, 0), 0.4);
    assert_near(sqrt(pow(rig_speed(&one), 2) - v3_dot(mean, mean)), 2, 0.2);
    assert_above(largest_gap(one.points, other.points, one.mesh.view.vertex_count), 0.05);
    rig_free(&one);
    rig_free(&other);
}

TEST(a_flag_outlasts_any_gale) {
    rig r = rig_make(grid_mesh(8, 12, 1, 1), SUP_MATERIAL_SILK);
    r.def.pin = &first_row;
    set_wind(&r, v3(0, 0, 1e4F), 3e3F);
    rig_start(&r);
    rig_run(&r, 1);
    for (int v = 0; v < 8 * 12; v++)
        assert_below(v3_distance(r.points[v], r.points[v % 8]), 1.03);
    set_wind(&r, v3(0, 0, 0), 0);
    rig_run(&r, 10);
    assert_near(rig_stats(&r).center.y, -0.5, 0.02);
    assert_below(rig_speed(&r), 0.05);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sheet_and_a_ball_fall_at_their_terminal_speeds),
        cmocka_unit_test(a_slanted_sheet_is_dragged_and_lifted),
        cmocka_unit_test(lift_alone_does_no_work),
        cmocka_unit_test(gusts_have_their_speed_and_their_seed),
        cmocka_unit_test(a_flag_outlasts_any_gale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
