// Data that lies in a temporary file.
#include "io/support/spill.h"
#include "support/testing.h"
#include <stdlib.h>

TEST(blocks_start_zeroed_and_keep_what_they_are_given) {
    io_spill *spill = io_spill_create(scratch_path("out.glb"));
    assert_non_null(spill);
    io_arena arena = {0};
    const size_t counts[] = {3, IO_SPILL_WINDOW / 4, 0, 5, 700001, 1, IO_SPILL_WINDOW / 2, 9};
    uint32_t *blocks[COUNT_OF(counts)], wrong = 0;
    for (size_t b = 0; b < COUNT_OF(counts); b++) {
        blocks[b] = IO_SPILL_NEW(spill, &arena, uint32_t, counts[b]);
        assert_int_equal((uintptr_t)blocks[b] % _Alignof(double), 0);
        for (size_t i = 0; i < counts[b]; i++) {
            wrong += blocks[b][i] != 0;
            blocks[b][i] = (uint32_t)(8 * i + b);
        }
    }
    io_spill_use(spill, 2 * IO_SPILL_WINDOW);
    for (size_t b = 0; b < COUNT_OF(counts); b++)
        for (size_t i = 0; i < counts[b]; i++)
            wrong += blocks[b][i] != 8 * i + b;
    assert_int_equal(wrong, 0);
    io_arena_free(&arena);
    io_spill_destroy(spill);
}

TEST(a_folder_that_takes_no_file_is_passed_over) {
    assert_int_equal(setenv("TMPDIR", scratch_path("absent"), 1), 0);
    io_spill *spill = io_spill_create(scratch_path("out.glb"));
    assert_non_null(spill);
    assert_null(strstr(io_spill_place(spill), "absent"));
    assert_between(io_spill_room(spill), 1, INFINITY);
    io_spill_destroy(spill);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blocks_start_zeroed_and_keep_what_they_are_given),
        cmocka_unit_test(a_folder_that_takes_no_file_is_passed_over),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
