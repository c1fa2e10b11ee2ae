// Sub-emitters give the same particles from a scene file as from the library's calls.
#include "io/scene/scene.h"
#include "support/testing.h"

enum { DEATHS = 10, CHILDREN = 5, STEPS = 60 };

static const char scene_text[] =
    "{\"emitters\": [{\"name\": \"shells\", \"bursts\": [{\"time\": 0, \"count\": 10}],"
    "\"life\": [0.25, 0.75], \"speed\": 4, \"spread\": 60, \"events\": [{\"when\": {\"death\": "
    "true},"
    "\"spawn\": {\"emitter\": \"stars\", \"count\": 5, \"inherit\": {\"velocity\": 0.5}}}]},"
    "{\"name\": \"stars\", \"life\": 3, \"speed\": [1, 2], \"spread\": 360}]}";

// Returns the stars.
static sup_emitter make_firework(sup_world *world, float inherit_velocity) {
    sup_emitter shells, stars;
    sup_emitter_def def = sup_emitter_def_default();
    def.bursts = &(sup_burst){.count = DEATHS};
    def.burst_count = 1;
    def.life = (sup_range){0.25F, 0.75F};
    def.speed = (sup_range){4, 4};
    def.spread = 60;
    assert_int_equal(sup_emitter_create(world, &def, &shells, NULL), SUP_OK);
    def = sup_emitter_def_default();
    def.life = (sup_range){3, 3};
    def.speed = (sup_range){1, 2};
    def.spread = 360;
    assert_int_equal(sup_emitter_create(world, &def, &stars, NULL), SUP_OK);
    sup_particle_event death = {
        .when = SUP_WHEN_DEATH,
        .spawn = {.emitter = stars, .count = CHILDREN, .inherit_velocity = inherit_velocity}};
    assert_int_equal(sup_emitter_set_events(world, shells, &death, 1, NULL), SUP_OK);
    return stars;
}

static uint64_t play(sup_world *world, sup_emitter stars) {
    for (int i = 0; i < STEPS; i++)
        assert_int_equal(sup_world_step(world, 1.0 / STEPS, NULL), SUP_OK);
    sup_emitter_stats stats = {.size = sizeof stats};
    assert_int_equal(sup_emitter_get_stats(world, stars, &stats, NULL), SUP_OK);
    assert_int_equal(stats.born, DEATHS * CHILDREN);
    assert_int_equal(stats.alive, DEATHS * CHILDREN);
    return sup_world_hash(world);
}

static uint64_t play_by_calls(float inherit_velocity) {
    sup_world_def def = sup_world_def_default();
    sup_world *world;
    assert_int_equal(sup_world_create(&def, &world, NULL), SUP_OK);
    uint64_t hash = play(world, make_firework(world, inherit_velocity));
    sup_world_destroy(world);
    return hash;
}

TEST(ten_deaths_with_five_children_each_give_fifty_and_one_hash) {
    io_scene scene;
    assert_true(io_scene_load(scratch_text("firework.json", scene_text), NULL, &scene, NULL));
    uint64_t hash = play(scene.world, scene.emitters[1].handle);
    io_scene_free(&scene);
    assert_int_equal(play_by_calls(0.5F), hash);
    assert_int_not_equal(play_by_calls(0.25F), hash); // so the hash covers the children
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ten_deaths_with_five_children_each_give_fifty_and_one_hash)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
