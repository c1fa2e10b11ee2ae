// Each picture is compressed on the thread that drew it, and the animation is put together here.
// libwebp's animation encoder would use one thread, and its muxer would hold the file in memory.
#include "cli/preview/shoot.h"

#include <pthread.h>
#include <stdlib.h>
#include <webp/encode.h>

#define QUALITY 90
#define EFFORT 2 // of 6
#define LONGEST_FRAME_MS 0xFFFFFF

enum {
    RIFF_BYTES = 12, // before a file's first chunk
    CHUNK_HEADER_BYTES = 8,
    VP8X_BYTES = 10,
    ANIM_BYTES = 6,
    ANMF_BYTES = 16, // before its picture
    IS_ANIMATED = 2,
    DOES_NOT_BLEND = 2,
};

// A whole file of one chunk.
typedef struct still {
    const uint8_t *bytes;
    size_t size;
} still;

typedef struct reel {
    pthread_mutex_t lock; // of the next two
    io_spill *spill;
    io_arena arena;
    still *stills; // [moment]
} reel;

static void keep_still(reel *r, uint32_t moment, const WebPMemoryWriter *file) {
    pthread_mutex_lock(&r->lock);
    r->stills[moment] =
        (still){io_spill_copy(r->spill, &r->arena, file->mem, file->size, 1), file->size};
    pthread_mutex_unlock(&r->lock);
}

static bool compress_picture(uint32_t moment, const pv_scene *scene, const pv_image *image,
                             void *user) {
    (void)scene;
    WebPMemoryWriter file;
    WebPMemoryWriterInit(&file);
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigPreset(&config, WEBP_PRESET_PICTURE, QUALITY) || !WebPPictureInit(&picture))
        return false;
    config.method = EFFORT;
    picture.width = (int)image->width;
    picture.height = (int)image->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &file;
    bool compressed = WebPPictureImportRGBX(&picture, image->rgba, (int)image->stride) &&
                      WebPEncode(&config, &picture);
    if (compressed)
        keep_still(user, moment, &file);
    WebPMemoryWriterClear(&file);
    WebPPictureFree(&picture);
    return compressed;
}

// Times are rounded, not durations, so that the rounding does not add up.
static double start_ms(const cli_shoot *shoot, uint32_t moment) {
    const io_recording *recording = shoot->recording;
    bool is_end = moment == shoot->moments.count;
    return round(
        1000 *
        recording->times[is_end ? recording->frame_count - 1 : shoot->moments.frames[moment]]);
}

// The first moment after `moment` that looks different, or their count.
static uint32_t next_change(const cli_shoot *shoot, const reel *r, uint32_t moment) {
    const still *shown = &r->stills[moment];
    while (++moment < shoot->moments.count && r->stills[moment].size == shown->size) {
        io_spill_use(r->spill, 2 * shown->size);
        if (memcmp(r->stills[moment].bytes, shown->bytes, shown->size) != 0)
            break;
    }
    return moment;
}

static void put_number(FILE *stream, uint64_t number, int bytes) {
    for (int i = 0; i < bytes; i++)
        fputc((uint8_t)(number >> 8 * i), stream);
}

static void put_chunk_header(FILE *stream, const char *name, uint64_t size) {
    fputs(name, stream);
    put_number(stream, size, 4);
}

static void put_sides(FILE *stream, cli_size size) {
    put_number(stream, size.width - 1, 3);
    put_number(stream, size.height - 1, 3);
}

static void put_frames(FILE *stream, const cli_shoot *shoot, const reel *r) {
    for (uint32_t i = 0, next; i < shoot->moments.count; i = next) {
        next = next_change(shoot, r, i);
        size_t size = r->stills[i].size - RIFF_BYTES;
        put_chunk_header(stream, "ANMF", ANMF_BYTES + size);
        put_number(stream, 0, 6); // its corner
        put_sides(stream, shoot->size);
        put_number(stream,
                   (uint64_t)fmin(start_ms(shoot, next) - start_ms(shoot, i), LONGEST_FRAME_MS), 3);
        put_number(stream, DOES_NOT_BLEND, 1);
        io_spill_write(r->spill, r->stills[i].bytes + RIFF_BYTES, size, stream);
    }
}

static bool write_animation(FILE *stream, const cli_shoot *shoot, const reel *r, sup_error *error) {
    if (next_change(shoot, r, 0) == shoot->moments.count) {
        io_spill_write(r->spill, r->stills[0].bytes, r->stills[0].size, stream);
        return true;
    }
    uint64_t size = RIFF_BYTES + 2 * CHUNK_HEADER_BYTES + VP8X_BYTES + ANIM_BYTES;
    for (uint32_t i = 0; i < shoot->moments.count; i = next_change(shoot, r, i))
        size += CHUNK_HEADER_BYTES + ANMF_BYTES + r->stills[i].size - RIFF_BYTES;
    if (size >= UINT32_MAX)
        return IO_FAIL(error, SUP_ERROR_LIMIT,
                       "the animation is too large; make it smaller or shorter");
    put_chunk_header(stream, "RIFF", size - CHUNK_HEADER_BYTES);
    fputs("WEBP", stream);
    put_chunk_header(stream, "VP8X", VP8X_BYTES);
    put_number(stream, IS_ANIMATED, 4);
    put_sides(stream, shoot->size);
    put_chunk_header(stream, "ANIM", ANIM_BYTES);
    put_number(stream, 0xFFFFFFFF, 4); // a white background
    put_number(stream, 0, 2);          // loops for ever
    put_frames(stream, shoot, r);
    return true;
}

bool cli_write_webp(FILE *stream, const io_recording *recording, const cli_preview_options *options,
                    const io_log *log, sup_error *error) {
    cli_shoot shoot = {.recording = recording, .take = compress_picture};
    if (!cli_choose_size(options, (cli_size){720, 540}, &shoot.size, error))
        return false;
    shoot.moments = cli_moments_for_animation(recording, log);
    reel r = {.lock = PTHREAD_MUTEX_INITIALIZER, .spill = recording->spill};
    r.stills = IO_ARENA_NEW(&r.arena, still, shoot.moments.count);
    shoot.user = &r;
    bool written =
        cli_shoot_run(&shoot, options, log, error) && write_animation(stream, &shoot, &r, error);
    io_arena_free(&r.arena);
    free(shoot.moments.frames);
    return written;
}
