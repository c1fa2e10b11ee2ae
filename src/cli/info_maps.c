// The maps that would tell a mesh's vertices apart.
#include "cli/info_parts.h"

#include <stdlib.h>

static bool varies(const float *values, size_t width, size_t channel, size_t count) {
    for (size_t v = 1; values && v < count; v++)
        if (values[width * v + channel] != values[channel])
            return true;
    return false;
}

static void add_once(json_t *list, json_t *seen, const char *name) {
    if (name && *name && !json_object_get(seen, name)) {
        json_object_set_new(seen, name, json_null());
        json_array_append_new(list, json_string(name));
    }
}

static json_t *weighted_joints(const io_model *model, const io_mesh *mesh, const io_skin *skin) {
    json_t *names = json_array();
    if (!skin)
        return names;
    bool *has_weight = IO_ALLOCATE(bool, skin->joint_count);
    for (size_t i = 0; i < (size_t)mesh->influences * mesh->vertex_count; i++)
        if (mesh->weights[i] > 0 && mesh->joints[i] < skin->joint_count)
            has_weight[mesh->joints[i]] = true;
    json_t *seen = json_object();
    for (uint32_t j = 0; j < skin->joint_count; j++)
        if (has_weight[j])
            add_once(names, seen, model->nodes[skin->joints[j]].name);
    json_decref(seen);
    free(has_weight);
    return names;
}

// Objects, groups and materials. The mesh's own name selects all of it, and so is left out.
static json_t *groups(const io_model *model, const io_mesh *mesh) {
    json_t *names = json_array();
    json_t *seen = json_pack("{sn}", mesh->name);
    for (uint32_t p = 0; p < mesh->part_count; p++) {
        const io_part *part = &mesh->parts[p];
        const json_t *material = json_array_get(model->materials, part->material);
        add_once(names, seen, part->object);
        add_once(names, seen, part->group);
        add_once(names, seen, json_string_value(json_object_get(material, "name")));
    }
    json_decref(seen);
    return names;
}

json_t *info_maps(const io_model *model, const io_mesh *mesh, const io_skin *skin) {
    json_t *colors = json_array();
    for (size_t channel = 0; channel < 4; channel++)
        if (varies(mesh->colors, 4, channel, mesh->vertex_count))
            json_array_append_new(colors, json_stringn(&"rgba"[channel], 1));
    json_t *sets = json_array();
    for (int set = 0; set < IO_MAX_UV_SETS; set++)
        if (varies(mesh->uvs[set], 2, 0, mesh->vertex_count) ||
            varies(mesh->uvs[set], 2, 1, mesh->vertex_count))
            json_array_append_new(sets, json_integer(set));
    json_t *attributes = json_array();
    for (uint32_t i = 0; i < mesh->attribute_count; i++)
        json_array_append_new(attributes, json_string(mesh->attributes[i].name));
    return json_pack("{sososososo}", "color", colors, "uv", sets, "attribute", attributes, "joint",
                     weighted_joints(model, mesh, skin), "group", groups(model, mesh));
}
