// PLY, STL and Collada files, and the guard that assimp runs behind.
#include "io/assimp/guard.h"
#include "reading.h"
#include <signal.h>

#define PLY_HEADER(format)                                                                         \
    "ply\nformat " format " 1.0\nelement vertex 4\nproperty float x\nproperty float y\n"           \
    "property float z\nproperty uchar red\nproperty uchar green\nproperty uchar blue\n"            \
    "element face 1\nproperty list uchar uchar vertex_indices\nend_header\n"
#define PLY_VERTICES "0 0 0 0 0 0\n0 0 0 255 0 0\n2 0 0 0 0 0\n0 2 0 0 0 0\n"
#define STL_VERTEX(xyz) "vertex " xyz "\n"
#define STL_FACET(a, b, c)                                                                         \
    "facet normal 0 0 0\nouter loop\n" STL_VERTEX(a) STL_VERTEX(b)                                 \
        STL_VERTEX(c) "endloop\nendfacet\n"
#define STL_FACETS STL_FACET("0 0 0", "1 0 0", "0 1 0") STL_FACET("1 0 0", "1 1 0", "-0 1 0")

#define ZERO "\0\0\0\0"
#define TWO "\0\0\0\x40"
// The first byte after the header is a line feed, which assimp might take for part of that.
static const char binary_ply[] =
    PLY_HEADER("binary_little_endian") "\n\0\0\0" ZERO ZERO "\0\0\0" ZERO ZERO ZERO
                                       "\xFF\0\0" TWO ZERO ZERO "\0\0\0" ZERO TWO ZERO
                                       "\0\0\0\3\1\2\3";

static const char collada[] =
    "<COLLADA version='1.4.1'><asset><unit meter='0.5'/><up_axis>Z_UP</up_axis></asset>\n"
    "<library_geometries><geometry id='g'><mesh><source id='p'>"
    "<float_array id='a' count='9'>0 0 0 2 0 0 0 0 4</float_array><technique_common>"
    "<accessor source='#a' count='3' stride='3'><param name='X' type='float'/>"
    "<param name='Y' type='float'/><param name='Z' type='float'/></accessor></technique_common>"
    "</source><vertices id='v'><input semantic='POSITION' source='#p'/></vertices>\n"
    "<triangles count='1'><input semantic='VERTEX' source='#v' offset='0'/><p>0 1 2</p></triangles>"
    "</mesh></geometry></library_geometries><library_visual_scenes><visual_scene id='s'>"
    "<node id='sail'><translate>0 6 0</translate><instance_geometry url='#g'/>"
    "<node id='twin'><instance_geometry url='#g'/></node></node></visual_scene>"
    "</library_visual_scenes><scene><instance_visual_scene url='#s'/></scene></COLLADA>";

static void assert_is_the_ply(const reading *result) {
    const io_mesh *mesh = result->model.meshes;
    assert_int_equal(mesh->source_count, 4);
    assert_memory_equal(mesh->corners, ((const uint32_t[]){1, 2, 3}), 3 * sizeof(uint32_t));
    assert_xyz(mesh->positions + 6, 2, 0, 0);
    assert_xyz(mesh->colors + 4, 1, 0, 0);
    assert_near(material_number(&result->model, 0, "pbrMetallicRoughness/baseColorFactor/0"), 1, 0);
}

TEST(ply_keeps_every_vertex_in_its_order) {
    assert_is_the_ply(read_well(
        scratch_text("a.PLY", "\xEF\xBB\xBF" PLY_HEADER("ascii") PLY_VERTICES "3 1 2 3")));
    assert_is_the_ply(read_well(scratch_file("a.ply", binary_ply, sizeof binary_ply - 1)));
}

TEST(stl_triangles_share_their_vertices) {
    const io_mesh *mesh =
        read_well(scratch_text("a.stl", "solid a\n" STL_FACETS "endsolid a\n"))->model.meshes;
    assert_int_equal(mesh->vertex_count, 4);
    assert_xyz(mesh->normals, 0, 0, 1);

    // Its header starts as that of a text file does, and bytes follow its one triangle.
    const char binary[140] = {'s', 'o', 'l', 'i', 'd', ' ', [80] = 1, [111] = 0x40, [127] = 0x40};
    assert_xyz(read_well(scratch_file("a.stl", binary, sizeof binary))->model.meshes->positions + 6,
               0, 2, 0);
    assert_contains(try_reading(scratch_file("a.stl", binary, 133))->error.message,
                    "holds 0 of 1 triangles");
}

TEST(collada_comes_in_metres_with_y_up) {
    reading *result = read_well(scratch_text("a.dae", collada));
    assert_int_equal(result->model.mesh_count, 1);
    assert_string_equal(result->model.nodes[2].name, "twin");
    assert_int_equal(result->model.nodes[2].parent, 1);
    io_mesh mesh = whole_mesh(result);
    assert_int_equal(mesh.source_count, 6);
    assert_xyz(mesh.positions + 3, 1, 0, -3);
    assert_xyz(mesh.positions + 6, 0, 2, -3);
}

TEST(errors_give_the_place_and_the_cause) {
    const char *const cases[][3] = {
        {"a.ply", "ply\nformat ascii 1.0\nelement vertex 3\nprop", "cut short, within its header"},
        {"a.ply", PLY_HEADER("ascii") "0 0 0 0 0 0\n", "holds 1 of its 4 \"vertex\" elements"},
        {"a.ply", PLY_HEADER("ascii") "0,5 0 0 0 0 0\n", ":13: \"0,5\" has a decimal comma"},
        {"a.ply", PLY_HEADER("ascii") PLY_VERTICES "3 1 2 4\n", "face 0 names vertex 4"},
        {"a.ply", "ply\nelement vertex 4000000000\nproperty float x\nend_header\n",
         "holds 0 of its 4000000000"},
        {"a.stl", "solid\n" STL_FACETS, ":15: is cut short"},
        {"a.stl", "solid\n" STL_FACET("0 0 0", "1,5 0 0", "0 1 0"),
         ":5: \"1,5\" has a decimal comma"},
        {"a.stl", "solid\n" STL_FACET("0 0 0", "nan 0 0", "0 1 0") "endsolid\n",
         "vertex 1 is not finite"},
        {"a.dae", "<COLLADA>\n<asset>", ":2: is cut short"},
        {"a.fbx", "", "is empty"},
        {"a.fbx", "FBXHeaderExtension: {\nFBXVersion: 6100\n}\n", "older than FBX 2011"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of(cases[i][0], cases[i][1]), cases[i][2]);
}

static bool crash(const char *path, io_model *model, const io_log *log, sup_error *error) {
    (void)model, (void)error;
    io_say(log, IO_WARNING, "%s: last words", path);
    return raise(SIGSEGV) == 0;
}

static bool spin(const char *path, io_model *model, const io_log *log, sup_error *error) {
    (void)path, (void)model, (void)log, (void)error;
    for (volatile bool goes_on = true; goes_on;) {
    }
    return true;
}

static bool hoard(const char *path, io_model *model, const io_log *log, sup_error *error) {
    for (int megabytes = 0; megabytes < 64; megabytes++)
        memset(IO_ARENA_NEW(&model->arena, char, 1 << 20), 1, 1 << 20);
    return spin(path, model, log, error);
}

TEST(a_reader_that_crashes_hangs_or_hoards_gives_an_error) {
    const struct {
        io_reader *read;
        io_allowance allowance;
        const char *cause;
    } cases[] = {{crash, {60, 1e9}, "a.fbx: the assimp library crashed"},
                 {spin, {0.05, 1e9}, "s allowed"},
                 {hoard, {60, 16e6}, "16 MB of memory allowed"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        io_model model;
        sup_error error;
        io_model_init(&model);
        assert_false(
            io_read_guarded(cases[i].read, cases[i].allowance, "a.fbx", &model, NULL, &error));
        assert_contains(error.message, cases[i].cause);
        io_model_free(&model);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(ply_keeps_every_vertex_in_its_order),
        cmocka_unit_test(stl_triangles_share_their_vertices),
        cmocka_unit_test(collada_comes_in_metres_with_y_up),
        cmocka_unit_test(errors_give_the_place_and_the_cause),
        cmocka_unit_test(a_reader_that_crashes_hangs_or_hoards_gives_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
