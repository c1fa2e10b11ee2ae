// A preset is a recipe: the rows of the table of parameters that it changes, and its curves, burst
// and events. Effects stand on the origin, with +Y up, at their real size.
#ifndef SUP_PARTICLES_PRESETS_RECIPE_H
#define SUP_PARTICLES_PRESETS_RECIPE_H

#include <math.h>
#include <supple/emitter.h>

typedef struct sup_setting {
    const char *param;
    float value[3];
} sup_setting;

typedef struct sup_recipe {
    const char *name;
    const sup_setting *settings;
    uint32_t setting_count;
    struct {
        const float *values;
        uint32_t count; // of floats
    } size, alpha, color;
    const sup_particle_event *events;
    uint32_t event_count;
    sup_burst burst;
} sup_recipe;

enum {
    SUP_PART_EMBERS = SUP_PRESET_FIRST_PART,
    SUP_PART_FIRE_SMOKE,
    SUP_PART_FIRE_GLOW,
    SUP_PART_BLAST_SMOKE,
    SUP_PART_BLAST_FLASH,
    SUP_PART_BLAST_SPARKS,
    SUP_PART_BLAST_DUST,
    SUP_PART_FLASH_RING,
    SUP_PART_FLASH_GLARE,
    SUP_PART_FLASH_RAYS,
    SUP_PART_SPARK_SPLINTERS,
    SUP_PART_SPARK_GLOW,
    SUP_PART_METEOR_TAIL,
    SUP_PART_METEOR_FLAMES,
    SUP_PART_METEOR_SPARKS,
    SUP_PART_ROCKET_TRAIL,
    SUP_PART_ROCKET_FLASH,
    SUP_PART_INNER_STARS,
    SUP_PART_STARS,
    SUP_PART_STAR_TRAIL,
    SUP_PART_GLITTER,
    SUP_PART_SPINDRIFT,
    SUP_PART_SPLASH,
    SUP_PART_SPLASH_RING,
    SUP_PART_SPRAY_MIST,
    SUP_PART_WAVES,
    SUP_PART_RIPPLES,
    SUP_PART_GLINTS,
    SUP_PART_END
};

extern const sup_recipe sup_fire, sup_embers, sup_fire_smoke, sup_fire_glow, sup_smoke;
extern const sup_recipe sup_explosion, sup_blast_smoke, sup_blast_flash, sup_blast_sparks,
    sup_blast_dust, sup_flash, sup_flash_ring, sup_flash_glare, sup_flash_rays;
extern const sup_recipe sup_sparks, sup_spark_splinters, sup_spark_glow, sup_meteors,
    sup_meteor_tail, sup_meteor_flames, sup_meteor_sparks, sup_fireworks, sup_rocket_trail,
    sup_rocket_flash, sup_inner_stars, sup_stars, sup_star_trail, sup_glitter;
extern const sup_recipe sup_snow, sup_blizzard, sup_spindrift, sup_cloud, sup_fog, sup_leaves;
extern const sup_recipe sup_rain, sup_splash, sup_splash_ring, sup_spray, sup_spray_mist,
    sup_water_surface, sup_waves, sup_ripples, sup_glints;

// Shorthand for recipes. A sprite that is a sheet gets its frames, of which each particle keeps
// one.
// clang-format off
#define COUNTED(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__}) / sizeof(type)
#define SETTINGS(...) .settings = COUNTED(sup_setting, __VA_ARGS__)
#define EVENTS(...) .events = COUNTED(sup_particle_event, __VA_ARGS__)
#define CURVE(...) {COUNTED(float, __VA_ARGS__)}

#define IN_BOX(x, y, z) {"shape.kind", {SUP_SHAPE_BOX}}, {"shape.size", {x, y, z}}
#define IN_ROUND(kind, radius) {"shape.kind", {SUP_SHAPE_##kind}}, {"shape.radius", {radius}}
#define PREWARMED {"prewarm", {INFINITY}}
// A gravity of their own, in m/s^2. Unlike the world's it follows their scale, so they keep their shape.
#define PULLED(up, min, max) \
    {"has_gravity", {1}}, {"gravity", {0, (up) * (max), 0}}, {"gravity_scale", {(min) / (float)(max), 1}}
#define RISING(min, max) PULLED(1, min, max)
#define FALLING(min, max) PULLED(-1, min, max)
#define WEIGHTLESS {"has_gravity", {1}}, {"gravity", {0, 0, 0}}
#define EDDIES(strength, size, rate) \
    {"turbulence.strength", {strength}}, {"turbulence.size", {size}}, {"turbulence.rate", {rate}}
#define BOUNCING(restitution, friction) \
    {"collide.enabled", {1}}, {"collide.restitution", {restitution}}, {"collide.friction", {friction}}
// Each particle keeps what it draws, which the recipe's curve then multiplies.
#define KEPT(param, min, max) {#param ".start", {min, max}}, {#param ".end", {min, max}}, {#param ".linked", {1}}
#define BLENDED(name) {"render.sprite", {SUP_SPRITE_##name}}
#define GLOWING(name) BLENDED(name), {"render.blend", {SUP_BLEND_ADD}}
#define SORTED(order) {"render.sort", {SUP_ORDER_##order}}
#define STREAKED(seconds) {"render.as", {SUP_AS_STREAK}}, {"render.stretch", {seconds}}
#define LYING_FLAT {"render.flat", {1}}, {"axis", {0, 1, 0}}
#define FROM_PALETTE {"color.pick", {1}}

// Events. What follows the part and its count or rate are other fields of `spawn`.
#define AT_BIRTH(part_of, ...) {.when = SUP_WHEN_AGE, .spawn = {.part = PART(part_of), __VA_ARGS__}}
#define AT_DEATH(part_of, ...) {.when = SUP_WHEN_DEATH, .spawn = {.part = PART(part_of), __VA_ARGS__}}
#define TRAILING(part_of, ...) AT_DEATH(part_of, __VA_ARGS__)
#define PART(name) (sup_emitter_preset)SUP_PART_##name
// clang-format on

#endif
