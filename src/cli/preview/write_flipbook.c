#include "cli/preview/shoot.h"

#include "cli/preview/framing.h"
#include "io/model/image.h"
#include "io/support/file.h"
#include "preview/geometry.h"
#include <stdlib.h>

#define USUAL_CELL 256  // pixels, but halved until the sheet fits
#define USUAL_SIDE 4096 // which any GPU takes
#define BLEED 3         // pixels

typedef struct layout {
    uint32_t frames, columns, rows, cell;
} layout;

typedef struct book {
    layout grid;
    io_pixels sheet;
    pv_camera camera; // of the first frame
    bool has_margin;  // the camera was placed so as to leave one
} book;

static layout lay_out(uint32_t cell, uint32_t frame_count, bool loops) {
    layout grid = {.frames = frame_count - (loops && frame_count > 1), .cell = cell};
    grid.columns = (uint32_t)ceil(sqrt(grid.frames));
    grid.rows = (grid.frames + grid.columns - 1) / grid.columns;
    if (cell == 0)
        for (grid.cell = USUAL_CELL; grid.cell * grid.columns > USUAL_SIDE;)
            grid.cell /= 2;
    return grid;
}

bool cli_check_flipbook_size(uint32_t cell, uint32_t frame_count, bool loops, sup_error *error) {
    layout grid = lay_out(cell, frame_count, loops);
    if (grid.frames > CLI_MAX_FLIPBOOK_FRAMES)
        return IO_FAIL(error, SUP_ERROR_LIMIT,
                       "the bake has %u frames, and a flipbook holds %d at most; lower --fps or "
                       "--duration",
                       grid.frames, CLI_MAX_FLIPBOOK_FRAMES);
    if (grid.cell < CLI_MIN_PREVIEW_SIDE || grid.cell > CLI_MAX_PREVIEW_SIDE)
        return IO_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                       "--size: a flipbook's frames are from %d to %d pixels across, not %u",
                       CLI_MIN_PREVIEW_SIDE, CLI_MAX_PREVIEW_SIDE, grid.cell);
    return grid.cell * grid.columns <= CLI_MAX_FLIPBOOK_SIDE ||
           IO_FAIL(error, SUP_ERROR_LIMIT,
                   "%u frames of %u pixels make a sheet %u wide, and the most is %d; lower --size, "
                   "--fps or --duration",
                   grid.frames, grid.cell, grid.cell * grid.columns, CLI_MAX_FLIPBOOK_SIDE);
}

// Gives a clear pixel the mean colour of the neighbours that `rings` has from 1 to `ring`.
static bool take_color_from_neighbours(const pv_image *image, const uint8_t *rings, int ring, int x,
                                       int y) {
    pv_vec sum = {0};
    int side = (int)image->width;
    for (int j = y - (y > 0); j <= y + (y + 1 < side); j++) {
        for (int i = x - (x > 0); i <= x + (x + 1 < side); i++) {
            const uint8_t *rgba = image->rgba + j * image->stride + 4 * (size_t)i;
            if (rings[j * side + i] && rings[j * side + i] <= ring)
                sum += (pv_vec){rgba[0], rgba[1], rgba[2], 1};
        }
    }
    for (size_t c = 0; sum[3] > 0 && c < 3; c++)
        image->rgba[y * image->stride + 4 * (size_t)x + c] = (uint8_t)(sum[c] / sum[3] + 0.5F);
    return sum[3] > 0;
}

// A GPU's filter mixes in the colour of clear pixels too, and black ones would leave a dark fringe.
static void bleed_colors(const pv_image *image) {
    int side = (int)image->width;
    uint8_t *rings = io_allocate(image->height, image->width);
    for (int y = 0; y < side; y++)
        for (int x = 0; x < side; x++)
            rings[y * side + x] = image->rgba[y * image->stride + 4 * (size_t)x + 3] > 0;
    for (int ring = 1; ring <= BLEED; ring++)
        for (int y = 0; y < side; y++)
            for (int x = 0; x < side; x++)
                if (!rings[y * side + x] && take_color_from_neighbours(image, rings, ring, x, y))
                    rings[y * side + x] = (uint8_t)(ring + 1);
    free(rings);
}

// Strays fade as they leave, so that the frame's edge never shows.
static void fade_margin(const pv_image *image) {
    uint32_t last = image->width - 1;
    float margin = CLI_CUTOUT_MARGIN * (float)image->width;
    for (uint32_t y = 0; y <= last; y++) {
        for (uint32_t x = 0; x <= last; x++) {
            float inset =
                pv_min(pv_min((float)x, (float)(last - x)), pv_min((float)y, (float)(last - y)));
            uint8_t *alpha = image->rgba + y * image->stride + 4 * (size_t)x + 3;
            *alpha = (uint8_t)((float)*alpha * pv_ease(0, margin, inset) + 0.5F);
        }
    }
}

static bool paste_frame(uint32_t moment, const pv_scene *scene, const pv_image *image, void *user) {
    book *b = user;
    if (moment == 0)
        b->camera = scene->camera;
    bleed_colors(image);
    if (b->has_margin)
        fade_margin(image);
    size_t cell = b->grid.cell;
    size_t left = moment % b->grid.columns * cell, top = moment / b->grid.columns * cell;
    for (size_t y = 0; y < cell; y++)
        memcpy(b->sheet.rgba + 4 * ((top + y) * b->sheet.width + left),
               image->rgba + y * image->stride, 4 * cell);
    return true;
}

// Whether all that shows is light, which a game had best add.
static bool only_adds(const io_recording *recording) {
    bool adds = recording->emitter_count > 0 && io_first_emitter(recording) == 0;
    for (uint32_t e = 0; e < recording->emitter_count; e++)
        for (uint32_t s = 0; s < recording->emitters[e].state_count; s++)
            adds &= recording->emitters[e].states[s].render.blend == SUP_BLEND_ADD;
    for (uint32_t i = 0; i < recording->stage->node_count; i++)
        adds &= recording->stage->nodes[i].mesh == IO_NONE || recording->stage->nodes[i].hidden;
    for (uint32_t i = 0; i < recording->collider_count; i++)
        adds &= !recording->colliders[i].shown ||
                recording->colliders[i].frames[0].shape == SUP_COLLIDER_PLANE;
    return adds;
}

// Where the world's origin lies in a frame, from its top left; null if that is behind the camera.
static json_t *find_origin(const pv_camera *camera) {
    pv_view view = pv_view_make(camera, 1, 1);
    float depth = -pv_dot(camera->position, view.forward);
    pv_vec place = pv_view_project(&view, -camera->position, depth);
    return depth > 0 && pv_is_drawable(place) ? json_pack("[ff]", place[0], place[1]) : json_null();
}

static void describe(const cli_flipbook *flipbook, const book *b, const io_recording *recording) {
    const pv_camera *camera = &b->camera;
    io_arena arena = {0};
    const struct {
        const char *key;
        json_t *value;
    } fields[] = {
        {"image", json_string(io_arena_utf8(&arena, flipbook->name, strlen(flipbook->name)))},
        {"width", json_integer(b->sheet.width)},
        {"height", json_integer(b->sheet.height)},
        {"columns", json_integer(b->grid.columns)},
        {"rows", json_integer(b->grid.rows)},
        {"frame_width", json_integer(b->grid.cell)},
        {"frame_height", json_integer(b->grid.cell)},
        {"frames", json_integer(b->grid.frames)},
        {"fps", json_real(recording->fps)},
        {"duration", json_real(recording->times[recording->frame_count - 1])},
        {"loop", json_boolean(recording->loops)},
        {"premultiplied", json_false()},
        {"blend", json_string(only_adds(recording) ? "add" : "alpha")},
        {"world_size", json_real(2 * tanf(camera->fov * PV_DEGREE / 2) *
                                 pv_length(camera->target - camera->position))},
        {"origin", find_origin(camera)}};
    json_t *root = json_object();
    for (size_t i = 0; i < sizeof fields / sizeof *fields; i++)
        json_object_set_new(root, fields[i].key, fields[i].value);
    (void)json_dumpf(root, flipbook->description, JSON_INDENT(2) | JSON_REAL_PRECISION(7));
    (void)fputc('\n', flipbook->description);
    json_decref(root);
    io_arena_free(&arena);
}

static void warn_of_uneven_seam(const io_recording *recording, uint32_t frames, const io_log *log) {
    double duration = recording->times[recording->frame_count - 1];
    if (recording->loops && duration > 0 && frames - duration * recording->fps > 0.05)
        io_say(log, IO_WARNING,
               "the flipbook will hitch where it loops: %g s is not a whole number of frames; try "
               "--fps %.7g",
               duration, frames / duration);
}

bool cli_write_flipbook(FILE *stream, const cli_flipbook *flipbook, const io_recording *recording,
                        const cli_preview_options *options, const io_log *log, sup_error *error) {
    if (!cli_check_flipbook_size(flipbook->cell, recording->frame_count, recording->loops, error))
        return false;
    layout grid = lay_out(flipbook->cell, recording->frame_count, recording->loops);
    warn_of_uneven_seam(recording, grid.frames, log);
    io_arena arena = {0};
    book b = {.grid = grid,
              .sheet = {grid.columns * grid.cell, grid.rows * grid.cell, NULL},
              .has_margin = !recording->camera.has_position};
    b.sheet.rgba = io_arena_adopt(&arena, io_allocate((size_t)b.sheet.width * b.sheet.height, 4));
    cli_shoot shoot = {.recording = recording,
                       .moments = {IO_ARENA_NEW(&arena, uint32_t, grid.frames), grid.frames},
                       .size = {grid.cell, grid.cell},
                       .take = paste_frame,
                       .user = &b,
                       .is_cutout = true};
    for (uint32_t i = 0; i < grid.frames; i++)
        shoot.moments.frames[i] = i;
    io_image png;
    bool written =
        cli_shoot_run(&shoot, options, log, error) && io_encode_png(&b.sheet, &arena, &png, error);
    if (written) {
        (void)fwrite(png.data, 1, png.size, stream);
        describe(flipbook, &b, recording);
    }
    io_arena_free(&arena);
    return written;
}
