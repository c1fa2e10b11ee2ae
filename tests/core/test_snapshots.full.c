#include "rollback.h"

static void run_seeds(stage_kind kind, int frames) {
    for (uint64_t seed = 100; seed < 120; seed++)
        assert_rollback(kind, seed, frames, 24);
}

TEST(the_reference_scene_rolls_back) {
    run_seeds(STAGE_REFERENCE, 50);
}

TEST(what_tears_and_breaks_rolls_back) {
    run_seeds(STAGE_WRECKAGE, 80);
}

TEST(characters_and_particles_roll_back) {
    run_seeds(STAGE_PARADE, 80);
}

TEST(what_sleeps_rolls_back) {
    run_seeds(STAGE_BEDROOM, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_reference_scene_rolls_back),
        cmocka_unit_test(what_tears_and_breaks_rolls_back),
        cmocka_unit_test(characters_and_particles_roll_back),
        cmocka_unit_test(what_sleeps_rolls_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
