#include "io/scene/chain_roots.h"

#include "io/scene/names.h"
#include "io/scene/node_lists.h"
#include "io/scene/patterns.h"
#include "io/scene/tour.h"
#include <stdlib.h>

typedef struct strands {
    scene_node_list below; // the roots that are listed, and all below them
    uint32_t *roots;       // for each of those, the root that it swings under, or IO_NONE
} strands;

static uint32_t root_of(strands s, uint32_t node) {
    uint32_t place = scene_place_among(s.below, node);
    return place == IO_NONE ? IO_NONE : s.roots[place];
}

// What comes from elsewhere than its parent, as a sword that a scene hangs on a model's bone, only
// rides along.
static strands spread_roots(const scene_loader *loader, scene_node_list listed) {
    io_arena *arena = &loader->reader->arena;
    strands s = {.below = scene_list_below(loader, listed.nodes, listed.count)};
    io_arena_adopt(arena, s.below.nodes);
    s.roots = IO_ARENA_NEW(arena, uint32_t, s.below.count);
    for (uint32_t i = 0; i < s.below.count; i++)
        s.roots[i] = IO_NONE;
    for (uint32_t i = 0; i < listed.count; i++)
        s.roots[scene_place_among(s.below, listed.nodes[i])] = listed.nodes[i];
    for (uint32_t i = 0; i < s.below.count; i++) {
        uint32_t n = s.below.nodes[i], parent = loader->scene->stage.nodes[n].parent;
        if (root_of(s, parent) != IO_NONE &&
            (loader->nodes[n].owner == loader->nodes[parent].owner || s.roots[i] == n))
            s.roots[i] = root_of(s, parent);
    }
    return s;
}

// A pattern often matches every joint of a strand, and means the first.
static void keep_topmost(scene_node_list *roots, strands s) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < roots->count; i++)
        if (root_of(s, roots->nodes[i]) == roots->nodes[i])
            roots->nodes[kept++] = roots->nodes[i];
    roots->count = kept;
}

static bool check_one_model(scene_loader *loader, const scene_value *list, scene_node_list roots) {
    for (uint32_t i = 1; i < roots.count; i++)
        if (loader->nodes[roots.nodes[i]].owner != loader->nodes[roots.nodes[0]].owner)
            return SCENE_FAIL(loader->reader, list,
                              "\"%s\" and \"%s\" are not of one model; give each model an item of "
                              "its own in \"chains\"",
                              scene_node_name(loader, roots.nodes[0]),
                              scene_node_name(loader, roots.nodes[i]));
    return true;
}

// The node with their model, so that lengths and places are the model's; else the nearest that is
// above them all.
static uint32_t find_base(const scene_loader *loader, scene_node_list roots) {
    const io_node *nodes = loader->scene->stage.nodes;
    uint32_t owner = loader->nodes[roots.nodes[0]].owner;
    uint32_t base = owner != IO_NONE ? owner : nodes[roots.nodes[0]].parent;
    for (uint32_t i = 0; i < roots.count; i++) {
        for (uint32_t other = nodes[roots.nodes[i]].parent; base != other;) {
            if (base == IO_NONE || other == IO_NONE)
                return IO_NONE;
            uint32_t *later = base > other ? &base : &other;
            *later = nodes[*later].parent;
        }
    }
    return base;
}

static bool has_pattern(const scene_value *list) {
    for (uint32_t i = 0; i < list->count; i++)
        if (io_is_pattern(json_string_value(list->items[i].json)))
            return true;
    return false;
}

// Each strand stands at the mean of its joints, since roots alone may be at one point.
static void order_by_place(const scene_skeleton *skeleton, strands s, uint32_t *roots,
                           uint32_t count, bool is_loop) {
    sup_matrix *matrices = IO_ALLOCATE(sup_matrix, skeleton->joint_count);
    struct {
        double x, y, z, count;
    } *sums = io_allocate(skeleton->joint_count, sizeof *sums);
    for (uint32_t j = 0; j < skeleton->joint_count; j++) {
        sup_matrix local = sup_matrix_from_transform(&skeleton->rest[j]);
        uint32_t parent = skeleton->parents[j];
        matrices[j] = parent == IO_NONE ? local : sup_matrix_multiply(&matrices[parent], &local);
        uint32_t root = scene_joint_of(skeleton, root_of(s, skeleton->nodes[j]));
        if (root == IO_NONE)
            continue;
        sums[root].x += matrices[j].origin.x;
        sums[root].y += matrices[j].origin.y;
        sums[root].z += matrices[j].origin.z;
        sums[root].count++;
    }
    io_tour_stop *stops = IO_ALLOCATE(io_tour_stop, count);
    for (uint32_t i = 0; i < count; i++) {
        uint32_t j = roots[i];
        stops[i] = (io_tour_stop){
            {sums[j].x / sums[j].count, sums[j].y / sums[j].count, sums[j].z / sums[j].count}, j};
    }
    io_shorten_tour(stops, count, is_loop);
    for (uint32_t i = 0; i < count; i++)
        roots[i] = stops[i].id;
    free(stops);
    free(sums);
    free(matrices);
}

static scene_skeleton make_skeleton(scene_loader *loader, scene_node_list roots, strands s) {
    uint32_t *swings = IO_ALLOCATE(uint32_t, s.below.count), count = 0;
    for (uint32_t i = 0; i < s.below.count; i++)
        if (s.roots[i] != IO_NONE)
            swings[count++] = s.below.nodes[i];
    scene_skeleton skeleton = scene_make_skeleton(loader, find_base(loader, roots), swings, count);
    free(swings);
    return skeleton;
}

// None after an error.
static scene_node_list find_roots(scene_loader *loader, const scene_value *entry) {
    scene_reader *reader = loader->reader;
    size_t errors = reader->error_count;
    const scene_value *list = scene_require(reader, entry, "roots");
    const scene_value *within = scene_member(entry, "node");
    uint32_t top = scene_find_node(loader, within);
    if (within && top == IO_NONE)
        return (scene_node_list){0};
    scene_node_list roots = scene_find_nodes(loader, list, top);
    if (list && json_is_array(list->json) && list->count == 0)
        scene_error(reader, list, "must name at least one node");
    return reader->error_count == errors ? roots : (scene_node_list){0};
}

bool scene_read_roots(scene_loader *loader, const scene_value *entry, scene_skeleton *skeleton,
                      sup_chain_asset_def *asset) {
    const scene_value *list = scene_member(entry, "roots");
    scene_node_list roots = find_roots(loader, entry);
    if (roots.count == 0)
        return false;
    strands s = spread_roots(loader, roots);
    keep_topmost(&roots, s);
    if (!check_one_model(loader, list, roots))
        return false;
    *skeleton = make_skeleton(loader, roots, s);
    for (uint32_t i = 0; i < roots.count; i++)
        roots.nodes[i] = scene_joint_of(skeleton, roots.nodes[i]);
    asset->roots = roots.nodes;
    asset->root_count = roots.count;
    if (asset->links == SUP_LINKS_NONE || !has_pattern(list))
        return true;
    if (roots.count > IO_MAX_TOUR_STOPS)
        return SCENE_FAIL(loader->reader, list,
                          "patterns match %u roots, and at most %d can be put in order for "
                          "\"links\"; list them by name, in order",
                          roots.count, IO_MAX_TOUR_STOPS);
    order_by_place(skeleton, s, roots.nodes, roots.count, asset->links == SUP_LINKS_LOOP);
    return true;
}
