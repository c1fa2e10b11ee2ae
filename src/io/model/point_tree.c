#include "io/model/point_tree.h"

#include <math.h>

static uint32_t widest_axis(const io_tree_point *points, size_t count) {
    uint32_t widest = 0;
    float most = 0;
    for (uint32_t axis = 0; axis < 3; axis++) {
        float low = points->place[axis], high = low;
        for (size_t i = 1; i < count; i++) {
            float x = points[i].place[axis];
            low = x < low ? x : low;
            high = x > high ? x : high;
        }
        if (high - low > most) {
            most = high - low;
            widest = axis;
        }
    }
    return widest;
}

// Hoare's selection. Meshes come in all kinds of order, so the pivots are scattered.
static void select_middle(io_tree_point *points, size_t count, uint32_t axis) {
    ptrdiff_t low = 0, high = (ptrdiff_t)count - 1, middle = (ptrdiff_t)(count / 2);
    for (uint32_t draw = 1; low < high;) {
        draw = draw * 1664525U + 1013904223U;
        float pivot = points[low + (draw >> 8) % (high - low + 1)].place[axis];
        ptrdiff_t i = low, j = high;
        while (i <= j) {
            while (points[i].place[axis] < pivot)
                i++;
            while (points[j].place[axis] > pivot)
                j--;
            if (i <= j) {
                io_tree_point held = points[i];
                points[i++] = points[j];
                points[j--] = held;
            }
        }
        low = j < middle ? i : low;
        high = middle < i ? j : high;
    }
}

void io_grow_point_tree(io_tree_point *points, size_t count) {
    if (count < 2)
        return;
    uint32_t axis = widest_axis(points, count);
    size_t middle = count / 2;
    select_middle(points, count, axis);
    points[middle].axis = axis;
    io_grow_point_tree(points, middle);
    io_grow_point_tree(points + middle + 1, count - middle - 1);
}

typedef struct search {
    const float *place;
    double gaps[3];      // from `place` to the cell that is being searched
    double best, enough; // squared
    const io_tree_point *found;
} search;

static double squared(const double v[3]) {
    return v[0] * v[0] + v[1] * v[1] + v[2] * v[2];
}

static void descend(search *s, const io_tree_point *points, size_t count) {
    if (count == 0 || s->best <= s->enough || squared(s->gaps) >= s->best)
        return;
    const io_tree_point *middle = points + count / 2;
    double offset[3];
    for (int axis = 0; axis < 3; axis++)
        offset[axis] = (double)s->place[axis] - middle->place[axis];
    if (squared(offset) < s->best) {
        s->best = squared(offset);
        s->found = middle;
    }
    const io_tree_point *halves[2] = {points, middle + 1};
    const size_t counts[2] = {count / 2, count - count / 2 - 1};
    int side = offset[middle->axis] > 0;
    descend(s, halves[side], counts[side]);
    double gap = s->gaps[middle->axis];
    s->gaps[middle->axis] = offset[middle->axis];
    descend(s, halves[!side], counts[!side]);
    s->gaps[middle->axis] = gap;
}

io_nearest_point io_find_nearest_point(const io_tree_point *tree, size_t count,
                                       const float place[3], float enough) {
    search s = {.place = place, .best = INFINITY, .enough = (double)enough * enough, .found = tree};
    descend(&s, tree, count);
    return (io_nearest_point){s.found, (float)sqrt(s.best)};
}
