// Pictures of a recording. Errors give the cause; the caller adds the file's name.
#ifndef CLI_PREVIEW_PREVIEW_H
#define CLI_PREVIEW_PREVIEW_H

#include "io/output/recording.h"
#include <stdio.h>

#define CLI_MIN_PREVIEW_SIDE 16
#define CLI_MAX_PREVIEW_SIDE 4096
#define CLI_MAX_CLONE_TRIANGLES 16000000U // being drawn at once; each takes about 100 bytes
#define CLI_MAX_DRAWN_PARTICLES 4000000U  // likewise, and each takes about 400
#define CLI_MAX_FLIPBOOK_SIDE 8192
#define CLI_MAX_FLIPBOOK_FRAMES 4096

enum { CLI_SHOW_COLLIDERS = 1, CLI_SHOW_BONES = 2, CLI_SHOW_CENTERS = 4 };

typedef struct cli_preview_options {
    uint32_t width, height; // pixels, of the whole animation or sheet; 0 for the default
    uint32_t threads;       // 0 for all cores
    // Called on the caller's thread with a fraction that rises to 1. May be null.
    void (*progress)(double fraction, void *user);
    void *user;
    uint32_t shows; // CLI_SHOW_* bits: what is drawn over the scene
} cli_preview_options;

// Fails if the clones or particles are too many to draw. For asking before they are simulated.
bool cli_check_preview_size(io_frame_size size, uint32_t frame_count, sup_error *error);

// An animation that loops and plays at true speed.
bool cli_write_webp(FILE *stream, const io_recording *recording, const cli_preview_options *options,
                    const io_log *log, sup_error *error);

// A PNG: a grid of frames, each with its time.
bool cli_write_contact_sheet(FILE *stream, const io_recording *recording,
                             const cli_preview_options *options, const io_log *log,
                             sup_error *error);

typedef struct cli_flipbook {
    uint32_t cell;     // pixels across a frame; 0 for the default
    const char *name;  // of the image's file
    FILE *description; // takes the JSON
} cli_flipbook;

// Fails if the frames of a bake do not fit one sheet.
bool cli_check_flipbook_size(uint32_t cell, uint32_t frame_count, bool loops, sup_error *error);

// A PNG with alpha: every frame in a grid, but for the last of a loop, which is the first again.
bool cli_write_flipbook(FILE *stream, const cli_flipbook *flipbook, const io_recording *recording,
                        const cli_preview_options *options, const io_log *log, sup_error *error);

#endif
