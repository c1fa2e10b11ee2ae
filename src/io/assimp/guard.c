#include "io/assimp/guard.h"

#include "io/assimp/transfer.h"
#include "io/support/file.h"
#include <errno.h>
#include <fcntl.h>
#include <locale.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

enum { EXIT_TOO_SLOW = 70, EXIT_TOO_LARGE, WATCH_MICROSECONDS = 10000 };

// The child sends messages and the files that it has read, and then an error or a model.
typedef enum record { RECORD_MESSAGE, RECORD_READ, RECORD_ERROR, RECORD_MODEL } record;

static io_allowance child_limit;

static io_allowance used_so_far(void) {
#ifdef __APPLE__
    const double bytes_per_unit = 1;
#else
    const double bytes_per_unit = 1024;
#endif
    struct rusage use = {0};
    (void)getrusage(RUSAGE_SELF, &use);
    return (io_allowance){(double)(use.ru_utime.tv_sec + use.ru_stime.tv_sec) +
                              1e-6 * (double)(use.ru_utime.tv_usec + use.ru_stime.tv_usec),
                          bytes_per_unit * (double)use.ru_maxrss};
}

// Unlike setrlimit(), this counts the memory in use and not that reserved, as by a sanitiser.
static void watch(int signal_number) {
    (void)signal_number;
    io_allowance used = used_so_far();
    if (used.bytes > child_limit.bytes)
        _exit(EXIT_TOO_LARGE);
    if (used.seconds > child_limit.seconds)
        _exit(EXIT_TOO_SLOW);
}

static void confine_child(io_allowance allowance) {
    for (int number = 1; number < NSIG; number++) { // the parent's handlers are not the child's
        struct sigaction action;
        if (sigaction(number, NULL, &action) == 0 && action.sa_handler != SIG_IGN)
            (void)signal(number, SIG_DFL);
    }
    io_guard_library_memory();
    sigset_t none;
    (void)sigemptyset(&none);
    (void)sigprocmask(SIG_SETMASK, &none, NULL);
    (void)setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    int nowhere = open("/dev/null", O_WRONLY);
    (void)dup2(nowhere, STDOUT_FILENO);
    (void)dup2(nowhere, STDERR_FILENO);
    (void)uselocale(LC_GLOBAL_LOCALE);
    (void)setlocale(LC_ALL, "C");

    child_limit = (io_allowance){allowance.seconds, used_so_far().bytes + allowance.bytes};
    (void)sigaction(SIGPROF, &(struct sigaction){.sa_handler = watch, .sa_flags = SA_RESTART},
                    NULL);
    const struct timeval period = {0, WATCH_MICROSECONDS};
    (void)setitimer(ITIMER_PROF, &(struct itimerval){period, period}, NULL);
}

static void send_message(io_severity severity, const char *message, void *pipe) {
    record kind = RECORD_MESSAGE;
    io_transfer_bytes(pipe, &kind, sizeof kind);
    io_transfer_bytes(pipe, &severity, sizeof severity);
    io_transfer_text(pipe, &message);
}

static void send_reads(io_pipe *pipe, const io_read_mark *known) {
    for (const io_read_mark *mark = io_read_marks(); mark != known; mark = mark->next) {
        record kind = RECORD_READ;
        uint64_t identity[] = {mark->device, mark->inode};
        io_transfer_bytes(pipe, &kind, sizeof kind);
        io_transfer_bytes(pipe, identity, sizeof identity);
    }
}

static _Noreturn void run_child(io_reader *read, const char *path, int descriptor) {
    io_model model;
    io_model_init(&model);
    io_pipe pipe = {.stream = fdopen(descriptor, "wb"), .is_sending = true};
    sup_error error = {0};
    if (!pipe.stream)
        _exit(EXIT_TOO_LARGE);
    const io_read_mark *known = io_read_marks();
    record kind =
        read(path, &model, &(io_log){send_message, &pipe}, &error) ? RECORD_MODEL : RECORD_ERROR;
    send_reads(&pipe, known);
    io_transfer_bytes(&pipe, &kind, sizeof kind);
    if (kind == RECORD_MODEL)
        io_transfer_model(&pipe, &model);
    else
        io_transfer_bytes(&pipe, &error, sizeof error);
    _exit(fflush(pipe.stream) != 0);
}

static record receive(io_pipe *pipe, io_model *model, const io_log *log, sup_error *error) {
    record kind = RECORD_ERROR;
    for (;;) {
        io_transfer_bytes(pipe, &kind, sizeof kind);
        if (!pipe->is_broken && kind == RECORD_READ) {
            uint64_t identity[2] = {0};
            io_transfer_bytes(pipe, identity, sizeof identity);
            io_mark_as_read(identity[0], identity[1]);
            continue;
        }
        if (pipe->is_broken || kind != RECORD_MESSAGE)
            break;
        io_severity severity = IO_WARNING;
        const char *message = "";
        io_transfer_bytes(pipe, &severity, sizeof severity);
        io_transfer_text(pipe, &message);
        if (!pipe->is_broken)
            io_say(log, severity, "%s", message);
    }
    sup_error sent = {0};
    if (kind == RECORD_MODEL) {
        io_transfer_model(pipe, model);
    } else {
        io_transfer_bytes(pipe, &sent, sizeof sent);
        io_describe(error, sent.status, "%.*s", (int)sizeof sent.message - 1, sent.message);
    }
    return kind;
}

static bool explain_death(int status, io_allowance allowance, const char *path, sup_error *error) {
    const char *advice = "the file may be damaged. Export it again, as glTF if you can";
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_FAILURE) // from io_out_of_memory()
        return IO_FAIL(error, SUP_ERROR_OUT_OF_MEMORY, "%s: out of memory", path);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_TOO_SLOW)
        return IO_FAIL(error, SUP_ERROR_LIMIT,
                       "%s: reading it took more than the %.0f s allowed; %s", path,
                       allowance.seconds, advice);
    if (WIFEXITED(status) && WEXITSTATUS(status) == EXIT_TOO_LARGE)
        return IO_FAIL(error, SUP_ERROR_LIMIT,
                       "%s: reading it took more than the %.0f MB of memory allowed; %s", path,
                       allowance.bytes / 1e6, advice);
    return IO_FAIL(error, SUP_ERROR_BAD_DATA, "%s: the assimp library crashed on it; %s", path,
                   advice);
}

static bool cannot_start(const char *path, int cause, sup_error *error) {
    return IO_FAIL(error, SUP_ERROR_IO, "%s: cannot start a process to read it: %s", path,
                   strerror(cause));
}

bool io_read_guarded(io_reader *read, io_allowance allowance, const char *path, io_model *model,
                     const io_log *log, sup_error *error) {
    int ends[2];
    if (pipe(ends) != 0)
        return cannot_start(path, errno, error);
    (void)fflush(NULL); // or a child that calls exit() would write the same bytes again
    io_pipe from_child = {.stream = fdopen(ends[0], "rb"), .arena = &model->arena};
    pid_t child = from_child.stream ? fork() : -1;
    int cause = errno;
    if (child == 0) {
        (void)close(ends[0]);
        confine_child(allowance);
        run_child(read, path, ends[1]);
    }
    (void)close(ends[1]);
    bool has_model = child > 0 && receive(&from_child, model, log, error) == RECORD_MODEL;
    (void)(from_child.stream ? fclose(from_child.stream) : close(ends[0]));
    if (child < 0)
        return cannot_start(path, cause, error);
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return from_child.is_broken ? explain_death(status, allowance, path, error) : has_model;
}
