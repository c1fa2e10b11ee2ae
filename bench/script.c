#include "script.h"

#include "io/support/memory.h"
#include "log.h"
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; // NOLINT(readability-redundant-declaration): only glibc declares it

enum { ANSWERS = 3 }; // a descriptor of their own, since libraries print banners

// Returns an error number, or 0.
static int spawn(bench_script *script, char *path, FILE *input) {
    int ends[2];
    if (pipe(ends) != 0)
        return errno;
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, fileno(input), STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    posix_spawn_file_actions_adddup2(&actions, ends[1], ANSWERS);
    posix_spawn_file_actions_addopen(&actions, STDOUT_FILENO, "/dev/null", O_WRONLY, 0);
    char *arguments[] = {"node", path, NULL};
    int failure = posix_spawnp(&script->process, "node", &actions, NULL, arguments, environ);
    posix_spawn_file_actions_destroy(&actions);
    close(ends[1]);
    script->answers = fdopen(ends[0], "rb");
    return failure || script->answers ? failure : errno;
}

bool bench_script_start(bench_script *script, const char *folder, const char *name, json_t *job) {
    *script = (bench_script){0};
    io_arena arena = {0};
    char *path = io_arena_print(&arena, "%s/%s", folder, name);
    FILE *input = access(path, R_OK) == 0 ? tmpfile() : NULL;
    bool is_ready = input && json_dumpf(job, input, 0) == 0 && fseek(input, 0, SEEK_SET) == 0;
    int failure = is_ready ? spawn(script, path, input) : errno;
    bool ok = (is_ready && !failure) || BENCH_FAIL("node %s: %s", path, strerror(failure));
    if (input)
        fclose(input);
    json_decref(job);
    io_arena_free(&arena);
    return ok;
}

bool bench_script_read(bench_script *script, void *data, size_t size) {
    return fread(data, 1, size, script->answers) == size;
}

void bench_script_end(bench_script *script) {
    if (script->answers)
        fclose(script->answers);
    if (script->process > 0)
        waitpid(script->process, NULL, 0);
}

json_t *bench_json_vector(sup_vec3 v) {
    return json_pack("[fff]", v.x, v.y, v.z);
}
