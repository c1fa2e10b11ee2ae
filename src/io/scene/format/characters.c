// The keys of inertia, chains, jiggles and deformers.
#include "io/scene/format/tables.h"

#include <supple/supple.h>

static const char *preset_at(int index) {
    return sup_chain_preset_name((sup_chain_preset)index);
}

// clang-format off
#define INERTIA_KEY {"inertia", &scene_inertia_format, .otherwise = "plain physics", .help = "How much it feels of its character's motion"}
#define DAMPING_KEY {"damping_ratio", .help = "Damps its swing about the animated pose; 1 returns without overshoot"}
#define MESH_KEYS \
    {"name", NAME, .otherwise = "its node's", .help = "Its name in outputs"}, \
    {"node", NODE, REQUIRED, .help = "The node with the mesh, or one with a single mesh below it"}

// Chains and jiggles have the same rows as soft bodies.
const scene_type scene_inertia_format = {SCENE_OBJECT, .name = "inertia", .title = "Inertia",
    .help = "The `inertia` of a soft body, a chain or a jiggle. What it does not feel carries it along rigidly.", .def = SUP_DEF_SOFT_BODY, .prefix = "inertia.", .keys = KEYS(
    {"root", NODE, .otherwise = "its node's topmost ancestor below the anchor", .help = "The character"},
    {"anchor", NODE, .help = "A vehicle or a platform that the character rides on"})};

const scene_type scene_chain_format = {SCENE_OBJECT, .name = "chain", .title = "Chains",
    .help = "The items of `chains`. In a pattern, `*` is any run of characters and `?` is one.", .def = SUP_DEF_CHAIN, .prefix = "", .keys = KEYS(
    {"name", NAME, .otherwise = "its first root's", .help = "Its name in outputs"},
    {"roots", NODES(1), REQUIRED, .help = "Each stays in place and turns, and all below it swing"},
    {"node", NODE, .otherwise = "everywhere", .help = "Looks for the roots only below this node"},
    {"preset", TYPE(SCENE_WORDS, .word_at = preset_at), .initial = "\"hair\"", .help = "Sets the other keys, which override it"},
    {"links", ROW(SUP_DEF_CHAIN_ASSET, "links")},
    {"tail", ROW(SUP_DEF_CHAIN_ASSET, "tail")},
    {.name = "frequency"},
    DAMPING_KEY,
    {.name = "drag"},
    {"wind", .help = "The share of the world's wind that moves the air around it"},
    {"vrm", LITERAL("false"), .initial = "false", .help = "True plays a model's own VRM spring bones, in place of `roots`"},
    INERTIA_KEY,
    COLLIDERS_KEY,
    COLLIDES_WITH_KEY)};

const scene_type scene_vrm_chain_format = {SCENE_OBJECT, .name = "vrm_chain", .title = "VRM chains",
    .help = "An item of `chains` that plays a model's own spring bones, whose settings are in its file.", .keys = KEYS(
    {"vrm", LITERAL("true"), REQUIRED, .help = "True plays a model's own VRM spring bones, in place of `roots`"},
    {"name", NAME, .otherwise = "its node's", .help = "Its name in outputs"},
    {"node", NODE, .otherwise = "the only one with spring bones", .help = "The node that has the model"},
    {"weight", ROW(SUP_DEF_CHAIN, "weight")},
    INERTIA_KEY)};

const scene_type scene_jiggle_format = {SCENE_OBJECT, .name = "jiggle", .title = "Jiggles",
    .help = "The items of `jiggles`.", .def = SUP_DEF_JIGGLE, .prefix = "", .keys = KEYS(
    MESH_KEYS,
    {.name = "frequency"},
    DAMPING_KEY,
    {"pivot", .also = NODE, .help = "What the vertices swing about: a point in the node's space, or a node or joint"},
    {"mask", .also = &scene_map_format},
    INERTIA_KEY)};

#define WEIGHTS EITHER(&scene_map_format, WORDS("twin")), .initial = "\"twin\""

const scene_type scene_deformer_format = {SCENE_OBJECT, .name = "deformer", .title = "Deformers",
    .help = "The items of `deformers`. A twin is a copy of the mesh, in its file, called `@2m_NAME`.", .def = SUP_DEF_DEFORMER, .prefix = "", .keys = KEYS(
    MESH_KEYS,
    {"target", NODE, REQUIRED, .help = "The node that it bends toward"},
    {"weights", WEIGHTS, .help = "How far each vertex follows the target; `twin` is the twin's `u`"},
    {"second_target", NODE, .help = "Another node that it bends toward"},
    {"second_weights", WEIGHTS, NEEDS("second_target"), .help = "Likewise; `twin` is the twin's `v`. Two weights that sum past 1 are scaled to 1"},
    {.name = "method"},
    {"bind", WORDS("start", "rest"), .initial = "\"start\"", .help = "The pose in which the mesh is not bent: that of frame 0, or of the model's file"})};
// clang-format on
