#include "io/scene/emitters/keys.h"

#include <string.h>

static const io_emitter_key renamed[] = {
    {"shape.kind", "shape", NULL},
    {"shape.from", "shape.*.from", NULL},
    {"shape.center", "shape.*.center", NULL},
    {"shape.radius", "shape.*.radius", NULL},
    {"shape.normal", "shape.disc.normal", NULL},
    {"shape.size", "shape.box.size", NULL},
    {"gravity", "gravity", "In place of the scene's, which holds if this is not given"},
    {"end_rotation", "end_rotation",
     "If given, it turns steadily to this by its death, besides its spin"},
    {"has_gravity", NULL, "True if `gravity` is given"},
    {"orbit.enabled", NULL, "True if `orbit` is an object or `true`"},
    {"collide.enabled", NULL, "True if `collide` is an object or `true`"},
    {"region_kills", NULL, "True if `region.outside` is `\"kill\"`"},
    {"has_end_rotation", NULL, "True if `end_rotation` is given"},
    {"random_spin_axis", NULL, "True if `spin_axis` is `\"random\"`"},
    {"color.start.min", "color.start", "Its sRGB colour at birth, or two to draw between"},
    {"color.start.max", NULL, "The second colour of `color.start`"},
    {"color.end.min", "color.end", "Likewise at death"},
    {"color.end.max", NULL, "The second colour of `color.end`"},
    {"from.rate", "rate.from", NULL},
    {"from.speed", "speed.from", NULL},
    {"from.size", "size.from", NULL},
    {"from.color", "color.from", NULL}};

io_emitter_key io_emitter_key_of(const sup_param *row) {
    for (size_t i = 0; i < sizeof renamed / sizeof *renamed; i++)
        if (strcmp(renamed[i].row, row->name) == 0)
            return renamed[i];
    return (io_emitter_key){row->name, row->name, NULL};
}

// Says where a key belongs, if it is written beside its group.
static bool refuse_misplaced(scene_reader *reader, const scene_value *item) {
    const struct {
        const char *name, *const *keys;
    } groups[] = {{"shape", IO_NAMES("point", "sphere", "disc", "box", "line")},
                  {"collide", IO_NAMES("restitution", "friction")},
                  {"region", IO_NAMES("polygon")},
                  {"render", IO_NAMES("as", "texture", "sprite", "frames", "blend", "sort", "flat",
                                      "aspect", "stretch")}};
    for (size_t i = 0; i < sizeof groups / sizeof *groups; i++) {
        if (io_find_name(groups[i].keys, item->key) >= 0) {
            scene_error(reader, item, "unknown key; did you mean \"%s\": {\"%s\": ...}?",
                        groups[i].name, item->key);
            return true;
        }
    }
    return false;
}

bool scene_check_emitter_keys(scene_reader *reader, const scene_value *object, bool is_state) {
    if (!json_is_object(object->json))
        return scene_expected(reader, object, "an object, in { }");
    const char **of_emitter = scene_key_names(&reader->arena, scene_format_of("emitter"));
    const char **keys =
        is_state ? scene_key_names(&reader->arena, scene_format_of("state")) : of_emitter;
    for (const scene_value *item = object->items; item < object->items + object->count; item++) {
        if (io_find_name(keys, item->key) >= 0)
            continue;
        if (io_find_name(of_emitter, item->key) >= 0)
            scene_error(reader, item,
                        "a state cannot have its own; give it to the emitter, or \"spawn\" into "
                        "another that has it");
        else if (io_find_name(IO_NAMES("path", "parent"), item->key) >= 0)
            scene_error(reader, item, "unknown key; give it to a node, and name that in \"node\"");
        else if (!refuse_misplaced(reader, item))
            scene_refuse_key(reader, item, keys);
    }
    return true;
}
