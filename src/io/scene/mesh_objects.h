// What jiggles and deformers share: each moves the mesh of one node, and is baked as a body.
#ifndef IO_SCENE_MESH_OBJECTS_H
#define IO_SCENE_MESH_OBJECTS_H

#include "io/scene/maps.h"

// Gives `body` its node, name and mesh from `entry`. After an error, the result's `mesh` is null.
scene_map_target scene_read_mesh_object(scene_loader *loader, const scene_value *entry,
                                        io_scene_body *body);

#endif
