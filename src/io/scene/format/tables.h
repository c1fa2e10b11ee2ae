// Shorthand for the tables of keys, and the types that several of them use.
#ifndef IO_SCENE_FORMAT_TABLES_H
#define IO_SCENE_FORMAT_TABLES_H

#include "io/scene/format/format.h"
#include "io/scene/suggest.h"
#include <math.h>

#define TYPE(type_kind, ...) (&(const scene_type){.kind = type_kind, __VA_ARGS__})
#define PARTS(...) ((const scene_type *const[]){__VA_ARGS__, NULL})
#define KEYS(...) ((const scene_key[]){__VA_ARGS__, {0}})

#define NUMBERS(count, low, high, ...)                                                             \
    TYPE(SCENE_NUMBERS, .width = (count), .min = (low), .max = (high), __VA_ARGS__)
#define VECTOR(count, low, high, in) NUMBERS(count, low, high, .unit = (in))
#define SPREAD(count, low, high, in) NUMBERS(count, low, high, .unit = (in), .spreads = true)
#define NUMBER(low, high, in) VECTOR(1, low, high, in)
#define WHOLE(low, high) NUMBERS(1, low, high, .is_whole = true)
#define WORDS(...) TYPE(SCENE_WORDS, .words = IO_NAMES(__VA_ARGS__))
#define LITERAL(json) TYPE(SCENE_LITERAL, .text = (json))
#define LIST(of, fewest, most) TYPE(SCENE_LIST, .item = (of), .min = (fewest), .max = (most))
#define LIST_OF(of) LIST(of, 0, INFINITY)
#define PAIR(first, second) TYPE(SCENE_PAIR, .parts = PARTS(first, second))
#define EITHER(...) TYPE(SCENE_EITHER, .parts = PARTS(__VA_ARGS__))
#define KEYED(of) TYPE(SCENE_KEYED, .item = (of))
#define OR_KEYS(of) EITHER(of, KEYED(of))
#define OBJECT(...) TYPE(SCENE_OBJECT, .keys = KEYS(__VA_ARGS__))
#define EMPTY_OBJECT TYPE(SCENE_OBJECT, .label = "`{}`")
// An object of the rows that start with `start`, and of other keys.
#define GROUP(of, start) TYPE(SCENE_OBJECT, .def = (of), .prefix = (start))
#define GROUP_WITH(of, start, ...)                                                                 \
    TYPE(SCENE_OBJECT, .def = (of), .prefix = (start), .keys = KEYS(__VA_ARGS__))

// Within a key.
#define ROW(of, called) .def = (of), .row = (called)
#define REQUIRED .need = SCENE_REQUIRED
#define ONE_OF .need = SCENE_ONE_OF
#define NEEDS(...) .needs = IO_NAMES(__VA_ARGS__)
#define DEFAULT(number) .initial = QUOTE(number)
#define QUOTE(text) #text

#define BOOLEAN TYPE(SCENE_BOOLEAN, .label = NULL)
#define NAME TYPE(SCENE_STRING, .min = 1, .label = "name")
#define FILE_NAME TYPE(SCENE_STRING, .min = 1, .label = "file")
#define NODE TYPE(SCENE_STRING, .min = 1, .label = "node")
#define NODES(fewest)                                                                              \
    TYPE(SCENE_LIST, .item = NODE, .min = (fewest), .max = INFINITY,                               \
         .label = "list of nodes or patterns")
#define FRACTION NUMBER(0, 1, "")
#define LENGTH NUMBER(1e-6, 1e6, "m")
#define POINT VECTOR(3, -1e9, 1e9, "m")
#define EULER VECTOR(3, -1e7, 1e7, "degrees")
#define QUATERNION NUMBERS(4, -1e6, 1e6, .label = "`[x, y, z, w]`")
#define SCALE SPREAD(3, -1e6, 1e6, "")
#define HEX_COLOR TYPE(SCENE_STRING, .text = "^#[0-9a-fA-F]{6}$", .label = "`\"#rrggbb\"`")
#define COLOR_WITHIN(low, high) EITHER(HEX_COLOR, NUMBERS(3, low, high, .label = "`[r, g, b]`"))
#define COLOR COLOR_WITHIN(0, 1)
#define COUNTS(count, fewest)                                                                      \
    NUMBERS(count, fewest, SUP_MAX_MESH_VERTICES, .is_whole = true, .spreads = true)

#define COLLIDES_WITH_KEY                                                                          \
    {                                                                                              \
        "collides_with", LIST_OF(WHOLE(0, 31)),                                                    \
            .otherwise = "all",                                                                    \
            .help = "The layers that it touches. Two things touch only if each has the other's"    \
    }
#define COLLIDERS_KEY                                                                              \
    { "colliders", LIST_OF(NAME), .otherwise = "all", .help = "The only colliders that it touches" }

extern const scene_type scene_top_format, scene_node_format, scene_path_format, scene_clip_format,
    scene_mesh_format;
extern const scene_type scene_keys_format, scene_mapped_format, scene_map_format, scene_box_format,
    scene_sphere_format;
extern const scene_type scene_collider_format, scene_fit_format;
extern const scene_type scene_body_format, scene_rest_shape_format, scene_connector_format;
extern const scene_type scene_inertia_format, scene_chain_format, scene_vrm_chain_format,
    scene_jiggle_format, scene_deformer_format;
extern const scene_type scene_emitter_format, scene_emitter_shape_format, scene_render_format,
    scene_state_format;
extern const scene_type scene_event_format, scene_region_format, scene_zone_format;

#endif
