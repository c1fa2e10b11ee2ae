#include "io/model/image.h"
#include "io/support/file.h"
#include "support/testing.h"
#include <stb_image_write.h>
#include <stdlib.h>
#include <tiffio.h>
#include <webp/encode.h>

enum { WIDTH = 16, HEIGHT = 8 };
enum { PNG, BMP, TGA, WEBP, TIFF_LZW, JPEG, FORMAT_COUNT };

static uint8_t picture[WIDTH * HEIGHT * 4];
static uint8_t file[4096];
static size_t file_size;

static void append(void *context, void *data, int size) {
    (void)context;
    assert_true(file_size + (size_t)size <= sizeof file);
    memcpy(file + file_size, data, (size_t)size);
    file_size += (size_t)size;
}

static void append_tiff(void) {
    const char *path = scratch_path("picture.tif");
    TIFF *tiff = TIFFOpen(path, "wl");
    TIFFSetField(tiff, TIFFTAG_IMAGEWIDTH, WIDTH);
    TIFFSetField(tiff, TIFFTAG_IMAGELENGTH, HEIGHT);
    TIFFSetField(tiff, TIFFTAG_BITSPERSAMPLE, 8);
    TIFFSetField(tiff, TIFFTAG_SAMPLESPERPIXEL, 4);
    TIFFSetField(tiff, TIFFTAG_EXTRASAMPLES, 1, (uint16_t[]){EXTRASAMPLE_UNASSALPHA});
    TIFFSetField(tiff, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_RGB);
    TIFFSetField(tiff, TIFFTAG_COMPRESSION, COMPRESSION_LZW);
    assert_true(TIFFWriteEncodedStrip(tiff, 0, picture, sizeof picture) > 0);
    TIFFClose(tiff);
    io_bytes bytes;
    assert_true(io_read_file(path, &bytes, NULL));
    append(NULL, bytes.data, (int)bytes.size);
    free(bytes.data);
}

// A gradient that differs under any flip.
static void encode(int format) {
    for (size_t i = 0; i < WIDTH * HEIGHT; i++)
        memcpy(picture + 4 * i,
               (uint8_t[]){(uint8_t)(i % WIDTH * 8), (uint8_t)(i / WIDTH * 16), 90, 200}, 4);
    file_size = 0;
    uint8_t *webp = NULL;
    if (format == PNG)
        stbi_write_png_to_func(append, NULL, WIDTH, HEIGHT, 4, picture, 0);
    if (format == BMP)
        stbi_write_bmp_to_func(append, NULL, WIDTH, HEIGHT, 4, picture);
    if (format == TGA)
        stbi_write_tga_to_func(append, NULL, WIDTH, HEIGHT, 4, picture);
    if (format == JPEG)
        stbi_write_jpg_to_func(append, NULL, WIDTH, HEIGHT, 4, picture, 100);
    if (format == TIFF_LZW)
        append_tiff();
    if (format == WEBP) {
        size_t size = WebPEncodeLosslessRGBA(picture, WIDTH, HEIGHT, 4 * WIDTH, &webp);
        append(NULL, webp, (int)size);
    }
    WebPFree(webp);
}

static void assert_shows_picture(const uint8_t *data, size_t size, bool is_jpeg) {
    io_pixels pixels;
    assert_true(io_decode_image(data, size, &pixels, NULL));
    assert_true(pixels.width == WIDTH && pixels.height == HEIGHT);
    for (size_t i = 0; i < sizeof picture; i++)
        assert_near(pixels.rgba[i], is_jpeg && i % 4 == 3 ? 255 : picture[i], is_jpeg ? 4 : 0);
    free(pixels.rgba);
}

TEST(every_format_decodes_and_becomes_png_or_jpeg) {
    io_model model;
    io_model_init(&model);
    for (uint32_t format = 0; format < FORMAT_COUNT; format++) {
        encode((int)format);
        assert_shows_picture(file, file_size, format == JPEG);
        const char *path = scratch_file("wood.image", file, file_size);
        assert_int_equal(io_model_add_texture_file(&model, path, NULL), format);
        const io_image *image = &model.images[format];
        assert_string_equal(image->name, "wood");
        assert_string_equal(image->mime_type, format == JPEG ? "image/jpeg" : "image/png");
        assert_shows_picture(image->data, image->size, format == JPEG);
    }
    assert_int_equal(io_model_add_texture_file(&model, scratch_path("gone.png"), NULL), IO_NONE);
    assert_int_equal(io_model_add_texture(&model, "text", (const uint8_t *)"text", 4, NULL),
                     IO_NONE);
    assert_int_equal(model.image_count, FORMAT_COUNT);
    io_model_free(&model);
}

static const char *cause_of_refusing(const void *data, size_t size) {
    static sup_error error;
    io_pixels pixels;
    assert_false(io_decode_image(data, size, &pixels, &error));
    assert_null(pixels.rgba);
    return error.message;
}

TEST(other_formats_and_false_sizes_are_refused) {
    assert_contains(cause_of_refusing("", 0), "not a PNG");
    assert_contains(cause_of_refusing("P5 1 1 255 x", 12), "not a PNG");
    encode(TGA);
    file[13] = file[15] = 0x30;
    assert_contains(cause_of_refusing(file, file_size), "cannot hold 12304 x 12296 pixels");
    file[13] = 0x40;
    assert_contains(cause_of_refusing(file, file_size), "the limit is 16384 a side");
    encode(PNG);
    assert_contains(cause_of_refusing(file, 12), "header is damaged");
    assert_contains(cause_of_refusing(file, file_size / 2), "cannot decode");
}

TEST(damaged_images_decode_or_fail_cleanly) {
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        encode(round % FORMAT_COUNT);
        file[(size_t)random_between(&seed, 0, (double)file_size)] ^=
            (uint8_t)(1 << round / FORMAT_COUNT % 8);
        size_t size =
            round % 5 > 1 ? file_size : (size_t)random_between(&seed, 0, (double)file_size);
        io_pixels pixels;
        sup_error error = {0};
        bool ok = io_decode_image(file, size, &pixels, &error);
        assert_true(ok == (pixels.rgba != NULL) && ok == (error.status == SUP_OK));
        free(pixels.rgba);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_format_decodes_and_becomes_png_or_jpeg),
        cmocka_unit_test(other_formats_and_false_sizes_are_refused),
        cmocka_unit_test(damaged_images_decode_or_fail_cleanly),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
