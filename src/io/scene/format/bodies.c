// The keys of colliders, soft bodies and connectors.
#include "io/scene/format/tables.h"

#include <supple/supple.h>

static const char *material_at(int index) {
    return sup_material_name((sup_material)index);
}

// clang-format off
#define SHAPE(name) GROUP(SUP_DEF_COLLIDER, name "."), ONE_OF

const scene_type scene_collider_format = {SCENE_OBJECT, .name = "collider", .title = "Colliders",
    .help = "The items of `colliders`.", .def = SUP_DEF_COLLIDER, .prefix = "", .keys = KEYS(
    {"name", NAME, .otherwise = "its node's", .help = "What an object's `colliders` calls it. Several may share one"},
    {"node", NODE, .otherwise = "the world", .help = "The shape is in this node's space, and moves with it"},
    {"plane", SHAPE("plane"), .help = "Solid on one side; `{}` is a floor at y = 0"},
    {"sphere", SHAPE("sphere"), .help = "A ball"},
    {"capsule", SHAPE("capsule"), .help = "A rod with round ends, which may taper"},
    {"box", SHAPE("box"), .help = "A box along the node's axes"},
    {"convex", EMPTY_OBJECT, ONE_OF, NEEDS("node"), .help = "The convex hull of its node's mesh"},
    {"mesh", EMPTY_OBJECT, ONE_OF, NEEDS("node"), .help = "Its node's mesh, which follows its skin and morphs"},
    {"heightfield", GROUP_WITH(SUP_DEF_COLLIDER, "heightfield.",
        {"image", FILE_NAME, REQUIRED, .help = "Black is at y = 0, and white at the height in `size`"}),
     ONE_OF, .help = "Terrain, centred on its node and solid below"},
    {"fit", &scene_fit_format, ONE_OF, NEEDS("node"), .help = "Capsules fitted to the bones of its node's model"},
    {.name = "inside"},
    {.name = "friction"},
    {.name = "restitution"},
    {"visible", BOOLEAN, .otherwise = "true, unless its node is hidden, has a mesh or is part of a model", .help = "Whether previews draw it"},
    COLLIDES_WITH_KEY)};

const scene_type scene_fit_format = {SCENE_OBJECT, .name = "fit", .title = "Fitted capsules",
    .help = "A collider's `fit`. In a pattern, `*` is any run of characters and `?` is one.", .def = SUP_DEF_CAPSULE_FIT, .prefix = "", .keys = KEYS(
    {"joints", NODES(0), .otherwise = "all", .help = "The bones that get capsules"},
    {"without", NODES(0), .help = "Meshes and bones to ignore, with all below them"})};

#define SPRINGS(name) GROUP(SUP_DEF_SOFT_BODY, name ".")

static const scene_type clones = {SCENE_OBJECT, .def = SUP_DEF_SOFT_BODY, .prefix = "clones.", .keys = KEYS(
    {"mesh", &scene_mesh_format, .otherwise = "with a `grid`, the node's mesh if it has one; else a cube", .help = "What is copied"},
    {"grid", OBJECT(
        {"count", COUNTS(3, 1), DEFAULT(4), .help = "Along each axis. Clone `(k*ny + j)*nx + i` has `i` along +X, `j` along +Y and `k` along +Z"},
        {"spacing", SPREAD(3, 0, 1e6, "m"), DEFAULT(0.25), .help = "Between their centres"}),
     .otherwise = "one on each vertex of the node's mesh", .help = "Places them in a lattice, centred on the node"},
    {"link_distance", ROW(SUP_DEF_SOFT_ASSET, "clones.link_distance")})};

const scene_type scene_body_format = {SCENE_OBJECT, .name = "soft_body", .title = "Soft bodies",
    .help = "The items of `soft_bodies`.", .def = SUP_DEF_SOFT_BODY, .prefix = "", .keys = KEYS(
    {"name", NAME, .otherwise = "its node's", .help = "Its name in outputs, and for connectors"},
    {"node", NODE, REQUIRED, .help = "It takes this node's mesh, and starts where that is"},
    {"mode", WORDS("surface", "line", "clones", "rigid"), .otherwise = "`clones` if that key is given, `line` if the mesh is mostly lines, else `surface`", .help = "Simulates the mesh's faces, its lines and edges, rigid copies joined by springs, or one piece"},
    {"material", TYPE(SCENE_WORDS, .word_at = material_at), .otherwise = "`rubber` if closed, `rope` for lines, else `cotton`", .help = "A preset for the other keys, which override it"},
    {"pin", &scene_map_format, .help = "1 holds a vertex to the node or the skin, and less pulls it softly"},
    {"mass_map", &scene_map_format, .help = "Scales each vertex's mass; 0 pins it"},
    {.name = "density"},
    {"mass", .help = "The whole mass, spread by area, in place of `density`; 0 leaves it to that"},
    {"stretch", SPRINGS("stretch"), .help = "Resists a change in the length of edges"},
    {"shear", SPRINGS("shear"), .help = "Resists a change in the corners of quads"},
    {"bend", SPRINGS("bend"), .help = "Resists a change in the angle between faces"},
    {"shape", SPRINGS("shape"), .help = "Pulls the whole body toward its best-fit rest shape"},
    {"volume", SPRINGS("volume"), .help = "Resists a change in the volume of a closed mesh"},
    {"air", SPRINGS("air"), .help = "How the air and the wind push on its faces"},
    {"skin", SPRINGS("skin"), .help = "Keeps a mesh that is skinned, or hangs from a bone, near its animated pose"},
    {"clones", &clones, .help = "Rigid copies of a mesh, joined by springs"},
    {"subdivide", WHOLE(0, SUP_MAX_SUBDIVISIONS), DEFAULT(0), .help = "Halves every edge this many times first, so that a coarse mesh can drape"},
    {"proxy", GROUP_WITH(SUP_DEF_SOFT_BODY, "proxy.",
        {"vertices", WHOLE(1, SUP_MAX_MESH_VERTICES), REQUIRED, .help = "How many the reduced mesh has"}),
     .help = "Simulates a reduced mesh, which carries the full one"},
    {"rest_shape", EITHER(&scene_rest_shape_format, LIST_OF(&scene_rest_shape_format)), .help = "Other shapes for it to rest in, blended by their weights"},
    {"inertia", &scene_inertia_format, .otherwise = "plain physics", .help = "How much it feels of its character's motion"},
    COLLIDERS_KEY,
    COLLIDES_WITH_KEY)};

const scene_type scene_rest_shape_format = {SCENE_OBJECT, .name = "rest_shape", .title = "Rest shapes",
    .help = "A soft body's `rest_shape`. It must have the vertices of the body's mesh, in the same order.", .keys = KEYS(
    {"mesh", &scene_mesh_format, ONE_OF, .help = "A file or a shape"},
    {"morph", NAME, ONE_OF, .help = "The body's mesh with this morph target at 1"},
    {"node", NODE, ONE_OF, .help = "This node's mesh, as its skin and morphs pose it at each step"},
    {"skin", LITERAL("true"), ONE_OF, .help = "The same for the body's own node"},
    {"weight", OR_KEYS(FRACTION), DEFAULT(1), .help = "How far the body takes this shape"})};

const scene_type scene_connector_format = {SCENE_OBJECT, .name = "connector", .title = "Connectors",
    .help = "The items of `connectors`. Each ties vertices as they stand at the start.", .def = SUP_DEF_CONNECTOR, .prefix = "", .keys = KEYS(
    {"name", NAME, .help = "A label"},
    {"body", NAME, REQUIRED, .help = "The soft body that is tied"},
    {"vertices", &scene_map_format, .otherwise = "all", .help = "Which of its vertices. A weight below 1 pulls more softly"},
    {"to", EITHER(NODE, OBJECT(
        {"body", NAME, REQUIRED, .help = "The other soft body"},
        {"vertices", &scene_map_format, .otherwise = "all", .help = "Each tied vertex keeps its distance from the nearest of these"})),
     .otherwise = "the world", .help = "A node, in whose space each vertex keeps its place; or another body"},
    {.name = "frequency"},
    {"damping_ratio", .help = "Damps its spring; at 1 it returns without overshoot"},
    {.name = "break_force"},
    {"release", .otherwise = "never"})};
// clang-format on
