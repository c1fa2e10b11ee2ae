#include "cli/edit/server.h"

#include "cli/edit/requests.h"
#include <arpa/inet.h>
#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/random.h>
#include <sys/wait.h>
#include <unistd.h>

enum { MAX_CONNECTIONS = 64, IDLE_SECONDS = 30 };

static const int endings[] = {SIGHUP, SIGINT, SIGTERM};
static volatile sig_atomic_t is_ending;

static void note_signal(int number) {
    if (number != SIGCHLD) // which only wakes the loop
        is_ending = 1;
}

static bool draw_token(char *token, sup_error *error) {
    uint8_t bytes[EDIT_TOKEN_LENGTH / 2];
    if (getentropy(bytes, sizeof bytes) != 0)
        return IO_FAIL(error, SUP_ERROR_IO, "cannot draw a random token: %s", strerror(errno));
    for (size_t i = 0; i < sizeof bytes; i++)
        (void)snprintf(token + 2 * i, 3, "%02x", bytes[i]);
    return true;
}

// Returns the socket, or -1.
static int listen_on_loopback(uint16_t *port, sup_error *error) {
    struct sockaddr_in address = {
        .sin_family = AF_INET, .sin_port = htons(*port), .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    int listener = socket(AF_INET, SOCK_STREAM, 0);
    if (listener >= 0 && fcntl(listener, F_SETFD, FD_CLOEXEC) == 0 &&
        setsockopt(listener, SOL_SOCKET, SO_REUSEADDR, &(int){1}, sizeof(int)) == 0 &&
        bind(listener, (struct sockaddr *)&address, size) == 0 &&
        listen(listener, MAX_CONNECTIONS) == 0 &&
        getsockname(listener, (struct sockaddr *)&address, &size) == 0) {
        *port = ntohs(address.sin_port);
        return listener;
    }
    io_describe(error, SUP_ERROR_IO, "cannot listen on port %u: %s; without --port, any is taken",
                *port, strerror(errno));
    if (listener >= 0)
        (void)close(listener);
    return -1;
}

bool edit_server_start(edit_server *server, uint16_t port, sup_error *error) {
    if (!draw_token(server->token, error) || !draw_token(server->ticket, error))
        return false;
    server->port = port;
    int listener = listen_on_loopback(&server->port, error);
    if (listener < 0)
        return false;
    for (size_t i = 0; i < sizeof endings / sizeof *endings; i++)
        if (signal(endings[i], note_signal) == SIG_IGN) // as under nohup
            (void)signal(endings[i], SIG_IGN);
    server->daemon =
        MHD_start_daemon(MHD_ALLOW_SUSPEND_RESUME, 0, NULL, NULL, edit_take_request, server,
                         MHD_OPTION_LISTEN_SOCKET, listener, MHD_OPTION_CONNECTION_LIMIT,
                         MAX_CONNECTIONS, MHD_OPTION_CONNECTION_TIMEOUT, IDLE_SECONDS,
                         MHD_OPTION_NOTIFY_COMPLETED, edit_end_request, NULL, MHD_OPTION_END);
    return server->daemon || IO_FAIL(error, SUP_ERROR_IO, "cannot start the editor's server");
}

static void serve_once(edit_server *server) {
    fd_set reads, writes, faults;
    FD_ZERO(&reads);
    FD_ZERO(&writes);
    FD_ZERO(&faults);
    int highest = 0;
    (void)MHD_get_fdset(server->daemon, &reads, &writes, &faults, &highest);
    edit_watch_jobs(server->jobs, &reads, &highest);
    MHD_UNSIGNED_LONG_LONG wait = 1000; // ms; a signal just before select() is seen after it
    if (MHD_get_timeout(server->daemon, &wait) == MHD_YES && wait > 1000)
        wait = 1000;
    struct timeval timeout = {(time_t)(wait / 1000), (suseconds_t)(wait % 1000 * 1000)};
    if (select(highest + 1, &reads, &writes, &faults, &timeout) > 0)
        edit_wake_jobs(server->jobs, &reads);
    (void)MHD_run(server->daemon);
    for (pid_t ended = 0; (ended = waitpid(-1, NULL, WNOHANG)) > 0;)
        edit_forget_process(server->jobs, ended);
}

void edit_server_run(edit_server *server) {
    (void)signal(SIGPIPE, SIG_IGN);
    (void)signal(SIGCHLD, note_signal);
    while (!is_ending)
        serve_once(server);
    edit_end_jobs(server->jobs);
    (void)MHD_run(server->daemon); // it cannot stop while a connection is suspended
    MHD_stop_daemon(server->daemon);
}
