#include "options.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static _Noreturn void stop_with_usage(FILE *stream) {
    fputs("Usage: supple-player SCENE.sup [OPTION]...\n"
          "  --frames N         Runs N of the scene's frames as fast as it can, draws the last, "
          "and ends\n"
          "  --rewind-at N      With that, rewinds after frame N, as the left arrow does\n"
          "  --hash             At the end, prints the time and the hash of a bake that long\n"
          "  --screenshot FILE  At the end, saves the picture as a PNG\n"
          "  --width N, --height N  Of the window\n"
          "Drag to orbit, and scroll to zoom. Space pauses, the left arrow rewinds, R restarts.\n",
          stream);
    exit(stream == stdout ? EXIT_SUCCESS : 2);
}

static int number(const char *text, long least, long most) {
    char *end;
    long value = strtol(text, &end, 10);
    if (end == text || *end || value < least || value > most) {
        fprintf(stderr, "supple-player: %s: expected a number from %ld to %ld\n", text, least,
                most);
        stop_with_usage(stderr);
    }
    return (int)value;
}

options options_read(int count, char **arguments) {
    options o = {.frames = -1, .width = 1280, .height = 720};
    for (int i = 1; i < count; i++) {
        const char *word = arguments[i];
        bool has_value = i + 1 < count;
        if (!strcmp(word, "--help"))
            stop_with_usage(stdout);
        else if (!strcmp(word, "--hash"))
            o.prints_hash = true;
        else if (has_value && !strcmp(word, "--screenshot"))
            o.screenshot = arguments[++i];
        else if (has_value && !strcmp(word, "--frames"))
            o.frames = number(arguments[++i], 0, 10000000);
        else if (has_value && !strcmp(word, "--rewind-at"))
            o.rewind_at = number(arguments[++i], 1, 10000000);
        else if (has_value && !strcmp(word, "--width"))
            o.width = number(arguments[++i], 16, 8192);
        else if (has_value && !strcmp(word, "--height"))
            o.height = number(arguments[++i], 16, 8192);
        else if (*word != '-' && !o.path)
            o.path = word;
        else
            stop_with_usage(stderr);
    }
    if (!o.path || (o.rewind_at > 0 && o.rewind_at > o.frames))
        stop_with_usage(stderr);
    return o;
}
