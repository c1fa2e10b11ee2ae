// The keys of the top level, of nodes and of meshes.
#include "io/scene/format/tables.h"

#include "io/model/shapes.h"
#include "io/scene/scene.h"

// clang-format off
#define CLIP EITHER(TYPE(SCENE_STRING, .label = "name"), WHOLE(0, UINT32_MAX))
#define CLIP_HELP "Plays one of the model's animations in a loop, by name or index; or a `.vrma` file"
#define WORLD(name) ROW(SUP_DEF_WORLD, name)

static const scene_type camera = {SCENE_OBJECT, .keys = KEYS(
    {"position", POINT, .otherwise = "frames the action", .help = "Where it stands"},
    {"target", POINT, .otherwise = "frames the action", .help = "What it looks at"},
    {"fov", NUMBER(1, 170, "degrees"), .otherwise = "32; 10 for a flipbook without a `position`", .help = "The vertical field of view"},
    {"follow", NAME, .help = "A node, a body or an emitter that it moves with"},
    {"background", EITHER(WORDS("auto", "studio", "dark"), COLOR), .initial = "\"auto\"", .help = "A backdrop, or a plain sRGB colour. `auto` is dark behind particles, and else the pale `studio`"})};

const scene_type scene_top_format = {SCENE_OBJECT, .name = "scene", .title = "Top level",
    .help = "A scene is one object. Units are metres, kilograms, seconds and degrees; +Y is up; and paths start at the scene's folder.", .keys = KEYS(
    {"supple", LITERAL("1"), DEFAULT(1), .help = "The version of the format"},
    {"model", FILE_NAME, .help = "Short for a node called `model` that has this model"},
    {"clip", CLIP, .help = CLIP_HELP},
    {"fps", NUMBER(IO_MIN_FPS, IO_MAX_FPS, "1/s"), DEFAULT(IO_DEFAULT_FPS), .help = "Frames written a second. It never changes the motion"},
    {"step_rate", WORLD("step_rate")},
    {"duration", NUMBER(0, IO_MAX_DURATION, "s"), .otherwise = "until every clip has played once, else 4", .help = "The time of the last frame"},
    {"preroll", NUMBER(0, IO_MAX_STEPS, "s"), DEFAULT(0), .help = "Time run before frame 0, rounded up to whole steps. It counts toward the limit on steps"},
    {"loop", BOOLEAN, .initial = "false", .help = "The last frame meets the first"},
    {"gravity", WORLD("gravity")},
    {"wind", GROUP(SUP_DEF_WORLD, "wind."), .otherwise = "still", .help = "Blows on bodies by their `air`, and on chains and particles by their `drag`"},
    {"seed", WORLD("seed"), .help = "Picks one pattern of gusts, and of particles"},
    {"camera", &camera, .otherwise = "frames the action", .help = "The view in previews"},
    {"nodes", LIST_OF(&scene_node_format), .help = "Transforms, meshes and models, in any order"},
    {"colliders", LIST_OF(&scene_collider_format), .help = "What bodies, chains and particles cannot enter"},
    {"soft_bodies", LIST_OF(&scene_body_format), .help = "Cloth, ropes, soft solids, clones and rigid bodies"},
    {"connectors", LIST_OF(&scene_connector_format), .help = "Ties from a body to a node, another body or the world"},
    {"chains", LIST_OF(EITHER(&scene_chain_format, &scene_vrm_chain_format)), .help = "Bones that swing: hair, tails and skirts"},
    {"jiggles", LIST_OF(&scene_jiggle_format), .help = "Meshes whose vertices are sprung to their animated places"},
    {"deformers", LIST_OF(&scene_deformer_format), .help = "Meshes that bend between nodes"},
    {"emitters", LIST_OF(&scene_emitter_format), .help = "Sources of particles"},
    {"$schema", FILE_NAME, .help = "Where a text editor finds the JSON Schema. Supple does not open it"})};

const scene_type scene_node_format = {SCENE_OBJECT, .name = "node", .title = "Nodes",
    .help = "The items of `nodes`. One that has the name of a model's node changes that node.", .keys = KEYS(
    {"name", NAME, .help = "What other keys call it"},
    {"parent", NODE, .otherwise = "the world", .help = "The node that it moves with"},
    {"position", OR_KEYS(POINT), .initial = "[0, 0, 0]", .excludes = "path", .help = "In its parent's space"},
    {"rotation", EITHER(EULER, QUATERNION, KEYED(EULER), KEYED(QUATERNION)), .initial = "[0, 0, 0]", .help = "About X, then Y, then Z, or a quaternion. Keyed degrees turn past 360"},
    {"scale", OR_KEYS(SCALE), DEFAULT(1), .help = "Along its own axes; negative mirrors it"},
    {"path", &scene_path_format, .help = "A smooth curve that it follows"},
    {"model", FILE_NAME, .help = "A file whose nodes become this node's children, with their skins and morphs"},
    {"clip", CLIP, .excludes = "clips", .help = CLIP_HELP},
    {"clips", LIST(&scene_clip_format, 0, IO_MAX_CLIPS), .help = "Animations of its model, one after another"},
    {"mesh", &scene_mesh_format, .help = "A file or a shape, as one mesh"},
    {"visible", BOOLEAN, .initial = "true", .help = "False hides its mesh, and the meshes of a model's nodes below it"},
    {"color", COLOR, .otherwise = "the mesh's", .help = "The base colour of its mesh, in sRGB. It tints a texture"},
    {"texture", FILE_NAME, .otherwise = "the mesh's", .help = "An image for that base colour, placed by the mesh's UVs"})};

const scene_type scene_path_format = {SCENE_OBJECT, .name = "path", .title = "Paths",
    .help = "A node's `path`.", .def = SUP_DEF_PATH, .prefix = "", .keys = KEYS(
    {"points", LIST(POINT, 2, SUP_MAX_PATH_POINTS), REQUIRED, .help = "That the curve runs through, in the parent's space"})};

const scene_type scene_clip_format = {SCENE_OBJECT, .name = "clip", .title = "Clips",
    .help = "The items of a node's `clips`. Each plays until the next has faded in.", .keys = KEYS(
    {"clip", CLIP, .need = SCENE_SOME_OF, .otherwise = "the first of `file`", .help = "An animation's name or index"},
    {"file", FILE_NAME, .need = SCENE_SOME_OF, .otherwise = "the node's model", .help = "A `.vrma`, or another model that has the clip"},
    {"start", NUMBER(-IO_MAX_DURATION, IO_MAX_DURATION, "s"), .otherwise = "0; after another clip, `fade` before that has played once", .help = "When it starts. Clips are listed in this order"},
    {"speed", ROW(SUP_DEF_CLIP, "speed"), .help = "Multiplies its rate. Negative plays it backwards, from its end"},
    {"fade", ROW(SUP_DEF_CLIP, "fade"), .help = "The time over which it eases in"},
    {"loop", ROW(SUP_DEF_CLIP, "loop"), .initial = "true", .help = "False holds its last pose"})};

#define SIDES(count) SPREAD(count, 1e-6, 1e6, "m")

const scene_type scene_mesh_format = {SCENE_EITHER, .name = "mesh", .title = "Meshes",
    .help = "A mesh is a file's name, for all its meshes as they are posed there, or an object. Shapes are centred on the origin.",
    .parts = PARTS(FILE_NAME, OBJECT(
    {"grid", OBJECT(
        {"size", SIDES(2), .initial = "[1, 1]", .help = "Along X and Z"},
        {"vertices", COUNTS(2, 2), .initial = "[32, 32]", .help = "Along X and Z. Vertex `j*nx + i` has `i` along +X and `j` along +Z"}),
     ONE_OF, .help = "Quads in the XZ plane"},
    {"icosphere", OBJECT(
        {"radius", LENGTH, DEFAULT(0.5), .help = "Of the sphere"},
        {"subdivisions", WHOLE(0, 9), DEFAULT(3), .help = "Each makes four times the faces; 3 give 642 vertices"}),
     ONE_OF, .help = "A sphere of even triangles"},
    {"box", OBJECT(
        {"size", SIDES(3), .initial = "[1, 1, 1]", .help = "The whole lengths of its sides"},
        {"segments", COUNTS(3, 1), .initial = "[8, 8, 8]", .help = "Quads along each axis"}),
     ONE_OF, .help = "A closed box"},
    {"tube", OBJECT(
        {"radius", LENGTH, DEFAULT(0.25), .help = "Of the tube"},
        {"length", LENGTH, DEFAULT(1), .help = "Along Y"},
        {"vertices", COUNTS(2, 2), .initial = "[32, 20]", .help = "Around it, 3 at least, and along it from the top ring down"}),
     ONE_OF, .help = "An open cylinder"},
    {"torus", OBJECT(
        {"radius", LENGTH, DEFAULT(0.4), .help = "From its centre to the middle of its tube"},
        {"tube_radius", LENGTH, DEFAULT(0.15), .help = "Of the tube; less than `radius`"},
        {"vertices", COUNTS(2, 3), .initial = "[40, 16]", .help = "Around Y, and around the tube"}),
     ONE_OF, .help = "A ring in the XZ plane"},
    {"line", OBJECT(
        {"points", LIST(POINT, 2, IO_MAX_LINE_POINTS), REQUIRED, .help = "That it runs through"},
        {"vertices", WHOLE(2, SUP_MAX_MESH_VERTICES), .otherwise = "the points, or 8 for each span of a spline", .help = "How many to spread evenly along it"},
        {"smooth", BOOLEAN, .initial = "false", .help = "Makes it a spline"}),
     ONE_OF, .help = "A polyline, for a rope"},
    {"file", FILE_NAME, ONE_OF, .help = "A model's meshes, joined"},
    {"name", NAME, NEEDS("file"), .otherwise = "all", .help = "Takes only the mesh, node or OBJ object of this name"},
    {"fit", LENGTH, .otherwise = "its own size", .help = "Scales it about the origin until its longest side is this long"}))};
// clang-format on
