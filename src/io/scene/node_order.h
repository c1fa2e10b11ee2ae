// A scene lists its nodes in any order, and the stage needs each parent before its children.
#ifndef IO_SCENE_NODE_ORDER_H
#define IO_SCENE_NODE_ORDER_H

#include "io/scene/loader.h"

// Renumbers the nodes and all that refers to them. A ring of parents is an error, and is cut.
void scene_order_nodes(scene_loader *loader);

#endif
