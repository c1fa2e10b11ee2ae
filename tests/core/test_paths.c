// Nodes that follow paths.
#include "rig.h"

typedef struct rider {
    sup_world *world;
    sup_node node;
    double length;
} rider;

static rider ride(sup_path_def def, const sup_dvec3 *points, uint32_t count) {
    rider r = {0};
    sup_node_def node = sup_node_def_default();
    def.points = points;
    def.point_count = count;
    assert_ok(sup_world_create, NULL, &r.world);
    assert_ok(sup_node_create, r.world, &node, &r.node);
    assert_ok(sup_node_set_path, r.world, r.node, &def);
    assert_ok(sup_node_get_path_length, r.world, r.node, &r.length);
    return r;
}

static sup_matrix after(const rider *r, double dt) {
    sup_matrix matrix;
    do {
        assert_ok(sup_world_step, r->world, fmin(dt, STEP));
        dt -= STEP;
    } while (dt > 0);
    assert_ok(sup_node_get_matrix, r->world, r->node, &matrix);
    return matrix;
}

static sup_vec3 place_after(const rider *r, double dt) {
    return dv3_round(after(r, dt).origin);
}

// A step across a bend is a chord, and shorter than the way taken, by its turn squared over 24.
TEST(the_speed_is_constant_however_the_points_are_spaced) {
    uint64_t seed = 5;
    for (int trial = 0; trial < 12; trial++) {
        sup_dvec3 points[7] = {{1e5, 0, 0}};
        for (int i = 1; i < 7; i++) {
            float gap = (float)exp(random_between(&seed, -3, 2));
            points[i] = dv3_offset(points[i - 1], v3((float)random_between(&seed, -gap, gap),
                                                     (float)random_between(&seed, -gap, gap),
                                                     (float)random_between(&seed, -gap, gap)));
        }
        sup_path_def def = sup_path_def_default();
        def.closed = trial % 2;
        def.align = true;
        def.speed = 3;
        rider r = ride(def, points, 7);
        sup_matrix last = after(&r, 0);
        double dt = r.length / 3 / 4000, nearest = INFINITY;
        int measured = 0;
        for (int i = 0; i < 4000; i++) {
            double before = sup_world_time(r.world);
            sup_matrix now = after(&r, dt);
            double taken = sup_world_time(r.world) - before; // the clock snaps to nearby steps
            sup_vec3 moved = dv3_relative(now.origin, last.origin);
            assert_below(v3_length(moved) / taken, 3 * 1.001);
            if (v3_distance(now.z, last.z) < 0.05) {
                assert_near(v3_length(moved) / taken, 3, 3e-3);
                measured++;
            }
            nearest = fmin(nearest, v3_length(dv3_relative(now.origin, points[3])));
            last = now;
        }
        assert_above(measured, 3800);
        assert_below(nearest, 3 * dt);
        assert_below(v3_length(dv3_relative(last.origin, points[def.closed ? 0 : 6])), 1e-4);
        sup_world_destroy(r.world);
    }
}

TEST(a_ring_of_points_is_a_circle_that_the_node_faces_along) {
    sup_dvec3 points[25]; // the last repeats the first
    for (int i = 0; i < 25; i++)
        points[i] = (sup_dvec3){2 * sup_sin_degrees(15 * i), 1, 2 * sup_cos_degrees(15 * i)};
    sup_path_def def = sup_path_def_default();
    def.closed = def.align = true;
    def.speed = 4;
    def.start = 1;
    rider r = ride(def, points, 25);
    assert_near(r.length, 4 * SUP_PI, 2e-3);
    for (int i = 1; i <= 12; i++) {
        sup_matrix now = after(&r, 0.37);
        float angle = 2 * (0.37F * (float)i - 1);
        assert_v3_near(dv3_round(now.origin), v3(2 * sinf(angle), 1, 2 * cosf(angle)), 2e-3);
        assert_v3_near(now.z, v3(cosf(angle), 0, -sinf(angle)), 3e-3);
        assert_v3_near(now.y, v3(0, 1, 0), 1e-6);
    }
    sup_world_destroy(r.world);
}

TEST(an_open_path_waits_doubles_back_and_stops) {
    sup_path_def def = sup_path_def_default();
    def.align = true;
    def.speed = 5;
    def.start = 0.5;
    rider r = ride(def, (sup_dvec3[]){{0, 0, 0}, {4, 3, 0}, {4, 3, 0}, {0, 0, 0}}, 4);
    assert_near(r.length, 10, 1e-9);
    assert_v3_near(place_after(&r, 0.25), v3(0, 0, 0), 0);
    sup_transform turned = {{9, 9, 9}, sup_quat_from_euler(v3(0, -90, 0)), {1, 1, 1}};
    assert_ok(sup_node_set_transform, r.world, r.node, &turned);
    sup_matrix climbing = after(&r, 0.75);
    assert_v3_near(dv3_round(climbing.origin), v3(2, 1.5F, 0), 1e-6);
    assert_v3_near(climbing.x, v3(0.8F, 0.6F, 0), 1e-6);
    assert_v3_near(place_after(&r, 0.5), v3(4, 3, 0), 1e-6);
    assert_v3_near(after(&r, 0.5).y, v3(-0.6F, 0.8F, 0), 1e-6);
    assert_v3_near(place_after(&r, 1), v3(0, 0, 0), 1e-6);
    assert_ok(sup_node_set_path, r.world, r.node, NULL);
    assert_v3_near(place_after(&r, 0), v3(9, 9, 9), 0);
    sup_world_destroy(r.world);
}

TEST(a_bad_path_is_refused_and_leaves_the_old_one) {
    sup_path_def def = sup_path_def_default();
    rider r = ride(def, (sup_dvec3[]){{0, 0, 0}, {1, 0, 0}}, 2);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "points", sup_node_set_path, r.world, r.node, &def);
    def.points = (sup_dvec3[]){{1, 2, 3}, {1, 2, 3}, {NAN, 0, 0}};
    for (def.point_count = 0; def.point_count < 3; def.point_count++)
        assert_fails(SUP_ERROR_OUT_OF_RANGE, "two", sup_node_set_path, r.world, r.node, &def);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "finite", sup_node_set_path, r.world, r.node, &def);
    def.point_count = SUP_MAX_PATH_POINTS + 1;
    assert_fails(SUP_ERROR_LIMIT, "limit", sup_node_set_path, r.world, r.node, &def);
    assert_v3_near(place_after(&r, 0.5), v3(0.5F, 0, 0), 1e-6);
    assert_ok(sup_node_destroy, r.world, r.node);
    sup_world_destroy(r.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_speed_is_constant_however_the_points_are_spaced),
        cmocka_unit_test(a_ring_of_points_is_a_circle_that_the_node_faces_along),
        cmocka_unit_test(an_open_path_waits_doubles_back_and_stops),
        cmocka_unit_test(a_bad_path_is_refused_and_leaves_the_old_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
