// Clones and rigid bodies against each other.
#include "bricks.h"
#include "ledger.h"
#include <stdlib.h>

#define SIDE 0.5F

static rig wall_on_floor(test_mesh places, float side) {
    rig r = bricks_at(places, side);
    rig_add_floor(&r, 0.5F);
    r.def.transform.position.y = r.def.thickness;
    return r;
}

static void assert_stands_still(rig r, float side) {
    uint32_t count = r.mesh.view.vertex_count;
    rig_start(&r);
    for (uint32_t v = 0; v < count; v++)
        r.mesh.positions[v] = r.points[v];
    for (int i = 0; i < 20; i++) {
        rig_run(&r, 0.5);
        assert_below(largest_gap(r.points, r.mesh.positions, count), 0.01 * side);
        assert_below(rig_speed(&r), 1e-3);
    }
    assert_int_equal(rig_stats(&r).dropped_contacts, 0);
    rig_free(&r);
}

TEST(stacks_and_pyramids_built_on_their_spacing_stand_still) {
    assert_stands_still(wall_on_floor(wall_places(1, 10, 0, SIDE), SIDE), SIDE);
    assert_stands_still(wall_on_floor(wall_places(1, 10, 0, 0.05F), 0.05F), 0.05F);
    assert_stands_still(wall_on_floor(wall_places(10, 10, 1, SIDE), SIDE), SIDE);
}

TEST(a_stack_of_bodies_far_from_the_origin_keeps_the_larger_thickness) {
    rig all[10];
    for (int i = 0; i < 10; i++) {
        all[i] = crate_beside(i ? all : NULL, SIDE, 1 + (float)(i % 3),
                              v3(1e4F + 0.02F * (float)(i % 2), 0.3F + 0.55F * (float)i, 0));
        all[i].def.thickness = i % 2 ? 0.02F : 0.01F;
        rig_start(&all[i]);
    }
    sup_collider floor = rig_add_floor(all, 0.5F);
    rig_run(all, 5);
    sup_collider_impulse borne;
    assert_ok(sup_collider_get_impulse, all->world, floor, &borne);
    assert_near(borne.linear.y / borne.duration, -19 * G, 0.1);
    for (int i = 10; i-- > 0;) {
        assert_near(rig_stats(&all[i]).center.y, 0.26 + 0.52 * i, 5e-3);
        assert_below(rig_speed(&all[i]), 1e-3);
        rig_free(&all[i]);
    }
}

TEST(clones_that_start_in_each_other_part_without_speed) {
    rig r = wall_on_floor(wall_places(5, 4, 0, 0.9F * SIDE), SIDE);
    rig_start(&r);
    for (int step = 0; step < 120; step++) {
        rig_run(&r, STEP);
        assert_below(rig_speed(&r), 0.1);
    }
    assert_below(deepest_overlap(&r, 20, SIDE), 2e-3);
    assert_below(rig_speed(&r), 1e-3);
    rig_free(&r);
}

TEST(linked_clones_keep_the_overlap_that_they_were_built_with) {
    rig r = rig_make_clones(wall_places(4, 3, 0, 0.8F * SIDE), SIDE, SIDE);
    r.def.self_collision = true;
    r.def.stretch.stiffness = 1000;
    r.def.gravity_scale = 0;
    assert_stands_still(r, SIDE);
}

TEST(they_pass_through_each_other_unless_both_agree) {
    for (int way = 0; way < 4; way++) {
        rig below = wall_on_floor(wall_places(1, 2, 0, SIDE), SIDE);
        rig above = crate_beside(&below, SIDE, 1, v3(0, 1.5F, 0));
        below.def.self_collision = way != 1;
        above.def.body_collision = way != 2;
        above.def.layer = 3;
        below.def.collides_with = way == 3 ? 1 : UINT32_MAX;
        rig_start(&below);
        rig_start(&above);
        rig_run(&below, 1);
        assert_near(below.points[1].y, way == 1 ? 0.255 : 0.755, 0.01);
        if (way != 1)
            assert_near(rig_stats(&above).center.y, way == 0 ? 1.26 : 0.255, 0.01);
        rig_free(&above);
        rig_free(&below);
    }
}

TEST(a_wall_that_is_hit_collapses_and_comes_to_rest) {
    rig r = wall_on_floor(wall_places(20, 10, 0, SIDE), SIDE);
    sup_collider_def def = sup_collider_def_default();
    sup_collider ball;
    def.shape = SUP_COLLIDER_SPHERE;
    def.sphere.radius = 1.5F;
    def.transform = sup_transform_at(0, 1.8, -2);
    assert_ok(sup_collider_create, r.world, &def, &ball);
    rig_start(&r);
    double standing = energy_of(&r);
    for (int step = 0; step < 40; step++) {
        def.transform.position.z += 0.15;
        assert_ok(sup_collider_set_transform, r.world, ball, &def.transform);
        rig_run(&r, STEP);
        assert_below(deepest_overlap(&r, 200, SIDE), 0.05 * SIDE);
    }
    assert_ok(sup_collider_destroy, r.world, ball);
    double lowest = energy_of(&r);
    for (int step = 0; step < 900 && (step < 60 || rig_speed(&r) > 1e-3); step++) {
        rig_run(&r, STEP);
        assert_below(energy_of(&r), lowest + 1e-4 * standing);
        lowest = fmin(lowest, energy_of(&r));
    }
    assert_below(rig_speed(&r), 1e-3);
    assert_below(lowest, 0.6 * standing);
    assert_below(deepest_overlap(&r, 200, SIDE), 1e-3);
    assert_below(rig_stats(&r).penetration, 1e-3);
    assert_int_equal(rig_stats(&r).dropped_contacts, 0);
    rig_free(&r);
}

typedef struct totals {
    sup_vec3 linear, angular;
    double energy;
} totals;

// Runs a step. A hollow cube has I = 5/18 m a^2 about every axis.
static totals totals_of(rig pair[2], const float sides[2]) {
    const sup_quat before[2] = {transforms_of(&pair[0])->rotation,
                                transforms_of(&pair[1])->rotation};
    totals sum = {0};
    rig_run(pair, STEP);
    for (int i = 0; i < 2; i++) {
        sup_soft_body_stats stats = rig_stats(&pair[i]);
        sup_vec3 momentum = v3_scale(stats.velocity, stats.mass);
        sup_vec3 turn = quat_turn_between(before[i], transforms_of(&pair[i])->rotation);
        sum.linear = v3_add(sum.linear, momentum);
        sum.angular =
            v3_add_scaled(v3_add(sum.angular, v3_cross(dv3_round(stats.center), momentum)), turn,
                          5.0F / 18 * stats.mass * sides[i] * sides[i] * 60);
        sum.energy += stats.kinetic_energy;
    }
    return sum;
}

TEST(a_collision_keeps_momentum_and_gains_no_energy) {
    const float sides[2] = {1, 0.6F};
    for (int trial = 0; trial < 40; trial++) {
        float t = (float)trial;
        rig pair[2] = {crate_beside(NULL, sides[0], 3, v3(0, 0, 0))};
        pair[1] = crate_beside(pair, sides[1], 1 + t / 4, v3(-2, 0.5F, 0.3F - t / 80));
        pair[1].def.velocity = v3(4 + t / 4, 0, 0);
        for (int i = 0; i < 2; i++) {
            pair[i].def.gravity_scale = 0;
            pair[i].def.restitution = (float)(trial % 3) / 2;
            pair[i].def.friction = (float)(trial % 4) / 3;
            pair[i].def.transform.rotation =
                sup_quat_from_euler(v3(31 * t, 17 * t * (float)i, 7 * t));
            rig_start(&pair[i]);
        }
        totals before = totals_of(pair, sides);
        rig_run(pair, 1.5);
        totals after = totals_of(pair, sides);
        assert_above(rig_speed(pair), 0.1);
        assert_v3_near(after.linear, before.linear, 1e-4 * v3_length(before.linear));
        assert_v3_near(after.angular, before.angular, 0.01 * v3_length(before.angular));
        assert_below(after.energy, before.energy * 1.001);
        rig_free(&pair[1]);
        rig_free(&pair[0]);
    }
}

TEST(head_on_they_part_by_the_larger_restitution_however_fast) {
    for (int power = 0; power < 5; power++) {
        float speed = (float)(2 << 2 * power);
        rig a = crate_beside(NULL, 0.1F, 1, v3(0, 0, 0)),
            b = crate_beside(&a, 0.1F, 1, v3(1, 0, 0));
        a.def.gravity_scale = b.def.gravity_scale = 0;
        a.def.velocity.x = speed;
        a.def.restitution = 0.2F;
        b.def.restitution = 0.6F;
        rig_start(&a);
        rig_start(&b);
        rig_run(&a, 1);
        assert_near(rig_stats(&a).velocity.x / speed, 0.2, 1e-3);
        assert_near(rig_stats(&b).velocity.x / speed, 0.8, 1e-3);
        rig_free(&b);
        rig_free(&a);
    }
}

TEST(what_is_struck_does_not_tunnel_either) {
    rig row = bricks_at(line_mesh(3, v3(0.6F, 0, 0)), 0.1F);
    rig bullet = crate_beside(&row, 0.1F, 10, v3(-1, 0, 0));
    sup_collider_def def = sup_collider_def_default();
    def.shape = SUP_COLLIDER_BOX;
    def.box.center.x = 1.5F;
    def.box.size = v3(0.01F, 10, 10);
    assert_ok(sup_collider_create, row.world, &def, &(sup_collider){0});
    row.def.gravity_scale = bullet.def.gravity_scale = 0;
    bullet.def.velocity.x = 200;
    rig_start(&row);
    rig_start(&bullet);
    rig_run(&row, 0.5);
    assert_below(row.points[2].x, 1.45);
    assert_below(row.points[1].x, row.points[2].x - 0.09);
    assert_below(row.points[0].x, row.points[1].x - 0.09);
    assert_below(rig_stats(&bullet).center.x, row.points[0].x - 0.09);
    rig_free(&bullet);
    rig_free(&row);
}

TEST(a_light_crate_bears_one_of_a_hundred_times_its_mass) {
    rig light = crate_beside(NULL, SIDE, 1, v3(0, 0.255F, 0));
    rig heavy = crate_beside(&light, 1.5F, 100, v3(0.03F, 2.26F, 0.02F));
    rig_add_floor(&light, 0.5F);
    rig_start(&light);
    rig_start(&heavy);
    for (int step = 0; step < 180; step++) {
        rig_run(&light, STEP);
        assert_above(rig_stats(&heavy).center.y, 1.26 - 5e-3);
    }
    assert_near(rig_stats(&heavy).center.y, 1.26, 2e-3);
    assert_below(rig_speed(&heavy), 1e-3);
    rig_free(&heavy);
    rig_free(&light);
}

// The tray jumps to 2 m/s, so the crate slips until friction has given it that.
TEST(a_pinned_piece_drags_what_lies_on_it_by_their_mean_friction) {
    rig tray = crate_beside(NULL, 4, 1, v3(0, -2, 0));
    rig crate = crate_beside(&tray, 0.2F, 1, v3(0, 0.105F, 0));
    tray.def.pin = &(sup_map){.kind = SUP_MAP_SPHERE, .radius = 10};
    tray.def.friction = 0.1F;
    crate.def.friction = 0.9F;
    crate.def.report_contacts = true;
    rig_start(&tray);
    rig_start(&crate);
    for (int step = 1; step <= 60; step++) {
        rig_move(&tray, sup_transform_at(2 * step * STEP, -2, 0));
        rig_run(&tray, STEP);
        assert_near(rig_stats(&crate).velocity.x, fmin(0.3 * G * step * STEP, 2), 0.03);
    }
    sup_body_contact contacts[32];
    uint32_t count = 0;
    double borne = 0;
    assert_ok(sup_soft_body_get_contacts, tray.world, crate.body, contacts, 32, &count);
    for (uint32_t i = 0; i < count; i++)
        borne += contacts[i].impulse.y;
    assert_near(borne, G * STEP, 1e-3);
    rig_free(&crate);
    rig_free(&tray);
}

// The cloth pushes on the stack between the solves of a substep.
TEST(the_floor_bears_a_stack_and_the_cloth_on_it_once) {
    rig stack = bricks_at(wall_places(1, 3, 0, SIDE), SIDE);
    rig cloth = rig_make(grid_mesh(8, 8, 0.8F, 0.8F), SUP_MATERIAL_COTTON);
    rig_join(&cloth, &stack);
    sup_collider floor = rig_add_floor(&stack, 0.5F);
    cloth.def.transform = sup_transform_at(-0.4, 1.55, -0.4);
    cloth.def.mass = 0.5F;
    cloth.def.drag = 2;
    rig_start(&stack);
    rig_start(&cloth);
    rig_run(&stack, 2);
    double borne = 0;
    for (int step = 0; step < 60; step++) {
        sup_collider_impulse impulse;
        rig_run(&stack, STEP);
        assert_ok(sup_collider_get_impulse, stack.world, floor, &impulse);
        borne -= impulse.linear.y;
    }
    assert_near(borne, 3.5 * G, 0.3);
    assert_v3_near(stack.points[2], v3(0, 1.255F, 0), 5e-3);
    rig_free(&cloth);
    rig_free(&stack);
}

// The upper three cubes start a little above the lower three, which stand on the floor.
TEST(past_its_room_the_shallowest_touches_are_dropped_and_counted) {
    test_mesh places = mesh_with_room(6, 0);
    for (int i = 0; i < 6; i++)
        mesh_add_vertex(&places, (float)(i % 3), i < 3 ? 0.25F : 0.756F + 1e-3F * (float)(i % 3),
                        0);
    rig r = wall_on_floor(places, SIDE);
    r.def.max_contacts = 5;
    r.def.substeps = 1;
    r.def.gravity_scale = 0.01F;
    rig_start(&r);
    rig_run(&r, STEP);
    assert_int_equal(rig_stats(&r).dropped_contacts, 1);
    rig_run(&r, 0.4);
    for (int i = 0; i < 6; i++)
        assert_near(r.points[i].y, i < 3 ? 0.255 : 0.76, 5e-3);
    rig_free(&r);
}

static uint64_t tumble_hash(sup_isa isa) {
    ledger book = {0};
    sup_world_def world = sup_world_def_default();
    world.isa = isa;
    world.allocator = ledger_allocator(&book);
    rig r = bricks_at(wall_places(4, 4, 1, SIDE), SIDE);
    sup_world_destroy(r.world);
    assert_ok(sup_world_create, &world, &r.world);
    sup_collider_def ground = sup_collider_def_default();
    ground.shape = SUP_COLLIDER_HEIGHTFIELD;
    ground.heightfield.heights = (const float[]){0, -1, 0, -0.5F, -0.2F, -1, 0, -1, 0};
    ground.heightfield.columns = ground.heightfield.rows = 3;
    ground.heightfield.size = v3(8, 1, 8);
    assert_ok(sup_collider_create, r.world, &ground, &(sup_collider){0});
    rig crate = crate_beside(&r, 0.7F, 5, v3(0.2F, 3, 0.1F));
    rig_start(&r);
    rig_start(&crate);
    long before = book.calls;
    rig_run(&r, 1.5);
    assert_int_equal(book.calls, before);
    uint64_t hash = sup_world_hash(r.world);
    rig_free(&crate);
    rig_free(&r);
    return hash;
}

TEST(every_instruction_set_gives_one_hash_and_allocates_nothing) {
    uint64_t scalar = tumble_hash(SUP_ISA_SCALAR);
    for (sup_isa isa = SUP_ISA_SSE2; sup_isa_name(isa); isa++)
        if (sup_isa_available(isa))
            assert_int_equal(tumble_hash(isa), scalar);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stacks_and_pyramids_built_on_their_spacing_stand_still),
        cmocka_unit_test(a_stack_of_bodies_far_from_the_origin_keeps_the_larger_thickness),
        cmocka_unit_test(clones_that_start_in_each_other_part_without_speed),
        cmocka_unit_test(linked_clones_keep_the_overlap_that_they_were_built_with),
        cmocka_unit_test(they_pass_through_each_other_unless_both_agree),
        cmocka_unit_test(a_wall_that_is_hit_collapses_and_comes_to_rest),
        cmocka_unit_test(a_collision_keeps_momentum_and_gains_no_energy),
        cmocka_unit_test(head_on_they_part_by_the_larger_restitution_however_fast),
        cmocka_unit_test(what_is_struck_does_not_tunnel_either),
        cmocka_unit_test(a_light_crate_bears_one_of_a_hundred_times_its_mass),
        cmocka_unit_test(a_pinned_piece_drags_what_lies_on_it_by_their_mean_friction),
        cmocka_unit_test(the_floor_bears_a_stack_and_the_cloth_on_it_once),
        cmocka_unit_test(past_its_room_the_shallowest_touches_are_dropped_and_counted),
        cmocka_unit_test(every_instruction_set_gives_one_hash_and_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
