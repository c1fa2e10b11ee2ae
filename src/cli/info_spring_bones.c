// The spring bones that a VRM file lists.
#include "cli/info_parts.h"

static json_t *node_names(const io_spring *spring) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < spring->node_count; i++)
        json_array_append_new(names, json_string(spring->node_names[i]));
    return names;
}

json_t *info_spring_bones(const io_model *model) {
    const io_springs *springs = model->first_avatar ? model->first_avatar->springs : NULL;
    if (!springs)
        return json_null();
    json_t *list = json_array();
    for (uint32_t i = 0; i < springs->listed_count; i++)
        json_array_append_new(list, json_pack("{ssso}", "name", springs->listed[i].name,
                                              springs->is_version_0 ? "roots" : "joints",
                                              node_names(&springs->listed[i])));
    return json_pack("{sssIso}", "version", springs->is_version_0 ? "0.x" : "1.0", "colliders",
                     (json_int_t)springs->collider_count, "springs", list);
}
