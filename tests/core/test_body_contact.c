// Surfaces and lines against other bodies, and against what would slip between their vertices.
#include "heaps.h"

enum { BALL, SHEET, ROPE, CRATE, CLONES, KINDS };

// About 1 m across, and facing along Y.
static rig body_of(int kind) {
    rig r = kind == BALL    ? rig_make(icosphere_mesh(2, 0.4F), SUP_MATERIAL_RUBBER)
            : kind == SHEET ? rig_make(grid_mesh(9, 9, 1, 1), SUP_MATERIAL_LEATHER)
            : kind == ROPE  ? rig_make(line_mesh(12, v3(1, 0, 1)), SUP_MATERIAL_ROPE)
            : kind == CRATE ? rig_make_rigid(cube_mesh(0.4F))
                            : rig_make_clones(grid_mesh(3, 3, 0.6F, 0.6F), 0.25F, 0.45F);
    rig_in_vacuum(&r);
    float middle = kind == SHEET || kind == ROPE ? 0.5F : kind == CLONES ? 0.3F : 0;
    for (uint32_t v = 0; kind != CRATE && kind != CLONES && v < r.mesh.view.vertex_count; v++)
        r.mesh.positions[v] = v3_sub(r.mesh.positions[v], v3(middle, 0, middle));
    r.def.transform.position.x = r.def.transform.position.z = kind == CLONES ? -middle : 0;
    r.def.stretch.stiffness = kind == CLONES ? 5000 : r.def.stretch.stiffness;
    return r;
}

TEST(any_two_that_collide_keep_their_momentum) {
    for (int pair = 0; pair < CRATE * KINDS; pair++) {
        rig a = body_of(pair / KINDS), b = body_of(pair % KINDS);
        rig_join(&b, &a);
        rig_set_gravity(&a, 0, 0, 0);
        a.def.mass = 1;
        b.def.mass = 2;
        a.def.transform.position.y = 1.2;
        a.def.transform.rotation = sup_quat_from_euler(v3(2, 70, 0));
        a.def.velocity.y = -6;
        rig_start(&a);
        rig_start(&b);
        rig_run(&a, 1.5);
        rig_read(&b);
        sup_soft_body_stats one = rig_stats(&a), other = rig_stats(&b);
        assert_v3_near(v3_add_scaled(one.velocity, other.velocity, 2), v3(0, -6, 0), 0.006);
        assert_below(other.velocity.y, -1);
        assert_below(one.kinetic_energy + other.kinetic_energy, 18);
        if (pair == SHEET * KINDS + ROPE) { // it claps shut on the rope, which may need untangling
            rig_run(&a, 3);
            rig_read(&b);
        }
        if (pair % KINDS != CLONES)
            assert_int_equal(count_piercings(placed(&a), placed(&b)) +
                                 count_piercings(placed(&b), placed(&a)),
                             0);
        rig_free(&a);
        rig_free(&b);
    }
}

TEST(layers_and_the_switch_let_bodies_through) {
    for (int way = 0; way < 3; way++) {
        rig a = body_of(BALL), b = body_of(BALL);
        rig_join(&b, &a);
        rig_set_gravity(&a, 0, 0, 0);
        a.def.transform.position.y = 1;
        a.def.velocity.y = -3;
        b.def.layer = 5;
        a.def.collides_with = way == 0 ? ~(1U << 5) : 1U << 5;
        b.def.body_collision = way != 1;
        rig_start(&a);
        rig_start(&b);
        rig_run(&a, 0.3);
        assert_int_equal(rig_speed(&b) > 0.01, way == 2);
        rig_free(&a);
        rig_free(&b);
    }
}

TEST(ten_soft_bodies_pile_up_in_a_box_and_come_to_rest) {
    rig all[10];
    placed_mesh meshes[10];
    for (int i = 0; i < 10; i++) {
        all[i] = rig_make(i % 3 ? icosphere_mesh(1, 0.25F) : uv_sphere_mesh(10, 7, 0.25F),
                          i % 2 ? SUP_MATERIAL_RUBBER : SUP_MATERIAL_JELLY);
        if (i > 0)
            rig_join(&all[i], all);
        all[i].def.transform = sup_transform_at(0.2 * sup_cos_degrees(130 * i), 0.3 + 0.45 * i,
                                                0.2 * sup_sin_degrees(130 * i));
        rig_start(&all[i]);
    }
    sup_collider_def box = sup_collider_def_default();
    box.shape = SUP_COLLIDER_BOX;
    box.box.center.y = 5;
    box.box.size = v3(1, 10, 1);
    box.inside = true;
    assert_ok(sup_collider_create, all->world, &box, &(sup_collider){0});
    // Piles of almost the same balls settle at very different times.
    double fastest = INFINITY;
    for (int seconds = 4; seconds < 30 && fastest > 0.01; seconds++) {
        rig_run(all, seconds == 4 ? 4 : 1);
        fastest = 0;
        for (int i = 0; i < 10; i++)
            fastest = fmax(fastest, rig_speed(&all[i]));
    }
    double highest = 0;
    for (int i = 0; i < 10; i++) {
        rig_read(&all[i]);
        meshes[i] = placed(&all[i]);
        assert_below(rig_speed(&all[i]), 0.01);
        assert_near(rig_stats(&all[i]).volume_ratio, 1, 0.1);
        highest = fmax(highest, rig_stats(&all[i]).center.y);
    }
    assert_above(highest, 0.7);
    assert_int_equal(count_crossings(meshes, 10), 0);
    for (int i = 0; i < 10; i++)
        rig_free(&all[i]);
}

TEST(bodies_that_start_in_each_other_part_calmly) {
    for (int kind = BALL; kind <= CRATE; kind += CRATE) {
        rig a = body_of(BALL), b = body_of(kind);
        rig_join(&b, &a);
        rig_set_gravity(&a, 0, 0, 0);
        a.def.transform = sup_transform_at(0.45, 0.03, 0.02);
        rig_start(&a);
        rig_start(&b);
        for (int step = 0; step < 180; step++) {
            rig_update(&a, STEP);
            assert_below(rig_speed(&a), 0.5);
        }
        rig_read(&b);
        assert_int_equal(
            count_piercings(placed(&a), placed(&b)) + count_piercings(placed(&b), placed(&a)), 0);
        assert_above(v3_length(dv3_relative(rig_stats(&a).center, rig_stats(&b).center)), 0.58);
        rig_free(&a);
        rig_free(&b);
    }
}

static const sup_map rim = {
    .kind = SUP_MAP_BOX, .from = {-0.49F, -1, -0.49F}, .to = {0.49F, 1, 0.49F}, .invert = true};

TEST(a_hammock_holds_a_crate_of_twenty_times_its_mass) {
    rig sheet = body_of(SHEET), crate = body_of(CRATE);
    rig_join(&crate, &sheet);
    sheet.def.pin = &rim;
    crate.def.mass = 20;
    crate.def.drag = 2;
    crate.def.transform = sup_transform_at(0.02, 0.5, 0);
    crate.def.transform.rotation = sup_quat_from_euler(v3(10, 20, 5));
    rig_start(&sheet);
    rig_start(&crate);
    rig_run(&sheet, 4);
    rig_read(&crate);
    assert_between(rig_stats(&crate).center.y, 0.05, 0.21);
    assert_below(rig_speed(&crate), 0.01);
    assert_int_equal(count_piercings(placed(&crate), placed(&sheet)), 0);
    rig_free(&sheet);
    rig_free(&crate);
}

// Each is 4 cm across, and lies in the middle of a face of 12.5 cm.
static sup_collider add_pebble(const rig *r, sup_collider_shape shape, const test_mesh *cube,
                               double height) {
    sup_collider_def def = sup_collider_def_default();
    sup_collider pebble = {0};
    def.shape = shape;
    def.transform = sup_transform_at(0.05, height, 0.07);
    def.transform.rotation = sup_quat_from_euler(v3(30, 10, 40));
    def.sphere.radius = 0.02F;
    def.capsule.radius = 0.01F;
    def.capsule.from.y = -0.01F;
    def.capsule.to.y = 0.01F;
    def.box.size = v3_all(0.04F);
    def.mesh = shape > SUP_COLLIDER_BOX ? &cube->view : NULL;
    def.friction = 2;
    assert_ok(sup_collider_create, r->world, &def, &pebble);
    return pebble;
}

TEST(a_collider_smaller_than_a_face_does_not_slip_through_at_any_speed) {
    test_mesh cube = cube_mesh(0.04F);
    for (sup_collider_shape shape = SUP_COLLIDER_SPHERE; shape <= SUP_COLLIDER_MESH; shape++) {
        for (int speed = 1; speed <= 100; speed *= 10) {
            rig r = body_of(SHEET);
            r.def.gravity_scale = 0;
            sup_collider pebble = add_pebble(&r, shape, &cube, -0.1);
            rig_start(&r);
            for (int step = 1; step <= 30 / speed + 1; step++) {
                sup_transform moved = sup_transform_at(
                    0.05, -0.1 + speed * step * STEP * (speed == 100 ? 0.3 : 1), 0.07);
                moved.rotation = sup_quat_from_euler(v3(30, 10, 40));
                assert_ok(sup_collider_set_transform, r.world, pebble, &moved);
                rig_update(&r, STEP);
            }
            float highest = 0;
            for (uint32_t v = 0; v < 81; v++)
                highest = max_f(highest, r.points[v].y);
            assert_above(highest, 0.38);
            rig_free(&r);
        }
    }
    mesh_free(&cube);
}

static void add_mesh(const rig *r, sup_collider_shape shape, const test_mesh *mesh,
                     sup_transform where, float friction) {
    sup_collider_def def = sup_collider_def_default();
    def.shape = shape;
    def.mesh = &mesh->view;
    def.transform = where;
    def.friction = friction;
    assert_ok(sup_collider_create, r->world, &def, &(sup_collider){0});
}

TEST(a_cloth_on_a_sloping_mesh_sticks_or_slides_by_its_friction) {
    test_mesh ground = triangle_sheet_mesh(21, 21, 8, 8, 0.2F);
    for (int degrees = 20; degrees <= 30; degrees += 10) {
        rig r = body_of(SHEET);
        double sine = sup_sin_degrees(degrees), cosine = sup_cos_degrees(degrees);
        add_mesh(&r, SUP_COLLIDER_MESH, &ground, sup_transform_at(-2, -0.005, -4), 0.4F);
        rig_set_gravity(&r, (float)(G * sine), (float)(-G * cosine), 0);
        r.def.friction = 0.4F;
        rig_start(&r);
        rig_run(&r, 2);
        double gone = fmax(G * (sine - 0.4 * cosine), 0) * 2;
        assert_near(rig_stats(&r).center.x, gone, 0.03 * gone + 2e-3);
        rig_free(&r);
    }
    mesh_free(&ground);
}

TEST(fast_bodies_stop_at_a_mesh_from_either_side) {
    test_mesh wall = grid_mesh(5, 5, 4, 4);
    for (int trial = 0; trial < 2 * CRATE; trial++) {
        rig r = body_of(trial / 2);
        float side = trial % 2 ? 1 : -1;
        add_mesh(&r, SUP_COLLIDER_MESH, &wall, sup_transform_at(-2, 0, -2), 0.5F);
        r.def.gravity_scale = 0;
        r.def.transform.position.y = 1.3 * side;
        r.def.velocity.y = -60 * side;
        rig_start(&r);
        rig_run(&r, 0.1);
        for (uint32_t v = 0; v < r.mesh.view.vertex_count; v++)
            assert_above(side * r.points[v].y, 0);
        rig_free(&r);
    }
    mesh_free(&wall);
}

TEST(a_cloth_drapes_over_corners_and_comes_out_of_a_solid) {
    test_mesh cube = cube_mesh(0.4F);
    for (int trial = 0; trial < 6; trial++) {
        rig r = rig_make(grid_mesh(14, 14, 1, 1), SUP_MATERIAL_COTTON);
        sup_collider_def def = sup_collider_def_default();
        def.shape = SUP_COLLIDER_BOX + trial / 2;
        def.mesh = trial < 2 ? NULL : &cube.view;
        def.box.size = v3_all(0.4F);
        assert_ok(sup_collider_create, r.world, &def, &(sup_collider){0});
        r.def.transform = sup_transform_at(-0.52, trial % 2 ? 0.17 : 0.5, -0.49);
        r.def.drag = 2;
        rig_start(&r);
        rig_run(&r, 3);
        placed_mesh solid = {&cube.view, cube.positions};
        assert_int_equal(count_piercings(placed(&r), solid) + count_piercings(solid, placed(&r)),
                         0);
        assert_near(r.points[7 * 14 + 7].y, 0.205, 0.01);
        assert_below(rig_speed(&r), 0.05);
        rig_free(&r);
    }
    mesh_free(&cube);
}

// Each count shares out the world's room for contacts in its own way.
TEST(each_of_hundreds_of_bodies_has_room_for_its_contacts) {
    rig r = rig_make(grid_mesh(4, 4, 1, 1), SUP_MATERIAL_COTTON);
    r.def.self_collision = true;
    r.def.substeps = 1;
    rig_start(&r);
    for (int count = 2; count <= 450; count++) {
        r.def.transform.position.x = 3 * count;
        assert_ok(sup_soft_body_create, r.world, &r.def, &r.body);
        if (count > 430)
            rig_update(&r, STEP);
    }
    assert_int_equal(rig_stats(&r).dropped_contacts, 0);
    assert_below(r.points[0].y, 0);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(any_two_that_collide_keep_their_momentum),
        cmocka_unit_test(layers_and_the_switch_let_bodies_through),
        cmocka_unit_test(ten_soft_bodies_pile_up_in_a_box_and_come_to_rest),
        cmocka_unit_test(bodies_that_start_in_each_other_part_calmly),
        cmocka_unit_test(a_hammock_holds_a_crate_of_twenty_times_its_mass),
        cmocka_unit_test(a_collider_smaller_than_a_face_does_not_slip_through_at_any_speed),
        cmocka_unit_test(a_cloth_on_a_sloping_mesh_sticks_or_slides_by_its_friction),
        cmocka_unit_test(fast_bodies_stop_at_a_mesh_from_either_side),
        cmocka_unit_test(a_cloth_drapes_over_corners_and_comes_out_of_a_solid),
        cmocka_unit_test(each_of_hundreds_of_bodies_has_room_for_its_contacts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
