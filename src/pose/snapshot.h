// The state of nodes, clips and skins in a snapshot.
#ifndef SUP_POSE_SNAPSHOT_H
#define SUP_POSE_SNAPSHOT_H

#include "core/stream.h"
#include "pose/live_skin.h"

void sup_pose_stream(sup_stream *s, sup_pose *pose);
void sup_skin_stream(sup_stream *s, sup_live_skin *skin);

#endif
