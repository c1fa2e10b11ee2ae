// The keys of what changes with time, or from vertex to vertex.
#include "io/scene/format/tables.h"

#include "io/model/model.h"

// clang-format off
// scene_describe_keys() gives `keys`, `from` and `to` the type of what is keyed or mapped.
#define VALUE TYPE(SCENE_EITHER, .label = "value", .parts = PARTS(NULL))
#define CHANNEL WORDS("r", "g", "b", "a")
#define MAPS LIST(&scene_map_format, 1, INFINITY)

const scene_type scene_keys_format = {SCENE_OBJECT, .name = "keys", .title = "Keys",
    .help = "A value that takes *keys* may change with time, as in `{\"keys\": [[0, 1], [2, 0.5]]}`.", .keys = KEYS(
    {"keys", LIST(PAIR(NUMBERS(1, -1e6, 1e6, .label = "time"), VALUE), 1, INFINITY), REQUIRED, .help = "Each is `[time, value]`, in seconds from frame 0. Times must not fall"},
    {"interpolation", WORDS("linear", "step", "smooth"), .initial = "\"linear\"", .help = "How the value runs from key to key"},
    {"loop", BOOLEAN, .initial = "false", .help = "Repeats the keys. Without it the end values hold outside them"})};

const scene_type scene_mapped_format = {SCENE_OBJECT, .name = "mapped", .title = "Mapped values",
    .help = "A value that may be *mapped* can differ from vertex to vertex, as in `{\"from\": 1, \"to\": 5, \"map\": {\"color\": \"r\"}}`. Both ends may have keys.", .keys = KEYS(
    {"from", VALUE, .otherwise = "0; 1 for `rest_length` and `tear`", .help = "The value at weight 0"},
    {"to", VALUE, REQUIRED, .help = "The value at weight 1"},
    {"map", &scene_map_format, REQUIRED, .help = "Gives each vertex its weight"})};

const scene_type scene_box_format = {SCENE_OBJECT, .keys = KEYS(
    {"min", POINT, REQUIRED, .help = "Its lowest corner"},
    {"max", POINT, REQUIRED, .help = "Its highest corner"})};

const scene_type scene_sphere_format = {SCENE_OBJECT, .keys = KEYS(
    {"center", POINT, .initial = "[0, 0, 0]", .help = "Of the sphere"},
    {"radius", LENGTH, REQUIRED, .help = "Of the sphere"})};

const scene_type scene_map_format = {SCENE_OBJECT, .name = "map", .title = "Maps",
    .help = "A map gives each vertex a weight from 0 to 1. Positions are in the space of the mesh's node, after `fit`.", .keys = KEYS(
    {"vertices", LIST_OF(WHOLE(0, SUP_MAX_MESH_VERTICES - 1)), ONE_OF, .help = "1 on these, counted from 0 in the file's order"},
    {"values", LIST(FRACTION, 1, INFINITY), ONE_OF, .help = "One weight for each vertex"},
    {"box", &scene_box_format, ONE_OF, .help = "1 inside this box"},
    {"sphere", &scene_sphere_format, ONE_OF, .help = "1 inside this sphere"},
    {"gradient", OBJECT(
        {"from", POINT, REQUIRED, .help = "Where the weight is 0"},
        {"to", POINT, REQUIRED, .help = "Where the weight is 1"}),
     ONE_OF, .help = "Rises from one point to another"},
    {"color", CHANNEL, ONE_OF, .help = "This channel of the vertex colour"},
    {"uv", WORDS("u", "v"), ONE_OF, .help = "This texture coordinate; `v` counts from the bottom"},
    {"attribute", NAME, ONE_OF, .help = "A custom glTF attribute, such as `_WEIGHT`"},
    {"joint", NAME, ONE_OF, .help = "This joint's skin weight"},
    {"group", NAME, ONE_OF, .help = "1 on the faces and lines of an OBJ group or object, or of a material"},
    {"image", FILE_NAME, ONE_OF, .help = "This image at the vertex's UV, with no sRGB decoding"},
    {"depth", LIST(NUMBERS(2, 0, 1, .label = "`[depth, weight]`"), 1, INFINITY), ONE_OF, .help = "A curve over depth, which is 0 at the pins and 1 at the farthest vertex"},
    {"multiply", MAPS, ONE_OF, .help = "The product of these"},
    {"max", MAPS, ONE_OF, .help = "The largest of these"},
    {"invert", BOOLEAN, .initial = "false", .help = "Takes 1 less the weight"},
    {"channel", CHANNEL, NEEDS("attribute", "image"), .initial = "\"r\"", .help = "Of an image, or the component of an attribute. For the colour of particles, an image without it gives all three"},
    {"set", WHOLE(0, IO_MAX_UV_SETS - 1), NEEDS("uv", "image"), DEFAULT(0), .help = "Which of the mesh's sets of UVs"})};
// clang-format on
