// The particles that are not meshes, made from the vertices that the library gives any renderer.
#ifndef CLI_PREVIEW_PARTICLE_PATCHES_H
#define CLI_PREVIEW_PARTICLE_PATCHES_H

#include "cli/preview/troupes.h"

// Gives `scene` its patches, facing its camera and in the order of drawing. They belong to `arena`.
// `height` is the picture's, in pixels. Returns false if out of memory.
bool cli_add_particle_patches(const cli_troupes *troupes, uint32_t frame, uint32_t height,
                              pv_scene *scene, io_arena *arena);

#endif
