// Carries a VRM's extensions into the file. Its nodes, materials, textures and meshes come first
// and in their old order, so the indices in those extensions stay as they were.
#ifndef IO_OUTPUT_GLB_AVATAR_H
#define IO_OUTPUT_GLB_AVATAR_H

#include "io/output/glb/document.h"

// Adds its images, textures and materials to a file that has none yet.
void io_glb_begin_avatar(io_glb *glb, const io_avatar *avatar);

// Once the file has all its nodes and materials. `meshes` has an index in the file, or IO_NONE,
// for each of the avatar's.
void io_glb_end_avatar(io_glb *glb, const io_avatar *avatar, const uint32_t *meshes);

#endif
