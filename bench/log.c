#include "log.h"

#include <stdio.h>

static void print_error(io_severity severity, const char *message, void *user) {
    (void)user;
    if (severity == IO_ERROR)
        fprintf(stderr, "supple-bench: %s\n", message);
}

const io_log bench_log = {.write = print_error};
