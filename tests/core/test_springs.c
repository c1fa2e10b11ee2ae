// Stretch, shear and bend against closed forms.
#include "rig.h"

// A strip 1 m long of square quads, which hangs along +Z.
static rig hanging_strip(uint32_t columns, uint32_t rows, float stiffness, sup_solver solver) {
    rig r = rig_make(grid_mesh(columns, rows, (float)(columns - 1) / (float)(rows - 1), 1),
                     SUP_MATERIAL_NONE);
    rig_set_gravity(&r, 0, 0, (float)G);
    r.def.pin = &first_row;
    r.def.density = 0.2F;
    r.def.stretch.stiffness = stiffness;
    r.def.drag = 15;
    r.def.solver = solver;
    return r;
}

static sup_vec3 last_row_middle(const rig *r, uint32_t columns) {
    sup_vec3 sum = {0, 0, 0};
    for (uint32_t i = 1; i <= columns; i++)
        sum = v3_add(sum, r->points[r->mesh.view.vertex_count - i]);
    return v3_scale(sum, 1 / (float)columns);
}

// As a share of rho g L^2 / 2K.
static double settled_stretch(rig r, uint32_t columns) {
    rig_start(&r);
    rig_run(&r, 1);
    double stretch = last_row_middle(&r, columns).z - 1;
    rig_free(&r);
    return stretch / (r.def.density * G / (2 * r.def.stretch.stiffness));
}

TEST(a_strip_stretches_alike_at_any_density_and_stiffness) {
    static const float stiffnesses[] = {20, 200, 2000};
    for (uint32_t rows = 8; rows <= 64; rows *= 2) {
        for (size_t k = 0; k < COUNT_OF(stiffnesses); k++) {
            assert_near(settled_stretch(hanging_strip(3, rows, stiffnesses[k], SUP_SOLVER_FAST), 3),
                        1, 0.01);
            assert_near(
                settled_stretch(hanging_strip(3, rows, stiffnesses[k], SUP_SOLVER_ACCURATE), 3), 1,
                0.01);
        }
    }
}

static rig triangle_strip(sup_solver solver) {
    rig r = rig_make(triangle_sheet_mesh(17, 33, 0.5F / 0.866F, 1, 0), SUP_MATERIAL_NONE);
    rig_set_gravity(&r, 0, 0, (float)G);
    r.def.pin = &first_row;
    r.def.stretch.stiffness = 100;
    r.def.drag = 15;
    r.def.solver = solver;
    return r;
}

// Triangles narrow as they stretch, but not at the pins, which takes off about 2%.
TEST(a_strip_of_triangles_stretches_as_one_of_quads) {
    assert_near(settled_stretch(triangle_strip(SUP_SOLVER_ACCURATE), 17), 0.98, 0.02);
    assert_near(settled_stretch(triangle_strip(SUP_SOLVER_FAST), 17), 1, 0.1);
}

TEST(damping_and_the_other_springs_leave_the_stretch_alone) {
    rig r = hanging_strip(3, 16, 100, SUP_SOLVER_FAST);
    r.def.stretch.damping = 0.1F;
    r.def.shear.stiffness = 5;
    r.def.shear.damping = r.def.bend.damping = 0.01F;
    r.def.bend.stiffness = 1e-3F;
    assert_near(settled_stretch(r, 3), 1, 0.01);
}

TEST(a_mass_in_kilograms_stands_for_a_density) {
    rig r = hanging_strip(3, 11, 100, SUP_SOLVER_FAST);
    r.def.mass = 3 * 0.2F * 0.2F; // its area is 0.2
    assert_near(settled_stretch(r, 3), 3, 0.03);
}

// The upper half carries 3/4 of the stretch, so making it twice as stiff leaves 5/8.
TEST(a_map_stiffens_only_where_it_is_painted) {
    rig r = hanging_strip(3, 64, 100, SUP_SOLVER_FAST);
    sup_map upper = {.kind = SUP_MAP_BOX, .from = {-1, -1, -1}, .to = {1, 1, 0.5F}};
    r.def.bindings =
        &(sup_binding){"stretch.stiffness", {.constant = {100}}, {.constant = {200}}, &upper};
    r.def.binding_count = 1;
    assert_near(settled_stretch(r, 3), 5.0 / 8, 0.01);
}

TEST(too_few_substeps_are_reported_as_a_share_of_the_stiffness) {
    rig r = hanging_strip(32, 32, 20000, SUP_SOLVER_FAST);
    r.def.max_substeps = 10;
    rig_start(&r);
    rig_run(&r, 1);
    sup_soft_body_stats stats = rig_stats(&r);
    assert_int_equal(stats.substeps, 10);
    assert_below(stats.stiffness_reached, 0.5);
    assert_near((last_row_middle(&r, 32).z - 1) * stats.stiffness_reached, 0.2 * G / 40000, 3e-6);
    rig_set(&r, "max_substeps", 100);
    rig_run(&r, STEP);
    assert_near(rig_stats(&r).stiffness_reached, 1, 0);
    rig_free(&r);
}

// One row of quads is a single oscillator with omega^2 = 2K / (rho L^2), whose swing dies as
// exp(-damping omega^2 t / 2).
TEST(a_spring_rings_at_its_frequency_and_dies_at_its_damping) {
    const double omega = 2 * SUP_PI, damping = 0.02, rest = G / 10 / (omega * omega);
    for (sup_solver solver = SUP_SOLVER_FAST; solver <= SUP_SOLVER_ACCURATE; solver++) {
        rig r = hanging_strip(3, 2, (float)(omega * omega * 0.2 / 2), solver);
        rig_in_vacuum(&r);
        r.def.gravity_scale = 0.1F;
        r.def.stretch.damping = (float)damping;
        rig_start(&r);
        rig_run(&r, 2);
        double swing = rest - (last_row_middle(&r, 3).z - 1);
        assert_near(swing / rest, exp(-damping * omega * omega), 0.01);
        rig_free(&r);
    }
}

TEST(no_damping_slows_a_fall_or_a_throw) {
    for (uint32_t substeps = 1; substeps <= 256; substeps *= 16) {
        rig r = rig_make(icosphere_mesh(1, 0.5F), SUP_MATERIAL_RUBBER);
        r.def.stretch.damping = r.def.shear.damping = r.def.bend.damping = r.def.volume.damping = 1;
        r.def.shape.damping_ratio = 2;
        rig_in_vacuum(&r);
        r.def.substeps = substeps;
        r.def.velocity = v3(3, 0, 0);
        rig_start(&r);
        rig_run(&r, 1);
        assert_v3_near(dv3_round(rig_stats(&r).center), v3(3, (float)-G / 2, 0), 2e-3);
        rig_free(&r);
    }
}

TEST(drag_slows_a_free_body_exponentially) {
    rig r = rig_make(grid_mesh(4, 4, 1, 1), SUP_MATERIAL_COTTON);
    r.def.gravity_scale = 0;
    r.def.drag = 2;
    r.def.velocity = v3(5, 0, 0);
    rig_start(&r);
    rig_run(&r, 1);
    assert_near(rig_stats(&r).velocity.x, 5 * exp(-2), 0.005);
    assert_near(r.points[0].x, 2.5 * (1 - exp(-2)), 0.005);
    rig_free(&r);
}

// Clamped at z = 0 by the rows behind it, so that its tip sags by rho g L^4 / 8B.
static double cantilever_sag(test_mesh mesh, uint32_t columns, float row_gap) {
    const double stiffness = 0.02, length = 0.2;
    for (uint32_t v = 0; v < mesh.view.vertex_count; v++)
        mesh.positions[v].z -= 1.5F * row_gap;
    rig r = rig_make(mesh, SUP_MATERIAL_NONE);
    r.def.pin = &first_row;
    r.def.density = 0.2F;
    r.def.stretch.stiffness = 100;
    r.def.bend.stiffness = (float)stiffness;
    r.def.drag = 50;
    r.def.solver = SUP_SOLVER_ACCURATE;
    rig_start(&r);
    rig_run(&r, 0.4);
    assert_near(rig_stats(&r).stiffness_reached, 1, 0);
    double sag = -last_row_middle(&r, columns).y;
    assert_near(r.points[mesh.view.vertex_count - 1].y, -sag, 0.02 * sag); // it does not twist
    rig_free(&r);
    // The first free hinge is half a row behind z = 0, and stands for the bending up to half a row
    // behind that.
    return sag / (0.2 * G * pow(length + row_gap, 4) / (8 * stiffness));
}

TEST(a_cantilever_sags_by_its_bending_stiffness) {
    for (uint32_t rows = 10; rows <= 20; rows *= 2) {
        float gap = 0.2F / ((float)rows - 2.5F);
        assert_near(cantilever_sag(grid_mesh(3, rows, 2 * gap, 0.2F + 1.5F * gap), 3, gap), 1,
                    0.05);
    }
}

// Pulled sideways between its pinned row and its free one, a sheet with no stretch in it slants
// by rho g (L - z) / G, and its far edge moves by rho g L^2 / 2G.
TEST(a_sheet_shears_by_its_shear_stiffness) {
    for (uint32_t rows = 5; rows <= 9; rows += 4) {
        rig r = rig_make(split_grid_mesh(8 * rows, rows, 2, 0.2F), SUP_MATERIAL_NONE);
        rig_set_gravity(&r, (float)G, 0, 0);
        r.def.pin = &first_row;
        r.def.density = 0.2F;
        r.def.stretch.stiffness = 5000;
        r.def.shear.stiffness = 10;
        r.def.drag = 40;
        r.def.max_substeps = 40;
        rig_start(&r);
        rig_run(&r, 0.5);
        double moved = last_row_middle(&r, 8 * rows).x - 1;
        assert_near(moved / (0.2 * G * 0.2 * 0.2 / (2 * 10)), 1, 0.03);
        rig_free(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_strip_stretches_alike_at_any_density_and_stiffness),
        cmocka_unit_test(a_strip_of_triangles_stretches_as_one_of_quads),
        cmocka_unit_test(damping_and_the_other_springs_leave_the_stretch_alone),
        cmocka_unit_test(a_mass_in_kilograms_stands_for_a_density),
        cmocka_unit_test(a_map_stiffens_only_where_it_is_painted),
        cmocka_unit_test(too_few_substeps_are_reported_as_a_share_of_the_stiffness),
        cmocka_unit_test(a_spring_rings_at_its_frequency_and_dies_at_its_damping),
        cmocka_unit_test(no_damping_slows_a_fall_or_a_throw),
        cmocka_unit_test(drag_slows_a_free_body_exponentially),
        cmocka_unit_test(a_cantilever_sags_by_its_bending_stiffness),
        cmocka_unit_test(a_sheet_shears_by_its_shear_stiffness),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
