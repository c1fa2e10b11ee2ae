// The state of a collider in a snapshot.
#ifndef SUP_COLLIDE_SNAPSHOT_H
#define SUP_COLLIDE_SNAPSHOT_H

#include "collide/collider.h"
#include "core/stream.h"

void sup_collider_stream(sup_stream *s, sup_live_collider *collider, sup_broad *broad);

// All that sup_hull_transform() sets.
void sup_hull_stream(sup_stream *s, sup_hull *hull);

#endif
