// Warns of keys that a scene gives and that others leave with nothing to do.
#ifndef IO_SCENE_IDLE_H
#define IO_SCENE_IDLE_H

#include "io/scene/params.h"

// Whether it is absent, 0, false, or a group of keys that are all off.
bool scene_is_off(const scene_value *value);

// Whether the number or range of this name is 0 in the def, with no keys and no map.
bool scene_stays_zero(const scene_def *def, const char *name);

// Warns of each of `keys`, such as "shape.keep_volume", that `entry` has and that is not off.
void scene_warn_of_idle(scene_reader *reader, const scene_value *entry, const char *const *keys,
                        const char *reason);

// The same, if they act only through the parameter `needed` and that stays 0.
void scene_warn_without(scene_reader *reader, const scene_value *entry, const scene_def *def,
                        const char *needed, const char *const *keys);

#endif
