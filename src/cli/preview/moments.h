// Chooses which of a recording's frames are shown.
#ifndef CLI_PREVIEW_MOMENTS_H
#define CLI_PREVIEW_MOMENTS_H

#include "io/output/recording.h"

#define CLI_MAX_ANIMATION_FRAMES 3600

// In rising order. Release `frames` with free().
typedef struct cli_moments {
    uint32_t *frames;
    uint32_t count;
} cli_moments;

// Evenly spaced, about 30 a second at most. The end is left out: there the loop starts again.
cli_moments cli_moments_for_animation(const io_recording *recording, const io_log *log);

// The first, the last, and others that crowd where the bodies and particles move most. `wanted` is
// at least 2.
cli_moments cli_moments_for_sheet(const io_recording *recording, uint32_t wanted);

#endif
