// The caller's mesh and maps, made ready for particles to be born on.
#ifndef SUP_COOK_EMITTER_MESH_H
#define SUP_COOK_EMITTER_MESH_H

#include "particles/source.h"

// For a checked def whose shape is a mesh. `skin` is the one that it names, or null.
sup_status sup_cook_source(const sup_emitter_def *def, sup_live_skin *skin, sup_pool *pool,
                           sup_source **source, sup_error *error);

#endif
