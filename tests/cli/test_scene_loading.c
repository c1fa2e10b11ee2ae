// What the command does not show of loading a scene, and checks that take many loads.
#include "io/scene/scene.h"
#include "support/testing.h"
#include <stdlib.h>

static const char triangle[] = "o tile\nv 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0 0\nf 1/1 2/1 3/1\n";

static json_t *parse(const char *single_quoted) {
    char *text = strdup(single_quoted);
    for (char *at = strchr(text, '\''); at; at = strchr(at, '\''))
        *at = '"';
    json_t *json = json_loads(text, JSON_DECODE_ANY, NULL);
    free(text);
    assert_non_null(json);
    return json;
}

static void count_error(io_severity severity, const char *message, void *count) {
    if (severity != IO_ERROR)
        return;
    ++*(int *)count;
    assert_contains(message, "scene.json:1: ");
}

// Asserts that loading fails exactly when it gives an error.
static bool load(const json_t *json, io_scene *scene) {
    static const char *path;
    if (!path) {
        path = scratch_path("scene.json");
        scratch_text("tile.obj", triangle);
    }
    int errors = 0;
    char *text = json_dumps(json, 0);
    bool ok = io_scene_load_text(path, text, NULL, scene, &(io_log){count_error, &errors});
    free(text);
    assert_true(ok == (errors == 0));
    return ok;
}

TEST(clones_share_an_asset_only_if_their_meshes_and_links_are_equal) {
    json_t *json = parse("{'nodes': [{'name': 'a'}, {'name': 'b', 'color': '#ff0000'},"
                         "{'name': 'c'}, {'name': 'd'}], 'soft_bodies': ["
                         "{'node': 'a', 'clones': {'grid': {}}},"
                         "{'node': 'b', 'clones': {'grid': {}}},"
                         "{'node': 'c', 'clones': {'grid': {}, 'link_distance': 0.25}},"
                         "{'node': 'd', 'clones': {'grid': {}, 'mesh': 'tile.obj'}}]}");
    io_scene scene;
    assert_true(load(json, &scene));
    assert_int_equal(scene.asset_count, 3);
    assert_int_equal(scene.bodies[0].clone_mesh->parts->material, IO_NONE);
    assert_int_equal(scene.bodies[1].clone_mesh->parts->material, 0);
    io_scene_free(&scene);
    json_decref(json);
}

TEST(bodies_on_equal_meshes_share_an_asset) {
    json_t *json =
        parse("{'nodes': [{'name': 'a', 'mesh': {'grid': {'vertices': 3}}},"
              "{'name': 'b', 'mesh': {'grid': {'vertices': [3, 3]}}, 'color': '#ff0000'},"
              "{'name': 'c', 'mesh': {'grid': {'vertices': 3, 'size': 2}}},"
              "{'name': 'd', 'mesh': 'tile.obj'}, {'name': 'e', 'mesh': './tile.obj'}],"
              "'soft_bodies': [{'node': 'a'}, {'node': 'b'}, {'node': 'c'},"
              "{'node': 'd'}, {'node': 'e'}]}");
    io_scene scene;
    assert_true(load(json, &scene));
    assert_int_equal(scene.body_count, 5);
    assert_int_equal(scene.asset_count, 3);
    io_scene_free(&scene);
    json_decref(json);
}

static const char full_scene[] =
    "{'supple': 1, 'fps': 30, 'duration': 1, 'preroll': 0.1, 'step_rate': 60, 'model': 'tile.obj',"
    "'gravity': {'keys': [[0, [0, -1, 0]]], 'loop': true, 'interpolation': 'step'},"
    "'camera': {'position': [1, 1, 1], 'target': [0, 0, 0], 'fov': 30, 'follow': 'body'},"
    "'nodes': [{'name': 'a', 'parent': 'b', 'mesh': {'grid': {'size': [1, 1], 'vertices': [2, 2]}},"
    "'color': [1, 0, 0], 'rotation': {'keys': [[0, [0, 0, 0, 1]]]}, 'scale': 2, 'visible': true},"
    "{'name': 'b', 'parent': 'c/#0', 'mesh': {'file': 'tile.obj', 'name': 'tile', 'fit': 2}},"
    "{'name': 'c', 'model': 'tile.obj', 'parent': 'model/#0'}],"
    "'colliders': [{'name': 'ball', 'node': 'c', 'sphere': {'radius': {'keys': [[0, 1]]}}}],"
    "'soft_bodies': [{'node': 'a', 'name': 'body', 'material': 'silk', 'solver': 'fast',"
    "'substeps': 'auto', 'pin': {'vertices': [0]}, 'mass_map': {'values': [1, 1, 1, 1]},"
    "'bend': {'stiffness': {'from': 0, 'to': 1, 'map': {'max': [{'uv': 'u', 'set': 0},"
    "{'depth': [[0, 1]]}, {'box': {'min': [-1, -1, -1], 'max': [1, 1, 1]}, 'invert': true}]}}}},"
    "{'node': 'b', 'pin': {'group': 'tile'}, 'tear': 2, 'rest_shape': [{'node': 'c/#0'},"
    "{'mesh': 'tile.obj', 'weight': {'keys': [[0, 1]]}}]}, {'node': 'c/#0', 'mode': 'rigid'},"
    "{'node': 'c', 'clones': {'grid': {'count': [2, 1, 1], 'spacing': 1}, 'mesh': 'tile.obj',"
    "'link_distance': 1, 'rotation_stiffness': 1}}],"
    "'connectors': [{'body': 'body', 'to': 'c', 'release': 1}, {'body': 'c', 'frequency': 1,"
    "'vertices': {'vertices': [1]}, 'to': {'body': 'b', 'vertices': {'vertices': [0]}}}]}";

static const char emitter_scene[] =
    "{'nodes': [{'name': 'n', 'mesh': 'tile.obj'}], 'colliders': [{'name': 'c', 'plane': {}}],"
    "'emitters': [{'name': 'a', 'node': 'n', 'shape': {'mesh': {'from': 'surface'}}, 'start': 0,"
    "'rate': {'from': 1, 'to': {'keys': [[0, 2]]}, 'map': {'multiply': [{'uv': 'u'}]}},"
    "'bursts': [{'time': 0, 'count': 1}], 'duration': 1, 'loop': true, 'prewarm': true,"
    "'life': [1, 2], 'direction': 'outward', 'spin_axis': 'random', 'turbulence': {'size': 1},"
    "'size': {'start': [1, 2], 'end': 0, 'curve': [[0, 1]]}, 'collide': {'radius': 1},"
    "'color': {'from': '#000000', 'to': {'curve': [[0, [1, 1, 1]]]}, 'map': {'uv': 'v'}},"
    "'colliders': ['c'], 'collides_with': [0], 'render': {'texture': 'soft', 'frames': [2, 2]},"
    "'region': {'polygon': [[0, 0], [1, 0], [0, 1]], 'outside': 'kill', 'plane': 'xz'},"
    "'states': {'s': {'orbit': {'radius': 1, 'speed': 1}, 'render': {'mesh': 'tile.obj'},"
    "'events': [{'when': {'inside': {'sphere': {'center': [0, 0, 0], 'radius': 1}}}, 'kill': true}"
    "]}}, 'events': [{'when': {'age': 1}, 'go': 's', 'spawn': {'emitter': 'b', 'count': 1,"
    "'inherit': {'velocity': 1, 'color': true}}}]}, {'name': 'b', 'preset': 'spray', 'scale': 2,"
    "'shape': {'line': {'to': [1, 0, 0]}}, 'position': [0, 0, 0], 'max_particles': 9}]}";

// Puts each of `wrong` in place of each value below `parent`, one at a time.
static void replace_each(json_t *root, json_t *parent, const json_t *wrong) {
    void *member = json_object_iter(parent);
    for (size_t i = 0; i < json_object_size(parent) + json_array_size(parent); i++) {
        json_t *right =
            json_incref(member ? json_object_iter_value(member) : json_array_get(parent, i));
        for (size_t k = 0; k <= json_array_size(wrong); k++) {
            json_t *value = k < json_array_size(wrong) ? json_array_get(wrong, k) : right;
            member ? json_object_iter_set(parent, member, value) : json_array_set(parent, i, value);
            if (value == right)
                break;
            io_scene scene;
            bool ok = load(root, &scene);
            assert_false(ok && json_is_null(value)); // or that key is being ignored
            io_scene_free(&scene);
        }
        replace_each(root, right, wrong);
        json_decref(right);
        member = json_object_iter_next(parent, member);
    }
}

static void try_wrong_values(const char *text) {
    json_t *json = parse(text), *wrong = parse("[null, 0, -1e300, 'a', '', [], [[]], {}]");
    io_scene scene;
    assert_true(load(json, &scene));
    io_scene_free(&scene);
    replace_each(json, json, wrong);
    json_decref(json);
    json_decref(wrong);
}

TEST(any_value_in_any_place_loads_or_gets_an_error_with_its_line) {
    try_wrong_values(full_scene);
    try_wrong_values(emitter_scene);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(clones_share_an_asset_only_if_their_meshes_and_links_are_equal),
        cmocka_unit_test(bodies_on_equal_meshes_share_an_asset),
        cmocka_unit_test(any_value_in_any_place_loads_or_gets_an_error_with_its_line)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
