// What jiggles and deformers share: each moves the mesh of one node, and is baked as a body.
#ifndef IO_SCENE_MESH_OBJECTS_H
#define IO_SCENE_MESH_OBJECTS_H

#include "io/scene/maps.h"

// Gives `body` its node, name and mesh from `entry`. After an error, the result's `mesh` is null.
scene_map_target scene_read_mesh_object(scene_loader *loader, const scene_value *entry,
                                        io_scene_body *body);

// The parts of that which emitters share.

// `node`, or if it has no mesh the only node below it that has one.
uint32_t scene_find_mesh_node(scene_loader *loader, uint32_t node);

// The mesh of the entry's `node`, as it is posed at the start.
scene_map_target scene_whole_mesh(scene_loader *loader, const scene_value *entry, uint32_t node);

bool scene_is_name_taken(const scene_loader *loader, const char *name);

// A copy that lasts as long as the scene; null stays null. If it is taken, `value` is to blame.
const char *scene_claim_name(scene_loader *loader, const scene_value *value, const char *name);

#endif
