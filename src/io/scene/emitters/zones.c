#include "io/scene/emitters/zones.h"

// In the order of sup_zone_kind, from SUP_ZONE_POLYGON.
#define ZONE_KINDS "polygon", "box", "sphere"

static void read_polygon(scene_reader *reader, const scene_value *list, sup_zone *zone) {
    uint32_t count = scene_list(reader, list);
    if (json_is_array(list->json) && (count < 3 || count > SUP_MAX_ZONE_POINTS)) {
        scene_error(reader, list, "must have from 3 to %u points, not %u", SUP_MAX_ZONE_POINTS,
                    count);
        return;
    }
    float *points = IO_ARENA_NEW(&reader->arena, float, 2 * (size_t)count);
    for (size_t i = 0; i < count; i++)
        if (!scene_floats(reader, &list->items[i], (scene_form){2, SCENE_PLACES, false},
                          points + 2 * i))
            return;
    zone->points = points;
    zone->point_count = count;
}

static void read_solid(scene_reader *reader, const scene_value *value, sup_zone *zone) {
    bool is_box = zone->kind == SUP_ZONE_BOX;
    sup_map map = {0};
    if (!scene_read_solid(reader, value, is_box ? SUP_MAP_BOX : SUP_MAP_SPHERE, &map))
        return;
    sup_vec3 low = map.from, high = is_box ? map.to : map.from;
    zone->center = (sup_dvec3){((double)low.x + high.x) / 2, ((double)low.y + high.y) / 2,
                               ((double)low.z + high.z) / 2};
    zone->size = (sup_vec3){high.x - low.x, high.y - low.y, high.z - low.z};
    zone->radius = map.radius;
}

static void read_zone(scene_reader *reader, const scene_value *value, const char *format,
                      sup_zone *zone) {
    int kind = 0, plane = SUP_PLANE_XY;
    const scene_value *member = scene_object(reader, value, format)
                                    ? scene_one_of(reader, value, IO_NAMES(ZONE_KINDS), &kind)
                                    : NULL;
    *zone = (sup_zone){.kind = (sup_zone_kind)(SUP_ZONE_POLYGON + kind)};
    if (!member)
        return;
    const scene_value *given_plane = scene_member(value, "plane");
    if (given_plane && zone->kind != SUP_ZONE_POLYGON)
        scene_error(reader, given_plane, "only a \"polygon\" lies in a plane");
    else if (scene_choice(reader, given_plane, "plane", IO_NAMES("xy", "xz", "yz"), &plane))
        zone->plane = (sup_zone_plane)plane;
    (zone->kind == SUP_ZONE_POLYGON ? read_polygon : read_solid)(reader, member, zone);
}

void scene_read_zone(scene_reader *reader, const scene_value *value, sup_zone *zone) {
    if (json_is_array(value->json)) {
        *zone = (sup_zone){.kind = SUP_ZONE_POLYGON};
        read_polygon(reader, value, zone);
    } else {
        read_zone(reader, value, "zone", zone);
    }
}

void scene_read_region(scene_draft *draft, const scene_value *value) {
    scene_reader *reader = draft->loader->reader;
    scene_draft_name(draft, "region");
    if (json_is_false(value->json))
        draft->def.region = (sup_zone){0};
    else
        read_zone(reader, value, "region", &draft->def.region);
    int kills = 0;
    scene_choice(reader, scene_member(value, "outside"), "choice", IO_NAMES("hide", "kill"),
                 &kills);
    scene_draft_switch(draft, "region_kills", kills);
}
