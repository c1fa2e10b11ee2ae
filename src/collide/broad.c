#include "collide/broad.h"

#include <string.h>

#define STEPS_AHEAD 16.0F // that a moving leaf has room for

bool sup_broad_reserve(sup_broad *broad, const sup_allocator *allocator) {
    if (2 * (broad->leaf_count + 1) <= broad->capacity)
        return true;
    uint32_t capacity = max_u(2 * broad->capacity, 16);
    sup_pool pool = sup_pool_make(allocator);
    sup_broad_node *nodes = SUP_TAKE(&pool, sup_broad_node, (size_t)capacity + 1);
    if (!nodes)
        return false;
    if (broad->nodes)
        memcpy(nodes, broad->nodes, (broad->used + 1) * sizeof *nodes);
    sup_pool_free(&broad->pool);
    broad->pool = pool;
    broad->nodes = nodes;
    broad->capacity = capacity;
    return true;
}

static uint32_t take_node(sup_broad *broad) {
    uint32_t node = broad->first_free;
    if (!node)
        return ++broad->used;
    broad->first_free = broad->nodes[node].parent;
    return node;
}

static void free_node(sup_broad *broad, uint32_t node) {
    broad->nodes[node].parent = broad->first_free;
    broad->first_free = node;
}

static uint32_t *root_for(sup_broad *broad, uint32_t node) {
    return &broad->roots[isinf(broad->nodes[node].bounds.low.x) ? 1 : 0];
}

// Hangs `next` where `old` hangs.
static void replace(sup_broad *broad, uint32_t old, uint32_t next) {
    sup_broad_node *nodes = broad->nodes;
    uint32_t parent = nodes[next].parent = nodes[old].parent;
    if (parent)
        nodes[parent].children[nodes[parent].children[1] == old] = next;
    else
        *root_for(broad, old) = next;
}

static void join(sup_broad_node *nodes, uint32_t parent, uint32_t a, uint32_t b) {
    nodes[parent].children[0] = a;
    nodes[parent].children[1] = b;
    nodes[parent].bounds = region_join(nodes[a].bounds, nodes[b].bounds);
    nodes[parent].height = 1 + max_u(nodes[a].height, nodes[b].height);
    nodes[a].parent = nodes[b].parent = parent;
}

// The taller of two branches, or else the first.
static uint32_t taller_side(const sup_broad_node *nodes, uint32_t node) {
    return nodes[nodes[node].children[1]].height > nodes[nodes[node].children[0]].height;
}

// Refits the nodes from here up. Where one child is too tall, its own taller child changes places
// with the short one.
static void mend_upward(sup_broad_node *nodes, uint32_t node) {
    for (; node; node = nodes[node].parent) {
        uint32_t side = taller_side(nodes, node);
        uint32_t tall = nodes[node].children[side], other = nodes[node].children[!side];
        if (nodes[tall].height > nodes[other].height + 2) {
            side = taller_side(nodes, tall);
            uint32_t lifted = nodes[tall].children[side];
            join(nodes, tall, nodes[tall].children[!side], other);
            other = lifted;
        }
        join(nodes, node, tall, other);
    }
}

static double girth(sup_region a) {
    return (a.high.x - a.low.x) + (a.high.y - a.low.y) + (a.high.z - a.low.z);
}

// How much the tree's boxes would grow at least, if `bounds` went below the node.
static double cost_below(const sup_broad_node *node, sup_region bounds) {
    if (isinf(bounds.low.x))
        return node->height;
    return girth(region_join(node->bounds, bounds)) - (node->height ? girth(node->bounds) / 2 : 0);
}

static void attach(sup_broad *broad, uint32_t leaf) {
    sup_broad_node *nodes = broad->nodes;
    sup_region bounds = nodes[leaf].bounds;
    uint32_t sibling = *root_for(broad, leaf);
    if (!sibling) {
        *root_for(broad, leaf) = leaf;
        nodes[leaf].parent = 0;
        return;
    }
    while (nodes[sibling].height > 0) {
        const uint32_t *two = nodes[sibling].children;
        sibling = two[cost_below(&nodes[two[1]], bounds) < cost_below(&nodes[two[0]], bounds)];
    }
    uint32_t parent = take_node(broad);
    replace(broad, sibling, parent);
    join(nodes, parent, sibling, leaf);
    mend_upward(nodes, nodes[parent].parent);
}

static void detach(sup_broad *broad, uint32_t leaf) {
    sup_broad_node *nodes = broad->nodes;
    uint32_t parent = nodes[leaf].parent;
    if (!parent) {
        *root_for(broad, leaf) = 0;
        return;
    }
    uint32_t sibling = nodes[parent].children[nodes[parent].children[0] == leaf];
    replace(broad, parent, sibling);
    free_node(broad, parent);
    mend_upward(nodes, nodes[sibling].parent);
}

uint32_t sup_broad_add(sup_broad *broad, struct sup_live_collider *collider, sup_region bounds) {
    uint32_t leaf = take_node(broad);
    broad->nodes[leaf] = (sup_broad_node){bounds, .collider = collider};
    broad->leaf_count++;
    attach(broad, leaf);
    return leaf;
}

void sup_broad_remove(sup_broad *broad, uint32_t leaf) {
    detach(broad, leaf);
    free_node(broad, leaf);
    broad->leaf_count--;
}

static bool holds_region(const sup_region *outer, const sup_region *inner) {
    return regions_meet(outer, &(sup_region){inner->high, inner->low});
}

void sup_broad_put(sup_broad *broad, uint32_t leaf, sup_region bounds) {
    sup_region *kept = &broad->nodes[leaf].bounds;
    if (holds_region(kept, &bounds) && holds_region(&bounds, kept))
        return;
    detach(broad, leaf);
    *kept = bounds;
    attach(broad, leaf);
}

void sup_broad_move(sup_broad *broad, uint32_t leaf, sup_region bounds, sup_vec3 travel) {
    sup_region *kept = &broad->nodes[leaf].bounds;
    if (isinf(kept->low.x))
        return;
    sup_vec3 ahead = v3_scale(travel, STEPS_AHEAD);
    float margin = (float)(girth(bounds) / 24) + v3_largest(ahead) / 2;
    sup_region roomy = region_grown(bounds, margin);
    roomy.low = dv3_offset(roomy.low, v3_min(ahead, v3_all(0)));
    roomy.high = dv3_offset(roomy.high, v3_max(ahead, v3_all(0)));
    if (holds_region(kept, &bounds) && girth(*kept) <= 8 * girth(roomy))
        return;
    sup_broad_put(broad, leaf, roomy);
}

// Rounding keeps the order of numbers, so each box still holds those below it.
void sup_broad_shift_origin(sup_broad *broad, sup_dvec3 origin) {
    for (uint32_t i = 1; i <= broad->used; i++)
        region_shift(&broad->nodes[i].bounds, origin);
}

void sup_broad_search(const sup_broad *broad, bool (*wants)(void *user, const sup_region *bounds),
                      void (*visit)(void *user, uint32_t leaf), void *user) {
    const sup_broad_node *nodes = broad->nodes;
    for (int tree = 0; tree < 2; tree++) {
        for (uint32_t at = broad->roots[tree]; at;) {
            if (wants(user, &nodes[at].bounds)) {
                if (nodes[at].height > 0) {
                    at = nodes[at].children[0];
                    continue;
                }
                visit(user, at);
            }
            while (nodes[at].parent && nodes[nodes[at].parent].children[1] == at)
                at = nodes[at].parent;
            at = nodes[at].parent ? nodes[nodes[at].parent].children[1] : 0;
        }
    }
}
