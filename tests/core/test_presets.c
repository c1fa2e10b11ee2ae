// The presets, each played with its parts.
#include "rig.h"

enum { MOST_LAYERS = 16, MOST_PARTS = 64, GAME_BUDGET = 4000 };

// A preset is the first layer, and its parts are the rest.
typedef struct show {
    sup_world *world;
    sup_emitter layers[MOST_LAYERS];
    uint32_t layer_count;
} show;

static sup_emitter_def def_of(sup_emitter_preset preset) {
    sup_emitter_def def = sup_emitter_def_default();
    assert_ok(sup_emitter_def_preset, &def, preset);
    return def;
}

static show show_make(const sup_emitter_def *def, bool has_floor, float wind) {
    show s = {.layer_count = 1};
    sup_world_def world = sup_world_def_default();
    world.wind.velocity = v3(0, 0, wind);
    assert_ok(sup_world_create, &world, &s.world);
    sup_collider_def floor = sup_collider_def_default();
    sup_collider collider;
    if (has_floor)
        assert_ok(sup_collider_create, s.world, &floor, &collider);
    assert_ok(sup_emitter_create, s.world, def, &s.layers[0]);
    for (uint32_t layer = 0; layer < s.layer_count; layer++) {
        sup_emitter part;
        for (uint32_t i = 0; !sup_emitter_get_spawned(s.world, s.layers[layer], i, &part, NULL);
             i++) {
            assert_true(s.layer_count < MOST_LAYERS);
            if (part.id)
                s.layers[s.layer_count++] = part;
        }
    }
    return s;
}

static void play(const show *s, double seconds) {
    for (long i = lround(seconds / STEP); i > 0; i--)
        assert_ok(sup_world_step, s->world, STEP);
}

static sup_emitter_stats stats_of(const show *s, uint32_t layer) {
    sup_emitter_stats stats = {.size = sizeof stats};
    assert_ok(sup_emitter_get_stats, s->world, s->layers[layer], &stats);
    return stats;
}

typedef struct survey {
    uint32_t count;
    sup_vec3 mean;
    float lowest;
} survey;

// Checks every particle on the way.
static survey survey_of(const show *s, uint32_t layer) {
    static sup_particle particles[GAME_BUDGET];
    sup_particle_buffers buffers = sup_particle_buffers_of(particles, GAME_BUDGET);
    survey found = {.lowest = INFINITY};
    assert_ok(sup_emitter_read, s->world, s->layers[layer], NULL, &buffers, &found.count);
    for (const sup_particle *p = particles; p < particles + found.count; p++) {
        assert_below(v3_length(p->position) + v3_length(p->velocity) + p->size, 200);
        assert_between(p->color[0] + p->color[1] + p->color[2] + p->color[3], 0.1, 4);
        found.mean = v3_add_scaled(found.mean, p->position, 1 / (float)found.count);
        found.lowest = min_f(found.lowest, p->position.y);
    }
    return found;
}

#define EACH_FROM(first, preset)                                                                   \
    for (sup_emitter_preset preset = (first); sup_emitter_preset_name(preset); (preset)++)

TEST(every_layer_gives_birth_and_none_drops_any) {
    EACH_FROM(SUP_PRESET_SPRAY, preset) {
        sup_emitter_def def = def_of(preset);
        for (int has_floor = 0; has_floor < 2; has_floor++) {
            show s = show_make(&def, has_floor, 0);
            for (int look = 0; look < 8; look++) {
                play(&s, 0.25);
                uint32_t alive = 0;
                for (uint32_t layer = 0; layer < s.layer_count; layer++)
                    alive += survey_of(&s, layer).count;
                assert_below(alive, GAME_BUDGET - 1);
            }
            for (uint32_t layer = 0; layer < s.layer_count; layer++) {
                sup_emitter_stats stats = stats_of(&s, layer);
                if (stats.dropped || !stats.born)
                    fail_msg("layer %u of %s: %g born and %g dropped", layer,
                             sup_emitter_preset_name(preset), (double)stats.born,
                             (double)stats.dropped);
            }
            sup_world_destroy(s.world);
        }
    }
}

TEST(a_steady_effect_is_in_full_flow_from_the_start_and_the_others_end) {
    EACH_FROM(SUP_PRESET_SPRAY, preset) {
        sup_emitter_def def = def_of(preset);
        show s = show_make(&def, false, 0);
        if (preset == SUP_PRESET_EXPLOSION || preset == SUP_PRESET_FLASH) {
            play(&s, 4);
            for (uint32_t layer = 0; layer < s.layer_count; layer++)
                assert_int_equal(stats_of(&s, layer).alive, 0);
        } else {
            double steady = def.rate * (def.life.min + def.life.max) / 2;
            assert_near(survey_of(&s, 0).count, steady, 1 + sqrt(steady));
        }
        sup_world_destroy(s.world);
    }
}

TEST(what_is_light_goes_with_the_wind) {
    const sup_emitter_preset light[] = {SUP_PRESET_FIRE,     SUP_PRESET_SMOKE, SUP_PRESET_FOG,
                                        SUP_PRESET_CLOUD,    SUP_PRESET_SNOW,  SUP_PRESET_RAIN,
                                        SUP_PRESET_BLIZZARD, SUP_PRESET_SPRAY, SUP_PRESET_LEAVES};
    for (size_t i = 0; i < COUNT_OF(light); i++) {
        sup_emitter_def def = def_of(light[i]);
        show calm = show_make(&def, false, 0), windy = show_make(&def, false, 3);
        float blown = survey_of(&windy, 0).mean.z - survey_of(&calm, 0).mean.z;
        assert_between(blown, 0.1, 3 * def.life.max / 2);
        sup_world_destroy(calm.world);
        sup_world_destroy(windy.world);
    }
}

TEST(what_falls_reaches_the_floor_and_stays_above_it) {
    const sup_emitter_preset falling[] = {SUP_PRESET_SNOW,  SUP_PRESET_BLIZZARD, SUP_PRESET_RAIN,
                                          SUP_PRESET_SPRAY, SUP_PRESET_LEAVES,   SUP_PRESET_SPARKS};
    for (size_t i = 0; i < COUNT_OF(falling); i++) {
        sup_emitter_def def = def_of(falling[i]);
        show s = show_make(&def, true, 0);
        assert_between(survey_of(&s, 0).lowest, -1e-3, 0.1);
        sup_world_destroy(s.world);
    }
}

TEST(rain_splashes_on_the_level_of_its_origin_or_on_what_stops_it) {
    sup_emitter_def def = def_of(SUP_PRESET_RAIN);
    def.transform.position.y = -2;
    for (int has_floor = 0; has_floor < 2; has_floor++) {
        show s = show_make(&def, has_floor, 3);
        survey rings = survey_of(&s, 1);
        assert_above(rings.count, 100);
        assert_between(rings.lowest - (has_floor ? 0 : -2), 0, 0.02);
        assert_near(rings.mean.y, rings.lowest, 0.01);
        sup_world_destroy(s.world);
    }
}

// Sparks and spray fall by the world's gravity, which does not scale.
TEST(a_scaled_effect_is_a_copy_of_itself) {
    EACH_FROM(SUP_PRESET_SPRAY, preset) {
        if (preset == SUP_PRESET_SPARKS || preset == SUP_PRESET_SPRAY)
            continue;
        sup_emitter_def def = def_of(preset);
        show whole = show_make(&def, false, 0);
        def.transform.scale = v3_all(0.25F);
        show small = show_make(&def, false, 0);
        play(&whole, 0.2);
        play(&small, 0.2);
        for (uint32_t layer = 0; layer < whole.layer_count; layer++) {
            survey a = survey_of(&whole, layer), b = survey_of(&small, layer);
            assert_int_equal(a.count, b.count);
            assert_below(v3_length(v3_add_scaled(a.mean, b.mean, -4)), 0.01);
        }
        sup_world_destroy(whole.world);
        sup_world_destroy(small.world);
    }
}

TEST(every_part_is_spawned_and_emits_nothing_by_itself) {
    int uses[MOST_PARTS] = {0};
    const sup_emitter_preset firsts[] = {SUP_PRESET_SPRAY, SUP_PRESET_FIRST_PART};
    for (size_t i = 0; i < COUNT_OF(firsts); i++)
        EACH_FROM(firsts[i], preset) {
            sup_emitter_def def = def_of(preset);
            for (uint32_t e = 0; e < def.event_count; e++)
                if (def.events[e].spawn.part) {
                    assert_non_null(sup_emitter_preset_name(def.events[e].spawn.part));
                    uses[def.events[e].spawn.part - SUP_PRESET_FIRST_PART]++;
                }
        }
    EACH_FROM(SUP_PRESET_FIRST_PART, part) {
        sup_emitter_def def = def_of(part);
        assert_above(uses[part - SUP_PRESET_FIRST_PART], 1);
        assert_true(def.rate == 0 && def.burst_count == 0);
        assert_int_equal(def.render.frames.columns, sup_sprite_columns(def.render.sprite));
    }
}

TEST(a_preset_keeps_the_place_and_seed_of_the_def) {
    sup_emitter_def def = sup_emitter_def_default();
    def.transform.position.x = 3;
    def.seed = 7;
    assert_ok(sup_emitter_def_preset, &def, SUP_PRESET_FIRE);
    assert_true(def.transform.position.x == 3 && def.seed == 7 && def.rate > 0);
}

TEST(bad_arguments_are_refused) {
    sup_emitter_def def = sup_emitter_def_default(), unset = {0};
    const int unknown[] = {SUP_PRESET_NONE, SUP_PRESET_FIREWORKS + 1, SUP_PRESET_FIRST_PART - 1,
                           SUP_PRESET_FIRST_PART + MOST_PARTS, -1};
    for (size_t i = 0; i < COUNT_OF(unknown); i++) {
        sup_emitter_preset preset = (sup_emitter_preset)unknown[i];
        assert_null(sup_emitter_preset_name(preset));
        assert_fails(SUP_ERROR_OUT_OF_RANGE, "preset is", sup_emitter_def_preset, &def, preset);
    }
    assert_string_equal(sup_emitter_preset_name(SUP_PRESET_FIREWORKS), "fireworks");
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "null", sup_emitter_def_preset, NULL, SUP_PRESET_FOG);
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "size", sup_emitter_def_preset, &unset,
                 SUP_PRESET_FOG);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_layer_gives_birth_and_none_drops_any),
        cmocka_unit_test(a_steady_effect_is_in_full_flow_from_the_start_and_the_others_end),
        cmocka_unit_test(what_is_light_goes_with_the_wind),
        cmocka_unit_test(what_falls_reaches_the_floor_and_stays_above_it),
        cmocka_unit_test(rain_splashes_on_the_level_of_its_origin_or_on_what_stops_it),
        cmocka_unit_test(a_scaled_effect_is_a_copy_of_itself),
        cmocka_unit_test(every_part_is_spawned_and_emits_nothing_by_itself),
        cmocka_unit_test(a_preset_keeps_the_place_and_seed_of_the_def),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
