// Reducing a mesh to a proxy.
#include "core/math.h"
#include "io/model/reduce.h"
#include "io/model/shapes.h"
#include "reading.h"

static sup_soft_asset_info info_of(const sup_mesh *mesh, const sup_mesh *proxy) {
    sup_soft_asset_def def = sup_soft_asset_def_default();
    sup_soft_asset_info info = {.size = sizeof info};
    sup_soft_asset *asset = NULL;
    def.mesh = mesh;
    def.proxy = proxy;
    assert_int_equal(sup_soft_asset_cook(&def, &asset, NULL), SUP_OK);
    sup_soft_asset_get_info(asset, &info, NULL);
    sup_soft_asset_destroy(asset);
    return info;
}

static int euler_number(sup_soft_asset_info info) {
    return (int)(info.vertices + info.triangles - info.edges - info.quads);
}

// The share of triangles with an angle under 15 degrees.
static double slivers(const sup_mesh *mesh) {
    const sup_vec3 *at = (const sup_vec3 *)mesh->positions.data;
    double count = 0;
    for (size_t t = 0; t < mesh->face_count; t++) {
        const uint32_t *c = mesh->indices + 3 * t;
        float cosine = -1;
        for (int k = 0; k < 3; k++) {
            sup_vec3 u = v3_sub(at[c[(k + 1) % 3]], at[c[k]]);
            sup_vec3 v = v3_sub(at[c[(k + 2) % 3]], at[c[k]]);
            cosine = fmaxf(cosine, v3_dot(u, v) / (v3_length(u) * v3_length(v)));
        }
        count += !(cosine < cos(15 * SUP_PI / 180));
    }
    return count / mesh->face_count;
}

static sup_mesh reduced(const io_mesh *mesh, uint32_t count, io_arena *arena) {
    sup_mesh proxy, view = io_mesh_view(mesh);
    assert_true(io_mesh_reduce(mesh, count, arena, &proxy, NULL));
    sup_soft_asset_info fine = info_of(&view, NULL), coarse = info_of(&proxy, NULL);
    assert_int_equal(coarse.vertices, count);
    assert_int_equal(coarse.parts, fine.parts);
    assert_int_equal(coarse.closed_parts, fine.closed_parts);
    assert_int_equal(euler_number(coarse), euler_number(fine));
    assert_below(coarse.non_manifold_edges, fine.non_manifold_edges);
    assert_int_equal(coarse.dropped_triangles, 0);
    assert_near(coarse.volume, fine.volume, 0.01 * fine.volume);
    return proxy;
}

TEST(shapes_keep_their_form_with_even_triangles) {
    io_arena arena = {0};
    io_mesh meshes[5];
    assert_true(io_make_grid(&arena, 2, 1, 50, 40, &meshes[0], NULL));
    assert_true(io_make_icosphere(&arena, 1, 4, &meshes[1], NULL));
    assert_true(io_make_box(&arena, v3(1, 2, 0.5F), (uint32_t[]){14, 20, 9}, &meshes[2], NULL));
    assert_true(io_make_tube(&arena, 0.3F, 1, 60, 20, &meshes[3], NULL));
    assert_true(io_make_torus(&arena, 0.4F, 0.15F, 60, 24, &meshes[4], NULL));
    for (size_t i = 0; i < COUNT_OF(meshes); i++) {
        sup_mesh view = io_mesh_view(&meshes[i]), proxy = reduced(&meshes[i], 200, &arena);
        sup_soft_asset_info fine = info_of(&view, NULL), coarse = info_of(&proxy, NULL);
        assert_below(slivers(&proxy), 0);
        assert_near(coarse.area / fine.area, 1, 0.02);
        assert_near(coarse.boundary_length, fine.boundary_length, 0.01 * fine.boundary_length);
        assert_below(info_of(&view, &proxy).overhang, 0.02);
        sup_mesh again = reduced(&meshes[i], 200, &arena);
        assert_memory_equal(again.positions.data, proxy.positions.data, 200 * sizeof(sup_vec3));
    }
    io_arena_free(&arena);
}

TEST(a_sheet_keeps_its_corners_to_the_last) {
    io_arena arena = {0};
    io_mesh grid;
    assert_true(io_make_grid(&arena, 2, 1, 40, 30, &grid, NULL));
    for (uint32_t count = 4; count < 500; count *= 3) {
        sup_mesh proxy = reduced(&grid, count, &arena);
        assert_near(info_of(&proxy, NULL).area, 2, 1e-5);
    }
    io_arena_free(&arena);
}

// A ball, and three that are a hundredth as wide.
TEST(small_parts_stay_and_too_few_says_how_many_will_do) {
    io_arena arena = {0};
    io_mesh ball;
    assert_true(io_make_icosphere(&arena, 1, 2, &ball, NULL));
    io_mesh all = {.vertex_count = 4 * ball.vertex_count, .face_count = 4 * ball.triangle_count};
    all.triangle_count = all.face_count;
    all.positions = IO_ARENA_NEW(&arena, float, 3 * (size_t)all.vertex_count);
    all.corners = all.triangles = IO_ARENA_NEW(&arena, uint32_t, 3 * (size_t)all.face_count);
    all.face_sizes = IO_ARENA_NEW(&arena, uint32_t, all.face_count);
    for (uint32_t f = 0; f < all.face_count; f++)
        all.face_sizes[f] = 3;
    for (uint32_t part = 0; part < 4; part++) {
        for (uint32_t i = 0; i < 3 * ball.vertex_count; i++)
            all.positions[3 * part * ball.vertex_count + i] =
                ball.positions[i] * (part ? 0.01F : 1) + (float)part;
        for (uint32_t i = 0; i < 3 * ball.triangle_count; i++)
            all.triangles[3 * part * ball.triangle_count + i] =
                ball.triangles[i] + part * ball.vertex_count;
    }
    reduced(&all, 60, &arena);
    reduced(&all, 16, &arena);
    sup_error error;
    assert_false(io_mesh_reduce(&all, 15, &arena, &(sup_mesh){0}, &error));
    assert_contains(error.message, "reduces to 16 vertices or more");
    io_arena_free(&arena);
}

TEST(real_models_have_few_slivers) {
    const char *names[] = {"obj/spot_triangulated.obj", "obj/dress.obj", "obj/tshirt.obj"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        reading *r = read_well(shared_asset(names[i]));
        io_mesh mesh = whole_mesh(r);
        sup_mesh proxy = reduced(&mesh, 400, &r->model.arena);
        assert_below(slivers(&proxy), 0.01);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shapes_keep_their_form_with_even_triangles),
        cmocka_unit_test(a_sheet_keeps_its_corners_to_the_last),
        cmocka_unit_test(small_parts_stay_and_too_few_says_how_many_will_do),
        cmocka_unit_test(real_models_have_few_slivers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
