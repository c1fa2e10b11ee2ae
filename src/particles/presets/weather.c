// What hangs in the air, or drifts down through it. It falls at gravity over drag.
#include "particles/presets/recipe.h"

// clang-format off
const sup_recipe sup_snow = {
    "snow",
    SETTINGS(IN_BOX(6, 0, 6), {"shape.center", {0, 4.5F, 0}}, {"rate", {200}}, PREWARMED,
             {"life", {5.5F, 6.5F}}, {"speed", {0.8F, 0.8F}}, {"direction", {0, -1, 0}},
             FALLING(2.1F, 2.9F), {"drag", {3, 3}}, EDDIES(0.3F, 1.8F, 0.3F),
             BOUNCING(0, 10), {"collide.radius", {0.04F}}, {"rotation", {0, 360}}, KEPT(spin, -90, 90),
             KEPT(size, 0.025F, 0.1F), BLENDED(SNOWFLAKE)),
    .alpha = CURVE(0, 0,  0.1F, 1,  0.85F, 1,  1, 0),
    .color = CURVE(0, 0.93F, 0.97F, 1)};

// It brings a gale of its own along +X, as a sideways gravity. The world's wind adds to that.
#define GALE {"has_gravity", {1}}, {"gravity", {21, -3.5F, 0}}, {"drag", {2.5F, 3.5F}}

const sup_recipe sup_blizzard = {
    "blizzard",
    SETTINGS(IN_BOX(2, 4.4F, 4), {"shape.center", {-3.5F, 2.5F, 0}}, {"rate", {1600}}, PREWARMED,
             {"life", {0.9F, 1.2F}}, {"speed", {5, 7}}, {"direction", {1, -0.17F, 0}}, GALE,
             EDDIES(1.8F, 3, 0.7F), BOUNCING(0.2F, 0.05F),
             KEPT(size, 0.015F, 0.065F), KEPT(alpha, 0.5F, 1), BLENDED(SPARK), STREAKED(0.028F)),
    .alpha = CURVE(0, 0,  0.15F, 1,  0.85F, 1,  1, 0),
    .color = CURVE(0, 0.92F, 0.96F, 1),
    EVENTS(TRAILING(SPINDRIFT, .rate = 0.11F, .inherit_velocity = 0.5F, .inherit_color = 1))};

const sup_recipe sup_spindrift = {
    "spindrift",
    SETTINGS({"shape.center", {-1.4F, 0.2F, 0}}, {"life", {0.4F, 0.55F}}, GALE, BOUNCING(0, 0),
             {"collide.radius", {0.4F}}, {"rotation", {-20, -6}}, KEPT(size, 5, 7),
             BLENDED(MIST), {"render.aspect", {0.36F}}),
    .alpha = CURVE(0, 0,  0.3F, 0.055F,  0.7F, 0.055F,  1, 0),
    .color = CURVE(0, 0.85F, 0.91F, 1)};

// Its puffs well up from a level base, and brighten as they rise out of its shadow.
const sup_recipe sup_cloud = {
    "cloud",
    SETTINGS(IN_ROUND(DISC, 12), {"shape.center", {0, 20, 0}}, {"rate", {5}}, PREWARMED,
             {"life", {18, 24}}, {"speed", {0.05F, 0.75F}}, WEIGHTLESS, {"drag", {0.03F, 0.03F}},
             {"radial_acceleration", {-0.04F, -0.005F}}, {"rotation", {-15, 15}}, KEPT(spin, -1, 1),
             KEPT(size, 7, 12), BLENDED(CLOUD), SORTED(DEPTH), {"render.aspect", {0.85F}}),
    .size = CURVE(0, 0.8F,  0.5F, 1,  1, 0.9F),
    .alpha = CURVE(0, 0,  0.15F, 0.85F,  0.8F, 0.9F,  1, 0),
    .color = CURVE(0, 0.72F, 0.76F, 0.83F,  0.6F, 1, 1, 1)};

const sup_recipe sup_fog = {
    "fog",
    SETTINGS(IN_BOX(10, 1, 8), {"shape.center", {-1, 0.8F, 0}}, {"rate", {13}}, PREWARMED,
             {"life", {8, 12}}, WEIGHTLESS, {"drag", {0.1F, 0.2F}},
             {"speed", {0.2F, 0.6F}}, {"direction", {1, 0, 0}}, EDDIES(0.04F, 4, 0.1F),
             {"rotation", {-8, 8}}, KEPT(size, 6, 9),
             BLENDED(MIST), SORTED(DEPTH), {"render.aspect", {0.5F}}),
    .size = CURVE(0, 0.8F,  1, 1),
    .alpha = CURVE(0, 0,  0.3F, 0.11F,  0.7F, 0.11F,  1, 0),
    .color = CURVE(0, 0.82F, 0.86F, 0.9F)};

const sup_recipe sup_leaves = {
    "leaves",
    SETTINGS(IN_BOX(3.4F, 0.4F, 3.4F), {"shape.center", {0, 3, 0}}, {"rate", {24}}, PREWARMED,
             {"life", {3.8F, 4.6F}}, FALLING(1.9F, 2.5F), {"drag", {2.4F, 2.8F}},
             EDDIES(0.5F, 1.5F, 0.4F), BOUNCING(0, 4), {"collide.radius", {0.08F}},
             {"rotation", {0, 360}}, {"random_spin_axis", {1}}, KEPT(spin, 120, 330),
             KEPT(size, 0.18F, 0.28F), FROM_PALETTE, BLENDED(LEAF), SORTED(DEPTH)),
    .alpha = CURVE(0, 0,  0.06F, 1,  0.9F, 1,  1, 0),
    .color = CURVE(0, 0.85F, 0.2F, 0.1F,  0.35F, 1, 0.5F, 0.12F,  0.7F, 1, 0.8F, 0.2F,
                   0.85F, 0.68F, 0.72F, 0.2F,  1, 0.7F, 0.42F, 0.18F)};
