// The spring bones that a VRM file lists, in VRM 1.0's extension or in that of 0.x.
#include "cli/info_parts.h"

#include "io/gltf/reader.h"
#include "io/model/materials.h"
#include "io/support/file.h"

static json_t *member(const json_t *object, const char *first, const char *second) {
    return json_object_get(json_object_get(object, first), second);
}

// Real files hold indices of -1, which are passed over.
static void add_node(json_t *names, const json_t *nodes, const json_t *reference) {
    uint32_t index = io_renumber(reference, (io_renumbering){.count = json_array_size(nodes)});
    json_t *name = json_object_get(json_array_get(nodes, index), "name");
    if (json_string_length(name) > 0)
        json_array_append(names, name);
    else if (index != IO_NONE)
        json_array_append_new(names, json_sprintf("#%u", index));
}

// 1.0 lists every joint of a spring. 0.x lists roots, and all below them swing.
static json_t *describe_springs(const json_t *springs, const json_t *nodes, bool is_old) {
    json_t *list = json_array();
    for (size_t s = 0; s < json_array_size(springs); s++) {
        const json_t *spring = json_array_get(springs, s);
        const json_t *joints = json_object_get(spring, is_old ? "bones" : "joints");
        json_t *names = json_array();
        for (size_t j = 0; j < json_array_size(joints); j++) {
            const json_t *joint = json_array_get(joints, j);
            add_node(names, nodes, is_old ? joint : json_object_get(joint, "node"));
        }
        const char *name = json_string_value(json_object_get(spring, is_old ? "comment" : "name"));
        json_array_append_new(list, json_pack("{ssso}", "name", name ? name : "",
                                              is_old ? "roots" : "joints", names));
    }
    return list;
}

static json_t *describe(const json_t *root) {
    const json_t *current = member(root, "extensions", "VRMC_springBone");
    const json_t *old = member(json_object_get(root, "extensions"), "VRM", "secondaryAnimation");
    if (!current && !old)
        return json_null();
    size_t colliders = json_array_size(json_object_get(current, "colliders"));
    const json_t *groups = json_object_get(old, "colliderGroups");
    for (size_t i = 0; !current && i < json_array_size(groups); i++)
        colliders += json_array_size(json_object_get(json_array_get(groups, i), "colliders"));
    const json_t *springs =
        current ? json_object_get(current, "springs") : json_object_get(old, "boneGroups");
    return json_pack("{sssIso}", "version", current ? "1.0" : "0.x", "colliders",
                     (json_int_t)colliders, "springs",
                     describe_springs(springs, json_object_get(root, "nodes"), !current));
}

json_t *info_spring_bones(const char *path, sup_error *error) {
    if (!io_has_extension(path, ".vrm") && !io_has_extension(path, ".glb") &&
        !io_has_extension(path, ".gltf"))
        return json_null();
    sup_error unwanted;
    gltf_reader reader = {.path = path, .error = error ? error : &unwanted};
    json_t *found = gltf_read_container(&reader) ? describe(reader.root) : NULL;
    json_decref(reader.root);
    io_arena_free(&reader.scratch);
    return found;
}
