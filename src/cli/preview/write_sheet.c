#include "cli/preview/shoot.h"

#include "io/model/image.h"
#include "preview/label.h"
#include <spng.h>
#include <stdlib.h>

#define CELLS 12
#define CELL_ASPECT 1.1 // the shape that the grid aims for
#define GUTTER_GREY 0xF2

typedef struct sheet {
    const cli_shoot *shoot;
    cli_size size;
    uint32_t columns, gutter, left, top;
    uint8_t *rgb;
} sheet;

typedef struct grid {
    uint32_t columns, rows;
} grid;

// Of the grids with few empty cells, the one whose cells are nearest to the shape wanted.
static grid choose_grid(cli_size size, uint32_t count) {
    grid best = {1, 1};
    double least = INFINITY;
    for (uint32_t columns = 1; columns <= count; columns++) {
        uint32_t rows = 1 + (count - 1) / columns;
        double aspect = (double)size.width * rows / ((double)size.height * columns);
        double cost = fabs(log(aspect / CELL_ASPECT)) + 0.3 * (rows * columns - count);
        if (cost < least) {
            least = cost;
            best = (grid){columns, rows};
        }
    }
    return best;
}

// Returns the size of a cell.
static cli_size lay_out(sheet *s, uint32_t count) {
    grid cells = choose_grid(s->size, count);
    s->columns = cells.columns;
    s->gutter = (s->size.width < s->size.height ? s->size.width : s->size.height) / 256;
    uint32_t width = s->size.width - s->gutter, height = s->size.height - s->gutter;
    s->left = s->gutter + width % s->columns / 2;
    s->top = s->gutter + height % cells.rows / 2;
    return (cli_size){width / s->columns - s->gutter, height / cells.rows - s->gutter};
}

// Whole numbers are printed, so that the locale cannot change the decimal point.
static void label_time(const pv_image *image, double time, double fps, bool is_on_dark) {
    int decimals = fps > 100 ? 3 : 2;
    long long per_second = fps > 100 ? 1000 : 100, ticks = llround(time * (double)per_second);
    char text[48];
    snprintf(text, sizeof text, "%lld.%0*lld s", ticks / per_second, decimals, ticks % per_second);
    float size = pv_max(roundf(pv_min((float)image->width, (float)image->height) / 28), 6);
    pv_draw_label(image, text, size, size, size, is_on_dark);
}

static bool is_dark(const pv_backdrop *backdrop) {
    const pv_vec luminance = {0.21F, 0.72F, 0.07F, 0};
    return backdrop->kind == PV_PLAIN ? pv_dot(backdrop->color, luminance) < 0.15F
                                      : backdrop->kind == PV_DUSK;
}

static bool paste_picture(uint32_t moment, const pv_scene *scene, const pv_image *image,
                          void *user) {
    const sheet *s = user;
    const io_recording *recording = s->shoot->recording;
    label_time(image, recording->times[s->shoot->moments.frames[moment]], recording->fps,
               is_dark(&scene->backdrop));
    size_t left = s->left + moment % s->columns * (image->width + s->gutter);
    size_t top = s->top + moment / s->columns * (image->height + s->gutter);
    for (size_t y = 0; y < image->height; y++)
        for (size_t x = 0; x < image->width; x++)
            memcpy(s->rgb + 3 * ((top + y) * s->size.width + left + x),
                   image->rgba + y * image->stride + 4 * x, 3);
    return true;
}

static size_t sheet_bytes(const sheet *s) {
    return 3 * (size_t)s->size.width * s->size.height;
}

// Through memory, so that a failed write is reported with its cause when the stream is closed.
static bool write_png(FILE *stream, const sheet *s, sup_error *error) {
    struct spng_ihdr header = {.width = s->size.width,
                               .height = s->size.height,
                               .bit_depth = 8,
                               .color_type = SPNG_COLOR_TYPE_TRUECOLOR};
    spng_ctx *context = io_create_png_context(SPNG_CTX_ENCODER);
    int status = spng_set_option(context, SPNG_ENCODE_TO_BUFFER, 1);
    if (!status)
        status = spng_set_ihdr(context, &header);
    if (!status)
        status =
            spng_encode_image(context, s->rgb, sheet_bytes(s), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    size_t size = 0;
    void *png = status ? NULL : spng_get_png_buffer(context, &size, &status);
    if (png)
        fwrite(png, 1, size, stream);
    free(png);
    spng_ctx_free(context);
    return !status ||
           IO_FAIL(error, SUP_ERROR_IO, "cannot encode the PNG: %s", spng_strerror(status));
}

bool cli_write_contact_sheet(FILE *stream, const io_recording *recording,
                             const cli_preview_options *options, const io_log *log,
                             sup_error *error) {
    cli_shoot shoot = {.recording = recording, .take = paste_picture};
    sheet s = {.shoot = &shoot};
    if (!cli_choose_size(options, (cli_size){1920, 1200}, &s.size, error))
        return false;
    shoot.moments = cli_moments_for_sheet(recording, CELLS);
    shoot.size = lay_out(&s, shoot.moments.count);
    shoot.user = &s;
    s.rgb = io_allocate(sheet_bytes(&s), 1);
    memset(s.rgb, GUTTER_GREY, sheet_bytes(&s));
    bool written = cli_shoot_run(&shoot, options, log, error) && write_png(stream, &s, error);
    free(s.rgb);
    free(shoot.moments.frames);
    return written;
}
