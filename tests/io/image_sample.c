#include "image_sample.h"

#include "support/testing.h"
#include <stb_image_write.h>
#include <stdlib.h>
#include <tiffio.h>
#include <webp/encode.h>

uint8_t picture[WIDTH * HEIGHT * 4];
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

io_bytes sample_image(int format) {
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
    return (io_bytes){file, file_size};
}
