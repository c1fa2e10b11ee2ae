// Messages on standard error, and a progress bar when that is a terminal.
#ifndef CLI_TERMINAL_H
#define CLI_TERMINAL_H

#include "io/support/report.h"
#include <stdio.h>

typedef struct cli_terminal {
    io_log log;
    uint32_t errors, warnings; // said so far
    bool is_live;              // a person is watching
    const char *task;
    void (*draw_progress)(const char *task, int percent);
    int percent; // that the bar shows; -1 if none is drawn
    void (*note_file)(const char *path, double bytes, void *user); // in place of saying it; or null
    void *user;
} cli_terminal;

// `log` then points to the terminal, which must not move.
void cli_terminal_init(cli_terminal *terminal);

// Clears the bar, and gives the next one its label.
void cli_begin_task(cli_terminal *terminal, const char *task);

void cli_show_progress(double fraction, void *terminal);

// Spells out control characters, so that a name from a file cannot drive the terminal.
void cli_print_escaped(const char *text, FILE *out);

// Says the error, and returns false.
bool cli_fail(cli_terminal *terminal, const sup_error *error);

#endif
