// Finding a file by a name that was written on another machine.
#include "io/support/file.h"
#include "io/support/spelling.h"
#include "support/testing.h"
#include <stdlib.h>
#include <sys/stat.h>

#define ACUTE "\xCC\x81" // after a letter, as macOS stores an accent

static io_arena arena;

static void put(const char *path) {
    for (const char *slash = strchr(path, '/'); slash; slash = strchr(slash + 1, '/'))
        (void)mkdir(scratch_path(io_arena_print(&arena, "%.*s", (int)(slash - path), path)), 0700);
    scratch_text(path, path);
}

// What the file holds, which is where it was put; or the error.
static const char *content(const char *path) {
    io_bytes file;
    sup_error error;
    return io_read_file(path, &file, &error) ? io_arena_adopt(&arena, file.data)
                                             : io_arena_print(&arena, "%s", error.message);
}

static const char *resolved(const char *reference) {
    return content(io_resolve_path(&arena, scratch_path("model.obj"), reference));
}

TEST(case_accents_backslashes_and_escapes_are_forgiven) {
    const char *const cases[][2] = {{"Été/Peau é.png", ".\\ÉTÉ\\\\PEAU É.PNG"},
                                    {"Été/b.png", "E" ACUTE "te" ACUTE "/b.png"},
                                    {"cafe" ACUTE ".png", "CAFÉ.png"},
                                    {"Кожа.png", "кожа.PNG"},
                                    {"na\xEFve.png", "naïve.png"},
                                    {"a ü.png", "a%20%C3%BC.png"},
                                    {"b ü.png", "b%20%FC.png"},
                                    {"50%25.png", "50%25.PNG"},
                                    {"up.png", "été\\..\\UP.png"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        put(cases[i][0]);
        assert_string_equal(resolved(cases[i][1]), cases[i][0]);
    }
    assert_string_equal(resolved(io_arena_print(&arena, "file://%s", scratch_path("a%20ü.png"))),
                        "a ü.png");
    assert_contains(resolved("cafe.png"), "No such file");
    assert_contains(resolved("elsewhere/up.png"), "No such file");
}

TEST(two_files_that_differ_only_in_case_are_named_and_neither_is_taken) {
    put("twins/Skin.png");
    put("twins/SKIN.png");
    put("skin.png");
    assert_string_equal(resolved("TWINS\\Skin.png"), "twins/Skin.png");
    assert_contains(content(io_find_texture(&arena, scratch_path("a.obj"), "Twins\\skin.png")),
                    "twins/skin.png: could mean \"SKIN.png\" or \"Skin.png\"; write one of them");
    put("Hair/a.png");
    put("hair/a.png");
    assert_contains(resolved("HAIR/a.png"), "could mean \"Hair\" or \"hair\"");
    put("e" ACUTE ".png");
    put("E" ACUTE ".png");
    assert_string_equal(resolved("É.png"), "E" ACUTE ".png");
}

TEST(a_path_from_the_artists_machine_is_found_by_its_longest_end) {
    const char *const cases[][2] = {
        {"job/scenes/wood/a.png", "C:\\Users\\Art\\Wood\\a.png"},
        {"job/scenes/a.png", "C:\\Users\\Art\\Stone\\a.png"},
        {"job/scenes/my maps/b.png", "file:///C:/My%20Maps/b.png"},
        {"job/scenes/c.png", "\\\\server\\share\\c.png"},
        {"job/scenes/hero.fbm/d.png", "..\\..\\export\\hero.fbm\\d.png"},
        {"job/sourceimages/e.png", "/Users/art/maya/projects/job/sourceimages/e.png"},
        {"job/scenes/tex/f.png", "f.png"},
        {"job/Textures/g.png", "D:/g.png"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        put(cases[i][0]);
    const char *model = scratch_path("job/scenes/hero.fbx");
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(content(io_find_texture(&arena, model, cases[i][1])), cases[i][0]);
    put("job/h.png");
    assert_contains(content(io_find_texture(&arena, model, "C:\\h.png")), "C:\\h.png: cannot read");
    assert_contains(content(io_find_companion(&arena, model, "f.png")), "No such file");
}

TEST(names_match_in_either_form_but_keep_their_case) {
    assert_true(io_same_name("Drapé 한", "Drape" ACUTE " \u1112\u1161\u11AB"));
    assert_false(io_same_name("Drapé", "drapé"));
    assert_false(io_same_name("Drapé", "Drape"));
    assert_false(io_same_name("a\xFF", "a\xFE"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(case_accents_backslashes_and_escapes_are_forgiven),
        cmocka_unit_test(two_files_that_differ_only_in_case_are_named_and_neither_is_taken),
        cmocka_unit_test(a_path_from_the_artists_machine_is_found_by_its_longest_end),
        cmocka_unit_test(names_match_in_either_form_but_keep_their_case),
    };
    int failures = cmocka_run_group_tests(tests, NULL, NULL);
    io_arena_free(&arena);
    return failures;
}
