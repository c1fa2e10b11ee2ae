// Building and transforming convex hulls.
#include "clouds.h"

#include <stdlib.h>

static sup_vec3 cloud[100000];
static sup_pool pool;

static int free_pool(void **state) {
    (void)state;
    sup_pool_free(&pool);
    return 0;
}

static double height(sup_float4 plane, sup_vec3 p) {
    return (double)plane.x * p.x + (double)plane.y * p.y + (double)plane.z * p.z - plane.w;
}

static void assert_holds(const sup_hull *hull, const sup_vec3 *points, uint32_t count,
                         double tolerance) {
    double highest = -INFINITY;
    for (uint32_t f = 0; f < hull->face_count; f++)
        for (uint32_t i = 0; i < count; i++)
            highest = max_d(height(hull->planes[f], points[i]), highest);
    assert_near(highest, 0, tolerance);
}

// Its faces are flat, convex and anticlockwise, and close up: each edge runs once each way.
static void assert_sound(const sup_hull *hull, double tolerance) {
    static uint8_t runs[SUP_MAX_HULL_POINTS][SUP_MAX_HULL_POINTS];
    uint32_t total = hull->first_corner[hull->face_count];
    for (uint32_t i = 0; i < hull->point_count; i++)
        memset(runs[i], 0, hull->point_count);
    for (uint32_t f = 0; f < hull->face_count; f++) {
        const uint16_t *corners = hull->corners + hull->first_corner[f];
        uint32_t count = hull->first_corner[f + 1] - hull->first_corner[f];
        sup_vec3 normal = xyz(hull->planes[f]);
        assert_above(count, 3);
        assert_near(v3_length(normal), 1, 1e-6);
        for (uint32_t c = 0; c < count; c++) {
            sup_vec3 from = hull->points[corners[c]], to = hull->points[corners[(c + 1) % count]];
            sup_vec3 next = hull->points[corners[(c + 2) % count]];
            sup_vec3 right = v3_cross(v3_normalize_or(v3_sub(next, from), normal), normal);
            assert_near(height(hull->planes[f], from), 0, tolerance);
            assert_above(v3_dot(v3_sub(to, from), right), -tolerance);
            runs[corners[c]][corners[(c + 1) % count]]++;
        }
    }
    for (uint32_t i = 0; i < hull->point_count; i++)
        for (uint32_t j = 0; j < i; j++)
            if (runs[i][j] > 1 || runs[i][j] != runs[j][i])
                fail_msg("the edge from %u to %u is open or doubled", i, j);
    assert_int_equal(hull->point_count + hull->face_count, total / 2 + 2);
    assert_holds(hull, hull->points, hull->point_count, tolerance);
}

// No point of the cloud sticks out beyond the hull's own points.
static void assert_reaches(const sup_hull *hull, uint32_t count, double tolerance) {
    uint64_t seed = 9;
    for (int trial = 0; trial < 50; trial++) {
        sup_float4 plane = with_w(random_direction(&seed), 0);
        double own = -INFINITY, all = -INFINITY;
        for (uint32_t i = 0; i < hull->point_count; i++)
            own = max_d(own, height(plane, hull->points[i]));
        for (uint32_t i = 0; i < count; i++)
            all = max_d(all, height(plane, cloud[i]));
        assert_between(all - own, 0, tolerance);
        sup_dvec3 direction = {plane.x, plane.y, plane.z};
        if (hull->balls)
            assert_near(height(plane, hull->points[sup_hull_search(hull, direction)]), own, 0);
    }
}

static sup_hull checked_hull(uint32_t count, double tolerance) {
    sup_hull hull = hull_of(cloud, count, &pool);
    assert_sound(&hull, tolerance);
    assert_holds(&hull, cloud, count, tolerance);
    assert_reaches(&hull, count, tolerance);
    return hull;
}

static void assert_counts(sup_hull hull, uint32_t points, uint32_t faces) {
    assert_int_equal(hull.point_count, points);
    assert_int_equal(hull.face_count, faces);
}

// A lattice that fills a unit cube, or a square, with each point twice.
static uint32_t lattice(uint32_t side, uint32_t layers) {
    uint32_t count = side * side * layers;
    for (uint32_t i = 0; i < 2 * count; i++) {
        uint32_t at = (i * 7919 + 5) % count, row = at / side % side, layer = at / side / side;
        cloud[i] =
            v3_scale(v3((float)(at % side), (float)layer, (float)row), 1 / (float)(side - 1));
    }
    return 2 * count;
}

static void scatter(uint32_t count, uint64_t *seed, float scale, float offset, double noise) {
    sup_quat turn = random_turn(seed, SUP_PI);
    sup_vec3 shift = v3_scale(random_direction(seed), offset);
    for (uint32_t i = 0; i < count; i++) {
        sup_vec3 noisy = v3_add(cloud[i], random_point(seed, noise));
        cloud[i] = v3_add_scaled(shift, quat_rotate(turn, noisy), scale);
    }
}

TEST(a_subdivided_box_is_eight_points_at_any_size_and_place) {
    static const float cases[][2] = {{1, 0}, {1e-20F, 0}, {1e20F, 0}, {1, 100}, {1, 5000}};
    uint64_t seed = 1;
    sup_hull upright = checked_hull(lattice(21, 21), 1e-6);
    assert_counts(upright, 8, 6);
    assert_true(upright.is_box);
    for (int trial = 0; trial < 200; trial++) {
        float scale = cases[trial % 5][0], offset = cases[trial % 5][1];
        uint32_t count = lattice(9, 9);
        scatter(count, &seed, scale, offset, trial % 2 * 1e-6);
        assert_counts(checked_hull(count, 1e-5 * scale + 4e-7 * offset), 8, 6);
    }
}

TEST(a_cylinder_has_a_face_for_each_cap) {
    uint64_t seed = 2;
    for (uint32_t sides = 3; sides < 200; sides += 1 + sides / 8) {
        uint32_t count = cylinder_cloud(cloud, sides);
        cloud[count++] = v3(0, 0.5F, 0);
        scatter(count, &seed, 1, 2, 5e-7);
        assert_counts(checked_hull(count, 2e-5), 2 * sides, sides + 2);
    }
}

TEST(random_clouds_are_wrapped_tightly) {
    uint64_t seed = 3;
    for (uint32_t trial = 0; trial < 400; trial++) {
        sup_vec3 sizes = v3(1, powf(10, -(float)(trial % 5)), trial % 3 ? 1 : 0.01F);
        uint32_t count = 4 + trial;
        for (uint32_t i = 0; i < count; i++)
            cloud[i] =
                v3_multiply(trial % 2 ? random_point(&seed, 1) : random_direction(&seed), sizes);
        scatter(count, &seed, 1, 0, 0);
        checked_hull(count, 4e-4);
    }
}

TEST(noise_of_any_size_leaves_a_sound_hull) {
    uint64_t seed = 4;
    for (int trial = 0; trial < 9000; trial++) {
        uint32_t count = trial % 3 == 2 ? cylinder_cloud(cloud, 64) : lattice(7, trial % 3 ? 1 : 7);
        scatter(count, &seed, 1, 0, pow(10, random_between(&seed, -6, -3)));
        if (trial < 600 || trial % 3 == 1) // flat ones are quick, and the hardest
            checked_hull(count, 4e-4);
    }
}

// n points spread evenly on a unit sphere leave triangles that sag by about 2.4 / n.
TEST(a_dense_sphere_stops_at_the_limit_with_its_points_spread_out) {
    uint64_t seed = 5;
    for (uint32_t i = 0; i < COUNT_OF(cloud); i++)
        cloud[i] = random_direction(&seed);
    sup_hull hull = hull_of(cloud, COUNT_OF(cloud), &pool);
    assert_int_equal(hull.point_count, SUP_MAX_HULL_POINTS);
    assert_sound(&hull, 1e-4);
    for (uint32_t f = 0; f < hull.face_count; f++)
        assert_between(hull.planes[f].w, 1 - 3 * 2.4 / SUP_MAX_HULL_POINTS, 1);
}

TEST(flat_straight_and_single_clouds_lose_dimensions) {
    uint64_t seed = 6;
    for (int trial = 0; trial < 40; trial++) {
        uint32_t count = lattice(15, 1);
        scatter(count, &seed, 1, 3, 0);
        assert_counts(checked_hull(count, 1e-5), 4, 2);
        for (uint32_t i = 0; i < 101; i++)
            cloud[i] = v3((float)((i + 30) % 101) / 100, 0, 0);
        scatter(101, &seed, 1, 3, 0);
        sup_hull line = hull_of(cloud, 101, &pool);
        assert_counts(line, 2, 0);
        assert_near(v3_distance(line.points[0], line.points[1]), 1, 1e-5);
    }
    cylinder_cloud(cloud, 20000);
    assert_above(checked_hull(20000, 3e-5).point_count, 256);
    cloud[0] = cloud[1] = cloud[2] = v3(1, 2, 3);
    sup_hull point = hull_of(cloud, 3, &pool);
    assert_counts(point, 1, 0);
    assert_true(v3_equal(point.points[0], cloud[0]));
    assert_counts(hull_of(NULL, 0, &pool), 1, 0);
}

TEST(a_transform_keeps_a_hull_sound_through_shears_and_mirrors) {
    uint64_t seed = 7;
    sup_hull from = hull_of(cloud, cylinder_cloud(cloud, 9), &pool), to;
    assert_true(sup_hull_copy(&from, &pool, &to));
    for (int trial = 0; trial < 100; trial++) {
        sup_vec3 axes[3];
        for (int k = 0; k < 3; k++)
            axes[k] = random_point(&seed, 2);
        sup_matrix matrix = matrix_of_axes(axes, (sup_dvec3){1, 2, 3});
        sup_hull_transform(&from, &matrix, &to);
        assert_sound(&to, 1e-5);
        sup_vec3 expected = v3_add(matrix_direction(&matrix, from.points[5]), v3(1, 2, 3));
        assert_below(v3_distance(to.points[5], expected), 1e-5);
    }
}

TEST(a_box_is_known_when_turned_and_not_when_sheared) {
    sup_small_hull room;
    sup_hull to;
    const sup_hull *box = sup_hull_box(&room, v3(1, 2, 3));
    assert_sound(box, 0);
    assert_true(sup_hull_copy(box, &pool, &to));
    sup_matrix matrix = sup_matrix_from_transform(
        &(sup_transform){{1, 2, 3}, turn_about(v3(0.6F, 0.8F, 0), 1), {-2, 1, 1}});
    sup_hull_transform(box, &matrix, &to);
    assert_true(to.is_box);
    assert_near(to.box_half_sizes.x * to.box_half_sizes.y * to.box_half_sizes.z, 12, 1e-4);
    matrix.x.y += 0.01F;
    sup_hull_transform(box, &matrix, &to);
    assert_false(to.is_box);
}

TEST(a_triangle_has_two_faces_unless_it_has_no_area) {
    sup_small_hull room;
    assert_sound(sup_hull_triangle(&room, v3(1, 0, 0), v3(0, 2, 0), v3(0, 0, 3)), 1e-6);
    const sup_hull *line = sup_hull_triangle(&room, v3(1, 0, 0), v3(0, 0, 0), v3(4, 0, 0));
    assert_counts(*line, 2, 0);
    assert_near(line->reach, 2, 0);
}

static void *allocate_while_allowed(size_t size, size_t alignment, void *allowance) {
    return (*(int *)allowance)-- > 0 ? aligned_alloc(alignment, round_up((uint32_t)size, 64))
                                     : NULL;
}

static void release(void *memory, size_t size, void *user) {
    (void)size;
    (void)user;
    free(memory);
}

TEST(running_out_of_memory_is_reported) {
    for (uint32_t layers = 1; layers <= 2; layers++) {
        bool built = false;
        for (int allowed = 0; !built; allowed++) {
            int left = allowed;
            sup_pool tight =
                sup_pool_make(&(sup_allocator){allocate_while_allowed, release, &left});
            built = sup_hull_build(cloud, lattice(3, layers), &tight, &(sup_hull){0});
            assert_int_equal(built, left >= 0);
            sup_pool_free(&tight);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_subdivided_box_is_eight_points_at_any_size_and_place),
        cmocka_unit_test(a_cylinder_has_a_face_for_each_cap),
        cmocka_unit_test(random_clouds_are_wrapped_tightly),
        cmocka_unit_test(noise_of_any_size_leaves_a_sound_hull),
        cmocka_unit_test(a_dense_sphere_stops_at_the_limit_with_its_points_spread_out),
        cmocka_unit_test(flat_straight_and_single_clouds_lose_dimensions),
        cmocka_unit_test(a_transform_keeps_a_hull_sound_through_shears_and_mirrors),
        cmocka_unit_test(a_box_is_known_when_turned_and_not_when_sheared),
        cmocka_unit_test(a_triangle_has_two_faces_unless_it_has_no_area),
        cmocka_unit_test(running_out_of_memory_is_reported),
    };
    return cmocka_run_group_tests(tests, NULL, free_pool);
}
