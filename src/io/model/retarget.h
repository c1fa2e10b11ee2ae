// Fits a clip from one file to the nodes of another.
#ifndef IO_MODEL_RETARGET_H
#define IO_MODEL_RETARGET_H

#include "io/model/model.h"

// A model's nodes as its file has them.
typedef struct io_rig {
    const io_node *nodes;
    const uint32_t *morph_counts; // [node]
    uint32_t node_count;
} io_rig;

// A copy in `arena`, but for the names, which stay the model's.
io_rig io_rig_of(io_arena *arena, const io_model *model);

typedef struct io_retargeted {
    io_clip clip;        // on the rig's nodes. Its keys may point into the source
    const char *warning; // of what was left out, or null
} io_retargeted;

// Matches nodes by name. Errors name no file.
bool io_retarget(io_arena *arena, const io_model *source, const io_clip *clip, const io_rig *rig,
                 io_retargeted *result, sup_error *error);

#endif
