// The file's nodes as a checked forest.
#ifndef IO_GLTF_TREE_H
#define IO_GLTF_TREE_H

#include "io/gltf/item.h"

// All by the file's own indices, and lasting until the reading ends.
typedef struct gltf_tree {
    uint32_t count;
    uint32_t *order;   // depth first from the roots, so parents come before their children
    uint32_t *parents; // or IO_NONE
    bool *shown;       // in the default scene, and visible
} gltf_tree;

bool gltf_read_tree(gltf_reader *reader, gltf_tree *tree);

#endif
