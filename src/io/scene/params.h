// Reads the parameters in the core's tables from a scene's objects.
#ifndef IO_SCENE_PARAMS_H
#define IO_SCENE_PARAMS_H

#include "io/scene/maps.h"

// A def that is being filled. What is keyed or mapped becomes a binding, in the reader's arena.
typedef struct scene_def {
    sup_def_kind kind;
    void *fields;
    const scene_map_target *target; // for a def whose parameters take maps
    sup_binding *bindings;
    uint32_t binding_count;
} scene_def;

// As scene_object(), but it also checks the keys within each group of parameters, such as
// `stretch`.
bool scene_check_param_keys(scene_reader *reader, const scene_value *object, const char *format);

// The value of a parameter such as "stretch.stiffness", or null.
const scene_value *scene_param_value(scene_reader *reader, const scene_value *object,
                                     const char *name);

// Each reads what `object` gives, of one parameter or of all.
void scene_read_param(scene_reader *reader, const scene_value *object, const char *name,
                      scene_def *def);
void scene_read_params(scene_reader *reader, const scene_value *object, scene_def *def);

// Reads `value` wherever it stands.
void scene_read_as_param(scene_reader *reader, const scene_value *value, const sup_param *param,
                         scene_def *def);

// The parts of that, for a number, a range or a vector, or keys of one. What is set replaces any
// keys that the def had.
scene_form scene_form_of(const sup_param *param);
void scene_set_param(scene_reader *reader, scene_def *def, const sup_param *param, sup_value value);

// As scene_read_param(), for a parameter that may also be a map alone, from 0 to 1.
void scene_read_map_param(scene_reader *reader, const scene_value *object, const char *name,
                          scene_def *def);

#endif
