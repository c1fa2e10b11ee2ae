// Lists of nodes, given by their names or by patterns such as "Hair_*" and "hero/Skirt_?".
#ifndef IO_SCENE_NODE_LISTS_H
#define IO_SCENE_NODE_LISTS_H

#include "io/scene/loader.h"

typedef struct scene_node_list {
    uint32_t *nodes; // of the stage; in the reader's arena
    uint32_t count;
} scene_node_list;

// Each node that the list `value` names, once, in the list's order, and a pattern's in the natural
// order of their names. An item that names none is an error. Unless `within` is IO_NONE, only that
// node and those below it count, and they need no NODE/ to tell them from another model's.
scene_node_list scene_find_nodes(scene_loader *loader, const scene_value *value, uint32_t within);

// The `tops` and all below them, rising. These are not in an arena: release them with free().
scene_node_list scene_list_below(const scene_loader *loader, const uint32_t *tops, uint32_t count);

// Where a node is in such a list, or IO_NONE.
uint32_t scene_place_among(scene_node_list list, uint32_t node);

#endif
