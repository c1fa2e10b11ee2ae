#include "io/scene/patterns.h"
#include "io/scene/suggest.h"
#include "support/testing.h"

TEST(a_star_is_any_run_and_a_question_mark_one_character) {
    assert_true(io_matches_pattern("Hair_10", "Hair_*"));
    assert_true(io_matches_pattern("Hair_", "Hair_**"));
    assert_true(io_matches_pattern("a_b_a_end", "*a_e*d"));
    assert_true(io_matches_pattern("前髪1", "?髪?"));
    assert_false(io_matches_pattern("Hair_10", "Hair_?"));
    assert_false(io_matches_pattern("Hair_", "Hair_?"));
    assert_false(io_matches_pattern("hair_1", "Hair_*"));
    assert_false(io_matches_pattern("Hair_1_end", "*_1"));
}

TEST(numbers_in_names_are_ordered_by_value) {
    const char *const *names = IO_NAMES("Hair", "Hair_0", "Hair_2", "Hair_2_9", "Hair_02_10",
                                        "Hair_10", "Hair_99999999999999999999", "Hair_a", "Tail_1");
    for (int a = 0; names[a]; a++) {
        for (int b = 0; names[b]; b++) {
            int order = io_compare_naturally(names[a], names[b]);
            assert_int_equal((order > 0) - (order < 0), (a > b) - (a < b));
        }
    }
}

TEST(a_misspelt_pattern_suggests_the_nearest_names) {
    io_arena arena = {0};
    const char *const *names = IO_NAMES("Hips", "Hair_1", "Hair_2", "Hair_3", "Hair_4", "Tail_1");
    assert_string_equal(io_suggest(&arena, "Hiar_*", names),
                        "did you mean \"Hair_1\", \"Hair_2\" or \"Hair_3\"?");
    assert_string_equal(io_suggest(&arena, "tail?", names), "did you mean \"Tail_1\"?");
    assert_contains(io_suggest(&arena, "Skirt*", names), "expected \"Hips\"");
    io_arena_free(&arena);
}

TEST(part_of_a_name_is_found_in_a_long_list) {
    io_arena arena = {0};
    const char *names[42] = {[40] = "J_Bip_C_Head"};
    for (int i = 0; i < 40; i++)
        names[i] = io_arena_print(&arena, "J_Sec_Skirt%d", i);
    assert_string_equal(io_suggest(&arena, "head", names), "did you mean \"J_Bip_C_Head\"?");
    io_arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_star_is_any_run_and_a_question_mark_one_character),
        cmocka_unit_test(numbers_in_names_are_ordered_by_value),
        cmocka_unit_test(a_misspelt_pattern_suggests_the_nearest_names),
        cmocka_unit_test(part_of_a_name_is_found_in_a_long_list)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
