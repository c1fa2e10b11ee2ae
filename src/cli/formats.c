#include "cli/formats.h"

#include "io/support/file.h"

#define EXTENSIONS ".glb, .webp, .png, .pc2, .mdd, .csv, .flipbook.png, .vat.exr or .vat.png"

// The first that fits is taken.
static const cli_format formats[] = {
    {".vat.exr", .is_texture = true, .holds_one_object = true},
    {".vat.png", .is_texture = true, .holds_one_object = true},
    {".flipbook.png", .is_flipbook = true, .check_size = cli_check_preview_size},
    {".glb", .write = io_write_glb, .check_size = io_check_glb_size},
    {".webp", .draw = cli_write_webp, .check_size = cli_check_preview_size},
    {".png", .draw = cli_write_contact_sheet, .check_size = cli_check_preview_size},
    {".pc2", .write = io_write_pc2, .holds_one_object = true, .holds_only_points = true},
    {".mdd", .write = io_write_mdd, .holds_one_object = true, .holds_only_points = true},
    {".csv", .write = io_write_csv, .check_size = io_check_csv_size, .holds_only_points = true}};

const cli_format *cli_find_format(const char *path, sup_error *error) {
    for (size_t i = 0; i < sizeof formats / sizeof *formats; i++)
        if (io_has_extension(path, formats[i].extension))
            return &formats[i];
    io_describe(error, SUP_ERROR_INVALID_ARGUMENT,
                "%s: unknown extension; an output's name ends in " EXTENSIONS, path);
    return NULL;
}
