// Adds to the current folder the samples that need an encoder: images, a glTF and cooked scenes.
#include "fuzz/targets.h"
#include "io/cooked/cooked.h"
#include "io/gltf_sample.h"
#include "io/image_sample.h"
#include <stdio.h>

static void write_bytes(const char *name, io_bytes bytes) {
    write_input(name, bytes.data, bytes.size);
}

static void show_error(io_severity severity, const char *message, void *user) {
    (void)user;
    if (severity == IO_ERROR)
        (void)fprintf(stderr, "%s\n", message);
}

static void cook(const char *name) {
    io_scene_options options = {0};
    io_arena arena = {0};
    io_scene scene;
    io_cooked cooked;
    sup_error error;
    REQUIRE(sup_scene_writer_create(NULL, &options.writer, NULL) == SUP_OK);
    REQUIRE(io_scene_load(io_arena_print(&arena, "%s.json", name), &options, &scene,
                          &(io_log){show_error, NULL}));
    REQUIRE(io_cook(&scene, options.writer, name, &cooked, NULL, &error));
    write_input(io_arena_print(&arena, "%s.sup", name), cooked.bytes, cooked.size);
    for (uint32_t i = 0; i < cooked.image_count; i++)
        write_input(cooked.images[i].name, cooked.images[i].data, cooked.images[i].size);
    io_scene_free(&scene);
    sup_scene_writer_destroy(options.writer);
    io_arena_free(&arena);
}

int main(void) {
    const char *const pictures[FORMAT_COUNT] = {
        [PNG] = "picture.png",   [BMP] = "picture.bmp",      [TGA] = "picture.tga",
        [WEBP] = "picture.webp", [TIFF_LZW] = "picture.tif", [JPEG] = "picture.jpg"};
    for (int format = 0; format < FORMAT_COUNT; format++)
        write_bytes(pictures[format], sample_image(format));

    sample_begin_with_everything();
    write_bytes("everything.glb", sample_glb());
    write_bytes("everything.bin", sample_binary_chunk());
    sample_set("buffers/0/uri", "'everything.bin'");
    REQUIRE(json_dump_file(sample_json(), "everything.gltf", JSON_COMPACT) == 0);

    const char *const scenes[] = {"tiny", "small", "cloth", "solids", "characters", "particles"};
    for (size_t i = 0; i < COUNT_OF(scenes); i++)
        cook(scenes[i]);
    return 0;
}
