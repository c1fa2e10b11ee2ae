// The things in a recording that a picture shows. Once made it is only read, by any thread.
#ifndef CLI_PREVIEW_CAST_H
#define CLI_PREVIEW_CAST_H

#include "cli/preview/scraps.h"
#include "cli/preview/troupes.h"

typedef enum cli_actor_kind {
    CLI_ACTOR_BODY,
    CLI_ACTOR_STAGE_MESH,
    CLI_ACTOR_COLLIDER, // but not a plane
    CLI_ACTOR_CHAIN     // that moves no mesh: its bones are the faces, and its links the rods
} cli_actor_kind;

// The meshes lack positions and normals, which a pose gives them.
typedef struct cli_actor {
    cli_actor_kind kind;
    uint32_t node; // or IO_NONE
    const io_recorded_body *body;
    uint32_t piece;             // of a body of pieces, which has an actor for each
    const float *piece_normals; // before its transform
    const io_recorded_collider *collider;
    const io_recorded_chain *chain;
    const io_mesh *source; // null for a collider or a chain
    pv_mesh faces;
    pv_mesh rods;         // one for each of the source's line segments
    const uint32_t *used; // the vertices of `faces` that a face or a line uses
    uint32_t used_count;
    cli_reach reach;
} cli_actor;

typedef struct cli_cast {
    io_arena arena;
    const io_recording *recording;
    cli_looks looks;
    cli_actor *actors;
    uint32_t actor_count;
    cli_troupes troupes;
    const io_recorded_collider *planes[PV_MAX_PLANES];
    uint32_t plane_count;
} cli_cast;

// Returns false if out of memory. Either way, free it.
bool cli_cast_init(cli_cast *cast, const io_recording *recording, const io_log *log);
void cli_cast_free(cli_cast *cast);

// The mesh of a collider, without positions and normals. Its arrays belong to `arena`.
pv_mesh cli_make_solid(io_arena *arena, const pv_material *material);

#endif
