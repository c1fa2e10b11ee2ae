#include "core/error.h"
#include "particles/params.h"
#include "particles/presets/recipe.h"

static const sup_recipe *const effect_recipes[] = {
    [SUP_PRESET_SPRAY] = &sup_spray,
    [SUP_PRESET_BLIZZARD] = &sup_blizzard,
    [SUP_PRESET_CLOUD] = &sup_cloud,
    [SUP_PRESET_EXPLOSION] = &sup_explosion,
    [SUP_PRESET_FIRE] = &sup_fire,
    [SUP_PRESET_SMOKE] = &sup_smoke,
    [SUP_PRESET_FOG] = &sup_fog,
    [SUP_PRESET_SNOW] = &sup_snow,
    [SUP_PRESET_RAIN] = &sup_rain,
    [SUP_PRESET_LEAVES] = &sup_leaves,
    [SUP_PRESET_FLASH] = &sup_flash,
    [SUP_PRESET_SPARKS] = &sup_sparks,
    [SUP_PRESET_METEORS] = &sup_meteors,
    [SUP_PRESET_WATER_SURFACE] = &sup_water_surface,
    [SUP_PRESET_FIREWORKS] = &sup_fireworks,
};

#define PLACE_OF(name) [SUP_PART_##name - SUP_PRESET_FIRST_PART]

static const sup_recipe *const part_recipes[SUP_PART_END - SUP_PRESET_FIRST_PART] = {
    // clang-format off
    PLACE_OF(EMBERS) = &sup_embers,
    PLACE_OF(FIRE_SMOKE) = &sup_fire_smoke,
    PLACE_OF(FIRE_GLOW) = &sup_fire_glow,
    PLACE_OF(BLAST_SMOKE) = &sup_blast_smoke,
    PLACE_OF(BLAST_FLASH) = &sup_blast_flash,
    PLACE_OF(BLAST_SPARKS) = &sup_blast_sparks,
    PLACE_OF(BLAST_DUST) = &sup_blast_dust,
    PLACE_OF(FLASH_RING) = &sup_flash_ring,
    PLACE_OF(FLASH_GLARE) = &sup_flash_glare,
    PLACE_OF(FLASH_RAYS) = &sup_flash_rays,
    PLACE_OF(SPARK_SPLINTERS) = &sup_spark_splinters,
    PLACE_OF(SPARK_GLOW) = &sup_spark_glow,
    PLACE_OF(METEOR_TAIL) = &sup_meteor_tail,
    PLACE_OF(METEOR_FLAMES) = &sup_meteor_flames,
    PLACE_OF(METEOR_SPARKS) = &sup_meteor_sparks,
    PLACE_OF(ROCKET_TRAIL) = &sup_rocket_trail,
    PLACE_OF(ROCKET_FLASH) = &sup_rocket_flash,
    PLACE_OF(INNER_STARS) = &sup_inner_stars,
    PLACE_OF(STARS) = &sup_stars,
    PLACE_OF(STAR_TRAIL) = &sup_star_trail,
    PLACE_OF(GLITTER) = &sup_glitter,
    PLACE_OF(SPINDRIFT) = &sup_spindrift,
    PLACE_OF(SPLASH) = &sup_splash,
    PLACE_OF(SPLASH_RING) = &sup_splash_ring,
    PLACE_OF(SPRAY_MIST) = &sup_spray_mist,
    PLACE_OF(WAVES) = &sup_waves,
    PLACE_OF(RIPPLES) = &sup_ripples,
    PLACE_OF(GLINTS) = &sup_glints,
    // clang-format on
};

static const sup_recipe *recipe_of(sup_emitter_preset preset) {
    uint32_t index = (uint32_t)preset;
    if (index < sizeof effect_recipes / sizeof(const sup_recipe *))
        return effect_recipes[index];
    if (index >= SUP_PRESET_FIRST_PART && index < SUP_PART_END)
        return part_recipes[index - SUP_PRESET_FIRST_PART];
    return NULL;
}

const char *sup_emitter_preset_name(sup_emitter_preset preset) {
    const sup_recipe *recipe = recipe_of(preset);
    return recipe ? recipe->name : NULL;
}

static void follow_recipe(const sup_recipe *recipe, sup_emitter_def *def) {
    for (uint32_t i = 0; i < recipe->setting_count; i++)
        sup_param_write(sup_def_find(&sup_emitter_table, recipe->settings[i].param), def,
                        recipe->settings[i].value);
    def->size.curve = recipe->size.values;
    def->size.point_count = recipe->size.count / 2;
    def->alpha.curve = recipe->alpha.values;
    def->alpha.point_count = recipe->alpha.count / 2;
    def->color.curve = recipe->color.values;
    def->color.point_count = recipe->color.count / 4;
    def->events = recipe->events;
    def->event_count = recipe->event_count;
    def->bursts = recipe->burst.count ? &recipe->burst : NULL;
    def->burst_count = recipe->burst.count ? 1 : 0;
    def->render.frames.columns = def->render.frames.rows = sup_sprite_columns(def->render.sprite);
    def->render.frames.random = def->render.frames.columns > 1;
}

sup_status sup_emitter_def_preset(sup_emitter_def *def, sup_emitter_preset preset,
                                  sup_error *error) {
    sup_emitter_def whole;
    SUP_TRY(sup_def_widen(&sup_emitter_table, def, &whole, error));
    const sup_recipe *recipe = recipe_of(preset);
    if (!recipe)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                        "preset is %u; expected one that sup_emitter_preset_name() names",
                        (uint32_t)preset);
    follow_recipe(recipe, &whole);
    sup_write_sized(def, &whole);
    return SUP_OK;
}
