// Ties each input vertex that no face uses to the nearest one that is simulated.
#include "cook/draft.h"
#include "core/strided.h"

enum { LEAF_SIZE = 8 };

typedef struct bounds {
    sup_vec3 low, high;
} bounds;

// Halves the vertices, in the order of the draft's `by_place`, again and again.
// Node n has children 2n and 2n + 1.
typedef struct search {
    const sup_vec3 *positions;
    bounds *nodes;
    sup_vec3 point;
    uint32_t nearest;
    float distance;
} search;

static bounds build(search *tree, uint32_t node, uint32_t begin, uint32_t end) {
    bounds box = {tree->positions[begin], tree->positions[begin]};
    if (end - begin > LEAF_SIZE) {
        uint32_t middle = (begin + end) / 2;
        bounds a = build(tree, 2 * node, begin, middle), b = build(tree, 2 * node + 1, middle, end);
        box = (bounds){v3_min(a.low, b.low), v3_max(a.high, b.high)};
    } else {
        for (uint32_t v = begin; v < end; v++)
            box =
                (bounds){v3_min(box.low, tree->positions[v]), v3_max(box.high, tree->positions[v])};
    }
    return tree->nodes[node] = box;
}

static float distance_to(const search *tree, uint32_t node) {
    bounds box = tree->nodes[node];
    return v3_distance(tree->point, v3_min(v3_max(tree->point, box.low), box.high));
}

static void visit(search *tree, uint32_t node, uint32_t begin, uint32_t end) {
    // Within 1% is near enough, and ends the search at once where all are about as far.
    if (1.01F * distance_to(tree, node) >= tree->distance)
        return;
    if (end - begin <= LEAF_SIZE) {
        for (uint32_t v = begin; v < end; v++) {
            float distance = v3_distance(tree->point, tree->positions[v]);
            tree->nearest = distance < tree->distance ? v : tree->nearest;
            tree->distance = min_f(distance, tree->distance);
        }
        return;
    }
    const uint32_t cuts[] = {begin, (begin + end) / 2, end};
    uint32_t near = distance_to(tree, 2 * node + 1) < distance_to(tree, 2 * node);
    visit(tree, 2 * node + near, cuts[near], cuts[near + 1]);
    visit(tree, 2 * node + 1 - near, cuts[1 - near], cuts[2 - near]);
}

// For each vertex, the side that leaves it in its largest triangle.
static void pick_sides(const sup_draft *draft, uint32_t *side_at, float *area_at) {
    for (uint32_t side = 0; side < 3 * draft->triangle_count; side++) {
        float area = v3_length(draft_normal(draft, draft->corners + side / 3 * 3));
        uint32_t v = side_from(draft, side);
        if (area >= area_at[v]) {
            area_at[v] = area;
            side_at[v] = side;
        }
    }
}

bool sup_cook_riders(sup_draft *draft) {
    sup_soft_asset *asset = draft->asset;
    for (uint32_t i = 0; i < draft->mesh->vertex_count; i++)
        asset->rider_count += asset->vertex_of_input[i] == SUP_NONE;
    if (asset->rider_count == 0)
        return true;
    sup_vec3 *positions = SUP_TAKE(&draft->scratch, sup_vec3, asset->vertex_count);
    search tree = {.positions = positions};
    tree.nodes = SUP_TAKE(&draft->scratch, bounds, 4 * (asset->vertex_count / LEAF_SIZE + 1));
    uint32_t *side_at = SUP_TAKE(&draft->scratch, uint32_t, asset->vertex_count);
    float *area_at = SUP_TAKE(&draft->scratch, float, asset->vertex_count);
    sup_rider *rider = asset->riders = SUP_TAKE(&asset->pool, sup_rider, asset->rider_count);
    if (draft->scratch.failed || asset->pool.failed)
        return false;
    for (uint32_t i = 0; i < asset->vertex_count; i++)
        positions[i] = asset->positions[draft->by_place[i]];
    build(&tree, 1, 0, asset->vertex_count);
    pick_sides(draft, side_at, area_at);
    for (uint32_t i = 0; i < draft->mesh->vertex_count; i++) {
        if (asset->vertex_of_input[i] != SUP_NONE)
            continue;
        tree.point = array_vec3(draft->mesh->positions, draft->welded[i]);
        tree.distance = INFINITY;
        visit(&tree, 1, 0, asset->vertex_count);
        uint32_t nearest = draft->by_place[tree.nearest], side = side_at[nearest];
        *rider = (sup_rider){
            i, {nearest, nearest, nearest}, v3_sub(tree.point, asset->positions[nearest])};
        if (!asset->is_lines) {
            rider->corners[1] = side_to(draft, side);
            rider->corners[2] = side_opposite(draft, side);
        }
        rider++;
    }
    return true;
}
