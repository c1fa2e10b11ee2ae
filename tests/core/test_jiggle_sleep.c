// A jiggle at rest is not stepped, and nothing shows it.
#include "jelly.h"
#include "jiggle/jiggle.h"
#include "world/world.h"

enum { MOVE, JOINT, GRAVITY, SET, TELEPORT, CAUSES };

static sup_jiggle_sleep *sleep_of(const jelly *j) {
    sup_live_jiggle *jiggle = sup_registry_find(&j->world->jiggles, j->jiggle.id);
    return jiggle->sleep;
}

static void set_gravity(const jelly *j, float y) {
    assert_ok(sup_world_bind, j->world, &(sup_binding){"gravity", .to.constant = {0, y, 0}});
}

// On a skin with one joint. It feels no gravity yet.
static jelly *make(int cause, sup_node *joint) {
    jelly *j = jelly_make();
    sup_node_def node = sup_node_def_default();
    node.parent = j->def.node;
    assert_ok(sup_node_create, j->world, &node, joint);
    sup_matrix bind = sup_matrix_identity();
    sup_skin_def skin = sup_skin_def_default();
    skin.mesh = &(sup_skinned_mesh){j->count, .positions = {&j->rest->x, 0}};
    skin.node = j->def.node;
    skin.joint_count = 1;
    skin.joints = joint;
    skin.inverse_binds = &bind;
    assert_ok(sup_skin_create, j->world, &skin, &j->def.skin);
    j->def.gravity_scale = cause == GRAVITY ? 1 : 0;
    j->def.damping_ratio = 0.8F;
    set_gravity(j, cause == GRAVITY ? 0 : -9.81F);
    jelly_start(j);
    return j;
}

static void disturb(jelly *j, sup_node joint, int cause) {
    sup_transform there = sup_transform_at(0.1, 0, 0);
    if (cause == MOVE || cause == JOINT)
        assert_ok(sup_node_set_transform, j->world, cause == MOVE ? j->def.node : joint, &there);
    if (cause == GRAVITY)
        set_gravity(j, -9.81F);
    if (cause == SET)
        assert_ok(sup_jiggle_set, j->world, j->jiggle, "gravity_scale", 1);
    if (cause == TELEPORT)
        assert_ok(sup_node_teleport, j->world, j->def.node, &there);
    jelly_look(j);
}

static void run_beside(jelly *j, jelly *sleepless, int steps) {
    for (int step = 0; step < steps; step++) {
        *sleep_of(sleepless) = (sup_jiggle_sleep){0};
        assert_ok(sup_world_step, j->world, STEP);
        assert_ok(sup_world_step, sleepless->world, STEP);
        jelly_look(j);
        jelly_look(sleepless);
        assert_below(largest_gap(j->offsets, sleepless->offsets, j->count), 1e-6);
    }
}

TEST(it_sleeps_and_wakes_with_the_motion_of_one_that_is_kept_awake) {
    for (int cause = 0; cause < CAUSES; cause++) {
        sup_node joints[2];
        jelly *j = make(cause, &joints[0]), *twin = make(cause, &joints[1]);
        run_beside(j, twin, 130);
        assert_true(sleep_of(j)->is_asleep);
        disturb(j, joints[0], cause);
        disturb(twin, joints[1], cause);
        run_beside(j, twin, 3);
        assert_false(sleep_of(j)->is_asleep);
        run_beside(j, twin, 250);
        assert_true(sleep_of(j)->is_asleep);
        jelly_free(j);
        jelly_free(twin);
    }
}

TEST(a_slow_wobble_of_a_millimetre_is_not_stopped) {
    jelly *j = jelly_make();
    j->def.frequency = 0.125F; // so that trials fall at the ends of its swing
    j->def.damping_ratio = j->def.keep_length = 0;
    j->def.gravity_scale = 3e-5F;
    jelly_start(j);
    for (int step = 0; step < 1000; step++) {
        assert_ok(sup_world_step, j->world, STEP);
        assert_false(sleep_of(j)->is_asleep);
    }
    jelly_free(j);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_sleeps_and_wakes_with_the_motion_of_one_that_is_kept_awake),
        cmocka_unit_test(a_slow_wobble_of_a_millimetre_is_not_stopped)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
