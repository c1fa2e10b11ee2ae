// The spring bones that a VRM brings to a scene.
#ifndef IO_SCENE_SPRING_BONES_H
#define IO_SCENE_SPRING_BONES_H

#include "io/scene/loader.h"

// Reads an item of `chains` that has `"vrm": true`.
void scene_read_spring_bones(scene_loader *loader, const scene_value *entry);

// Marks the stage's nodes that are spring joints of the model that `owner` has, if there are any.
void scene_mark_spring_bones(const scene_loader *loader, uint32_t owner, bool *marks);

#endif
