// The names that a scene may call its nodes by.
#ifndef IO_SCENE_NAMES_H
#define IO_SCENE_NAMES_H

#include "io/scene/loader.h"

#define SCENE_SEVERAL_NODES (IO_NONE - 1)

// The node called `name`, IO_NONE or SCENE_SEVERAL_NODES.
uint32_t scene_look_up_node(const scene_loader *loader, const char *name);

// A name that the scene itself gives. It hides a model's node of that name.
void scene_name_node(scene_loader *loader, const char *name, uint32_t node);

// Gives each node of a model NAME and #INDEX, both also after "OWNER/".
void scene_name_model_nodes(scene_loader *loader);

// The node that the string `value` names. IO_NONE if `value` is null, or after an error.
uint32_t scene_find_node(scene_loader *loader, const scene_value *value);

// A name that finds the node.
const char *scene_node_name(scene_loader *loader, uint32_t node);

// Warns of each listed node that does nothing, as when the name of a model's node is misspelt.
void scene_warn_of_idle_nodes(scene_loader *loader);

#endif
