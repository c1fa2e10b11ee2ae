// What a scene calls the rows of the emitter's table, and which keys an emitter and a state take.
#ifndef IO_SCENE_EMITTERS_KEYS_H
#define IO_SCENE_EMITTERS_KEYS_H

#include "io/scene/values.h"

typedef struct io_emitter_key {
    const char *row;
    const char *key;  // its path in a scene; null if other keys set it
    const char *note; // how they do; or with a key, what to say in place of the row's help, or null
} io_emitter_key;

io_emitter_key io_emitter_key_of(const sup_param *row);

// Whether it is an object. Keys that it may not have are errors, but do not make it false.
bool scene_check_emitter_keys(scene_reader *reader, const scene_value *object, bool is_state);

#endif
