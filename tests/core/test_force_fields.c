// Force fields.
#include "host_rig.h"

static sup_force_field add(const rig *r, const sup_force_field_def *def) {
    sup_force_field field = {0};
    assert_ok(sup_force_field_create, r->world, def, &field);
    return field;
}

TEST(a_field_that_fills_the_world_acts_as_gravity_does) {
    for (int i = 0; i < 2 * BODY_KINDS; i++) {
        rig both[2] = {rig_of_kind(i / 2), rig_of_kind(i / 2)};
        sup_force_field_def def = sup_force_field_def_default();
        def.direction = v3(0, -3, 0);
        def.strength = 40;
        add(&both[0], &def);
        rig_set_gravity(&both[1], 0, -40, 0);
        for (rig *r = both; r < both + 2; r++) {
            r->def.pin = VERTICES(0);
            r->def.solver = i % 2 ? SUP_SOLVER_ACCURATE : SUP_SOLVER_FAST;
            rig_start(r);
            rig_run(r, 0.1);
        }
        assert_above(rig_speed(&both[0]), 1);
        assert_below(largest_gap(both[0].points, both[1].points, both[0].mesh.view.vertex_count),
                     1e-3);
        rig_free(&both[0]);
        rig_free(&both[1]);
    }
}

// That of a small rigid body at rest there.
static sup_vec3 acceleration_at(const sup_force_field_def *def, sup_dvec3 place) {
    rig r = rig_make_rigid(cube_mesh(0.1F));
    rig_set_gravity(&r, 0, 0, 0);
    r.def.transform.position = place;
    r.def.layer = 3;
    add(&r, def);
    rig_start(&r);
    rig_update(&r, STEP);
    sup_vec3 moved = dv3_relative(rig_stats(&r).center, place);
    rig_free(&r);
    return v3_scale(moved, (float)(2 / (STEP * STEP)));
}

TEST(each_kind_has_its_direction_and_fades_to_its_radius) {
    sup_force_field_def def = sup_force_field_def_default();
    def.transform = sup_transform_at(1e6, 0, 0);
    def.transform.rotation = sup_quat_from_euler(v3(90, 0, 0)); // +Y to +Z
    def.transform.scale = v3(2, 2, 2);
    def.radius = 2;
    def.falloff = 0.5F;
    const sup_vec3 ways[] = {{0, 0, 1}, {0.6F, 0, 0.8F}, {0, 1, 0}};
    const float shares[][2] = {{1, 1}, {2, 1}, {3, 0.5F}, {4, 0}, {9, 0}};
    for (def.kind = 0; def.kind <= SUP_FORCE_FIELD_VORTEX; def.kind++)
        for (size_t i = 0; i < COUNT_OF(shares); i++)
            assert_v3_near(
                acceleration_at(&def, (sup_dvec3){1e6 + 0.6 * shares[i][0], 0, 0.8 * shares[i][0]}),
                v3_scale(ways[def.kind], 10 * shares[i][1]), 0.01);
    def.kind = SUP_FORCE_FIELD_VORTEX;
    assert_v3_near(acceleration_at(&def, (sup_dvec3){1e6, 0, 1}), v3(0, 0, 0), 0.1);
    def.layers = ~(1U << 3);
    assert_v3_near(acceleration_at(&def, (sup_dvec3){1e6, 1, 1}), v3(0, 0, 0), 0);
}

TEST(an_orbit_keeps_its_radius) {
    rig r = rig_of_kind(A_RIGID_BODY);
    sup_force_field_def def = sup_force_field_def_default();
    def.kind = SUP_FORCE_FIELD_RADIAL;
    def.strength = -8;
    add(&r, &def);
    r.def.transform.position.x = 2;
    r.def.velocity.z = 4;
    rig_start(&r);
    for (int i = 0; i < 20; i++) {
        rig_run(&r, 1);
        assert_near(v3_length(dv3_round(rig_stats(&r).center)), 2, 0.01);
    }
    rig_free(&r);
}

TEST(fields_add_up_and_follow_their_keys_and_nodes) {
    rig r = rig_of_cloth(4);
    rig_start(&r);
    sup_force_field_def def = sup_force_field_def_default();
    sup_node_def node = sup_node_def_default();
    assert_ok(sup_node_create, r.world, &node, &def.node);
    sup_force_field steady = add(&r, &def);
    def.direction = v3(1, 0, 0);
    def.bindings = &(sup_binding){
        "strength", .to.keys = {.count = 2, .times = (float[]){0, 1}, .values = (float[]){0, 6}}};
    def.binding_count = 1;
    sup_force_field rising = add(&r, &def);
    rig_run(&r, 1);
    assert_v3_near(rig_stats(&r).velocity, v3(3, 10, 0), 0.1);

    node.transform.rotation = sup_quat_from_euler(v3(0, 0, 180));
    assert_ok(sup_node_teleport, r.world, def.node, &node.transform);
    assert_ok(sup_force_field_set, r.world, rising, "strength", 3);
    rig_run(&r, 1);
    assert_v3_near(rig_stats(&r).velocity, v3(0, 0, 0), 0.1);

    node.transform.scale = v3(0, 0, 0);
    assert_ok(sup_force_field_set_transform, r.world, rising, &node.transform);
    assert_ok(sup_force_field_bind, r.world, steady,
              &(sup_binding){"direction", .to.constant = {0, 0, 1}});
    rig_run(&r, 1);
    assert_v3_near(rig_stats(&r).velocity, v3(0, 0, 10), 0.1);
    assert_fails(SUP_ERROR_IN_USE, "node", sup_node_destroy, r.world, def.node);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "falloff is 2", sup_force_field_set, r.world, steady,
                 "falloff", 2);
    assert_ok(sup_force_field_destroy, r.world, steady);
    assert_fails(SUP_ERROR_STALE_HANDLE, "force field", sup_force_field_destroy, r.world, steady);
    rig_run(&r, 0.5);
    assert_v3_near(rig_stats(&r).velocity, v3(0, 0, 10), 0.1);
    rig_free(&r);
}

TEST(a_field_out_of_reach_changes_no_bit) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        rig r = rig_of_rags();
        sup_force_field_def def = sup_force_field_def_default();
        def.transform.position.x = 50;
        def.radius = 20;
        def.strength = 1e4F;
        if (i)
            add(&r, &def);
        rig_run(&r, 0.1);
        hashes[i] = sup_world_hash(r.world);
        rig_free(&r);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_field_that_fills_the_world_acts_as_gravity_does),
        cmocka_unit_test(each_kind_has_its_direction_and_fades_to_its_radius),
        cmocka_unit_test(an_orbit_keeps_its_radius),
        cmocka_unit_test(fields_add_up_and_follow_their_keys_and_nodes),
        cmocka_unit_test(a_field_out_of_reach_changes_no_bit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
