// Places the camera: as the recording says, and for the rest so that the action fills the picture.
#ifndef CLI_PREVIEW_FRAMING_H
#define CLI_PREVIEW_FRAMING_H

#include "cli/preview/cast.h"
#include "cli/preview/moments.h"

#define CLI_CUTOUT_MARGIN 0.035F // of its side, kept clear at each edge
#define CLI_DEFAULT_FOV 32.0F
#define CLI_CUTOUT_FOV 10.0F // a sprite is seen from any distance, so it has little perspective

// At each moment, the camera and the focus are moved by its travel.
typedef struct cli_framing {
    pv_camera camera;
    pv_focus focus;
    pv_backdrop backdrop;
    const pv_vec *travel; // belongs to the arena
} cli_framing;

// `aspect` is the picture's width over its height. A cutout has no backdrop and no planes.
cli_framing cli_frame(const cli_cast *cast, cli_moments moments, float aspect, bool is_cutout,
                      io_arena *arena);

#endif
