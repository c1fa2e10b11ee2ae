// The state of a soft body in a snapshot.
#ifndef SUP_SOFT_SNAPSHOT_H
#define SUP_SOFT_SNAPSHOT_H

#include "core/stream.h"
#include "soft/ties.h"

// All but its reported contacts, which hold handles.
void sup_body_stream(sup_stream *s, sup_live_body *body);

void sup_ties_stream(sup_stream *s, sup_ties *ties);

#endif
