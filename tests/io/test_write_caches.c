#include "write_fixture.h"

// The second vertex is a copy, which a cache leaves out.
static const io_mesh point = {
    .vertex_count = 2, .source_count = 1, .positions = (float[]){1, 2, -2, 1, 2, -2}};

// The second body rises from y = 2 to y = 4 in half a second.
static fixture *two_bodies(void) {
    fixture *f = fixture_new(2);
    f->recording.times[1] = 0.5;
    fixture_body(f, "a", fixture_grid(f, 2));
    fixture_body(f, "b", &point)->positions[7] = 4;
    return f;
}

TEST(pc2_is_little_endian_with_a_header_of_32_bytes) {
    static const char expected[] = "POINTCACHE2\0"
                                   "\1\0\0\0"     // version
                                   "\1\0\0\0"     // points
                                   "\0\0\0\0"     // start frame
                                   "\0\0\x80\x3f" // one frame between samples
                                   "\2\0\0\0"     // samples
                                   "\0\0\x80\x3f\0\0\0\x40\0\0\0\xc0"
                                   "\0\0\x80\x3f\0\0\x80\x40\0\0\0\xc0";
    fixture *f = two_bodies();
    assert_true(fixture_write(f, io_write_pc2, 1));
    assert_int_equal(f->size, sizeof expected - 1);
    assert_memory_equal(f->bytes, expected, f->size);
    fixture_free(f);
}

TEST(mdd_is_big_endian_with_a_time_for_each_frame) {
    static const char expected[] = "\0\0\0\2"           // frames
                                   "\0\0\0\1"           // points
                                   "\0\0\0\0\x3f\0\0\0" // 0 s and 0.5 s
                                   "\x3f\x80\0\0\x40\0\0\0\xc0\0\0\0"
                                   "\x3f\x80\0\0\x40\x80\0\0\xc0\0\0\0";
    fixture *f = two_bodies();
    assert_true(fixture_write(f, io_write_mdd, 1));
    assert_int_equal(f->size, sizeof expected - 1);
    assert_memory_equal(f->bytes, expected, f->size);
    fixture_free(f);
}

TEST(a_cache_needs_exactly_one_body) {
    io_writer *const writers[] = {io_write_pc2, io_write_mdd};
    const size_t header_sizes[] = {32, 16};
    for (size_t i = 0; i < COUNT_OF(writers); i++) {
        fixture *f = two_bodies();
        assert_false(fixture_write(f, writers[i], IO_NONE));
        assert_contains(f->error.message, "has 2; choose one with --object");
        f->recording.body_count = 0;
        assert_false(fixture_write(f, writers[i], IO_NONE));
        assert_contains(f->error.message, "has 0");
        f->recording.body_count = 1;
        assert_true(fixture_write(f, writers[i], IO_NONE));
        assert_int_equal(f->size, header_sizes[i] + sizeof(float[2][4][3]));
        fixture_free(f);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pc2_is_little_endian_with_a_header_of_32_bytes),
        cmocka_unit_test(mdd_is_big_endian_with_a_time_for_each_frame),
        cmocka_unit_test(a_cache_needs_exactly_one_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
