// Rest lengths, and rest states that yield.
#include "rig.h"

// A square of 1 m and 2 kg, pinned along one side: half of its mass on a spring of 1,000 N/m.
static rig one_spring(float elastic_limit) {
    rig r = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_NONE);
    r.def.pin = &first_row;
    r.def.gravity_scale = 0;
    r.def.density = 2;
    r.def.stretch.stiffness = 1000;
    r.def.stretch.elastic_limit = elastic_limit;
    return r;
}

static void settle(rig *r) {
    rig_set(r, "drag", 30);
    rig_run(r, 1);
}

// It yields at k * limit * rest length, which grows as it does.
TEST(a_spring_absorbs_the_energy_that_its_limit_implies) {
    static const float speeds[] = {1.5F, -1.5F};
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        const double limit = 0.01, side = speeds[i] > 0 ? 1 : -1;
        rig r = one_spring((float)limit);
        r.def.velocity.z = speeds[i];
        r.def.solver = SUP_SOLVER_ACCURATE;
        rig_start(&r);
        rig_run(&r, 0.4);
        settle(&r);
        double rest = r.points[3].z,
               absorbed = side * 1000 * limit * (1 + side * limit) * (rest * rest - 1) / 2;
        assert_near(absorbed + 1000 * limit * limit / 2, 1.5 * 1.5 / 2, 0.02);
        assert_below(rig_stats(&r).max_stretch, 0.02);

        rig_set(&r, "stretch.elastic_limit", 0);
        rig_run(&r, 0.5);
        assert_near(r.points[3].z, rest, 1e-5);
        assert_ok(sup_soft_body_reset, r.world, r.body);
        settle(&r);
        assert_near(r.points[3].z, 1, 1e-4);
        rig_free(&r);
    }
}

TEST(nothing_creeps_below_its_limit) {
    rig r = rig_make(triangle_sheet_mesh(9, 17, 0.5F, 1, 0.25F), SUP_MATERIAL_COTTON);
    rig_set_gravity(&r, 0, 0, (float)G);
    r.def.pin = &first_row;
    r.def.drag = 20;
    r.def.substeps = 4;
    r.def.stretch.elastic_limit = 0.005F;
    rig_start(&r);
    rig_run(&r, 2);
    rig_set_gravity(&r, 0, 0, 0);
    rig_run(&r, 0.5);
    assert_below(largest_gap(r.points, r.mesh.positions, 9 * 17), 1e-5);
    rig_free(&r);
}

TEST(a_fold_springs_back_by_its_limit_and_no_more) {
    test_mesh mesh = grid_mesh(2, 3, 1, 2);
    for (int v = 0; v < 6; v++)
        mesh.positions[v].z -= 1;
    rig r = rig_make(mesh, SUP_MATERIAL_NONE);
    r.def.pin = &first_row;
    r.def.bend.stiffness = 1;
    r.def.bend.elastic_limit = 10;
    r.def.stretch.stiffness = 1e4F;
    r.def.drag = 10;
    rig_start(&r);
    rig_run(&r, 3);
    double loaded = acos((double)r.points[4].z) * 180 / SUP_PI;
    assert_above(loaded, 60);
    rig_set_gravity(&r, 0, 0, 0);
    rig_run(&r, 6);
    assert_near(acos((double)r.points[4].z) * 180 / SUP_PI, loaded - 10, 0.5);
    rig_free(&r);
}

TEST(a_sheared_quad_springs_back_by_its_limit) {
    rig r = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_NONE);
    r.def.pin = &first_row;
    r.def.shear.stiffness = 2;
    r.def.shear.elastic_limit = 0.05F;
    r.def.stretch.stiffness = 1e4F;
    r.def.drag = 10;
    r.def.gravity_scale = 0;
    r.def.velocity.x = 5;
    rig_start(&r);
    float furthest = 0;
    for (int frame = 0; frame < 300; frame++) {
        rig_update(&r, STEP);
        furthest = max_f(furthest, r.points[2].x);
    }
    assert_above(r.points[2].x, 0.2);
    assert_near(furthest - r.points[2].x, 0.05, 0.002);
    rig_free(&r);
}

static rig dropped_ball(float elastic_limit) {
    rig r = rig_make(icosphere_mesh(2, 0.5F), SUP_MATERIAL_NONE);
    sup_collider floor = rig_add_floor(&r, 0.5F);
    r.def.shape.frequency = 10;
    r.def.shape.damping_ratio = 0.3F;
    r.def.shape.elastic_limit = elastic_limit;
    r.def.transform.position.y = 0.6;
    r.def.velocity.y = -4;
    r.def.gravity_scale = 0;
    rig_start(&r);
    rig_run(&r, 0.5);
    assert_ok(sup_collider_destroy, r.world, floor);
    settle(&r);
    return r;
}

static float height_of(const rig *r) {
    float low = INFINITY, high = -INFINITY;
    for (uint32_t v = 0; v < r->mesh.view.vertex_count; v++) {
        low = min_f(low, r->points[v].y);
        high = max_f(high, r->points[v].y);
    }
    return high - low;
}

TEST(a_quad_never_shears_past_its_max_strain) {
    rig r = rig_make(grid_mesh(9, 5, 2, 1), SUP_MATERIAL_COTTON);
    rig_set_gravity(&r, 5, 0, 1);
    r.def.pin = &first_row;
    r.def.shear.stiffness = 0;
    r.def.shear.max_strain = 0.2F;
    r.def.drag = 5;
    rig_start(&r);
    rig_run(&r, 3);
    assert_near(r.points[40].x - 1, sin(0.2), 0.01);
    rig_free(&r);
}

TEST(a_dent_stays_and_follows_the_scale) {
    rig elastic = dropped_ball(0), dented = dropped_ball(0.02F);
    assert_near(height_of(&elastic), 1, 1e-3);
    float height = height_of(&dented);
    assert_below(height, 0.8);
    rig_move(&dented, (sup_transform){{0, 0.6, 0}, {0, 0, 0, 1}, {-2, 2, 2}});
    rig_run(&dented, 0.5);
    assert_near(height_of(&dented), 2 * height, 1e-3);
    rig_free(&elastic);
    rig_free(&dented);
}

TEST(a_collapsed_body_gets_up_when_its_shape_is_keyed_on) {
    rig r = rig_make(icosphere_mesh(2, 0.5F), SUP_MATERIAL_NONE);
    rig_add_floor(&r, 0.5F);
    r.def.transform.position.y = 0.6;
    r.def.shape.damping_ratio = 0.5F;
    r.def.bindings = &(sup_binding){
        "shape.frequency",
        .to.keys = {.count = 2, .times = (float[]){1, 1.5F}, .values = (float[]){0, 20}}};
    r.def.binding_count = 1;
    rig_start(&r);
    rig_run(&r, 1);
    assert_below(height_of(&r), 1e-3);
    rig_run(&r, 2);
    assert_above(rig_stats(&r).volume_ratio, 0.95);
    rig_free(&r);
}

// Pressure moves each vertex out by p / (density * omega^2), and a ninth of that at 1.
TEST(keep_volume_resists_swelling) {
    for (int keep = 0; keep <= 1; keep++) {
        rig r = rig_make(icosphere_mesh(2, 0.5F), SUP_MATERIAL_NONE);
        r.def.gravity_scale = 0;
        r.def.density = 1;
        r.def.pressure = 2;
        r.def.shape.frequency = 5;
        r.def.shape.damping_ratio = 1;
        r.def.shape.keep_volume = (float)keep;
        rig_start(&r);
        rig_run(&r, 1);
        double swollen = 0.5 * (cbrt((double)rig_stats(&r).volume_ratio) - 1);
        assert_near(swollen * pow(2 * SUP_PI * 5, 2) / 2 * (keep ? 9 : 1), 1, 0.03);
        rig_free(&r);
    }
}

TEST(rest_lengths_scale_where_they_are_painted) {
    rig r = rig_make(grid_mesh(2, 11, 0.1F, 1), SUP_MATERIAL_COTTON);
    rig_set_gravity(&r, 0, 0, 1);
    r.def.pin = &first_row;
    r.def.drag = 20;
    rig_start(&r);
    sup_map along = {.kind = SUP_MAP_GRADIENT, .to = {0, 0, 1}};
    assert_ok(sup_soft_body_bind, r.world, r.body,
              &(sup_binding){"rest_length", {.constant = {1}}, {.constant = {1.4F}}, &along});
    rig_run(&r, 1);
    assert_near(r.points[20].z, 1.2, 0.002);
    assert_below(rig_stats(&r).max_stretch, 0.002);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_spring_absorbs_the_energy_that_its_limit_implies),
        cmocka_unit_test(nothing_creeps_below_its_limit),
        cmocka_unit_test(a_fold_springs_back_by_its_limit_and_no_more),
        cmocka_unit_test(a_sheared_quad_springs_back_by_its_limit),
        cmocka_unit_test(a_quad_never_shears_past_its_max_strain),
        cmocka_unit_test(a_dent_stays_and_follows_the_scale),
        cmocka_unit_test(a_collapsed_body_gets_up_when_its_shape_is_keyed_on),
        cmocka_unit_test(keep_volume_resists_swelling),
        cmocka_unit_test(rest_lengths_scale_where_they_are_painted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
