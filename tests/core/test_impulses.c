// Impulses from the host.
#include "host_rig.h"

static const sup_vec3 blow = {0.3F, 1, -0.2F};

static sup_vec3 momentum(const rig *r) {
    sup_soft_body_stats stats = rig_stats(r);
    return v3_scale(stats.velocity, stats.mass);
}

static void strike(rig *r, int way) {
    if (way == 0)
        assert_ok(sup_soft_body_apply_impulse, r->world, r->body, blow);
    else if (way == 1)
        assert_ok(sup_soft_body_apply_impulse_at_vertex, r->world, r->body, 2, blow);
    else
        assert_ok(sup_soft_body_apply_impulse_at_point, r->world, r->body,
                  (sup_dvec3){0.31, 0.05, 0.02}, way == 2 ? 0 : 0.4F, blow);
}

static void assert_takes_all(rig r, int way) {
    rig_start(&r);
    rig_update(&r, 1.4 * STEP);
    strike(&r, way);
    assert_v3_near(momentum(&r), blow, 1e-5);
    rig_run(&r, 0.25);
    assert_v3_near(momentum(&r), blow, 1e-3);
    assert_below(rig_stats(&r).max_stretch, 0.25);
    rig_free(&r);
}

TEST(momentum_changes_by_the_impulse_on_any_body_and_any_mesh) {
    for (int way = 0; way < 4; way++) {
        for (body_kind kind = 0; kind < BODY_KINDS; kind++)
            assert_takes_all(rig_of_kind(kind), way);
        assert_takes_all(rig_of_cloth(3), way);
        assert_takes_all(rig_of_cloth(48), way);
    }
}

TEST(pins_take_their_share) {
    rig r = rig_of_cloth(5);
    r.def.pin = &first_row; // an eighth of the area
    rig_start(&r);
    strike(&r, 1);
    assert_v3_near(momentum(&r), v3(0, 0, 0), 0);
    strike(&r, 0);
    assert_v3_near(momentum(&r), v3_scale(blow, 7.0F / 8), 1e-5);
    rig_free(&r);
}

TEST(it_fades_to_nothing_at_the_radius) {
    rig r = rig_make(grid_mesh(11, 11, 1, 1), SUP_MATERIAL_NONE);
    rig_set_gravity(&r, 0, 0, 0);
    r.def.transform.position.x = 1e6;
    rig_start(&r);
    assert_ok(sup_soft_body_apply_impulse_at_point, r.world, r.body, (sup_dvec3){1e6 + 0.5, 0, 0.5},
              0.4F, v3(0, 0.01F, 0));
    rig_update(&r, STEP);
    const sup_vec3 *middle = &r.points[60];
    assert_above(middle[0].y, 1e-4);
    assert_near(middle[2].y, middle[0].y / 2, 1e-6);
    assert_near(middle[4].y, 0, 1e-8);
    assert_near(middle[5].y, 0, 0);
    rig_free(&r);
}

// A hollow cube has an inertia of 5/18 m a^2, and so an energy of J^2 / 2m + (r x J)^2 / 2I.
TEST(a_piece_gets_the_spin) {
    for (int way = 0; way < 3; way++) {
        rig r = way == 2 ? rig_make_clones(grid_mesh(2, 2, 3, 3), 1, 0.1F)
                         : rig_make_rigid(cube_mesh(1));
        r.def.mass = way == 2 ? 4 : 1;
        rig_set_gravity(&r, 0, 0, 0);
        rig_start(&r);
        sup_vec3 arm = way == 1 ? r.points[5] : v3(0.4F, -0.5F, 0.1F), moment = v3_cross(arm, blow);
        if (way == 1)
            assert_ok(sup_soft_body_apply_impulse_at_vertex, r.world, r.body, 5, blow);
        else
            assert_ok(sup_soft_body_apply_impulse_at_point, r.world, r.body, widened(arm), 0.2F,
                      blow);
        double energy = v3_dot(blow, blow) / 2 + v3_dot(moment, moment) / (2 * 5.0 / 18);
        assert_near(rig_stats(&r).kinetic_energy, energy, 0.003 * energy);
        rig_update(&r, STEP);
        sup_transform turned[4];
        assert_ok(sup_soft_body_read_transforms, r.world, r.body, turned);
        assert_v3_near(quat_turn_between((sup_quat){0, 0, 0, 1}, turned[0].rotation),
                       v3_scale(moment, (float)(STEP * 18 / 5)), 2e-4);
        rig_free(&r);
    }
}

TEST(a_vertex_that_a_tear_made_can_be_struck) {
    rig r = rig_of_rags();
    assert_ok(sup_soft_body_set_pin, r.world, r.body, NULL);
    rig_update(&r, STEP);
    uint32_t count = rig_topology(&r).vertex_count;
    sup_vec3 before = momentum(&r);
    assert_ok(sup_soft_body_apply_impulse_at_vertex, r.world, r.body, count - 1, blow);
    assert_v3_near(momentum(&r), v3_add(before, blow), 1e-4);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "vertex is", sup_soft_body_apply_impulse_at_vertex,
                 r.world, r.body, count, blow);
    rig_free(&r);
}

TEST(a_bad_impulse_is_refused_and_changes_nothing) {
    rig r = rig_of_cloth(4);
    rig_start(&r);
    uint64_t hash = sup_world_hash(r.world);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "not finite", sup_soft_body_apply_impulse, r.world, r.body,
                 v3(NAN, 0, 0));
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "m/s", sup_soft_body_apply_impulse_at_vertex, r.world,
                 r.body, 0, v3(3e38F, 0, 0));
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "radius is -1", sup_soft_body_apply_impulse_at_point,
                 r.world, r.body, (sup_dvec3){0, 0, 0}, -1, blow);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "point is", sup_soft_body_apply_impulse_at_point, r.world,
                 r.body, (sup_dvec3){0, INFINITY, 0}, 1, blow);
    assert_fails(SUP_ERROR_STALE_HANDLE, "soft body", sup_soft_body_apply_impulse, r.world,
                 (sup_soft_body){0}, blow);
    assert_int_equal(sup_world_hash(r.world), hash);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(momentum_changes_by_the_impulse_on_any_body_and_any_mesh),
        cmocka_unit_test(pins_take_their_share),
        cmocka_unit_test(it_fades_to_nothing_at_the_radius),
        cmocka_unit_test(a_piece_gets_the_spin),
        cmocka_unit_test(a_vertex_that_a_tear_made_can_be_struck),
        cmocka_unit_test(a_bad_impulse_is_refused_and_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
