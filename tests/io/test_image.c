#include "image_sample.h"
#include "io/model/image.h"
#include "support/testing.h"
#include <stdlib.h>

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
        io_bytes file = sample_image((int)format);
        assert_shows_picture(file.data, file.size, format == JPEG);
        const char *path = scratch_file("wood.image", file.data, file.size);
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
    io_bytes file = sample_image(TGA);
    file.data[13] = file.data[15] = 0x30;
    assert_contains(cause_of_refusing(file.data, file.size), "cannot hold 12304 x 12296 pixels");
    file.data[13] = 0x40;
    assert_contains(cause_of_refusing(file.data, file.size), "the limit is 16384 a side");
    file = sample_image(PNG);
    assert_contains(cause_of_refusing(file.data, 12), "header is damaged");
    assert_contains(cause_of_refusing(file.data, file.size / 2), "cut short");
}

TEST(damaged_images_decode_or_fail_cleanly) {
    uint64_t seed = 3;
    for (int round = 0; round < 300; round++) {
        io_bytes file = sample_image(round % FORMAT_COUNT);
        file.data[(size_t)random_between(&seed, 0, (double)file.size)] ^=
            (uint8_t)(1 << round / FORMAT_COUNT % 8);
        size_t size =
            round % 5 > 1 ? file.size : (size_t)random_between(&seed, 0, (double)file.size);
        io_pixels pixels;
        sup_error error = {0};
        bool ok = io_decode_image(file.data, size, &pixels, &error);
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
