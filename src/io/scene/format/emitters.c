// The keys of emitters and their states.
#include "io/scene/format/tables.h"

#include "io/effect/effect.h"
#include "io/scene/scene.h"

static const char *preset_at(int index) {
    return index + 1 < SUP_PRESET_FIRST_PART
               ? sup_emitter_preset_name((sup_emitter_preset)(index + 1))
               : NULL;
}

// clang-format off
#define PARAM(name) ROW(SUP_DEF_EMITTER, name)
#define RANGE(most, in) NUMBERS(2, -(most), most, .unit = (in), .label = "`[min, max]`")
#define CURVE(of) LIST(PAIR(NUMBERS(1, 0, 1, .label = "fraction of life"), of), 1, SUP_MAX_CURVE_POINTS)
#define CURVE_HELP "Straight runs between these points. With `start` or `end` too, it multiplies them"
#define LINKED "true without an `end`, else false"

// What runs over a particle's life. A range may reach past what one value may be, and is clamped.
#define OVER_LIFE(called, group, one, most, in) \
    static const scene_type called##_draw = {SCENE_EITHER, .name = #called "_draw", .parts = PARTS(OR_KEYS(EITHER(one, RANGE(most, in))))}; \
    static const scene_type called = {SCENE_EITHER, .name = #called "_over_life", .parts = PARTS(&called##_draw, TYPE(SCENE_OBJECT, .min = 1, .keys = KEYS( \
        {"start", &called##_draw, PARAM(group ".start"), .help = "At birth"}, \
        {"end", &called##_draw, PARAM(group ".end"), .otherwise = "`start`", .help = "At death"}, \
        {"linked", PARAM(group ".linked"), .otherwise = LINKED}, \
        {"curve", CURVE(one), .help = CURVE_HELP})))}

OVER_LIFE(size, "size", NUMBER(0, 1e6, "m"), 1e6, "m");
OVER_LIFE(spin, "spin", NUMBER(-1e6, 1e6, "degrees/s"), 1e6, "degrees/s");
OVER_LIFE(alpha, "alpha", FRACTION, 100, "");
OVER_LIFE(radius, "orbit.radius", NUMBER(-1e6, 1e6, "m"), 1e6, "m");

#define TWO_COLORS TYPE(SCENE_LIST, .item = COLOR_WITHIN(-100, 100), .min = 2, .max = 2, .label = "two colours")

static const scene_type color_draw = {SCENE_EITHER, .name = "color_draw", .parts = PARTS(OR_KEYS(EITHER(COLOR, TWO_COLORS)))};
static const scene_type color = {SCENE_EITHER, .name = "color_over_life", .parts = PARTS(&color_draw, TYPE(SCENE_OBJECT, .min = 1, .keys = KEYS(
    {"start", &color_draw, PARAM("color.start.min"), .help = "At birth"},
    {"end", &color_draw, PARAM("color.end.min"), .otherwise = "`start`", .help = "At death"},
    {"linked", PARAM("color.linked"), .otherwise = LINKED},
    {"each_channel", PARAM("color.each_channel")},
    {"pick", PARAM("color.pick")},
    {"curve", CURVE(TYPE(SCENE_EITHER, .label = "colour", .parts = PARTS(COLOR))), .help = CURVE_HELP})))};

#define CENTER_KEY {"center", PARAM("shape.center")}
#define RADIUS_KEY {"radius", PARAM("shape.radius"), .help = "From its centre to its edge"}
#define FROM_KEY(meaning, ...) {"from", WORDS("auto", __VA_ARGS__), PARAM("shape.from"), .help = (meaning)}
#define SOLID_KEY FROM_KEY("Which part of it; `auto` is its volume", "volume", "surface")

const scene_type scene_emitter_shape_format = {SCENE_OBJECT, .name = "emitter_shape", .title = "Emitter shapes",
    .help = "An emitter's `shape`. A name alone, as in `\"shape\": \"sphere\"`, has these defaults.", .keys = KEYS(
    {"point", OBJECT(CENTER_KEY), ONE_OF, .help = "One point"},
    {"sphere", OBJECT(RADIUS_KEY, CENTER_KEY, SOLID_KEY), ONE_OF, .help = "A ball"},
    {"disc", OBJECT(RADIUS_KEY, {"normal", PARAM("shape.normal"), .help = "The way that it faces"}, CENTER_KEY, FROM_KEY("`edge` is its rim, and the others its area", "volume", "surface", "edge")), ONE_OF, .help = "A flat circle"},
    {"box", OBJECT({"size", PARAM("shape.size"), .help = "The whole lengths of its sides"}, CENTER_KEY, SOLID_KEY), ONE_OF, .help = "A box along the emitter's axes"},
    {"line", OBJECT({"from", PARAM("shape.line.from")}, {"to", PARAM("shape.line.to")}, CENTER_KEY), ONE_OF, .help = "A straight line"},
    {"mesh", OBJECT(
        FROM_KEY("Which part of it; `auto` is its volume if it has one, or else its faces or lines", "volume", "surface", "vertices"),
        {"mesh", &scene_mesh_format, .otherwise = "the node's, as its skin poses it", .help = "A file or a shape"},
        CENTER_KEY),
     ONE_OF, .help = "A mesh, on which `rate`, `speed`, `size` and `color` take maps"})};

const scene_type scene_render_format = {SCENE_OBJECT, .name = "render", .title = "Drawing particles",
    .help = "An emitter's or a state's `render`.", .def = SUP_DEF_EMITTER, .prefix = "render.", .keys = KEYS(
    {.name = "as"},
    {"mesh", &scene_mesh_format, .help = "Draws each as this file or shape, scaled by `size`"},
    {"texture", FILE_NAME, .otherwise = "the `sprite`", .help = "An image, or the name of a built-in sprite"},
    {.name = "sprite"},
    {"frames", EITHER(WHOLE(1, 65536), NUMBERS(2, 1, 256, .is_whole = true, .label = "`[columns, rows]`"), GROUP(SUP_DEF_EMITTER, "render.frames.")), .otherwise = "1, or a built-in sprite's own", .help = "Makes the texture a sheet of frames. A count of them lies in a square grid"},
    {"sort", .also = BOOLEAN, .help = "The order of drawing: any, farthest first, or oldest first. True is `depth`"})};

// An emitter takes these with maps, and a state without.
#define BIRTH_MAP(key, ...) OBJECT( \
    {"from", PARAM("from." key)}, \
    {"to", __VA_ARGS__, REQUIRED, .help = "`" key "` where its map is 1, in any of its other forms"}, \
    {"map", &scene_map_format, REQUIRED, .help = "Weighs the place of each birth on a `mesh` shape"})
#define SPEED_HELP "The speed of launch"
#define SIZE_KEY(of) {"size", of, PARAM("size.start"), .help = "The width of a particle"}
#define COLOR_KEY(of) {"color", of, PARAM("color.start.min"), .help = "The sRGB colour of a particle, or two to draw between"}

static const scene_type color_map = {SCENE_OBJECT, .keys = KEYS(
    {"from", OR_KEYS(COLOR), PARAM("from.color")},
    {"to", &color, REQUIRED, .help = "`color` where its map is 1, in any of its other forms"},
    {"map", &scene_map_format, REQUIRED, .help = "Weighs the place of each birth on a `mesh` shape"})};

static const scene_type orbit = {SCENE_OBJECT, .def = SUP_DEF_EMITTER, .prefix = "orbit.", .keys = KEYS(
    {"radius", &radius, PARAM("orbit.radius.start"), .help = "Of the circle"},
    {"speed", .help = "Round the circle, anticlockwise"})};

static const scene_type life = {SCENE_EITHER, .name = "life", .parts = PARTS(
    NUMBER(0, 1e9, "s"), NUMBERS(2, -1e6, 1e9, .label = "`[min, max]`"), KEYED(SPREAD(2, -1e6, 1e9, "s")))};

#define MOTION_KEYS \
    {"spread", .help = "The full angle of a cone about `direction`"}, \
    {.name = "planar"}, \
    {.name = "axis"}, \
    {"life", &life, .help = "How long a particle lives; one that draws 0 or less dies at birth"}, \
    {"gravity", .otherwise = "the scene's", .help = "In place of the scene's"}, \
    {"gravity_scale", .help = "Multiplies its own gravity, or the scene's"}, \
    {.name = "drag"}, \
    {"turbulence", PARAM("turbulence.strength"), .also = GROUP(SUP_DEF_EMITTER, "turbulence."), .help = "A curl noise that carries them. A number is its `strength`"}, \
    {.name = "radial_acceleration"}, \
    {"orbit_acceleration", .help = "At right angles to the line from `center`, anticlockwise about `axis`"}, \
    {.name = "tangential_acceleration"}, \
    {.name = "normal_acceleration"}, \
    {"orbit", EITHER(BOOLEAN, &orbit), .initial = "false", .help = "They circle the emitter about `axis`, in place of all free motion"}, \
    {"collide", EITHER(BOOLEAN, GROUP(SUP_DEF_EMITTER, "collide.")), .initial = "false", .help = "They bounce off colliders, and do not pass through"}, \
    {"region", EITHER(&scene_region_format, LITERAL("false")), .initial = "false", .help = "Hides or kills the particles outside it"}
#define LOOK_KEYS \
    {"alpha", &alpha, PARAM("alpha.start"), .help = "The opacity of a particle"}, \
    {"spin", &spin, PARAM("spin.start"), .help = "A particle's rate of turn"}, \
    {"spin_axis", .also = WORDS("random")}, \
    {"end_rotation", .otherwise = "none"}, \
    {"render", &scene_render_format, .help = "How the particles are drawn"}
#define EVENTS_KEY {"events", LIST(&scene_event_format, 0, SUP_MAX_PARTICLE_EVENTS), .help = "What a particle does when a test comes true for it"}

const scene_type scene_emitter_format = {SCENE_OBJECT, .name = "emitter", .title = "Emitters",
    .help = "The items of `emitters`. Each particle draws its own number from a `[min, max]`. The defaults are those without a `preset` or a `file`.", .def = SUP_DEF_EMITTER, .prefix = "", .keys = KEYS(
    {"name", NAME, .otherwise = "its node's, preset's or file's", .help = "Its name in outputs, and for `spawn`"},
    {"node", NODE, .otherwise = "the world", .help = "It moves, turns and scales with this node"},
    {"preset", TYPE(SCENE_WORDS, .word_at = preset_at), .help = "A ready effect, which the other keys override"},
    {"file", FILE_NAME, .help = "A `.psi`, `.plist` or `.pex`, which the other keys override"},
    {"pixel_size", NUMBER(1e-6, 100, "m"), NEEDS("file"), DEFAULT(IO_DEFAULT_PIXEL_SIZE), .help = "The length of one of the file's pixels"},
    {"position", POINT, .initial = "[0, 0, 0]", .help = "A fixed place in its node's space"},
    {"rotation", .also = EITHER(EULER, QUATERNION), .help = "A particle's angle at birth, anticlockwise. Three or four numbers turn the emitter, as they do a node"},
    {"scale", SCALE, DEFAULT(1), .help = "Multiplies sizes, speeds and accelerations, but not the scene's gravity"},
    {"shape", PARAM("shape.kind"), .also = &scene_emitter_shape_format},
    {"rate", .also = BIRTH_MAP("rate", PARAM("rate"))},
    {.name = "rate_per_metre"},
    {"bursts", LIST(OBJECT(
        {"time", NUMBER(0, IO_MAX_DURATION, "s"), DEFAULT(0), .help = "From `start`, and within `duration`"},
        {"count", WHOLE(0, SUP_MAX_PARTICLES), REQUIRED, .help = "How many are born"}), 0, SUP_MAX_BURSTS),
     .help = "Many births at once"},
    {.name = "start"},
    {"duration", .also = WORDS("forever"), .initial = "\"forever\""},
    {.name = "loop"},
    {"prewarm", .also = BOOLEAN, .help = "How long it has been emitting for by `start`. True is as long as shows"},
    {.name = "max_particles"},
    {.name = "space"},
    {"speed", .also = BIRTH_MAP("speed", PARAM("speed")), .help = SPEED_HELP},
    {"direction", .also = WORDS("outward")},
    {.name = "outward"},
    {.name = "aim_along_motion"},
    {.name = "inherit_velocity"},
    MOTION_KEYS,
    {"center", .help = "Of `radial_acceleration`, `orbit_acceleration` and `orbit`: the emitter as it is now, or as it was at the birth"},
    SIZE_KEY(EITHER(&size, BIRTH_MAP("size", &size))),
    COLOR_KEY(EITHER(&color, &color_map, &scene_map_format)),
    LOOK_KEYS,
    {.name = "rotation_from_launch"},
    EVENTS_KEY,
    {"states", TYPE(SCENE_NAMED, .item = &scene_state_format, .max = SUP_MAX_PARTICLE_STATES - 1), .help = "Other settings, each under its name, that an event can `go` to"},
    COLLIDERS_KEY,
    COLLIDES_WITH_KEY)};

const scene_type scene_state_format = {SCENE_OBJECT, .name = "state", .title = "States",
    .help = "The members of an emitter's `states`. A state takes what it does not give from its emitter. Its keys are written as there, but with no map, no `\"outward\"`, and no `rotation` of the emitter.",
    .def = SUP_DEF_EMITTER, .prefix = "", .is_state = true, .keys = KEYS(
    {"speed", .help = SPEED_HELP},
    {.name = "direction"},
    MOTION_KEYS,
    SIZE_KEY(&size),
    COLOR_KEY(&color),
    LOOK_KEYS,
    EVENTS_KEY)};
// clang-format on
