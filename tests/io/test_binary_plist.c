// Apple's binary property lists, whole and damaged.
#include "io/effect/binary_plist.h"
#include "io/support/base64.h"
#include "support/testing.h"
#include <stdlib.h>

// What Python's plistlib writes for
// {"a": -1, "b": 0.5, "c": True, "d": "é", "e": b"\1\2\3", "f": [1], "a long name of a key": 300}
#define SAMPLE                                                                                     \
    "YnBsaXN0MDDXAQIDBAUGBwgJCgsMDQ9RYVFiUWNRZFFlUWZfEBRhIGxvbmcgbmFt"                             \
    "ZSBvZiBhIGtleRP//////////yM/4AAAAAAAAAlhAOlDAQIDoQ4QAREBLAgXGRsd"                             \
    "HyEjOkNMTVBUVlgAAAAAAAABAQAAAAAAAAAQAAAAAAAAAAAAAAAAAAAAWw=="

static io_arena arena;

static void list_field(const char *key, const char *text, void *user) {
    const char **list = user;
    *list = io_arena_print(&arena, "%s%s=%s ", *list, key, text);
}

static io_bytes sample(void) {
    io_bytes file = {io_arena_copy(&arena, SAMPLE, sizeof SAMPLE, 1), strlen(SAMPLE)};
    assert_true(io_base64_decode(file.data, &file.size));
    return file;
}

// Null if it is refused. It reads a copy of just that size, so that a sanitiser sees any overrun.
static const char *fields_of(const uint8_t *data, size_t size) {
    const char *list = "";
    sup_error error;
    io_bytes file = {io_arena_copy(&arena, data, size, 1), size};
    if (io_read_binary_plist("a.plist", file, list_field, (void *)&list, &error))
        return list;
    assert_contains(error.message, "a.plist: ");
    return NULL;
}

TEST(each_kind_of_value_becomes_its_text) {
    io_bytes file = sample();
    assert_string_equal(fields_of(file.data, file.size),
                        "a=-1 b=0.5 c=true d=é e=AQID a long name of a key=300 ");
}

TEST(a_file_cut_anywhere_is_refused) {
    io_bytes file = sample();
    for (size_t size = 0; size < file.size; size++)
        assert_null(fields_of(file.data, size));
}

TEST(a_changed_byte_is_refused_or_gives_text_in_proportion) {
    io_bytes file = sample();
    for (size_t at = 0; at < file.size; at++) {
        uint8_t kept = file.data[at];
        for (int change = 0; change < 256; change += 3) {
            file.data[at] = (uint8_t)change;
            const char *list = fields_of(file.data, file.size);
            assert_true(!list || strlen(list) < 16 * file.size);
        }
        file.data[at] = kept;
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_kind_of_value_becomes_its_text),
        cmocka_unit_test(a_file_cut_anywhere_is_refused),
        cmocka_unit_test(a_changed_byte_is_refused_or_gives_text_in_proportion),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    io_arena_free(&arena);
    return failures;
}
