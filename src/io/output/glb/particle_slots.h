// Particles that are meshes, as nodes that they take in turn. A free node has a scale of 0.
#ifndef IO_OUTPUT_GLB_PARTICLE_SLOTS_H
#define IO_OUTPUT_GLB_PARTICLE_SLOTS_H

#include "io/output/glb/document.h"

// Appends the nodes for one state to the children of `parent`. Returns false, having added none, if
// it takes more than `most_nodes`.
bool io_glb_add_particle_slots(io_glb *glb, const io_recorded_emitter *emitter, uint32_t state,
                               size_t most_nodes, json_t *parent);

#endif
