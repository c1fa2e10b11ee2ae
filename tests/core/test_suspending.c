// Suspending and resuming a running character.
#include "tassel.h"
#include "walker.h"

static const double updates[] = {1.0 / 144, STEP, 1.0 / 24};

static void suspend(const walker *w, sup_node node, bool suspended) {
    assert_ok(sup_node_set_suspended, w->world, node, suspended);
}

static void shake(walker *w, double z) {
    for (int frame = 1; frame <= 20; frame++)
        walker_update(w, sup_transform_at(0.3 * sin(frame * SUP_PI / 10), 0, z), STEP);
}

// Goes along Z for a time. Returns the largest gap from the pose.
static float travel(walker *w, double *z, double speed, double seconds, double dt) {
    float largest = 0;
    for (long frames = lround(seconds / dt); frames > 0; frames--) {
        walker_update(w, sup_transform_at(0, 0, *z += speed * dt), dt);
        largest = max_f(walker_gap_from_pose(w), largest);
    }
    return largest;
}

TEST(after_10_m_in_2_s_it_runs_on_from_its_pose_and_feels_the_next_stop) {
    for (int i = 0; i < WALKER_INERTIAS * (int)COUNT_OF(updates); i++) {
        double dt = updates[i / WALKER_INERTIAS], z = 0;
        walker w = walker_make(sup_transform_identity(), walker_inertia(i % WALKER_INERTIAS));
        shake(&w, z);
        assert_above(walker_gap_from_pose(&w), 0.05);
        suspend(&w, w.root, true);
        walker_bow(&w, 40);
        assert_below(travel(&w, &z, 5, 1, dt), 1e-5);
        walker_bow(&w, 0);
        assert_below(travel(&w, &z, 5, 1, dt), 1e-5);
        suspend(&w, w.root, false);
        assert_below(travel(&w, &z, 5, 0.5, dt), 0.01);
        assert_above(travel(&w, &z, 0, 0.25, dt), 0.05);
        walker_free(&w);
    }
}

TEST(a_host_may_leave_the_whole_move_to_the_frame_in_which_it_resumes) {
    for (int i = 0; i < 2 * WALKER_INERTIAS * (int)COUNT_OF(updates); i++) {
        double dt = updates[i / 2 / WALKER_INERTIAS], z = 0;
        walker w = walker_make(sup_transform_identity(), walker_inertia(i / 2 % WALKER_INERTIAS));
        shake(&w, z);
        suspend(&w, w.root, true);
        travel(&w, &z, 0, i % 2 ? 2 : 0, dt);
        suspend(&w, w.root, false);
        z = 10;
        assert_below(travel(&w, &z, 0, 0.25, dt), 0.01);
        shake(&w, z);
        assert_above(walker_gap_from_pose(&w), 0.05);
        walker_free(&w);
    }
}

TEST(a_suspended_character_is_not_simulated_and_leaves_its_neighbour_alone) {
    walker alone = walker_make(sup_transform_identity(), walker_inertia(0));
    walker w = walker_make(sup_transform_identity(), walker_inertia(0));
    walker other =
        walker_join(w.world, (sup_node){0}, sup_transform_at(5, 0, 0), walker_inertia(0));
    walker_bow(&other, 60);
    suspend(&other, other.root, true);
    shake(&alone, 0);
    shake(&w, 0);
    assert_memory_equal(w.points, alone.points, sizeof w.points);
    sup_soft_body_stats stats = {.size = sizeof stats};
    assert_ok(sup_soft_body_get_stats, w.world, other.rope, &stats);
    assert_near(stats.kinetic_energy, 0, 0);
    walker_free(&alone);
    walker_free(&w);
}

TEST(it_runs_only_while_nothing_above_it_is_suspended) {
    walker w = walker_make(sup_transform_identity(), walker_inertia(0));
    const sup_vec3 *hem = &w.points[CAPE_POINTS - 1],
                   *tip = &w.points[CAPE_POINTS + ROPE_POINTS - 1];
    sup_vec3 hem_at_rest = *hem, tip_at_rest = *tip;
    assert_ok(sup_soft_body_set_suspended, w.world, w.rope, true);
    suspend(&w, w.root, true);
    assert_ok(sup_soft_body_set_suspended, w.world, w.cape, false);
    shake(&w, 0);
    assert_below(walker_gap_from_pose(&w), 1e-5);

    walker late = walker_join(w.world, w.root, sup_transform_at(3, 0, 0), walker_inertia(0));
    shake(&late, 0);
    assert_below(walker_gap_from_pose(&late), 1e-5);

    suspend(&w, w.root, false);
    shake(&w, 0);
    assert_above(v3_distance(*hem, hem_at_rest), 0.05);
    assert_v3_near(*tip, tip_at_rest, 1e-5);
    assert_ok(sup_soft_body_set_suspended, w.world, w.rope, false);
    shake(&w, 0);
    assert_above(v3_distance(*tip, tip_at_rest), 0.05);
    assert_fails(SUP_ERROR_STALE_HANDLE, "node", sup_node_set_suspended, w.world, (sup_node){0},
                 true);
    walker_free(&w);
}

TEST(a_suspended_chain_shows_its_animation_and_resumes_as_a_new_one) {
    for (size_t i = 0; i < COUNT_OF(updates); i++) {
        walker w = walker_make(sup_transform_identity(), walker_inertia(0));
        walker fresh = walker_make(sup_transform_identity(), walker_inertia(0));
        shake(&w, 0);
        assert_ok(sup_chain_set_suspended, w.world, w.tail, true);
        assert_ok(sup_chain_set_suspended, w.world, w.hair, true);
        shake(&w, 0);
        assert_below(
            largest_gap(w.points + FIRST_OF_TAIL, fresh.points + FIRST_OF_TAIL, 2 * JOINTS), 1e-6);

        sup_transform joint = sup_transform_at(0, -0.1, 0);
        joint.rotation = sup_quat_from_euler(v3(0, 0, 30));
        sup_quat read[JOINTS];
        assert_ok(sup_node_set_transform, w.world, w.tail_nodes[2], &joint);
        walker_update(&w, sup_transform_identity(), STEP);
        assert_ok(sup_chain_read, w.world, w.tail, ((sup_buffer){&read->x, 0}));
        assert_near(read[2].z, joint.rotation.z, 1e-6);
        joint = sup_transform_at(0, -0.1, 0);
        assert_ok(sup_node_set_transform, w.world, w.tail_nodes[2], &joint);
        double z = 0, fresh_z = 0;
        travel(&w, &z, 0, 0.25, STEP);

        assert_ok(sup_chain_set_suspended, w.world, w.tail, false);
        assert_ok(sup_chain_set_suspended, w.world, w.hair, false);
        travel(&w, &z, 0, 1.0 / 12, updates[i]);
        travel(&w, &z, 1, 0.25, updates[i]);
        travel(&fresh, &fresh_z, 1, 0.25, updates[i]);
        assert_below(
            largest_gap(w.points + FIRST_OF_TAIL, fresh.points + FIRST_OF_TAIL, 2 * JOINTS), 1e-4);
        walker_free(&w);
        walker_free(&fresh);
    }
}

TEST(a_suspended_chain_takes_no_step_however_many_an_update_has) {
    tassel *t = tassel_of_five();
    t->rider.routes[ROOT].sway = 0.5F;
    tassel_start(t);
    assert_ok(sup_chain_set_suspended, t->world, t->chain, true);
    for (int frame = 0; frame < 10; frame++) {
        tassel_update(t, 4 * STEP);
        assert_below(largest_gap(t->tips, t->first_tips, 5), 1e-6);
        assert_int_equal(tassel_stats(t).substeps, 0);
    }
    tassel_free(t);
}

TEST(resuming_what_runs_changes_no_bit) {
    uint64_t hashes[2];
    for (int resumes = 0; resumes < 2; resumes++) {
        walker w = walker_make(sup_transform_identity(), walker_inertia(1));
        shake(&w, 0);
        if (resumes)
            suspend(&w, w.root, false);
        shake(&w, 0);
        hashes[resumes] = sup_world_hash(w.world);
        walker_free(&w);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_10_m_in_2_s_it_runs_on_from_its_pose_and_feels_the_next_stop),
        cmocka_unit_test(a_host_may_leave_the_whole_move_to_the_frame_in_which_it_resumes),
        cmocka_unit_test(a_suspended_character_is_not_simulated_and_leaves_its_neighbour_alone),
        cmocka_unit_test(it_runs_only_while_nothing_above_it_is_suspended),
        cmocka_unit_test(a_suspended_chain_shows_its_animation_and_resumes_as_a_new_one),
        cmocka_unit_test(a_suspended_chain_takes_no_step_however_many_an_update_has),
        cmocka_unit_test(resuming_what_runs_changes_no_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
