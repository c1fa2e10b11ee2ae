// Cooking copes with what real meshes have.
#include "rig.h"
#include <stdlib.h>

static sup_soft_asset_info info_of(const test_mesh *mesh) {
    sup_soft_asset *asset = NULL;
    sup_soft_asset_info info = {.size = sizeof info};
    assert_ok(cook_mesh, &mesh->view, &asset);
    assert_ok(sup_soft_asset_get_info, asset, &info);
    sup_soft_asset_destroy(asset);
    return info;
}

static sup_soft_asset_info cook(test_mesh mesh) {
    sup_soft_asset_info info = info_of(&mesh);
    mesh_free(&mesh);
    return info;
}

TEST(seams_are_welded_and_quads_recovered) {
    sup_soft_asset_info cube = cook(cube_mesh(2));
    assert_int_equal(cube.vertices, 8);
    assert_int_equal(cube.quads, 6);
    assert_int_equal(cube.edges, 12);
    assert_true(cube.closed);
    assert_near(cube.area, 24, 1e-5);
    assert_near(cube.volume, 8, 1e-5);

    sup_soft_asset_info ball = cook(uv_sphere_mesh(16, 12, 1));
    assert_int_equal(ball.vertices, 16 * 11 + 2);
    assert_int_equal(ball.dropped_triangles, 2 * 16);
    assert_int_equal(ball.quads, 16 * 10);
    assert_true(ball.closed);

    sup_soft_asset_info sheet = cook(split_grid_mesh(9, 5, 3, 0.5F));
    assert_int_equal(sheet.quads, 8 * 4);
    assert_int_equal(sheet.boundary_edges, 24);
    assert_near(sheet.boundary_length, 7, 1e-5);
    assert_false(sheet.closed);
}

TEST(meshes_of_triangles_stay_triangles) {
    assert_int_equal(cook(icosphere_mesh(3, 1)).quads, 0);
    assert_int_equal(cook(icosphere_mesh(3, 1)).vertices, 642);
    assert_below(cook(triangle_sheet_mesh(30, 30, 1, 0.866F, 0.3F)).quads, 29 * 29 / 10.0);
}

TEST(flipped_faces_are_turned_and_shade_outward) {
    rig r = rig_make(icosphere_mesh(1, 1), SUP_MATERIAL_RUBBER);
    for (uint32_t *face = r.mesh.indices; face < r.mesh.indices + 240; face += 15) {
        face[0]++;
        face[1]--;
    }
    sup_soft_asset_info info = info_of(&r.mesh);
    assert_int_equal(info.flipped_triangles, 16);
    assert_true(info.closed);
    rig_start(&r);
    for (uint32_t v = 0; v < 240; v++)
        assert_above(v3_dot(r.normals[v], r.points[v]), 0.99);
    rig_free(&r);
}

TEST(repeated_and_empty_faces_are_dropped) {
    test_mesh mesh = cube_mesh(1);
    ADD_FACE(&mesh, 1, 2, 0);
    ADD_FACE(&mesh, 2, 1, 0);
    ADD_FACE(&mesh, 5, 5, 6);
    uint32_t beyond = mesh_add_vertex(&mesh, 0.5F, 3, -0.5F); // in line with 0 and 1
    ADD_FACE(&mesh, 0, 1, beyond);
    sup_soft_asset_info info = cook(mesh);
    assert_int_equal(info.dropped_triangles, 4);
    assert_int_equal(info.vertices, 8);
    assert_true(info.closed);
}

TEST(an_empty_face_that_seals_a_crack_is_kept) {
    test_mesh mesh = mesh_with_room(5, 6);
    mesh_add_vertex(&mesh, 0, 0, 0);
    mesh_add_vertex(&mesh, 1, 0, 0);
    mesh_add_vertex(&mesh, 0, 1, 0);
    mesh_add_vertex(&mesh, 0, 0, 1);
    uint32_t middle = mesh_add_vertex(&mesh, 0.5F, 0, 0);
    ADD_FACE(&mesh, 0, 2, 1);
    ADD_FACE(&mesh, 0, 3, 2);
    ADD_FACE(&mesh, 1, 2, 3);
    ADD_FACE(&mesh, 0, middle, 3);
    ADD_FACE(&mesh, middle, 1, 3);
    ADD_FACE(&mesh, 0, 1, middle);
    assert_true(info_of(&mesh).closed);
    rig r = rig_make(mesh, SUP_MATERIAL_RUBBER);
    rig_add_floor(&r, 0.5F);
    r.def.transform.position.y = 1;
    rig_start(&r);
    rig_run(&r, 4);
    assert_near(rig_stats(&r).volume_ratio, 1, 0.01);
    assert_below(rig_speed(&r), 0.01);
    rig_free(&r);
}

TEST(parts_holes_and_fins_are_counted) {
    test_mesh mesh = cube_mesh(1);
    uint32_t v = mesh_add_vertex(&mesh, 3, 0, 0);
    mesh_add_vertex(&mesh, 4, 0, 0);
    for (uint32_t fin = 0; fin < 3; fin++)
        ADD_FACE(&mesh, v, v + 1, mesh_add_vertex(&mesh, 3, (float)fin - 1, 1));
    sup_soft_asset_info info = info_of(&mesh);
    assert_int_equal(info.parts, 2);
    assert_int_equal(info.closed_parts, 1);
    assert_int_equal(info.non_manifold_edges, 1);
    assert_int_equal(info.boundary_edges, 6);
    assert_near(info.volume, 1, 1e-6);
    mesh.indices[0] = mesh.indices[1];
    assert_int_equal(cook(mesh).closed_parts, 0);
}

TEST(a_concave_polygon_keeps_its_area) {
    static const float outline[][2] = {{0, 0}, {3, 0}, {3, 3}, {2, 3},
                                       {2, 1}, {1, 1}, {1, 3}, {0, 3}};
    test_mesh mesh = mesh_with_room(8, 2);
    for (int i = 0; i < 8; i++)
        mesh_add_vertex(&mesh, outline[i][0], outline[i][1], 0);
    ADD_FACE(&mesh, 0, 1, 2, 3, 4, 5, 6, 7);
    assert_near(cook(mesh).area, 7, 1e-6);
}

TEST(the_pole_of_a_wide_fan_simulates) {
    enum { RIM = 300 };
    test_mesh mesh = mesh_with_room(RIM + 1, RIM);
    for (uint32_t i = 0; i < RIM; i++) {
        mesh_add_vertex(&mesh, (float)sup_sin_degrees(i * 1.2), 0, (float)sup_cos_degrees(i * 1.2));
        ADD_FACE(&mesh, RIM, i, (i + 1) % RIM);
    }
    mesh_add_vertex(&mesh, 0, 0.3F, 0);
    rig r = rig_make(mesh, SUP_MATERIAL_LEATHER);
    r.def.pin = &(sup_map){SUP_MAP_SPHERE, .invert = true, .radius = 0.5F};
    rig_start(&r);
    rig_run(&r, 0.2);
    assert_v3_near(r.points[RIM], v3(0, 0.3F, 0), 3e-3);
    rig_free(&r);
}

TEST(unused_vertices_ride_along) {
    test_mesh mesh = grid_mesh(6, 6, 1, 1);
    uint32_t above = mesh_add_vertex(&mesh, 0.98F, 0.1F, 1), twin = mesh_add_vertex(&mesh, 1, 0, 1);
    rig r = rig_make(mesh, SUP_MATERIAL_COTTON);
    r.def.pin = &first_row;
    r.def.drag = 4;
    r.def.transform.scale = v3(-2, 1, 1);
    rig_start(&r);
    assert_v3_near(r.points[above], v3(-1.96F, 0.1F, 1), 1e-6);
    rig_run(&r, 4);
    assert_true(v3_equal(r.points[twin], r.points[35]));
    assert_v3_near(r.points[above], v3(-1.96F, -1, 0.1F), 0.01);
    assert_int_equal(rig_stats(&r).vertices, 36);
    rig_free(&r);
}

TEST(given_normals_decide_which_edges_are_hard) {
    rig r = rig_make(cube_mesh(1), SUP_MATERIAL_RUBBER);
    r.mesh.view.normals = r.mesh.view.positions; // round, as on a die
    rig_start(&r);
    for (uint32_t v = 0; v < 24; v++)
        assert_above(v3_dot(r.normals[v], v3_normalize_or(r.points[v], r.points[v])), 0.9);
    rig_free(&r);
}

TEST(a_two_sided_sheet_shades_both_ways) {
    test_mesh mesh = grid_mesh(2, 2, 1, 1);
    for (uint32_t v = 0; v < 4; v++)
        mesh_add_vertex(&mesh, mesh.positions[v].x, 0, mesh.positions[v].z);
    ADD_FACE(&mesh, 4, 5, 7, 6);
    rig r = rig_make(mesh, SUP_MATERIAL_COTTON);
    rig_start(&r);
    for (uint32_t v = 0; v < 8; v++)
        assert_v3_near(r.normals[v], v3(0, v < 4 ? 1 : -1, 0), 1e-6);
    assert_near(rig_stats(&r).mass, 0.15, 1e-6);
    rig_free(&r);
}

TEST(a_bad_mesh_is_named) {
    test_mesh mesh = grid_mesh(2, 2, 1, 1);
    sup_soft_asset *asset = NULL;
    mesh.indices[2] = 9;
    assert_fails(SUP_ERROR_BAD_MESH, "face 0 uses vertex 9", cook_mesh, &mesh.view, &asset);
    mesh.indices[2] = mesh.indices[3] = 0;
    assert_fails(SUP_ERROR_BAD_MESH, "has any area", cook_mesh, &mesh.view, &asset);
    mesh.positions[1].y = NAN;
    assert_fails(SUP_ERROR_BAD_MESH, "vertex 1", cook_mesh, &mesh.view, &asset);
    mesh.view.vertex_count = SUP_MAX_MESH_VERTICES + 1;
    assert_fails(SUP_ERROR_LIMIT, "4000000", cook_mesh, &mesh.view, &asset);
    assert_null(asset);
    mesh_free(&mesh);
}

// Random faces on a small lattice have every fault at once.
static test_mesh junk_mesh(uint64_t *seed) {
    test_mesh mesh = mesh_with_room(40, 80);
    uint32_t vertices = (uint32_t)random_between(seed, 6, 40);
    for (uint32_t v = 0; v < 3 * vertices; v++)
        (&mesh.positions[v / 3].x)[v % 3] = floorf((float)random_between(seed, 0, 3)) / 2;
    mesh.view.vertex_count = vertices;
    for (uint32_t face = (uint32_t)random_between(seed, 8, 50); face > 0; face--) {
        uint32_t corners[5];
        for (int k = 0; k < 5; k++)
            corners[k] = (uint32_t)random_between(seed, 0, vertices);
        mesh_add_face(&mesh, 3 + face % 3, corners);
    }
    return mesh;
}

TEST(any_junk_cooks_and_lands) {
    uint64_t seed = 11;
    for (int trial = 0; trial < 40; trial++) {
        rig r = rig_make(junk_mesh(&seed), trial % 2 ? SUP_MATERIAL_RUBBER : SUP_MATERIAL_DENIM);
        rig_add_floor(&r, 0.5F);
        r.def.transform.position.y = 0.5;
        rig_start(&r);
        for (uint32_t v = 0; v < r.mesh.view.vertex_count; v++)
            assert_v3_near(r.points[v], v3_add(r.mesh.positions[v], v3(0, 0.5F, 0)), 1e-5);
        rig_run(&r, 1);
        assert_between(rig_stats(&r).center.y, 0, 1);
        assert_below(rig_speed(&r), 3);
        rig_free(&r);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seams_are_welded_and_quads_recovered),
        cmocka_unit_test(meshes_of_triangles_stay_triangles),
        cmocka_unit_test(flipped_faces_are_turned_and_shade_outward),
        cmocka_unit_test(repeated_and_empty_faces_are_dropped),
        cmocka_unit_test(an_empty_face_that_seals_a_crack_is_kept),
        cmocka_unit_test(parts_holes_and_fins_are_counted),
        cmocka_unit_test(a_concave_polygon_keeps_its_area),
        cmocka_unit_test(the_pole_of_a_wide_fan_simulates),
        cmocka_unit_test(unused_vertices_ride_along),
        cmocka_unit_test(given_normals_decide_which_edges_are_hard),
        cmocka_unit_test(a_two_sided_sheet_shades_both_ways),
        cmocka_unit_test(a_bad_mesh_is_named),
        cmocka_unit_test(any_junk_cooks_and_lands),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
