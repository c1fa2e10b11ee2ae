// A file's mesh cannot change as it plays, so a body that tears is recorded as the mesh that it
// ends as. Until a vertex splits off, it lies on the one that it splits from.
#ifndef IO_BAKE_TEARS_H
#define IO_BAKE_TEARS_H

#include "io/output/recording.h"

// The vertices past the mesh's own in one frame.
typedef struct io_split_vertices {
    uint32_t count;
    float *values; // their positions, then any normals; null if there are none
} io_split_vertices;

// Gives `body` its torn mesh, and widens its frames to take in `split`, one for each frame.
void io_apply_tears(io_recording *recording, io_recorded_body *body, const sup_topology *topology,
                    const io_split_vertices *split);

#endif
