// Renders chosen frames of a recording, several at once.
#ifndef CLI_PREVIEW_SHOOT_H
#define CLI_PREVIEW_SHOOT_H

#include "cli/preview/moments.h"
#include "cli/preview/preview.h"
#include "preview/render.h"

typedef struct cli_size {
    uint32_t width, height;
} cli_size;

typedef struct cli_shoot {
    const io_recording *recording;
    cli_moments moments;
    cli_size size; // of one picture
    // Called once for each moment, on any thread and in any order. The image is the callee's to
    // change until it returns. Returns false if out of memory.
    bool (*take)(uint32_t moment, const pv_scene *scene, const pv_image *image, void *user);
    void *user;
    bool is_cutout; // it has alpha in place of a backdrop and planes
} cli_shoot;

// The size that the options ask for; a side that they leave out keeps the shape of `usual`.
bool cli_choose_size(const cli_preview_options *options, cli_size usual, cli_size *size,
                     sup_error *error);

bool cli_shoot_run(const cli_shoot *shoot, const cli_preview_options *options, const io_log *log,
                   sup_error *error);

#endif
