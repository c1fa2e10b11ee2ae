// Clones and rigid bodies against hulls, meshes, heightfields and the insides of shapes.
#include "bricks.h"

static sup_collider add(rig *r, const sup_collider_def *def) {
    sup_collider collider;
    assert_ok(sup_collider_create, r->world, def, &collider);
    return collider;
}

static sup_collider_def def_of(sup_collider_shape shape, const test_mesh *mesh) {
    sup_collider_def def = sup_collider_def_default();
    def.shape = shape;
    def.mesh = mesh ? &mesh->view : NULL;
    return def;
}

TEST(a_box_slides_over_a_flat_mesh_as_over_a_plane) {
    for (int trial = 0; trial < 8; trial++) {
        uint32_t cells = trial % 2 ? 60 : 9;
        test_mesh floor = triangle_sheet_mesh(cells, cells, 10, 10, 0.3F);
        rig pair[2];
        for (int i = 0; i < 2; i++) {
            pair[i] = crate_beside(NULL, 0.5F, 1, v3(1, 0.25F, 2));
            sup_collider_def def = def_of(i ? SUP_COLLIDER_MESH : SUP_COLLIDER_PLANE, &floor);
            add(&pair[i], &def);
            pair[i].def.thickness = trial & 2 ? 0 : 0.005F;
            pair[i].def.transform.rotation = sup_quat_from_euler(v3(0, trial & 4 ? 25.0F : 0, 0));
            pair[i].def.velocity = v3(7, 0, 3);
            rig_start(&pair[i]);
        }
        for (int step = 0; step < 120; step++) {
            rig_run(&pair[0], STEP);
            rig_run(&pair[1], STEP);
            assert_below(largest_gap(pair[0].points, pair[1].points, 24), 2e-3);
        }
        assert_near(hypot(rig_stats(&pair[1]).center.x - 1, rig_stats(&pair[1]).center.z - 2),
                    58 / G, 0.03);
        rig_free(&pair[0]);
        rig_free(&pair[1]);
        mesh_free(&floor);
    }
}

TEST(it_rests_on_ridges_and_tips_smaller_than_its_faces) {
    test_mesh block = cube_mesh(0.2F);
    for (int trial = 0; trial < 6; trial++) {
        rig r = crate_beside(NULL, 1, 1, v3(0, 2, 0));
        sup_collider_def def = def_of(trial % 2 ? SUP_COLLIDER_MESH : SUP_COLLIDER_CONVEX, &block);
        const float tops[3] = {0.1F, 0.1F * sqrtf(2), 0.1F * sqrtf(3)};
        sup_quat edge_up = sup_quat_from_euler(v3(0, 0, 45));
        if (trial / 2 > 0)
            def.transform.rotation = quat_multiply(
                sup_quat_from_euler(v3(trial / 2 == 2 ? 35.26439F : 0, 0, 0)), edge_up);
        add(&r, &def);
        r.def.velocity.y = -80;
        rig_start(&r);
        rig_run(&r, 0.2);
        assert_near(rig_stats(&r).center.y, tops[trial / 2] + 0.505, 5e-3);
        rig_free(&r);
    }
    mesh_free(&block);
}

TEST(clones_poured_on_rough_ground_come_to_rest_above_it) {
    enum { SIZE = 41 };
    static float heights[SIZE * SIZE];
    for (int i = 0; i < SIZE * SIZE; i++) {
        int column = i % SIZE - 20, row = i / SIZE - 20;
        heights[i] = (float)(column * column + row * row) / 200 +
                     0.08F * (float)(sup_sin_degrees(70 * column) * sup_cos_degrees(110 * row));
    }
    sup_collider_def def = def_of(SUP_COLLIDER_HEIGHTFIELD, NULL);
    def.heightfield.heights = heights;
    def.heightfield.columns = def.heightfield.rows = SIZE;
    def.heightfield.size = v3(8, 1, 8);
    rig r = bricks_at(wall_places(5, 4, 0, 0.6F), 0.4F);
    add(&r, &def);
    r.def.transform.position.y = 1;
    r.def.transform.rotation = sup_quat_from_euler(v3(20, 30, 0));
    rig_start(&r);
    double lowest = energy_of(&r), start = lowest;
    for (int step = 0; step < 360; step++) {
        rig_run(&r, STEP);
        assert_below(rig_stats(&r).penetration, 5e-3);
        assert_below(energy_of(&r), lowest + 2e-3 * start);
        lowest = fmin(lowest, energy_of(&r));
    }
    assert_below(rig_speed(&r), 1e-3);
    assert_above(rig_stats(&r).center.y, 0.2);
    assert_int_equal(rig_stats(&r).dropped_contacts, 0);
    rig_free(&r);
}

TEST(a_sheet_stops_both_sides_and_a_heightfield_only_its_top) {
    test_mesh sheet = split_grid_mesh(4, 4, 4, 4);
    for (int trial = 0; trial < 4; trial++) {
        float side = trial % 2 ? 1.0F : -1.0F;
        rig r = crate_beside(NULL, 0.05F, 1, v3(0.7F, 3 * side, 0.6F));
        sup_collider_def def =
            def_of(trial < 2 ? SUP_COLLIDER_MESH : SUP_COLLIDER_HEIGHTFIELD, &sheet);
        def.heightfield.heights = (const float[4]){0};
        def.heightfield.columns = def.heightfield.rows = 2;
        def.heightfield.size = v3(4, 1, 4);
        add(&r, &def);
        r.def.gravity_scale = 0;
        r.def.velocity.y = -300 * side;
        rig_start(&r);
        for (int frame = 0; frame < 20; frame++) {
            rig_update(&r, 0.004);
            for (int v = 0; v < 24 && trial != 2; v++)
                assert_above(side * r.points[v].y, 0);
        }
        if (trial == 2)
            assert_above(r.points[0].y, 10);
        rig_free(&r);
    }
    mesh_free(&sheet);
}

TEST(a_fast_mesh_sweeps_it_up_whether_it_moves_or_deforms) {
    for (int deforms = 0; deforms < 2; deforms++) {
        test_mesh sheet = split_grid_mesh(4, 4, 4, 4);
        rig r = crate_beside(NULL, 0.1F, 2, v3(1.5F, 1, 2.1F));
        sup_collider_def def = def_of(SUP_COLLIDER_MESH, &sheet);
        def.deforms = deforms;
        sup_collider bat = add(&r, &def);
        r.def.gravity_scale = 0;
        rig_start(&r);
        double taken = 0;
        for (int step = 1; step <= 3; step++) {
            for (uint32_t v = 0; v < 16; v++)
                sheet.positions[v].y = 2.0F * (float)step;
            def.transform.position.y = 2 * step;
            if (deforms)
                assert_ok(sup_collider_set_positions, r.world, bat,
                          (sup_array){&sheet.positions->x, 0});
            else
                assert_ok(sup_collider_set_transform, r.world, bat, &def.transform);
            rig_run(&r, STEP);
            assert_near(rig_stats(&r).center.y, 2 * step + 0.055, 0.01);
            sup_collider_impulse impulse;
            assert_ok(sup_collider_get_impulse, r.world, bat, &impulse);
            taken += impulse.linear.y;
        }
        assert_near(taken, -2 * 120, 0.5);
        rig_free(&r);
        mesh_free(&sheet);
    }
}

TEST(every_shape_keeps_fast_pieces_inside) {
    test_mesh ball = icosphere_mesh(1, 1);
    for (sup_collider_shape shape = SUP_COLLIDER_SPHERE; shape <= SUP_COLLIDER_MESH; shape++) {
        rig r = bricks_at(wall_places(2, 2, 0, 0.25F), 0.2F);
        sup_collider_def def = def_of(shape, &ball);
        def.inside = true;
        def.sphere.radius = def.capsule.radius = 1;
        def.box.size = v3(2, 2, 2);
        add(&r, &def);
        r.def.velocity = v3(40, 15, -25);
        rig_start(&r);
        for (int step = 0; step < 420; step++) {
            rig_run(&r, STEP);
            assert_below(rig_stats(&r).penetration, 0.02);
            for (int v = 0; v < 4; v++)
                assert_below(v3_largest(r.points[v]), shape == SUP_COLLIDER_CAPSULE ? 1.42 : 0.92);
        }
        assert_below(rig_stats(&r).center.y, -0.6);
        assert_below(rig_speed(&r), 1e-3);
        rig_free(&r);
    }
    mesh_free(&ball);
}

TEST(a_hull_with_a_noisy_bottom_rests_quietly) {
    for (int trial = 0; trial < 12; trial++) {
        test_mesh slab = split_grid_mesh(12, 12, 1, 1);
        for (uint32_t v = 0; v < 144; v++)
            slab.positions[v].y = (trial % 2 ? 2e-3F : 1e-4F) *
                                  (float)sup_sin_degrees((double)(v * v * (37 + (uint32_t)trial)));
        slab.positions[78].y = 0.4F;
        rig r = rig_make_rigid(slab);
        sup_collider_def def = def_of(trial & 2 ? SUP_COLLIDER_BOX : SUP_COLLIDER_PLANE, NULL);
        def.box.center.y = -0.5F;
        def.box.size = v3(5, 1, 5);
        add(&r, &def);
        r.def.transform = sup_transform_at(0, 0.1, 0);
        r.def.transform.rotation = sup_quat_from_euler(v3(2, 0, 3));
        rig_start(&r);
        rig_run(&r, 3);
        for (int step = 0; step < 60; step++) {
            rig_run(&r, STEP);
            sup_soft_body_stats stats = rig_stats(&r);
            assert_below(sqrtf(2 * stats.kinetic_energy / stats.mass), 1e-3);
            assert_below(stats.penetration, 1e-3);
        }
        rig_free(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_slides_over_a_flat_mesh_as_over_a_plane),
        cmocka_unit_test(it_rests_on_ridges_and_tips_smaller_than_its_faces),
        cmocka_unit_test(clones_poured_on_rough_ground_come_to_rest_above_it),
        cmocka_unit_test(a_sheet_stops_both_sides_and_a_heightfield_only_its_top),
        cmocka_unit_test(a_fast_mesh_sweeps_it_up_whether_it_moves_or_deforms),
        cmocka_unit_test(every_shape_keeps_fast_pieces_inside),
        cmocka_unit_test(a_hull_with_a_noisy_bottom_rests_quietly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
