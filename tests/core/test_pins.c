// Pins, tethers, mass maps and the maps that paint them.
#include "rig.h"

// A map's weights show in a mass map: a vertex's share of the mass is its weight.
static double mean_weight(const sup_map *map) {
    rig r = rig_make(grid_mesh(11, 11, 1, 1), SUP_MATERIAL_COTTON);
    r.def.density = 1;
    r.def.pin = &first_row;
    r.def.mass_map = map;
    rig_start(&r);
    double mass = rig_stats(&r).mass;
    rig_free(&r);
    return mass;
}

TEST(each_kind_of_map_covers_the_area_that_it_should) {
    float values[121];
    for (int v = 0; v < 121; v++)
        values[v] = v < 55 ? 7 : -1; // five rows, the first at the edge
    sup_map painted = {.kind = SUP_MAP_VALUES, .count = 121, .values = {values, 0}};
    sup_map listed = {.kind = SUP_MAP_VERTICES, .count = 2, .vertices = (uint32_t[]){60, 61}};
    sup_map box = {.kind = SUP_MAP_BOX, .from = {0.45F, 1, 2}, .to = {0, 0, -2}};
    sup_map ball = {.kind = SUP_MAP_SPHERE, .from = {0.5F, 0, 0.5F}, .radius = 0.11F};
    sup_map ramp = {.kind = SUP_MAP_GRADIENT, .to = {0, 0, 0.5F}};
    sup_map depth = {.kind = SUP_MAP_DEPTH, .count = 2, .curve = (float[]){0, 1, 1, 0.2F}};
    assert_near(mean_weight(&painted), 0.45, 1e-5);
    assert_near(mean_weight(&listed), 0.02, 1e-5);
    assert_near(mean_weight(&box), 0.45, 1e-5);
    assert_near(mean_weight(&ball), 0.05, 1e-5);
    assert_near(mean_weight(&ramp), 0.75, 1e-5);
    assert_near(mean_weight(&depth), 0.6, 1e-5);
    ramp.invert = true;
    assert_near(mean_weight(&ramp), 0.25, 1e-5);
    sup_map both = {.kind = SUP_MAP_MULTIPLY, .count = 2, .maps = (sup_map[]){painted, box}};
    assert_near(mean_weight(&both), 0.45 * 0.45, 1e-5);
    both.kind = SUP_MAP_MAX;
    assert_near(mean_weight(&both), 1 - 0.55 * 0.55, 1e-5);
}

TEST(a_bad_map_is_named_and_changes_nothing) {
    rig r = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_COTTON);
    sup_map cycle = {.kind = SUP_MAP_MAX, .count = 1, .maps = &cycle};
    const struct {
        sup_status status;
        const char *text;
        const sup_map *map;
    } cases[] = {
        {SUP_ERROR_INVALID_ARGUMENT, "3 values, but the mesh has 4",
         &(sup_map){.count = 3, .values = {(float[]){0, 0, 0}, 0}}},
        {SUP_ERROR_OUT_OF_RANGE, "value 2",
         &(sup_map){.count = 4, .values = {(float[]){1, 1, NAN, 1}, 0}}},
        {SUP_ERROR_OUT_OF_RANGE, "vertex 4",
         &(sup_map){SUP_MAP_VERTICES, .count = 1, .vertices = (uint32_t[]){4}}},
        {SUP_ERROR_OUT_OF_RANGE, "same point", &(sup_map){.kind = SUP_MAP_GRADIENT}},
        {SUP_ERROR_OUT_OF_RANGE, "radius", &(sup_map){SUP_MAP_SPHERE, .radius = -1}},
        {SUP_ERROR_OUT_OF_RANGE, "rising depth",
         &(sup_map){SUP_MAP_DEPTH, .count = 2, .curve = (float[]){1, 0, 0, 1}}},
        {SUP_ERROR_LIMIT, "nested", &cycle},
    };
    r.def.pin = &first_row;
    rig_start(&r);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_fails(cases[i].status, cases[i].text, sup_soft_body_set_pin, r.world, r.body,
                     cases[i].map);
        assert_int_equal(rig_stats(&r).pinned_vertices, 2);
    }
    assert_ok(sup_soft_body_set_pin, r.world, r.body, NULL);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "no vertex is pinned", sup_soft_body_set_mass_map,
                 r.world, r.body, cases[5].map);
    rig_free(&r);
}

TEST(a_mass_of_zero_pins) {
    rig r = rig_make(grid_mesh(3, 3, 1, 1), SUP_MATERIAL_COTTON);
    r.def.mass_map = &(sup_map){.kind = SUP_MAP_GRADIENT, .to = {0, 0, 1}};
    rig_start(&r);
    rig_run(&r, 0.5);
    assert_int_equal(rig_stats(&r).pinned_vertices, 3);
    assert_v3_near(r.points[2], v3(1, 0, 0), 0);
    assert_below(r.points[8].y, -0.5);
    rig_free(&r);
}

TEST(pinning_one_side_of_a_seam_pins_all_of_it) {
    rig r = rig_make(cube_mesh(1), SUP_MATERIAL_RUBBER);
    r.def.pin = &(sup_map){.kind = SUP_MAP_VERTICES, .count = 1, .vertices = (uint32_t[]){23}};
    rig_start(&r);
    rig_run(&r, 0.5);
    int still = 0;
    for (uint32_t v = 0; v < 24; v++)
        still += v3_equal(r.points[v], r.mesh.positions[v]);
    assert_int_equal(still, 3);
    rig_free(&r);
}

// A weight of 0.5 is a spring of 3 Hz, which follows its node.
TEST(a_soft_pin_sags_and_follows) {
    rig r = rig_make(grid_mesh(2, 2, 1, 1), SUP_MATERIAL_NONE);
    r.def.pin = &(sup_map){.count = 4, .values = {(float[]){0.5F, 0.5F, 0.9F, 0}, 0}};
    rig_start(&r);
    for (int frame = 1; frame <= 90; frame++) {
        rig_move(&r, sup_transform_at(2 * frame * STEP, 0, 0));
        rig_update(&r, STEP);
    }
    double sag = G / pow(2 * SUP_PI * 3, 2);
    assert_v3_near(r.points[0], v3(3, (float)-sag, 0), 1e-4);
    assert_v3_near(r.points[2], v3(3, (float)-sag / 81, 1), 1e-4);
    assert_v3_near(r.points[3], v3(1, (float)(-G * 1.5 * 1.5 / 2), 1), 1e-3);
    rig_free(&r);
}

TEST(tethers_hold_a_limp_strip_at_its_max_strain) {
    rig r = rig_make(grid_mesh(2, 20, 0.1F, 1), SUP_MATERIAL_NONE);
    r.def.pin = &first_row;
    r.def.stretch.max_strain = 0.1F;
    r.def.drag = 5;
    rig_start(&r);
    rig_run(&r, 6);
    for (uint32_t row = 1; row < 20; row++)
        assert_near(r.points[2 * row].y, -1.1 * row / 19, 1e-4);
    rig_free(&r);
}

TEST(a_cloth_on_two_pegs_is_tethered_to_both) {
    rig r = rig_make(grid_mesh(20, 20, 1, 1), SUP_MATERIAL_COTTON);
    r.def.pin = &(sup_map){.kind = SUP_MAP_VERTICES, .count = 2, .vertices = (uint32_t[]){0, 19}};
    r.def.density = 20;
    r.def.drag = 5;
    rig_start(&r);
    rig_run(&r, 2);
    for (int v = 1; v < 19; v++) {
        assert_below(v3_distance(r.points[v], r.points[0]), 1.025 * v / 19);
        assert_below(v3_distance(r.points[v], r.points[19]), 1.025 * (19 - v) / 19);
    }
    rig_free(&r);
}

TEST(pins_can_be_let_go_and_taken_again) {
    rig r = rig_make(grid_mesh(4, 4, 1, 1), SUP_MATERIAL_COTTON);
    rig_in_vacuum(&r);
    r.def.pin = &first_row;
    rig_start(&r);
    rig_run(&r, 0.2);
    double falling = rig_stats(&r).velocity.y;
    assert_ok(sup_soft_body_set_pin, r.world, r.body, NULL);
    rig_run(&r, STEP);
    assert_near(rig_stats(&r).velocity.y, falling - G * STEP, 0.03);
    rig_run(&r, 0.3);
    assert_below(r.points[0].y, -0.2);
    assert_ok(sup_soft_body_set_pin, r.world, r.body, &first_row);
    rig_run(&r, STEP);
    assert_v3_near(r.points[0], v3(0, 0, 0), 1e-6);
    assert_below(v3_distance(r.points[12], r.points[0]), 1.03);
    rig_free(&r);
}

TEST(a_fallen_cloth_is_caught_where_it_lies) {
    rig r = rig_make(grid_mesh(4, 4, 1, 1), SUP_MATERIAL_COTTON);
    rig_add_floor(&r, 0.5F);
    r.def.transform.position.y = 2;
    rig_start(&r);
    rig_run(&r, 2);
    rig_move(&r, sup_transform_at(r.points[0].x, r.points[0].y, r.points[0].z));
    assert_ok(sup_soft_body_set_pin, r.world, r.body, &first_row);
    rig_update(&r, 1.0 / 30);
    assert_below(rig_speed(&r), 0.01);
    rig_free(&r);
}

TEST(a_mass_in_kilograms_is_the_whole_under_any_map) {
    rig r = rig_make(grid_mesh(5, 5, 1, 1), SUP_MATERIAL_COTTON);
    r.def.mass = 2;
    r.def.mass_map = &(sup_map){.kind = SUP_MAP_GRADIENT, .to = {0, 0, 1}};
    rig_start(&r);
    assert_near(rig_stats(&r).mass, 2, 1e-5);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_map_covers_the_area_that_it_should),
        cmocka_unit_test(a_bad_map_is_named_and_changes_nothing),
        cmocka_unit_test(a_mass_of_zero_pins),
        cmocka_unit_test(pinning_one_side_of_a_seam_pins_all_of_it),
        cmocka_unit_test(a_soft_pin_sags_and_follows),
        cmocka_unit_test(tethers_hold_a_limp_strip_at_its_max_strain),
        cmocka_unit_test(a_cloth_on_two_pegs_is_tethered_to_both),
        cmocka_unit_test(pins_can_be_let_go_and_taken_again),
        cmocka_unit_test(a_fallen_cloth_is_caught_where_it_lies),
        cmocka_unit_test(a_mass_in_kilograms_is_the_whole_under_any_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
