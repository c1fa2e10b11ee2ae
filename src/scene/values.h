// Walks the values that several defs have.
#ifndef SUP_SCENE_VALUES_H
#define SUP_SCENE_VALUES_H

#include "scene/walk.h"

// Every row of the def's table, by name, so that tables may grow and change their order.
void sup_walk_params(sup_walk *w, sup_def_kind kind, void *def);
void sup_walk_bindings(sup_walk *w, sup_def_kind kind, const sup_binding **bindings,
                       uint32_t *count);

void sup_walk_transform(sup_walk *w, sup_transform *transform);
void sup_walk_matrices(sup_walk *w, const sup_matrix **matrices, uint32_t count);

// A node, and a transform in its space. None is the walk's root.
void sup_walk_place(sup_walk *w, sup_node *node, sup_transform *transform);
void sup_walk_nodes(sup_walk *w, const sup_node **nodes, uint32_t count);

// Those that the instance has left out are dropped from the list.
void sup_walk_colliders(sup_walk *w, const sup_collider **colliders, uint32_t *count);

// In a clip's time.
void sup_walk_keys(sup_walk *w, sup_keys *keys, uint32_t width);

// In the world's.
void sup_walk_value(sup_walk *w, sup_value *value, uint32_t width);

void sup_walk_map(sup_walk *w, const sup_map **map);

// Returns its vertex count, or 0 for none.
uint32_t sup_walk_mesh(sup_walk *w, const sup_mesh **mesh);

#endif
