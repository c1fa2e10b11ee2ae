// Rain, spray and the surface of a pond.
#include "particles/presets/recipe.h"

// clang-format off
const sup_recipe sup_rain = {
    "rain",
    SETTINGS(IN_BOX(8, 0, 8), {"shape.center", {0, 6, 0}}, {"rate", {1200}}, PREWARMED,
             {"life", {0.8F, 0.8F}}, {"speed", {7.5F, 9}}, {"direction", {0, -1, 0}},
             {"drag", {1.1F, 1.3F}}, BOUNCING(0, 0.5F),
             KEPT(size, 0.008F, 0.016F), KEPT(alpha, 0.35F, 0.8F), BLENDED(DROP), STREAKED(0.04F)),
    .alpha = CURVE(0, 0,  0.15F, 1,  0.9F, 1,  1, 0),
    .color = CURVE(0, 0.75F, 0.84F, 0.95F),
    EVENTS({.when = SUP_WHEN_COLLISION, .spawn = {.part = PART(SPLASH_RING), .count = 1, .inherit_color = 1}},
           {.when = SUP_WHEN_COLLISION, .kill = true, .spawn = {.part = PART(SPLASH), .count = 2, .inherit_color = 1}})};

const sup_recipe sup_splash = {
    "splash",
    SETTINGS({"life", {0.15F, 0.28F}}, {"speed", {0.8F, 1.6F}}, {"spread", {100}},
             KEPT(size, 0.01F, 0.018F), BLENDED(DROP), STREAKED(0.02F)),
    .alpha = CURVE(0, 0.9F,  0.6F, 0.7F,  1, 0)};

const sup_recipe sup_splash_ring = {
    "splash_ring",
    SETTINGS({"shape.center", {0, 0.005F, 0}}, {"life", {0.25F, 0.4F}}, WEIGHTLESS,
             KEPT(size, 0.14F, 0.28F), BLENDED(RIPPLE), LYING_FLAT),
    .size = CURVE(0, 0.15F,  0.4F, 0.7F,  1, 1),
    .alpha = CURVE(0, 0.8F,  1, 0)};

const sup_recipe sup_spray = {
    "spray",
    SETTINGS(IN_ROUND(DISC, 0.02F), {"shape.center", {0, 0.02F, 0}}, {"rate", {700}}, PREWARMED,
             {"life", {1.1F, 1.35F}}, {"speed", {5, 7}}, {"spread", {24}}, {"drag", {0.2F, 0.6F}},
             BOUNCING(0.15F, 0.3F), KEPT(size, 0.01F, 0.028F), KEPT(alpha, 0.5F, 0.95F),
             BLENDED(DROP), STREAKED(0.022F)),
    .alpha = CURVE(0, 1,  0.85F, 0.9F,  1, 0),
    .color = CURVE(0, 0.92F, 0.97F, 1,  1, 0.62F, 0.8F, 1),
    EVENTS(TRAILING(SPRAY_MIST, .rate = 0.08F, .inherit_velocity = 0.6F, .inherit_color = 1))};

const sup_recipe sup_spray_mist = {
    "spray_mist",
    SETTINGS({"life", {0.6F, 1.1F}}, {"gravity_scale", {0.2F, 0.2F}}, {"drag", {3, 4}},
             BOUNCING(0, 0), {"collide.radius", {0.1F}},
             {"rotation", {0, 360}}, KEPT(size, 0.6F, 1), BLENDED(MIST)),
    .size = CURVE(0, 0.25F,  1, 1),
    .alpha = CURVE(0, 0,  0.2F, 0.2F,  1, 0)};

// The ripples. Each lays a patch of waves under it, and those overlap into the water.
const sup_recipe sup_water_surface = {
    "water_surface",
    SETTINGS(IN_ROUND(DISC, 2), {"shape.center", {0, 0.03F, 0}}, {"rate", {9}}, PREWARMED,
             {"life", {1.8F, 2.8F}}, WEIGHTLESS, {"drag", {0.03F, 0.03F}}, {"rotation", {0, 360}},
             KEPT(size, 0.8F, 1.6F), BLENDED(RIPPLE), LYING_FLAT),
    .size = CURVE(0, 0.05F,  0.35F, 0.5F,  1, 1),
    .alpha = CURVE(0, 0,  0.05F, 0.9F,  0.5F, 0.45F,  1, 0),
    .color = CURVE(0, 0.72F, 0.92F, 1),
    EVENTS(AT_BIRTH(WAVES, .count = 2, .inherit_color = 1),
           TRAILING(GLINTS, .rate = 2.5F))};

const sup_recipe sup_waves = {
    "waves",
    SETTINGS(IN_ROUND(DISC, 0.4F), {"shape.center", {0, -0.02F, 0}}, {"life", {3, 4}},
             {"speed", {0.03F, 0.1F}}, {"direction", {1, 0, 0}}, {"spread", {360}}, {"planar", {1}},
             WEIGHTLESS, {"drag", {0.03F, 0.03F}}, {"rotation", {0, 360}}, KEPT(spin, -5, 5),
             KEPT(size, 2, 2.8F), BLENDED(WAVES), SORTED(BIRTH), LYING_FLAT),
    .alpha = CURVE(0, 0,  0.35F, 0.7F,  0.7F, 0.7F,  1, 0),
    .color = CURVE(0, 0.3F, 0.68F, 0.85F)};

const sup_recipe sup_glints = {
    "glints",
    SETTINGS(IN_ROUND(DISC, 0.45F), {"shape.center", {0, 0.03F, 0}}, {"life", {0.2F, 0.5F}},
             WEIGHTLESS, KEPT(size, 0.08F, 0.22F), GLOWING(STAR)),
    .size = CURVE(0, 0,  0.4F, 1,  1, 0)};
