#include "core/nearest.h"

#include "core/lanes.h"
#include "core/math.h"
#include "core/sort.h"

enum { LEAF_SIZE = 8 };

// Boxes that lie in a heap rule nothing out, and each search would measure them all.
enum { MOST_MEASURED = 1024 };

typedef struct bounds {
    sup_vec3 low, high;
} bounds;

// Halves the points along a Morton curve, again and again. Node n has children 2n and 2n + 1.
struct sup_nearest {
    const sup_vec3 *points;
    uint32_t count;
    sup_keyed *order;
    bounds *nodes;
    const sup_vec3 *half_sizes; // or null
};

typedef struct search {
    const sup_nearest *tree;
    sup_vec3 point;
    uint32_t skipped, nearest;
    float distance;
    sup_measure *measure; // null for the distance to the point
    const void *user;
    uint32_t measured;
} search;

uint64_t sup_morton_code(sup_vec3 fraction) {
    const float of_axis[3] = {fraction.x, fraction.y, fraction.z};
    uint64_t code = 0;
    for (int axis = 0; axis < 3; axis++) {
        uint64_t cell = (uint64_t)(of_axis[axis] * 8191);
        for (int bit = 0; bit < 13; bit++)
            code |= (cell >> bit & 1) << (3 * bit + axis);
    }
    return code;
}

static bounds bound(const sup_nearest *tree, uint32_t begin, uint32_t end) {
    bounds box = {tree->points[tree->order[begin].item], tree->points[tree->order[begin].item]};
    for (uint32_t i = begin; i < end; i++) {
        sup_vec3 p = tree->points[tree->order[i].item];
        sup_vec3 half = tree->half_sizes ? tree->half_sizes[tree->order[i].item] : v3(0, 0, 0);
        box = (bounds){v3_min(box.low, v3_sub(p, half)), v3_max(box.high, v3_add(p, half))};
    }
    return box;
}

static bounds build(sup_nearest *tree, uint32_t node, uint32_t begin, uint32_t end) {
    if (end - begin <= LEAF_SIZE)
        return tree->nodes[node] = bound(tree, begin, end);
    uint32_t middle = (begin + end) / 2;
    bounds a = build(tree, 2 * node, begin, middle), b = build(tree, 2 * node + 1, middle, end);
    return tree->nodes[node] = (bounds){v3_min(a.low, b.low), v3_max(a.high, b.high)};
}

sup_nearest *sup_nearest_make(const sup_vec3 *points, uint32_t count, sup_pool *pool) {
    return sup_nearest_make_boxes(points, NULL, count, pool);
}

sup_nearest *sup_nearest_make_boxes(const sup_vec3 *centers, const sup_vec3 *half_sizes,
                                    uint32_t count, sup_pool *pool) {
    sup_nearest tree = {centers, count, SUP_TAKE(pool, sup_keyed, (size_t)2 * count), NULL,
                        half_sizes};
    tree.nodes = SUP_TAKE(pool, bounds, 4 * (count / LEAF_SIZE + 1));
    if (pool->failed)
        return NULL;
    for (uint32_t i = 0; i < count; i++)
        tree.order[i].item = i;
    bounds all = bound(&tree, 0, count);
    float to_fraction = 1 / max_f(v3_largest(v3_sub(all.high, all.low)), 1e-30F);
    for (uint32_t i = 0; i < count; i++)
        tree.order[i].key = sup_morton_code(v3_scale(v3_sub(centers[i], all.low), to_fraction));
    sup_sort(tree.order, tree.order + count, count);
    build(&tree, 1, 0, count);
    return sup_pool_copy(pool, &tree, 1, sizeof tree);
}

static float distance_to(const search *s, uint32_t node) {
    bounds box = s->tree->nodes[node];
    return v3_distance(s->point, v3_min(v3_max(s->point, box.low), box.high));
}

static void visit(search *s, uint32_t node, uint32_t begin, uint32_t end) {
    // Within 1% is near enough, and ends the search at once where all are about as far.
    if (1.01F * distance_to(s, node) >= s->distance)
        return;
    if (s->measure && s->measured >= MOST_MEASURED && s->nearest != SUP_NONE)
        return;
    if (end - begin <= LEAF_SIZE) {
        s->measured += end - begin;
        for (uint32_t i = begin; i < end; i++) {
            uint32_t index = s->tree->order[i].item;
            float distance = s->measure ? s->measure(s->user, index)
                                        : v3_distance(s->point, s->tree->points[index]);
            if (index != s->skipped && distance < s->distance) {
                s->nearest = index;
                s->distance = distance;
            }
        }
        return;
    }
    const uint32_t cuts[] = {begin, (begin + end) / 2, end};
    uint32_t near = distance_to(s, 2 * node + 1) < distance_to(s, 2 * node);
    visit(s, 2 * node + near, cuts[near], cuts[near + 1]);
    visit(s, 2 * node + 1 - near, cuts[1 - near], cuts[2 - near]);
}

uint32_t sup_nearest_find(const sup_nearest *tree, sup_vec3 point, uint32_t skipped) {
    search s = {tree, point, skipped, SUP_NONE, INFINITY, NULL, NULL, 0};
    visit(&s, 1, 0, tree->count);
    return s.nearest;
}

uint32_t sup_nearest_find_by(const sup_nearest *tree, sup_vec3 point, sup_measure *measure,
                             const void *user) {
    search s = {tree, point, SUP_NONE, SUP_NONE, INFINITY, measure, user, 0};
    visit(&s, 1, 0, tree->count);
    return s.nearest;
}
