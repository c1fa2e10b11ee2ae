// Explosions and flashes, which go off once.
#include "particles/presets/recipe.h"

// clang-format off
// The fireball. Each flame has a puff of smoke just inside it, which is left when it burns out.
const sup_recipe sup_explosion = {
    "explosion",
    SETTINGS(IN_ROUND(SPHERE, 0.3F), {"shape.center", {0, 0.6F, 0}},
             {"life", {0.6F, 1.4F}}, {"speed", {2, 10}}, {"spread", {180}}, RISING(1.5F, 3.5F),
             {"drag", {4.5F, 4.5F}}, {"rotation", {0, 360}}, KEPT(spin, -50, 50),
             KEPT(size, 1.8F, 2.8F), GLOWING(SMOKE)),
    .size = CURVE(0, 0.35F,  0.15F, 0.8F,  1, 1),
    .alpha = CURVE(0, 0.9F,  0.5F, 0.8F,  1, 0),
    .color = CURVE(0, 1, 0.75F, 0.4F,  0.12F, 1, 0.5F, 0.16F,  0.55F, 1, 0.38F, 0.06F,  1, 0.9F, 0.16F, 0.02F),
    EVENTS(AT_BIRTH(BLAST_DUST, .count = 2),
           AT_BIRTH(BLAST_SMOKE, .count = 1, .inherit_velocity = 1),
           AT_BIRTH(BLAST_FLASH, .count = 1, .inherit_color = 1),
           AT_BIRTH(BLAST_SPARKS, .count = 2, .inherit_color = 1)),
    .burst = {0, 60, 0}};

const sup_recipe sup_blast_smoke = {
    "blast_smoke",
    SETTINGS({"life", {2, 3.6F}}, RISING(1, 3), {"drag", {4.5F, 4.5F}}, EDDIES(0.25F, 2, 0.3F),
             {"rotation", {-35, 35}}, KEPT(spin, -14, 14), KEPT(size, 2.3F, 3.4F),
             BLENDED(SMOKE), SORTED(DEPTH)),
    .size = CURVE(0, 0.2F,  0.06F, 0.6F,  0.25F, 0.8F,  1, 1),
    .alpha = CURVE(0, 0,  0.1F, 0.65F,  0.25F, 0.9F,  0.55F, 0.7F,  1, 0),
    .color = CURVE(0, 0.3F, 0.2F, 0.15F,  0.2F, 0.2F, 0.17F, 0.16F,  0.5F, 0.42F, 0.4F, 0.39F,
                   1, 0.6F, 0.59F, 0.59F)};

const sup_recipe sup_blast_flash = {
    "blast_flash",
    SETTINGS({"life", {0.06F, 0.3F}}, WEIGHTLESS, {"rotation", {0, 360}}, KEPT(size, 4, 8),
             GLOWING(FLARE)),
    .size = CURVE(0, 0.7F,  1, 1),
    .alpha = CURVE(0, 0.14F,  1, 0)};

const sup_recipe sup_blast_sparks = {
    "blast_sparks",
    SETTINGS({"life", {0.5F, 1.4F}}, {"speed", {9, 20}}, {"spread", {165}}, FALLING(5, 5),
             {"drag", {2.8F, 3.6F}}, BOUNCING(0.3F, 0.5F),
             KEPT(size, 0.03F, 0.07F), GLOWING(SPARK), STREAKED(0.08F)),
    .alpha = CURVE(0, 1,  0.7F, 1,  1, 0),
    .color = CURVE(0, 1, 1, 1,  1, 1, 0.7F, 0.5F)};

// The shock wave, as the ring of dust that it drives along the ground.
const sup_recipe sup_blast_dust = {
    "blast_dust",
    SETTINGS({"shape.center", {0, -0.35F, 0}}, {"life", {0.9F, 1.7F}}, {"speed", {10, 14}},
             {"direction", {1, 0, 0}}, {"spread", {360}}, {"planar", {1}}, {"axis", {0, 1, 0}},
             WEIGHTLESS, {"drag", {4, 4.4F}}, KEPT(size, 1.6F, 2.2F), {"render.aspect", {0.6F}},
             BLENDED(SMOKE), SORTED(DEPTH)),
    .size = CURVE(0, 0.2F,  0.25F, 0.7F,  1, 1),
    .alpha = CURVE(0, 0,  0.08F, 0.3F,  1, 0),
    .color = CURVE(0, 0.9F, 0.75F, 0.55F,  0.3F, 0.62F, 0.55F, 0.48F,  1, 0.55F, 0.52F, 0.49F)};

const sup_recipe sup_flash = {
    "flash",
    SETTINGS({"shape.center", {0, 1, 0}}, {"life", {0.4F, 0.55F}}, WEIGHTLESS,
             {"rotation", {0, 360}}, KEPT(spin, -30, 30), KEPT(size, 2.2F, 2.6F), GLOWING(FLARE)),
    .size = CURVE(0, 0.5F,  0.1F, 1,  0.5F, 0.7F,  1, 0.15F),
    .alpha = CURVE(0, 1,  0.6F, 0.8F,  1, 0),
    .color = CURVE(0, 1, 0.8F, 0.5F,  1, 1, 0.6F, 0.25F),
    EVENTS(AT_BIRTH(FLASH_RING, .count = 1, .inherit_color = 1),
           AT_BIRTH(FLASH_GLARE, .count = 1, .inherit_color = 0.7F),
           AT_BIRTH(FLASH_RAYS, .count = 28, .inherit_color = 1)),
    .burst = {0, 2, 0}};

const sup_recipe sup_flash_ring = {
    "flash_ring",
    SETTINGS({"life", {0.3F, 0.4F}}, WEIGHTLESS, {"rotation", {0, 360}}, KEPT(size, 1.8F, 2.2F),
             GLOWING(RING)),
    .size = CURVE(0, 0.25F,  0.2F, 0.65F,  0.5F, 0.88F,  1, 1),
    .alpha = CURVE(0, 0,  0.25F, 0.3F,  0.55F, 0.16F,  1, 0)};

// The level streak that a lens makes.
const sup_recipe sup_flash_glare = {
    "flash_glare",
    SETTINGS({"life", {0.3F, 0.45F}}, WEIGHTLESS, KEPT(size, 2.6F, 3), {"render.aspect", {0.06F}},
             GLOWING(SOFT)),
    .size = CURVE(0, 0.5F,  0.12F, 1,  1, 0.3F),
    .alpha = CURVE(0, 0.6F,  1, 0)};

const sup_recipe sup_flash_rays = {
    "flash_rays",
    SETTINGS({"life", {0.3F, 0.9F}}, {"speed", {3, 7}}, {"spread", {360}}, WEIGHTLESS,
             {"drag", {6, 6}}, KEPT(size, 0.012F, 0.03F), GLOWING(SPARK), STREAKED(0.12F)),
    .alpha = CURVE(0, 1,  0.6F, 1,  1, 0)};
