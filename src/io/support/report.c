#include "io/support/report.h"

#include <stdarg.h>
#include <stdio.h>

void io_describe(sup_error *error, sup_status status, const char *format, ...) {
    if (!error)
        return;
    sup_error fresh = {.status = status}; // an argument may be the old message
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(fresh.message, sizeof fresh.message, format, arguments);
    va_end(arguments);
    *error = fresh;
}

void io_add_context(sup_error *error, const char *format, ...) {
    if (!error)
        return;
    char context[sizeof error->message];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(context, sizeof context, format, arguments);
    va_end(arguments);
    io_describe(error, error->status, "%s: %s", context, error->message);
}

void io_say(const io_log *log, io_severity severity, const char *format, ...) {
    if (!log || !log->write)
        return;
    char message[2048];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    log->write(severity, message, log->user);
}
