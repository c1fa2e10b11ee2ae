// Particles in flight, against closed forms.
#include "jet.h"

TEST(flight_is_a_parabola_at_and_between_steps) {
    jet j = jet_make(NULL, 0);
    j.def.rate = 37;
    j.def.speed = ONLY(5);
    j.def.direction = v3(3, 4, 0);
    j.def.gravity_scale = ONLY(1);
    jet_start(&j);
    for (int frame = 1; frame <= 100; frame++) {
        jet_update(&j, 1.0 / 47);
        assert_int_equal(j.count, (int)floor(37.0 * frame / 47 + 0.5));
        for (uint32_t i = 0; i < j.count; i++) {
            float t = (float)(frame / 47.0 - (i + 0.5) / 37);
            assert_near(j.particles[i].age, t, 1e-5);
            assert_v3_near(j.particles[i].position, v3(3 * t, 4 * t - 4.905F * t * t, 0), 2e-4);
            assert_v3_near(j.particles[i].velocity, v3(3, 4 - 9.81F * t, 0), 2e-4);
        }
    }
    jet_free(&j);
}

TEST(drag_nears_the_wind_exponentially) {
    const float drags[] = {0.1F, 2, 20, 5000};
    for (size_t i = 0; i < COUNT_OF(drags); i++) {
        sup_world_def world = sup_world_def_default();
        world.wind.velocity = v3(0, 0, 3);
        jet j = jet_make(&world, 1);
        float k = drags[i];
        j.def.drag = ONLY(k);
        j.def.gravity_scale = ONLY(1);
        j.def.speed = ONLY(10);
        j.def.direction = v3(1, 0, 0);
        jet_start(&j);
        sup_vec3 terminal = v3(0, -9.81F / k, 3), excess = v3_sub(v3(10, 0, 0), terminal);
        for (int tenths = 1; tenths <= 20; tenths++) {
            jet_run(&j, 0.1);
            float t = 0.1F * (float)tenths, left = expf(-k * t);
            sup_vec3 place = v3_add_scaled(v3_scale(terminal, t), excess, (1 - left) / k);
            sup_vec3 velocity = v3_add_scaled(terminal, excess, left);
            assert_v3_near(j.particles->position, place, 0.002 * v3_length(place));
            assert_v3_near(j.particles->velocity, velocity, 0.002 * v3_length(velocity));
        }
        jet_free(&j);
    }
}

TEST(normal_acceleration_gives_a_circle_that_does_not_drift) {
    const float cases[][2] = {{2, 4}, {10, -200}, {0.5F, 0.1F}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        jet j = jet_make(NULL, 1);
        float v = cases[i][0], a = cases[i][1], radius = v * v / a;
        j.def.speed = ONLY(v);
        j.def.direction = v3(1, 0, 0);
        j.def.normal_acceleration = ONLY(a);
        j.def.life = ONLY(1000);
        jet_start(&j);
        jet_run(&j, 0.1);
        assert_near(atan2f(j.particles->velocity.y, j.particles->velocity.x), 0.1 * a / v, 1e-4);
        for (int k = 0; k < 40; k++) {
            jet_run(&j, 7.31);
            assert_near(v3_distance(j.particles->position, v3(0, radius, 0)) / fabsf(radius), 1,
                        0.005);
            assert_near(v3_length(j.particles->velocity) / v, 1, 0.002);
        }
        jet_free(&j);
    }
}

TEST(tangential_acceleration_speeds_up_or_brakes_to_rest) {
    for (int sign = -1; sign <= 1; sign += 2) {
        jet j = jet_make(NULL, 20);
        j.def.speed = ONLY(4);
        j.def.spread = 360;
        j.def.tangential_acceleration = ONLY(3.0F * (float)sign);
        jet_start(&j);
        jet_run(&j, 2);
        for (uint32_t i = 0; i < j.count; i++) {
            assert_near(v3_length(j.particles[i].position), sign > 0 ? 14 : 16.0 / 6, 0.002);
            assert_near(v3_length(j.particles[i].velocity), sign > 0 ? 10 : 0, 0.001);
        }
        jet_free(&j);
    }
}

TEST(radial_acceleration_holds_an_orbit_and_orbit_acceleration_turns_anticlockwise) {
    for (int is_radial = 0; is_radial < 2; is_radial++) {
        jet j = jet_make(NULL, 1);
        j.def.transform = sup_transform_at(5, 0, 0);
        j.def.shape.center = v3(2, 0, 0);
        j.def.speed = ONLY(is_radial ? 3 : 0);
        j.def.radial_acceleration = ONLY(is_radial ? -4.5F : 0);
        j.def.orbit_acceleration = ONLY(is_radial ? 0 : 2);
        jet_start(&j);
        jet_run(&j, is_radial ? 60 : 0.2);
        if (is_radial)
            assert_near(v3_distance(j.particles->position, v3(5, 0, 0)), 2, 0.004);
        else
            assert_v3_near(j.particles->position, v3(7, 0.04F, 0), 3e-4);
        jet_free(&j);
    }
}

TEST(an_orbit_follows_its_radius_and_its_emitter) {
    jet j = jet_make(NULL, 1);
    j.def.orbit.enabled = true;
    j.def.orbit.speed = ONLY(90);
    j.def.orbit.radius = (sup_over_life){ONLY(1), ONLY(3), .linked = true};
    j.def.direction = v3(1, 0, 0);
    j.def.life = ONLY(2);
    jet_start(&j);
    jet_move(&j, sup_transform_at(0, 0, 1));
    jet_run(&j, 1);
    assert_v3_near(j.particles->position, v3(0, 2, 1), 1e-4);
    assert_v3_near(j.particles->velocity, v3(-(float)SUP_PI, 1, 0), 1e-3);
    jet_free(&j);
}

// A flow without divergence keeps an even cloud even.
TEST(turbulence_has_its_strength_and_gathers_nothing) {
    jet j = jet_make(NULL, 20000);
    j.def.shape.kind = SUP_SHAPE_BOX;
    j.def.shape.size = v3_all(8);
    j.def.turbulence.strength = 0.7F;
    jet_start(&j);
    jet_run(&j, 1.5);
    double squares = 0, cells[512] = {0}, chi = 0, each = 20000 / 4096.0;
    for (uint32_t i = 0; i < j.count; i++) {
        sup_vec3 p = v3_add(v3_scale(j.particles[i].position, 2), v3_all(4));
        squares += v3_dot(j.particles[i].velocity, j.particles[i].velocity);
        if (v3_largest(j.particles[i].position) < 2)
            cells[(int)p.x + 8 * (int)p.y + 64 * (int)p.z]++;
    }
    for (int i = 0; i < 512; i++)
        chi += (cells[i] - each) * (cells[i] - each) / each;
    assert_near(sqrt(squares / j.count), 0.7, 0.03);
    assert_near(chi, 512, 4 * 32);
    jet_free(&j);
}

static uint64_t hash_after_eddy_rate(jet *j, float rate) {
    assert_ok(sup_emitter_set, j->world, j->emitter, "turbulence.rate", rate);
    jet_run(j, 0.25);
    return sup_world_hash(j->world);
}

TEST(a_snapshot_and_a_seek_take_back_a_change_in_the_rate_of_eddies) {
    jet j = jet_make(NULL, 8);
    j.def.turbulence.strength = 1;
    jet_start(&j);
    uint64_t first = hash_after_eddy_rate(&j, j.def.turbulence.rate);
    hash_after_eddy_rate(&j, 2);
    static char snapshot[1 << 15];
    size_t size = sup_world_snapshot_size(j.world);
    assert_true(size <= sizeof snapshot);
    assert_ok(sup_world_snapshot, j.world, snapshot, size);
    uint64_t later = hash_after_eddy_rate(&j, 5);
    hash_after_eddy_rate(&j, 1);
    assert_ok(sup_world_restore, j.world, snapshot, size, SUP_RESTORE_ALL);
    assert_true(hash_after_eddy_rate(&j, 5) == later);
    assert_ok(sup_emitter_set, j.world, j.emitter, "turbulence.rate", j.def.turbulence.rate);
    assert_ok(sup_world_seek, j.world, 0);
    assert_true(hash_after_eddy_rate(&j, j.def.turbulence.rate) == first);
    jet_free(&j);
}

TEST(force_fields_push_by_layer) {
    for (uint32_t layer = 0; layer < 2; layer++) {
        jet j = jet_make(NULL, 1);
        sup_force_field_def field = sup_force_field_def_default();
        field.direction = v3(1, 0, 0);
        field.strength = 4;
        field.layers = 2;
        assert_ok(sup_force_field_create, j.world, &field, &(sup_force_field){0});
        j.def.layer = layer;
        jet_start(&j);
        jet_run(&j, 1);
        assert_v3_near(j.particles->position, v3(2 * (float)layer, 0, 0), 1e-4);
        jet_free(&j);
    }
}

TEST(local_particles_go_turn_and_grow_with_the_emitter) {
    jet j = jet_make(NULL, 1);
    j.def.space = SUP_SPACE_LOCAL;
    j.def.speed = ONLY(1);
    jet_start(&j);
    jet_run(&j, 1);
    sup_transform to = {{7, 0, 0}, sup_quat_from_euler(v3(0, 0, 90)), {2, 2, 2}};
    jet_move(&j, to);
    jet_update(&j, 0.005);
    assert_v3_near(j.particles->position, v3(7 - 2.01F, 0, 0), 1e-4);
    jet_run(&j, 0.995);
    assert_v3_near(j.particles->position, v3(3, 0, 0), 1e-4);
    assert_near(j.particles->size, 0.2, 1e-6);
    jet_free(&j);
}

static void spring_to_origin(const sup_particle_arrays *p, void *calls) {
    ++*(int *)calls;
    for (uint32_t i = 0; i < p->count; i++) {
        p->vy[i] -= 4 * p->y[i] * p->step;
        p->life[i] = p->birth[i] == 1 ? 0 : p->life[i];
        p->x[i] = p->birth[i] == 2 ? NAN : p->x[i];
    }
}

TEST(a_callback_has_its_own_equations_and_can_end_particles) {
    jet j = jet_make(NULL, 3);
    int calls = 0;
    j.def.speed = ONLY(2);
    jet_start(&j);
    assert_ok(sup_emitter_set_callback, j.world, j.emitter, spring_to_origin, &calls);
    jet_run(&j, 1);
    assert_int_equal(calls, 60);
    assert_int_equal(jet_stats(&j).alive, 1);
    assert_near(j.particles->position.y, sin(2), 0.001);
    jet_free(&j);
}

TEST(far_from_the_origin_it_moves_as_it_does_near) {
    jet both[2] = {jet_make(NULL, 0), jet_make(NULL, 0)};
    for (int i = 0; i < 2; i++) {
        jet *j = &both[i];
        j->def.transform = sup_transform_at(i * 1e7, 0, 0);
        j->def.rate = 50;
        j->def.speed = ONLY(0.1F);
        j->def.spread = 90;
        j->def.turbulence.strength = 0.1F;
        jet_start(j);
        jet_run(j, 1);
        assert_ok(sup_world_shift_origin, j->world, (sup_dvec3){i * 1e7, 0, 0});
        jet_run(j, 1);
    }
    assert_int_equal(both[1].count, 100);
    assert_memory_equal(both[0].particles, both[1].particles, 100 * sizeof(sup_particle));
    jet_free(&both[0]);
    jet_free(&both[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(flight_is_a_parabola_at_and_between_steps),
        cmocka_unit_test(drag_nears_the_wind_exponentially),
        cmocka_unit_test(normal_acceleration_gives_a_circle_that_does_not_drift),
        cmocka_unit_test(tangential_acceleration_speeds_up_or_brakes_to_rest),
        cmocka_unit_test(
            radial_acceleration_holds_an_orbit_and_orbit_acceleration_turns_anticlockwise),
        cmocka_unit_test(an_orbit_follows_its_radius_and_its_emitter),
        cmocka_unit_test(turbulence_has_its_strength_and_gathers_nothing),
        cmocka_unit_test(a_snapshot_and_a_seek_take_back_a_change_in_the_rate_of_eddies),
        cmocka_unit_test(force_fields_push_by_layer),
        cmocka_unit_test(local_particles_go_turn_and_grow_with_the_emitter),
        cmocka_unit_test(a_callback_has_its_own_equations_and_can_end_particles),
        cmocka_unit_test(far_from_the_origin_it_moves_as_it_does_near),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
