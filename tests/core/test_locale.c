// The library in a host that has taken its user's locale. Turkish has a decimal comma, and its
// capital I is not the capital of i.
#include "support/testing.h"
#include <ctype.h>
#include <locale.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <supple/supple.h>
#include <sys/wait.h>
#include <unistd.h>

static void take_turkish_locale(void) {
    char *arguments[] = {
        "localedef", "-i", "tr_TR", "-f", "ISO-8859-9", (char *)scratch_path("dotless"), NULL};
    pid_t child;
    int status = 1;
    assert_int_equal(posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ), 0);
    assert_int_equal(waitpid(child, &status, 0), child);
    assert_int_equal(status, 0);
    assert_int_equal(setenv("LOCPATH", scratch_path(""), 1) | setenv("LC_ALL", "dotless", 1), 0);
    assert_non_null(setlocale(LC_ALL, ""));
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_int_not_equal(toupper('i'), 'I');
}

static uint64_t hash_of_a_fire(void) {
    sup_world_def world_def = sup_world_def_default();
    sup_emitter_def def = sup_emitter_def_default();
    sup_world *world;
    sup_emitter emitter;
    assert_int_equal(sup_world_create(&world_def, &world, NULL), SUP_OK);
    assert_int_equal(sup_emitter_def_preset(&def, SUP_PRESET_FIRE, NULL), SUP_OK);
    assert_int_equal(sup_emitter_create(world, &def, &emitter, NULL), SUP_OK);
    assert_int_equal(sup_world_seek(world, 0.25, NULL), SUP_OK);
    uint64_t hash = sup_world_hash(world);

    sup_error error;
    assert_int_equal(sup_world_step(world, -1234.5, &error), SUP_ERROR_OUT_OF_RANGE);
    assert_contains(error.message, "dt is -1234.5;");
    sup_world_destroy(world);
    return hash;
}

TEST(messages_names_and_motion_ignore_the_locale) {
    uint64_t plain = hash_of_a_fire();
    take_turkish_locale();
    assert_int_equal(hash_of_a_fire(), plain);
    const sup_param *param;
    for (uint32_t i = 0; (param = sup_param_at(SUP_DEF_SOFT_BODY, i)); i++)
        assert_ptr_equal(sup_param_find(SUP_DEF_SOFT_BODY, param->name), param);
    assert_non_null(sup_param_find(SUP_DEF_SOFT_BODY, "friction"));
    assert_string_equal(localeconv()->decimal_point, ","); // the host's own is left alone
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(messages_names_and_motion_ignore_the_locale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
