// Clips that start, fade, and follow each other.
#include "pose/live_clip.h"
#include "rig.h"
#include "world/world.h"

// Two nodes at y = 1, each with one morph of weight 0.25.
typedef struct stage {
    sup_world *world;
    sup_node a, b;
} stage;

static stage make_stage(void) {
    stage s = {0};
    sup_node_def def = sup_node_def_default();
    def.transform.position.y = 1;
    def.morph_count = 1;
    def.morph_weights = (float[]){0.25F};
    assert_ok(sup_world_create, NULL, &s.world);
    assert_ok(sup_node_create, s.world, &def, &s.a);
    assert_ok(sup_node_create, s.world, &def, &s.b);
    return s;
}

static const float times[] = {0, 10};

#define HOLD(node, property, ...)                                                                  \
    ((sup_channel){node, SUP_PROPERTY_##property, {.count = 1, times, (float[]){__VA_ARGS__}}})
#define CHANNELS(...)                                                                              \
    (sup_channel[]){__VA_ARGS__}, sizeof((sup_channel[]){__VA_ARGS__}) / sizeof(sup_channel)

static sup_clip play(const stage *s, const sup_channel *channels, uint32_t count, double start,
                     float fade, sup_clip replaces) {
    sup_clip_def def = sup_clip_def_default();
    sup_clip clip = {0};
    def.channels = channels;
    def.channel_count = count;
    def.start = start;
    def.fade = fade;
    def.replaces = replaces;
    assert_ok(sup_clip_create, s->world, &def, &clip);
    return clip;
}

static sup_transform local_at(const stage *s, sup_node node, double time) {
    sup_transform local;
    while (sup_world_time(s->world) < time - 1e-9)
        assert_ok(sup_world_step, s->world, fmin(STEP, time - sup_world_time(s->world)));
    assert_ok(sup_node_get_transform, s->world, node, &local);
    return local;
}

static double y_at(const stage *s, sup_node node, double time) {
    return local_at(s, node, time).position.y;
}

static float weight_of(const stage *s, sup_node node) {
    float weight = NAN;
    assert_ok(sup_node_get_morph_weights, s->world, node, &weight);
    return weight;
}

static uint32_t channels_played(const stage *s) {
    uint32_t count = 0;
    for (const sup_live_clip *clip = s->world->pose.first_playing; clip; clip = clip->next_playing)
        for (const sup_live_channel *each = clip->first_playing; each; each = each->next_playing)
            count++;
    return count;
}

static const sup_clip none = {0};
#define QUARTER (5.0 / 32) // 3t^2 - 2t^3

TEST(a_clip_waits_for_its_start_and_eases_every_property_in) {
    stage s = make_stage();
    play(&s,
         CHANNELS(HOLD(s.a, POSITION, 0, 3, 0), HOLD(s.a, EULER, 0, 0, 128),
                  HOLD(s.a, SCALE, 2, 2, 2), HOLD(s.a, MORPH_WEIGHTS, 1.25F)),
         0.5, 1, none);
    assert_near(y_at(&s, s.a, 0.4), 1, 0);
    assert_null(s.world->pose.first_awake);
    sup_transform local = local_at(&s, s.a, 0.75);
    assert_near(local.position.y, 1 + 2 * QUARTER, 1e-6);
    assert_near(local.rotation.z, sup_sin_degrees(64 * QUARTER), 1e-6);
    assert_near(local.scale.x, 1 + QUARTER, 1e-6);
    assert_near(weight_of(&s, s.a), 0.25 + QUARTER, 1e-6);
    assert_near(y_at(&s, s.a, 1.5), 3, 0);
    sup_world_destroy(s.world);
}

TEST(a_layer_leaves_the_rest_playing_and_a_successor_gives_it_back) {
    for (int follows = 0; follows < 2; follows++) {
        stage s = make_stage();
        sup_clip first = play(&s,
                              CHANNELS(HOLD(s.a, POSITION, 0, 2, 0), HOLD(s.b, POSITION, 0, 5, 0),
                                       HOLD(s.b, MORPH_WEIGHTS, 0.75F)),
                              0, 0, none);
        play(&s, CHANNELS(HOLD(s.a, POSITION, 0, 4, 0)), 0.1, 0.2F, follows ? first : none);
        assert_near(y_at(&s, s.a, 0.2), 3, 1e-6);
        assert_near(y_at(&s, s.b, 0.2), follows ? 3 : 5, 1e-6);
        assert_near(weight_of(&s, s.b), follows ? 0.5 : 0.75, 1e-6);
        sup_transform moved = sup_transform_at(0, -1, 0);
        assert_ok(sup_node_set_transform, s.world, s.b, &moved);
        assert_near(y_at(&s, s.b, 0.4), follows ? -1 : 5, 0);
        assert_int_equal(channels_played(&s), follows ? 1 : 3);
        sup_world_destroy(s.world);
    }
}

TEST(a_fade_that_interrupts_another_starts_from_the_blend) {
    stage s = make_stage();
    sup_clip clip = play(&s, CHANNELS(HOLD(s.b, POSITION, 0, 9, 0)), 0, 0, none);
    clip = play(&s, CHANNELS(HOLD(s.a, POSITION, 0, 5, 0)), 0, 1, clip);
    play(&s, NULL, 0, 0.25, 0.5F, clip);
    assert_near(y_at(&s, s.a, 0.25), 1 + 4 * QUARTER, 1e-6);
    assert_near(y_at(&s, s.a, 0.5), (3 + 1) / 2.0, 1e-6);
    assert_near(y_at(&s, s.b, 0.5), (5 + 1) / 2.0, 1e-6);
    assert_near(y_at(&s, s.b, 0.9), 1, 0);
    assert_null(s.world->pose.first_awake);
    sup_world_destroy(s.world);
}

TEST(covered_clips_are_not_played_until_what_covers_them_is_destroyed) {
    stage s = make_stage();
    sup_clip clips[20];
    for (int i = 0; i < 20; i++)
        clips[i] = play(&s, CHANNELS(HOLD(s.a, POSITION, 0, (float)i, 0)), i / 10.0, 0.05F, none);
    assert_near(y_at(&s, s.a, 1.025), 9.5, 1e-5);
    assert_int_equal(channels_played(&s), 2);
    assert_near(y_at(&s, s.a, 2), 19, 0);
    assert_int_equal(channels_played(&s), 1);
    assert_ok(sup_clip_destroy, s.world, clips[18]);
    assert_near(y_at(&s, s.a, 2), 19, 0);
    assert_ok(sup_clip_destroy, s.world, clips[19]);
    assert_near(y_at(&s, s.a, 2), 17, 0);
    sup_world_destroy(s.world);
}

TEST(a_clip_starts_at_its_offset_and_loops_after_its_duration) {
    stage s = make_stage();
    sup_clip_def def = sup_clip_def_default();
    sup_clip clip;
    def.channels = &(sup_channel){
        s.a, SUP_PROPERTY_POSITION, {.count = 2, times, (float[]){0, 0, 0, 0, 10, 0}}};
    def.channel_count = 1;
    def.start = 0.1;
    def.offset = 0.5;
    def.speed = -2;
    def.duration = 4;
    def.loop = true;
    assert_ok(sup_clip_create, s.world, &def, &clip);
    assert_near(y_at(&s, s.a, 0.1), 0.5, 1e-6);
    assert_near(y_at(&s, s.a, 0.6), 3.5, 1e-6);

    assert_ok(sup_clip_destroy, s.world, clip);
    def.replaces = clip;
    assert_fails(SUP_ERROR_STALE_HANDLE, "clip", sup_clip_create, s.world, &def, &clip);
    def.offset = NAN;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "offset", sup_clip_create, s.world, &def, &clip);
    def.fade = -1;
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "fade is -1", sup_clip_create, s.world, &def, &clip);
    sup_world_destroy(s.world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_clip_waits_for_its_start_and_eases_every_property_in),
        cmocka_unit_test(a_layer_leaves_the_rest_playing_and_a_successor_gives_it_back),
        cmocka_unit_test(a_fade_that_interrupts_another_starts_from_the_blend),
        cmocka_unit_test(covered_clips_are_not_played_until_what_covers_them_is_destroyed),
        cmocka_unit_test(a_clip_starts_at_its_offset_and_loops_after_its_duration),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
