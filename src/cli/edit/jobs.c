#include "cli/edit/jobs.h"

#include "io/support/output_file.h"
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <sys/wait.h>
#include <unistd.h>

enum { BLOCK_BYTES = 1 << 16 };

static void give_up(int number) {
    static const char line[] = "{\"error\": \"it took over two minutes, so it was stopped\"}\n";
    (void)number;
    (void)!write(STDOUT_FILENO, line, sizeof line - 1);
    (void)kill(0, SIGTERM);
}

static _Noreturn void run_child(const edit_route *route, edit_call *call, int output) {
    (void)setpgid(0, 0);
    (void)dup2(output, STDOUT_FILENO);
    for (int descriptor = STDERR_FILENO + 1; descriptor < FD_SETSIZE; descriptor++)
        (void)close(descriptor);
    (void)signal(SIGTERM, SIG_DFL);
    (void)signal(SIGPIPE, SIG_DFL);
    (void)signal(SIGCHLD, SIG_DFL);
    io_output_clean_up_on_exit();
    (void)signal(SIGALRM, give_up);
    (void)alarm(route->is_long ? 0 : 120);
    sigset_t none;
    (void)sigemptyset(&none);
    (void)sigprocmask(SIG_SETMASK, &none, NULL);
    edit_answer(route, call);
    _exit(0);
}

static pid_t start_child(const edit_route *route, edit_call *call, int output) {
    sigset_t all, before; // until the child has its own handlers
    (void)sigfillset(&all);
    (void)sigprocmask(SIG_BLOCK, &all, &before);
    pid_t process = fork();
    if (process == 0)
        run_child(route, call, output);
    (void)sigprocmask(SIG_SETMASK, &before, NULL);
    if (process > 0) // either may be first
        (void)setpgid(process, process);
    return process;
}

static void resume(edit_job *job) {
    if (job->is_waiting)
        MHD_resume_connection(job->connection);
    job->is_waiting = false;
}

// The whole group, since assimp reads in a further process. SIGTERM removes temporary files.
static void cancel(edit_job *job) {
    if (job->process > 0 && !job->is_cancelled) {
        (void)kill(-job->process, SIGTERM);
        (void)kill(-job->process, SIGCONT);
    }
    job->is_cancelled = true;
    resume(job);
}

static ssize_t pass_on(void *user, uint64_t position, char *buffer, size_t room) {
    (void)position;
    edit_job *job = user;
    if (job->is_cancelled)
        return MHD_CONTENT_READER_END_WITH_ERROR;
    ssize_t size = read(job->output, buffer, room);
    if (size > 0)
        return size;
    if (size == 0 || (errno != EAGAIN && errno != EINTR))
        return MHD_CONTENT_READER_END_OF_STREAM;
    job->is_waiting = true;
    MHD_suspend_connection(job->connection);
    return 0;
}

static void release(void *user) {
    edit_job *job = user;
    cancel(job);
    (void)close(job->output);
    *job = (edit_job){0};
}

struct MHD_Response *edit_start_job(edit_job *jobs, struct MHD_Connection *connection,
                                    const edit_route *route, edit_call *call) {
    edit_job *job = jobs;
    while (job < jobs + EDIT_MAX_JOBS && job->connection)
        job++;
    int ends[2];
    if (job == jobs + EDIT_MAX_JOBS || pipe(ends) != 0)
        return NULL;
    (void)fcntl(ends[0], F_SETFL, O_NONBLOCK);
    *job = (edit_job){
        .connection = connection,
        .process = start_child(route, call, ends[1]),
        .output = ends[0],
        .socket =
            MHD_get_connection_info(connection, MHD_CONNECTION_INFO_CONNECTION_FD)->connect_fd};
    (void)close(ends[1]);
    struct MHD_Response *response =
        job->process > 0 ? MHD_create_response_from_callback(MHD_SIZE_UNKNOWN, BLOCK_BYTES, pass_on,
                                                             job, release)
                         : NULL;
    if (!response)
        release(job);
    return response;
}

static void watch(int descriptor, fd_set *reads, int *highest) {
    FD_SET(descriptor, reads);
    *highest = descriptor > *highest ? descriptor : *highest;
}

void edit_watch_jobs(const edit_job *jobs, fd_set *reads, int *highest) {
    for (const edit_job *job = jobs; job < jobs + EDIT_MAX_JOBS; job++) {
        if (job->is_waiting)
            watch(job->output, reads, highest);
        if (job->is_waiting && !job->has_more_to_read)
            watch(job->socket, reads, highest);
    }
}

void edit_wake_jobs(edit_job *jobs, const fd_set *reads) {
    for (edit_job *job = jobs; job < jobs + EDIT_MAX_JOBS; job++) {
        if (job->is_waiting && FD_ISSET(job->socket, reads)) {
            job->has_more_to_read = recv(job->socket, &(char){0}, 1, MSG_PEEK) > 0;
            if (!job->has_more_to_read)
                cancel(job);
        }
        if (job->is_waiting && FD_ISSET(job->output, reads))
            resume(job);
    }
}

void edit_forget_process(edit_job *jobs, pid_t ended) {
    for (edit_job *job = jobs; job < jobs + EDIT_MAX_JOBS; job++)
        if (job->process == ended)
            job->process = 0;
}

void edit_end_jobs(edit_job *jobs) {
    for (edit_job *job = jobs; job < jobs + EDIT_MAX_JOBS; job++)
        if (job->connection)
            cancel(job);
    for (edit_job *job = jobs; job < jobs + EDIT_MAX_JOBS; job++)
        while (job->process > 0 && waitpid(job->process, NULL, 0) < 0 && errno == EINTR)
            continue;
}
