// What hangs in the air, or drifts down through it. It falls at gravity over drag.
#include "particles/presets/recipe.h"

// clang-format off
const sup_recipe sup_snow = {
    "snow",
    SETTINGS(IN_BOX(8, 0, 8), {"shape.center", {0, 5, 0}}, {"rate", {300}}, PREWARMED,
             {"life", {5.5F, 6.5F}}, {"speed", {0.8F, 0.8F}}, {"direction", {0, -1, 0}},
             {"gravity_scale", {0.22F, 0.32F}}, {"drag", {3, 3}}, EDDIES(0.3F, 1.8F, 0.3F),
             BOUNCING(0, 10), {"rotation", {0, 360}}, KEPT(spin, -90, 90),
             KEPT(size, 0.03F, 0.075F), BLENDED(SNOWFLAKE)),
    .alpha = CURVE(0, 0,  0.1F, 1,  0.85F, 1,  1, 0)};

// It brings a gale of its own along +X, as a sideways gravity. The world's wind adds to that.
#define GALE {"has_gravity", {1}}, {"gravity", {21, -5, 0}}, {"drag", {2.5F, 3.5F}}

const sup_recipe sup_blizzard = {
    "blizzard",
    SETTINGS(IN_BOX(6, 4.5F, 8), {"shape.center", {-4, 3.2F, 0}}, {"rate", {2000}}, PREWARMED,
             {"life", {0.9F, 1.4F}}, {"speed", {6, 8}}, {"direction", {1, -0.25F, 0}}, GALE,
             EDDIES(1.5F, 3, 0.7F), BOUNCING(0.2F, 0.05F),
             KEPT(size, 0.02F, 0.05F), BLENDED(SOFT), STREAKED(0.014F)),
    .alpha = CURVE(0, 0,  0.2F, 1,  0.8F, 1,  1, 0),
    EVENTS(TRAILING(SPINDRIFT, .rate = 0.02F, .inherit_velocity = 1, .inherit_color = 1))};

const sup_recipe sup_spindrift = {
    "spindrift",
    SETTINGS({"life", {0.7F, 1}}, GALE, BOUNCING(0, 0), {"collide.radius", {0.4F}},
             {"rotation", {-25, -5}}, KEPT(size, 3, 5), BLENDED(MIST), {"render.aspect", {0.45F}}),
    .alpha = CURVE(0, 0,  0.5F, 0.25F,  1, 0),
    .color = CURVE(0, 0.9F, 0.94F, 1)};

// Its puffs well up from a level base, and brighten as they rise out of its shadow.
const sup_recipe sup_cloud = {
    "cloud",
    SETTINGS(IN_ROUND(DISC, 11), {"shape.center", {0, 20, 0}}, {"rate", {3.5F}}, PREWARMED,
             {"life", {18, 24}}, {"speed", {0.05F, 0.6F}}, WEIGHTLESS, {"drag", {0.03F, 0.03F}},
             {"radial_acceleration", {-0.025F, 0}}, {"rotation", {-20, 20}}, KEPT(spin, -1, 1),
             KEPT(size, 7, 12), BLENDED(CLOUD), SORTED(DEPTH)),
    .size = CURVE(0, 0.8F,  0.5F, 1,  1, 0.9F),
    .alpha = CURVE(0, 0,  0.2F, 0.85F,  0.8F, 0.9F,  1, 0),
    .color = CURVE(0, 0.66F, 0.7F, 0.8F,  0.55F, 1, 1, 1)};

const sup_recipe sup_fog = {
    "fog",
    SETTINGS(IN_BOX(10, 0.4F, 10), {"shape.center", {0, 0.7F, 0}}, {"rate", {8}}, PREWARMED,
             {"life", {8, 12}}, WEIGHTLESS, {"drag", {0.15F, 0.3F}},
             {"speed", {0.1F, 0.4F}}, {"direction", {1, 0, 0}}, EDDIES(0.04F, 4, 0.1F),
             {"rotation", {-6, 6}}, KEPT(size, 4, 7),
             BLENDED(MIST), SORTED(DEPTH), {"render.aspect", {0.36F}}),
    .size = CURVE(0, 0.8F,  1, 1),
    .alpha = CURVE(0, 0,  0.3F, 0.3F,  0.7F, 0.3F,  1, 0),
    .color = CURVE(0, 0.82F, 0.86F, 0.9F)};

const sup_recipe sup_leaves = {
    "leaves",
    SETTINGS(IN_BOX(4, 0.6F, 4), {"shape.center", {0, 3.6F, 0}}, {"rate", {30}}, PREWARMED,
             {"life", {4, 5}}, {"gravity_scale", {0.2F, 0.28F}}, {"drag", {2.4F, 2.8F}},
             EDDIES(0.5F, 1.5F, 0.4F), BOUNCING(0, 4), {"collide.radius", {0.03F}},
             {"rotation", {0, 360}}, {"random_spin_axis", {1}}, KEPT(spin, 120, 330),
             KEPT(size, 0.13F, 0.2F), FROM_PALETTE, BLENDED(LEAF), SORTED(DEPTH)),
    .alpha = CURVE(0, 0,  0.06F, 1,  0.9F, 1,  1, 0),
    .color = CURVE(0, 0.75F, 0.16F, 0.08F,  0.35F, 0.98F, 0.48F, 0.1F,  0.7F, 1, 0.78F, 0.18F,
                   0.85F, 0.62F, 0.66F, 0.18F,  1, 0.6F, 0.36F, 0.15F)};
