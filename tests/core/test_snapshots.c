#include "rollback.h"

#include <string.h>

static void run(const stage *s, int steps) {
    while (steps-- > 0)
        assert_ok(sup_world_step, s->world, STEP);
}

static void restore(const stage *s, saved snapshot, sup_restore_mode mode) {
    assert_ok(sup_world_restore, s->world, snapshot.bytes, snapshot.size, mode);
}

static void assert_looks(const stage *s, sight expected) {
    sight seen = stage_look(s);
    assert_memory_equal(&seen, &expected, sizeof seen);
}

static sup_soft_body_stats stats_of(const stage *s, int body) {
    sup_soft_body_stats stats = {.size = sizeof stats};
    assert_ok(sup_soft_body_get_stats, s->world, s->bodies[body], &stats);
    return stats;
}

static uint32_t ties_of(const stage *s, int connector) {
    sup_connector_stats stats = {.size = sizeof stats};
    assert_ok(sup_connector_get_stats, s->world, s->connectors[connector], &stats);
    return stats.ties;
}

static uint32_t version_of(const stage *s) {
    sup_topology topology = {.size = sizeof topology};
    assert_ok(sup_soft_body_get_topology, s->world, s->bodies[0], &topology);
    return topology.version;
}

TEST(restoring_and_running_on_is_the_same_as_never_stopping) {
    assert_rollback(STAGE_REFERENCE, 1, 16, 4);
    assert_rollback(STAGE_WRECKAGE, 2, 50, 8);
    assert_rollback(STAGE_PARADE, 3, 50, 10);
    assert_rollback(STAGE_BEDROOM, 4, 80, 6);
}

TEST(tears_and_breaks_are_undone_and_done_again_without_allocating) {
    ledger book = {0};
    stage s = stage_make(STAGE_WRECKAGE, &book);
    saved whole = save(s.world);
    sight before = stage_look(&s);
    run(&s, 60);
    long calls = book.calls;
    saved wrecked = save(s.world);
    sight after = stage_look(&s);
    for (int round = 0; round < 2; round++) {
        for (int body = 0; body < 5; body++)
            assert_int_equal(stats_of(&s, body).torn > 0, body != 2);
        assert_int_equal(ties_of(&s, 1), 0);
        restore(&s, whole, SUP_RESTORE_ALL);
        assert_looks(&s, before);
        assert_int_equal(stats_of(&s, 0).torn, 0);
        assert_int_equal(ties_of(&s, 1), 1);
        restore(&s, wrecked, SUP_RESTORE_KEEP_SETTINGS);
        assert_looks(&s, after);
    }
    assert_int_equal(book.calls, calls);
    free(whole.bytes);
    free(wrecked.bytes);
    stage_free(&s);
}

// A host that has drawn one must notice the other.
TEST(two_ways_of_tearing_never_share_a_topology_version) {
    stage s = stage_make(STAGE_WRECKAGE, NULL);
    saved whole = save(s.world);
    uint32_t versions[2];
    for (int way = 0; way < 2; way++) {
        restore(&s, whole, SUP_RESTORE_ALL);
        assert_ok(sup_soft_body_apply_impulse_at_vertex, s.world, s.bodies[0], way ? 28 : 34,
                  (sup_vec3){0, 0.05F, 0});
        run(&s, 1);
        assert_above(stats_of(&s, 0).torn, 1);
        versions[way] = version_of(&s);
    }
    assert_int_not_equal(versions[0], versions[1]);
    free(whole.bytes);
    stage_free(&s);
}

TEST(what_slept_sleeps_on_and_still_weighs_on_the_floor) {
    stage s = stage_make(STAGE_BEDROOM, NULL), twin = stage_make(STAGE_BEDROOM, NULL);
    run(&s, 180);
    saved asleep = save(s.world);
    restore(&twin, asleep, SUP_RESTORE_ALL);
    run(&s, 1);
    run(&twin, 1);
    for (int body = 0; body < 4; body++)
        assert_true(stats_of(&twin, body).asleep);
    sup_collider_impulse load;
    assert_ok(sup_collider_get_impulse, twin.world, twin.colliders[0], &load);
    assert_below(load.linear.y, -1e-3);
    assert_looks(&twin, stage_look(&s));
    free(asleep.bytes);
    stage_free(&s);
    stage_free(&twin);
}

static void turn_sliders(const stage *s) {
    static const float times[] = {0, 1}, values[] = {0, 3};
    for (int i = 0; s->bodies[i].id; i++) {
        assert_ok(sup_soft_body_set, s->world, s->bodies[i], "density", 0.4F);
        assert_ok(sup_soft_body_set_pin, s->world, s->bodies[i], VERTICES(0, 2));
    }
    assert_ok(sup_soft_body_bind, s->world, s->bodies[0],
              &(sup_binding){"drag", .to.keys = {2, times, .values = values}});
    assert_ok(sup_world_bind, s->world, &(sup_binding){"gravity", .to.constant = {1, -5, 0}});
    assert_ok(sup_collider_set, s->world, s->colliders[0], "plane.offset", 0.01F);
    if (s->shaped.id)
        assert_ok(sup_soft_body_set_rest_weight, s->world, s->shaped, 0, 0.7F);
    if (!s->emitters[0].id)
        return;
    assert_ok(sup_emitter_set, s->world, s->emitters[0], "rate", 900);
    assert_ok(sup_emitter_bind, s->world, s->emitters[1], 0,
              &(sup_binding){"spread", .to.constant = {40}});
    assert_ok(sup_chain_set, s->world, s->chains[1], "weight", 0.5F);
    assert_ok(sup_jiggle_set, s->world, s->jiggles[0], "frequency", 7);
}

TEST(kept_settings_act_as_if_changed_at_the_time_of_the_snapshot) {
    for (stage_kind kind = STAGE_WRECKAGE; kind <= STAGE_PARADE; kind++) {
        stage scrubbed = stage_make(kind, NULL), straight = stage_make(kind, NULL);
        run(&straight, 20);
        turn_sliders(&straight);
        run(&straight, 10);

        run(&scrubbed, 20);
        saved snapshot = save(scrubbed.world);
        run(&scrubbed, 10);
        turn_sliders(&scrubbed);
        run(&scrubbed, 5);
        assert_fails(SUP_ERROR_INVALID_ARGUMENT, "have other keys", sup_world_restore,
                     scrubbed.world, snapshot.bytes, snapshot.size, SUP_RESTORE_ALL);
        restore(&scrubbed, snapshot, SUP_RESTORE_KEEP_SETTINGS);
        run(&scrubbed, 10);
        assert_looks(&scrubbed, stage_look(&straight));
        free(snapshot.bytes);
        stage_free(&scrubbed);
        stage_free(&straight);
    }
}

TEST(a_clip_made_since_is_kept_or_refused) {
    stage s = stage_make(STAGE_BEDROOM, NULL);
    run(&s, 30);
    saved snapshot = save(s.world);
    run(&s, 30);
    sup_clip_def def = sup_clip_def_default();
    def.channels = &(sup_channel){s.nodes[0],
                                  SUP_PROPERTY_POSITION,
                                  {2, (float[]){0, 1}, .values = (float[]){0, 0, 0, 2, 0, 0}}};
    def.channel_count = 1;
    sup_clip clip;
    assert_ok(sup_clip_create, s.world, &def, &clip);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "nodes, clips or paths have other", sup_world_restore,
                 s.world, snapshot.bytes, snapshot.size, SUP_RESTORE_ALL);
    restore(&s, snapshot, SUP_RESTORE_KEEP_SETTINGS);
    sup_transform local;
    assert_ok(sup_node_get_transform, s.world, s.nodes[0], &local);
    assert_near(local.position.x, 1, 1e-6);
    assert_ok(sup_clip_destroy, s.world, clip);
    restore(&s, snapshot, SUP_RESTORE_ALL);
    assert_ok(sup_node_get_transform, s.world, s.nodes[0], &local);
    assert_near(local.position.x, 0, 0);
    free(snapshot.bytes);
    stage_free(&s);
}

typedef struct visitors {
    sup_soft_body body;
    sup_grab grab;
    sup_emitter emitter;
} visitors;

static visitors let_in(const stage *s) {
    visitors made;
    sup_soft_body_def body = sup_soft_body_def_default();
    body.asset = s->owned.assets[1];
    body.transform = sup_transform_at(0.03, 0.42, 0);
    assert_ok(sup_soft_body_create, s->world, &body, &made.body);
    sup_grab_def grab = sup_grab_def_default();
    grab.body = s->bodies[2];
    assert_ok(sup_grab_create, s->world, &grab, &made.grab);
    assert_ok(sup_grab_set_target, s->world, made.grab, (sup_dvec3){1, 0.2, 0});
    sup_emitter_def emitter = sup_emitter_def_default();
    assert_ok(sup_emitter_create, s->world, &emitter, &made.emitter);
    run(s, 20);
    return made;
}

TEST(objects_made_since_must_go_and_can_then_be_made_again_to_the_bit) {
    stage s = stage_make(STAGE_BEDROOM, NULL);
    run(&s, 5);
    saved snapshot = save(s.world);
    visitors made = let_in(&s);
    sight later = stage_look(&s);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "emitters are not those", sup_world_restore, s.world,
                 snapshot.bytes, snapshot.size, SUP_RESTORE_KEEP_SETTINGS);
    assert_looks(&s, later);
    assert_ok(sup_emitter_destroy, s.world, made.emitter);
    assert_ok(sup_grab_destroy, s.world, made.grab);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "soft bodies are not those", sup_world_restore,
                 s.world, snapshot.bytes, snapshot.size, SUP_RESTORE_ALL);
    assert_ok(sup_soft_body_destroy, s.world, made.body);
    restore(&s, snapshot, SUP_RESTORE_ALL);
    let_in(&s);
    assert_looks(&s, later);
    free(snapshot.bytes);
    stage_free(&s);
}

TEST(a_world_with_another_mesh_of_the_same_size_refuses_it) {
    rig one = rig_make(grid_mesh(4, 4, 1, 1), SUP_MATERIAL_COTTON);
    rig other = rig_make(grid_mesh(4, 4, 1, 2), SUP_MATERIAL_COTTON);
    rig_start(&one);
    rig_start(&other);
    saved snapshot = save(one.world);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "soft bodies are not those", sup_world_restore,
                 other.world, snapshot.bytes, snapshot.size, SUP_RESTORE_ALL);
    free(snapshot.bytes);
    rig_free(&one);
    rig_free(&other);
}

TEST(a_cut_or_damaged_snapshot_is_refused_and_changes_nothing) {
    stage s = stage_make(STAGE_PARADE, NULL);
    run(&s, 10);
    sight then = stage_look(&s);
    size_t size = sup_world_snapshot_size(s.world);
    char *room = malloc(size + 9), *bytes = room + 1; // of any alignment
    assert_fails(SUP_ERROR_LIMIT, "needs 1 more", sup_world_snapshot, s.world, bytes, size - 1);
    assert_ok(sup_world_snapshot, s.world, bytes, size);
    run(&s, 5);
    sight now = stage_look(&s);
    for (size_t at = 0; at < size; at += at < 200 ? 1 : 397) {
        bytes[at] ^= (char)(1 << at % 7);
        assert_fails(SUP_ERROR_BAD_DATA, "snapshot", sup_world_restore, s.world, bytes, size,
                     SUP_RESTORE_ALL);
        bytes[at] ^= (char)(1 << at % 7);
        assert_fails(SUP_ERROR_BAD_DATA, "cut short", sup_world_restore, s.world, bytes, at,
                     SUP_RESTORE_ALL);
    }
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "snapshot is null", sup_world_restore, s.world, NULL,
                 size, SUP_RESTORE_ALL);
    assert_looks(&s, now);
    assert_ok(sup_world_restore, s.world, bytes, size + 8, SUP_RESTORE_ALL);
    assert_looks(&s, then);
    free(room);
    stage_free(&s);
}

TEST(another_world_takes_the_memory_that_it_lacks_or_changes_nothing) {
    stage s = stage_make(STAGE_PARADE, NULL);
    assert_ok(sup_emitter_emit, s.world, s.emitters[0], 3000);
    assert_ok(sup_soft_body_set, s.world, s.bodies[0], "self_collision", 1);
    run(&s, 3);
    saved snapshot = save(s.world);
    run(&s, 3);
    int failures = 0;
    for (sup_status status = SUP_ERROR_OUT_OF_MEMORY; status != SUP_OK; failures++) {
        ledger book = {0};
        stage twin = stage_make(STAGE_PARADE, &book);
        sight fresh = stage_look(&twin);
        book.fail_at = book.calls + 1 + failures;
        status =
            sup_world_restore(twin.world, snapshot.bytes, snapshot.size, SUP_RESTORE_ALL, NULL);
        book.fail_at = 0;
        assert_true(status == SUP_OK || status == SUP_ERROR_OUT_OF_MEMORY);
        run(&twin, status == SUP_OK ? 3 : 0);
        assert_looks(&twin, status == SUP_OK ? stage_look(&s) : fresh);
        stage_free(&twin);
        assert_int_equal(book.held, 0);
    }
    assert_above(failures, 3);
    free(snapshot.bytes);
    stage_free(&s);
}

TEST(its_size_follows_the_particles_that_live_and_not_their_room) {
    stage s = stage_make(STAGE_BEDROOM, NULL);
    sup_emitter_def def = sup_emitter_def_default();
    def.rate = 0;
    def.max_particles = 100000;
    size_t without = sup_world_snapshot_size(s.world);
    assert_ok(sup_emitter_create, s.world, &def, &s.emitters[0]);
    assert_below((double)(sup_world_snapshot_size(s.world) - without), 3000);
    run(&s, 1);
    size_t empty = sup_world_snapshot_size(s.world);
    assert_ok(sup_emitter_emit, s.world, s.emitters[0], 10000);
    run(&s, 1);
    assert_near((double)(sup_world_snapshot_size(s.world) - empty), 40 * 10000, 4000);
    stage_free(&s);
}

TEST(a_jiggle_on_the_gpu_drops_the_passes_of_the_future) {
    stage s = stage_make(STAGE_BEDROOM, NULL);
    sup_texture_layout_def def = sup_texture_layout_def_default();
    def.vertex_count = 24;
    sup_texture_layout *layout;
    assert_ok(sup_texture_layout_create, &def, &layout);
    assert_ok(sup_jiggle_move_to_gpu, s.world, s.jiggles[0], layout);
    saved snapshot = save(s.world);
    run(&s, 4);
    restore(&s, snapshot, SUP_RESTORE_ALL);
    sup_jiggle_passes passes = {.size = sizeof passes};
    assert_ok(sup_jiggle_take_passes, s.world, s.jiggles[0], &passes);
    assert_int_equal(passes.step_count, 1); // the one that starts it again
    free(snapshot.bytes);
    sup_texture_layout_destroy(layout);
    stage_free(&s);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(restoring_and_running_on_is_the_same_as_never_stopping),
        cmocka_unit_test(tears_and_breaks_are_undone_and_done_again_without_allocating),
        cmocka_unit_test(two_ways_of_tearing_never_share_a_topology_version),
        cmocka_unit_test(what_slept_sleeps_on_and_still_weighs_on_the_floor),
        cmocka_unit_test(kept_settings_act_as_if_changed_at_the_time_of_the_snapshot),
        cmocka_unit_test(a_clip_made_since_is_kept_or_refused),
        cmocka_unit_test(objects_made_since_must_go_and_can_then_be_made_again_to_the_bit),
        cmocka_unit_test(a_world_with_another_mesh_of_the_same_size_refuses_it),
        cmocka_unit_test(a_cut_or_damaged_snapshot_is_refused_and_changes_nothing),
        cmocka_unit_test(another_world_takes_the_memory_that_it_lacks_or_changes_nothing),
        cmocka_unit_test(its_size_follows_the_particles_that_live_and_not_their_room),
        cmocka_unit_test(a_jiggle_on_the_gpu_drops_the_passes_of_the_future),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
