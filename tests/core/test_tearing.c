// Edges that tear, and the mesh that is drawn afterwards.
#include "rig.h"
#include <stdlib.h>

static uint32_t input_of(const rig *r, uint32_t vertex) {
    uint32_t inputs = r->mesh.view.vertex_count;
    while (vertex >= inputs)
        vertex = rig_topology(r).split_from[vertex - inputs];
    return vertex;
}

// Of the triangles as drawn, whose corners must still be copies of the input's own.
static float longest_drawn_edge(const rig *r) {
    sup_topology now = rig_topology(r);
    uint32_t *given = calloc(now.index_count, sizeof *given);
    assert_ok(sup_mesh_triangulate, &r->mesh.view, given);
    float longest = 0;
    for (uint32_t c = 0; c < now.index_count; c++) {
        assert_below(now.indices[c], now.vertex_count - 1);
        assert_int_equal(input_of(r, now.indices[c]), given[c]);
        assert_near(v3_length(r->normals[now.indices[c]]), 1, 1e-4);
        uint32_t next = now.indices[c - c % 3 + (c + 1) % 3];
        longest = max_f(longest, v3_distance(r->points[now.indices[c]], r->points[next]));
    }
    free(given);
    return longest;
}

// Hanging along +Z, its top row of edges is stretched by just under 10%.
static rig hanging_sheet(test_mesh mesh, float tear) {
    rig r = rig_make(mesh, SUP_MATERIAL_NONE);
    rig_set_gravity(&r, 0, 0, 10);
    r.def.pin = &first_row;
    r.def.density = 1;
    r.def.stretch.stiffness = 100;
    r.def.stretch.damping = 0.3F;
    r.def.shear.stiffness = 10;
    r.def.drag = 5;
    r.def.tear = tear;
    return r;
}

TEST(nothing_tears_below_its_length_and_room_changes_no_bit) {
    rig plain = hanging_sheet(grid_mesh(9, 17, 0.5F, 1), 0);
    rig r = hanging_sheet(grid_mesh(9, 17, 0.5F, 1), 1.1F);
    rig_start(&plain);
    rig_start(&r);
    uint32_t version = rig_topology(&r).version;
    rig_run(&plain, 4);
    rig_run(&r, 4);
    assert_between(rig_stats(&r).max_stretch, 0.095, 0.1);
    assert_int_equal(rig_stats(&r).torn, 0);
    assert_int_equal(rig_topology(&r).version, version);
    assert_memory_equal(r.points, plain.points, sizeof(sup_vec3) * 9 * 17);
    assert_int_equal(rig_topology(&plain).index_count, 0);
    rig_free(&plain);
    rig_free(&r);
}

TEST(a_sheet_tears_off_where_it_is_loaded_most_and_falls_whole) {
    for (int tethered = 0; tethered < 2; tethered++) {
        rig r = hanging_sheet(split_grid_mesh(9, 17, 0.5F, 1), 1.09F);
        r.def.stretch.max_strain = tethered ? 0.2F : 0;
        rig_start(&r);
        float mass = rig_stats(&r).mass;
        rig_run(&r, 5);
        assert_between(rig_stats(&r).torn, 9, 14);
        assert_int_equal(rig_topology(&r).vertex_count, 9 * 17 + rig_stats(&r).torn);
        assert_near(rig_stats(&r).mass, mass, 1e-5);
        assert_below(longest_drawn_edge(&r), 0.0625 * sqrt(2) * 1.09);
        assert_above(r.points[9 * 16].z, 5);
        assert_near(v3_distance(r.points[9 * 4], r.points[9 * 16]), 0.75, 0.002);
        rig_free(&r);
    }
}

TEST(a_map_chooses_where_it_tears) {
    rig r = hanging_sheet(grid_mesh(9, 17, 0.5F, 1), 0);
    sup_map seam = {.kind = SUP_MAP_BOX, .from = {-1, -1, 0.49F}, .to = {1, 1, 0.57F}};
    r.def.bindings = &(sup_binding){"tear", {.constant = {2}}, {.constant = {1.02F}}, &seam};
    r.def.binding_count = 1;
    rig_start(&r);
    rig_run(&r, 4);
    assert_int_equal(rig_stats(&r).torn, 9);
    for (uint32_t v = 9 * 17; v < 9 * 18; v++)
        assert_between(r.mesh.positions[input_of(&r, v)].z, 0.49, 0.57);
    assert_below(r.points[9 * 7].z, 0.5);
    assert_above(r.points[9 * 10].z, 3);
    rig_free(&r);
}

TEST(tears_stop_at_their_room_and_mend_on_a_reset) {
    rig r = hanging_sheet(grid_mesh(9, 17, 0.5F, 1), 1.05F);
    r.def.max_tears = 3;
    rig_start(&r);
    rig_run(&r, 3);
    sup_vec3 first[9 * 17 + 3];
    memcpy(first, r.points, sizeof first);
    assert_int_equal(rig_stats(&r).torn, 3);
    assert_int_equal(rig_topology(&r).max_vertex_count, COUNT_OF(first));
    uint32_t version = rig_topology(&r).version;
    assert_ok(sup_soft_body_reset, r.world, r.body);
    assert_int_equal(rig_stats(&r).torn, 0);
    assert_int_equal(rig_topology(&r).vertex_count, 9 * 17);
    assert_int_not_equal(rig_topology(&r).version, version);
    rig_run(&r, 3);
    assert_memory_equal(first, r.points, sizeof first);
    rig_free(&r);
}

TEST(a_rope_breaks_once) {
    rig r = rig_make(line_mesh(41, v3(0, -2, 0)), SUP_MATERIAL_NONE);
    r.def.pin = &(sup_map){.kind = SUP_MAP_VERTICES, .count = 1, .vertices = (uint32_t[]){0}};
    r.def.density = 1;
    r.def.stretch.stiffness = 200;
    r.def.stretch.damping = 0.3F;
    r.def.bend.stiffness = 1e-3F;
    r.def.drag = 5;
    r.def.tear = 1.09F;
    rig_start(&r);
    rig_run(&r, 5);
    sup_topology now = rig_topology(&r);
    assert_int_equal(rig_stats(&r).torn, 1);
    assert_int_equal(now.index_count, 80);
    for (uint32_t s = 0; s < 40; s++)
        assert_near(v3_distance(r.points[now.indices[2 * s]], r.points[now.indices[2 * s + 1]]),
                    0.05, 1e-3);
    for (uint32_t v = 0; v < now.vertex_count; v++)
        assert_near(r.normals[v].y, -1, 1e-3);
    assert_below(r.points[40].y, -6);
    rig_free(&r);
}

TEST(a_balloon_that_tears_loses_its_pressure) {
    for (int seamed = 0; seamed < 2; seamed++) {
        rig r = rig_make(seamed ? uv_sphere_mesh(16, 10, 0.5F) : icosphere_mesh(2, 0.5F),
                         SUP_MATERIAL_BALLOON);
        r.def.gravity_scale = r.def.volume.stiffness = 0;
        r.def.drag = 3;
        r.def.tear = 1.3F;
        sup_keys rising = {.count = 2, .times = (float[]){0, 2}, .values = (float[]){0, 800}};
        r.def.bindings = &(sup_binding){"pressure", .to.keys = rising};
        r.def.binding_count = 1;
        rig_start(&r);
        float fullest = 0;
        for (int step = 0; step < 240; step++) {
            rig_update(&r, STEP);
            fullest = max_f(fullest, rig_stats(&r).volume_ratio);
        }
        assert_between(fullest, 1.3, 1.3 * 1.3 * 1.3 * 1.1);
        assert_above(rig_stats(&r).torn, 1);
        assert_near(rig_stats(&r).volume_ratio, 0, 0);
        assert_below(rig_stats(&r).mean_stretch, 0.005);
        assert_below(longest_drawn_edge(&r), 0.3);
        rig_free(&r);
    }
}

TEST(a_yielded_edge_tears_at_a_multiple_of_its_first_length) {
    rig r = rig_make(line_mesh(5, v3(1, 0, 0)), SUP_MATERIAL_NONE);
    r.def.pin = &(sup_map){.kind = SUP_MAP_VERTICES, .count = 1, .vertices = (uint32_t[]){0}};
    rig_set_gravity(&r, 10, 0, 0);
    r.def.stretch.stiffness = 100;
    r.def.stretch.elastic_limit = 0.005F;
    r.def.drag = 20;
    r.def.tear = 1.5F;
    rig_start(&r);
    for (int step = 0; step < 600 && rig_stats(&r).torn == 0; step++)
        rig_update(&r, STEP);
    assert_int_equal(rig_stats(&r).torn, 1);
    rig_set_gravity(&r, 0, 0, 0);
    rig_run(&r, 1);
    const uint32_t *ends = rig_topology(&r).indices;
    assert_near(v3_distance(r.points[ends[0]], r.points[ends[1]]), 0.25 * 1.5, 0.01);
    rig_free(&r);
}

TEST(shredding_keeps_the_mesh_sound_and_the_momentum) {
    uint64_t seed = 5;
    for (int trial = 0; trial < 24; trial++) {
        test_mesh meshes[] = {triangle_sheet_mesh(9, 9, 1, 1, 0.3F), grid_mesh(11, 7, 1, 1),
                              uv_sphere_mesh(12, 7, 0.5F), cube_mesh(1)};
        rig r = rig_make(meshes[trial % 4], SUP_MATERIAL_DENIM);
        for (int other = 1; other < 4; other++)
            mesh_free(&meshes[(trial + other) % 4]);
        rig_in_vacuum(&r);
        r.def.gravity_scale = 0;
        r.def.velocity.x = 1;
        r.def.tear = (float)random_between(&seed, 1, 1.05);
        r.def.max_tears = 100000;
        rig_start(&r);
        float mass = rig_stats(&r).mass;
        for (int step = 0; step < 40; step++) {
            rig_set(&r, "rest_length", (float)random_between(&seed, 0.6, 1.2));
            rig_update(&r, STEP);
        }
        sup_soft_body_stats stats = rig_stats(&r);
        assert_above(stats.torn, 4);
        assert_int_equal(stats.overflows, 0);
        assert_near(stats.mass / mass, 1, 1e-4);
        assert_v3_near(stats.velocity, v3(1, 0, 0), 2e-3);
        assert_below(longest_drawn_edge(&r), 2.5);
        rig_free(&r);
    }
}

TEST(a_tear_that_makes_no_sense_is_refused) {
    rig r = hanging_sheet(grid_mesh(3, 3, 1, 1), 0.3F);
    r.def.mesh = &r.mesh.view;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "tear is 0.3; expected", sup_soft_body_create, r.world,
                 &r.def, &r.body);
    r.def.tear = 0;
    rig_start(&r);
    assert_fails(SUP_ERROR_LIMIT, "max_tears", sup_soft_body_set, r.world, r.body, "tear", 1.5F);
    rig_free(&r);
}

TEST(keys_from_or_to_off_do_not_pass_through_a_tear_of_one) {
    static const float values[][2] = {{0, 3}, {3, 0}, {0.5F, 0.9F}, {0, 1.05F}};
    for (size_t i = 0; i < COUNT_OF(values); i++) {
        rig r = hanging_sheet(grid_mesh(5, 5, 1, 1), 0);
        sup_keys keys = {.count = 2, .times = (float[]){0.5F, 2.5F}, .values = values[i]};
        r.def.bindings = &(sup_binding){"tear", .to.keys = keys};
        r.def.binding_count = 1;
        rig_start(&r);
        rig_run(&r, 2.4);
        assert_int_equal(rig_stats(&r).torn, 0);
        rig_run(&r, 0.5);
        assert_int_equal(rig_stats(&r).torn > 0, i == 3);
        rig_free(&r);
    }
}

TEST(the_shape_lets_go_of_what_is_torn_off_and_holds_what_was_always_apart) {
    for (int is_clones = 0; is_clones < 2; is_clones++) {
        test_mesh ropes = mesh_with_room(8, 6);
        for (uint32_t v = 0; v < 8; v++) {
            mesh_add_vertex(&ropes, v < 6 ? 0 : 0.5F, -0.2F * (float)(v % 6), 0);
            if (v % 6 > 0)
                ADD_FACE(&ropes, v - 1, v);
        }
        rig r = is_clones ? rig_make_clones(ropes, 0.05F, 0) : rig_make(ropes, SUP_MATERIAL_NONE);
        r.def.pin = VERTICES(0, 1);
        r.def.mass = 1;
        r.def.stretch.stiffness = 20;
        r.def.shape.frequency = 2;
        r.def.tear = 1.02F;
        r.def.max_tears = 1;
        rig_start(&r);
        rig_run(&r, 2);
        assert_int_equal(rig_stats(&r).torn, 1);
        assert_below(rig_stats(&r).center.y, -5);
        uint32_t each = is_clones ? rig_topology(&r).vertex_count / 8 : 1;
        assert_above(r.points[7 * each].y, -1);
        rig_free(&r);
    }
}

TEST(what_a_mode_would_ignore_is_refused) {
    rig r = rig_make_rigid(cube_mesh(1));
    rig_start(&r);
    sup_soft_body made;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "rigid body cannot tear", sup_soft_body_set, r.world,
                 r.body, "tear", 2);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "not clones", sup_soft_body_set, r.world, r.body,
                 "clones.rotation_stiffness", 2);
    r.def.tear = 2;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "rigid body cannot tear", sup_soft_body_create,
                 r.world, &r.def, &made);
    sup_soft_body_def def = sup_soft_body_def_default();
    def.mesh = &r.mesh.view;
    def.clones.rotation_stiffness = 1;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "not clones", sup_soft_body_create, r.world, &def,
                 &made);
    sup_soft_asset *asset;
    sup_soft_asset_def recipe = sup_soft_asset_def_default();
    recipe.mesh = recipe.clones.mesh = &r.mesh.view;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "SUP_MODE_CLONES", sup_soft_asset_cook, &recipe,
                 &asset);
    recipe.clones.mesh = NULL;
    recipe.clones.link_distance = 1;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "SUP_MODE_CLONES", sup_soft_asset_cook, &recipe,
                 &asset);
    rig_free(&r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nothing_tears_below_its_length_and_room_changes_no_bit),
        cmocka_unit_test(a_sheet_tears_off_where_it_is_loaded_most_and_falls_whole),
        cmocka_unit_test(a_map_chooses_where_it_tears),
        cmocka_unit_test(tears_stop_at_their_room_and_mend_on_a_reset),
        cmocka_unit_test(a_rope_breaks_once),
        cmocka_unit_test(a_balloon_that_tears_loses_its_pressure),
        cmocka_unit_test(a_yielded_edge_tears_at_a_multiple_of_its_first_length),
        cmocka_unit_test(shredding_keeps_the_mesh_sound_and_the_momentum),
        cmocka_unit_test(a_tear_that_makes_no_sense_is_refused),
        cmocka_unit_test(keys_from_or_to_off_do_not_pass_through_a_tear_of_one),
        cmocka_unit_test(the_shape_lets_go_of_what_is_torn_off_and_holds_what_was_always_apart),
        cmocka_unit_test(what_a_mode_would_ignore_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
