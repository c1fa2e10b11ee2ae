// The built-in shapes, against their closed forms.
#include "io/model/shapes.h"
#include "reading.h"

static io_arena arena;

// Every edge between sources is run once in each direction, but for `open_edges` of them.
static void assert_manifold(const io_mesh *mesh, size_t open_edges) {
    size_t n = mesh->source_count;
    uint8_t *runs = IO_ARENA_NEW(&arena, uint8_t, n * n);
    for (size_t c = 0; c < 3 * (size_t)mesh->triangle_count; c++) {
        size_t ends[2] = {mesh->triangles[c], mesh->triangles[c - c % 3 + (c + 1) % 3]};
        for (int i = 0; i < 2; i++)
            ends[i] = ends[i] < n ? ends[i] : mesh->copied_from[ends[i] - n];
        assert_int_equal(runs[n * ends[0] + ends[1]]++, 0);
    }
    size_t unmatched = 0;
    for (size_t i = 0; i < n * n; i++)
        unmatched += runs[i] && !runs[n * (i % n) + i / n];
    assert_int_equal(unmatched, open_edges);
}

// Seen from the side of its normals, each triangle runs anticlockwise and shows the texture
// unmirrored, with v downward, and spans no seam.
static void assert_faces_outward(const io_mesh *mesh) {
    assert_mesh_is_sound(mesh);
    for (size_t t = 0; t < mesh->triangle_count; t++) {
        const uint32_t *v = mesh->triangles + 3 * t;
        double a[3], b[3], s[2], u[2], facing = 0;
        for (int i = 0; i < 3; i++) {
            a[i] = mesh->positions[3 * v[1] + i] - mesh->positions[3 * v[0] + i];
            b[i] = mesh->positions[3 * v[2] + i] - mesh->positions[3 * v[0] + i];
            s[i % 2] = mesh->uvs[0][2 * v[1] + i % 2] - mesh->uvs[0][2 * v[0] + i % 2];
            u[i % 2] = mesh->uvs[0][2 * v[2] + i % 2] - mesh->uvs[0][2 * v[0] + i % 2];
        }
        for (int i = 0; i < 3; i++)
            facing += mesh->normals[3 * v[0] + i] *
                      (a[(i + 1) % 3] * b[(i + 2) % 3] - a[(i + 2) % 3] * b[(i + 1) % 3]);
        assert_true(facing > 0);
        assert_true(s[0] * u[1] - s[1] * u[0] < 0);
    }
}

TEST(a_grid_numbers_its_vertices_along_x_then_z) {
    io_mesh mesh;
    assert_true(io_make_grid(&arena, 2, 1, 5, 3, &mesh, NULL));
    assert_int_equal(mesh.vertex_count, 15);
    for (int j = 0; j < 3; j++)
        for (int i = 0; i < 5; i++)
            assert_xyz(mesh.positions + 3 * (5 * j + i), i / 2.0 - 1, 0, j / 2.0 - 0.5);
    assert_xyz(mesh.normals, 0, 1, 0);
    assert_faces_outward(&mesh);
    assert_manifold(&mesh, 12);
}

TEST(an_icosphere_is_closed_and_round) {
    io_mesh mesh;
    assert_true(io_make_icosphere(&arena, 2, 3, &mesh, NULL));
    assert_int_equal(mesh.source_count, 642);
    for (size_t i = 0; i < 3 * (size_t)mesh.vertex_count; i++)
        assert_near(mesh.positions[i], 2 * mesh.normals[i], 1e-6);
    assert_between(enclosed_volume(&mesh) / (32 * M_PI / 3), 0.99, 1);
    assert_faces_outward(&mesh);
    assert_manifold(&mesh, 0);
}

TEST(a_box_is_closed_for_any_segments) {
    for (uint32_t i = 0; i < 27; i++) {
        io_mesh mesh;
        const uint32_t segments[] = {1 + i % 3, 1 + i / 3 % 3, 1 + i / 9};
        assert_true(io_make_box(&arena, (sup_vec3){1, 2, 3}, segments, &mesh, NULL));
        assert_near(enclosed_volume(&mesh), 6, 1e-5);
        assert_faces_outward(&mesh);
        assert_manifold(&mesh, 0);
    }
}

TEST(a_tube_is_open_at_both_ends_and_starts_at_the_top) {
    io_mesh mesh;
    assert_true(io_make_tube(&arena, 0.5F, 3, 8, 4, &mesh, NULL));
    assert_int_equal(mesh.source_count, 32);
    assert_xyz(mesh.positions, 0.5, 1.5, 0);
    assert_faces_outward(&mesh);
    assert_manifold(&mesh, 16);
}

TEST(a_torus_has_the_volume_that_pappus_gives) {
    io_mesh mesh;
    assert_true(io_make_torus(&arena, 2, 0.5F, 24, 12, &mesh, NULL));
    double section = 12 * 0.25 * sin(2 * M_PI / 12) / 2;
    assert_near(enclosed_volume(&mesh), section * 24 * 2 * sin(2 * M_PI / 24), 1e-4);
    assert_faces_outward(&mesh);
    assert_manifold(&mesh, 0);
}

TEST(impossible_shapes_are_refused_with_the_cause) {
    io_mesh mesh;
    sup_error error;
    assert_false(io_make_grid(&arena, 1, 1, 1, 2, &mesh, &error));
    assert_contains(error.message, "along X must be 2 or more");
    assert_false(io_make_grid(&arena, 1, 1, 65536, 65536, &mesh, &error));
    assert_contains(error.message, "4294967296 vertices");
    assert_false(io_make_icosphere(&arena, NAN, 1, &mesh, &error));
    assert_contains(error.message, "radius must be above 0");
    assert_false(io_make_icosphere(&arena, 1, 32, &mesh, &error));
    assert_contains(error.message, "at most 9");
    assert_false(io_make_box(&arena, (sup_vec3){1, 1, 1}, (const uint32_t[]){UINT32_MAX, 1, 1},
                             &mesh, &error));
    assert_int_equal(error.status, SUP_ERROR_LIMIT);
    assert_false(io_make_torus(&arena, 1, 1, 8, 8, &mesh, &error));
    assert_contains(error.message, "must be less than its radius");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_numbers_its_vertices_along_x_then_z),
        cmocka_unit_test(an_icosphere_is_closed_and_round),
        cmocka_unit_test(a_box_is_closed_for_any_segments),
        cmocka_unit_test(a_tube_is_open_at_both_ends_and_starts_at_the_top),
        cmocka_unit_test(a_torus_has_the_volume_that_pappus_gives),
        cmocka_unit_test(impossible_shapes_are_refused_with_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
