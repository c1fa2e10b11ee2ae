// Sparks, meteors and fireworks.
#include "particles/presets/recipe.h"

// clang-format off
const sup_recipe sup_sparks = {
    "sparks",
    SETTINGS({"shape.center", {0, 0.02F, 0}}, {"rate", {450}}, PREWARMED,
             {"life", {0.35F, 1}}, {"speed", {3.8F, 7.5F}}, {"spread", {64}}, {"drag", {0.8F, 1.6F}},
             BOUNCING(0.45F, 0.2F), KEPT(size, 0.01F, 0.022F), GLOWING(SPARK), STREAKED(0.06F)),
    .alpha = CURVE(0, 1,  0.8F, 1,  1, 0),
    .color = CURVE(0, 1, 0.85F, 0.55F,  0.45F, 1, 0.7F, 0.28F,  1, 1, 0.36F, 0.08F),
    EVENTS(TRAILING(SPARK_SPLINTERS, .rate = 3, .inherit_velocity = 0.6F, .inherit_color = 1),
           AT_BIRTH(SPARK_GLOW, .count = 1, .inherit_velocity = 0.5F, .inherit_color = 1))};

const sup_recipe sup_spark_splinters = {
    "spark_splinters",
    SETTINGS({"life", {0.06F, 0.16F}}, {"speed", {0.6F, 1.6F}}, {"spread", {360}},
             KEPT(size, 0.006F, 0.011F), GLOWING(SPARK), STREAKED(0.03F)),
    .alpha = CURVE(0, 1,  0.5F, 1,  1, 0)};

const sup_recipe sup_spark_glow = {
    "spark_glow",
    SETTINGS({"life", {0.02F, 0.1F}}, WEIGHTLESS, {"rotation", {0, 360}}, KEPT(size, 0.5F, 1.8F),
             GLOWING(FLARE)),
    .alpha = CURVE(0, 0.12F,  1, 0),
    .color = CURVE(0, 1, 0.7F, 0.5F)};

const sup_recipe sup_meteors = {
    "meteors",
    SETTINGS(IN_BOX(44, 10, 14), {"shape.center", {-14, 44, 0}}, {"rate", {4.5F}}, PREWARMED,
             {"life", {1, 1.4F}}, {"speed", {26, 34}}, {"direction", {1, -0.85F, 0}},
             {"spread", {5}}, WEIGHTLESS, {"rotation", {0, 360}}, KEPT(spin, -200, 200),
             KEPT(size, 5, 9), GLOWING(FLARE)),
    .size = CURVE(0, 0.2F,  0.7F, 1,  0.88F, 1.3F,  1, 0.2F),
    .alpha = CURVE(0, 0,  0.2F, 1,  0.9F, 1,  1, 0),
    .color = CURVE(0, 0.1F, 0.12F, 0.25F,  0.25F, 0.75F, 0.85F, 1,  0.55F, 1, 0.9F, 0.7F,  1, 1, 0.6F, 0.3F),
    EVENTS(TRAILING(METEOR_TAIL, .rate = 60, .inherit_color = 1),
           TRAILING(METEOR_FLAMES, .rate = 70, .inherit_velocity = 0.3F, .inherit_color = 1),
           TRAILING(METEOR_SPARKS, .rate = 30, .inherit_velocity = 0.5F, .inherit_color = 1))};

const sup_recipe sup_meteor_tail = {
    "meteor_tail",
    SETTINGS({"life", {0.8F, 0.8F}}, WEIGHTLESS, {"drag", {1, 1}}, KEPT(size, 1.3F, 1.3F),
             GLOWING(BAND), {"render.as", {SUP_AS_RIBBON}}),
    .size = CURVE(0, 0.7F,  0.08F, 1,  1, 0.2F),
    .alpha = CURVE(0, 1,  0.3F, 0.75F,  1, 0),
    .color = CURVE(0, 1, 1, 1,  0.3F, 1, 0.75F, 0.5F,  1, 0.8F, 0.4F, 0.4F)};

const sup_recipe sup_meteor_flames = {
    "meteor_flames",
    SETTINGS({"life", {0.3F, 0.65F}}, {"speed", {0, 1.5F}}, {"spread", {360}}, WEIGHTLESS,
             {"drag", {3, 3}}, {"rotation", {0, 360}}, KEPT(size, 2, 3.2F), GLOWING(SMOKE)),
    .size = CURVE(0, 0.5F,  0.25F, 1,  1, 0.5F),
    .alpha = CURVE(0, 0.5F,  1, 0),
    .color = CURVE(0, 1, 0.8F, 0.55F,  1, 1, 0.35F, 0.15F)};

const sup_recipe sup_meteor_sparks = {
    "meteor_sparks",
    SETTINGS({"life", {0.3F, 0.8F}}, {"speed", {1, 5}}, {"spread", {360}}, FALLING(3, 3),
             {"drag", {2, 3}}, KEPT(size, 0.18F, 0.34F), GLOWING(SPARK), STREAKED(0.08F)),
    .alpha = CURVE(0, 1,  0.6F, 1,  1, 0),
    .color = CURVE(0, 1, 1, 1,  1, 1, 0.6F, 0.3F)};

// The rockets. Each passes its colour on to its stars.
const sup_recipe sup_fireworks = {
    "fireworks",
    SETTINGS(IN_BOX(24, 0, 6), {"rate", {1.5F}}, PREWARMED,
             {"life", {1.3F, 1.8F}}, {"speed", {23, 32}}, {"spread", {40}}, FALLING(9.8F, 9.8F),
             {"drag", {0.25F, 0.25F}}, KEPT(size, 0.55F, 0.55F), FROM_PALETTE, GLOWING(SPARK), STREAKED(0.05F)),
    .color = CURVE(0, 1, 0.22F, 0.16F,  0.15F, 1, 0.25F, 0.16F,  0.2F, 1, 0.62F, 0.2F,  0.42F, 1, 0.72F, 0.28F,
                   0.45F, 0.3F, 1, 0.35F,  0.58F, 0.25F, 1, 0.55F,  0.62F, 0.25F, 0.65F, 1,  0.8F, 0.35F, 0.5F, 1,
                   0.85F, 0.8F, 0.35F, 1,  1, 1, 0.3F, 0.7F),
    EVENTS(TRAILING(ROCKET_TRAIL, .rate = 120, .inherit_velocity = 0.1F),
           AT_DEATH(ROCKET_FLASH, .count = 1, .inherit_color = 0.8F),
           AT_DEATH(INNER_STARS, .count = 50, .inherit_velocity = 0.2F, .inherit_color = 0.3F),
           AT_DEATH(STARS, .count = 110, .inherit_velocity = 0.2F, .inherit_color = 1))};

const sup_recipe sup_rocket_trail = {
    "rocket_trail",
    SETTINGS({"life", {0.3F, 0.9F}}, {"speed", {0, 1.5F}}, {"spread", {360}}, FALLING(3, 3),
             {"drag", {2, 2}}, KEPT(size, 0.25F, 0.5F), GLOWING(SOFT)),
    .alpha = CURVE(0, 1,  0.4F, 0.8F,  1, 0),
    .color = CURVE(0, 1, 0.85F, 0.55F,  1, 1, 0.4F, 0.1F)};

const sup_recipe sup_rocket_flash = {
    "rocket_flash",
    SETTINGS({"life", {0.9F, 0.9F}}, WEIGHTLESS, {"rotation", {0, 360}}, KEPT(size, 26, 30),
             GLOWING(FLARE)),
    .size = CURVE(0, 0.6F,  0.15F, 1),
    .alpha = CURVE(0, 1,  0.15F, 0.5F,  0.45F, 0.15F,  1, 0)};

const sup_recipe sup_inner_stars = {
    "inner_stars",
    SETTINGS({"life", {0.9F, 1.4F}}, {"speed", {7, 9}}, {"spread", {360}}, FALLING(2.5F, 2.5F),
             {"drag", {1.7F, 1.7F}}, KEPT(size, 0.3F, 0.42F), GLOWING(SPARK), STREAKED(0.2F)),
    .alpha = CURVE(0, 1,  0.7F, 1,  1, 0)};

const sup_recipe sup_stars = {
    "stars",
    SETTINGS({"life", {1.4F, 1.9F}}, {"speed", {18, 21}}, {"spread", {360}}, FALLING(3.5F, 3.5F),
             {"drag", {1.7F, 1.7F}}, KEPT(size, 1.3F, 1.7F), GLOWING(STAR)),
    .alpha = CURVE(0, 1,  0.8F, 1,  1, 0),
    EVENTS(TRAILING(STAR_TRAIL, .rate = 12, .inherit_color = 0.92F),
           AT_DEATH(GLITTER, .count = 1, .inherit_velocity = 1, .inherit_color = 0.4F))};

const sup_recipe sup_star_trail = {
    "star_trail",
    SETTINGS({"life", {0.7F, 0.7F}}, FALLING(1, 1), {"drag", {1.7F, 1.7F}}, KEPT(size, 0.36F, 0.36F),
             GLOWING(BAND), {"render.as", {SUP_AS_RIBBON}}),
    .size = CURVE(0, 1,  1, 0.4F),
    .alpha = CURVE(0, 1,  0.4F, 0.7F,  1, 0)};

const sup_recipe sup_glitter = {
    "glitter",
    SETTINGS({"life", {0.3F, 0.8F}}, {"speed", {0, 2}}, {"spread", {360}}, FALLING(3, 3),
             {"drag", {2, 2}}, KEPT(size, 0.9F, 1.5F), GLOWING(STAR)),
    .alpha = CURVE(0, 0,  0.15F, 1,  0.35F, 0.1F,  0.55F, 1,  0.7F, 0.1F,  0.85F, 0.7F,  1, 0)};
