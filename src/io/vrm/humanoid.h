// The bones that VRM names, in an avatar or in a VRM animation.
#ifndef IO_VRM_HUMANOID_H
#define IO_VRM_HUMANOID_H

#include "io/model/model.h"

// `nodes` are those of one file. Each function gives a new object that maps the names of VRM 1.0
// to indices into them, or null with an error that names no file. The hips are always there.

json_t *io_avatar_bones(const io_node *nodes, uint32_t count, sup_error *error);
json_t *io_animation_bones(const io_node *nodes, uint32_t count, sup_error *error);

// The VRMC_vrm_animation extension of their file, or null.
const json_t *io_vrm_animation(const io_node *nodes, uint32_t count);

#endif
