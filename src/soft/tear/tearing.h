// Tearing splits a vertex in two, and shares its faces out between them (Müller and others 2007).
// A body that can tear works on its own copy of the asset, with room to grow.
#ifndef SUP_SOFT_TEAR_TEARING_H
#define SUP_SOFT_TEAR_TEARING_H

#include "core/stream.h"
#include "soft/body.h"

// For a body whose def and `whole` are set. If memory runs out, its pool is marked as failed.
sup_room sup_tearing_room(sup_live_body *body);

// Makes the copy. False if memory runs out.
bool sup_tearing_make(sup_live_body *body);

// Tears what is stretched too far, and returns whether anything was.
bool sup_tearing_run(sup_live_body *body);

// Whether each vertex is torn off. Of each part of the mesh one fragment is not: that with the most
// pins, or else the largest. Null if nothing has torn.
const bool *sup_tearing_find_scraps(const sup_live_body *body);

// Makes the body whole again.
void sup_tearing_mend(sup_live_body *body);

sup_topology sup_tearing_topology(const sup_live_body *body);

// Comes before the body's state, and all that it derives: loading spoils those.
void sup_tearing_stream(sup_stream *s, sup_live_body *body);

#endif
