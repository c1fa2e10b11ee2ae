// A deformer as an ordinary skin.
#ifndef IO_OUTPUT_GLB_DEFORMERS_H
#define IO_OUTPUT_GLB_DEFORMERS_H

#include "io/output/glb/document.h"

// `body` has a `bending`, and `starts` are every node's matrix at time 0. If a skin cannot show
// it, this adds nothing, says why, and returns false.
bool io_glb_add_deformer(io_glb *glb, const io_recorded_body *body, const sup_matrix *starts,
                         json_t *scene);

#endif
