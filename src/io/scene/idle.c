#include "io/scene/idle.h"

#include <string.h>

bool scene_is_off(const scene_value *value) {
    if (!value || !json_is_object(value->json))
        return !value || json_is_false(value->json) ||
               (json_is_number(value->json) && json_number_value(value->json) == 0);
    for (uint32_t i = 0; i < value->count; i++)
        if (!scene_is_off(&value->items[i]))
            return false;
    return value->count > 0;
}

bool scene_stays_zero(const scene_def *def, const char *name) {
    for (uint32_t i = 0; i < def->binding_count; i++)
        if (strcmp(def->bindings[i].param, name) == 0)
            return false;
    const sup_param *param = sup_param_find(def->kind, name);
    float numbers[3] = {0};
    memcpy(numbers, (const char *)def->fields + param->offset,
           scene_form_of(param).width * sizeof *numbers);
    return numbers[0] == 0 && numbers[1] == 0 && numbers[2] == 0;
}

void scene_warn_of_idle(scene_reader *reader, const scene_value *entry, const char *const *keys,
                        const char *reason) {
    for (; *keys && !reader->is_made; keys++) {
        const scene_value *value = scene_param_value(reader, entry, *keys);
        if (!scene_is_off(value))
            scene_warn(reader, value, "changes nothing: %s", reason);
    }
}

void scene_warn_without(scene_reader *reader, const scene_value *entry, const scene_def *def,
                        const char *needed, const char *const *keys) {
    if (scene_stays_zero(def, needed))
        scene_warn_of_idle(reader, entry, keys,
                           io_arena_print(&reader->arena, "\"%s\" is 0", needed));
}
