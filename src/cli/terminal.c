#include "cli/terminal.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { BAR_CELLS = 20 };

static void draw_bar(const char *task, int percent) {
    char bar[BAR_CELLS + 1] = {0};
    for (int i = 0; i < BAR_CELLS; i++)
        bar[i] = i < percent * BAR_CELLS / 100 ? '#' : '.';
    (void)fprintf(stderr, "\r%s [%s] %3d%%", task, bar, percent);
    (void)fflush(stderr);
}

static void clear_bar(cli_terminal *terminal) {
    if (terminal->percent >= 0 && terminal->draw_progress == draw_bar)
        (void)fputs("\r\x1B[K", stderr);
    terminal->percent = -1;
}

void cli_print_escaped(const char *text, FILE *out) {
    for (const unsigned char *at = (const unsigned char *)text; *at; at++) {
        if (at[0] == 0xC2 && at[1] >= 0x80 && at[1] < 0xA0)
            (void)fprintf(out, "\\x%02X", *++at);
        else if (*at < ' ' || *at == 0x7F)
            (void)fprintf(out, "\\x%02X", *at);
        else
            (void)fputc(*at, out);
    }
}

static void write_message(io_severity severity, const char *message, void *user) {
    static const char *const labels[] = {
        [IO_NOTE] = "", [IO_WARNING] = "warning: ", [IO_ERROR] = "error: "};
    cli_terminal *terminal = user;
    terminal->errors += severity == IO_ERROR;
    terminal->warnings += severity == IO_WARNING;
    clear_bar(terminal);
    (void)fputs(labels[severity], stderr);
    cli_print_escaped(message, stderr);
    (void)fputc('\n', stderr);
}

void cli_terminal_init(cli_terminal *terminal) {
    const char *kind = getenv("TERM");
    *terminal = (cli_terminal){.log = {write_message, terminal},
                               .is_live = isatty(STDERR_FILENO) && !(kind && !strcmp(kind, "dumb")),
                               .draw_progress = draw_bar,
                               .percent = -1};
    (void)setvbuf(stderr, NULL, _IOLBF, 0); // whole lines, for bakes that share a log
}

void cli_begin_task(cli_terminal *terminal, const char *task) {
    clear_bar(terminal);
    (void)fflush(stderr);
    terminal->task = task;
}

void cli_show_progress(double fraction, void *terminal) {
    cli_terminal *shown = terminal;
    int percent = (int)(100 * fmin(fmax(fraction, 0), 1));
    if (!shown->is_live || percent == shown->percent)
        return;
    shown->percent = percent;
    shown->draw_progress(shown->task, percent);
}

bool cli_fail(cli_terminal *terminal, const sup_error *error) {
    io_say(&terminal->log, IO_ERROR, "%s", error->message);
    return false;
}
