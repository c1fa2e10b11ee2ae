#include "fuzz/targets.h"

#include "fuzz/playing.h"
#include "io/bake/bake.h"
#include "io/cooked/cooked.h"
#include <stdlib.h>
#include <string.h>
#include <supple/supple.h>
#include <zlib.h>

// Offsets in the header, as docs/cooked.md gives them.
enum { CHECKSUM = 16, FILE_SIZE = 20, HEADER_SIZE = 32 };

static void mend_checksum(uint8_t *file, size_t size) {
    uint32_t claimed;
    if (size < HEADER_SIZE)
        return;
    memcpy(&claimed, file + FILE_SIZE, sizeof claimed);
    if (claimed < HEADER_SIZE || claimed > size)
        return;
    uint32_t checksum = (uint32_t)crc32(0, file + FILE_SIZE, claimed - FILE_SIZE);
    memcpy(file + CHECKSUM, &checksum, sizeof checksum);
}

// As a game would: an instance comes, plays and goes.
static void play_instance(const sup_scene *scene) {
    allowance room = {.most = WORLD_BYTES};
    sup_world_def world_def = sup_world_def_default();
    world_def.allocator = allocator_within(&room);
    sup_scene_instance_def def = sup_scene_instance_def_default();
    def.scene = scene;
    sup_world *world = NULL;
    sup_scene_instance instance;
    if (sup_scene_get_world_def(scene, &world_def, NULL) == SUP_OK &&
        sup_world_create(&world_def, &world, NULL) == SUP_OK &&
        sup_scene_instance_create(world, &def, &instance, NULL) == SUP_OK) {
        REQUIRE(sup_world_step(world, 1.0 / world_def.step_rate, NULL) == SUP_OK);
        REQUIRE(sup_scene_instance_destroy(world, instance, NULL) == SUP_OK);
    }
    sup_world_destroy(world);
    REQUIRE(room.held == 0);
}

// As the command would, which reads every object's output.
static void bake(const char *path) {
    allowance room = {.most = WORLD_BYTES};
    io_scene_options options = {.fps = 60,
                                .has_duration = true,
                                .duration = 1.0 / 60,
                                .allocator = allocator_within(&room)};
    io_scene scene;
    io_bake baked = {0};
    sup_error error;
    if (io_read_cooked(path, &options, &scene, NULL) && scene.preroll_steps < 4 &&
        scene.step_rate < 240)
        io_bake_run(&scene, &(io_bake_options){.records = true, .object = IO_NONE}, &baked, NULL,
                    &error);
    io_bake_free(&baked);
    io_scene_free(&scene);
    REQUIRE(room.held == 0);
}

void fuzz_cooked(const uint8_t *data, size_t size) {
    uint8_t *file = memcpy(io_allocate(size, 1), data, size);
    mend_checksum(file, size);
    allowance room = {.most = 64 * size + ((size_t)1 << 20)};
    sup_allocator allocator = allocator_within(&room);
    sup_scene *scene = NULL;
    sup_status status = sup_scene_load(file, size, &allocator, &scene, NULL);
    REQUIRE(!room.is_passed);
    REQUIRE(scene || status == SUP_ERROR_BAD_DATA || status == SUP_ERROR_UNSUPPORTED);
    if (scene) {
        play_instance(scene);
        bake(write_input("input.cooked", file, size));
    }
    sup_scene_destroy(scene);
    REQUIRE(room.held == 0);
    free(file);
}
