// When particles are born, and how many.
#include "jet.h"

static jet busy_jet(void) {
    jet j = jet_make(NULL, 30);
    j.burst.time = 0.31;
    j.def.rate = 333;
    j.def.life = (sup_range){0.2F, 0.9F};
    j.def.speed = (sup_range){1, 4};
    j.def.spread = 70;
    j.def.gravity_scale = ONLY(1);
    j.def.drag = (sup_range){0, 2};
    j.def.turbulence.strength = 0.5F;
    return j;
}

TEST(counts_and_paths_are_the_same_at_24_and_144_fps) {
    jet slow = busy_jet(), fast = busy_jet();
    jet_start(&slow);
    jet_start(&fast);
    for (int frame = 0; frame < 48; frame++) {
        jet_update(&slow, 1.0 / 24);
        for (int i = 0; i < 6; i++)
            jet_update(&fast, 1.0 / 144);
        jet_update(&fast, 0);
        assert_int_equal(sup_world_hash(slow.world), sup_world_hash(fast.world));
        assert_int_equal(slow.count, fast.count);
        for (uint32_t i = 0; i < slow.count; i++)
            assert_v3_near(slow.particles[i].position, fast.particles[i].position, 1e-6);
    }
    assert_above(slow.count, 100);
    jet_free(&slow);
    jet_free(&fast);
}

TEST(another_step_rate_gives_the_same_particles) {
    sup_world_def def = sup_world_def_default();
    def.step_rate = 250;
    jet usual = busy_jet(), fine = jet_make(&def, 30);
    usual.def.turbulence.strength = 0;
    fine.def = usual.def;
    fine.burst = usual.burst;
    for (int i = 0; i < 2; i++) {
        jet_start(i ? &fine : &usual);
        jet_run(i ? &fine : &usual, 1.5);
    }
    assert_int_equal(usual.count, fine.count);
    for (uint32_t i = 0; i < usual.count; i++)
        assert_v3_near(usual.particles[i].position, fine.particles[i].position, 1e-4);
    jet_free(&usual);
    jet_free(&fine);
}

TEST(a_fast_emitter_leaves_an_even_trail_and_none_across_a_teleport) {
    for (int way = 0; way < 4; way++) {
        jet j = jet_make(NULL, 0);
        bool is_told = way & 1;
        j.def.life = ONLY(2);
        *(way & 2 ? &j.def.rate_per_metre : &j.def.rate) = way & 2 ? 10 : 1000;
        jet_start(&j);
        for (int frame = 1; frame <= 20; frame++) {
            double x = frame * 100.0 / 30, y = frame > 10 ? 500 : 0;
            sup_transform there = sup_transform_at(x - 100.0 / 30, y, 0);
            if (frame == 11 && is_told)
                assert_ok(sup_emitter_teleport, j.world, j.emitter, &there);
            jet_move(&j, sup_transform_at(x, y, 0));
            jet_update(&j, 1.0 / 30);
        }
        uint32_t uneven = 0, between = 0;
        assert_near(j.count, 667, 1);
        for (uint32_t i = 1; i < j.count; i++) {
            float y = j.particles[i].position.y;
            between += fabsf(y) > 1e-3F && fabsf(y - 500) > 1e-3F;
            uneven += fabsf(v3_distance(j.particles[i].position, j.particles[i - 1].position) -
                            0.1F) > 0.001F;
        }
        assert_int_equal(between, 0);
        assert_int_equal(uneven, 1);
        jet_free(&j);
    }
}

TEST(along_a_path_they_inherit_its_velocity_and_aim_along_it) {
    jet j = jet_make(NULL, 0);
    sup_node_def node = sup_node_def_default();
    assert_ok(sup_node_create, j.world, &node, &j.def.node);
    sup_path_def path = sup_path_def_default();
    path.points = (sup_dvec3[]){{0, 0, 0}, {30, 0, 40}};
    path.point_count = 2;
    path.speed = 5;
    assert_ok(sup_node_set_path, j.world, j.def.node, &path);
    j.def.rate_per_metre = 4;
    j.def.inherit_velocity = 0.4F;
    j.def.aim_along_motion = true;
    j.def.speed = ONLY(1);
    jet_start(&j);
    jet_run(&j, 2);
    assert_int_equal(j.count, 40);
    for (uint32_t i = 0; i < j.count; i++)
        assert_v3_near(j.particles[i].velocity, v3(1.8F, 0, 2.4F), 0.01);
    jet_free(&j);
}

TEST(start_duration_and_loop_count_the_births) {
    for (int loops = 0; loops < 2; loops++) {
        jet j = jet_make(NULL, 7);
        j.burst.time = 0.25;
        j.def.rate = 100;
        j.def.start = 1;
        j.def.duration = 0.5F;
        j.def.loop = loops;
        j.def.life = ONLY(0.4F);
        jet_start(&j);
        jet_run(&j, 1);
        assert_int_equal(jet_stats(&j).born, 0);
        jet_run(&j, 0.25);
        assert_int_equal(jet_stats(&j).born, 32);
        assert_false(jet_stats(&j).finished);
        jet_run(&j, 1.75);
        assert_int_equal(jet_stats(&j).born, loops ? 228 : 57);
        assert_int_equal(jet_stats(&j).dropped, 0);
        assert_int_equal(jet_stats(&j).finished, !loops);
        jet_free(&j);
    }
}

TEST(a_keyed_rate_gives_its_integral) {
    jet j = jet_make(NULL, 0);
    j.def.bindings =
        &(sup_binding){"rate", .to.keys = {2, (float[]){0, 2}, (float[]){0, 500}, .loop = false}};
    j.def.binding_count = 1;
    j.def.life = ONLY(3);
    jet_start(&j);
    jet_run(&j, 3);
    assert_near(j.count, 1000, 1);
    assert_int_equal(jet_stats(&j).dropped, 0);
    jet_free(&j);
}

TEST(a_prewarmed_emitter_starts_steady) {
    jet j = jet_make(NULL, 0);
    j.def.rate = 100;
    j.def.life = ONLY(2);
    j.def.speed = ONLY(1);
    j.def.prewarm = INFINITY;
    jet_start(&j);
    assert_int_equal(j.count, 200);
    assert_near(j.particles->position.y, 1.995, 1e-4);
    jet_free(&j);
}

TEST(a_period_repeats_every_particle) {
    jet j = busy_jet();
    j.def.period = 1.5F;
    j.def.prewarm = INFINITY;
    jet_start(&j);
    jet first = j;
    j.particles = NULL;
    jet_run(&j, 3);
    assert_int_equal(j.count, first.count);
    for (uint32_t i = 0; i < j.count; i++) {
        assert_int_equal(j.particles[i].seed, first.particles[i].seed);
        assert_v3_near(j.particles[i].position, first.particles[i].position, 1e-4);
    }
    first.is_guest = true;
    jet_free(&first);
    jet_free(&j);
}

TEST(a_full_pool_drops_births_and_counts_them) {
    jet j = jet_make(NULL, 500);
    j.def.rate = 1000;
    j.def.max_particles = 100;
    j.def.life = ONLY(0.5F);
    jet_start(&j);
    for (int frame = 0; frame < 100; frame++) {
        jet_update(&j, 0.02);
        assert_between(j.count, 1, 100);
    }
    sup_emitter_stats stats = jet_stats(&j);
    assert_int_equal(stats.born + stats.dropped, 2500);
    assert_between((double)stats.born, 400, 500);
    jet_free(&j);
}

TEST(a_long_seek_equals_playing_there) {
    jet jets[3];
    for (int i = 0; i < 3; i++) {
        jets[i] = busy_jet();
        jets[i].def.rate = 100;
        jets[i].def.prewarm = 0.3F;
        jets[i].def.max_particles = 61; // 1.1 times the steady count
        jet_start(&jets[i]);
    }
    for (int frame = 0; frame < 60 * 30; frame++)
        assert_ok(sup_world_step, jets[0].world, 1.0 / 30);
    jet_read(&jets[0]);
    jet_run(&jets[1], 70.005);
    jet_run(&jets[1], -10.005);
    assert_int_equal(sup_world_hash(jets[0].world), sup_world_hash(jets[1].world));
    jet_run(&jets[2], 0.5);
    assert_ok(sup_emitter_seek, jets[2].world, jets[2].emitter, 60);
    jet_read(&jets[2]);
    assert_above(jets[0].count, 40);
    for (int i = 2; i >= 0; i--) {
        assert_int_equal(jets[i].count, jets[0].count);
        assert_memory_equal(jets[i].particles, jets[0].particles,
                            jets[0].count * sizeof(sup_particle));
        jet_free(&jets[i]);
    }
}

TEST(seeking_back_replays_clips_colliders_wind_and_late_emitters) {
    sup_world_def def = sup_world_def_default();
    def.wind.turbulence = 2;
    jet j = jet_make(&def, 0), late = jet_beside(&j, 20);
    sup_node_def node = sup_node_def_default();
    assert_ok(sup_node_create, j.world, &node, &j.def.node);
    sup_channel sway = {j.def.node,
                        SUP_PROPERTY_POSITION,
                        {2, (float[]){0, 1}, (float[]){0, 1, 0, 3, 2, 0}, .loop = false}};
    sup_clip_def clip = sup_clip_def_default();
    clip.channels = &sway;
    clip.channel_count = 1;
    assert_ok(sup_clip_create, j.world, &clip, &(sup_clip){0});
    sup_collider_def ball = sup_collider_def_default();
    ball.shape = SUP_COLLIDER_SPHERE;
    ball.node = j.def.node;
    ball.sphere.center.y = -0.7F;
    assert_ok(sup_collider_create, j.world, &ball, &(sup_collider){0});
    assert_ok(sup_emitter_def_preset, &j.def, SUP_PRESET_SPARKS);
    j.def.drag = late.def.drag = ONLY(1);
    jet_start(&j);
    jet_run(&j, 0.4);
    uint64_t early = sup_world_hash(j.world);
    jet_run(&j, 0.1);
    jet_start(&late);
    jet_run(&j, 1);
    uint64_t hash = sup_world_hash(j.world);
    jet_run(&late, -1.1);
    assert_int_equal(late.count, 0);
    assert_int_equal(sup_world_hash(j.world), early);
    jet_run(&late, 1.1);
    assert_int_equal(late.count, 20);
    assert_int_equal(sup_world_hash(j.world), hash);
    jet_free(&late);
    jet_free(&j);
}

TEST(the_host_can_emit_stop_retune_and_suspend) {
    jet j = jet_make(NULL, 0);
    j.def.life = ONLY(10);
    jet_start(&j);
    assert_ok(sup_emitter_emit, j.world, j.emitter, 300);
    assert_ok(sup_emitter_set, j.world, j.emitter, "rate", 600);
    jet_run(&j, 1);
    assert_int_equal(j.count, 900);
    assert_ok(sup_emitter_set_suspended, j.world, j.emitter, true);
    jet_run(&j, 5.01);
    assert_int_equal(j.count, 900);
    assert_near(j.particles->age, 1, 1e-5);
    assert_ok(sup_emitter_set_suspended, j.world, j.emitter, false);
    assert_ok(sup_emitter_set, j.world, j.emitter, "emitting", 0);
    jet_run(&j, 1);
    assert_int_equal(j.count, 900);
    assert_near(j.particles->age, 2, 0.03);
    jet_free(&j);
}

TEST(bursts_stay_where_they_were_asked_for) {
    jet j = jet_make(NULL, 0);
    assert_ok(sup_emitter_create, j.world, &j.def, &j.emitter);
    for (int impact = 0; impact < 6; impact++) {
        sup_transform there = sup_transform_at(impact * 30, 0, 0);
        assert_ok(sup_emitter_teleport, j.world, j.emitter, &there);
        assert_ok(sup_emitter_emit, j.world, j.emitter, 10);
        if (impact % 3 == 2)
            jet_update(&j, impact < 3 ? STEP / 2 : STEP);
    }
    assert_int_equal(j.count, 60);
    EACH_PARTICLE (j) {
        uint32_t impact = p->birth / 10;
        assert_near(p->position.x, impact * 30, 1e-4);
    }
    jet_free(&j);
}

TEST(keys_bound_as_it_plays_do_not_wait_for_a_read) {
    uint64_t hashes[2];
    for (int reads = 0; reads < 2; reads++) {
        jet j = jet_make(NULL, 0);
        j.def.life = ONLY(0.2F);
        jet_start(&j);
        assert_ok(sup_emitter_bind, j.world, j.emitter, 0,
                  &(sup_binding){"rate", .to.keys = {2, (float[]){0, 0.1F}, (float[]){0, 6e4F},
                                                     .loop = false}});
        if (reads)
            jet_read(&j);
        jet_run(&j, 0.1);
        assert_int_equal(j.count, 3000);
        hashes[reads] = sup_world_hash(j.world);
        jet_free(&j);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_loop_keeps_its_pace_and_its_room_when_life_changes) {
    jet j = jet_make(NULL, 100);
    j.def.life = ONLY(0.1F);
    j.def.loop = true;
    jet_start(&j);
    assert_ok(sup_emitter_set, j.world, j.emitter, "life", 1);
    jet_run(&j, 1.55);
    assert_int_equal(j.count, 1000);
    assert_ok(sup_emitter_seek, j.world, j.emitter, 1.55);
    jet_read(&j);
    assert_int_equal(j.count, 1000);
    jet_free(&j);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(counts_and_paths_are_the_same_at_24_and_144_fps),
        cmocka_unit_test(another_step_rate_gives_the_same_particles),
        cmocka_unit_test(a_fast_emitter_leaves_an_even_trail_and_none_across_a_teleport),
        cmocka_unit_test(along_a_path_they_inherit_its_velocity_and_aim_along_it),
        cmocka_unit_test(start_duration_and_loop_count_the_births),
        cmocka_unit_test(a_keyed_rate_gives_its_integral),
        cmocka_unit_test(a_prewarmed_emitter_starts_steady),
        cmocka_unit_test(a_period_repeats_every_particle),
        cmocka_unit_test(a_full_pool_drops_births_and_counts_them),
        cmocka_unit_test(a_long_seek_equals_playing_there),
        cmocka_unit_test(seeking_back_replays_clips_colliders_wind_and_late_emitters),
        cmocka_unit_test(the_host_can_emit_stop_retune_and_suspend),
        cmocka_unit_test(bursts_stay_where_they_were_asked_for),
        cmocka_unit_test(keys_bound_as_it_plays_do_not_wait_for_a_read),
        cmocka_unit_test(a_loop_keeps_its_pace_and_its_room_when_life_changes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
