// Sets the camera up as the scene asks, or else so that it takes in what happens.
#ifndef PLAYER_FRAMING_H
#define PLAYER_FRAMING_H

#include "stage.h"

// This may play the first seconds, and rewind.
camera framing_choose(stage *s);

bool framing_is_dark(const playback *p);

// Where the node that the camera follows, or the body on it, now is; or 0.
sup_vec3 framing_followed(const playback *p);

#endif
