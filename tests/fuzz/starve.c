// Usage: fuzz_starve MOST ARGUMENT...
// Runs `supple ARGUMENT...` again and again, and fails another allocation each time: all of them,
// or else about MOST, and the first from each caller. Outputs go in the folder "out".
//
// Prints a line for each run: the allocation, the wait status, a digest of standard output and the
// files, the number of files, and standard error. The first run fails none.
#include "fuzz/heap.h"
#include "fuzz/targets.h"
#include "io/support/memo.h"
#include <dirent.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_LEAKED = 9 };

int run_command(int count, char **arguments) __asm__("__real_main");
int starve_command(int count, char **arguments) __asm__("__wrap_main");

// They are kept until the process ends.
static long count_read_marks(void) {
    long count = 0;
    for (const io_read_mark *mark = io_read_marks(); mark; mark = mark->next)
        count++;
    return count;
}

static void redirect(int descriptor, const char *path) {
    (void)remove(path);
    int file = open(path, O_WRONLY | O_CREAT, 0600);
    REQUIRE(file >= 0 && dup2(file, descriptor) >= 0 && close(file) == 0);
}

static int run_in_child(heap_watch *watch, int count, char **arguments) {
    REQUIRE(fflush(NULL) == 0);
    pid_t child = fork();
    if (child == 0) {
        redirect(STDOUT_FILENO, "stdout.txt");
        redirect(STDERR_FILENO, "stderr.txt");
        long marks = count_read_marks();
        heap_set_watch(watch);
        int status = run_command(count, arguments);
        watch->fail_at = 0;
        _exit(heap_has_leaked(count_read_marks() - marks) ? EXIT_LEAKED : status);
    }
    int status = 0;
    REQUIRE(child > 0 && waitpid(child, &status, 0) == child);
    return status;
}

// A report holds a timing, so only its lines are counted.
static uint64_t take_digest(const char *path) {
    io_bytes file;
    REQUIRE(io_read_file(path, &file, NULL) && remove(path) == 0);
    uint64_t lines = 0;
    for (size_t i = 0; i < file.size; i++)
        lines += file.data[i] == '\n';
    uint64_t digest = strstr(path, "report") ? lines : io_memo_mix(1, file.data, file.size);
    free(file.data);
    return digest;
}

// Removes them.
static int take_outputs(uint64_t *digest) {
    io_arena arena = {0};
    DIR *folder = opendir("out");
    REQUIRE(folder);
    int count = 0;
    for (const struct dirent *entry; (entry = readdir(folder)) != NULL;)
        if (strcmp(entry->d_name, ".") != 0 && strcmp(entry->d_name, "..") != 0) {
            *digest += take_digest(io_arena_print(&arena, "out/%s", entry->d_name));
            count++;
        }
    REQUIRE(closedir(folder) == 0);
    io_arena_free(&arena);
    return count;
}

static void try_failing(heap_watch *watch, long call, int count, char **arguments) {
    watch->calls = 0;
    watch->fail_at = call;
    int status = run_in_child(watch, count, arguments);
    uint64_t digest = take_digest("stdout.txt");
    int files = take_outputs(&digest);
    io_bytes said;
    REQUIRE(io_read_file("stderr.txt", &said, NULL));
    for (size_t i = 0; i < said.size; i++)
        said.data[i] = said.data[i] < ' ' ? ' ' : said.data[i];
    printf("%ld\t%d\t%llx\t%d\t%s\n", call, status, (unsigned long long)digest, files, said.data);
    free(said.data);
}

// Libraries keep some of what they take on their first use.
static void warm_up(int count, char **arguments) {
    int out = dup(STDOUT_FILENO);
    redirect(STDOUT_FILENO, "stdout.txt");
    REQUIRE(run_command(count, arguments) == 0 && fflush(stdout) == 0);
    (void)fputs("\n", stderr); // which takes its buffer
    REQUIRE(dup2(out, STDOUT_FILENO) >= 0 && close(out) == 0);
    take_outputs(&(uint64_t){0});
}

static bool is_new_caller(const void **callers, long call) {
    for (long i = call - 1; i > 0; i--)
        if (callers[i] == callers[call])
            return false;
    return true;
}

int starve_command(int count, char **arguments) {
    REQUIRE(count > 2);
    double most = strtod(arguments[1], NULL);
    count--, arguments++;
    // Shared, since a reader may fork too.
    heap_watch *watch =
        mmap(NULL, sizeof *watch, PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    REQUIRE(watch != MAP_FAILED);
    warm_up(count, arguments);
    try_failing(watch, 0, count, arguments);
    long total = watch->calls, stride = 1 + (long)((double)total / most);
    REQUIRE(total < MOST_WATCHED_CALLS);
    io_arena arena = {0};
    const void **callers = io_arena_copy(&arena, watch->callers, (size_t)total + 1, sizeof(void *));
    for (long call = 1; call <= total; call++)
        if (call % stride == 0 || is_new_caller(callers, call))
            try_failing(watch, call, count, arguments);
    io_arena_free(&arena);
    return 0;
}
