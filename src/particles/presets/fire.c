// Fire and smoke. What is hot rises, and drag gives it to the wind.
#include "particles/presets/recipe.h"

// clang-format off
const sup_recipe sup_fire = {
    "fire",
    SETTINGS(IN_ROUND(DISC, 0.32F), {"shape.center", {0, 0.22F, 0}}, {"rate", {56}}, PREWARMED,
             {"life", {0.5F, 1}}, {"speed", {0.1F, 0.5F}}, {"spread", {20}}, RISING(2.2F, 4.6F),
             {"drag", {0.8F, 1.2F}}, {"radial_acceleration", {-0.8F, -0.5F}}, EDDIES(0.16F, 0.6F, 1.2F),
             {"rotation", {-10, 10}}, KEPT(size, 0.42F, 0.68F),
             GLOWING(FLAME), {"render.aspect", {1.5F}}, {"render.frames.rate", {22}}),
    .size = CURVE(0, 0.7F,  0.3F, 1,  1, 0.45F),
    .alpha = CURVE(0, 0,  0.12F, 0.4F,  0.6F, 0.55F,  0.85F, 0.4F,  1, 0),
    .color = CURVE(0, 1, 0.5F, 0.24F,  0.4F, 1, 0.42F, 0.1F,  1, 1, 0.28F, 0.03F),
    EVENTS(TRAILING(FIRE_SMOKE, .rate = 0.4F, .inherit_velocity = 0.25F),
           TRAILING(FIRE_GLOW, .rate = 0.4F, .inherit_color = 1),
           TRAILING(EMBERS, .rate = 0.8F, .inherit_velocity = 0.8F, .inherit_color = 0.85F))};

const sup_recipe sup_embers = {
    "embers",
    SETTINGS({"life", {0.5F, 1.3F}}, {"speed", {0.3F, 1.2F}}, {"spread", {110}}, RISING(0.6F, 1.6F),
             {"drag", {1.5F, 2.5F}}, EDDIES(0.5F, 0.7F, 0.8F),
             KEPT(size, 0.014F, 0.028F), GLOWING(SPARK), STREAKED(0.03F)),
    .alpha = CURVE(0, 1,  0.4F, 1,  0.55F, 0.6F,  0.7F, 1,  1, 0)};

const sup_recipe sup_fire_smoke = {
    "fire_smoke",
    SETTINGS({"shape.center", {0, 0.35F, 0}}, {"life", {1, 1.5F}}, RISING(0.8F, 1.2F),
             {"drag", {1.3F, 1.6F}}, EDDIES(0.18F, 1, 0.4F),
             {"rotation", {0, 360}}, KEPT(spin, -40, 40), KEPT(size, 0.8F, 1.2F),
             BLENDED(SMOKE), SORTED(BIRTH)),
    .size = CURVE(0, 0.4F,  1, 1),
    .alpha = CURVE(0, 0,  0.45F, 0.14F,  1, 0),
    .color = CURVE(0, 0.45F, 0.36F, 0.3F,  0.4F, 0.4F, 0.38F, 0.37F,  1, 0.46F, 0.46F, 0.47F)};

const sup_recipe sup_fire_glow = {
    "fire_glow",
    SETTINGS({"life", {0.5F, 0.8F}}, WEIGHTLESS, KEPT(size, 1.2F, 1.7F), GLOWING(SOFT)),
    .alpha = CURVE(0, 0,  0.4F, 0.045F,  1, 0)};

const sup_recipe sup_smoke = {
    "smoke",
    SETTINGS(IN_ROUND(DISC, 0.12F), {"shape.center", {0, 0.15F, 0}}, {"rate", {18}}, PREWARMED,
             {"life", {3.2F, 4.6F}}, {"speed", {0.9F, 1.5F}}, {"spread", {44}}, RISING(0.4F, 0.7F),
             {"drag", {0.6F, 0.8F}}, EDDIES(0.3F, 2.2F, 0.2F),
             {"rotation", {-30, 30}}, KEPT(spin, -16, 16), KEPT(size, 1.5F, 2.5F),
             {"color.start.min", {0.7F, 0.7F, 0.7F}}, {"color.end.min", {0.7F, 0.7F, 0.7F}},
             {"color.linked", {1}}, BLENDED(SMOKE), SORTED(DEPTH)),
    .size = CURVE(0, 0.18F,  0.3F, 0.55F,  1, 1),
    .alpha = CURVE(0, 0,  0.04F, 0.95F,  0.45F, 0.75F,  1, 0),
    .color = CURVE(0, 0.56F, 0.55F, 0.54F,  1, 0.86F, 0.86F, 0.88F)};
