// An emitter's `shape`.
#ifndef IO_SCENE_EMITTERS_SHAPE_H
#define IO_SCENE_EMITTERS_SHAPE_H

#include "io/scene/emitters/draft.h"

// For a mesh it sets the draft's `target`, and may move it to the one node below that has a mesh.
scene_draft_reader scene_read_emitter_shape;

#endif
