// Fits the trees of boxes to a body's parts, and finds where they overlap.
#include "soft/contacts/rings.h"

static sup_box box_in(const sup_boxes *node, uint32_t lane) {
    return (sup_box){{node->low[0][lane], node->low[1][lane], node->low[2][lane]},
                     {node->high[0][lane], node->high[1][lane], node->high[2][lane]}};
}

// Folds the lanes in halves, which a compiler can do side by side.
static float fold(const sup_floats lanes, float (*pick)(float, float)) {
    float quarter[4];
    for (int i = 0; i < 4; i++)
        quarter[i] = pick(pick(lanes[i], lanes[i + 4]), pick(lanes[i + 8], lanes[i + 12]));
    return pick(pick(quarter[0], quarter[1]), pick(quarter[2], quarter[3]));
}

static sup_box box_round(const sup_boxes *node) {
    return (sup_box){
        {fold(node->low[0], min_f), fold(node->low[1], min_f), fold(node->low[2], min_f)},
        {fold(node->high[0], max_f), fold(node->high[1], max_f), fold(node->high[2], max_f)}};
}

static void fit_levels(sup_part_tree *tree) {
    const sup_box empty = {v3_all(1e30F), v3_all(-1e30F)};
    uint32_t below = tree->parts.count;
    for (uint32_t level = 1; level < tree->depth; level++) {
        for (uint32_t i = 0; i < round_up(below, SUP_LANES); i++) {
            sup_box box = i < below ? box_round(&tree->levels[level - 1][i]) : empty;
            const float low[] = {box.low.x, box.low.y, box.low.z},
                        high[] = {box.high.x, box.high.y, box.high.z};
            for (int axis = 0; axis < 3; axis++) {
                tree->levels[level][i / SUP_LANES].low[axis][i % SUP_LANES] = low[axis];
                tree->levels[level][i / SUP_LANES].high[axis][i % SUP_LANES] = high[axis];
            }
        }
        below = round_up(below, SUP_LANES) / SUP_LANES;
    }
    tree->bounds = tree->depth > 0 ? box_round(tree->levels[tree->depth - 1]) : empty;
}

void sup_surface_bound(sup_live_body *body, const sup_float4 *start, const sup_float4 *path,
                       float pad) {
    for (int kind = 0; kind < SUP_PART_KINDS; kind++) {
        sup_part_tree *tree = &body->surface->trees[kind];
        body->kernels->bound(&tree->parts, tree->corners_each, start, path, pad, tree->levels[0]);
        fit_levels(tree);
        if (tree->sticks)
            body->kernels->lay_sticks(&tree->parts, start, path, tree->sticks);
    }
}

typedef struct walk {
    const sup_kernels *kernels;
    const sup_rings *rings;
    float gap;
    const sup_part_tree *a, *b;
    sup_nodes_visitor *visit_nodes;
    sup_overlap_visitor *visit;
    void *user;
} walk;

typedef struct node {
    uint32_t level, index;
    const sup_boxes *parent; // which holds its bounds, or null for the root
} node;

static sup_box bounds_of(const sup_part_tree *tree, node own) {
    return own.parent ? box_in(own.parent, own.index % SUP_LANES) : tree->bounds;
}

static node child_of(const sup_part_tree *tree, const node *parent, uint32_t lane) {
    return (node){parent->level - 1, SUP_LANES * parent->index + lane,
                  &tree->levels[parent->level][parent->index]};
}

// Neighbours are left out of `lanes` where the mesh is smooth.
static void visit_parts(const walk *w, uint32_t a, uint32_t b, uint32_t overlapping,
                        const uint16_t *neighbors, sup_indices lanes) {
    if (neighbors) {
        uint32_t smooth_b = w->rings->smooth[w->b->corners_each - 1][b];
        EACH_BIT (i, overlapping & w->rings->smooth[w->a->corners_each - 1][a]) {
            lanes[i] &= ~(neighbors[i] & smooth_b);
            overlapping ^= (uint32_t)(lanes[i] == 0) << i;
        }
    }
    if (w->a->sticks && w->b->sticks)
        overlapping =
            w->kernels->sift_sticks(&w->a->sticks[a], &w->b->sticks[b], overlapping, w->gap, lanes);
    if (overlapping)
        w->visit_nodes(w->user, a, b, overlapping, lanes);
}

static void descend(const walk *w, node a, node b) {
    const sup_boxes *in_a = &w->a->levels[a.level][a.index],
                    *in_b = &w->b->levels[b.level][b.index];
    sup_box other = b.level > a.level ? bounds_of(w->a, a) : bounds_of(w->b, b);
    if (a.level > b.level) {
        EACH_BIT (i, w->kernels->overlap(in_a, &other))
            descend(w, child_of(w->a, &a, i), b);
        return;
    }
    if (b.level > a.level) {
        EACH_BIT (j, w->kernels->overlap(in_b, &other))
            descend(w, a, child_of(w->b, &b, j));
        return;
    }
    // What a pair of leaves will need is asked for now, to arrive while their boxes are compared.
    const uint16_t *neighbors = a.level == 0 && w->rings
                                    ? rings_between(w->rings, w->a->corners_each - 1, a.index,
                                                    w->b->corners_each - 1, b.index)
                                    : NULL;
    prefetch(neighbors ? neighbors : (const void *)in_b);
    for (uint32_t k = 0; a.level == 0 && k < w->b->corners_each; k++)
        prefetch(w->b->parts.corners[(size_t)b.index * w->b->corners_each + k]);
    sup_indices lanes;
    uint32_t overlapping = w->kernels->overlap_each(in_a, in_b, &other, lanes);
    EACH_BIT (i, in_a == in_b ? overlapping : 0) {
        lanes[i] &= ~0U << (i + (a.level == 0));
        overlapping ^= (uint32_t)(lanes[i] == 0) << i;
    }
    if (a.level == 0 && overlapping)
        visit_parts(w, a.index, b.index, overlapping, neighbors, lanes);
    EACH_BIT (i, a.level > 0 ? overlapping : 0)
        EACH_BIT (j, lanes[i])
            descend(w, child_of(w->a, &a, i), child_of(w->b, &b, j));
}

void sup_trees_overlap(const sup_kernels *kernels, const sup_rings *rings, float gap,
                       const sup_part_tree *a, const sup_part_tree *b, sup_nodes_visitor *visit,
                       void *user) {
    if (boxes_overlap(&a->bounds, &b->bounds))
        descend(&(walk){kernels, rings, gap, a, b, visit, NULL, user},
                (node){a->depth - 1, 0, NULL}, (node){b->depth - 1, 0, NULL});
}

static void descend_with_box(const walk *w, const sup_box *box, uint32_t part, uint32_t level,
                             uint32_t index) {
    uint32_t lanes = w->kernels->overlap(&w->b->levels[level][index], box);
    if (level == 0 && lanes)
        w->visit(w->user, part, index, lanes);
    EACH_BIT (j, level > 0 ? lanes : 0)
        descend_with_box(w, box, part, level - 1, SUP_LANES * index + j);
}

void sup_tree_overlap(const sup_kernels *kernels, const sup_box *box, uint32_t part,
                      const sup_part_tree *tree, sup_overlap_visitor *visit, void *user) {
    if (boxes_overlap(box, &tree->bounds))
        descend_with_box(&(walk){kernels, NULL, 0, NULL, tree, NULL, visit, user}, box, part,
                         tree->depth - 1, 0);
}
