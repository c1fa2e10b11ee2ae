#include "fuzz/targets.h"

#include "cli/info.h"
#include "fuzz/playing.h"
#include "io/assimp/checks.h"
#include "io/assimp/x3d.h"
#include "io/model/read.h"
#include "io/model_promises.h"
#include <stdlib.h>
#include <string.h>

static bool read_model(const char *path, io_model *model) {
    sup_error error = {0};
    io_model_init(model);
    bool ok = is_read(io_read_model(path, model, NULL, &error), &error, "input.");
    if (ok)
        assert_model_keeps_promises(model);
    return ok;
}

// What follows a form feed is input.mtl.
void fuzz_obj(const uint8_t *data, size_t size) {
    const uint8_t *feed = memchr(data, '\f', size);
    size_t length = feed ? (size_t)(feed - data) : size;
    write_input("input.mtl", feed ? feed + 1 : data, feed ? size - length - 1 : 0);
    io_model model;
    if (read_model(write_input("input.obj", data, length), &model))
        play_scene("scene.json", "{\"nodes\": [{\"name\": \"a\", \"mesh\": \"input.obj\"}],"
                                 " \"soft_bodies\": [{\"node\": \"a\", \"substeps\": 1}]}");
    io_model_free(&model);
}

// The reader tells .gltf, .glb, .vrm and .vrma apart by what they hold.
void fuzz_gltf(const uint8_t *data, size_t size) {
    io_model model;
    const char *path = write_input("input.glb", data, size);
    if (read_model(path, &model)) {
        sup_error error = {0};
        is_read(cli_info(path, true, stdout, NULL, &error), &error, path);
        bool is_animation = memmem(data, size, "VRMC_vrm_animation", 18) != NULL;
        const char *clip = model.clip_count ? ", \"clip\": 0" : "";
        const char *chains =
            io_has_spring_bones(model.first_avatar) ? ", \"chains\": [{\"vrm\": true}]" : "";
        play_scene("scene.json",
                   is_animation ? "{\"nodes\": [{\"name\": \"a\", \"model\": \"new.vrm\","
                                  " \"clips\": [{\"file\": \"input.glb\"}]}]}"
                                : io_arena_print(&model.arena, "{\"model\": \"input.glb\"%s%s}",
                                                 clip, chains));
    }
    io_model_free(&model);
}

// The project's own part in reading them. The rest is assimp's, in a process that may crash.
void fuzz_x3d_ply_stl(const uint8_t *data, size_t size) {
    const char *path = write_input("input.mesh", data, size);
    bool is_text = !memchr(data, 0, size) || data[0] >= 0xFE;
    io_bytes file = {0};
    sup_error error = {0};
    bool ok = is_text ? io_read_text(path, &file, &error) : io_read_file(path, &file, &error);
    if (ok && file.size > 0 && file.data[0] == 'p') {
        ok = io_check_ply(path, &file, &error);
    } else if (ok && file.size > 0 && is_text && file.data[0] == '<') {
        ok = x3d_simplify(path, &file, NULL, &error);
        REQUIRE(!ok || file.size == 0 || io_check_xml(path, file, NULL));
    } else if (ok && file.size > 0) {
        ok = is_text ? io_check_text_stl(path, file, &error)
                     : io_check_binary_stl(path, &file, &error);
    }
    is_read(ok, &error, path);
    free(file.data);
}
