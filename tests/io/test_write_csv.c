#include "write_fixture.h"

#include <float.h>
#include <locale.h>
#include <spawn.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

#define HEADER "frame,time,object,index,x,y,z\n"

// One source vertex, and a copy of it as a UV seam would make.
static const io_mesh point = {
    .vertex_count = 2, .source_count = 1, .positions = (float[]){1, -2.5F, 0.1F, 1, -2.5F, 0.1F}};

TEST(rows_go_by_frame_then_object_and_leave_out_copies) {
    fixture *f = fixture_new(2);
    fixture_body(f, "a", &point);
    fixture_body(f, "b", &point)->positions[6] = 1e-7F;
    assert_true(fixture_write(f, io_write_csv, IO_NONE));
    assert_string_equal(f->bytes, HEADER "0,0,a,0,1,-2.5,0.100000001\n"
                                         "0,0,b,0,1,-2.5,0.100000001\n"
                                         "1,0.1,a,0,1,-2.5,0.100000001\n"
                                         "1,0.1,b,0,1.00000001e-07,-2.5,0.100000001\n");
    assert_true(fixture_write(f, io_write_csv, 0));
    assert_string_equal(f->bytes, HEADER "0,0,a,0,1,-2.5,0.100000001\n"
                                         "1,0.1,a,0,1,-2.5,0.100000001\n");
    fixture_free(f);
}

TEST(names_stay_text) {
    static const char *const cases[][2] = {{"flag 2", "flag 2"},
                                           {"", ""},
                                           {"Ente♥", "Ente♥"},
                                           {"100%s", "100%s"},
                                           {"a,b", "\"a,b\""},
                                           {"a;b", "\"a;b\""},
                                           {"6\" pipe", "\"6\"\" pipe\""},
                                           {"two\nlines", "\"two\nlines\""},
                                           {"=1+1", "'=1+1"},
                                           {" +1", "' +1"},
                                           {"-x", "'-x"},
                                           {"@2m_hair", "'@2m_hair"},
                                           {"\t=1", "\"'\t=1\""},
                                           {"=SUM(A1,B1)", "\"'=SUM(A1,B1)\""},
                                           {"a=b", "a=b"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        fixture *f = fixture_new(1);
        fixture_body(f, cases[i][0], &point);
        assert_true(fixture_write(f, io_write_csv, IO_NONE));
        assert_string_equal(
            f->bytes,
            io_arena_print(&f->stage.arena, HEADER "0,0,%s,0,1,-2.5,0.100000001\n", cases[i][1]));
        fixture_free(f);
    }
}

TEST(every_float_reads_back_exactly) {
    fixture *f = fixture_new(1);
    io_recorded_body *body = fixture_body(f, "a", fixture_grid(f, 90));
    uint64_t seed = 1;
    size_t count = 3 * (size_t)body->mesh->vertex_count;
    for (size_t i = 0; i < count; i++) {
        int reach = i % 2 ? 20 : 126;
        body->positions[i] =
            (float)ldexp(random_between(&seed, -1, 1), (int)random_between(&seed, -reach, reach));
    }
    const float edges[] = {0, -0.0F, FLT_MAX, -FLT_MIN, FLT_TRUE_MIN, 0.99999994F, 1e9F, 1e-4F};
    memcpy(body->positions, edges, sizeof edges);
    assert_true(fixture_write(f, io_write_csv, IO_NONE));
    char *row = f->bytes + strlen(HEADER);
    for (size_t v = 0; v < count / 3; v++, row++) {
        assert_memory_equal(row, "0,0,a,", 6);
        char *end = strchr(row, '\n');
        *end = '\0'; // ASan's strtof would measure all the rest
        assert_int_equal(strtoul(row + 6, &row, 10), v);
        for (size_t axis = 0; axis < 3; axis++) {
            assert_int_equal(*row, ',');
            assert_true(strtof(row + 1, &row) == body->positions[3 * v + axis]);
        }
        assert_ptr_equal(row, end);
    }
    assert_ptr_equal(row, f->bytes + f->size);
    fixture_free(f);
}

// Few machines have such a locale installed, so one is compiled.
static bool use_decimal_comma(void) {
    char *arguments[] = {
        "localedef", "-i", "de_DE", "-f", "ISO-8859-1", (char *)scratch_path("comma"), NULL};
    pid_t child;
    if (posix_spawnp(&child, arguments[0], NULL, NULL, arguments, environ) != 0)
        return false;
    waitpid(child, NULL, 0);
    setenv("LOCPATH", scratch_path(""), 1);
    return setlocale(LC_NUMERIC, "comma") && *localeconv()->decimal_point == ',';
}

TEST(a_decimal_comma_changes_neither_csv_nor_glb) {
    if (!use_decimal_comma())
        skip();
    fixture *f = fixture_new(1);
    fixture_body(f, "a", &point);
    assert_true(fixture_write(f, io_write_csv, IO_NONE));
    assert_string_equal(f->bytes, HEADER "0,0,a,0,1,-2.5,0.100000001\n");
    fixture_write_glb(f, IO_NONE);
    setlocale(LC_NUMERIC, "C");
    assert_near(json_number_value(glb_at(f, "accessors/0/min/1")), -2.5, 0);
    fixture_free(f);
}

TEST(an_empty_table_gets_a_warning) {
    fixture *f = fixture_new(3);
    assert_true(fixture_write(f, io_write_csv, IO_NONE));
    assert_string_equal(f->bytes, HEADER);
    assert_contains(f->said, "simulates nothing");
    fixture_free(f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rows_go_by_frame_then_object_and_leave_out_copies),
        cmocka_unit_test(names_stay_text),
        cmocka_unit_test(every_float_reads_back_exactly),
        cmocka_unit_test(a_decimal_comma_changes_neither_csv_nor_glb),
        cmocka_unit_test(an_empty_table_gets_a_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
