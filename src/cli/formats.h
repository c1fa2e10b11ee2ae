// The kinds of file that a bake writes, told apart by extension.
#ifndef CLI_FORMATS_H
#define CLI_FORMATS_H

#include "cli/preview/preview.h"
#include "io/output/write.h"

// It has one of `write`, `draw`, `is_flipbook` and `is_texture`.
typedef struct cli_format {
    const char *extension;
    io_writer *write;
    bool (*draw)(FILE *stream, const io_recording *recording, const cli_preview_options *options,
                 const io_log *log, sup_error *error);
    bool is_flipbook, is_texture, holds_one_object, holds_only_points;
    bool (*check_size)(io_frame_size size, uint32_t frame_count, sup_error *error); // or null
} cli_format;

static inline bool cli_is_picture(const cli_format *format) {
    return format->draw || format->is_flipbook;
}

// Null if there is none.
const cli_format *cli_find_format(const char *path, sup_error *error);

#endif
