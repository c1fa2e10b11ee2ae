// Finds the nearest of many points.
#ifndef IO_MODEL_POINT_TREE_H
#define IO_MODEL_POINT_TREE_H

#include <stddef.h>
#include <stdint.h>

typedef struct io_tree_point {
    float place[3];
    uint32_t node, vertex; // the caller's
    uint32_t axis;         // on which it parts the points around it
} io_tree_point;

// Reorders the points into a k-d tree.
void io_grow_point_tree(io_tree_point *points, size_t count);

typedef struct io_nearest_point {
    const io_tree_point *point;
    float distance;
} io_nearest_point;

// `count` is not 0. It settles for any point within `enough`.
io_nearest_point io_find_nearest_point(const io_tree_point *tree, size_t count,
                                       const float place[3], float enough);

#endif
