// The state of an emitter in a snapshot.
#ifndef SUP_PARTICLES_SNAPSHOT_H
#define SUP_PARTICLES_SNAPSHOT_H

#include "core/stream.h"
#include "particles/emitter.h"

// Its pool must have room for the capacity that it loads. Returns true if it keeps settings that
// differ, which may need another.
bool sup_emitter_stream(sup_stream *s, sup_live_emitter *emitter);

#endif
