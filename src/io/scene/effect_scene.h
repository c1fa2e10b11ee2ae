// The scene that stands in when there is only an effect.
#ifndef IO_SCENE_EFFECT_SCENE_H
#define IO_SCENE_EFFECT_SCENE_H

#include "io/effect/description.h"
#include "io/scene/scene.h"

// Whether it is made for a moving emitter, which its scene then gives it.
bool io_effect_needs_motion(const io_effect *effect);

// `texture` is a JSON string, or null for the default sprite.
const char *io_effect_scene_text(io_arena *arena, const io_effect *effect, const char *name,
                                 const char *texture, const io_scene_options *options);

#endif
