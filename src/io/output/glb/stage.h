// The stage's tree of nodes, with the meshes that are shown and the tracks of what moves.
#ifndef IO_OUTPUT_GLB_STAGE_H
#define IO_OUTPUT_GLB_STAGE_H

#include "io/output/glb/document.h"

// What the file takes of the stage. Its arrays are in the file's arena.
typedef struct io_glb_stage {
    struct io_glb_role *roles; // [node]
    const io_avatar *avatar;   // the only VRM among those nodes, or null
    // Where the stage's things are in the file, or IO_NONE.
    uint32_t *nodes, *skins;
    uint32_t *meshes; // [mesh][without or with a skin]
} io_glb_stage;

// All of it, or what `chain` moves and belongs to if that is not null.
io_glb_stage io_glb_plan_stage(io_glb *glb, const io_recorded_chain *chain);

// Appends the roots to the list of `scene`. With an avatar, the file must still be empty.
void io_glb_add_stage(io_glb *glb, io_glb_stage *plan, json_t *scene);

// After all else is added.
void io_glb_finish_stage(io_glb *glb, const io_glb_stage *plan);

#endif
