// The geometry of OBJ files.
#include "io/model/finish.h"
#include "reading.h"
#include <stdio.h>
#include <stdlib.h>

#define SQUARE "v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\n"
// Two faces that meet along the Y axis, 90 or 27 degrees from flat.
#define FOLD(x, z, first, second)                                                                  \
    "v 0 0 0\nv 0 1 0\nv -1 0 0\nv " #x " 0 " #z "\n" first "\nf 1 2 3\n" second "\nf 2 1 4\n"

static const io_mesh *mesh_of(const char *text) {
    return read_well(scratch_text("model.obj", text))->model.meshes;
}

TEST(vertices_keep_their_order_and_copies_follow) {
    const io_mesh *mesh = mesh_of("v 9 9 9\n" SQUARE "vt 0 0\nvt 0.5 0.25\nvn 0 0 2\n"
                                  "f 4/1/1 2/1/1 3/1/1\nf 2/2/1 4/1/1 5/1/1\n");
    assert_int_equal(mesh->source_count, 5);
    assert_int_equal(mesh->vertex_count, 6);
    assert_xyz(mesh->positions, 9, 9, 9);
    assert_memory_equal(mesh->corners, ((const uint32_t[]){3, 1, 2, 5, 3, 4}),
                        6 * sizeof(uint32_t));
    assert_int_equal(mesh->copied_from[0], 1);
    assert_memory_equal(mesh->uvs[0] + 10, ((const float[]){0.5F, 0.75F}), 2 * sizeof(float));
    assert_xyz(mesh->normals + 15, 0, 0, 1);
}

TEST(numbers_round_as_the_c_library_has_them) {
    // The first few lie at or next to the middle between two floats.
    const char *const awkward[] = {"16777217", "8388609.5",          "1.00000661611557", "-0", "5.",
                                   "-.5",      "1.0000000596046448", "0.00000000000001"};
    enum { COUNT = 900 };
    static char words[COUNT][32], text[COUNT * 34];
    uint64_t seed = 1;
    char *end = text;
    for (size_t i = 0; i < COUNT; i++) {
        if (i < COUNT_OF(awkward))
            snprintf(words[i], sizeof *words, "%s", awkward[i]);
        else
            snprintf(words[i], sizeof *words, "%.*f", (int)(i % 17),
                     random_between(&seed, -99, 99));
        end += snprintf(end, 40, i % 3 ? " %.31s" : "\nv %.31s", words[i]);
    }
    snprintf(end, 40, "\nf 1 2 3\n");
    const io_mesh *mesh = mesh_of(text);
    for (size_t i = 0; i < COUNT; i++)
        assert_true(mesh->positions[i] == strtof(words[i], NULL));
}

TEST(one_square_may_be_written_in_many_ways) {
    const char *const forms[] = {
        SQUARE "f 1 2 3 4",
        SQUARE "f -4 -3 -2 -1\n",
        "f 1 2 3 4\n" SQUARE,
        SQUARE "f 1 2 \\\n 3 \\ \n4\n",
        SQUARE "# from C:\\models\\\nf 1// 2// 3// 4// # a quad\n",
        SQUARE " \n\xEF\xBB\xBFvn nan 1.#QNAN -nan(ind)\nf 1//1 2//1 3//1 4//1#5\n",
        "\tv -0 +0 0.\r\nv 1e+000 0 0 1\r\nv  10E-1\t1 .0#note\r\nv 0 1 0\r\np 1\r\nf 1 2 3 4\r\n"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const reading *result = read_well(scratch_text("model.obj", forms[i]));
        const io_mesh *mesh = result->model.meshes;
        assert_string_equal(result->warnings, "");
        assert_int_equal(mesh->vertex_count, 4);
        assert_int_equal(mesh->triangle_count, 2);
        assert_memory_equal(mesh->corners, ((const uint32_t[]){0, 1, 2, 3}), 4 * sizeof(uint32_t));
        assert_xyz(mesh->positions + 6, 1, 1, 0);
        assert_xyz(mesh->normals, 0, 0, 1);
        assert_null(mesh->uvs[0]);
    }
}

TEST(lines_become_segments) {
    const io_mesh *mesh = mesh_of(SQUARE "l 1 2 -2\nf 1 2 3\nf 4 1\n");
    assert_int_equal(mesh->face_count, 1);
    assert_int_equal(mesh->line_count, 3);
    assert_memory_equal(mesh->lines, ((const uint32_t[]){0, 1, 1, 2, 3, 0}), 6 * sizeof(uint32_t));
}

TEST(smoothing_groups_or_else_the_angle_decide_hard_edges) {
    assert_int_equal(mesh_of(FOLD(0, 1, "", ""))->vertex_count, 6);
    assert_int_equal(mesh_of(FOLD(2, 1, "", ""))->vertex_count, 4);
    assert_int_equal(mesh_of(FOLD(2, 1, "s off", ""))->vertex_count, 6);
    assert_int_equal(mesh_of(FOLD(2, 1, "s 1", "s 2"))->vertex_count, 6);
    assert_xyz(mesh_of(FOLD(0, 1, "s 1", ""))->normals, -sqrt(0.5), 0, sqrt(0.5));
}

TEST(objects_groups_and_materials_make_parts) {
    const reading *result = read_well(scratch_text(
        "coat.obj", SQUARE
        "o coat\ng left sleeve\nusemtl Material #25\nf 1 2 3\ng left sleeve\nf 1 3 4\n"
        "o Top Button\ng\nusemtl brass\nusemtl (null)\nl 1 2\nusemtl Material #25\nf 1 2 4\n"));
    const io_mesh *mesh = result->model.meshes;
    assert_int_equal(mesh->part_count, 3);
    assert_string_equal(mesh->parts[0].group, "left sleeve");
    assert_int_equal(mesh->parts[0].face_count, 2);
    assert_string_equal(mesh->parts[1].object, "Top Button");
    assert_int_equal(mesh->parts[1].material, IO_NONE);
    assert_int_equal(mesh->parts[2].material, 0);
    assert_int_equal(json_array_size(result->model.materials), 1);
    assert_string_equal(result->model.nodes[0].name, "coat.obj"); // "coat" is the first object
    assert_string_equal(mesh_of(SQUARE "g Teapot01\nf 1 2 3\n")->name, "Teapot01");
    assert_string_equal(mesh_of(SQUARE "f 1 2 3\n")->name, "model");
}

TEST(vertex_colours_become_linear) {
    const char *const forms[] = {
        "v 0 0 0\nv 1 0 0 1 0.2 0\nv 0 1 0\nf 1 2 3\n",
        "v 0 0 0\nv 1 0 0 255 51 0\nv 0 1 0\nf 1 2 3\n",
        "v 0 0 0\nv 1 0 0\nv 0 1 0\n#MRGB 00FF3300\n#MRGB ffffffff\nf 1 2 3\n"};
    for (size_t i = 0; i < COUNT_OF(forms); i++) {
        const float *colors = mesh_of(forms[i])->colors;
        assert_xyz(colors, 1, 1, 1);
        assert_xyz(colors + 4, 1, pow(0.255 / 1.055, 2.4), 0);
        assert_near(colors[7], 1, 0);
        assert_xyz(colors + 8, 1, 1, 1);
    }
    for (int i = 11; i <= 255; i++)
        assert_near(io_linear_from_srgb((float)i / 255), pow((i / 255.0 + 0.055) / 1.055, 2.4),
                    2e-7);
}

TEST(errors_give_the_line_and_the_cause) {
    const char *const cases[][2] = {
        {"", "has no vertices"},
        {SQUARE, "4 vertices but no faces"},
        {"v 0 0 \\\n0\nv 1,5 0 0\n", ":3: \"1,5\" has a decimal comma"},
        {"v 1.0, 2.0, 3.0\n", ":1: \"1.0,\" has a comma"},
        {"v 1 two 3\n", ":1: \"two\" is not a number"},
        {"v 1 1e39 3\n", ":1: \"1e39\" is not a finite number"},
        {"v 1 -1.#IND 3\n", "is not a finite number"},
        {"v 1 2 3 4 5\n", ":1: found 5 numbers"},
        {SQUARE "v 1 2", ":5: expected 3 numbers but found 2; the file may be cut short"},
        {SQUARE "f 1 2", ":5: a face needs 3 corners or more, not 2; the file may be cut short"},
        {SQUARE "f 1 2 5\nf 1 2 3\n", ":5: index 5 is out of range: the file has 4 \"v\" lines"},
        {SQUARE "f 1 2 -5\n", ":5: index -5 is out of range"},
        {SQUARE "f 1 2 4294967299\n", ":5: index 4294967299 is out of range"},
        {SQUARE "f 0 1 2\n", ":5: vertex 0 does not exist"},
        {SQUARE "vt 0 0\nf 1/1 2/2 3/1\n", ":6: index 2 is out of range: the file has 1 \"vt\""},
        {SQUARE "f 1 2.5 3\n", ":5: \"2.5\" is not a corner"},
        {SQUARE "l 1\n", ":5: a line needs 2 vertices"},
        {"version https://git-lfs.github.com/spec/v1\n", "Git LFS pointer"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of("bad.obj", cases[i][0]), cases[i][1]);
    assert_contains(refusal_of("scene.blend", ""), "export it as .glb");
}

TEST(a_face_or_a_name_past_the_limit_is_refused) {
    static char text[sizeof SQUARE + 2 * (SUP_MAX_FACE_CORNERS + 2)] = SQUARE "f";
    for (size_t at = strlen(text); at + 2 < sizeof text; at += 2)
        memcpy(text + at, " 1", sizeof " 1");
    assert_contains(refusal_of("bad.obj", text), ":5: this face has 4097 corners");
    text[strlen(SQUARE)] = 'g';
    assert_contains(refusal_of("bad.obj", text), ":5: this name is longer than the limit");
}

TEST(what_is_skipped_gets_one_warning) {
    const char *path =
        scratch_text("model.obj", SQUARE "surf 0 1\nend\nfoo\nbar\n#MRGB 12\nf 1/1 2/2 3/3\n");
    const char *warnings = read_well(path)->warnings;
    assert_contains(warnings, ":5: \"surf\" belongs to a curve or a NURBS surface");
    assert_contains(warnings, ":7: \"foo\" is not an OBJ statement");
    assert_contains(warnings, ":9: \"#MRGB\" needs 8");
    assert_contains(warnings, ":10: faces name \"vt\" lines, but the file has none");
    assert_null(strstr(warnings, "\"bar\""));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vertices_keep_their_order_and_copies_follow),
        cmocka_unit_test(numbers_round_as_the_c_library_has_them),
        cmocka_unit_test(one_square_may_be_written_in_many_ways),
        cmocka_unit_test(lines_become_segments),
        cmocka_unit_test(smoothing_groups_or_else_the_angle_decide_hard_edges),
        cmocka_unit_test(objects_groups_and_materials_make_parts),
        cmocka_unit_test(vertex_colours_become_linear),
        cmocka_unit_test(errors_give_the_line_and_the_cause),
        cmocka_unit_test(a_face_or_a_name_past_the_limit_is_refused),
        cmocka_unit_test(what_is_skipped_gets_one_warning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
