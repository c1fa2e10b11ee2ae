#include "fuzz/playing.h"

#include "fuzz/targets.h"
#include "io/cooked/cooked.h"
#include <stdlib.h>

static void *allocate(size_t size, size_t alignment, void *user) {
    allowance *room = user;
    void *block = NULL;
    if (size > room->most - room->held)
        room->is_passed = true;
    else if (posix_memalign(&block, alignment, size) == 0)
        room->held += size;
    return block;
}

static void release(void *block, size_t size, void *user) {
    ((allowance *)user)->held -= size;
    free(block);
}

sup_allocator allocator_within(allowance *room) {
    return (sup_allocator){allocate, release, room};
}

static void count_error(io_severity severity, const char *message, void *count) {
    (void)message;
    *(uint32_t *)count += severity == IO_ERROR;
}

io_log error_counter(uint32_t *count) {
    return (io_log){count_error, count};
}

static void cook_and_load(io_scene *scene, sup_scene_writer *writer) {
    io_cooked cooked;
    sup_scene *loaded = NULL;
    sup_error error;
    if (!io_cook(scene, writer, "cooked", &cooked, NULL, &error))
        return;
    if (sup_scene_load(cooked.bytes, cooked.size, NULL, &loaded, &error) != SUP_OK)
        break_promise(error.message, __FILE__, __LINE__);
    sup_scene_destroy(loaded);
}

void play_scene(const char *path, const char *text) {
    allowance room = {.most = WORLD_BYTES};
    io_scene_options options = {.allocator = allocator_within(&room)};
    REQUIRE(sup_scene_writer_create(NULL, &options.writer, NULL) == SUP_OK);
    uint32_t errors = 0;
    io_log log = error_counter(&errors);
    io_scene scene;
    bool ok = text ? io_scene_load_text(path, text, &options, &scene, &log)
                   : io_scene_load(path, &options, &scene, &log);
    REQUIRE(ok == (errors == 0));
    if (ok) {
        cook_and_load(&scene, options.writer);
        REQUIRE(sup_world_step(scene.world, 2 / scene.step_rate, NULL) == SUP_OK);
    }
    io_scene_free(&scene);
    sup_scene_writer_destroy(options.writer);
    REQUIRE(room.held == 0);
}
