// Particles against colliders.
#include "jet.h"

static jet dropped(uint32_t count, float height) {
    jet j = jet_make(NULL, count);
    j.def.transform = sup_transform_at(0, height, 0);
    j.def.gravity_scale = ONLY(1);
    j.def.collide.enabled = true;
    return j;
}

TEST(a_bounce_reaches_the_square_of_its_restitution_and_then_rests) {
    jet j = dropped(1, 2.1F);
    jet_add_floor(&j, 0);
    j.def.collide.restitution = 0.6F;
    j.def.collide.radius = 0.1F;
    jet_start(&j);
    jet_run(&j, 1.6 * sqrt(4 / G));
    assert_near(j.particles->position.y, 0.1 + 0.36 * 2, 0.004);
    jet_run(&j, 5);
    assert_near(j.particles->position.y, 0.1, 1e-4);
    assert_below(v3_length(j.particles->velocity), 1e-4);
    jet_free(&j);
}

TEST(a_slide_stops_where_coulomb_says) {
    jet j = dropped(1, 0);
    jet_add_floor(&j, 0.8F);
    j.def.collide.friction = 0.2F;
    j.def.direction = v3(1, 0, 0);
    j.def.speed = ONLY(4);
    jet_start(&j);
    jet_run(&j, 2);
    assert_v3_near(j.particles->position, v3(16 / (2 * 0.4F * 9.81F), 0, 0), 0.01);
    jet_free(&j);
}

TEST(layers_lists_and_the_switch_let_them_through) {
    for (int i = 0; i < 4; i++) {
        jet j = dropped(1, 1);
        jet_add_floor(&j, 0);
        j.def.collide.enabled = i != 1;
        j.def.collides_with = i == 2 ? 2 : 1;
        j.def.colliders = i == 3 ? &(sup_collider){0} : NULL;
        jet_start(&j);
        jet_run(&j, 1);
        assert_near(j.particles->position.y, i ? 1 - G / 2 : 0, 1e-3);
        jet_free(&j);
    }
}

TEST(no_bullet_passes_through_any_shape) {
    const float heights[] = {0, 0.1F, 0.1F, 0};
    test_mesh cube = cube_mesh(1);
    for (sup_collider_shape shape = SUP_COLLIDER_PLANE; shape <= SUP_COLLIDER_HEIGHTFIELD;
         shape++) {
        jet j = dropped(200, 5);
        sup_collider_def def = sup_collider_def_default();
        def.shape = shape;
        def.box.size.y = 0.001F;
        def.mesh = shape == SUP_COLLIDER_CONVEX || shape == SUP_COLLIDER_MESH ? &cube.view : NULL;
        if (shape == SUP_COLLIDER_HEIGHTFIELD) {
            def.heightfield.heights = heights;
            def.heightfield.columns = def.heightfield.rows = 2;
        }
        assert_ok(sup_collider_create, j.world, &def, &(sup_collider){0});
        j.def.shape.kind = SUP_SHAPE_SPHERE;
        j.def.shape.radius = 0.02F;
        j.def.speed = (sup_range){-100, -600};
        j.def.collide.restitution = 0.5F;
        jet_start(&j);
        jet_run(&j, 0.1);
        assert_int_equal(j.count, 200);
        EACH_PARTICLE (j) {
            assert_above(p->position.y, 0);
            assert_above(p->velocity.y, 30);
        }
        jet_free(&j);
    }
    mesh_free(&cube);
}

TEST(a_container_keeps_them_at_and_between_steps) {
    for (int is_box = 0; is_box < 2; is_box++) {
        jet j = dropped(300, 0);
        sup_collider_def def = sup_collider_def_default();
        def.shape = is_box ? SUP_COLLIDER_BOX : SUP_COLLIDER_SPHERE;
        def.inside = true;
        assert_ok(sup_collider_create, j.world, &def, &(sup_collider){0});
        j.def.spread = 360;
        j.def.speed = (sup_range){1, 40};
        j.def.collide.restitution = 0.9F;
        jet_start(&j);
        for (int frame = 0; frame < 50; frame++) {
            jet_update(&j, 1.0 / 47);
            EACH_PARTICLE (j)
                assert_below(is_box ? v3_largest(p->position) : v3_length(p->position), 0.502);
        }
        jet_free(&j);
    }
}

TEST(a_bat_sends_them_off_at_twice_its_speed) {
    jet j = dropped(1, 1);
    sup_collider_def def = sup_collider_def_default();
    sup_collider bat;
    def.shape = SUP_COLLIDER_BOX;
    def.box.size.y = 0.01F;
    def.restitution = 1;
    assert_ok(sup_collider_create, j.world, &def, &bat);
    j.def.gravity_scale = ONLY(0);
    jet_start(&j);
    for (int step = 1; step <= 12; step++) {
        sup_transform to = sup_transform_at(0, step * 11 * STEP, 0);
        assert_ok(sup_collider_set_transform, j.world, bat, &to);
        jet_update(&j, STEP);
    }
    assert_v3_near(j.particles->velocity, v3(0, 22, 0), 0.01);
    assert_near(j.particles->position.y, 1 + 22 * (0.2 - 0.995 / 11), 0.01);
    jet_free(&j);
}

TEST(many_colliders_are_each_met) {
    jet j = dropped(500, 1);
    for (int i = 0; i < 100; i++) {
        sup_collider_def def = sup_collider_def_default();
        int row = i / 10;
        def.shape = SUP_COLLIDER_BOX;
        def.box.center = v3((float)(i % 10) - 4.5F, -0.5F, (float)row - 4.5F);
        assert_ok(sup_collider_create, j.world, &def, &(sup_collider){0});
    }
    j.def.shape.kind = SUP_SHAPE_BOX;
    j.def.shape.size = v3(9.9F, 0, 9.9F);
    jet_start(&j);
    jet_run(&j, 0.8);
    EACH_PARTICLE (j)
        assert_near(p->position.y, 0, 1e-3);
    jet_free(&j);
}

// An open box, which is a sheet, rocks, swells by its scale, or swells by its vertices.
TEST(a_sheet_that_rocks_grows_or_deforms_holds_them) {
    for (int way = 0; way < 3; way++) {
        jet j = dropped(150, 0);
        test_mesh box = mesh_with_room(8, 5);
        for (int i = 0; i < 8; i++)
            mesh_add_vertex(&box, i & 1 ? 1 : -1, i & 2 ? 1 : -1, i & 4 ? 1 : -1);
        ADD_FACE(&box, 0, 1, 5, 4);
        ADD_FACE(&box, 0, 2, 3, 1);
        ADD_FACE(&box, 1, 3, 7, 5);
        ADD_FACE(&box, 5, 7, 6, 4);
        ADD_FACE(&box, 4, 6, 2, 0);
        sup_collider_def def = sup_collider_def_default();
        sup_collider bowl;
        def.shape = SUP_COLLIDER_MESH;
        def.mesh = &box.view;
        def.deforms = way == 2;
        assert_ok(sup_collider_create, j.world, &def, &bowl);
        j.def.spread = 360;
        j.def.speed = (sup_range){0, 2};
        j.def.collide.restitution = 0.4F;
        jet_start(&j);
        for (int step = 1; step <= 120; step++) {
            float swing = 0.3F * sinf((float)step / 20);
            sup_transform to = sup_transform_at(0, 0, 0);
            to.rotation = way == 0 ? (sup_quat){0, 0, sinf(swing), cosf(swing)} : to.rotation;
            to.scale = v3_all(way == 1 ? 1 + swing : 1);
            sup_vec3 points[8];
            for (int i = 0; i < 8; i++)
                points[i] = v3_scale(box.positions[i], 1 + swing);
            if (def.deforms)
                assert_ok(sup_collider_set_positions, j.world, bowl, (sup_array){&points->x, 0});
            assert_ok(sup_collider_set_transform, j.world, bowl, &to);
            jet_update(&j, STEP);
        }
        EACH_PARTICLE (j)
            assert_below(v3_length(p->position), 1.8);
        mesh_free(&box);
        jet_free(&j);
    }
}

TEST(a_solid_mesh_that_suddenly_grows_puts_them_out) {
    jet j = dropped(1, 0.6F);
    test_mesh cube = cube_mesh(1);
    sup_collider_def def = sup_collider_def_default();
    sup_collider block;
    def.shape = SUP_COLLIDER_MESH;
    def.mesh = &cube.view;
    assert_ok(sup_collider_create, j.world, &def, &block);
    jet_start(&j);
    jet_run(&j, 0.5);
    def.transform.scale = v3_all(2);
    assert_ok(sup_collider_set_transform, j.world, block, &def.transform);
    jet_run(&j, 0.5);
    assert_near(j.particles->position.y, 1, 1e-3);
    mesh_free(&cube);
    jet_free(&j);
}

TEST(a_trail_stays_on_its_parents_side_of_a_wall) {
    jet parent = dropped(20, 1), trail = jet_beside(&parent, 0);
    jet_add_floor(&parent, 0);
    jet_start(&trail);
    parent.def.speed = (sup_range){-20, -40};
    parent.def.collide.restitution = 1;
    parent.def.events = &(sup_particle_event){.spawn = {trail.emitter, .rate = 500}};
    parent.def.event_count = 1;
    jet_start(&parent);
    jet_run(&trail, 0.2);
    assert_int_equal(trail.count, 2000);
    EACH_PARTICLE (trail)
        assert_above(p->position.y, -1e-4);
    jet_free(&trail);
    jet_free(&parent);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bounce_reaches_the_square_of_its_restitution_and_then_rests),
        cmocka_unit_test(a_slide_stops_where_coulomb_says),
        cmocka_unit_test(layers_lists_and_the_switch_let_them_through),
        cmocka_unit_test(no_bullet_passes_through_any_shape),
        cmocka_unit_test(a_container_keeps_them_at_and_between_steps),
        cmocka_unit_test(a_bat_sends_them_off_at_twice_its_speed),
        cmocka_unit_test(many_colliders_are_each_met),
        cmocka_unit_test(a_sheet_that_rocks_grows_or_deforms_holds_them),
        cmocka_unit_test(a_solid_mesh_that_suddenly_grows_puts_them_out),
        cmocka_unit_test(a_trail_stays_on_its_parents_side_of_a_wall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
