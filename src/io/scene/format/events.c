// The keys of particles' events, and of the regions that they test.
#include "io/scene/format/tables.h"

#include <supple/supple.h>

// clang-format off
#define POLYGON LIST(NUMBERS(2, -1e9, 1e9, .unit = "m", .label = "`[x, y]`"), 3, SUP_MAX_ZONE_POINTS)
#define ZONE_KEYS \
    {"polygon", POLYGON, ONE_OF, .help = "Inside is a winding number other than 0. It has no end across its plane"}, \
    {"box", &scene_box_format, ONE_OF, .help = "A box along the world's axes"}, \
    {"sphere", &scene_sphere_format, ONE_OF, .help = "A ball"}, \
    {"plane", WORDS("xy", "xz", "yz"), NEEDS("polygon"), .initial = "\"xy\"", .help = "That the polygon lies in"}

const scene_type scene_region_format = {SCENE_OBJECT, .name = "region", .title = "Regions",
    .help = "An emitter's or a state's `region`, in the world's space.", .keys = KEYS(
    ZONE_KEYS,
    {"outside", WORDS("hide", "kill"), .initial = "\"hide\"", .help = "A particle outside is hidden until it comes back, or dies"})};

const scene_type scene_zone_format = {SCENE_OBJECT, .name = "zone", .title = "Zones",
    .help = "What an event's `inside` or `outside` tests, in the world's space.", .keys = KEYS(ZONE_KEYS)};

#define HAPPENS EITHER(LITERAL("true"), EMPTY_OBJECT), ONE_OF
#define PLACE EITHER(&scene_zone_format, POLYGON, BOOLEAN), ONE_OF

static const scene_type when = {SCENE_EITHER, .parts = PARTS(WORDS("death", "collision"), OBJECT(
    {"death", HAPPENS, .help = "It dies of age, by a `kill`, or outside a region that kills"},
    {"age", NUMBER(0, 1e6, "s"), ONE_OF, .help = "It reaches this age, whatever its state"},
    {"speed_above", NUMBER(0, 1e6, "m/s"), ONE_OF, .help = "It is faster than this"},
    {"speed_below", NUMBER(0, 1e6, "m/s"), ONE_OF, .help = "It is slower than this"},
    {"collision", HAPPENS, .help = "It touches a collider, which needs `collide`"},
    {"inside", PLACE, .help = "It is in a zone or a polygon. True is in its `region`, and false out of that"},
    {"outside", PLACE, .help = "It is out of a zone or a polygon. True is out of its `region`, and false in that"}))};

static const scene_type spawn = {SCENE_OBJECT, .keys = KEYS(
    {"emitter", NAME, REQUIRED, .help = "Whose particles are born. It no longer emits by itself"},
    {"count", WHOLE(0, SUP_MAX_PARTICLES), .excludes = "rate", DEFAULT(1), .help = "Births each time that the test comes true"},
    {"rate", NUMBER(0, 1e6, "1/s"), .help = "Births a second while the test holds. With no `when`, or with `death`, a trail for its whole life"},
    {"inherit", OBJECT(
        {"velocity", EITHER(NUMBER(-100, 100, ""), BOOLEAN), DEFAULT(0), .help = "The share of its velocity; true is 1"},
        {"color", EITHER(FRACTION, BOOLEAN), DEFAULT(0), .help = "The share of its colour; true is 1"}),
     .help = "What they take from the particle"})};

const scene_type scene_event_format = {SCENE_OBJECT, .name = "event", .title = "Events",
    .help = "The items of an emitter's or a state's `events`.", .keys = KEYS(
    {"when", &when, .help = "The event fires each time that this comes true. Only a `spawn` with a `rate` can do without"},
    {"go", TYPE(SCENE_STRING, .label = "name"), .need = SCENE_SOME_OF, NEEDS("when"), .help = "Enters this state. The emitter's name, or `\"\"`, is its own"},
    {"spawn", &spawn, .need = SCENE_SOME_OF, .help = "Gives birth in an emitter, whose shape is centred on the particle"},
    {"kill", BOOLEAN, .need = SCENE_SOME_OF, NEEDS("when"), .initial = "false", .help = "Ends the particle"})};
// clang-format on
