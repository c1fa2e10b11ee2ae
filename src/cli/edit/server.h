// The editor's HTTP server. It has one thread, which only checks requests and passes bytes on.
#ifndef CLI_EDIT_SERVER_H
#define CLI_EDIT_SERVER_H

#include "cli/edit/jobs.h"
#include <time.h>

enum { EDIT_TOKEN_LENGTH = 32, EDIT_TICKET_SECONDS = 120 };

typedef struct edit_server {
    edit_site site;
    struct MHD_Daemon *daemon;
    uint16_t port;
    char token[EDIT_TOKEN_LENGTH + 1]; // every path starts with it
    // Other users can read a browser's command line, so that gets this, which leads to the token
    // once. It expires, since a browser that never asks for it may stay open.
    char ticket[EDIT_TOKEN_LENGTH + 1];
    time_t ticket_expiry; // 0 if it is used, or was never given
    edit_job jobs[EDIT_MAX_JOBS];
} edit_server;

// Takes a server that has only its site, and that must not move. Port 0 is any that is free.
bool edit_server_start(edit_server *server, uint16_t port, sup_error *error);

// Serves until a signal asks it to end, and then stops its jobs.
void edit_server_run(edit_server *server);

#endif
