// Whatever can move a sleeping body wakes it, and it goes on as one that never slept.
#include "sleepers.h"

enum { SIDE = 4, POINTS = SIDE * SIDE, CORNER = POINTS - 1 };

// A skinned sheet, pinned along one side, lies on a table. The far side hangs from a connector.
typedef struct stage {
    rig r;
    sup_node node, joint;
    sup_collider table;
    sup_force_field field;
    sup_connector cord;
    sup_vec3 shrunk[POINTS], table_points[4];
} stage;

static void make_skin(stage *s) {
    sup_node_def node = sup_node_def_default();
    assert_ok(sup_node_create, s->r.world, &node, &s->node);
    node.parent = s->node;
    assert_ok(sup_node_create, s->r.world, &node, &s->joint);
    sup_matrix bind = sup_matrix_identity();
    sup_skin_def skin = sup_skin_def_default();
    skin.mesh = &(sup_skinned_mesh){POINTS, .positions = {&s->r.mesh.positions->x, 0}};
    skin.node = s->r.def.node = s->node;
    skin.joint_count = 1;
    skin.joints = &s->joint;
    skin.inverse_binds = &bind;
    assert_ok(sup_skin_create, s->r.world, &skin, &s->r.def.skin.source);
}

static void make_table(stage *s) {
    test_mesh top = grid_mesh(2, 2, 2, 2);
    sup_collider_def table = shape_def(SUP_COLLIDER_MESH);
    table.mesh = &top.view;
    table.deforms = true;
    table.transform = sup_transform_at(-0.5, -0.1, -0.5);
    s->table = add_collider(s->r.world, &table);
    memcpy(s->table_points, top.positions, sizeof s->table_points);
    mesh_free(&top);
}

static void set_stage(stage *s, bool can_sleep) {
    s->r = rig_make(grid_mesh(SIDE, SIDE, 1, 1), SUP_MATERIAL_COTTON);
    for (uint32_t v = 0; v < POINTS; v++)
        s->shrunk[v] = v3_scale(s->r.mesh.positions[v], 0.8F);
    make_skin(s);
    make_table(s);
    sup_force_field_def field = sup_force_field_def_default();
    field.strength = 1;
    assert_ok(sup_force_field_create, s->r.world, &field, &s->field);
    s->r.def.pin = &first_row;
    s->r.def.drag = 8;
    s->r.def.can_sleep = can_sleep;
    s->r.def.rest_shapes = &(sup_rest_shape){POINTS, .positions = {&s->shrunk->x, 0}};
    s->r.def.rest_shape_count = 1;
    rig_start(&s->r);
    sup_connector_def cord = sup_connector_def_default();
    cord.body = s->r.body;
    cord.vertices = VERTICES(CORNER);
    assert_ok(sup_connector_create, s->r.world, &cord, &s->cord);
    rig_run(&s->r, 4);
    assert_int_equal(rig_sleeps(&s->r), can_sleep);
}

// Each is a function that disturbs a stage.
#define CAUSES(CAUSE)                                                                              \
    CAUSE(collider_moves, sup_collider_set_transform, s->table, &AT(-0.5, -0.05, -0.5))            \
    CAUSE(collider_jumps, sup_collider_teleport, s->table, &AT(-0.5, -0.2, -0.5))                  \
    CAUSE(collider_goes, sup_collider_destroy, s->table)                                           \
    CAUSE(collider_changes_layer, sup_collider_set_collides_with, s->table, 0)                     \
    CAUSE(gravity_turns, sup_world_bind, &(sup_binding){"gravity", .to.constant = {0, 9.81F, 0}})  \
    CAUSE(wind_rises, sup_world_bind, &(sup_binding){"wind.velocity", .to.constant = {0, 6, 0}})   \
    CAUSE(gusts_begin, sup_world_bind, &(sup_binding){"wind.turbulence", .to.constant = {9}})      \
    CAUSE(field_grows, sup_force_field_set, s->field, "strength", 20)                              \
    CAUSE(node_moves, sup_node_set_transform, s->node, &AT(0, 0.05, 0))                            \
    CAUSE(node_jumps, sup_node_teleport, s->node, &AT(0, 0.05, 0))                                 \
    CAUSE(joint_moves, sup_node_set_transform, s->joint, &AT(0, 0.05, 0))                          \
    CAUSE(pins_move, sup_soft_body_set_transform, s->r.body, &AT(0, 0.05, 0))                      \
    CAUSE(pins_go, sup_soft_body_set_pin, s->r.body, NULL)                                         \
    CAUSE(masses_change, sup_soft_body_set_mass_map, s->r.body, VERTICES(5, 6, 9, 10))             \
    CAUSE(number_is_set, sup_soft_body_set, s->r.body, "thickness", 0.05F)                         \
    CAUSE(number_is_bound, sup_soft_body_bind, s->r.body,                                          \
          &(sup_binding){"rest_length", .to.constant = {0.8F}})                                    \
    CAUSE(rest_shape_blends, sup_soft_body_set_rest_weight, s->r.body, 0, 1)                       \
    CAUSE(impulse, sup_soft_body_apply_impulse, s->r.body, v3(0, 0.3F, 0))                         \
    CAUSE(impulse_at_point, sup_soft_body_apply_impulse_at_point, s->r.body,                       \
          (sup_dvec3){0.3, 0, 0.6}, 0.5F, v3(0, 0.2F, 0))                                          \
    CAUSE(connector_moves, sup_connector_set_transform, s->cord, &AT(0, 0.05, 0))                  \
    CAUSE(connector_softens, sup_connector_set, s->cord, "frequency", 0.1F)                        \
    CAUSE(connector_breaks, sup_connector_set, s->cord, "break_force", 1e-3F)                      \
    CAUSE(connector_lets_go, sup_connector_set, s->cord, "release", 0)                             \
    CAUSE(connector_goes, sup_connector_destroy, s->cord)                                          \
    CAUSE(reset, sup_soft_body_reset, s->r.body)

#define AT(x, y, z)                                                                                \
    (sup_transform) {                                                                              \
        {x, y, z}, {0, 0, 0, 1}, {                                                                 \
            1, 1, 1                                                                                \
        }                                                                                          \
    }
#define DEFINE(name, call, ...)                                                                    \
    static void name(stage *s) {                                                                   \
        assert_ok(call, s->r.world, __VA_ARGS__);                                                  \
    }
CAUSES(DEFINE)

static void collider_appears(stage *s) {
    sup_collider_def ball = shape_def(SUP_COLLIDER_SPHERE);
    ball.transform = sup_transform_at(0.33, -0.55, 0.66);
    add_collider(s->r.world, &ball);
}

static void collider_deforms(stage *s) {
    s->table_points[2].y = 0.1F;
    assert_ok(sup_collider_set_positions, s->r.world, s->table,
              (sup_array){&s->table_points->x, 0});
}

static void field_appears(stage *s) {
    sup_force_field_def field = sup_force_field_def_default();
    field.strength = 20;
    assert_ok(sup_force_field_create, s->r.world, &field, &s->field);
}

static void connector_is_made(stage *s) {
    sup_connector_def cord = sup_connector_def_default();
    cord.body = s->r.body;
    cord.vertices = VERTICES(CORNER - SIDE + 1);
    assert_ok(sup_connector_create, s->r.world, &cord, &s->cord);
    assert_ok(sup_connector_set_transform, s->r.world, s->cord, &AT(0, 0.05, 0));
}

static void grab_pulls(stage *s) {
    sup_grab_def def = sup_grab_def_default();
    sup_grab grab;
    def.body = s->r.body;
    def.vertex = CORNER - SIDE + 1;
    assert_ok(sup_grab_create, s->r.world, &def, &grab);
    assert_ok(sup_grab_set_target, s->r.world, grab, (sup_dvec3){0, 0, 0.95});
}

#define LIST(name, ...) {#name, name},

static const struct {
    const char *name;
    void (*disturb)(stage *s);
} causes[] = {CAUSES(LIST) LIST(collider_appears, ) LIST(collider_deforms, ) LIST(field_appears, )
                  LIST(connector_is_made, ) LIST(grab_pulls, )};

TEST(each_cause_wakes_it_in_the_next_step_and_it_moves_as_its_sleepless_twin) {
    for (size_t i = 0; i < COUNT_OF(causes); i++) {
        stage s, twin;
        sup_vec3 rest[POINTS];
        set_stage(&s, true);
        set_stage(&twin, false);
        memcpy(rest, s.r.points, sizeof rest);
        causes[i].disturb(&s);
        causes[i].disturb(&twin);
        float moved = 0, apart = 0;
        for (int frame = 0; frame < 10; frame++) {
            rig_update(&s.r, STEP);
            rig_update(&twin.r, STEP);
            if (rig_sleeps(&s.r))
                fail_msg("%s: it sleeps on", causes[i].name);
            moved = max_f(largest_gap(s.r.points, rest, POINTS), moved);
            apart = max_f(largest_gap(s.r.points, twin.r.points, POINTS), apart);
        }
        if (!(moved > 0.01 && apart < 1e-3))
            fail_msg("%s: it moved %g m, and is %g m from its twin", causes[i].name, moved, apart);
        rig_free(&s.r);
        rig_free(&twin.r);
    }
}

TEST(what_changes_nothing_for_it_lets_it_sleep) {
    stage s;
    set_stage(&s, true);
    sup_collider_def ball = shape_def(SUP_COLLIDER_SPHERE);
    ball.transform = sup_transform_at(3, 0, 0);
    sup_collider far = add_collider(s.r.world, &ball);
    for (int frame = 0; frame < 20; frame++) {
        assert_ok(sup_collider_set_transform, s.r.world, far, &AT(3, 0.01 * frame, 0));
        assert_ok(sup_node_set_transform, s.r.world, s.joint, &AT(0, 0, 0));
        rig_set(&s.r, "drag", 8);
        rig_set(&s.r, "detail", 1 - 0.001F * (float)frame);
        rig_update(&s.r, 1.0 / 45);
        assert_true(rig_stats(&s.r).asleep);
    }
    assert_ok(sup_world_shift_origin, s.r.world, (sup_dvec3){1024, 0, 0});
    rig_update(&s.r, STEP);
    assert_true(rig_sleeps(&s.r));
    rig_free(&s.r);
}

TEST(it_is_not_said_to_sleep_once_its_pose_has_moved_between_steps) {
    void (*const moves[])(stage *) = {node_moves, joint_moves};
    for (size_t i = 0; i < COUNT_OF(moves); i++) {
        stage s;
        set_stage(&s, true);
        moves[i](&s);
        rig_update(&s.r, STEP / 4);
        assert_false(rig_sleeps(&s.r));
        rig_free(&s.r);
    }
}

TEST(a_call_wakes_it_for_a_second_and_a_switch_for_good) {
    rig r = crate_at(0, 0);
    rig_add_floor(&r, 0.5F);
    rig_start(&r);
    assert_true(rig_sleeps_within(&r, 2));
    assert_ok(sup_soft_body_wake, r.world, r.body);
    assert_false(rig_sleeps_within(&r, 1));
    assert_true(rig_sleeps_within(&r, 1));
    rig_set(&r, "can_sleep", 0);
    rig_update(&r, STEP);
    assert_false(rig_sleeps_within(&r, 5));
    assert_fails(SUP_ERROR_STALE_HANDLE, "soft body", sup_soft_body_wake, r.world,
                 (sup_soft_body){0});
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "asleep", sup_soft_body_is_asleep, r.world, r.body,
                 NULL);
    rig_free(&r);
}

TEST(keys_wake_it_when_they_begin_to_change) {
    rig r = crate_at(0, 0);
    rig_add_floor(&r, 0.5F);
    r.def.bindings = &(sup_binding){
        "gravity_scale",
        .to.keys = {.count = 2, .times = (float[]){3, 3.01F}, .values = (float[]){1, -1}}};
    r.def.binding_count = 1;
    rig_start(&r);
    assert_true(rig_sleeps_within(&r, 2));
    rig_run(&r, 4 - sup_world_time(r.world));
    assert_near(rig_stats(&r).velocity.y, G, 0.2);
    rig_free(&r);
}

TEST(a_slope_that_turns_slippery_lets_it_slide) {
    rig r = crate_at(0, 0);
    sup_collider floor = rig_add_floor(&r, 0.5F);
    rig_set_gravity(&r, 2, -9, 0);
    rig_start(&r);
    assert_true(rig_sleeps_within(&r, 3));
    assert_ok(sup_collider_set, r.world, floor, "friction", 0);
    rig_run(&r, 1);
    assert_near(rig_stats(&r).velocity.x, 2, 0.02);
    rig_free(&r);
}

TEST(a_body_that_is_thrown_at_it_gives_it_momentum) {
    rig r = crate_at(0, 0), thrown = crate_at(-1, 0);
    rig_add_floor(&r, 0);
    rig_start(&r);
    assert_true(rig_sleeps_within(&r, 2));
    rig_join(&thrown, &r);
    thrown.def.velocity = v3(4, 0, 0);
    rig_start(&thrown);
    rig_run(&r, 0.1);
    assert_true(rig_sleeps(&r));
    rig_run(&r, 0.4);
    assert_near(rig_stats(&r).velocity.x, 2, 0.1);
    assert_near(rig_stats(&r).velocity.x + rig_stats(&thrown).velocity.x, 4, 0.01);
    rig_free(&r);
    rig_free(&thrown);
}

TEST(it_falls_when_the_body_under_it_is_destroyed_or_suspended) {
    for (int suspends = 0; suspends < 2; suspends++) {
        rig base = crate_at(0, 0), top = crate_at(0, 0.205);
        rig_join(&top, &base);
        rig_add_floor(&base, 0.5F);
        rig_start(&base);
        rig_start(&top);
        assert_true(rig_sleeps_within(&top, 3));
        assert_true(rig_sleeps(&base));
        if (suspends)
            assert_ok(sup_soft_body_set_suspended, base.world, base.body, true);
        else
            assert_ok(sup_soft_body_destroy, base.world, base.body);
        rig_run(&top, 0.1);
        assert_near(rig_stats(&top).velocity.y, -0.1 * G, 0.02);
        rig_free(&base);
        rig_free(&top);
    }
}

TEST(tied_bodies_sleep_and_wake_together) {
    rig one = crate_at(0, 0), other = crate_at(1, 0);
    rig_join(&other, &one);
    rig_add_floor(&one, 0.1F);
    rig_start(&one);
    rig_start(&other);
    sup_connector_def def = sup_connector_def_default();
    def.body = one.body;
    def.to.body = other.body;
    assert_ok(sup_connector_create, one.world, &def, &(sup_connector){0});
    assert_true(rig_sleeps_within(&one, 3));
    assert_true(rig_sleeps(&other));
    assert_ok(sup_soft_body_apply_impulse, one.world, other.body, v3(2, 0, 0));
    rig_run(&one, 0.1);
    assert_false(rig_sleeps(&one));
    assert_above(rig_stats(&one).velocity.x, 0.6);
    rig_free(&one);
    rig_free(&other);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_cause_wakes_it_in_the_next_step_and_it_moves_as_its_sleepless_twin),
        cmocka_unit_test(what_changes_nothing_for_it_lets_it_sleep),
        cmocka_unit_test(it_is_not_said_to_sleep_once_its_pose_has_moved_between_steps),
        cmocka_unit_test(a_call_wakes_it_for_a_second_and_a_switch_for_good),
        cmocka_unit_test(keys_wake_it_when_they_begin_to_change),
        cmocka_unit_test(a_slope_that_turns_slippery_lets_it_slide),
        cmocka_unit_test(a_body_that_is_thrown_at_it_gives_it_momentum),
        cmocka_unit_test(it_falls_when_the_body_under_it_is_destroyed_or_suspended),
        cmocka_unit_test(tied_bodies_sleep_and_wake_together)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
