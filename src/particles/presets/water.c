// Rain, spray and the surface of a pond.
#include "particles/presets/recipe.h"

// clang-format off
// Drops fall at a steady 8 m/s, and so end on the level of the origin if nothing stops them sooner.
const sup_recipe sup_rain = {
    "rain",
    SETTINGS(IN_BOX(6, 0, 6), {"shape.center", {0, 4.8F, 0}}, {"rate", {1100}}, PREWARMED,
             {"life", {0.6F, 0.6F}}, {"speed", {8, 8}}, {"direction", {0, -1, 0}}, FALLING(16, 16),
             {"drag", {2, 2}}, BOUNCING(0, 0.5F),
             KEPT(size, 0.01F, 0.022F), KEPT(alpha, 0.4F, 1), BLENDED(DROP), STREAKED(0.06F)),
    .alpha = CURVE(0, 0,  0.25F, 1),
    .color = CURVE(0, 0.75F, 0.85F, 1),
    EVENTS({.when = SUP_WHEN_COLLISION, .kill = true},
           AT_DEATH(SPLASH_RING, .count = 1, .inherit_color = 1),
           AT_DEATH(SPLASH, .count = 2, .inherit_color = 1))};

const sup_recipe sup_splash = {
    "splash",
    SETTINGS({"life", {0.15F, 0.28F}}, {"speed", {0.9F, 1.8F}}, {"spread", {100}}, FALLING(9.8F, 9.8F),
             KEPT(size, 0.014F, 0.024F), BLENDED(DROP), STREAKED(0.025F)),
    .alpha = CURVE(0, 0.9F,  0.6F, 0.7F,  1, 0)};

const sup_recipe sup_splash_ring = {
    "splash_ring",
    SETTINGS({"shape.center", {0, 0.005F, 0}}, {"life", {0.25F, 0.5F}}, WEIGHTLESS,
             KEPT(size, 0.15F, 0.42F), BLENDED(RIPPLE), LYING_FLAT),
    .size = CURVE(0, 0.15F,  0.4F, 0.7F,  1, 1),
    .alpha = CURVE(0, 1,  0.4F, 0.7F,  1, 0)};

const sup_recipe sup_spray = {
    "spray",
    SETTINGS(IN_ROUND(DISC, 0.02F), {"shape.center", {0, 0.02F, 0}}, {"rate", {1500}}, PREWARMED,
             {"life", {1.1F, 1.25F}}, {"speed", {6, 7.6F}}, {"spread", {28}}, {"drag", {0.45F, 0.8F}},
             BOUNCING(0.15F, 0.3F), KEPT(size, 0.006F, 0.022F), KEPT(alpha, 0.5F, 1),
             BLENDED(DROP), STREAKED(0.024F)),
    .alpha = CURVE(0, 1,  0.85F, 0.9F,  1, 0),
    .color = CURVE(0, 0.88F, 0.95F, 1,  1, 0.6F, 0.8F, 1),
    EVENTS({.when = SUP_WHEN_SPEED_ABOVE, .value = 6.2F, // only as they leave the nozzle
            .spawn = {.part = PART(SPRAY_MIST), .rate = 1.2F, .inherit_velocity = 0.9F, .inherit_color = 1}})};

const sup_recipe sup_spray_mist = {
    "spray_mist",
    SETTINGS({"life", {0.9F, 1.3F}}, {"gravity_scale", {0.5F, 0.6F}}, {"drag", {1.2F, 2}},
             BOUNCING(0, 0), {"collide.radius", {0.1F}},
             {"rotation", {0, 360}}, KEPT(size, 1.1F, 1.6F), BLENDED(MIST)),
    .size = CURVE(0, 0.08F,  1, 1),
    .alpha = CURVE(0, 0.25F,  0.35F, 0.12F,  1, 0),
    .color = CURVE(0, 1, 1, 1,  1, 0.75F, 0.87F, 1)};

// Patches of colour, which overlap into the water as they fade in and out.
const sup_recipe sup_water_surface = {
    "water_surface",
    SETTINGS(IN_ROUND(DISC, 2), {"shape.center", {0, 0.01F, 0}}, {"rate", {45}}, PREWARMED,
             {"life", {3, 4}}, {"speed", {0.04F, 0.12F}}, {"direction", {1, 0, 0}}, {"spread", {360}},
             {"planar", {1}}, WEIGHTLESS, {"drag", {0.03F, 0.03F}}, KEPT(size, 2.4F, 2.8F),
             FROM_PALETTE, BLENDED(SOFT), SORTED(BIRTH), LYING_FLAT),
    .alpha = CURVE(0, 0,  0.35F, 0.7F,  0.7F, 0.7F,  1, 0),
    .color = CURVE(0, 0.04F, 0.27F, 0.52F,  1, 0.08F, 0.46F, 0.6F),
    EVENTS(AT_BIRTH(WAVES, .count = 1, .inherit_velocity = -1, .inherit_color = 0.6F),
           TRAILING(RIPPLES, .rate = 0.025F, .inherit_color = 0.4F),
           TRAILING(GLINTS, .rate = 0.2F))};

const sup_recipe sup_waves = {
    "waves",
    SETTINGS({"shape.center", {0, 0.01F, 0}}, {"life", {1.5F, 2}}, WEIGHTLESS,
             {"rotation", {0, 360}}, KEPT(spin, -8, 8), KEPT(size, 1.8F, 2.1F), GLOWING(WAVES), LYING_FLAT),
    .size = CURVE(0, 0.9F,  1, 1),
    .alpha = CURVE(0, 0,  0.5F, 0.26F,  1, 0)};

const sup_recipe sup_ripples = {
    "ripples",
    SETTINGS({"shape.center", {0, 0.02F, 0}}, {"life", {1.6F, 2.4F}}, WEIGHTLESS,
             {"rotation", {0, 360}}, KEPT(size, 0.9F, 1.5F), GLOWING(RIPPLE), LYING_FLAT),
    .size = CURVE(0, 0.05F,  0.35F, 0.5F,  1, 1),
    .alpha = CURVE(0, 0,  0.05F, 1,  0.5F, 0.6F,  1, 0)};

const sup_recipe sup_glints = {
    "glints",
    SETTINGS(IN_ROUND(DISC, 0.3F), {"shape.center", {0, 0.06F, 0}}, {"life", {0.2F, 0.5F}},
             WEIGHTLESS, KEPT(size, 0.1F, 0.3F), GLOWING(STAR)),
    .size = CURVE(0, 0,  0.4F, 1,  1, 0)};
