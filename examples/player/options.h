#ifndef PLAYER_OPTIONS_H
#define PLAYER_OPTIONS_H

#include <stdbool.h>

typedef struct options {
    const char *path, *screenshot;
    int frames;    // below 0 to play in real time
    int rewind_at; // a frame, or 0
    int width, height;
    bool prints_hash;
} options;

// Exits with the usage if they make no sense.
options options_read(int count, char **arguments);

#endif
