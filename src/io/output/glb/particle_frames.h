// Flat particles as a mesh for each frame, on a node that has a scale of 0 in all the others.
// Unlike nodes that move, this keeps every particle's colour, alpha and frame of its sheet, the
// shape of a ribbon, and the order of drawing.
#ifndef IO_OUTPUT_GLB_PARTICLE_FRAMES_H
#define IO_OUTPUT_GLB_PARTICLE_FRAMES_H

#include "io/output/glb/document.h"

// Takes all but the states that are meshes. Appends the nodes to the children of `parent`.
bool io_glb_add_particle_frames(io_glb *glb, const io_recorded_emitter *emitter,
                                const sup_particle_query *view, json_t *parent, sup_error *error);

#endif
