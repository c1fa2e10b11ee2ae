#include "io/scene/inertia.h"

#include "io/scene/names.h"
#include <string.h>

static bool is_at_or_below(const io_model *stage, uint32_t node, uint32_t top) {
    while (node != IO_NONE && node != top)
        node = stage->nodes[node].parent;
    return node == top;
}

void scene_read_inertia(scene_loader *loader, const scene_value *entry, uint32_t node,
                        sup_inertia *inertia) {
    const io_scene *scene = loader->scene;
    const scene_value *object = scene_member(entry, "inertia");
    const scene_value *root_name = scene_member(object, "root");
    const scene_value *anchor_name = scene_member(object, "anchor");
    const scene_value *share = scene_member(object, "anchor_inertia");
    uint32_t root = scene_find_node(loader, root_name);
    uint32_t anchor = scene_find_node(loader, anchor_name);
    if (root != IO_NONE)
        inertia->root = scene->nodes[root];
    if (anchor != IO_NONE)
        inertia->anchor = scene->nodes[anchor];
    if (root != IO_NONE && node != IO_NONE && !is_at_or_below(&scene->stage, node, root))
        scene_warn(loader->reader, root_name,
                   "\"%s\" is not below \"%s\", so all that moves them apart counts as local",
                   scene_node_name(loader, node), scene_node_name(loader, root));
    if (root != IO_NONE && anchor != IO_NONE && anchor != root &&
        is_at_or_below(&scene->stage, anchor, root))
        scene_error(loader->reader, anchor_name,
                    "\"%s\" is below the root, \"%s\"; an anchor is what the root rides on",
                    scene_node_name(loader, anchor), scene_node_name(loader, root));
    if (share && !anchor_name)
        scene_warn(loader->reader, share, "does nothing without an \"anchor\"");
    const char *teleport =
        json_string_value(json_object_get(object ? object->json : NULL, "teleport"));
    for (const char *const *key = IO_NAMES("teleport_distance", "teleport_angle"); *key; key++)
        if (scene_member(object, *key) && (!teleport || strcmp(teleport, "none") == 0))
            scene_warn(loader->reader, scene_member(object, *key),
                       "does nothing without a \"teleport\" of \"keep\" or \"reset\"");
}
