// A body against itself, and untangling.
#include "heaps.h"

TEST(a_heap_ends_with_no_edge_through_a_face) {
    assert_heap_is_clean(1, 20, 0);
    assert_heap_is_clean(3, 12, 10);
}

// Two sheets in one mesh: the first lies at y = 0, and the second is moved by the caller.
static test_mesh two_sheets(uint32_t side, sup_quat turn, sup_vec3 shift) {
    test_mesh one = grid_mesh(side, side, 1, 1),
              both = mesh_with_room(2 * side * side, 2 * one.view.face_count);
    for (uint32_t sheet = 0; sheet < 2; sheet++) {
        for (uint32_t v = 0; v < side * side; v++) {
            sup_vec3 p = v3_sub(one.positions[v], v3(0.5F, 0, 0.5F));
            p = sheet ? v3_add(quat_rotate(turn, v3_scale(p, 0.5F)), shift) : p;
            mesh_add_vertex(&both, p.x, p.y, p.z);
        }
        for (const uint32_t *c = one.indices; c < one.indices + one.corner_count; c += 4) {
            uint32_t first = sheet * side * side;
            ADD_FACE(&both, first + c[0], first + c[1], first + c[2], first + c[3]);
        }
    }
    mesh_free(&one);
    return both;
}

static const sup_map level = {.kind = SUP_MAP_BOX, .from = {-9, -1e-4F, -9}, .to = {9, 1e-4F, 9}};

TEST(one_sheet_lies_its_thickness_above_another_and_slides_by_its_friction) {
    for (int degrees = 15; degrees <= 30; degrees += 15) {
        rig r = rig_make(two_sheets(6, sup_quat_from_euler(v3(0, 20, 0)), v3(-0.15F, 0.015F, 0)),
                         SUP_MATERIAL_COTTON);
        rig_in_vacuum(&r);
        r.def.pin = &level;
        r.def.self_collision = true;
        r.def.thickness = 0.01F;
        r.def.friction = 0.4F;
        rig_start(&r);
        rig_run(&r, 0.5);
        assert_near(r.points[50].y, 0.01, 3e-4);
        double sine = sup_sin_degrees(degrees), cosine = sup_cos_degrees(degrees),
               from = r.points[50].x;
        rig_set_gravity(&r, (float)(G * sine), (float)(-G * cosine), 0);
        rig_run(&r, 0.6);
        double gone = fmax(G * (sine - 0.4 * cosine), 0) * 0.18;
        assert_near(r.points[50].x - from, gone, 0.05 * gone + 1e-3);
        rig_free(&r);
    }
}

TEST(a_mesh_that_starts_tangled_stays_calm_and_recovers) {
    for (int tilt = 20; tilt <= 80; tilt += 30) {
        rig r = rig_make(
            two_sheets(12, sup_quat_from_euler(v3((float)tilt, 25, 10)), v3(0.02F, 0.03F, 0)),
            SUP_MATERIAL_DENIM);
        r.def.gravity_scale = 0;
        r.def.self_collision = true;
        rig_start(&r);
        placed_mesh now = placed(&r);
        assert_above(count_crossings(&now, 1), 20);
        for (int step = 0; step < 240; step++) {
            rig_update(&r, STEP);
            assert_below(rig_speed(&r), 0.3);
        }
        assert_int_equal(count_crossings(&now, 1), 0);
        assert_int_equal(rig_stats(&r).crossings, 0);
        rig_free(&r);
    }
}

TEST(a_tangle_that_pins_hold_comes_to_rest) {
    rig r = rig_make(two_sheets(9, sup_quat_from_euler(v3(70, 25, 10)), v3(0.02F, 0.03F, 0)),
                     SUP_MATERIAL_DENIM);
    r.def.pin = &(sup_map){.kind = SUP_MAP_SPHERE, .radius = 0.2F, .invert = true};
    r.def.self_collision = true;
    r.def.drag = 3;
    rig_start(&r);
    rig_run(&r, 6);
    assert_above(rig_stats(&r).crossings, 1);
    assert_below(rig_speed(&r), 0.01);
    rig_free(&r);
}

TEST(a_heap_that_is_pinched_flat_stays_calm_and_recovers) {
    rig r = rig_make(grid_mesh(8, 24, 0.4F, 1.2F), SUP_MATERIAL_COTTON);
    for (sup_vec3 *p = r.mesh.positions; p < r.mesh.positions + 8 * 24; p++) // in pleats
        *p = v3(p->x, 0.02F + p->z / 3, (float)(0.1 * sup_sin_degrees(900 * p->z)));
    rig_add_floor(&r, 0.5F);
    sup_collider_def lid = sup_collider_def_default();
    lid.plane.normal = v3(0, -1, 0);
    lid.bindings = &(sup_binding){"plane.offset",
                                  .to.keys = {.count = 4,
                                              .times = (float[]){0.5F, 1.5F, 2.5F, 3},
                                              .values = (float[]){-0.5F, -0.004F, -0.004F, -0.5F}}};
    lid.binding_count = 1;
    assert_ok(sup_collider_create, r.world, &lid, &(sup_collider){0});
    r.def.self_collision = true;
    rig_start(&r);
    rig_run(&r, 1.6);
    for (int step = 0; step < 260; step++) {
        rig_update(&r, STEP);
        assert_below(rig_speed(&r), step < 50 ? 0.1 : 1); // then it springs up after the lid
    }
    placed_mesh now = placed(&r);
    assert_int_equal(count_crossings(&now, 1), 0);
    rig_free(&r);
}

TEST(a_rope_coils_on_itself) {
    rig r = rig_make(line_mesh(120, v3(0.03F, 3, 0.02F)), SUP_MATERIAL_ROPE);
    for (uint32_t v = 0; v < 120; v++)
        r.mesh.positions[v].x += (float)(0.01 * sup_sin_degrees(25 * v));
    rig_add_floor(&r, 1);
    r.def.transform.position.y = 0.05;
    r.def.self_collision = true;
    r.def.thickness = 0.02F;
    r.def.drag = 3;
    rig_start(&r);
    rig_run(&r, 4);
    // In one fall of five, a loop is still toppling by then.
    for (int second = 4; second < 8 && rig_speed(&r) >= 0.02; second++)
        rig_run(&r, 1);
    float highest = 0;
    for (uint32_t a = 0; a < 120; a++) {
        highest = max_f(highest, r.points[a].y);
        for (uint32_t b = a + 4; b < 120; b++)
            assert_above(v3_distance(r.points[a], r.points[b]), 0.038);
    }
    assert_above(highest, 0.055);
    assert_below(rig_speed(&r), 0.02);
    rig_free(&r);
}

TEST(what_touches_nothing_is_not_moved_by_a_bit) {
    rig rigs[2];
    for (int i = 0; i < 2; i++) {
        rigs[i] = rig_make(uv_sphere_mesh(24, 16, 0.1F), SUP_MATERIAL_RUBBER);
        rigs[i].def.thickness = 0.03F; // over the length of its edges
        rigs[i].def.velocity.x = 30;
        rig_start(&rigs[i]);
        rig_set(&rigs[i], "self_collision", (float)i);
        rig_run(&rigs[i], 0.2);
    }
    assert_memory_equal(rigs[0].points, rigs[1].points,
                        rigs[0].mesh.view.vertex_count * sizeof(sup_vec3));
    rig_free(&rigs[0]);
    rig_free(&rigs[1]);
}

TEST(past_their_room_the_shallowest_contacts_are_dropped_and_counted) {
    rig r = rig_make(two_sheets(16, sup_quat_from_euler(v3(0, 20, 0)), v3(0, 0.015F, 0)),
                     SUP_MATERIAL_DENIM);
    r.def.pin = &level;
    r.def.self_collision = true;
    r.def.max_contacts = 900;
    r.def.thickness = 0.01F;
    rig_start(&r);
    rig_run(&r, 1);
    assert_above(rig_stats(&r).dropped_contacts, 100);
    for (uint32_t v = 256; v < 512; v++)
        assert_above(r.points[v].y, 0.005);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heap_ends_with_no_edge_through_a_face),
        cmocka_unit_test(one_sheet_lies_its_thickness_above_another_and_slides_by_its_friction),
        cmocka_unit_test(a_mesh_that_starts_tangled_stays_calm_and_recovers),
        cmocka_unit_test(a_tangle_that_pins_hold_comes_to_rest),
        cmocka_unit_test(a_heap_that_is_pinched_flat_stays_calm_and_recovers),
        cmocka_unit_test(a_rope_coils_on_itself),
        cmocka_unit_test(what_touches_nothing_is_not_moved_by_a_bit),
        cmocka_unit_test(past_their_room_the_shallowest_contacts_are_dropped_and_counted),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
