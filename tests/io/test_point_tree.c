#include "io/model/point_tree.h"
#include "support/testing.h"
#include <math.h>

enum { COUNT = 600 };

// Coarse, so that many points share a plane or a place.
static float draw(uint32_t *seed, uint32_t levels) {
    *seed = *seed * 1664525U + 1013904223U;
    return (float)((*seed >> 16) % levels) / (float)levels;
}

static double distance(const float *a, const float *b) {
    return hypot(hypot((double)a[0] - b[0], (double)a[1] - b[1]), (double)a[2] - b[2]);
}

TEST(the_tree_finds_what_trying_every_point_finds) {
    io_tree_point given[COUNT], tree[COUNT];
    uint32_t seed = 1;
    for (uint32_t i = 0; i < COUNT; i++) {
        given[i] = (io_tree_point){.vertex = i};
        for (uint32_t axis = 0; axis < 3; axis++)
            given[i].place[axis] = draw(&seed, 3 + 8 * axis);
        tree[i] = given[i];
    }
    io_grow_point_tree(tree, COUNT);
    for (int trial = 0; trial < 500; trial++) {
        float place[3];
        for (int axis = 0; axis < 3; axis++)
            place[axis] = 2 * draw(&seed, 1000) - 0.5F;
        double least = INFINITY;
        for (int i = 0; i < COUNT; i++)
            least = fmin(least, distance(given[i].place, place));
        io_nearest_point found = io_find_nearest_point(tree, COUNT, place, 0);
        assert_true(fabs(found.distance - least) < 1e-6);
        assert_true(fabs(distance(given[found.point->vertex].place, place) - least) < 1e-6);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_tree_finds_what_trying_every_point_finds)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
