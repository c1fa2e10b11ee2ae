#include "io/scene/path.h"

#include "io/scene/params.h"

static void read_points(scene_reader *reader, const scene_value *list, sup_path_def *def) {
    def->point_count = scene_list(reader, list);
    sup_dvec3 *points = IO_ARENA_NEW(&reader->arena, sup_dvec3, def->point_count);
    def->points = points;
    double xyz[3];
    for (uint32_t i = 0; list && i < def->point_count; i++) {
        if (!scene_doubles(reader, &list->items[i], (scene_form){3, SCENE_PLACES, false}, xyz))
            return;
        points[i] = (sup_dvec3){xyz[0], xyz[1], xyz[2]};
    }
}

void scene_read_path(scene_loader *loader, uint32_t index) {
    scene_reader *reader = loader->reader;
    const scene_value *entry = loader->nodes[index].entry, *value = scene_member(entry, "path");
    size_t errors = reader->error_count;
    if (!scene_object(reader, value, "path"))
        return;
    if (scene_member(entry, "position"))
        scene_error(reader, scene_member(entry, "position"),
                    "the \"path\" gives the position; to move the path, give the node a parent");
    sup_path_def def = sup_path_def_default();
    scene_read_params(reader, value, &(scene_def){.kind = SUP_DEF_PATH, .fields = &def});
    const scene_value *points = scene_require(reader, value, "points");
    read_points(reader, points, &def);
    def.start = reader->time_offset;
    sup_node node = loader->scene->nodes[index];
    sup_error error;
    if (reader->error_count == errors && node.id &&
        sup_node_set_path(loader->scene->world, node, &def, &error) != SUP_OK)
        scene_error(reader, points, "%s", error.message);
    scene_record(loader, SUP_RECORD_PATH, &def, node.id);
}
