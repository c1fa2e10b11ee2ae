// Ropes and wires against closed forms.
#include "rig.h"

static const sup_map first_vertex = {SUP_MAP_SPHERE, .radius = 1e-4F};

TEST(a_rope_stretches_by_its_weight) {
    for (uint32_t vertices = 8; vertices <= 64; vertices *= 2) {
        rig r = rig_make(line_mesh(vertices, v3(0, -2, 0)), SUP_MATERIAL_ROPE);
        r.def.pin = &first_vertex;
        r.def.mass = 3;
        r.def.stretch.stiffness = 1000;
        r.def.stretch.max_strain = 0;
        r.def.drag = 20;
        rig_start(&r);
        rig_run(&r, 1);
        assert_near((-r.points[vertices - 1].y - 2) / (3 * G * 2 / (2 * 1000)), 1, 0.01);
        for (uint32_t v = 0; v < vertices; v++)
            assert_near(r.normals[v].y, -1, 1e-6);
        rig_free(&r);
    }
}

// It starts as a V with the length of y = a cosh(x / a) from -1 to 1.
TEST(a_rope_hangs_as_a_catenary) {
    enum { VERTICES = 41 };
    const double a = 0.8, half = a * sinh(1 / a), sag = a * (cosh(1 / a) - 1);
    rig r = rig_make(line_mesh(VERTICES, v3(2, 0, 0)), SUP_MATERIAL_ROPE);
    for (int v = 0; v < VERTICES; v++)
        r.mesh.positions[v].y =
            (fabsf(r.mesh.positions[v].x - 1) - 1) * (float)sqrt(half * half - 1);
    r.def.pin = &(sup_map){SUP_MAP_VERTICES, .count = 2, .vertices = (uint32_t[]){0, VERTICES - 1}};
    r.def.bend.stiffness = 0;
    r.def.drag = 6;
    rig_start(&r);
    rig_run(&r, 3);
    for (int v = 0; v < VERTICES; v++)
        assert_near(r.points[v].y, a * (cosh((r.points[v].x - 1) / a) - 1) - sag, 0.01 * sag);
    rig_free(&r);
}

// Two pinned vertices clamp it halfway between them.
TEST(a_wire_sags_as_a_cantilever_whichever_way_it_points) {
    const sup_vec3 ends[] = {{1, 0, 0}, {0.6F, 0, -0.8F}};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        rig r = rig_make(line_mesh(17, ends[i]), SUP_MATERIAL_NONE);
        r.def.pin = &(sup_map){SUP_MAP_SPHERE, .radius = 0.07F};
        r.def.density = 0.2F;
        r.def.stretch.stiffness = 1e4F;
        r.def.bend.stiffness = 5;
        r.def.drag = 30;
        r.def.solver = SUP_SOLVER_ACCURATE;
        rig_start(&r);
        rig_run(&r, 1);
        assert_near(-r.points[16].y / (0.2 * G * pow(1 - 0.5 / 16, 4) / (8 * 5)), 1, 0.02);
        assert_below(rig_speed(&r), 1e-3);
        rig_free(&r);
    }
}

TEST(a_rope_catches_on_a_bar_between_its_vertices) {
    for (sup_collider_shape shape = SUP_COLLIDER_CAPSULE; shape <= SUP_COLLIDER_BOX; shape++) {
        rig r = rig_make(line_mesh(10, v3(2, 0, 0)), SUP_MATERIAL_ROPE);
        sup_collider_def bar = sup_collider_def_default();
        bar.shape = shape;
        bar.transform = sup_transform_at(1, -0.3, 0);
        bar.capsule.from = v3(0, 0, -1);
        bar.capsule.to = v3(0, 0, 1);
        bar.capsule.radius = 0.03F;
        bar.box.size = v3(0.06F, 0.06F, 2);
        assert_ok(sup_collider_create, r.world, &bar, &(sup_collider){0});
        r.def.drag = 3;
        rig_start(&r);
        rig_run(&r, 5);
        assert_near((r.points[4].y + r.points[5].y) / 2, -0.3 + 0.03 + r.def.thickness, 0.002);
        assert_below(r.points[0].y, -1);
        assert_below(rig_speed(&r), 0.01);
        rig_free(&r);
    }
}

TEST(a_thread_falls_at_its_terminal_speed) {
    rig r = rig_make(line_mesh(5, v3(1, 0, 0)), SUP_MATERIAL_ROPE);
    r.def.density = 0.002F;
    r.def.drag = 0;
    rig_start(&r);
    rig_run(&r, 2);
    assert_near(rig_stats(&r).velocity.y, -sqrt(0.002 * G / (0.6 * 1.2 * 2 * r.def.thickness)),
                0.02);
    rig_free(&r);
}

TEST(lines_cook_with_repeats_branches_and_strays) {
    test_mesh mesh = line_mesh(5, v3(4, 0, 0));
    ADD_FACE(&mesh, 2, 1);
    ADD_FACE(&mesh, 3, 3);
    uint32_t twin = mesh_add_vertex(&mesh, 2, 0, 0), stray = mesh_add_vertex(&mesh, 4, 1, 0);
    for (int branch = 0; branch < 5; branch++) {
        uint32_t tip = mesh_add_vertex(&mesh, 2, (float)sup_sin_degrees(72 * branch),
                                       (float)sup_cos_degrees(72 * branch));
        ADD_FACE(&mesh, twin, tip);
    }
    rig r = rig_make(mesh, SUP_MATERIAL_ROPE);
    r.def.transform.scale = v3(2, 2, -2);
    rig_start(&r);
    assert_int_equal(rig_stats(&r).vertices, 10);
    assert_near(rig_stats(&r).mass, 0.1 * 2 * 9, 1e-5);
    rig_run(&r, 0.2);
    assert_v3_near(r.points[stray], v3_add(r.points[4], v3(0, 2, 0)), 1e-6);
    assert_true(v3_equal(r.points[twin], r.points[2]));
    ADD_FACE(&r.mesh, 0, 1, stray);
    assert_fails(SUP_ERROR_BAD_MESH, "all lines or all polygons", sup_soft_body_create, r.world,
                 &r.def, &r.body);
    rig_free(&r);
}

static void add_box(rig *r, sup_vec3 center, sup_vec3 size) {
    sup_collider_def box = sup_collider_def_default();
    box.shape = SUP_COLLIDER_BOX;
    box.box.center = center;
    box.box.size = size;
    assert_ok(sup_collider_create, r->world, &box, &(sup_collider){0});
}

TEST(a_level_rod_stays_where_it_lands_on_a_box) {
    rig r = rig_make(line_mesh(2, v3(2, 0, 0)), SUP_MATERIAL_ROPE);
    add_box(&r, v3(1, -0.5F, 0), v3(0.5F, 0.5F, 0.5F));
    rig_start(&r);
    rig_run(&r, 3);
    assert_v3_near(r.points[0], v3(0, -0.25F + r.def.thickness, 0), 0.02);
    assert_below(rig_speed(&r), 0.01);
    rig_free(&r);
}

TEST(a_rope_that_is_tied_inside_a_pole_comes_to_rest) {
    rig r = rig_make(line_mesh(10, v3(1, 0, 0)), SUP_MATERIAL_ROPE);
    add_box(&r, v3(0, 0, 0), v3(0.06F, 4, 0.06F));
    r.def.pin = &first_vertex;
    r.def.drag = 2;
    rig_start(&r);
    rig_run(&r, 8);
    assert_below(r.points[9].y, -0.9);
    assert_below(rig_speed(&r), 0.01);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rope_stretches_by_its_weight),
        cmocka_unit_test(a_rope_hangs_as_a_catenary),
        cmocka_unit_test(a_wire_sags_as_a_cantilever_whichever_way_it_points),
        cmocka_unit_test(a_rope_catches_on_a_bar_between_its_vertices),
        cmocka_unit_test(a_thread_falls_at_its_terminal_speed),
        cmocka_unit_test(lines_cook_with_repeats_branches_and_strays),
        cmocka_unit_test(a_level_rod_stays_where_it_lands_on_a_box),
        cmocka_unit_test(a_rope_that_is_tied_inside_a_pole_comes_to_rest),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
