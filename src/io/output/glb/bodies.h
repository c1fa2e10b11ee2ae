// A simulated body as a mesh with one morph target for each new shape that it takes.
//
// It gets a node of its own at the top of the scene, with the world's axes and scale. Its node in
// the stage may spin, mirror or shrink to nothing while the body lies still, and targets in that
// node's space would have to undo it all.
#ifndef IO_OUTPUT_GLB_BODIES_H
#define IO_OUTPUT_GLB_BODIES_H

#include "io/output/glb/document.h"

// `origin` is where its stage node starts in the world. Appends the node to the list of `scene`.
bool io_glb_add_body(io_glb *glb, const io_recorded_body *body, sup_dvec3 origin, json_t *scene,
                     sup_error *error);

#endif
