// Emitters, in core glTF. What is flat is a mesh for each frame, and what has a mesh of its own is
// a node for each particle that shows at once.
#ifndef IO_OUTPUT_GLB_EMITTERS_H
#define IO_OUTPUT_GLB_EMITTERS_H

#include "io/output/glb/document.h"

// Fails if a GLB cannot take that many particles, counting each in every frame that shows it.
bool io_glb_check_particles(uint64_t count, sup_error *error);

// Appends a node to the list of `scene` for each emitter that an output of `only` holds.
bool io_glb_add_emitters(io_glb *glb, uint32_t only, json_t *scene, sup_error *error);

#endif
