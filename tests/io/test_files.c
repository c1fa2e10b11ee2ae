// Reading files and text, finding the files that they name, and replacing outputs.
#include "io/support/file.h"
#include "io/support/output_file.h"
#include "support/testing.h"
#include <dirent.h>
#include <jansson.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#define BYTES(literal) literal, sizeof(literal) - 1

static void assert_holds(const char *path, const char *expected) {
    io_bytes text;
    assert_true(io_read_text(path, &text, NULL));
    assert_string_equal(text.data, expected);
    assert_int_equal(text.size, strlen(expected));
    free(text.data);
}

static const char *refusal_to_read(const char *path) {
    static sup_error error;
    io_bytes text;
    assert_false(io_read_text(path, &text, &error));
    assert_null(text.data);
    assert_contains(error.message, path);
    return error.message;
}

TEST(text_reads_the_same_however_it_was_saved) {
    const struct {
        const char *data;
        size_t size;
    } forms[] = {{BYTES("a\xE2\x82\xAC\nz")},
                 {BYTES("\xEF\xBB\xBF"
                        "a\xE2\x82\xAC\r\nz")},
                 {BYTES("a\x80\rz\x1A")},
                 {BYTES("a\x80\nz\0\r\n")},
                 {BYTES("\xFF\xFE"
                        "a\0\xAC\x20\r\0\n\0z\0")},
                 {BYTES("\xFE\xFF\0a\x20\xAC\0\n\0z")},
                 {BYTES("a\0\xAC\x20\n\0z\0")}};
    for (size_t i = 0; i < COUNT_OF(forms); i++)
        assert_holds(scratch_file("text", forms[i].data, forms[i].size), "a\xE2\x82\xAC\nz");
    assert_holds(scratch_file("text", BYTES("\xFF\xFE\x3D\xD8\x00\xDE\x3D\xD8")),
                 "\xF0\x9F\x98\x80\xEF\xBF\xBD");
    assert_holds(scratch_text("text", ""), "");
}

TEST(any_bytes_become_valid_utf8_that_then_stays_as_it_is) {
    uint64_t seed = 1;
    io_arena arena = {0};
    for (int trial = 0; trial < 500; trial++) {
        char bytes[6];
        for (size_t i = 0; i < sizeof bytes; i++)
            bytes[i] = (char)(uint8_t)random_between(&seed, 0x70, 0x100);
        const char *name = io_arena_utf8(&arena, bytes, sizeof bytes);
        json_t *checked = json_string(name);
        assert_non_null(checked);
        json_decref(checked);
        assert_string_equal(io_arena_utf8(&arena, name, strlen(name)), name);
    }
    io_arena_free(&arena);
}

TEST(what_is_not_a_text_file_is_named_as_what_it_is) {
    assert_contains(refusal_to_read(scratch_path("absent")), "No such file");
    assert_contains(refusal_to_read(scratch_path("")), "is a folder");
    assert_contains(refusal_to_read(scratch_file("binary", BYTES("ab\nc\0d"))),
                    ":2: holds binary data");
    assert_int_equal(mkfifo(scratch_path("pipe"), 0600), 0);
    assert_contains(refusal_to_read(scratch_path("pipe")), "not a regular file");
    assert_int_equal(truncate(scratch_text("huge", ""), (off_t)IO_MAX_FILE_BYTES + 1), 0);
    assert_contains(refusal_to_read(scratch_path("huge")), "limit of 2048 MiB");
}

TEST(paths_from_another_machine_are_forgiven) {
    assert_int_equal(mkdir(scratch_path("Maps"), 0700), 0);
    scratch_text("Maps/Skin.png", "deep");
    scratch_text("eye.png", "beside");
    const char *model = scratch_path("model.obj");
    io_arena arena = {0};
    assert_holds(io_resolve_path(&arena, model, "maps\\SKIN.PNG"), "deep");
    assert_holds(io_resolve_path(&arena, "elsewhere/model.obj", scratch_path("eye.png")), "beside");
    assert_holds(io_find_companion(&arena, model, "C:\\Users\\Art\\Eye.png"), "beside");
    assert_string_equal(io_find_companion(&arena, model, "a\\b.png"), scratch_path("a\\b.png"));
    assert_string_equal(io_path_stem(&arena, "a.b/c.d.obj"), "c.d");
    assert_true(io_has_extension("DUCK.GLB", ".glb"));
    assert_false(io_has_extension("lb", ".glb"));
    io_arena_free(&arena);
}

static int count_temporaries(void) {
    int count = 0;
    DIR *folder = opendir(scratch_path(""));
    for (const struct dirent *entry; folder && (entry = readdir(folder));)
        count += io_has_extension(entry->d_name, ".tmp");
    assert_true(folder && closedir(folder) == 0);
    return count;
}

static io_output_file begin_output(const char *path) {
    io_output_file file;
    assert_true(io_output_open(&file, path, NULL));
    fputs("new", file.stream);
    return file;
}

TEST(an_output_is_replaced_only_when_committed) {
    const char *path = scratch_text("kept", "old");
    io_output_file file = begin_output(path);
    assert_true(io_output_close(&file, NULL));
    assert_int_equal(count_temporaries(), 1);
    io_output_release(&file);
    assert_holds(path, "old");
    assert_int_equal(count_temporaries(), 0);
}

TEST(a_replaced_output_keeps_its_links_and_permissions) {
    const char *path = scratch_text("target", "old");
    assert_int_equal(chmod(path, 0640), 0);
    assert_int_equal(symlink("target", scratch_path("link")), 0);
    io_output_file file = begin_output(scratch_path("link"));
    assert_true(io_output_close(&file, NULL) && io_output_commit(&file, NULL));
    io_output_release(&file);
    assert_holds(path, "new");
    struct stat status;
    assert_int_equal(stat(path, &status), 0);
    assert_int_equal(status.st_mode & 0777, 0640);
}

TEST(an_output_that_cannot_be_opened_says_why) {
    const char *const cases[][2] = {{"absent/out", "its folder does not exist"},
                                    {"", "it is a folder"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        io_output_file file;
        sup_error error;
        assert_false(io_output_open(&file, scratch_path(cases[i][0]), &error));
        assert_contains(error.message, cases[i][1]);
        io_output_release(&file);
    }
}

// Runs `mishap` in a process that is writing over a file, and returns how that process ended.
static int survive(bool (*mishap)(io_output_file *)) {
    const char *path = scratch_text("precious", "old");
    pid_t child = fork();
    if (child == 0) {
        io_output_clean_up_on_exit();
        io_output_file file = begin_output(path);
        bool is_as_expected = mishap(&file);
        io_output_release(&file);
        _exit(!is_as_expected);
    }
    int status = 0;
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_holds(path, "old");
    assert_int_equal(count_temporaries(), 0);
    return status;
}

static bool run_out_of_room(io_output_file *file) {
    sup_error error;
    return setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, 100}) == 0 &&
           fprintf(file->stream, "%100000s", "") < 0 && !io_output_close(file, &error) &&
           strstr(error.message, "too large");
}

static bool be_terminated(io_output_file *file) {
    (void)file;
    return raise(SIGTERM) != 0;
}

TEST(a_failed_write_or_a_signal_leaves_the_old_file_and_no_litter) {
    assert_int_equal(survive(run_out_of_room), 0);
    int status = survive(be_terminated);
    assert_true(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_reads_the_same_however_it_was_saved),
        cmocka_unit_test(any_bytes_become_valid_utf8_that_then_stays_as_it_is),
        cmocka_unit_test(what_is_not_a_text_file_is_named_as_what_it_is),
        cmocka_unit_test(paths_from_another_machine_are_forgiven),
        cmocka_unit_test(an_output_is_replaced_only_when_committed),
        cmocka_unit_test(a_replaced_output_keeps_its_links_and_permissions),
        cmocka_unit_test(an_output_that_cannot_be_opened_says_why),
        cmocka_unit_test(a_failed_write_or_a_signal_leaves_the_old_file_and_no_litter),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
