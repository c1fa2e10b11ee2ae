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

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bounce_reaches_the_square_of_its_restitution_and_then_rests),
        cmocka_unit_test(a_slide_stops_where_coulomb_says),
        cmocka_unit_test(layers_lists_and_the_switch_let_them_through),
        cmocka_unit_test(no_bullet_passes_through_any_shape),
        cmocka_unit_test(a_container_keeps_them_at_and_between_steps),
        cmocka_unit_test(a_bat_sends_them_off_at_twice_its_speed),
        cmocka_unit_test(many_colliders_are_each_met),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
