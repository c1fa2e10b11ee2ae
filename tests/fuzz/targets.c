#include "fuzz/targets.h"

#include "io/support/fence.h"
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

fuzz_function *start_target(const char *name) {
    static const struct {
        const char *name;
        fuzz_function *run;
    } targets[] = {{"scene", fuzz_scene},       {"obj", fuzz_obj},
                   {"gltf", fuzz_gltf},         {"x3d_ply_stl", fuzz_x3d_ply_stl},
                   {"effect", fuzz_effect},     {"cooked", fuzz_cooked},
                   {"snapshot", fuzz_snapshot}, {"editor", fuzz_editor}};
    REQUIRE(io_fence_add(".", false, NULL));
    REQUIRE(setenv("CMOCKA_TEST_ABORT", "1", true) == 0);
    for (size_t i = 0; i < sizeof targets / sizeof *targets; i++)
        if (strcmp(targets[i].name, name) == 0)
            return targets[i].run;
    (void)fprintf(stderr, "There is no target called \"%s\"\n", name);
    exit(2);
}

void break_promise(const char *promise, const char *file, int line) {
    (void)fprintf(stderr, "%s:%d: it is false that %s\n", file, line, promise);
    abort();
}

const char *write_input(const char *name, const void *data, size_t size) {
    int file = open(name, O_WRONLY | O_CREAT, 0600); // some file systems flush after O_TRUNC
    REQUIRE(file >= 0 && write(file, data, size) == (ssize_t)size);
    REQUIRE(ftruncate(file, (off_t)size) == 0 && close(file) == 0);
    return name;
}

bool is_read(bool ok, const sup_error *error, const char *path) {
    if (!ok && (error->status == SUP_OK || !strstr(error->message, path))) {
        (void)fprintf(stderr, "Status %d: %s\n", (int)error->status, error->message);
        break_promise("an error has a status and names the file", __FILE__, __LINE__);
    }
    return ok;
}
