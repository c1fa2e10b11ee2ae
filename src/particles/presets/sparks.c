// Sparks, meteors and fireworks.
#include "particles/presets/recipe.h"

// clang-format off
const sup_recipe sup_sparks = {
    "sparks",
    SETTINGS({"shape.center", {0, 0.02F, 0}}, {"rate", {220}}, PREWARMED,
             {"life", {0.4F, 1.1F}}, {"speed", {2, 6}}, {"spread", {70}}, {"drag", {0.5F, 1.2F}},
             BOUNCING(0.45F, 0.2F), KEPT(size, 0.008F, 0.018F), GLOWING(SPARK), STREAKED(0.035F)),
    .alpha = CURVE(0, 1,  0.75F, 1,  1, 0),
    .color = CURVE(0, 1, 0.92F, 0.7F,  0.35F, 1, 0.7F, 0.28F,  1, 1, 0.32F, 0.06F),
    EVENTS(TRAILING(SPARK_SPLINTERS, .rate = 2, .inherit_velocity = 0.6F, .inherit_color = 1))};

const sup_recipe sup_spark_splinters = {
    "spark_splinters",
    SETTINGS({"life", {0.06F, 0.16F}}, {"speed", {0.6F, 1.6F}}, {"spread", {360}},
             KEPT(size, 0.005F, 0.009F), GLOWING(SPARK), STREAKED(0.025F)),
    .alpha = CURVE(0, 1,  0.5F, 1,  1, 0)};

const sup_recipe sup_meteors = {
    "meteors",
    SETTINGS(IN_BOX(70, 14, 24), {"shape.center", {-18, 52, 0}}, {"rate", {4}}, PREWARMED,
             {"life", {0.9F, 1.5F}}, {"speed", {30, 42}}, {"direction", {1, -0.75F, 0}},
             {"spread", {5}}, WEIGHTLESS, KEPT(size, 2, 3.6F), GLOWING(FLARE)),
    .size = CURVE(0, 0.2F,  0.7F, 1,  0.85F, 1.3F,  1, 0.2F),
    .alpha = CURVE(0, 0,  0.2F, 1,  0.9F, 1,  1, 0),
    .color = CURVE(0, 0.6F, 0.8F, 1,  0.5F, 1, 0.95F, 0.85F,  1, 1, 0.6F, 0.3F),
    EVENTS(TRAILING(METEOR_TAIL, .rate = 40, .inherit_color = 1))};

const sup_recipe sup_meteor_tail = {
    "meteor_tail",
    SETTINGS({"life", {0.6F, 0.6F}}, WEIGHTLESS, {"drag", {1, 1}}, KEPT(size, 0.7F, 0.7F),
             GLOWING(BAND), {"render.as", {SUP_AS_RIBBON}}),
    .size = CURVE(0, 0.7F,  0.1F, 1,  1, 0.2F),
    .alpha = CURVE(0, 1,  0.3F, 0.6F,  1, 0),
    .color = CURVE(0, 1, 1, 1,  0.3F, 1, 0.7F, 0.4F,  1, 0.8F, 0.3F, 0.3F)};

// The rockets. Each passes its colour on to its stars.
const sup_recipe sup_fireworks = {
    "fireworks",
    SETTINGS(IN_BOX(16, 0, 6), {"rate", {1.5F}}, PREWARMED,
             {"life", {1.5F, 2}}, {"speed", {24, 32}}, {"spread", {36}}, {"drag", {0.25F, 0.25F}},
             KEPT(size, 0.35F, 0.35F), FROM_PALETTE, GLOWING(SPARK), STREAKED(0.04F)),
    .color = CURVE(0, 1, 0.2F, 0.15F,  0.25F, 1, 0.75F, 0.25F,  0.45F, 0.3F, 1, 0.35F,
                   0.7F, 0.25F, 0.55F, 1,  1, 1, 0.3F, 0.85F),
    EVENTS(TRAILING(ROCKET_TRAIL, .rate = 60, .inherit_velocity = 0.1F),
           AT_DEATH(ROCKET_FLASH, .count = 1, .inherit_color = 0.7F),
           AT_DEATH(STARS, .count = 90, .inherit_velocity = 0.3F, .inherit_color = 1))};

const sup_recipe sup_rocket_trail = {
    "rocket_trail",
    SETTINGS({"life", {0.3F, 0.9F}}, {"speed", {0, 1.2F}}, {"spread", {360}},
             {"gravity_scale", {0.3F, 0.3F}}, {"drag", {2, 2}}, KEPT(size, 0.15F, 0.3F), GLOWING(SOFT)),
    .alpha = CURVE(0, 1,  1, 0),
    .color = CURVE(0, 1, 0.85F, 0.55F,  1, 1, 0.4F, 0.1F)};

const sup_recipe sup_rocket_flash = {
    "rocket_flash",
    SETTINGS({"life", {0.3F, 0.3F}}, WEIGHTLESS, {"rotation", {0, 360}}, KEPT(size, 11, 14),
             GLOWING(FLARE)),
    .alpha = CURVE(0, 1,  0.3F, 0.35F,  1, 0)};

const sup_recipe sup_stars = {
    "stars",
    SETTINGS({"life", {1.3F, 1.9F}}, {"speed", {15, 17}}, {"spread", {360}},
             {"gravity_scale", {0.3F, 0.3F}}, {"drag", {1.7F, 1.7F}},
             KEPT(size, 0.28F, 0.38F), GLOWING(SPARK), STREAKED(0.16F)),
    .alpha = CURVE(0, 1,  0.75F, 1,  1, 0),
    EVENTS(TRAILING(STAR_TRAIL, .rate = 10, .inherit_velocity = 0.25F, .inherit_color = 0.8F),
           AT_DEATH(GLITTER, .count = 1, .inherit_velocity = 1, .inherit_color = 0.4F))};

const sup_recipe sup_star_trail = {
    "star_trail",
    SETTINGS({"life", {0.4F, 0.8F}}, {"gravity_scale", {0.15F, 0.25F}}, {"drag", {3, 3}},
             KEPT(size, 0.12F, 0.2F), GLOWING(SPARK), STREAKED(0.25F)),
    .alpha = CURVE(0, 0.9F,  1, 0),
    .color = CURVE(0, 1, 1, 1,  1, 1, 0.7F, 0.4F)};

const sup_recipe sup_glitter = {
    "glitter",
    SETTINGS({"life", {0.3F, 0.8F}}, {"speed", {0, 2}}, {"spread", {360}},
             {"gravity_scale", {0.3F, 0.3F}}, {"drag", {2, 2}}, KEPT(size, 0.5F, 0.9F), GLOWING(STAR)),
    .alpha = CURVE(0, 0,  0.15F, 1,  0.35F, 0.1F,  0.55F, 1,  0.7F, 0.1F,  0.85F, 0.7F,  1, 0)};
