#include "io/model/shapes.h"
#include "links.h"
#include "run.h"
#include "support/testing.h"

static io_arena arena;

static bench_body body_of(const io_mesh *mesh) {
    bench_body body = {.start = (sup_vec3 *)mesh->positions};
    bench_link_body(mesh, &arena, &body);
    return body;
}

static bench_body grid(uint32_t nx, uint32_t nz) {
    io_mesh mesh;
    assert_true(io_make_grid(&arena, 2, 2, nx, nz, &mesh, NULL));
    return body_of(&mesh);
}

static bench_body ball(void) {
    io_mesh mesh;
    assert_true(io_make_icosphere(&arena, 0.5f, 2, &mesh, NULL));
    return body_of(&mesh);
}

static sup_vec3 *scaled(const bench_body *body, sup_vec3 by) {
    sup_vec3 *points = io_arena_copy(&arena, body->start, body->vertex_count, sizeof *points);
    for (sup_vec3 *p = points; p < points + body->vertex_count; p++)
        *p = (sup_vec3){p->x * by.x, p->y * by.y, p->z * by.z};
    return points;
}

TEST(a_grid_gets_its_sides_its_diagonals_and_links_two_apart) {
    bench_body body = grid(5, 4);
    assert_int_equal(body.edges.count, 4 * 4 + 5 * 3);
    assert_int_equal(body.shear.count, 2 * 4 * 3);
    assert_int_equal(body.bend.count, 3 * 4 + 5 * 2);
    for (uint32_t i = 0; i < body.bend.count; i++) {
        uint32_t apart = body.bend.ends[i][1] - body.bend.ends[i][0];
        assert_true(apart == 2 || apart == 2 * 5);
    }
}

TEST(a_cloth_of_triangles_bends_across_each_inner_edge) {
    io_mesh mesh;
    assert_true(io_make_grid(&arena, 2, 2, 5, 4, &mesh, NULL));
    uint32_t sizes[2 * 4 * 3];
    for (uint32_t face = 0; face < COUNT_OF(sizes); face++)
        sizes[face] = 3;
    mesh.face_count = mesh.triangle_count;
    mesh.face_sizes = sizes;
    mesh.corners = (void *)mesh.triangles;
    bench_body body = body_of(&mesh);
    assert_int_equal(body.edges.count, 4 * 4 + 5 * 3 + 4 * 3);
    assert_int_equal(body.shear.count, 0);
    assert_int_equal(body.bend.count, body.edges.count - 2 * (4 + 3));
}

TEST(links_of_one_colour_share_no_vertex) {
    assert_int_equal(grid(6, 6).edges.colour_count, 4);
    bench_body body = ball();
    uint32_t *seen = IO_ARENA_NEW(&arena, uint32_t, body.vertex_count);
    for (uint32_t i = 0; i < body.edges.count; i++)
        for (int end = 0; end < 2; end++) {
            assert_false(seen[body.edges.ends[i][end]] >> body.edges.colours[i] & 1);
            seen[body.edges.ends[i][end]] |= 1U << body.edges.colours[i];
        }
}

TEST(a_ball_is_linked_across_its_texture_seam) {
    bench_body body = ball();
    assert_int_equal(body.vertex_count + body.triangle_count - body.edges.count, 2); // Euler
    assert_int_equal(body.shear.count + body.bend.count, 0);
}

TEST(stretch_is_averaged_over_edges_and_settled_frames) {
    bench_body body = grid(4, 4);
    bench_quality quality = {0};
    bench_setup setup = {0};
    bench_quality_add(&quality, &setup, &body, scaled(&body, (sup_vec3){9, 1, 9}), false);
    bench_quality_add(&quality, &setup, &body, scaled(&body, (sup_vec3){1.1f, 1, 1}), true);
    bench_quality_add(&quality, &setup, &body, scaled(&body, (sup_vec3){1, 1, 0.7f}), true);
    assert_near(quality.values[BENCH_MEAN_STRETCH], (0.1 + 0.3) / 4, 1e-6);
    assert_near(quality.values[BENCH_MAX_STRETCH], 0.3, 1e-6);
    assert_near(quality.values[BENCH_VOLUME_ERROR], 0, 0);
    assert_near(quality.values[BENCH_TRAVEL], 0.3, 1e-6);
}

TEST(volume_follows_the_product_of_the_scales) {
    bench_body body = ball();
    bench_quality quality = {0};
    bench_quality_add(&quality, &(bench_setup){0}, &body, scaled(&body, (sup_vec3){2, 0.5f, 0.8f}),
                      true);
    assert_near(quality.values[BENCH_VOLUME_ERROR], 0.2, 1e-6);
}

TEST(penetration_is_the_deepest_vertex_in_any_frame) {
    bench_body body = grid(3, 3);
    sup_collider_def colliders[] = {
        {.shape = SUP_COLLIDER_PLANE, .plane = {{0, 2, 0}, 0.1f}},
        {.shape = SUP_COLLIDER_SPHERE, .sphere = {{0, -0.25f, 0}, 0.5f}}};
    const double depths[] = {0, 0.1, 0.25};
    for (uint32_t count = 0; count < COUNT_OF(depths); count++) {
        bench_quality quality = {0};
        bench_setup setup = {.colliders = colliders, .collider_count = count};
        bench_quality_add(&quality, &setup, &body, body.start, false);
        assert_near(quality.values[BENCH_PENETRATION], depths[count], 1e-6);
    }
}

TEST(a_body_that_blew_up_meets_no_limits) {
    bench_body body = grid(3, 3);
    bench_quality quality = {0}, limits = bench_quality_unlimited();
    bench_setup setup = {0};
    bench_quality_add(&quality, &setup, &body, scaled(&body, (sup_vec3){NAN, 1, 1}), true);
    bench_quality_add(&quality, &setup, &body, body.start, true);
    assert_false(bench_quality_meets(&quality, &limits));
}

// An engine whose grid is stretched by 1 / substeps.
static uint32_t stretching_substeps;

static void *start_stretching(const bench_setup *setup, uint32_t substeps) {
    stretching_substeps = substeps;
    return setup->bodies;
}

static void read_stretching(void *body, uint32_t index, sup_vec3 *positions) {
    (void)index;
    float scale = 1 + 1 / (float)stretching_substeps;
    memcpy(positions, scaled(body, (sup_vec3){scale, 1, scale}), 4 * sizeof *positions);
}

static void do_nothing(void *simulation) {
    (void)simulation;
}

TEST(the_search_finds_the_fewest_substeps_that_meet_the_limits) {
    bench_body body = grid(2, 2);
    bench_setup setup = {.frame_count = 1, .body_count = 1, .bodies = &body};
    bench_engine engine = {
        "stretching", start_stretching, do_nothing, read_stretching, do_nothing, NULL, NULL};
    for (uint32_t needed = 1; needed <= BENCH_MAX_SUBSTEPS + 1; needed++) {
        bench_quality limits = bench_quality_unlimited();
        limits.values[BENCH_MEAN_STRETCH] = 1 / (needed - 0.5);
        bench_run run = {.engine = &engine};
        assert_true(bench_run_search(&run, &setup, &limits));
        bool reachable = needed <= BENCH_MAX_SUBSTEPS;
        assert_int_equal(run.substeps, reachable ? needed : BENCH_MAX_SUBSTEPS);
        assert_int_equal(bench_quality_meets(&run.quality, &limits), reachable);
        assert_near(run.quality.values[BENCH_MEAN_STRETCH], 1.0 / run.substeps, 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_grid_gets_its_sides_its_diagonals_and_links_two_apart),
        cmocka_unit_test(a_cloth_of_triangles_bends_across_each_inner_edge),
        cmocka_unit_test(links_of_one_colour_share_no_vertex),
        cmocka_unit_test(a_ball_is_linked_across_its_texture_seam),
        cmocka_unit_test(stretch_is_averaged_over_edges_and_settled_frames),
        cmocka_unit_test(volume_follows_the_product_of_the_scales),
        cmocka_unit_test(penetration_is_the_deepest_vertex_in_any_frame),
        cmocka_unit_test(a_body_that_blew_up_meets_no_limits),
        cmocka_unit_test(the_search_finds_the_fewest_substeps_that_meet_the_limits),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    io_arena_free(&arena);
    return failures;
}
