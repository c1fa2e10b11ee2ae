// What no fade can make loop well.
#ifndef IO_BAKE_LOOP_WARNINGS_H
#define IO_BAKE_LOOP_WARNINGS_H

#include "io/bake/recorder.h"

// Takes all the frames of a bake, before the fade. Returns whether its keys and clips loop.
bool io_check_loop(const io_recorder *bake, const io_log *log);

#endif
