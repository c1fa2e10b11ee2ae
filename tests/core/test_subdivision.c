#include "rig.h"
#include <stdlib.h>

typedef struct split {
    sup_subdivision *subdivision;
    sup_mesh mesh;
    const sup_vec3 *positions;
} split;

static split split_mesh(const sup_mesh *mesh, uint32_t times) {
    split s = {0};
    assert_ok(sup_subdivision_create, mesh, times, NULL, &s.subdivision);
    assert_ok(sup_subdivision_get_mesh, s.subdivision, &s.mesh);
    s.positions = (const sup_vec3 *)s.mesh.positions.data;
    return s;
}

// Takes the mesh over.
static sup_soft_asset_info cook_split(test_mesh mesh, uint32_t times) {
    split s = split_mesh(&mesh.view, times);
    mesh_free(&mesh);
    sup_soft_asset *asset = NULL;
    sup_soft_asset_info info = {.size = sizeof info};
    assert_ok(cook_mesh, &s.mesh, &asset);
    assert_ok(sup_soft_asset_get_info, asset, &info);
    sup_soft_asset_destroy(asset);
    sup_subdivision_destroy(s.subdivision);
    return info;
}

static test_mesh polygon_mesh(uint32_t size, const float (*corners)[2]) {
    test_mesh mesh = mesh_with_room(size, size);
    uint32_t indices[8];
    for (uint32_t k = 0; k < size; k++)
        indices[k] = mesh_add_vertex(&mesh, corners[k][0], corners[k][1], 0);
    mesh_add_face(&mesh, size, indices);
    return mesh;
}

static const float ell[][2] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};

TEST(a_grid_becomes_a_finer_grid_of_quads_however_it_is_stored) {
    for (int is_split = 0; is_split < 2; is_split++) {
        sup_soft_asset_info info =
            cook_split((is_split ? split_grid_mesh : grid_mesh)(4, 3, 3, 0.5F), 3);
        assert_int_equal(info.input_vertices, 25 * 17);
        assert_int_equal(info.vertices, 25 * 17);
        assert_int_equal(info.quads, 24 * 16);
        assert_int_equal(info.triangles, 2 * info.quads);
        assert_near(info.area, 1.5, 1e-5);
    }
}

TEST(a_segment_becomes_a_run_of_segments) {
    test_mesh line = line_mesh(3, v3(8, 0, 0));
    split s = split_mesh(&line.view, 2);
    assert_true(s.mesh.vertex_count == 9 && s.mesh.face_count == 8);
    for (size_t i = 0; i < 16; i++)
        assert_int_equal(s.positions[s.mesh.indices[i]].x, (i + 1) / 2);
    sup_subdivision_destroy(s.subdivision);
    assert_near(cook_split(line, 2).length, 8, 1e-6);
}

TEST(closed_meshes_stay_closed_and_keep_their_volume) {
    for (uint32_t times = 1; times <= 3; times++) {
        test_mesh meshes[] = {cube_mesh(0.7F), icosphere_mesh(1, 0.3F), uv_sphere_mesh(7, 5, 1.3F)};
        test_mesh again[] = {cube_mesh(0.7F), icosphere_mesh(1, 0.3F), uv_sphere_mesh(7, 5, 1.3F)};
        for (size_t i = 0; i < COUNT_OF(meshes); i++) {
            sup_soft_asset_info fine = cook_split(meshes[i], times);
            sup_soft_asset_info coarse = cook_split(again[i], 0);
            assert_true(fine.closed && fine.parts == 1);
            assert_int_equal(fine.flipped_triangles + fine.non_manifold_edges, 0);
            assert_int_equal(fine.triangles, coarse.triangles << 2 * times);
            assert_int_equal(fine.vertices, fine.triangles / 2 + 2); // Euler's formula
            assert_near(fine.volume / coarse.volume, 1, 1e-5);
        }
    }
}

TEST(concave_faces_keep_their_outline) {
    const float dart[][2] = {{0, 0}, {2, 1}, {4, 0}, {2, 3}};
    const float straight_corner[][2] = {{0, 0}, {1, 0}, {2, 0}, {1, 2}};
    const struct {
        test_mesh mesh;
        double area;
    } cases[] = {{polygon_mesh(6, ell), 3},
                 {polygon_mesh(4, dart), 4},
                 {polygon_mesh(4, straight_corner), 2}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        sup_soft_asset_info info = cook_split(cases[i].mesh, 3);
        assert_near(info.area, cases[i].area, 1e-5);
        assert_int_equal(info.flipped_triangles + info.dropped_triangles, 0);
        assert_int_equal(info.boundary_edges, 8 * cases[i].mesh.corner_count);
    }
}

TEST(no_splitting_copies_the_mesh) {
    test_mesh mesh = polygon_mesh(6, ell);
    split s = split_mesh(&mesh.view, 0);
    assert_true(s.mesh.vertex_count == 6 && s.mesh.face_count == 1 && s.mesh.face_sizes[0] == 6);
    assert_memory_equal(s.mesh.indices, mesh.indices, 6 * sizeof(uint32_t));
    assert_memory_equal(s.positions, mesh.positions, 6 * sizeof(sup_vec3));
    sup_subdivision_destroy(s.subdivision);
    mesh_free(&mesh);
}

TEST(coincident_edges_get_the_same_bits) {
    uint64_t seed = 1;
    for (int round = 0; round < 200; round++) {
        test_mesh mesh = mesh_with_room(6, 2);
        for (int v = 0; v < 4; v++)
            mesh_add_vertex(&mesh, (float)random_between(&seed, -100, 100),
                            (float)random_between(&seed, 0, 1e-3),
                            (float)exp(random_between(&seed, -30, 15)));
        for (int v = 1; v >= 0; v--)
            mesh_add_vertex(&mesh, mesh.positions[v].x, mesh.positions[v].y, mesh.positions[v].z);
        ADD_FACE(&mesh, 0, 1, 2);
        ADD_FACE(&mesh, 4, 5, 3);
        split s = split_mesh(&mesh.view, 3);
        int pairs = 0;
        for (uint32_t a = 0; a < s.mesh.vertex_count; a++)
            for (uint32_t b = 0; b < a; b++)
                pairs += v3_equal(s.positions[a], s.positions[b]);
        assert_int_equal(pairs, 9);
        sup_subdivision_destroy(s.subdivision);
        mesh_free(&mesh);
    }
}

static float height(sup_vec3 p) {
    return 3 * p.x - 2 * p.y + p.z + 1;
}

TEST(values_and_normals_carry_over_from_interleaved_arrays) {
    enum { MOST = 2000 };
    struct vertex {
        sup_vec3 normal;
        float values[2], spare;
    } coarse[100], *fine = calloc(MOST, sizeof *fine);
    test_mesh mesh = uv_sphere_mesh(6, 4, 1);
    for (uint32_t v = 0; v < mesh.view.vertex_count; v++)
        coarse[v] = (struct vertex){mesh.positions[v], {height(mesh.positions[v]), 7}, 5};
    mesh.view.normals = (sup_array){&coarse->normal.x, sizeof *coarse};
    split s = split_mesh(&mesh.view, 2);
    assert_below(s.mesh.vertex_count, MOST);
    assert_memory_equal(s.positions, mesh.positions, mesh.view.vertex_count * sizeof(sup_vec3));
    assert_ok(sup_subdivision_interpolate, s.subdivision,
              (sup_array){coarse->values, sizeof *coarse}, 2,
              (sup_buffer){fine->values, sizeof *fine});
    for (uint32_t v = 0; v < s.mesh.vertex_count; v++) {
        assert_near(fine[v].values[0], height(s.positions[v]), 1e-5);
        assert_true(fine[v].values[1] == 7 && fine[v].spare == 0);
        assert_v3_near(((const sup_vec3 *)s.mesh.normals.data)[v],
                       v3_normalize_or(s.positions[v], v3(0, 0, 0)), 1e-6);
    }
    sup_subdivision_destroy(s.subdivision);
    mesh_free(&mesh);
    free(fine);
}

TEST(vertices_and_faces_tell_where_they_come_from) {
    test_mesh mesh = grid_mesh(3, 2, 2, 1);
    split s = split_mesh(&mesh.view, 2);
    for (uint32_t v = 0; v < s.mesh.vertex_count; v++) {
        sup_vertex_blend blend;
        assert_ok(sup_subdivision_get_blend, s.subdivision, v, &blend);
        sup_vec3 p = s.positions[v], sum = v3(0, 0, 0);
        assert_int_equal(blend.count, (p.x == floorf(p.x) ? 1 : 2) * (p.z == floorf(p.z) ? 1 : 2));
        for (uint32_t k = 0; k < blend.count; k++)
            sum = v3_add_scaled(sum, mesh.positions[blend.vertices[k]], blend.weights[k]);
        assert_true(v3_equal(sum, p));
    }
    uint32_t faces[32];
    assert_int_equal(s.mesh.face_count, COUNT_OF(faces));
    assert_ok(sup_subdivision_get_coarse_faces, s.subdivision, faces);
    for (size_t f = 0; f < COUNT_OF(faces); f++) {
        const uint32_t *corners = s.mesh.indices + 4 * f;
        assert_int_equal(faces[f], s.positions[corners[0]].x + s.positions[corners[2]].x > 2);
    }
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "has 45 vertices", sup_subdivision_get_blend,
                 s.subdivision, 45, &(sup_vertex_blend){0});
    sup_subdivision_destroy(s.subdivision);
    mesh_free(&mesh);
}

typedef struct budget {
    size_t held, limit;
} budget;

static void *take(size_t size, size_t alignment, void *user) {
    budget *b = user;
    if (b->held + size > b->limit)
        return NULL;
    b->held += size;
    return aligned_alloc(alignment, (size + alignment - 1) / alignment * alignment);
}

static void give_back(void *memory, size_t size, void *user) {
    ((budget *)user)->held -= size;
    free(memory);
}

TEST(too_fine_a_mesh_is_refused_without_taking_room_for_it) {
    budget b = {.limit = 100000};
    sup_allocator allocator = {take, give_back, &b};
    sup_subdivision *s = NULL;
    test_mesh four = grid_mesh(3, 3, 1, 1), nine = grid_mesh(4, 4, 1, 1);
    assert_fails(SUP_ERROR_LIMIT, "4198401 vertices; the limit is 4000000", sup_subdivision_create,
                 &four.view, 10, &allocator, &s);
    assert_fails(SUP_ERROR_LIMIT, "24000000 face corners", sup_subdivision_create, &nine.view, 10,
                 &allocator, &s);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "times is 32; expected 0 to 10", sup_subdivision_create,
                 &four.view, 32, &allocator, &s);
    four.indices[0] = 9;
    assert_fails(SUP_ERROR_BAD_MESH, "uses vertex 9", sup_subdivision_create, &four.view, 1,
                 &allocator, &s);
    assert_true(!s && b.held == 0);
    mesh_free(&four);
    mesh_free(&nine);
}

TEST(running_out_of_memory_leaks_nothing) {
    test_mesh mesh = cube_mesh(1);
    sup_subdivision *s = NULL;
    for (budget b = {0}; !s; b.limit += 200) {
        sup_status status =
            sup_subdivision_create(&mesh.view, 4, &(sup_allocator){take, give_back, &b}, &s, NULL);
        assert_int_equal(status, s ? SUP_OK : SUP_ERROR_OUT_OF_MEMORY);
        sup_subdivision_destroy(s);
        assert_int_equal(b.held, 0);
    }
    mesh_free(&mesh);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_becomes_a_finer_grid_of_quads_however_it_is_stored),
        cmocka_unit_test(a_segment_becomes_a_run_of_segments),
        cmocka_unit_test(closed_meshes_stay_closed_and_keep_their_volume),
        cmocka_unit_test(concave_faces_keep_their_outline),
        cmocka_unit_test(no_splitting_copies_the_mesh),
        cmocka_unit_test(coincident_edges_get_the_same_bits),
        cmocka_unit_test(values_and_normals_carry_over_from_interleaved_arrays),
        cmocka_unit_test(vertices_and_faces_tell_where_they_come_from),
        cmocka_unit_test(too_fine_a_mesh_is_refused_without_taking_room_for_it),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
