#include "io/gltf/tree.h"

static bool adopt_children(gltf_item children, uint32_t parent, gltf_tree *tree) {
    for (uint32_t i = 0; i < gltf_length(children); i++) {
        gltf_item reference = gltf_element(children, i);
        uint32_t child = 0;
        if (!gltf_require_index(reference, "nodes", &child))
            return false;
        if (tree->parents[child] != IO_NONE)
            return GLTF_FAIL(reference, "nodes[%u] is already a child of nodes[%u]", child,
                             tree->parents[child]);
        tree->parents[child] = parent;
    }
    return gltf_check_array(children);
}

// No node has two parents, so those that no root leads to are in a cycle or below one.
static bool report_cycle(gltf_item nodes, const gltf_tree *tree, uint32_t reached) {
    bool *is_reached = IO_ARENA_NEW(&nodes.reader->scratch, bool, tree->count);
    for (uint32_t i = 0; i < reached; i++)
        is_reached[tree->order[i]] = true;
    uint32_t node = 0;
    while (is_reached[node])
        node++;
    for (uint32_t i = 0; i < tree->count; i++)
        node = tree->parents[node];
    return GLTF_FAIL(gltf_element(nodes, node), "is its own ancestor: the nodes form a cycle");
}

static bool order_nodes(gltf_item nodes, gltf_tree *tree) {
    uint32_t *stack = IO_ARENA_NEW(&nodes.reader->scratch, uint32_t, tree->count);
    uint32_t waiting = 0, reached = 0;
    for (uint32_t i = tree->count; i-- > 0;)
        if (tree->parents[i] == IO_NONE)
            stack[waiting++] = i;
    while (waiting > 0) {
        uint32_t node = tree->order[reached++] = stack[--waiting];
        gltf_item children = gltf_member(gltf_element(nodes, node), "children");
        for (uint32_t i = gltf_length(children); i-- > 0;)
            stack[waiting++] = (uint32_t)json_number_value(json_array_get(children.json, i));
    }
    return reached == tree->count || report_cycle(nodes, tree, reached);
}

// Without `scene` the first is shown, and without any scene every root is.
static bool show_roots(gltf_reader *reader, gltf_tree *tree) {
    gltf_item scenes = gltf_top(reader, "scenes");
    if (gltf_length(scenes) == 0) {
        for (uint32_t i = 0; i < tree->count; i++)
            tree->shown[i] = tree->parents[i] == IO_NONE;
        return true;
    }
    uint32_t scene;
    if (!gltf_get_index(gltf_top(reader, "scene"), "scenes", &scene))
        return false;
    gltf_item roots = gltf_member(gltf_element(scenes, scene == IO_NONE ? 0 : scene), "nodes");
    for (uint32_t i = 0, root = 0; i < gltf_length(roots); i++) {
        if (!gltf_require_index(gltf_element(roots, i), "nodes", &root))
            return false;
        tree->shown[root] = true;
    }
    return gltf_check_array(roots);
}

static void show_descendants(gltf_item nodes, gltf_tree *tree) {
    for (uint32_t i = 0; i < tree->count; i++) {
        uint32_t node = tree->order[i], parent = tree->parents[node];
        gltf_item visibility = gltf_extension(gltf_element(nodes, node), "KHR_node_visibility");
        bool is_reached = tree->shown[node] || (parent != IO_NONE && tree->shown[parent]);
        tree->shown[node] = is_reached && !json_is_false(gltf_member(visibility, "visible").json);
    }
}

bool gltf_read_tree(gltf_reader *reader, gltf_tree *tree) {
    gltf_item nodes = gltf_top(reader, "nodes");
    uint32_t count = gltf_length(nodes);
    *tree = (gltf_tree){count, IO_ARENA_NEW(&reader->scratch, uint32_t, count),
                        IO_ARENA_NEW(&reader->scratch, uint32_t, count),
                        IO_ARENA_NEW(&reader->scratch, bool, count)};
    for (uint32_t i = 0; i < count; i++)
        tree->parents[i] = IO_NONE;
    for (uint32_t i = 0; i < count; i++)
        if (!adopt_children(gltf_member(gltf_element(nodes, i), "children"), i, tree))
            return false;
    if (!order_nodes(nodes, tree) || !show_roots(reader, tree))
        return false;
    show_descendants(nodes, tree);
    return true;
}
