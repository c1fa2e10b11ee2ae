// Fine cloths in heaps.
#include "heaps.h"

TEST(a_fine_cloth_ends_with_no_edge_through_a_face) {
    for (int turn = 0; turn < 90; turn += 30)
        assert_heap_is_clean(1, 64, (float)turn);
}

TEST(so_do_three_on_one_another) {
    for (int turn = 0; turn < 90; turn += 30)
        assert_heap_is_clean(3, 40, (float)turn);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fine_cloth_ends_with_no_edge_through_a_face),
        cmocka_unit_test(so_do_three_on_one_another),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
