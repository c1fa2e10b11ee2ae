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

static uint32_t any_in(const sup_indices lanes) {
    static const sup_indices bits = {1,   2,   4,    8,    16,   32,   64,    128,
                                     256, 512, 1024, 2048, 4096, 8192, 16384, 32768};
    uint32_t any = 0;
    for (uint32_t i = 0; i < SUP_LANES; i++)
        any |= bits[i] & (0U - (lanes[i] != 0));
    return any;
}

static void visit_parts(const walk *w, uint32_t a, uint32_t b, uint32_t overlapping,
                        sup_indices lanes) {
    if (w->rings) {
        rings_pass_over(w->rings, w->a->corners_each - 1, a, w->b->corners_each - 1, b, lanes);
        overlapping = any_in(lanes);
    }
    if (w->a->sticks && w->b->sticks) {
        w->kernels->sift_sticks(&w->a->sticks[a], &w->b->sticks[b], overlapping, w->gap, lanes);
        overlapping = any_in(lanes);
    }
    EACH_BIT (i, overlapping)
        w->visit(w->user, SUP_LANES * a + i, b, lanes[i]);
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
    sup_indices lanes = {0};
    uint32_t overlapping = w->kernels->overlap_each(in_a, in_b, &other, lanes);
    for (uint32_t i = 0; in_a == in_b && i < SUP_LANES; i++)
        lanes[i] &= ~0U << (i + (a.level == 0));
    if (a.level == 0 && overlapping)
        visit_parts(w, a.index, b.index, overlapping, lanes);
    EACH_BIT (i, a.level > 0 ? overlapping : 0)
        EACH_BIT (j, lanes[i])
            descend(w, child_of(w->a, &a, i), child_of(w->b, &b, j));
}

void sup_trees_overlap(const sup_kernels *kernels, const sup_rings *rings, float gap,
                       const sup_part_tree *a, const sup_part_tree *b, sup_overlap_visitor *visit,
                       void *user) {
    if (boxes_overlap(&a->bounds, &b->bounds))
        descend(&(walk){kernels, rings, gap, a, b, visit, user}, (node){a->depth - 1, 0, NULL},
                (node){b->depth - 1, 0, NULL});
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
        descend_with_box(&(walk){kernels, NULL, 0, NULL, tree, visit, user}, box, part,
                         tree->depth - 1, 0);
}
