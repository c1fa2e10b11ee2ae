// Bodies at rest sleep, those that move however slowly do not, and nobody can tell.
#include "sleepers.h"

enum { KINDS = 5 };

// A sheet, a ball, a rope, clones and a rigid body, each of 2 kg and just over the floor.
static rig body_of_kind(int kind) {
    rig r = kind == 0   ? rig_make(grid_mesh(5, 5, 1, 1), SUP_MATERIAL_COTTON)
            : kind == 1 ? rig_make(cube_mesh(0.4F), SUP_MATERIAL_RUBBER)
            : kind == 2 ? rig_make(line_mesh(8, v3(1, 0, 0)), SUP_MATERIAL_ROPE)
            : kind == 3 ? rig_make_clones(grid_mesh(2, 2, 0.5F, 0.5F), 0.2F, 0.6F)
                        : rig_make_rigid(cube_mesh(0.4F));
    r.def.transform = sup_transform_at(0, 0.22, 0);
    r.def.mass = 2;
    return r;
}

static sup_vec3 sum_of_contacts(const rig *r, sup_collider collider) {
    sup_body_contact contacts[64];
    uint32_t count = 0;
    sup_vec3 sum = {0, 0, 0};
    assert_ok(sup_soft_body_get_contacts, r->world, r->body, contacts, 64, &count);
    assert_in_range(count, 1, 64);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(contacts[i].collider.id, collider.id);
        sum = v3_add(sum, contacts[i].impulse);
    }
    return sum;
}

TEST(every_kind_sleeps_stays_put_and_still_weighs_on_the_floor) {
    for (int kind = 0; kind < KINDS; kind++) {
        rig r = body_of_kind(kind);
        sup_vec3 rest[25];
        r.def.report_contacts = true;
        sup_collider floor = rig_add_floor(&r, 0.5F);
        rig_start(&r);
        assert_true(rig_sleeps_within(&r, 6));
        memcpy(rest, r.points, r.mesh.view.vertex_count * sizeof *rest);
        for (int frame = 0; frame < 5; frame++) {
            rig_update(&r, 1.0 / 23);
            sup_collider_impulse taken;
            assert_ok(sup_collider_get_impulse, r.world, floor, &taken);
            assert_near(taken.linear.y / taken.duration, -2 * G, 0.1);
            assert_near(sum_of_contacts(&r, floor).y / STEP, 2 * G, 0.1);
            assert_below(largest_gap(r.points, rest, r.mesh.view.vertex_count), 1e-6);
        }
        assert_true(rig_stats(&r).asleep);
        assert_near(rig_stats(&r).kinetic_energy, 0, 0);
        rig_free(&r);
    }
}

TEST(a_connector_still_carries_its_weight) {
    rig r = crate_at(0, 1);
    rig_start(&r);
    sup_connector_def def = sup_connector_def_default();
    sup_connector hook;
    def.body = r.body;
    assert_ok(sup_connector_create, r.world, &def, &hook);
    assert_true(rig_sleeps_within(&r, 3));
    rig_run(&r, 0.1);
    sup_connector_stats stats = {.size = sizeof stats};
    assert_ok(sup_connector_get_stats, r.world, hook, &stats);
    assert_near(stats.force.y, G, 0.05);
    rig_free(&r);
}

static bool heap_sleeps(double height) {
    rig r = rig_make(grid_mesh(9, 9, 1, 1), SUP_MATERIAL_COTTON);
    for (sup_vec3 *p = r.mesh.positions; p < r.mesh.positions + 81; p++)
        p->y = (float)(0.05 * sup_sin_degrees(500 * p->x));
    r.def.transform = sup_transform_at(0, height, 0);
    r.def.transform.rotation = sup_quat_from_euler(v3(87, 0, 3));
    r.def.self_collision = true;
    r.def.drag = 2.5F;
    r.def.friction = 1;
    rig_add_floor(&r, 1);
    rig_start(&r);
    bool sleeps = rig_sleeps_within(&r, 24);
    assert_below(rig_stats(&r).center.y, 0.1);
    rig_free(&r);
    return sleeps;
}

// How a heap falls is chaotic, and about one in five goes on creeping too fast.
TEST(most_heaps_sleep_though_they_creep) {
    int asleep = 0;
    for (int i = 0; i < 8; i++)
        asleep += heap_sleeps(1.05 + 0.01 * i);
    assert_above(asleep, 4);
}

TEST(nothing_stops_in_mid_air_however_weak_gravity_is) {
    const float gravities[] = {10, 0.3F, 0.01F, 3e-4F, 1e-5F};
    for (size_t i = 0; i < COUNT_OF(gravities); i++) {
        float g = gravities[i];
        rig r = crate_at(0, 0);
        rig_set_gravity(&r, 0, -g, 0);
        r.def.velocity = v3(0, 3 * g, 0);
        rig_start(&r);
        assert_false(rig_sleeps_within(&r, 6));
        assert_near(rig_stats(&r).velocity.y, -3 * g, 0.02 * g);
        rig_free(&r);
    }
}

TEST(without_gravity_it_drifts_and_spins_on_but_sleeps_if_it_is_still) {
    for (int motion = 0; motion < 3; motion++) {
        rig r = crate_at(0, 0);
        rig_set_gravity(&r, 0, 0, 0);
        r.def.velocity = v3(motion == 1 ? 2e-5F : 0, 0, 0);
        rig_start(&r);
        if (motion == 2) {
            assert_ok(sup_soft_body_apply_impulse_at_point, r.world, r.body,
                      (sup_dvec3){0.1, 0.105, 0}, 0, v3(0, 2e-5F, 0));
            assert_ok(sup_soft_body_apply_impulse, r.world, r.body, v3(0, -2e-5F, 0));
        }
        assert_int_equal(rig_sleeps_within(&r, 6), motion == 0);
        rig_free(&r);
    }
}

// It swings by a hundredth of its length.
TEST(a_pendulum_swings_on_at_any_size_and_in_any_gravity) {
    const float cases[][2] = {
        {1, 9.81F}, {0.005F, 9.81F}, {300, 9.81F}, {1, 0.02F}, {0.01F, 1e-3F}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        float length = cases[i][0], g = cases[i][1];
        rig r = rig_make(line_mesh(2, v3(length / 100, -length, 0)), SUP_MATERIAL_ROPE);
        rig_in_vacuum(&r);
        r.def.pin = VERTICES(0);
        r.def.substeps = length < 0.01F ? 200 : 4;
        rig_set_gravity(&r, 0, -g, 0);
        rig_start(&r);
        assert_false(rig_sleeps_within(&r, max_d(2.5 * SUP_PI * sqrt((double)length / g), 2)));
        rig_free(&r);
    }
}

// Near each end it spends over two seconds under the speed of sleep.
TEST(a_slow_spring_does_not_stop_at_the_end_of_its_travel) {
    rig r = rig_make_rigid(cube_mesh(1));
    rig_add_floor(&r, 0);
    r.def.transform = sup_transform_at(0, 0.505, 0);
    r.def.velocity = v3(0.003F, 0, 0);
    rig_start(&r);
    sup_connector_def def = sup_connector_def_default();
    def.body = r.body;
    def.frequency = 1.0F / 60;
    def.damping_ratio = 0;
    assert_ok(sup_connector_create, r.world, &def, &(sup_connector){0});
    assert_false(rig_sleeps_within(&r, 30));
    assert_near(rig_stats(&r).velocity.x, -0.003, 2e-4);
    rig_free(&r);
}

TEST(it_goes_on_creeping_down_a_slope_at_any_size) {
    const float sizes[] = {0.01F, 1, 100};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        float size = sizes[i], speed = 1e-3F * min_f(size, 1);
        rig r = rig_make(grid_mesh(2, 2, size, size), SUP_MATERIAL_NONE);
        r.def.transform = sup_transform_at(0, r.def.thickness, 0);
        r.def.drag = 2;
        rig_add_floor(&r, 0);
        rig_set_gravity(&r, 2 * speed, -9.81F, 0);
        rig_start(&r);
        assert_false(rig_sleeps_within(&r, 12));
        assert_near(rig_stats(&r).velocity.x, speed, 0.02 * speed);
        rig_set(&r, "sleep_speed", 2e-3F);
        assert_true(rig_sleeps_within(&r, 4));
        rig_free(&r);
    }
}

TEST(what_sets_off_ever_so_gently_is_not_stopped) {
    rig r = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_NONE);
    r.def.transform = sup_transform_at(0, r.def.thickness, 0);
    rig_add_floor(&r, 0);
    rig_set_gravity(&r, 2e-5F, -9.81F, 0);
    rig_start(&r);
    assert_false(rig_sleeps_within(&r, 10));
    assert_near(rig_stats(&r).velocity.x, 2e-4, 1e-5);
    rig_free(&r);
}

// It lands, sleeps, is struck at 4 s, and sleeps again.
static uint64_t hash_of_naps(int kind, sup_isa isa, int fps, bool reads) {
    rig r = body_of_kind(kind);
    sup_world_def def = sup_world_def_default();
    def.isa = isa;
    sup_world_destroy(r.world);
    assert_ok(sup_world_create, &def, &r.world);
    rig_add_floor(&r, 0.5F);
    rig_start(&r);
    for (int nap = 0; nap < 2; nap++) {
        assert_ok(sup_soft_body_apply_impulse, r.world, r.body, v3(0.2F, 0, 0));
        for (int frame = 0; frame < 4 * fps; frame++) {
            assert_ok(sup_world_step, r.world, 1.0 / fps);
            if (reads) {
                rig_read(&r);
                rig_stats(&r);
            }
        }
        assert_true(rig_sleeps(&r));
    }
    uint64_t hash = sup_world_hash(r.world);
    rig_free(&r);
    return hash;
}

TEST(sleep_is_the_same_at_any_frame_rate_on_any_instruction_set_read_or_not) {
    for (int kind = 0; kind < KINDS; kind += 2) {
        uint64_t hash = hash_of_naps(kind, SUP_ISA_SCALAR, 60, false);
        assert_int_equal(hash_of_naps(kind, SUP_ISA_AUTO, 144, true), hash);
        assert_int_equal(hash_of_naps(kind, SUP_ISA_AUTO, 25, true), hash);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_sleeps_stays_put_and_still_weighs_on_the_floor),
        cmocka_unit_test(a_connector_still_carries_its_weight),
        cmocka_unit_test(most_heaps_sleep_though_they_creep),
        cmocka_unit_test(nothing_stops_in_mid_air_however_weak_gravity_is),
        cmocka_unit_test(without_gravity_it_drifts_and_spins_on_but_sleeps_if_it_is_still),
        cmocka_unit_test(a_pendulum_swings_on_at_any_size_and_in_any_gravity),
        cmocka_unit_test(a_slow_spring_does_not_stop_at_the_end_of_its_travel),
        cmocka_unit_test(it_goes_on_creeping_down_a_slope_at_any_size),
        cmocka_unit_test(what_sets_off_ever_so_gently_is_not_stopped),
        cmocka_unit_test(sleep_is_the_same_at_any_frame_rate_on_any_instruction_set_read_or_not),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
