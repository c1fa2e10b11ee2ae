// Each picture is compressed on the thread that drew it, and libwebp's muxer makes the animation.
// Its animation encoder would compress them all on one thread, which more cores cannot speed up.
#include "cli/preview/shoot.h"

#include <stdlib.h>
#include <webp/encode.h>
#include <webp/mux.h>

#define QUALITY 90
#define EFFORT 2 // of 6
#define LONGEST_FRAME_MS 0xFFFFFF

static bool compress_picture(uint32_t moment, const pv_scene *scene, const pv_image *image,
                             void *user) {
    (void)scene;
    WebPMemoryWriter *pictures = user;
    WebPConfig config;
    WebPPicture picture;
    if (!WebPConfigPreset(&config, WEBP_PRESET_PICTURE, QUALITY) || !WebPPictureInit(&picture))
        return false;
    config.method = EFFORT;
    picture.width = (int)image->width;
    picture.height = (int)image->height;
    picture.writer = WebPMemoryWrite;
    picture.custom_ptr = &pictures[moment];
    bool compressed = WebPPictureImportRGBX(&picture, image->rgba, (int)image->stride) &&
                      WebPEncode(&config, &picture);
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

static bool are_same(const WebPMemoryWriter *a, const WebPMemoryWriter *b) {
    return a->size == b->size && !memcmp(a->mem, b->mem, a->size);
}

static bool assemble(WebPMux *mux, const cli_shoot *shoot, const WebPMemoryWriter *pictures,
                     WebPData *file) {
    for (uint32_t i = 0, next = 0; i < shoot->moments.count; i = next) {
        while (next < shoot->moments.count && are_same(&pictures[i], &pictures[next]))
            next++;
        WebPMuxFrameInfo frame = {
            .bitstream = {pictures[i].mem, pictures[i].size},
            .duration = (int)fmin(start_ms(shoot, next) - start_ms(shoot, i), LONGEST_FRAME_MS),
            .id = WEBP_CHUNK_ANMF,
            .dispose_method = WEBP_MUX_DISPOSE_NONE,
            .blend_method = WEBP_MUX_NO_BLEND};
        if (WebPMuxPushFrame(mux, &frame, false) != WEBP_MUX_OK)
            return false;
    }
    const WebPMuxAnimParams for_ever = {.bgcolor = 0xFFFFFFFF, .loop_count = 0};
    return WebPMuxSetAnimationParams(mux, &for_ever) == WEBP_MUX_OK &&
           WebPMuxAssemble(mux, file) == WEBP_MUX_OK;
}

static bool write_animation(FILE *stream, const cli_shoot *shoot, const WebPMemoryWriter *pictures,
                            sup_error *error) {
    WebPMux *mux = WebPMuxNew();
    WebPData file = {0};
    bool assembled = mux && assemble(mux, shoot, pictures, &file);
    if (assembled)
        fwrite(file.bytes, 1, file.size, stream);
    WebPDataClear(&file);
    WebPMuxDelete(mux);
    return assembled || IO_FAIL(error, SUP_ERROR_OUT_OF_MEMORY,
                                "the animation is too large; make it smaller or shorter");
}

bool cli_write_webp(FILE *stream, const io_recording *recording, const cli_preview_options *options,
                    const io_log *log, sup_error *error) {
    cli_shoot shoot = {.recording = recording, .take = compress_picture};
    if (!cli_choose_size(options, (cli_size){720, 540}, &shoot.size, error))
        return false;
    shoot.moments = cli_moments_for_animation(recording, log);
    WebPMemoryWriter *pictures = IO_ALLOCATE(WebPMemoryWriter, shoot.moments.count);
    for (uint32_t i = 0; i < shoot.moments.count; i++)
        WebPMemoryWriterInit(&pictures[i]);
    shoot.user = pictures;
    bool written = cli_shoot_run(&shoot, options, log, error) &&
                   write_animation(stream, &shoot, pictures, error);
    for (uint32_t i = 0; i < shoot.moments.count; i++)
        WebPMemoryWriterClear(&pictures[i]);
    free(pictures);
    free(shoot.moments.frames);
    return written;
}
