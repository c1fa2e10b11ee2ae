// Scale, mirrors, distance from the origin, and starting again.
#include "rig.h"

enum { COLUMNS = 5, ROWS = 8, VERTICES = COLUMNS * ROWS };

// A cape that hangs from a shoulder of a root, and leans on a ball that the root carries.
static rig dressed(sup_transform root) {
    rig r = rig_make(grid_mesh(COLUMNS, ROWS, 0.4F, 0.7F), SUP_MATERIAL_COTTON);
    sup_node_def node = sup_node_def_default();
    node.transform = root;
    assert_ok(sup_node_create, r.world, &node, &r.def.node);
    sup_collider_def ball = sup_collider_def_default();
    ball.shape = SUP_COLLIDER_SPHERE;
    ball.node = r.def.node;
    ball.sphere.center = v3(0.3F, 0.6F, -0.2F);
    ball.sphere.radius = 0.3F;
    assert_ok(sup_collider_create, r.world, &ball, &(sup_collider){0});
    r.def.transform = sup_transform_at(0.1, 1, 0);
    r.def.pin = &first_row;
    rig_in_vacuum(&r);
    r.def.drag = 4;
    rig_start(&r);
    return r;
}

static void move_root(rig *r, sup_transform root) {
    assert_ok(sup_node_set_transform, r->world, r->def.node, &root);
}

static const sup_vec3 scales[] = {
    {0.5F, 0.5F, 0.5F}, {10, 10, 10}, {-1, 1, 1}, {1, 1, -1}, {-1, 1, -1}};

static sup_transform scaled_by(sup_vec3 scale) {
    return (sup_transform){{0, 0, 0}, {0, 0, 0, 1}, scale};
}

// As a share of the scale.
static float gap_from_scaled(const rig *r, const sup_vec3 *plain, sup_vec3 scale) {
    sup_vec3 expected[VERTICES];
    for (int v = 0; v < VERTICES; v++)
        expected[v] = v3_multiply(plain[v], scale);
    return largest_gap(r->points, expected, VERTICES) / fabsf(scale.y);
}

TEST(a_body_on_a_scaled_root_hangs_to_scale) {
    rig plain = dressed(sup_transform_identity());
    rig_run(&plain, 8);
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        rig r = dressed(scaled_by(scales[i]));
        rig_run(&r, 8);
        assert_below(gap_from_scaled(&r, plain.points, scales[i]), 0.04);
        assert_near(rig_stats(&r).mass, 0.15 * 0.28 * scales[i].y * scales[i].y, 1e-4);
        rig_free(&r);
    }
    rig_free(&plain);
}

TEST(scaling_a_running_root_gives_no_kick) {
    static const double updates[] = {1.0 / 144, STEP, 1.0 / 30};
    for (size_t i = 0; i < COUNT_OF(scales) * COUNT_OF(updates); i++) {
        sup_vec3 scale = scales[i % COUNT_OF(scales)], before[VERTICES];
        rig r = dressed(sup_transform_identity());
        rig_run(&r, 4);
        memcpy(before, r.points, sizeof before);
        move_root(&r, scaled_by(scale));
        for (int frame = 0; frame < 6; frame++) {
            rig_update(&r, updates[i / COUNT_OF(scales)]);
            assert_below(gap_from_scaled(&r, before, scale), frame == 0 ? 1e-3 : 0.01);
            assert_below(rig_speed(&r), 0.1 * fabsf(scale.y));
        }
        rig_free(&r);
    }
}

TEST(a_free_body_is_resized_where_it_is) {
    for (size_t i = 0; i < COUNT_OF(scales); i++) {
        rig r = rig_make(uv_sphere_mesh(8, 6, 0.5F), SUP_MATERIAL_RUBBER);
        r.def.gravity_scale = 0;
        rig_in_vacuum(&r);
        r.def.velocity = v3(4, 0, 0);
        rig_start(&r);
        rig_run(&r, 0.5);
        rig_move(&r, scaled_by(scales[i]));
        rig_run(&r, 0.5);
        for (uint32_t v = 0; v < r.mesh.view.vertex_count; v++) {
            sup_vec3 out = v3_multiply(r.mesh.positions[v], scales[i]);
            assert_v3_near(r.points[v], v3_add(v3(4, 0, 0), out), 2e-3);
            assert_above(v3_dot(r.normals[v], out), 0.45 * scales[i].y);
        }
        rig_free(&r);
    }
}

TEST(a_scale_of_nothing_hides_a_body_until_it_is_back) {
    rig r = dressed(sup_transform_identity());
    move_root(&r, scaled_by(v3(0, 0, 0)));
    rig_run(&r, 0.1);
    assert_v3_near(r.points[VERTICES - 1], v3(0, 0, 0), 0);
    r.def.mesh = &r.mesh.view;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "flattens", sup_soft_body_create, r.world, &r.def,
                 &r.body);
    move_root(&r, sup_transform_identity());
    rig_run(&r, STEP);
    assert_v3_near(r.points[VERTICES - 1], v3(0.5F, 1, 0.7F), 1e-6);
    rig_free(&r);
}

static void walk(rig *r, double from) {
    for (int frame = 1; frame <= 90; frame++) {
        move_root(r, sup_transform_at(from + 0.5 * sin(frame * 0.05), 0, -from));
        assert_ok(sup_world_step, r->world, STEP);
    }
    assert_ok(sup_soft_body_read_relative, r->world, r->body, (sup_dvec3){from, 0, -from},
              (sup_buffer){&r->points->x, 0}, (sup_buffer){0});
}

TEST(far_from_the_origin_is_as_steady_as_at_it) {
    rig near = dressed(sup_transform_identity());
    walk(&near, 0);
    for (int kilometres = 10; kilometres <= 100; kilometres *= 10) {
        double from = 1000.0 * kilometres;
        rig far = dressed(sup_transform_at(from, 0, -from));
        walk(&far, from);
        assert_below(largest_gap(near.points, far.points, VERTICES), 1e-4);
        rig_free(&far);
    }
    rig_free(&near);
}

TEST(a_body_that_travels_far_keeps_its_digits) {
    rig r = rig_make(grid_mesh(3, 3, 0.01F, 0.01F), SUP_MATERIAL_COTTON);
    r.def.gravity_scale = 0;
    rig_in_vacuum(&r);
    r.def.velocity = v3(300, 0, 0);
    rig_start(&r);
    rig_run(&r, 10);
    assert_near(rig_stats(&r).center.x, 3000, 0.01);
    assert_below(rig_stats(&r).max_stretch, 1e-3);
    rig_free(&r);
}

TEST(a_bad_pose_is_refused_and_a_reset_equals_a_new_body) {
    rig old = dressed(sup_transform_identity());
    rig_set_gravity(&old, 1e6F, 0, 0);
    rig_run(&old, 0.5);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "position", sup_node_set_transform, old.world,
                 old.def.node, &(sup_transform){{NAN, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}});
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "rotation", sup_soft_body_set_transform, old.world,
                 old.body, &(sup_transform){{0, 0, 0}, {0, 0, 0, 0}, {1, 1, 1}});
    rig_run(&old, STEP);
    assert_true(v3_is_finite(old.points[VERTICES - 1]));

    rig_set_gravity(&old, 0, (float)-G, 0);
    assert_ok(sup_soft_body_reset, old.world, old.body);
    rig fresh = dressed(sup_transform_identity());
    rig_run(&old, 1);
    rig_run(&fresh, 1);
    assert_memory_equal(old.points, fresh.points, VERTICES * sizeof *old.points);
    rig_free(&old);
    rig_free(&fresh);
}

TEST(a_reset_after_a_jump_starts_at_the_new_pose) {
    sup_transform there = sup_transform_at(100, 0, 0);
    there.rotation = sup_quat_from_euler(v3(0, 180, 0));
    rig jumped = dressed(sup_transform_identity()), fresh = dressed(there);
    rig_run(&jumped, 0.5);
    move_root(&jumped, there);
    assert_ok(sup_soft_body_reset, jumped.world, jumped.body);
    for (int frame = 0; frame < 4; frame++) {
        rig_update(&jumped, 1.0 / 30);
        rig_update(&fresh, 1.0 / 30);
        assert_below(largest_gap(jumped.points, fresh.points, VERTICES), 1e-4);
    }
    rig_free(&jumped);
    rig_free(&fresh);
}

TEST(a_teleport_is_felt_by_nothing) {
    sup_transform there = sup_transform_at(3, 0, 0);
    there.rotation = sup_quat_from_euler(v3(0, 180, 0));
    rig jumped = dressed(sup_transform_identity()), twin = dressed(sup_transform_identity());
    sup_soft_body bystander = {0};
    sup_soft_body_def between = twin.def;
    between.mesh = &twin.mesh.view;
    between.node = (sup_node){0};
    between.transform = sup_transform_at(1.5, 0.6, -0.3);
    between.gravity_scale = 0;
    assert_ok(sup_soft_body_create, jumped.world, &between, &bystander);
    for (int frame = 0; frame < 18; frame++) {
        if (frame == 7)
            assert_ok(sup_node_teleport, jumped.world, jumped.def.node, &there);
        rig_update(&jumped, 1.0 / 144);
        rig_update(&twin, 1.0 / 144);
    }
    for (int v = 0; v < VERTICES; v++)
        assert_v3_near(jumped.points[v],
                       v3(3 - twin.points[v].x, twin.points[v].y, -twin.points[v].z), 1e-4);
    jumped.body = bystander;
    assert_below(rig_speed(&jumped), 1e-4);
    rig_free(&jumped);
    rig_free(&twin);
}

TEST(a_collider_and_a_body_teleport_by_themselves) {
    rig r = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_COTTON);
    sup_collider floor = rig_add_floor(&r, 0.5F);
    r.def.transform.position.y = r.def.thickness;
    rig_start(&r);
    sup_transform up = sup_transform_at(0, 50, 0);
    assert_ok(sup_collider_teleport, r.world, floor, &up);
    up.position.y += r.def.thickness;
    assert_ok(sup_soft_body_teleport, r.world, r.body, &up);
    rig_run(&r, 0.1);
    assert_near(r.points[3].y, 50.005, 1e-5);
    rig_free(&r);
}

TEST(a_body_that_is_reset_between_steps_grows_from_its_new_place) {
    rig r = dressed(sup_transform_identity());
    rig_update(&r, 1.0 / 144);
    sup_transform there = sup_transform_at(100, 0, 0);
    move_root(&r, there);
    assert_ok(sup_soft_body_reset, r.world, r.body);
    for (int frame = 0; frame < 12; frame++) {
        rig_update(&r, 1.0 / 144);
        assert_below(rig_speed(&r), 1.5);
        there.scale = v3_scale(there.scale, 1.01F);
        move_root(&r, there);
    }
    rig_free(&r);
}

TEST(asking_for_a_pose_changes_nothing) {
    uint64_t hashes[2];
    for (int asks = 0; asks < 2; asks++) {
        rig r = dressed(sup_transform_identity());
        move_root(&r, scaled_by(v3(-1, 1, 1)));
        rig_update(&r, 1.0 / 144);
        sup_clip_def empty = sup_clip_def_default();
        assert_ok(sup_clip_create, r.world, &empty, &(sup_clip){0});
        if (asks)
            assert_ok(sup_node_get_matrix, r.world, r.def.node, &(sup_matrix){0});
        rig_run(&r, 0.1);
        hashes[asks] = sup_world_hash(r.world);
        rig_free(&r);
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(a_body_waits_while_it_is_flat_whichever_way_it_is_turned) {
    for (int turn = 1; turn <= 10; turn++) {
        rig r = dressed(sup_transform_identity());
        r.def.transform.rotation = sup_quat_from_euler(v3_scale(v3(17, 29, 41), (float)turn));
        assert_ok(sup_soft_body_teleport, r.world, r.body, &r.def.transform);
        move_root(&r, scaled_by(v3(0, 1, 1)));
        rig_run(&r, 0.1);
        move_root(&r, sup_transform_identity());
        rig_run(&r, 2 * STEP);
        assert_below(rig_speed(&r), 0.3);
        rig_free(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_body_on_a_scaled_root_hangs_to_scale),
        cmocka_unit_test(scaling_a_running_root_gives_no_kick),
        cmocka_unit_test(a_free_body_is_resized_where_it_is),
        cmocka_unit_test(a_scale_of_nothing_hides_a_body_until_it_is_back),
        cmocka_unit_test(far_from_the_origin_is_as_steady_as_at_it),
        cmocka_unit_test(a_body_that_travels_far_keeps_its_digits),
        cmocka_unit_test(a_bad_pose_is_refused_and_a_reset_equals_a_new_body),
        cmocka_unit_test(a_reset_after_a_jump_starts_at_the_new_pose),
        cmocka_unit_test(a_teleport_is_felt_by_nothing),
        cmocka_unit_test(a_collider_and_a_body_teleport_by_themselves),
        cmocka_unit_test(a_body_that_is_reset_between_steps_grows_from_its_new_place),
        cmocka_unit_test(asking_for_a_pose_changes_nothing),
        cmocka_unit_test(a_body_waits_while_it_is_flat_whichever_way_it_is_turned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
