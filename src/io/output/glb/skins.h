// Skins, and the joints and weights of the vertices that they move.
#ifndef IO_OUTPUT_GLB_SKINS_H
#define IO_OUTPUT_GLB_SKINS_H

#include "io/output/glb/document.h"
#include "io/output/glb/layout.h"

// `nodes` gives the index in the file of each of the stage's nodes. Returns the skin's.
uint32_t io_glb_add_skin(io_glb *glb, const io_skin *skin, const uint32_t *nodes);

// Adds JOINTS_n and WEIGHTS_n to a primitive's `attributes`.
void io_glb_add_influences(io_glb *glb, const io_mesh *mesh, const io_glb_block *block,
                           json_t *attributes);

#endif
