// What a body feels of its character's motion. Each is compared, from its bone, with a twin that
// has plain physics, or with a formula.
#include "rider.h"

static void assert_moves_as(rider a, rider b, double dt) {
    likeness found = riders_compare(&a, &b, (int)lround(1.5 / dt), dt);
    assert_above(found.swing, 0.05);
    assert_below(found.gap, 0.03 * found.swing);
    rig_free(&a.rig);
    rig_free(&b.rig);
}

static rider rope_on(int node, route way) {
    rider r = rider_with_rope();
    r.routes[node] = way;
    return r;
}

static const route wild = {.speed = 7, .sway = 2, .spin = 500};
static const route still = {0};

TEST(with_no_world_inertia_it_moves_as_on_a_root_that_stands_still) {
    for (int fps = 60; fps <= 144; fps += 84) {
        rider r = rope_on(ROOT, wild);
        r.rig.def.inertia.world = 0;
        assert_moves_as(r, rope_on(ROOT, still), 1.0 / fps);
    }
}

TEST(a_share_of_a_tenth_moves_as_a_tenth_of_the_path) {
    static const route whole[] = {{.speed = 8, .sway = 2}, {.spin = 900}};
    for (int node = ROOT; node <= BONE; node++)
        for (size_t i = 0; i < COUNT_OF(whole); i++) {
            route tenth = {whole[i].speed / 10, whole[i].sway / 10, .spin = whole[i].spin / 10};
            rider r = rope_on(node, whole[i]);
            *(node == ROOT ? &r.rig.def.inertia.world : &r.rig.def.inertia.local) = 0.1F;
            assert_moves_as(r, rope_on(node, tenth), STEP);
        }
}

TEST(past_a_limit_it_moves_as_at_the_limit) {
    for (int node = ROOT; node <= BONE; node++) {
        rider dash = rope_on(node, (route){.speed = 10}),
              spin = rope_on(node, (route){.spin = 720});
        sup_inertia *a = &dash.rig.def.inertia, *b = &spin.rig.def.inertia;
        *(node == ROOT ? &a->speed_limit : &a->local_speed_limit) = 2;
        *(node == ROOT ? &b->rotation_limit : &b->local_rotation_limit) = 180;
        assert_moves_as(dash, rope_on(node, (route){.speed = 2}), STEP);
        assert_moves_as(spin, rope_on(node, (route){.spin = 180}), STEP);
    }
}

static rider walker_on(rider r, route train) {
    r.routes[ROOT] = (route){.speed = 1.2F, .sway = 0.1F, .spin = 40};
    r.routes[BONE] = (route){.sway = 0.05F};
    r.routes[TRAIN] = train;
    if (train.speed > 0) {
        r.rig.def.inertia.anchor = r.nodes[TRAIN];
        r.rig.def.inertia.root = (sup_node){0}; // it is found below the anchor
    }
    return r;
}

static const route express = {.speed = 60, .sway = 3, .spin = 70};

TEST(walking_on_an_anchored_train_is_walking_on_the_ground) {
    for (int fps = 60; fps <= 144; fps += 84)
        assert_moves_as(walker_on(rider_with_rope(), express), walker_on(rider_with_rope(), still),
                        1.0 / fps);
    rider r = rope_on(TRAIN, (route){.speed = 8, .sway = 1});
    r.rig.def.inertia.anchor = r.nodes[TRAIN];
    r.rig.def.inertia.anchor_inertia = 0.25F;
    assert_moves_as(r, rope_on(TRAIN, (route){.speed = 2, .sway = 0.25F}), STEP);
}

// Something for the body to lean on or lie on, which travels with the character.
static rider with_collider(rider r, sup_collider_shape shape, int node) {
    test_mesh cube = cube_mesh(0.3F);
    sup_collider_def def = sup_collider_def_default();
    def.shape = shape;
    def.node = r.nodes[node];
    def.transform =
        node == BONE ? sup_transform_at(-0.12, -0.35, 0.02) : sup_transform_at(0, 1.15, 0);
    def.sphere.radius = 0.15F;
    def.mesh = shape == SUP_COLLIDER_MESH ? &cube.view : NULL;
    assert_ok(sup_collider_create, r.rig.world, &def, &(sup_collider){0});
    mesh_free(&cube);
    return r;
}

static rider cape(void) {
    rider r = rider_make(rig_make(grid_mesh(5, 6, 0.3F, 0.4F), SUP_MATERIAL_LEATHER));
    for (uint32_t v = 0; v < r.rig.mesh.view.vertex_count; v++) {
        sup_vec3 *p = &r.rig.mesh.positions[v];
        *p = v3(0.4F * p->z, -0.9F * p->z, p->x - 0.15F);
    }
    static const sup_map top = {.kind = SUP_MAP_BOX, .from = {-1, 0, -1}, .to = {1, 1, 1}};
    r.rig.def.pin = &top;
    return r;
}

TEST(colliders_that_ride_along_are_carried_too) {
    static const sup_collider_shape shapes[] = {SUP_COLLIDER_SPHERE, SUP_COLLIDER_MESH};
    for (size_t i = 0; i < COUNT_OF(shapes); i++)
        for (int fps = 60; fps <= 144; fps += 84) {
            rider r = with_collider(cape(), shapes[i], BONE);
            r.routes[ROOT] = wild;
            r.rig.def.inertia.world = 0;
            assert_moves_as(r, with_collider(cape(), shapes[i], BONE), 1.0 / fps);
        }
}

static rider crate(void) {
    rider r = rider_make(rig_make_rigid(cube_mesh(0.2F)));
    r.rig.def.velocity = v3(1, 0, 0);
    return with_collider(r, SUP_COLLIDER_PLANE, TRAIN);
}

static rider beads(void) {
    static const sup_map top = {.kind = SUP_MAP_SPHERE, .radius = 0.01F};
    rider r = rider_make(rig_make_clones(line_mesh(4, v3(0.1F, -0.3F, 0)), 0.05F, 0.12F));
    r.rig.def.pin = &top;
    r.rig.def.stretch.stiffness = 100;
    return r;
}

static rider hooked_rope(void) {
    rider r = rider_with_rope();
    r.rig.def.pin = NULL;
    return r;
}

TEST(every_kind_of_body_rides_a_train) {
    rider (*const kinds[])(void) = {cape, crate, beads, hooked_rope};
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        rider pair[2] = {walker_on(kinds[i](), express), walker_on(kinds[i](), still)};
        for (int k = 0; k < 2 && kinds[i] == hooked_rope; k++) {
            rig_start(&pair[k].rig);
            sup_connector_def hook = sup_connector_def_default();
            hook.body = pair[k].rig.body;
            hook.vertices = VERTICES(0);
            hook.to.node = pair[k].nodes[BONE];
            assert_ok(sup_connector_create, pair[k].rig.world, &hook, &(sup_connector){0});
        }
        assert_moves_as(pair[0], pair[1], 1.0 / 90);
    }
}

// With world 0 the floor would seem to stand still, were it not seen to pass by.
TEST(the_ground_still_drags_what_is_carried_over_it) {
    rider r = with_collider(rider_with_rope(), SUP_COLLIDER_PLANE, TRAIN);
    r.rig.def.transform.rotation = sup_quat_from_euler(v3(0, 0, 60));
    r.routes[ROOT].speed = 3;
    r.rig.def.inertia.world = 0;
    rig_start(&r.rig);
    for (int frame = 0; frame < 180; frame++)
        rider_update(&r, STEP);
    assert_below(r.rig.points[10].x, -0.15);
    assert_below(rig_stats(&r.rig).penetration, 1e-4);
    rig_free(&r.rig);
}

// Masses on no springs, in no gravity: they stay where the felt frame leaves them.
static rider loose_points(void) {
    rider r = rider_with_rope();
    assert_ok(sup_soft_body_def_material, &r.rig.def, SUP_MATERIAL_NONE);
    r.rig.def.gravity_scale = 0;
    return r;
}

TEST(smoothing_is_a_low_pass_on_the_felt_velocity) {
    const double speed = 3, lag = 0.25, share = 0.5;
    rider r = loose_points();
    r.routes[ROOT].speed = (float)speed;
    r.rig.def.inertia.world = (float)share;
    r.rig.def.inertia.smoothing = (float)lag;
    rig_start(&r.rig);
    for (int frame = 0; frame < 100; frame++) {
        rider_update(&r, 0.01);
        double felt = share * speed * (r.time - lag * (1 - exp(-r.time / lag)));
        assert_near(r.rig.points[10].x, r.rig.mesh.positions[10].x - felt, 1e-4);
    }
    rig_free(&r.rig);
}

TEST(depth_takes_local_motion_off_near_the_pins) {
    const float depth = 0.8F, local = 0.5F;
    for (int turns = 0; turns < 2; turns++) {
        rider r = loose_points();
        r.routes[BONE] = turns ? (route){.spin = 120} : (route){.speed = 2, .sway = 0.3F};
        r.rig.def.inertia.local = local;
        r.rig.def.inertia.local_depth = depth;
        r.rig.def.drag = r.rig.def.air.drag = 1; // which act in each point's own felt frame
        rig_start(&r.rig);
        for (int frame = 0; frame < 30; frame++)
            rider_update(&r, STEP);
        for (int v = 1; v <= 10; v++) {
            float felt = local * (1 - depth * (1 - (float)v / 10));
            sup_vec3 home = r.rig.mesh.positions[v];
            sup_vec3 expected = turns ? quat_rotate(sup_quat_from_euler(v3(0, -60 * felt, 0)), home)
                                      : v3_add_scaled(home, v3(1, 0, 0.3F), -felt);
            assert_v3_near(r.rig.points[v], expected, 1e-4);
        }
        rig_free(&r.rig);
    }
}

// A weight on a string of length L, at R from the axis: tan a = (1 + boost) w^2 (R + L sin a) / g.
TEST(the_centrifugal_boost_adds_its_multiple_of_the_felt_pull) {
    const double spin = SUP_PI / 2, length = 0.5;
    for (int boost = 0; boost <= 4; boost += 2) {
        rider r = rider_make(rig_make(line_mesh(2, v3(0, (float)-length, 0)), SUP_MATERIAL_ROPE));
        rig_in_vacuum(&r.rig);
        r.rig.def.pin = VERTICES(0);
        r.rig.def.inertia.centrifugal = (float)boost;
        r.rig.def.inertia.rotation_limit = 90;
        r.routes[ROOT].spin = 400;
        double angle = 0;
        for (int i = 0; i < 50; i++)
            angle = atan((1 + boost) * spin * spin * (0.2 + length * sin(angle)) / G);
        r.rig.mesh.positions[1] =
            v3(0, (float)(-length * cos(angle)), (float)(length * sin(angle)));
        r.rig.def.velocity = v3((float)spin * (0.2F + r.rig.mesh.positions[1].z), 0, 0);
        rig_start(&r.rig);
        for (int frame = 0; frame < 120; frame++) {
            rider_update(&r, STEP);
            assert_v3_near(r.rig.points[1], r.rig.mesh.positions[1], 0.03 * length * sin(angle));
        }
        rig_free(&r.rig);
    }
}

TEST(the_particle_limit_caps_speed_in_the_felt_frame) {
    const double most = 1.5, reached = most / G;
    rider r = loose_points();
    r.routes[ROOT].speed = 20;
    r.rig.def.gravity_scale = 1;
    r.rig.def.inertia.world = 0;
    r.rig.def.inertia.particle_speed_limit = (float)most;
    rig_start(&r.rig);
    for (int frame = 0; frame < 60; frame++)
        rider_update(&r, STEP);
    sup_vec3 fall = v3(0, (float)(-most * (1 - reached / 2)), 0);
    assert_v3_near(r.rig.points[10], v3_add(r.rig.mesh.positions[10], fall), 1e-3);
    assert_v3_near(r.rig.points[0], v3(0, 0, 0), 1e-5);
    rig_free(&r.rig);
}

TEST(inertia_can_be_turned_on_at_speed_without_a_kick) {
    rider r = rope_on(ROOT, (route){.speed = 20}), twin = rope_on(ROOT, (route){.speed = 20});
    rig_in_vacuum(&r.rig);
    rig_in_vacuum(&twin.rig);
    r.rig.def.velocity = twin.rig.def.velocity = v3(20, 0, 0);
    riders_compare(&r, &twin, 20, 0.01);
    rig_set(&r.rig, "inertia.smoothing", 0.5F);
    rig_set(&r.rig, "inertia.teleport", SUP_TELEPORT_RESET);
    assert_moves_as(r, twin, 0.01);
}

TEST(the_centre_of_the_pins_can_be_read) {
    rider riders[] = {cape(), crate(), beads()};
    riders[1].rig.def.pin =
        &(sup_map){.kind = SUP_MAP_BOX, .from = {0.05F, 0.05F, -1}, .to = {1, 1, 1}};
    const sup_vec3 expected[] = {{1, 1.5F, 0.2F}, {1.1F, 1.6F, 0.2F}, {1, 1.5F, 0.2F}};
    for (size_t i = 0; i < COUNT_OF(riders); i++) {
        rider *r = &riders[i];
        r->routes[ROOT].speed = 60;
        rig_start(&r->rig);
        rider_update(r, STEP);
        assert_v3_near(dv3_round(rig_stats(&r->rig).pin_center), expected[i], 1e-5);
        rig_free(&r->rig);
    }
}

TEST(a_root_and_an_anchor_are_checked_and_held) {
    rider r = rider_with_rope();
    sup_node_def def = sup_node_def_default();
    assert_ok(sup_node_create, r.rig.world, &def, &r.rig.def.inertia.anchor);
    rig_start(&r.rig);
    sup_node anchor = r.rig.def.inertia.anchor;
    assert_fails(SUP_ERROR_IN_USE, "still has", sup_node_destroy, r.rig.world, anchor);
    assert_ok(sup_soft_body_destroy, r.rig.world, r.rig.body);
    assert_ok(sup_node_destroy, r.rig.world, anchor);
    assert_fails(SUP_ERROR_STALE_HANDLE, "inertia.anchor", sup_soft_body_create, r.rig.world,
                 &r.rig.def, &r.rig.body);
    rig_free(&r.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_world_inertia_it_moves_as_on_a_root_that_stands_still),
        cmocka_unit_test(a_share_of_a_tenth_moves_as_a_tenth_of_the_path),
        cmocka_unit_test(past_a_limit_it_moves_as_at_the_limit),
        cmocka_unit_test(walking_on_an_anchored_train_is_walking_on_the_ground),
        cmocka_unit_test(colliders_that_ride_along_are_carried_too),
        cmocka_unit_test(every_kind_of_body_rides_a_train),
        cmocka_unit_test(the_ground_still_drags_what_is_carried_over_it),
        cmocka_unit_test(smoothing_is_a_low_pass_on_the_felt_velocity),
        cmocka_unit_test(depth_takes_local_motion_off_near_the_pins),
        cmocka_unit_test(the_centrifugal_boost_adds_its_multiple_of_the_felt_pull),
        cmocka_unit_test(the_particle_limit_caps_speed_in_the_felt_frame),
        cmocka_unit_test(inertia_can_be_turned_on_at_speed_without_a_kick),
        cmocka_unit_test(the_centre_of_the_pins_can_be_read),
        cmocka_unit_test(a_root_and_an_anchor_are_checked_and_held),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
