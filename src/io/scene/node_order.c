#include "io/scene/node_order.h"

#include "io/scene/names.h"

// Cuts the ring through `node` at a `parent` key; a model's own nodes form none.
static void cut_ring(scene_loader *loader, uint32_t node) {
    io_node *nodes = loader->scene->stage.nodes;
    while (!scene_member(loader->nodes[node].entry, "parent"))
        node = nodes[node].parent;
    scene_error(loader->reader, scene_member(loader->nodes[node].entry, "parent"),
                "\"%s\" would be its own ancestor", scene_node_name(loader, node));
    nodes[node].parent = IO_NONE;
}

// `walks` is zeroed, and notes which walk towards the roots first met each node.
static void cut_rings(scene_loader *loader, uint32_t *walks) {
    const io_node *nodes = loader->scene->stage.nodes;
    for (uint32_t walk = 1; walk <= loader->node_count; walk++) {
        uint32_t node = walk - 1;
        for (; node != IO_NONE && walks[node] == 0; node = nodes[node].parent)
            walks[node] = walk;
        if (node != IO_NONE && walks[node] == walk)
            cut_ring(loader, node);
    }
}

// Each node's new index. The order changes only where it must.
static const uint32_t *rank_nodes(const io_model *stage, io_arena *arena) {
    uint32_t *ranks = IO_ARENA_NEW(arena, uint32_t, stage->node_count);
    uint32_t *waiting = IO_ARENA_NEW(arena, uint32_t, stage->node_count);
    for (uint32_t i = 0; i < stage->node_count; i++)
        ranks[i] = IO_NONE;
    for (uint32_t i = 0, next = 0, count = 0; i < stage->node_count; i++) {
        for (uint32_t n = i; n != IO_NONE && ranks[n] == IO_NONE; n = stage->nodes[n].parent)
            waiting[count++] = n;
        while (count > 0)
            ranks[waiting[--count]] = next++;
    }
    return ranks;
}

static void renumber(uint32_t *node, const uint32_t *ranks) {
    if (*node != IO_NONE)
        *node = ranks[*node];
}

static void link_children(scene_loader *loader) {
    for (uint32_t node = 0; node < loader->node_count; node++) {
        uint32_t parent = loader->scene->stage.nodes[node].parent;
        if (parent == IO_NONE)
            continue;
        loader->nodes[node].next_sibling = loader->nodes[parent].first_child;
        loader->nodes[parent].first_child = node;
    }
}

void scene_order_nodes(scene_loader *loader) {
    io_model *stage = &loader->scene->stage;
    io_arena *arena = &loader->reader->arena;
    cut_rings(loader, IO_ARENA_NEW(arena, uint32_t, stage->node_count));
    const uint32_t *ranks = rank_nodes(stage, arena);
    const io_node *nodes = io_arena_copy(arena, stage->nodes, stage->node_count, sizeof *nodes);
    const scene_node *known = io_arena_copy(arena, loader->nodes, stage->node_count, sizeof *known);
    for (uint32_t i = 0; i < stage->node_count; i++) {
        stage->nodes[ranks[i]] = nodes[i];
        loader->nodes[ranks[i]] = known[i];
        renumber(&stage->nodes[ranks[i]].parent, ranks);
        renumber(&loader->nodes[ranks[i]].owner, ranks);
        for (uint32_t n = 0; n < known[i].rig.node_count; n++)
            renumber(&known[i].rig_nodes[n], ranks);
    }
    for (uint32_t i = 0; i < stage->skin_count; i++)
        for (uint32_t j = 0; j < stage->skins[i].joint_count; j++)
            renumber(&stage->skins[i].joints[j], ranks);
    for (uint32_t i = 0; i < stage->clip_count; i++)
        for (uint32_t c = 0; c < stage->clips[i].channel_count; c++)
            renumber(&stage->clips[i].channels[c].node, ranks);
    link_children(loader);
    const char *name;
    json_t *index;
    json_object_foreach(loader->node_indices, name, index) {
        if (json_integer_value(index) != SCENE_SEVERAL_NODES)
            json_integer_set(index, ranks[json_integer_value(index)]);
    }
}
