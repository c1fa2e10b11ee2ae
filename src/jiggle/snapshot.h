// The state of a jiggle in a snapshot.
#ifndef SUP_JIGGLE_SNAPSHOT_H
#define SUP_JIGGLE_SNAPSHOT_H

#include "core/stream.h"
#include "jiggle/jiggle.h"

// Comes after the nodes and the skins. `step` is in seconds.
void sup_jiggle_stream(sup_stream *s, sup_live_jiggle *jiggle, float step);

#endif
