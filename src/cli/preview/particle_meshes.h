// The particles that are meshes, as they stand in one frame.
#ifndef CLI_PREVIEW_PARTICLE_MESHES_H
#define CLI_PREVIEW_PARTICLE_MESHES_H

#include "cli/preview/troupes.h"

// Adds them to the meshes of `scene`. What they need belongs to `arena`.
void cli_add_particle_meshes(const cli_troupes *troupes, uint32_t frame, pv_scene *scene,
                             io_arena *arena);

#endif
