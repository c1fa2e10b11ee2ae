#include "io/vrm/humanoid.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static json_t *extension(const io_node *nodes, uint32_t count, const char *name) {
    return count && nodes->avatar ? json_object_get(nodes->avatar->extensions, name) : NULL;
}

const json_t *io_vrm_animation(const io_node *nodes, uint32_t count) {
    return extension(nodes, count, "VRMC_vrm_animation");
}

static json_t *human_bones(const json_t *vrm) {
    return json_object_get(json_object_get(vrm, "humanoid"), "humanBones");
}

// 1.0 calls the thumb's bones by the joint before the one that 0.x does.
static const char *current_name(const char *name) {
    static const char *const renamed[][2] = {{"leftThumbProximal", "leftThumbMetacarpal"},
                                             {"leftThumbIntermediate", "leftThumbProximal"},
                                             {"rightThumbProximal", "rightThumbMetacarpal"},
                                             {"rightThumbIntermediate", "rightThumbProximal"}};
    for (size_t i = 0; i < sizeof renamed / sizeof *renamed; i++)
        if (strcmp(name, renamed[i][0]) == 0)
            return renamed[i][1];
    return name;
}

// The list of 0.x as the object of 1.0.
static json_t *by_name(const json_t *list) {
    json_t *named = json_object();
    for (size_t i = 0; i < json_array_size(list); i++) {
        const char *name = json_string_value(json_object_get(json_array_get(list, i), "bone"));
        if (name)
            json_object_set(named, current_name(name), json_array_get(list, i));
    }
    return named;
}

static bool add_bones(json_t *bones, json_t *listed, const uint32_t *places, uint32_t count,
                      const char *whose, sup_error *error) {
    const char *name;
    json_t *bone;
    json_object_foreach(listed, name, bone) {
        const json_t *node = json_object_get(bone, "node");
        double index = json_is_number(node) ? json_number_value(node) : NAN;
        if (index == -1) // as some exporters write for a bone that is absent
            continue;
        if (!(index >= 0 && index < count && index == floor(index)))
            return IO_FAIL(error, SUP_ERROR_BAD_DATA,
                           "%s humanoid.humanBones.%s.node must be the index of one of %u nodes",
                           whose, name, count);
        json_object_set_new(bones, name, json_integer(places[(uint32_t)index]));
    }
    return json_object_get(bones, "hips") ||
           IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s humanoid.humanBones has no \"hips\"", whose);
}

static json_t *find_bones(json_t *listed, const io_node *nodes, uint32_t count, const char *whose,
                          sup_error *error) {
    uint32_t *places = IO_ALLOCATE(uint32_t, count);
    for (uint32_t i = 0; i < count; i++)
        places[nodes[i].source_index] = i;
    json_t *bones = json_object();
    bool ok = add_bones(bones, listed, places, count, whose, error);
    free(places);
    if (!ok)
        json_decref(bones);
    return ok ? bones : NULL;
}

json_t *io_avatar_bones(const io_node *nodes, uint32_t count, sup_error *error) {
    const json_t *current = extension(nodes, count, "VRMC_vrm");
    const json_t *old = extension(nodes, count, "VRM");
    if (!current && !old) {
        io_describe(error, SUP_ERROR_UNSUPPORTED,
                    "it plays on the humanoid bones of a VRM avatar, and the model is not one");
        return NULL;
    }
    json_t *listed = current ? json_incref(human_bones(current)) : by_name(human_bones(old));
    json_t *bones = find_bones(listed, nodes, count, "the avatar's", error);
    json_decref(listed);
    return bones;
}

json_t *io_animation_bones(const io_node *nodes, uint32_t count, sup_error *error) {
    return find_bones(human_bones(io_vrm_animation(nodes, count)), nodes, count, "its", error);
}
