// Clones or a rigid body as nodes that share one mesh, and that tracks move in the world's space.
#ifndef IO_OUTPUT_GLB_PIECES_H
#define IO_OUTPUT_GLB_PIECES_H

#include "io/output/glb/document.h"

// Appends a node of the body's name to the list of `scene`: the rigid body, or the clones' parent.
void io_glb_add_pieces(io_glb *glb, const io_recorded_body *body, json_t *scene);

#endif
