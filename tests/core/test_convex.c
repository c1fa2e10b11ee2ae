// Contacts, distances and rays, against exhaustive searches and closed forms.
#include "clouds.h"
#include "collide/convex.h"

static const sup_quat upright = {0, 0, 0, 1};
static sup_pool pool;

static int free_pool(void **state) {
    (void)state;
    sup_pool_free(&pool);
    return 0;
}

enum { BOX, TRIANGLE, ROCK, PRISM, POLYGON, BALL, CAPSULE, TAPERED, KINDS };

static const sup_hull *random_hull(int kind, uint64_t *seed, sup_small_hull *room) {
    sup_vec3 p[12];
    for (int i = 0; i < 12; i++)
        p[i] = random_point(seed, 0.6);
    if (kind == BOX)
        return sup_hull_box(room, p[0]);
    if (kind == TRIANGLE)
        return sup_hull_triangle(room, p[0], p[1], p[2]);
    if (kind == BALL)
        return sup_hull_point(room, p[0]);
    if (kind >= CAPSULE)
        return sup_hull_segment(room, p[0], p[1]);
    if (kind != ROCK)
        cylinder_cloud(p, 6);
    room->hull = hull_of(p, kind == POLYGON ? 6 : 12, &pool);
    return &room->hull;
}

// On a lattice, shapes are turned by right angles and share planes, edges and corners exactly.
static sup_convex random_shape(int kind, bool on_lattice, uint64_t *seed, sup_small_hull *room) {
    sup_convex c = {.hull = random_hull(kind, seed, room)};
    c.position = random_point(seed, 0.5);
    c.rotation = random_turn(seed, SUP_PI);
    if (kind >= BALL || random_between(seed, 0, 1) < 0.3)
        c.radius = (float)random_between(seed, 0.02, 0.3);
    c.end_radius = kind == TAPERED ? (float)random_between(seed, 0.02, 0.5) : c.radius;
    if (!on_lattice)
        return c;
    sup_vec3 at = v3_scale(c.position, 3), x = v3(0.5F, 0, 0), y = v3(0, 0.5F, 0);
    c.position = v3_scale(v3(roundf(at.x), roundf(at.y), roundf(at.z)), 0.5F);
    int axis = (int)random_between(seed, 0, 4);
    c.rotation = axis > 2 ? upright : turn_about(v3(axis == 0, axis == 1, axis == 2), SUP_PI / 2);
    c.hull = kind == BOX        ? sup_hull_box(room, v3(0.5F, 0.5F, 0.5F))
             : kind == TRIANGLE ? sup_hull_triangle(room, x, y, v3_scale(x, -1))
             : kind == BALL     ? sup_hull_point(room, x)
             : kind >= CAPSULE  ? sup_hull_segment(room, x, v3_scale(x, -1))
                                : c.hull;
    return c;
}

static sup_vec3 corner(const sup_convex *c, uint32_t i) {
    return v3_add(c->position, quat_rotate(c->rotation, c->hull->points[i]));
}

static float extent(const sup_convex *c, sup_vec3 direction) {
    float most = -INFINITY;
    for (uint32_t i = 0; i < c->hull->point_count; i++)
        most = max_f(most, v3_dot(corner(c, i), direction) + (i ? c->end_radius : c->radius));
    return most;
}

static float gap_along(const sup_convex *a, const sup_convex *b, sup_vec3 normal) {
    return -extent(a, v3_scale(normal, -1)) - extent(b, normal);
}

static uint32_t list_edges(const sup_convex *c, sup_vec3 *edges) {
    const sup_hull *hull = c->hull;
    uint32_t count = 0;
    if (hull->point_count == 2)
        edges[count++] = v3_sub(corner(c, 1), corner(c, 0));
    for (uint32_t f = 0; f < hull->face_count; f++)
        for (uint32_t end = hull->first_corner[f + 1], i = hull->first_corner[f], last = end - 1;
             i < end; last = i++)
            if (hull->corners[last] < hull->corners[i])
                edges[count++] =
                    v3_sub(corner(c, hull->corners[i]), corner(c, hull->corners[last]));
    return count;
}

// The widest gap along every face normal, every pair of edges and some random directions. It is
// exact for overlapping polyhedra, and otherwise falls short.
static float searched_gap(const sup_convex *a, const sup_convex *b, uint64_t *seed) {
    sup_vec3 of_a[32], of_b[32], axes[32 * 32], up = v3(0, 1, 0);
    uint32_t count = 0, a_count = list_edges(a, of_a), b_count = list_edges(b, of_b);
    for (; count < 40; count++)
        axes[count] = random_direction(seed);
    for (uint32_t i = 0; i < a_count * b_count; i++)
        axes[count++] = v3_normalize_or(v3_cross(of_a[i / b_count], of_b[i % b_count]), up);
    for (uint32_t f = 0; f < a->hull->face_count; f++)
        axes[count++] = quat_rotate(a->rotation, xyz(a->hull->planes[f]));
    for (uint32_t f = 0; f < b->hull->face_count; f++)
        axes[count++] = quat_rotate(b->rotation, xyz(b->hull->planes[f]));
    float best = -INFINITY;
    for (uint32_t i = 0; i < count; i++)
        best = max_f(best, max_f(gap_along(a, b, axes[i]), gap_along(a, b, v3_scale(axes[i], -1))));
    return best;
}

static float gap_at(const sup_manifold *m, uint32_t i) {
    return v3_dot(v3_sub(m->on_a[i], m->on_b[i]), m->normal);
}

static float distance_to(const sup_convex *c, sup_vec3 point) {
    return sup_convex_distance(c, point, &(sup_vec3){0});
}

static sup_manifold touch(const sup_convex *a, const sup_convex *b, float margin) {
    sup_manifold m;
    assert_true(sup_convex_touch(a, b, margin, &m));
    assert_near(v3_length(m.normal), 1, 1e-5);
    assert_between(m.count, 1, 4);
    return m;
}

static void check_pair(const sup_convex *a, const sup_convex *b, uint64_t *seed) {
    sup_manifold far = touch(a, b, 10), m;
    float gap = gap_at(&far, 0), tolerance = 2e-3F;
    assert_near(gap_along(a, b, far.normal), gap, tolerance);
    assert_above(gap, searched_gap(a, b, seed) - tolerance);
    assert_false(sup_convex_touch(a, b, gap - tolerance, &m));
    m = touch(a, b, gap + 0.05F);
    assert_near(gap_at(&m, 0), gap, tolerance);
    for (uint32_t i = 0; i < m.count; i++) {
        assert_between(gap_at(&m, i), gap_at(&m, 0) - 1e-6, gap + 0.0501);
        assert_below(v3_length(v3_cross(v3_sub(m.on_a[i], m.on_b[i]), m.normal)), 1e-5);
        // A rounded face that slopes is shifted along the normal, which sinks it a little.
        assert_between(distance_to(a, m.on_a[i]), -tolerance - !!i * a->radius, tolerance);
        assert_between(distance_to(b, m.on_b[i]), -tolerance - !!i * b->radius, tolerance);
    }
}

TEST(every_pair_of_shapes_meets_along_its_best_axis) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 150 * KINDS * KINDS; trial++) {
        sup_small_hull rooms[2];
        bool on_lattice = trial % 3 == 0;
        sup_convex a = random_shape(trial % KINDS, on_lattice, &seed, &rooms[0]);
        sup_convex b = random_shape(trial / KINDS % KINDS, on_lattice, &seed, &rooms[1]);
        check_pair(&a, &b, &seed);
    }
}

// Each box is given as a plain hull too, so that both paths are held to the same answers.
static sup_convex box_at(sup_small_hull *room, float half_size, sup_vec3 position, bool plain) {
    sup_hull_box(room, v3(half_size, half_size, half_size));
    room->hull.is_box = !plain;
    return (sup_convex){&room->hull, position, upright, 0, 0};
}

static float spanned_area(const sup_manifold *m) {
    float most = 0;
    for (int i = 1; i < 4; i++) {
        sup_vec3 other = v3_sub(m->on_a[i % 3 + 1], m->on_a[(i + 1) % 3 + 1]);
        most = max_f(most, v3_length(v3_cross(v3_sub(m->on_a[i], m->on_a[0]), other)) / 2);
    }
    return most;
}

TEST(resting_boxes_keep_four_corners_and_the_face_normal) {
    static const float sizes[][2] = {{0.5F, 0.5F}, {0.025F, 50}, {50, 0.025F}, {0.01F, 0.01F}};
    uint64_t seed = 2;
    for (int trial = 0; trial < 9600; trial++) {
        float top = sizes[trial % 4][0], bottom = sizes[trial % 4][1], small = min_f(top, bottom);
        float gap = (float)(trial % 3 - 1) * 0.02F * small, noise = trial % 5 ? 1e-4F : 0;
        sup_vec3 at = random_point(&seed, 0.9F * fabsf(top - bottom) + noise * small);
        sup_small_hull rooms[2];
        sup_convex a = box_at(&rooms[0], top, v3(at.x, top + bottom + gap, at.z), trial / 4 % 2);
        sup_convex b = box_at(&rooms[1], bottom, v3(0, 0, 0), false);
        (top <= bottom ? &a : &b)->rotation = random_turn(&seed, noise);
        sup_quat whole = trial / 8 % 2 ? random_turn(&seed, SUP_PI) : upright;
        a.position = quat_rotate(whole, a.position);
        a.rotation = quat_multiply(whole, a.rotation);
        b.rotation = quat_multiply(whole, b.rotation);
        sup_manifold m = touch(&a, &b, 0.1F * small);
        assert_int_equal(m.count, 4);
        // The normal is b's, unless its tilt lifts the far side of a large a by more than the
        // slack.
        sup_vec3 up = quat_rotate(top <= bottom ? b.rotation : a.rotation, v3(0, 1, 0));
        assert_below(v3_distance(m.normal, up), top <= bottom ? 2e-6 : 1e-5);
        assert_near(spanned_area(&m) / (4 * small * small), 1, 2e-3);
        for (uint32_t i = 0; i < 4; i++)
            assert_near(gap_at(&m, i), gap, 4 * noise * small + 1e-6 * (top + bottom));
    }
}

TEST(a_tilted_box_has_a_gap_for_each_corner_and_on_its_edge_has_two) {
    for (int path = 0; path < 4; path++) {
        sup_small_hull rooms[2];
        sup_convex a = box_at(&rooms[0], 0.5F, v3(0, 0.51F, 0), path % 2);
        sup_convex b = box_at(&rooms[1], 5, v3(0, -5, 0), false);
        if (path > 1) {
            b.hull = sup_hull_triangle(&rooms[1], v3(-5, 5, -5), v3(5, 5, -5), v3(0, 5, 5));
        }
        a.rotation = turn_about(v3(0.6F, 0, 0.8F), 0.02);
        sup_manifold m = touch(&a, &b, 0.05F);
        assert_int_equal(m.count, 4);
        assert_near(gap_at(&m, 0), 0.01 - 0.5 * 1.4 * 0.02, 2e-4);
        assert_near(gap_at(&m, 1), 0.01 + 0.5 * 1.4 * 0.02, 2e-4);
        a.rotation = turn_about(v3(1, 0, 0), SUP_PI / 4);
        a.position.y = sqrtf(0.5F);
        m = touch(&a, &b, 0.05F);
        assert_int_equal(m.count, 2);
        assert_near(m.normal.y, 1, 1e-6);
        assert_near(v3_distance(m.on_a[0], m.on_a[1]), 1, 1e-5);
    }
}

TEST(a_lying_capsule_touches_at_both_ends_of_what_is_under_it) {
    sup_small_hull rooms[2];
    sup_convex a = {sup_hull_segment(&rooms[0], v3(-1, 0, 0), v3(1, 0, 0)),
                    {0.8F, 0.6F, 0},
                    upright,
                    0.1F,
                    0.1F};
    sup_convex b = box_at(&rooms[1], 0.5F, v3(0, 0, 0), false);
    sup_manifold m = touch(&a, &b, 0.01F);
    assert_int_equal(m.count, 2);
    assert_near(min_f(m.on_a[0].x, m.on_a[1].x), -0.2, 1e-6);
    assert_near(max_f(m.on_a[0].x, m.on_a[1].x), 0.5, 1e-6);

    b = (sup_convex){a.hull, {0, 0.1F, 0}, upright, 0.4F, 0.4F};
    m = touch(&a, &b, 0.01F);
    assert_int_equal(m.count, 2);
    assert_near(v3_distance(m.on_a[0], m.on_a[1]), 1.2, 1e-6);
    b.rotation = turn_about(v3(0, 1, 0), 1);
    assert_int_equal(touch(&a, &b, 0.01F).count, 1);

    b = box_at(&rooms[1], 5, v3(0, -5, 0), false);
    a.end_radius = 0.5F;
    a.rotation = turn_about(v3(0, 0, 1), asin(0.2));
    a.position.y = 0.29F;
    m = touch(&a, &b, 0);
    assert_int_equal(m.count, 2);
    assert_near(gap_at(&m, 1), -0.01, 1e-4);
}

TEST(fine_cylinders_stand_on_each_other_with_a_wide_base) {
    sup_vec3 points[400];
    sup_hull hull = hull_of(points, cylinder_cloud(points, 200), &pool);
    sup_convex a = {&hull, {0, 0.999F, 0}, turn_about(v3(0, 1, 0), 0.3), 0, 0};
    sup_convex b = {&hull, {0, 0, 0}, upright, 0, 0};
    sup_manifold m = touch(&a, &b, 0);
    assert_int_equal(m.count, 4);
    assert_near(m.normal.y, 1, 1e-6);
    assert_near(spanned_area(&m), 0.5, 0.02); // the square in its circle
}

TEST(a_plane_is_touched_like_a_wide_box) {
    uint64_t seed = 3;
    for (int trial = 0; trial < 200 * KINDS; trial++) {
        sup_small_hull rooms[2];
        sup_convex a = random_shape(trial % KINDS, trial % 3 == 0, &seed, &rooms[0]);
        sup_convex b = box_at(&rooms[1], 8, v3(0, -8.5F, 0), false);
        sup_vec3 up = v3(0, 1, 0);
        sup_manifold m;
        float gap = 0.5F - extent(&a, v3(0, -1, 0));
        assert_false(sup_convex_touch_plane(&a, up, -0.5F, gap - 1e-4F, &m));
        assert_true(sup_convex_touch_plane(&a, up, -0.5F, gap + 1e-2F, &m));
        assert_near(gap_at(&m, 0), gap, 1e-5);
        assert_int_equal(m.count, touch(&a, &b, gap + 1e-2F).count);
        for (uint32_t i = 0; i < m.count; i++)
            assert_near(m.on_b[i].y, -0.5, 1e-5);
    }
}

// A signed distance is the greatest height above any supporting plane.
TEST(distances_are_heights_above_the_best_supporting_plane) {
    uint64_t seed = 4;
    for (int trial = 0; trial < 1000 * KINDS; trial++) {
        sup_small_hull rooms[2];
        bool on_lattice = trial % 3 == 0;
        sup_convex c = random_shape(trial % KINDS, on_lattice, &seed, &rooms[0]);
        sup_convex ball = random_shape(BALL, on_lattice, &seed, &rooms[1]);
        sup_vec3 point = corner(&ball, 0), normal;
        ball.radius = ball.end_radius = 0;
        float distance = sup_convex_distance(&c, point, &normal);
        assert_near(v3_length(normal), 1, 1e-5);
        assert_near(gap_along(&ball, &c, normal), distance, 3e-5);
        assert_above(distance, searched_gap(&ball, &c, &seed) - 3e-5);
        assert_near(distance_to(&c, v3_add_scaled(point, normal, -distance)), 0, 3e-5);
    }
}

TEST(a_ray_stops_at_the_first_point_of_the_surface) {
    uint64_t seed = 5;
    int hits = 0;
    for (int trial = 0; trial < 300 * KINDS; trial++) {
        sup_small_hull room;
        sup_convex c = random_shape(trial % KINDS, false, &seed, &room);
        sup_vec3 origin = random_point(&seed, 2), normal;
        sup_vec3 direction = v3_sub(v3_add(c.position, random_point(&seed, 0.3)), origin);
        float t = 2;
        if (sup_convex_cast_ray(&c, origin, direction, 2, &t, &normal)) {
            sup_vec3 hit = v3_add_scaled(origin, direction, t);
            hits++;
            assert_below(distance_to(&c, hit), 2e-5);
            if (t == 0)
                continue;
            assert_near(v3_dot(hit, normal), extent(&c, normal), 5e-5);
            assert_below(v3_dot(direction, normal), 0);
            assert_false(sup_convex_cast_ray(&c, origin, direction, t - 1e-3F, &t, &normal));
        }
        for (int i = 0; i < 100; i++)
            assert_above(distance_to(&c, v3_add_scaled(origin, direction, t * (float)i / 100)), 0);
    }
    assert_above(hits, 600);
}

TEST(a_ray_from_afar_does_not_slip_through_a_triangle) {
    uint64_t seed = 6;
    sup_small_hull room;
    sup_convex c = {.hull = sup_hull_triangle(&room, v3(1, 0, 0), v3(0, 1, 0), v3(0, 0, 1)),
                    .rotation = upright};
    for (int trial = 0; trial < 2000; trial++) {
        sup_vec3 direction = random_direction(&seed), normal;
        sup_vec3 origin = v3_add_scaled(v3_scale(v3(1, 1, 1), 1 / 3.0F), direction, -500);
        float t, facing = v3_dot(direction, xyz(c.hull->planes[0]));
        if (fabsf(facing) < 0.05F)
            continue;
        assert_true(sup_convex_cast_ray(&c, origin, direction, INFINITY, &t, &normal));
        assert_near(t, 500, 0.01);
        assert_near(v3_dot(normal, direction), -fabsf(facing), 1e-3);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_pair_of_shapes_meets_along_its_best_axis),
        cmocka_unit_test(resting_boxes_keep_four_corners_and_the_face_normal),
        cmocka_unit_test(a_tilted_box_has_a_gap_for_each_corner_and_on_its_edge_has_two),
        cmocka_unit_test(a_lying_capsule_touches_at_both_ends_of_what_is_under_it),
        cmocka_unit_test(fine_cylinders_stand_on_each_other_with_a_wide_base),
        cmocka_unit_test(a_plane_is_touched_like_a_wide_box),
        cmocka_unit_test(distances_are_heights_above_the_best_supporting_plane),
        cmocka_unit_test(a_ray_stops_at_the_first_point_of_the_surface),
        cmocka_unit_test(a_ray_from_afar_does_not_slip_through_a_triangle),
    };
    return cmocka_run_group_tests(tests, NULL, free_pool);
}
