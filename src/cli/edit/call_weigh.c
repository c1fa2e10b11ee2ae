// Gives a map as the list of values that could take its place.
#include "cli/edit/problems.h"
#include "io/scene/weighing.h"

bool edit_weigh(edit_call *call, sup_error *error) {
    edit_problems problems;
    edit_gather_problems(&problems, call);
    const json_t *path = json_object_get(call->arguments, "map");
    const scene_value *value = problems.root;
    for (size_t i = 0; value && i < json_array_size(path); i++) {
        const json_t *step = json_array_get(path, i);
        size_t index = (size_t)json_integer_value(step);
        value = json_is_string(step)   ? scene_member(value, json_string_value(step))
                : index < value->count ? &value->items[index]
                                       : NULL;
    }
    scene_weights weights = {0};
    if (value)
        weights = scene_weigh_map(&call->arena, call->path, call->text,
                                  scene_key_path(&call->arena, value, true), &problems.log);
    if (!weights.values) {
        const char *cause = edit_first_error(&problems);
        return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s", cause ? cause : "there is no map there");
    }
    json_t *list = json_array();
    for (uint32_t i = 0; i < weights.count; i++)
        json_array_append_new(list, json_real(weights.values[i]));
    json_object_set_new(call->answer, "values", list);
    return true;
}
