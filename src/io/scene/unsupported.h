// The keys of the scene format that this version does not implement.
#ifndef IO_SCENE_UNSUPPORTED_H
#define IO_SCENE_UNSUPPORTED_H

#include "io/scene/values.h"

bool scene_is_unsupported(scene_reader *reader, const scene_value *member);

// The same, with an error unless the value asks for what this version does anyway.
bool scene_refuse_unsupported(scene_reader *reader, const scene_value *member);

#endif
