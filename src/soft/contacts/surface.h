// A body's vertices, edges and triangles, each kind in a tree of boxes.
#ifndef SUP_SOFT_CONTACTS_SURFACE_H
#define SUP_SOFT_CONTACTS_SURFACE_H

#include "soft/body.h"

enum { SUP_VERTICES, SUP_EDGES, SUP_TRIANGLES, SUP_PART_KINDS }; // each has one corner more

enum { SUP_MAX_LEVELS = 7 };

// Lane j of node n bounds node 16 n + j of the level below, or on level 0 the part of that number.
typedef struct sup_part_tree {
    uint32_t corners_each, part_count, node_room, depth;
    sup_batches parts;
    sup_boxes *levels[SUP_MAX_LEVELS];
    sup_sticks *sticks; // for the edges of faces, beside level 0; else null
    sup_box bounds;
} sup_part_tree;

typedef struct sup_surface {
    sup_part_tree trees[SUP_PART_KINDS];
    uint32_t (
        *wings)[2]; // for each edge of the tree: the far corners of its triangles, or SUP_NONE
    uint32_t (*wings_by_id)[2];
    bool *is_crossed;        // for each edge of the tree, while crossings are looked for
    struct sup_rings *rings; // null unless it has faces and may touch itself
    uint32_t
        sorted_for;     // 1 + the version of its topology when the trees were sorted; 0 before that
    float longest_edge; // m, over the body's scale

    // In the island's arrays, during a step.
    uint32_t first_slot;
    sup_vec3 shift; // from the body's frame to the island's
    uint32_t crossings;
} sup_surface;

// False if memory runs out.
bool sup_surface_make(sup_live_body *body);

// Sorts the parts into their trees, unless that has been done since the last tear.
void sup_surface_sort(sup_live_body *body);

// The arrays start at the body's first slot.
void sup_surface_bound(sup_live_body *body, const sup_float4 *start, const sup_float4 *path,
                       float pad);

// Is given a part of one tree, and lanes of a node on the lowest level of another.
typedef void sup_overlap_visitor(void *user, uint32_t part, uint32_t node, uint32_t lanes);

// Is given a node on the lowest level of each tree, some `parts` of the first, and for each of
// those some lanes of the second, which it may change.
typedef void sup_nodes_visitor(void *user, uint32_t a, uint32_t b, uint32_t parts, uint32_t *lanes);

// Visits the parts whose boxes overlap; on one tree, each pair once. `rings` may be null. Two
// edges of faces are visited only if they may cross within `gap`.
void sup_trees_overlap(const sup_kernels *kernels, const struct sup_rings *rings, float gap,
                       const sup_part_tree *a, const sup_part_tree *b, sup_nodes_visitor *visit,
                       void *user);

// The same for one box, which is given to the visitor as `part`.
void sup_tree_overlap(const sup_kernels *kernels, const sup_box *box, uint32_t part,
                      const sup_part_tree *tree, sup_overlap_visitor *visit, void *user);

static inline bool boxes_overlap(const sup_box *a, const sup_box *b) {
    return a->low.x < b->high.x && b->low.x < a->high.x && a->low.y < b->high.y &&
           b->low.y < a->high.y && a->low.z < b->high.z && b->low.z < a->high.z;
}

static inline uint32_t part_corner(const sup_part_tree *tree, uint32_t part, uint32_t corner) {
    return tree->parts
        .corners[(size_t)(part / SUP_LANES) * tree->corners_each + corner][part % SUP_LANES];
}

#endif
