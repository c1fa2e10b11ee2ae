// `supple info`, as text and as JSON.
#include "cli/info.h"
#include "support/testing.h"
#include <jansson.h>
#include <stdlib.h>

// A 1 x 2 x 3 box, with one repeated vertex and one that is unused.
#define BOX_WITHOUT_LID                                                                            \
    "v 0 0 0 1 0 0\nv 1 0 0 1 1 0\nv 1 2 0 1 0 0\nv 0 2 0 1 0 0\nv 0 0 3 1 0 0\nv 1 0 3 1 0 0\n"   \
    "v 1 2 3 1 0 0\nv 0 2 3 1 0 0\nv 0 0 0 1 0 0\nv 9 9 9 1 0 0\no crate\nusemtl wood\n"           \
    "f 9 4 3 2\nf 1 2 6 5\nf 2 3 7 6\nf 3 4 8 7\nf 4 1 5 8\n"
#define BOX BOX_WITHOUT_LID "g lid\nf 5 6 7 8\n"

#define NODES_AND(extensions)                                                                      \
    "{\"asset\": {\"version\": \"2.0\"}, \"nodes\": [{\"name\": \"tip\"}, {\"children\": [0]},"    \
    "{\"name\": \"hips\", \"children\": [1, 3]}, {\"name\": \"leg\"}], "                           \
    "\"extensions\": " extensions "}"

#define BALL "{\"node\": 2, \"shape\": {\"sphere\": {}}}"

// Lasts until the next call.
static const char *info_of(const char *path, bool as_json) {
    static char *text;
    size_t size;
    free(text);
    FILE *out = open_memstream(&text, &size);
    sup_error error;
    if (!cli_info(path, as_json, out, NULL, &error))
        fail_msg("%s", error.message);
    assert_int_equal(fclose(out), 0);
    return text;
}

static json_t *report_of(const char *path) {
    static json_t *report;
    json_decref(report);
    report = json_loads(info_of(path, true), 0, NULL);
    assert_non_null(report);
    return report;
}

// Compares as compact JSON, with ' for ".
static void assert_member(const json_t *object, const char *key, const char *expected) {
    char *text = json_dumps(json_object_get(object, key), JSON_COMPACT | JSON_ENCODE_ANY);
    assert_non_null(text);
    for (char *quote = text; quote && (quote = strchr(quote, '"'));)
        *quote = '\'';
    assert_string_equal(text, expected);
    free(text);
}

TEST(a_box_is_measured_as_the_solver_takes_it) {
    const json_t *report = report_of(scratch_text("box.obj", BOX));
    assert_member(report, "size", "[1.0,2.0,3.0]");
    assert_member(report, "vertices", "10");
    assert_member(report, "simulated_vertices", "8");
    assert_member(report, "closed", "true");
    assert_near(json_number_value(json_object_get(report, "volume")), 6, 1e-5);
    assert_near(json_number_value(json_object_get(report, "area")), 22, 1e-5);
    assert_member(report, "spring_bones", "null");
    assert_member(json_array_get(json_object_get(report, "meshes"), 0), "maps",
                  "{'color':['g'],'uv':[],'attribute':[],'joint':[],'group':['wood','lid']}");

    const char *text = info_of(scratch_text("box.obj", BOX_WITHOUT_LID), false);
    assert_contains(text, "1 x 2 x 3 m\n");
    assert_contains(text, "10 in the file, 8 simulated\n");
    assert_contains(text, "open, 1 part, 4 boundary edges\n");
}

TEST(spring_bones_are_listed_for_both_versions_of_vrm) {
    const char *path = scratch_text(
        "new.vrm", NODES_AND("{\"VRMC_springBone\": {\"colliders\": [" BALL ", " BALL
                             "], \"springs\": [{\"name\": "
                             "\"tail\", \"joints\": [{\"node\": 1}, {\"node\": 0}]}]}}"));
    assert_member(
        report_of(path), "spring_bones",
        "{'version':'1.0','colliders':2,'springs':[{'name':'tail','joints':['#1','tip']}]}");
    assert_contains(info_of(path, false),
                    "  #2   hips\n  #1     (unnamed)\n  #0       tip\n  #3     leg\n");

    path = scratch_text(
        "old.vrm",
        NODES_AND(
            "{\"VRM\": {\"secondaryAnimation\": {\"colliderGroups\": [{\"node\": 0, \"colliders\": "
            "[{}]}], \"boneGroups\": [{\"bones\": [-1, 3, 99]}]}}}"));
    assert_member(report_of(path), "spring_bones",
                  "{'version':'0.x','colliders':1,'springs':[{'name':'','roots':['leg']}]}");
    assert_contains(info_of(path, false), "Spring bones (VRM 0.x, 1 collider)");
}

TEST(a_name_cannot_steer_the_terminal) {
    const char *path = scratch_text("a.obj", BOX "g a\x1B[2J\xC2\x9B\xC3\xA9\nl 1 2\n");
    assert_contains(info_of(path, false), "a\\x1B[2J\\x9B\xC3\xA9");
    assert_contains(info_of(path, true), "a\\u001B[2J\\u009B\\u00E9");
}

TEST(a_failure_writes_nothing) {
    FILE *out = fopen(scratch_path("out"), "w");
    sup_error error;
    assert_false(cli_info(scratch_text("bad.obj", BOX "f 1 2 99\n"), true, out, NULL, &error));
    assert_contains(error.message, "bad.obj:20: index 99");
    assert_int_equal(ftell(out), 0);
    assert_int_equal(fclose(out), 0);
}

TEST(real_models_show_their_clips_joints_and_seams) {
    const json_t *report = report_of(shared_asset("gltf/Duck.glb"));
    assert_member(report, "vertices", "2399");
    assert_member(report, "simulated_vertices", "2108"); // the points of its Collada original
    report = report_of(shared_asset("obj/suzanne.obj"));
    assert_member(report, "boundary_edges", "42");
    assert_member(report, "closed", "false");
    const char *text = info_of(shared_asset("gltf/Fox.glb"), false);
    assert_contains(text, "Walk  (0.7083 s)");
    assert_contains(text, "b_Tail03_014");
    assert_contains(info_of(shared_asset("vrm/idle_loop.vrma"), false), "\nClips\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_box_is_measured_as_the_solver_takes_it),
        cmocka_unit_test(spring_bones_are_listed_for_both_versions_of_vrm),
        cmocka_unit_test(a_name_cannot_steer_the_terminal),
        cmocka_unit_test(a_failure_writes_nothing),
        cmocka_unit_test(real_models_show_their_clips_joints_and_seams),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
