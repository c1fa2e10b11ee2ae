// Explosions and flashes, which go off once.
#include "particles/presets/recipe.h"

// clang-format off
// The fireball, which cools into its own smoke.
const sup_recipe sup_explosion = {
    "explosion",
    SETTINGS(IN_ROUND(SPHERE, 0.3F), {"shape.center", {0, 0.6F, 0}},
             {"life", {2, 3.4F}}, {"speed", {2, 9}}, {"spread", {190}},
             {"gravity_scale", {-0.15F, -0.45F}}, {"drag", {4, 5}}, EDDIES(0.25F, 2, 0.3F),
             {"rotation", {-50, 50}}, KEPT(spin, -20, 20), KEPT(size, 2, 3),
             BLENDED(SMOKE), SORTED(DEPTH)),
    .size = CURVE(0, 0.2F,  0.06F, 0.62F,  0.25F, 0.8F,  1, 1),
    .alpha = CURVE(0, 1,  0.45F, 0.85F,  1, 0),
    .color = CURVE(0, 1, 0.95F, 0.7F,  0.06F, 1, 0.6F, 0.15F,  0.15F, 0.7F, 0.22F, 0.06F,
                   0.28F, 0.24F, 0.2F, 0.19F,  1, 0.42F, 0.41F, 0.41F),
    EVENTS(AT_BIRTH(BLAST_DUST, .count = 1),
           AT_BIRTH(BLAST_FLAMES, .count = 1, .inherit_velocity = 0.85F, .inherit_color = 1),
           AT_BIRTH(BLAST_FLASH, .count = 1, .inherit_color = 1),
           AT_BIRTH(BLAST_SPARKS, .count = 3, .inherit_color = 1)),
    .burst = {0, 40, 0}};

const sup_recipe sup_blast_flames = {
    "blast_flames",
    SETTINGS({"life", {0.35F, 0.9F}}, {"gravity_scale", {-0.3F, -0.5F}}, {"drag", {4, 5}},
             {"rotation", {0, 360}}, KEPT(spin, -60, 60), KEPT(size, 1.3F, 2), GLOWING(SMOKE)),
    .size = CURVE(0, 0.3F,  0.2F, 0.85F,  1, 1),
    .alpha = CURVE(0, 0.7F,  0.4F, 0.5F,  1, 0),
    .color = CURVE(0, 1, 0.85F, 0.6F,  0.35F, 1, 0.55F, 0.18F,  1, 0.8F, 0.18F, 0.04F)};

const sup_recipe sup_blast_flash = {
    "blast_flash",
    SETTINGS({"life", {0.06F, 0.2F}}, WEIGHTLESS, {"rotation", {0, 360}}, KEPT(size, 3, 7),
             GLOWING(FLARE)),
    .size = CURVE(0, 0.6F,  1, 1),
    .alpha = CURVE(0, 0.15F,  1, 0)};

const sup_recipe sup_blast_sparks = {
    "blast_sparks",
    SETTINGS({"life", {0.5F, 1.5F}}, {"speed", {6, 16}}, {"spread", {165}},
             {"gravity_scale", {0.6F, 0.6F}}, {"drag", {1.8F, 2.8F}}, BOUNCING(0.3F, 0.5F),
             KEPT(size, 0.03F, 0.06F), GLOWING(SPARK), STREAKED(0.05F)),
    .alpha = CURVE(0, 1,  0.7F, 1,  1, 0),
    .color = CURVE(0, 1, 0.95F, 0.8F,  0.4F, 1, 0.65F, 0.25F,  1, 1, 0.3F, 0.08F)};

// The shock wave, as the ring of dust that it drives along the ground.
const sup_recipe sup_blast_dust = {
    "blast_dust",
    SETTINGS({"shape.center", {0, -0.35F, 0}}, {"life", {1, 1.8F}}, {"speed", {10, 12}},
             {"direction", {1, 0, 0}}, {"spread", {360}}, {"planar", {1}}, {"axis", {0, 1, 0}},
             WEIGHTLESS, {"drag", {3.6F, 4}}, KEPT(size, 1.3F, 1.9F), BLENDED(SMOKE), SORTED(DEPTH)),
    .size = CURVE(0, 0.2F,  0.25F, 0.7F,  1, 1),
    .alpha = CURVE(0, 0,  0.08F, 0.45F,  1, 0),
    .color = CURVE(0, 1, 0.75F, 0.45F,  0.3F, 0.55F, 0.48F, 0.42F,  1, 0.5F, 0.47F, 0.44F)};

const sup_recipe sup_flash = {
    "flash",
    SETTINGS({"shape.center", {0, 1, 0}}, {"life", {0.35F, 0.5F}}, WEIGHTLESS,
             {"rotation", {0, 360}}, KEPT(spin, -30, 30), KEPT(size, 2, 2.4F), GLOWING(FLARE)),
    .size = CURVE(0, 0.4F,  0.12F, 1,  1, 0.6F),
    .alpha = CURVE(0, 1,  0.25F, 0.9F,  1, 0),
    .color = CURVE(0, 1, 0.92F, 0.75F,  1, 1, 0.65F, 0.3F),
    EVENTS(AT_BIRTH(FLASH_RING, .count = 1, .inherit_color = 1),
           AT_BIRTH(FLASH_RAYS, .count = 14, .inherit_color = 1)),
    .burst = {0, 2, 0}};

const sup_recipe sup_flash_ring = {
    "flash_ring",
    SETTINGS({"life", {0.35F, 0.45F}}, WEIGHTLESS, {"rotation", {0, 360}}, KEPT(size, 1.6F, 2),
             GLOWING(RING)),
    .size = CURVE(0, 0.1F,  0.2F, 0.55F,  0.5F, 0.85F,  1, 1),
    .alpha = CURVE(0, 0.5F,  0.5F, 0.15F,  1, 0)};

const sup_recipe sup_flash_rays = {
    "flash_rays",
    SETTINGS({"life", {0.3F, 0.8F}}, {"speed", {3, 7}}, {"spread", {360}}, WEIGHTLESS,
             {"drag", {6, 6}}, KEPT(size, 0.02F, 0.04F), GLOWING(SPARK), STREAKED(0.09F)),
    .alpha = CURVE(0, 1,  0.6F, 1,  1, 0)};
