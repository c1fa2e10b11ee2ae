// Meshes for the bones and links of chains.
#ifndef CLI_PREVIEW_BONES_H
#define CLI_PREVIEW_BONES_H

#include "io/output/recording.h"
#include "preview/scene.h"
#include "preview/shapes.h"

// Lacks positions and normals. Its arrays belong to `arena`.
pv_mesh cli_make_pills(io_arena *arena, uint32_t count, const pv_material *material);

// A pill for each bone, whose radius is kept from `least` to `most`.
void cli_shape_pills(pv_vertices out, const io_bone *bones, uint32_t count, float least,
                     float most);

// For each chain, whether it moves no mesh that is shown. Release with free().
bool *cli_find_bare_chains(const io_recording *recording);

#endif
