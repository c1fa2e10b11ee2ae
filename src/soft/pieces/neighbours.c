// A tree of the movers' bounds. Each brings two nodes, so an island needs no memory of its own.
#include "soft/pieces/touch_parts.h"

static sup_vec3 doubled_center(const sup_mover *mover) {
    return v3_add(mover->low, mover->high);
}

// Sets the node's bounds, and gives those of its movers' doubled centres.
static void measure(sup_mover_node *node, sup_vec3 *low, sup_vec3 *high) {
    node->low = *low = v3_all(INFINITY);
    node->high = *high = v3_all(-INFINITY);
    for (const sup_mover *mover = node->movers; mover; mover = mover->next_in_node) {
        node->low = v3_min(mover->low, node->low);
        node->high = v3_max(mover->high, node->high);
        *low = v3_min(doubled_center(mover), *low);
        *high = v3_max(doubled_center(mover), *high);
    }
}

// Across the longest side of those bounds; or, with no side at all, turn by turn.
static void deal(sup_mover *list, sup_vec3 low, sup_vec3 high, sup_mover *halves[2]) {
    sup_vec3 size = v3_sub(high, low);
    sup_vec3 axis = size.x >= max_f(size.y, size.z) ? v3(1, 0, 0)
                    : size.y >= size.z              ? v3(0, 1, 0)
                                                    : v3(0, 0, 1);
    float middle = v3_dot(v3_lerp(low, high, 0.5F), axis);
    bool has_side = v3_is_finite(size) && v3_dot(low, axis) < middle, side = false;
    halves[0] = halves[1] = NULL;
    for (sup_mover *mover = list, *next; mover; mover = next) {
        next = mover->next_in_node;
        side = has_side ? v3_dot(doubled_center(mover), axis) >= middle : !side;
        mover->next_in_node = halves[side];
        halves[side] = mover;
    }
}

static void build(sup_mover_node *node, sup_mover_node *unused) {
    while (node) {
        sup_vec3 low, high;
        measure(node, &low, &high);
        if (!node->movers->next_in_node || !unused) {
            node = node->after;
            continue;
        }
        sup_mover *halves[2];
        deal(node->movers, low, high, halves);
        if (!halves[0] || !halves[1]) // a centre that is not a number
            deal(halves[!halves[0]], low, low, halves);
        sup_mover_node *children = node->child = unused;
        unused = unused->after;
        children[0] = (sup_mover_node){.movers = halves[0], .after = &children[1]};
        children[1] = (sup_mover_node){.movers = halves[1], .after = node->after};
        node = children;
    }
}

static bool bounds_meet(const sup_mover_node *a, const sup_mover_node *b) {
    sup_vec3 gaps = v3_max(v3_sub(a->low, b->high), v3_sub(b->low, a->high));
    return max_f(gaps.x, max_f(gaps.y, gaps.z)) <= 0;
}

void sup_movers_pair(sup_mover *list, void (*visit)(sup_mover *a, sup_mover *b)) {
    if (!list)
        return;
    for (sup_mover *mover = list; mover; mover = mover->next_in_node)
        mover->nodes->after = mover->next_in_node ? mover->next_in_node->nodes : NULL;
    sup_mover_node root = {.movers = list};
    build(&root, list->nodes);
    for (const sup_mover_node *own = &root; own; own = own->child ? own->child : own->after) {
        for (const sup_mover_node *node = own->child ? NULL : own->after; node;) {
            bool meets = bounds_meet(own, node);
            if (meets && !node->child)
                visit(own->movers, node->movers);
            node = meets && node->child ? node->child : node->after;
        }
    }
}
