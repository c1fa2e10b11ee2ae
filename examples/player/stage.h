// Reads each kind of object from the world, into a frame.
#ifndef PLAYER_STAGE_H
#define PLAYER_STAGE_H

#include "camera.h"
#include "paints.h"
#include "playback.h"

typedef struct stage {
    playback *playback;
    paints paints;
    struct node_role *roles;
    frame frame;
} stage;

void stage_open(stage *s, playback *p, const char *path);
void stage_close(stage *s);

// Fills `frame` with the world as it now is.
void stage_read(stage *s, const camera *c);

#endif
