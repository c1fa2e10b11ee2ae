// States, events and sub-emitters.
#include "jet.h"

static void start_with(jet *j, sup_particle_event event) {
    j->def.events = &event;
    j->def.event_count = 1;
    jet_start(j);
    j->def.events = NULL;
}

static void free_both(jet *parent, jet *child) {
    jet_free(child);
    jet_free(parent);
}

TEST(ten_deaths_give_fifty_children_at_their_own_place_and_time) {
    jet parent = jet_make(NULL, 10), child = jet_beside(&parent, 1000);
    child.def.start = 0.01F;
    jet_start(&child);
    parent.def.life = ONLY(0.51F);
    parent.def.speed = ONLY(2);
    parent.def.color.start.min = parent.def.color.start.max = parent.def.color.end.min =
        parent.def.color.end.max = v3(1, 0.5F, 0);
    start_with(&parent,
               (sup_particle_event){.spawn = {child.emitter, .count = 5, .inherit_velocity = 0.5F,
                                              .inherit_color = 1}});
    jet_run(&child, 1);
    assert_int_equal(child.count, 50);
    EACH_PARTICLE (child) {
        assert_near(p->age, 0.49, 1e-5);
        assert_v3_near(p->position, v3(0, 1.02F + 0.49F, 0), 1e-5);
        assert_v3_near(v3_load(p->color), v3(1, 0.5F, 0), 1e-6);
    }
    assert_ok(sup_emitter_destroy, parent.world, parent.emitter);
    jet_run(&child, 1);
    assert_int_equal(child.count, 50);
    free_both(&parent, &child);
}

TEST(a_rate_leaves_an_even_trail) {
    jet parent = jet_make(NULL, 1), child = jet_beside(&parent, 0);
    jet_start(&child);
    parent.def.life = ONLY(0.5F);
    parent.def.speed = ONLY(100);
    start_with(&parent, (sup_particle_event){.spawn = {child.emitter, .rate = 1000}});
    jet_run(&child, 1);
    assert_int_equal(child.count, 500);
    double first = NAN;
    EACH_PARTICLE (child)
        first = p->birth == 0 ? p->position.y : first;
    assert_between(first, 0, 0.1);
    EACH_PARTICLE (child)
        assert_near(p->position.y, first + 0.1 * p->birth, 1e-3);
    free_both(&parent, &child);
}

// One is thrown up at 5 m/s from 1 m, and a child marks where the event fires.
TEST(each_test_fires_once_where_it_comes_true) {
    const sup_zone above = {SUP_ZONE_BOX, .center = {0, 3, 0}, {2, 2, 2}};
    const struct {
        sup_particle_event event;
        float height, within;
    } cases[] = {
        {{.when = SUP_WHEN_AGE, .value = 0.21F}, 1.8337F, 0.002F},
        {{.when = SUP_WHEN_SPEED_BELOW, .value = 3}, 1.815F, 0.05F},
        {{.when = SUP_WHEN_SPEED_ABOVE, .value = 6}, 0.44F, 0.1F},
        {{.when = SUP_WHEN_COLLISION}, 0, 1e-4F},
        {{.when = SUP_WHEN_INSIDE, .zone = above}, 2, 0.04F},
        {{.when = SUP_WHEN_OUTSIDE, .zone = {SUP_ZONE_SPHERE, .radius = 1.5F}}, 1.5F, 0.07F},
    };
    for (size_t i = 0; i < 2 * COUNT_OF(cases); i++) {
        jet parent = jet_make(NULL, 1), child = jet_beside(&parent, 0);
        jet_add_floor(&parent, 0);
        jet_start(&child);
        parent.def.transform = sup_transform_at(0, 1, 0);
        parent.def.speed = ONLY(5);
        parent.def.gravity_scale = ONLY(1);
        parent.def.collide.enabled = true;
        sup_particle_event event = cases[i / 2].event;
        event.spawn.emitter = child.emitter;
        event.spawn.count = 1;
        event.kill = i % 2;
        start_with(&parent, event);
        jet_run(&child, 2);
        assert_int_equal(child.count, event.when == SUP_WHEN_SPEED_BELOW && !event.kill ? 2 : 1);
        assert_near(child.particles->position.y, cases[i / 2].height, cases[i / 2].within);
        assert_int_equal(jet_stats(&parent).alive, !event.kill);
        free_both(&parent, &child);
    }
}

TEST(a_state_changes_what_it_names_and_follows_the_emitter_in_the_rest) {
    jet j = jet_make(NULL, 1);
    sup_emitter_def falling = sup_emitter_def_default();
    falling.life = ONLY(2);
    falling.size = (sup_over_life){ONLY(1), ONLY(0), .linked = true};
    j.def.states =
        &(sup_particle_state){(const char *[]){"gravity_scale", "life", "size", NULL}, &falling};
    j.def.state_count = 1;
    j.def.speed = ONLY(3);
    j.def.life = ONLY(1);
    j.def.spin = sup_over_life_between(10, 10);
    start_with(&j, (sup_particle_event){.states = 1, SUP_WHEN_DEATH, .goes = true, .go = 1});
    jet_run(&j, 0.9);
    assert_int_equal(j.particles->state, 0);
    assert_ok(sup_emitter_set, j.world, j.emitter, "alpha.start", 0.5F);
    assert_ok(sup_emitter_set, j.world, j.emitter, "alpha.end", 0.5F);
    jet_run(&j, 0.6);
    assert_int_equal(j.particles->state, 1);
    assert_near(j.particles->position.y, 4.5 - G / 8, 1e-3);
    assert_near(j.particles->size, 0.75, 1e-4);
    assert_near(j.particles->rotation, 15, 1e-2);
    assert_near(j.particles->color[3], 0.5, 1e-6);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "does not name drag", sup_emitter_bind, j.world,
                 j.emitter, 1, &(sup_binding){.param = "drag"});
    jet_run(&j, 1.5);
    assert_int_equal(jet_stats(&j).alive, 0);
    jet_free(&j);
}

TEST(emitters_that_spawn_each_other_stay_bounded) {
    for (uint32_t most = 0; most <= 300; most += 300) {
        jet a = jet_make(NULL, 0), b = jet_beside(&a, 0);
        a.def.max_particles = b.def.max_particles = most;
        a.def.life = b.def.life = (sup_range){0, 0.08F};
        jet_start(&a);
        start_with(&b, (sup_particle_event){.spawn = {a.emitter, .count = 1000}});
        sup_particle_event back = {.spawn = {b.emitter, .count = 1000}};
        assert_ok(sup_emitter_set_events, a.world, a.emitter, &back, 1);
        assert_ok(sup_emitter_emit, a.world, a.emitter, 1);
        jet_run(&a, 0.2);
        sup_emitter_stats stats = jet_stats(&a);
        assert_below(stats.capacity, most ? most : 70000);
        assert_between(stats.alive, 1, stats.capacity);
        assert_above((double)stats.dropped, 1e5);
        assert_ok(sup_emitter_destroy, b.world, b.emitter);
        jet_run(&a, 0.1);
        assert_true(jet_stats(&a).finished);
        free_both(&a, &b);
    }
}

TEST(an_emitter_may_spawn_into_itself) {
    jet j = jet_make(NULL, 0);
    j.def.life = ONLY(0.1F);
    jet_start(&j);
    sup_particle_event split = {.spawn = {j.emitter, .count = 2}};
    assert_ok(sup_emitter_set_events, j.world, j.emitter, &split, 1);
    assert_ok(sup_emitter_emit, j.world, j.emitter, 1);
    jet_run(&j, 1.05);
    assert_int_equal(j.count, 1024);
    EACH_PARTICLE (j)
        assert_near(p->age, 0.05, 1e-4);
    jet_free(&j);
}

TEST(parts_are_made_sought_and_destroyed_with_their_owner) {
    jet played = jet_make(NULL, 0), sought = jet_make(NULL, 0);
    jet parts[2] = {jet_beside(&played, 0), jet_beside(&sought, 0)};
    for (int i = 0; i < 2; i++) {
        jet *j = i ? &sought : &played;
        j->def = sup_emitter_def_default();
        assert_ok(sup_emitter_def_preset, &j->def, SUP_PRESET_FIREWORKS);
        jet_start(j);
        assert_ok(sup_emitter_get_spawned, j->world, j->emitter, 0, &parts[i].emitter);
    }
    jet_run(&parts[0], 3);
    assert_ok(sup_emitter_seek, sought.world, sought.emitter, 3);
    jet_read(&parts[1]);
    assert_above(parts[0].count, 1);
    assert_int_equal(parts[0].count, parts[1].count);
    assert_memory_equal(parts[0].particles, parts[1].particles,
                        parts[0].count * sizeof(sup_particle));
    assert_ok(sup_emitter_destroy, played.world, played.emitter);
    assert_fails(SUP_ERROR_STALE_HANDLE, "destroyed", sup_emitter_emit, played.world,
                 parts[0].emitter, 1);
    assert_ok(sup_emitter_destroy, sought.world, parts[1].emitter);
    jet_run(&sought, 1);
    free_both(&played, &parts[0]);
    free_both(&sought, &parts[1]);
}

// The host fires short-lived parents by hand, or makes and destroys one each time.
TEST(there_is_room_for_children_that_outlive_their_parents) {
    for (int by_hand = 0; by_hand < 2; by_hand++) {
        jet parent = jet_make(NULL, !by_hand), child = jet_beside(&parent, 0);
        child.def.life = ONLY(5);
        jet_start(&child);
        parent.def.life = ONLY(0.05F);
        for (int shot = 0; shot < 20; shot++) {
            if (shot == 0 || !by_hand)
                start_with(&parent, (sup_particle_event){.spawn = {child.emitter, .count = 10}});
            if (by_hand)
                assert_ok(sup_emitter_emit, parent.world, parent.emitter, 1);
            jet_run(&child, 0.1);
            if (!by_hand)
                assert_ok(sup_emitter_destroy, parent.world, parent.emitter);
        }
        assert_int_equal(child.count, 200);
        free_both(&parent, &child);
    }
}

TEST(a_small_pool_whose_particles_are_killed_early_feeds_a_large_one) {
    jet parent = jet_make(NULL, 0), child = jet_beside(&parent, 0);
    child.def.life = ONLY(5);
    jet_start(&child);
    parent.def.rate = 100;
    parent.def.max_particles = 20;
    start_with(&parent,
               (sup_particle_event){
                   .when = SUP_WHEN_AGE, 0.1F, .kill = true, .spawn = {child.emitter, .count = 1}});
    jet_run(&child, 2.1);
    assert_int_equal(child.count, 200);
    free_both(&parent, &child);
}

// The child has been read, which started its own burst, or has long been idle.
TEST(a_prewarm_fills_a_sub_emitter_that_has_already_started) {
    for (int is_old = 0; is_old < 2; is_old++) {
        jet parent = jet_make(NULL, 0), child = jet_beside(&parent, is_old ? 0 : 7);
        child.def.life = ONLY(1);
        jet_start(&child);
        jet_run(&child, is_old);
        parent.def.rate = 100;
        parent.def.life = ONLY(0.5F);
        parent.def.prewarm = INFINITY;
        start_with(&parent, (sup_particle_event){.spawn = {child.emitter, .count = 1}});
        jet_read(&child);
        assert_int_equal(child.count, 100);
        free_both(&parent, &child);
    }
}

TEST(a_parent_in_local_space_leaves_an_even_trail_in_the_world) {
    jet parent = jet_make(NULL, 1), child = jet_beside(&parent, 0);
    jet_start(&child);
    parent.def.space = SUP_SPACE_LOCAL;
    parent.def.life = ONLY(1);
    start_with(&parent, (sup_particle_event){
                            .spawn = {child.emitter, .rate = 600, .inherit_velocity = 0.5F}});
    for (int step = 1; step <= 6; step++) {
        jet_move(&parent, sup_transform_at(step, 0, 0));
        jet_update(&child, STEP);
    }
    assert_int_equal(child.count, 60);
    EACH_PARTICLE (child) // born at 6 - 60 * age, and gone on at half that speed
        assert_near(p->position.x, 6 - 30 * p->age, 1e-3);
    free_both(&parent, &child);
}

TEST(a_state_entered_at_death_loses_no_way_and_has_the_gravity_that_it_names) {
    jet j = jet_make(NULL, 1);
    sup_emitter_def blown = j.def;
    blown.has_gravity = true;
    blown.gravity = v3(2, 0, 0);
    blown.gravity_scale = ONLY(1);
    j.def.states =
        &(sup_particle_state){(const char *[]){"life", "gravity", "gravity_scale", NULL}, &blown};
    j.def.state_count = 1;
    j.def.speed = ONLY(100);
    j.def.life = ONLY(0.505F);
    start_with(&j, (sup_particle_event){.goes = true, .go = 1});
    jet_run(&j, 1);
    assert_v3_near(j.particles->position, v3(0.24F, 100, 0), 0.01);
    jet_free(&j);
}

TEST(a_seek_back_spawns_nothing_into_what_is_yet_to_be_made) {
    jet parent = jet_make(NULL, 0), child = jet_beside(&parent, 0);
    parent.def.rate = 100;
    parent.def.life = ONLY(0.1F);
    parent.def.prewarm = 1;
    child.def.life = ONLY(1);
    jet_start(&parent);
    jet_run(&parent, 1);
    jet_start(&child);
    assert_ok(sup_emitter_set_events, parent.world, parent.emitter,
              &(sup_particle_event){.spawn = {child.emitter, .count = 1}}, 1);
    jet_run(&child, -1);
    jet_run(&child, 1);
    assert_int_equal(child.count, 0);
    free_both(&parent, &child);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_deaths_give_fifty_children_at_their_own_place_and_time),
        cmocka_unit_test(a_rate_leaves_an_even_trail),
        cmocka_unit_test(each_test_fires_once_where_it_comes_true),
        cmocka_unit_test(a_state_changes_what_it_names_and_follows_the_emitter_in_the_rest),
        cmocka_unit_test(emitters_that_spawn_each_other_stay_bounded),
        cmocka_unit_test(an_emitter_may_spawn_into_itself),
        cmocka_unit_test(parts_are_made_sought_and_destroyed_with_their_owner),
        cmocka_unit_test(there_is_room_for_children_that_outlive_their_parents),
        cmocka_unit_test(a_small_pool_whose_particles_are_killed_early_feeds_a_large_one),
        cmocka_unit_test(a_prewarm_fills_a_sub_emitter_that_has_already_started),
        cmocka_unit_test(a_parent_in_local_space_leaves_an_even_trail_in_the_world),
        cmocka_unit_test(a_state_entered_at_death_loses_no_way_and_has_the_gravity_that_it_names),
        cmocka_unit_test(a_seek_back_spawns_nothing_into_what_is_yet_to_be_made),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
