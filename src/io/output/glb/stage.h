// The stage's tree of nodes, with the meshes that are shown and the tracks of what moves.
#ifndef IO_OUTPUT_GLB_STAGE_H
#define IO_OUTPUT_GLB_STAGE_H

#include "io/output/glb/document.h"

// Appends the roots to the list of `scene`.
void io_glb_add_stage(io_glb *glb, json_t *scene);

#endif
