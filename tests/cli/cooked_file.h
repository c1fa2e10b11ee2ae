// Cooks small_scene.json, and changes the file as only a forger would.
#ifndef TESTS_CLI_COOKED_FILE_H
#define TESTS_CLI_COOKED_FILE_H

#include "core/ledger.h"
#include "io/cooked/cooked.h"
#include "support/testing.h"
#include <zlib.h>

#define SMALL_SCENE SUPPLE_SOURCE_DIR "/tests/cli/small_scene.json"

// Words of the header, as docs/cooked.md gives them.
enum { FORMAT = 2, CACHE_VERSION, CHECKSUM, FILE_SIZE, CACHES_OFFSET, RECORD_COUNT, FIRST_RECORD };

typedef struct cooked_file {
    uint32_t *words; // to free
    size_t size;
} cooked_file;

static inline cooked_file cook_scene(const char *path) {
    io_scene_options options = {0};
    io_scene scene;
    io_cooked cooked;
    sup_error error;
    assert_int_equal(sup_scene_writer_create(NULL, &options.writer, NULL), SUP_OK);
    assert_true(io_scene_load(path, &options, &scene, NULL));
    assert_true(io_cook(&scene, options.writer, "small", &cooked, NULL, &error));
    cooked_file file = {memcpy(malloc(cooked.size), cooked.bytes, cooked.size), cooked.size};
    io_scene_free(&scene);
    sup_scene_writer_destroy(options.writer);
    return file;
}

static inline cooked_file cook_small_scene(void) {
    return cook_scene(SMALL_SCENE);
}

static inline void mend_checksum(cooked_file file) {
    file.words[CHECKSUM] = (uint32_t)crc32(0, (const Bytef *)(file.words + FILE_SIZE),
                                           (uInt)(file.size - FILE_SIZE * sizeof(uint32_t)));
}

static inline sup_scene *load_file(cooked_file file) {
    sup_scene *scene = NULL;
    assert_int_equal(sup_scene_load(file.words, file.size, NULL, &scene, NULL), SUP_OK);
    return scene;
}

// Null if its def is refused. `allocator` may be null.
static inline sup_world *world_for(const sup_scene *scene, const sup_allocator *allocator) {
    sup_world_def def = sup_world_def_default();
    sup_world *world = NULL;
    if (allocator)
        def.allocator = *allocator;
    assert_int_equal(sup_scene_get_world_def(scene, &def, NULL), SUP_OK);
    sup_world_create(&def, &world, NULL);
    return world;
}

static inline sup_scene_instance_def instance_of(const sup_scene *scene) {
    sup_scene_instance_def def = sup_scene_instance_def_default();
    def.scene = scene;
    return def;
}

static inline sup_scene_instance make_instance(sup_world *world, sup_scene_instance_def def) {
    sup_scene_instance instance = {0};
    sup_error error = {0};
    sup_scene_instance_create(world, &def, &instance, &error);
    assert_string_equal(error.message, "");
    return instance;
}

static inline uint64_t hash_after(sup_world *world, int steps) {
    uint64_t hash = 0;
    for (int step = 0; step < steps; step++) {
        sup_world_step(world, 1.0 / 60, NULL);
        hash = sup_world_mix_hash(world, hash);
    }
    return hash;
}

#endif
