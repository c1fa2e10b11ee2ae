// A snapshot's checksum finds damage and not forgery, so the bytes are not taken for one. They pick
// a scene, and then what happens to it: steps, changes, snapshots, damage and restores.
#include "fuzz/targets.h"

#include <stdlib.h>
#include <string.h>
#include <supple/supple.h>

enum { MOST_ACTIONS = 16 };

typedef struct script {
    const uint8_t *next, *end;
    const sup_scene *scene;
    sup_world *world;
    sup_scene_instance instance;
    io_bytes snapshot;
    uint64_t hash; // when that was taken
} script;

static uint32_t take(script *s) {
    return s->next < s->end ? *s->next++ : 0;
}

static const sup_scene *scene_at(size_t choice) {
    static const char *const names[] = {"small.sup", "cloth.sup", "solids.sup", "characters.sup",
                                        "particles.sup"};
    static sup_scene *scenes[sizeof names / sizeof *names];
    size_t i = choice % (sizeof names / sizeof *names);
    io_bytes file = {0};
    REQUIRE(scenes[i] || (io_read_file(names[i], &file, NULL) &&
                          sup_scene_load(file.data, file.size, NULL, &scenes[i], NULL) == SUP_OK));
    free(file.data);
    return scenes[i];
}

static void make_world(script *s) {
    sup_world_def world_def = sup_world_def_default();
    sup_scene_instance_def def = sup_scene_instance_def_default();
    def.scene = s->scene;
    sup_world_destroy(s->world);
    REQUIRE(sup_scene_get_world_def(s->scene, &world_def, NULL) == SUP_OK &&
            sup_world_create(&world_def, &s->world, NULL) == SUP_OK &&
            sup_scene_instance_create(s->world, &def, &s->instance, NULL) == SUP_OK);
}

static void step(script *s) {
    REQUIRE(sup_world_step(s->world, 1.0 / 60, NULL) == SUP_OK);
}

static void save(script *s) {
    free(s->snapshot.data);
    s->snapshot.size = sup_world_snapshot_size(s->world);
    s->snapshot.data = io_allocate(s->snapshot.size, 1);
    REQUIRE(sup_world_snapshot(s->world, s->snapshot.data, s->snapshot.size, NULL) == SUP_OK);
    s->hash = sup_world_hash(s->world);
}

// A refusal leaves the world as it was.
static sup_status restore(script *s, const void *data, size_t size, sup_restore_mode mode) {
    uint64_t before = sup_world_hash(s->world);
    sup_status status = sup_world_restore(s->world, data, size, mode, NULL);
    REQUIRE(status == SUP_OK || sup_world_hash(s->world) == before);
    return status;
}

static void restore_all(script *s) {
    REQUIRE(restore(s, s->snapshot.data, s->snapshot.size, SUP_RESTORE_ALL) != SUP_OK ||
            sup_world_hash(s->world) == s->hash);
}

static void restore_keeping_settings(script *s) {
    REQUIRE(restore(s, s->snapshot.data, s->snapshot.size, SUP_RESTORE_KEEP_SETTINGS) !=
            SUP_ERROR_BAD_DATA);
}

// Changes a byte, or else cuts it there.
static void restore_damaged(script *s) {
    size_t at = take(s);
    at = (at + (take(s) << 8)) % s->snapshot.size;
    uint8_t change = (uint8_t)take(s);
    size_t size = change ? s->snapshot.size : at;
    uint8_t *copy = memcpy(io_allocate(size, 1), s->snapshot.data, size);
    if (change)
        copy[at] ^= change;
    REQUIRE(restore(s, copy, size, SUP_RESTORE_ALL) == SUP_ERROR_BAD_DATA);
    free(copy);
}

static void restore_the_rest(script *s) {
    REQUIRE(restore(s, s->next, (size_t)(s->end - s->next), SUP_RESTORE_ALL) != SUP_OK);
}

// Calls on the handles of other kinds are refused.
static void change_parameter(script *s) {
    static const sup_def_kind kinds[SUP_OBJECT_CONNECTOR + 1] = {
        [SUP_OBJECT_SOFT_BODY] = SUP_DEF_SOFT_BODY,
        [SUP_OBJECT_JIGGLE] = SUP_DEF_JIGGLE,
        [SUP_OBJECT_CHAIN] = SUP_DEF_CHAIN,
        [SUP_OBJECT_EMITTER] = SUP_DEF_EMITTER};
    sup_object_handles object = {.size = sizeof object};
    sup_scene_instance_get_object(s->world, s->instance, take(s) % 12, &object, NULL);
    const sup_param *param = sup_param_at(kinds[object.kind], take(s) % 64);
    float value = (float)take(s) / 16;
    if (!param)
        return;
    sup_soft_body_set(s->world, object.soft_body, param->name, value, NULL);
    sup_jiggle_set(s->world, object.jiggle, param->name, value, NULL);
    sup_chain_set(s->world, object.chain, param->name, value, NULL);
    sup_emitter_set(s->world, object.emitter, param->name, value, NULL);
}

void fuzz_snapshot(const uint8_t *data, size_t size) {
    static void (*const actions[])(script *) = {step,
                                                save,
                                                restore_all,
                                                restore_keeping_settings,
                                                restore_damaged,
                                                make_world,
                                                change_parameter,
                                                restore_the_rest};
    script s = {.next = data, .end = data + size};
    s.scene = scene_at(take(&s));
    make_world(&s);
    save(&s);
    for (int i = 0; i < MOST_ACTIONS && s.next < s.end; i++)
        actions[take(&s) % (sizeof actions / sizeof *actions)](&s);
    sup_world_destroy(s.world);
    free(s.snapshot.data);
}
