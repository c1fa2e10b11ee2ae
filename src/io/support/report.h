// How the io library tells of errors and warnings.
#ifndef IO_SUPPORT_REPORT_H
#define IO_SUPPORT_REPORT_H

#include <supple/base.h>

#define IO_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))

// Messages read "FILE:LINE: cause" or "FILE: KEY: cause", and say what to do where that is known.
void io_describe(sup_error *error, sup_status status, const char *format, ...) IO_PRINTF(3);

// Evaluates to false, for `return IO_FAIL(...)`.
#define IO_FAIL(...) (io_describe(__VA_ARGS__), false)

// Puts "CONTEXT: " before the message.
void io_add_context(sup_error *error, const char *format, ...) IO_PRINTF(2);

typedef enum io_severity { IO_NOTE, IO_WARNING, IO_ERROR } io_severity;

// Takes the messages that do not end a call. A null log drops them.
typedef struct io_log {
    void (*write)(io_severity severity, const char *message, void *user);
    void *user;
} io_log;

void io_say(const io_log *log, io_severity severity, const char *format, ...) IO_PRINTF(3);

#endif
