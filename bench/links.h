// The distance constraints that peers make cloth of, where Supple cooks springs and angles.
#ifndef BENCH_LINKS_H
#define BENCH_LINKS_H

#include "engine.h"
#include "io/model/model.h"

// Fills the body's counts, triangles, links and `closed`, over the mesh's source vertices.
void bench_link_body(const io_mesh *mesh, io_arena *arena, bench_body *body);

#endif
