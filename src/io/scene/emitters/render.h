// An emitter's `render`, with the textures and meshes that the core leaves to its caller.
#ifndef IO_SCENE_EMITTERS_RENDER_H
#define IO_SCENE_EMITTERS_RENDER_H

#include "io/scene/emitters/draft.h"

scene_draft_reader scene_read_render;

#endif
