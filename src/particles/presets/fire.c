// Fire and smoke. What is hot rises by a negative share of gravity, and drag gives it to the wind.
#include "particles/presets/recipe.h"

// clang-format off
const sup_recipe sup_fire = {
    "fire",
    SETTINGS(IN_ROUND(DISC, 0.24F), {"shape.center", {0, 0.16F, 0}}, {"rate", {45}}, PREWARMED,
             {"life", {0.55F, 0.95F}}, {"speed", {0.1F, 0.4F}}, {"spread", {20}},
             {"gravity_scale", {-0.2F, -0.35F}}, {"drag", {0.8F, 1.2F}}, EDDIES(0.2F, 0.6F, 1.2F),
             {"rotation", {-12, 12}}, KEPT(size, 0.42F, 0.62F),
             GLOWING(FLAME), {"render.aspect", {1.3F}}, {"render.frames.rate", {22}}),
    .size = CURVE(0, 0.6F,  0.3F, 1,  1, 0.45F),
    .alpha = CURVE(0, 0,  0.15F, 0.8F,  0.55F, 0.6F,  1, 0),
    .color = CURVE(0, 1, 0.62F, 0.25F,  0.4F, 1, 0.45F, 0.1F,  1, 0.85F, 0.18F, 0.03F),
    EVENTS(TRAILING(FIRE_SMOKE, .rate = 0.25F, .inherit_velocity = 0.6F),
           TRAILING(FIRE_GLOW, .rate = 0.25F, .inherit_color = 1),
           TRAILING(EMBERS, .rate = 0.4F, .inherit_velocity = 1, .inherit_color = 1))};

const sup_recipe sup_embers = {
    "embers",
    SETTINGS({"life", {0.7F, 2}}, {"speed", {0.3F, 1.4F}}, {"spread", {80}},
             {"gravity_scale", {-0.08F, -0.18F}}, {"drag", {1, 2}}, EDDIES(0.6F, 0.7F, 0.8F),
             KEPT(size, 0.012F, 0.024F), GLOWING(SPARK), STREAKED(0.025F)),
    .alpha = CURVE(0, 1,  0.4F, 1,  0.55F, 0.5F,  0.7F, 1,  1, 0)};

const sup_recipe sup_fire_smoke = {
    "fire_smoke",
    SETTINGS({"shape.center", {0, 0.3F, 0}}, {"life", {1.6F, 2.4F}},
             {"gravity_scale", {-0.1F, -0.14F}}, {"drag", {1.3F, 1.6F}}, EDDIES(0.18F, 1, 0.4F),
             {"rotation", {0, 360}}, KEPT(spin, -40, 40), KEPT(size, 0.9F, 1.3F),
             BLENDED(SMOKE), SORTED(BIRTH)),
    .size = CURVE(0, 0.35F,  1, 1),
    .alpha = CURVE(0, 0,  0.35F, 0.25F,  1, 0),
    .color = CURVE(0, 0.5F, 0.3F, 0.18F,  0.35F, 0.33F, 0.31F, 0.3F,  1, 0.42F, 0.42F, 0.43F)};

const sup_recipe sup_fire_glow = {
    "fire_glow",
    SETTINGS({"life", {0.5F, 0.8F}}, WEIGHTLESS, KEPT(size, 1.1F, 1.6F), GLOWING(SOFT)),
    .alpha = CURVE(0, 0,  0.4F, 0.06F,  1, 0)};

const sup_recipe sup_smoke = {
    "smoke",
    SETTINGS(IN_ROUND(DISC, 0.12F), {"shape.center", {0, 0.15F, 0}}, {"rate", {20}}, PREWARMED,
             {"life", {3.5F, 5}}, {"speed", {0.8F, 1.2F}}, {"spread", {22}},
             {"gravity_scale", {-0.05F, -0.08F}}, {"drag", {0.7F, 0.9F}}, EDDIES(0.16F, 1.6F, 0.25F),
             {"rotation", {-40, 40}}, KEPT(spin, -18, 18), KEPT(size, 1.7F, 2.5F),
             BLENDED(SMOKE), SORTED(DEPTH)),
    .size = CURVE(0, 0.17F,  0.3F, 0.5F,  1, 1),
    .alpha = CURVE(0, 0,  0.04F, 0.85F,  0.4F, 0.5F,  1, 0),
    .color = CURVE(0, 0.4F, 0.39F, 0.38F,  1, 0.68F, 0.68F, 0.7F)};
