// Levels of detail of bodies, chains and emitters.
#include "jet.h"
#include "ledger.h"
#include "sleepers.h"
#include "tassel.h"

#define EASING (32 * STEP)

static rig curtain(void) {
    rig r = rig_make(grid_mesh(8, 8, 1, 1), SUP_MATERIAL_COTTON);
    r.def.pin = &first_row;
    r.def.transform.rotation = sup_quat_from_euler(v3(80, 0, 0));
    r.def.substeps = 16;
    r.def.can_sleep = false;
    return r;
}

TEST(a_body_takes_from_all_to_a_quarter_of_its_substeps) {
    rig r = curtain();
    r.def.detail = 0.5F;
    rig_start(&r);
    assert_int_equal(rig_stats(&r).substeps, 10);
    const float levels[][2] = {{1, 16}, {0, 4}, {1.0F / 3, 8}};
    for (size_t i = 0; i < COUNT_OF(levels); i++) {
        rig_set(&r, "detail", levels[i][0]);
        rig_run(&r, EASING);
        assert_int_equal(rig_stats(&r).substeps, levels[i][1]);
    }
    rig_free(&r);
}

TEST(switching_in_any_frame_gives_no_kick_and_allocates_nothing) {
    rig r = curtain(), twin = curtain();
    ledger book = {0};
    sup_world_def def = sup_world_def_default();
    def.allocator = ledger_allocator(&book);
    sup_world_destroy(r.world);
    assert_ok(sup_world_create, &def, &r.world);
    rig_start(&r);
    rig_start(&twin);
    long calls = book.calls;
    uint64_t seed = 1;
    uint32_t switches = 0;
    for (int frame = 0; frame < 240; frame++) {
        uint32_t substeps = rig_stats(&r).substeps;
        rig_set(&r, "detail", (float)(random_between(&seed, 0, 1) > 0.5));
        rig_update(&r, STEP);
        rig_update(&twin, STEP);
        switches += rig_stats(&r).substeps != substeps;
        assert_below(largest_gap(r.points, twin.points, 64), 0.005);
        assert_near(rig_speed(&r), rig_speed(&twin), 0.01);
    }
    assert_above(switches, 15);
    assert_int_equal(book.calls, calls);
    rig_free(&r);
    rig_free(&twin);
}

TEST(a_crowd_that_switches_at_once_takes_turns) {
    rig crowd[16];
    uint32_t last = 0;
    for (int i = 0; i < 16; i++) {
        crowd[i] = curtain();
        crowd[i].def.transform.position.x = 3 * i;
        if (i > 0)
            rig_join(&crowd[i], crowd);
        rig_start(&crowd[i]);
        rig_set(&crowd[i], "detail", 0.75F);
    }
    for (int step = 0; step < 8; step++) {
        uint32_t switched = 0;
        rig_update(crowd, STEP);
        for (int i = 0; i < 16; i++)
            switched += rig_stats(&crowd[i]).substeps < 16;
        assert_int_equal(switched, last + 2);
        last = switched;
    }
    for (int i = 0; i < 16; i++)
        rig_free(&crowd[i]);
}

TEST(a_balloon_keeps_its_size) {
    float volumes[2];
    for (int detail = 0; detail < 2; detail++) {
        rig r = rig_make(icosphere_mesh(2, 0.3F), SUP_MATERIAL_BALLOON);
        r.def.detail = (float)detail;
        r.def.pressure = 2000;
        r.def.gravity_scale = 0;
        rig_start(&r);
        rig_run(&r, 1);
        volumes[detail] = rig_stats(&r).volume_ratio;
        rig_free(&r);
    }
    assert_above(volumes[1], 1.05);
    assert_near(volumes[0], volumes[1], 0.03 * volumes[1]);
}

TEST(what_can_tear_keeps_its_substeps) {
    rig r = curtain();
    r.def.tear = 1.05F;
    r.def.detail = 0;
    rig_start(&r);
    assert_int_equal(rig_stats(&r).substeps, 16);
    rig_free(&r);
}

// Two squares of one body, the upper one dropped on the lower, which is pinned or lies on a floor.
static double height_of_upper_square(float detail, bool is_pinned) {
    test_mesh mesh = mesh_with_room(8, 2);
    for (uint32_t v = 0; v < 8; v++) {
        float half = v < 4 ? 0.5F : 0.2F;
        mesh_add_vertex(&mesh, v & 1 ? half : -half, v < 4 ? 0 : 0.1F, v & 2 ? half : -half);
    }
    ADD_FACE(&mesh, 0, 2, 3, 1);
    ADD_FACE(&mesh, 4, 6, 7, 5);
    rig r = rig_make(mesh, SUP_MATERIAL_LEATHER);
    r.def.pin = is_pinned ? VERTICES(0, 1, 2, 3) : NULL;
    if (!is_pinned)
        rig_add_floor(&r, 0.5F);
    r.def.self_collision = true;
    r.def.detail = detail;
    rig_start(&r);
    rig_run(&r, 0.5);
    double height = r.points[4].y - r.points[0].y;
    rig_free(&r);
    return height;
}

TEST(self_collision_ends_under_a_quarter_for_what_is_pinned) {
    assert_between(height_of_upper_square(0.25F, true), 0.003, 0.01);
    assert_between(height_of_upper_square(0, false), 0.003, 0.01);
    assert_below(height_of_upper_square(0.24F, true), -0.1);
}

TEST(less_detail_lets_a_body_sleep_on) {
    rig r = crate_at(0, 0);
    r.def.substeps = 8;
    rig_add_floor(&r, 0.5F);
    rig_start(&r);
    assert_true(rig_sleeps_within(&r, 2));
    rig_set(&r, "detail", 0);
    rig_run(&r, EASING);
    assert_true(rig_sleeps(&r));
    assert_ok(sup_soft_body_wake, r.world, r.body);
    rig_run(&r, EASING);
    assert_int_equal(rig_stats(&r).substeps, 2);
    rig_free(&r);
}

TEST(a_chain_swings_much_the_same_with_one_substep_for_four) {
    tassel *full = tassel_of_five(), *cheap = tassel_of_five();
    tassel_start(full);
    tassel_start(cheap);
    tassel_set_gravity(full, v3(9, -9, 0));
    tassel_set_gravity(cheap, v3(9, -9, 0));
    for (int frame = 0; frame < 90; frame++) {
        bool saves = frame % 30 < 20;
        tassel_set(cheap, "detail", saves ? 0 : 1);
        tassel_update(full, STEP);
        tassel_update(cheap, STEP);
        assert_int_equal(tassel_stats(cheap).substeps, saves ? 1 : 4);
        assert_v3_near(cheap->tips[4], full->tips[4], 0.02);
    }
    assert_above(full->tips[4].x, 0.05);
    tassel_free(full);
    tassel_free(cheap);
}

TEST(an_emitter_gives_its_share_of_births_and_keeps_those_alive) {
    jet j = jet_make(NULL, 10);
    j.def.rate = 100;
    j.def.rate_per_metre = 1000;
    j.def.detail = 0.3F;
    jet_start(&j);
    jet_run(&j, 1);
    assert_int_equal(j.count, 3 + 30);
    jet_move(&j, sup_transform_at(0.1, 0, 0));
    jet_run(&j, 1);
    assert_int_equal(j.count, 3 + 60 + 30);
    assert_ok(sup_emitter_set, j.world, j.emitter, "detail", 0);
    jet_run(&j, 1);
    assert_int_equal(j.count, 93);
    assert_ok(sup_emitter_set, j.world, j.emitter, "detail", 1);
    jet_run(&j, 1);
    assert_int_equal(j.count, 193);
    jet_free(&j);
}

TEST(so_does_one_that_others_spawn_into) {
    for (int trails = 0; trails < 2; trails++) {
        jet parent = jet_make(NULL, 2000), child = jet_beside(&parent, 0);
        child.def.detail = 0.25F;
        jet_start(&child);
        parent.def.life = ONLY(0.1F);
        parent.def.events = &(sup_particle_event){
            .spawn = {child.emitter, .count = trails ? 0 : 2, .rate = trails ? 20 : 0}};
        parent.def.event_count = 1;
        jet_start(&parent);
        jet_run(&child, 0.2);
        assert_near(child.count, 1000, 70); // three standard deviations
        jet_free(&child);
        jet_free(&parent);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_takes_from_all_to_a_quarter_of_its_substeps),
        cmocka_unit_test(switching_in_any_frame_gives_no_kick_and_allocates_nothing),
        cmocka_unit_test(a_crowd_that_switches_at_once_takes_turns),
        cmocka_unit_test(a_balloon_keeps_its_size),
        cmocka_unit_test(what_can_tear_keeps_its_substeps),
        cmocka_unit_test(self_collision_ends_under_a_quarter_for_what_is_pinned),
        cmocka_unit_test(less_detail_lets_a_body_sleep_on),
        cmocka_unit_test(a_chain_swings_much_the_same_with_one_substep_for_four),
        cmocka_unit_test(an_emitter_gives_its_share_of_births_and_keeps_those_alive),
        cmocka_unit_test(so_does_one_that_others_spawn_into)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
