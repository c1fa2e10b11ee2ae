// Node trees, skins and clips.
#include "gltf_sample.h"
#include "io/model/posing.h"

#define SAMPLERS "animations/0/samplers/"

static const float *posed_triangle(const io_model *model, uint32_t node) {
    static float positions[9];
    sup_matrix matrices[8];
    assert_true(model->node_count <= COUNT_OF(matrices));
    io_model_world_matrices(model, NULL, matrices);
    io_model_pose_mesh(model, node, matrices, NULL, positions, NULL);
    return positions;
}

TEST(nodes_come_depth_first_and_remember_their_index) {
    sample_begin();
    sample_set("nodes", "[{'name': 'c'}, {'name': 'd'}, {'name': 'b', 'children': [0]},"
                        " {'name': 'a', 'children': [2, 1]}, {}]");
    const io_node *nodes = sample_model()->nodes;
    static const char *const names[] = {"a", "b", "c", "d", ""};
    static const uint32_t parents[] = {IO_NONE, 0, 1, 0, IO_NONE}, sources[] = {3, 2, 0, 1, 4};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_string_equal(nodes[i].name, names[i]);
        assert_int_equal(nodes[i].parent, parents[i]);
        assert_int_equal(nodes[i].source_index, sources[i]);
    }
}

TEST(a_matrix_and_its_parts_give_the_same_pose) {
    sample_begin();
    sample_set("nodes", "[{'mesh': 0, 'translation': [5, 6, 7], 'scale': [2, -3, 1],"
                        "  'rotation': [0, 0, 0.70710678, 0.70710678]},"
                        " {'mesh': 0, 'matrix': [0,2,0,0, 3,0,0,0, 0,0,1,0, 5,6,7,1]},"
                        " {'translation': [6378137.001, 0, 0], 'rotation': [0, 0, 0, 0]}]");
    const io_model *model = sample_model();
    for (uint32_t node = 0; node < 2; node++)
        assert_floats(posed_triangle(model, node), 5, 6, 7, 5, 8, 7, 8, 6, 7);
    assert_near(model->nodes[2].transform.position.x, 6378137.001, 1e-9);
    assert_near(model->nodes[2].transform.rotation.w, 1, 0);
    sample_set("nodes/1/matrix/1", "0.5");
    sample_set("nodes/1/matrix/0", "1");
    assert_contains(sample_read()->warnings, "nodes[1].matrix: has shear");
}

static unsigned hidden_bits(void) {
    const io_model *model = sample_model();
    unsigned bits = 0;
    for (uint32_t i = 0; i < model->node_count; i++)
        bits |= (unsigned)model->nodes[i].hidden << i;
    return bits;
}

TEST(only_the_default_scene_is_shown) {
    sample_begin();
    sample_set("nodes", "[{'children': [1]}, {'mesh': 0}, {'mesh': 0}]");
    assert_int_equal(hidden_bits(), 0);
    sample_set("scenes", "[{'nodes': [0]}, {'nodes': [2]}]");
    assert_int_equal(hidden_bits(), 4);
    sample_set("scene", "1");
    assert_int_equal(hidden_bits(), 3);
    sample_set("scenes/1/nodes", "[0, 2]");
    sample_set("nodes/0/extensions/KHR_node_visibility/visible", "false");
    assert_int_equal(hidden_bits(), 3);
}

TEST(meshes_without_nodes_get_one_each) {
    sample_begin();
    sample_set("nodes", NULL);
    const io_model *model = sample_model();
    assert_true(model->node_count == 1 && model->nodes[0].mesh == 0 && !model->nodes[0].hidden);
}

TEST(a_long_chain_needs_no_stack) {
    enum { LENGTH = 30000 };
    sample_begin();
    for (int i = 0; i < LENGTH - 1; i++)
        json_array_append_new(json_object_get(sample_json(), "nodes"),
                              json_pack("{s[i]}", "children", i));
    assert_int_equal(sample_model()->nodes[LENGTH - 1].parent, LENGTH - 2);
}

TEST(a_skin_follows_its_joints_and_not_its_node) {
    sample_begin();
    sample_set("nodes", "[{'translation': [0, 1, 0], 'rotation': [0, 0, 1, 1]},"
                        " {'mesh': 0, 'skin': 0, 'translation': [100, 0, 0]},"
                        " {'children': [0], 'translation': [0, 0, 2]}]");
    sample_set("skins/0/joints", "[2, 0]");
    sample_accessor(ATTRIBUTES "JOINTS_0", "VEC4", UBYTE_DATA([5] = 1, [8] = 1, [11] = 0));
    sample_accessor(ATTRIBUTES "WEIGHTS_0", "VEC4",
                    FLOAT_DATA(1, [4] = 0.5F, 0.5F, [8] = 1, [11] = 0));
    assert_floats(posed_triangle(sample_model(), 0), 0, 0, 2, 0.5F, 1, 2, -1, 1, 2);
    sample_accessor(
        "skins/0/inverseBindMatrices", "MAT4",
        FLOAT_DATA(1, [5] = 1, [10] = 1, [15] = 1, 1, [21] = 1, [26] = 1, [29] = -1, [31] = 1));
    assert_floats(posed_triangle(sample_model(), 0), 0, 0, 2, 1, 1, 2, 0, 1, 2);
}

static void begin_clip(void) {
    sample_begin();
    sample_set("nodes/1/children", "[0]");
    sample_set(PRIMITIVE "targets", "[{'POSITION': 0}, {'POSITION': 0}]");
    sample_set("animations/0",
               "{'name': 'wave', 'samplers': [{}, {'interpolation': 'STEP', 'input': 1},"
               "  {'interpolation': 'CUBICSPLINE'}], 'channels': ["
               " {'sampler': 0, 'target': {'node': 1, 'path': 'rotation'}},"
               " {'sampler': 1, 'target': {'node': 0, 'path': 'weights'}},"
               " {'sampler': 2, 'target': {'node': 0, 'path': 'translation'}},"
               " {'sampler': 2, 'target': {'node': 0, 'path': 'scale'}}]}");
    sample_accessor(SAMPLERS "0/input", "SCALAR", FLOAT_DATA(0.5F, 2));
    sample_accessor(SAMPLERS "0/output", "VEC4", GL_SHORT, BYTES_OF(int16_t, [6] = -32767, 0));
    sample_set("accessors/2/normalized", "true");
    sample_accessor(SAMPLERS "1/output", "SCALAR", FLOAT_DATA(0, 1, 2, 3));
    sample_accessor(SAMPLERS "2/input", "SCALAR", FLOAT_DATA(3));
    sample_accessor(SAMPLERS "2/output", "VEC3", FLOAT_DATA(1, 2, 3, 4, 5, 6, 7, 8, 9));
}

static void check_channel(const io_channel *channel, uint32_t node, sup_property property,
                          sup_interpolation interpolation, uint32_t count) {
    assert_int_equal(channel->node, node);
    assert_int_equal(channel->property, property);
    assert_int_equal(channel->keys.interpolation, interpolation);
    assert_int_equal(channel->keys.count, count);
}

TEST(clips_keep_every_property_and_interpolation) {
    begin_clip();
    const io_clip *clip = sample_model()->clips;
    const io_channel *channels = clip->channels;
    assert_string_equal(clip->name, "wave");
    assert_near(clip->duration, 3, 0);
    assert_int_equal(clip->channel_count, 4);
    check_channel(&channels[0], 0, SUP_PROPERTY_ROTATION, SUP_INTERPOLATION_LINEAR, 2);
    check_channel(&channels[1], 1, SUP_PROPERTY_MORPH_WEIGHTS, SUP_INTERPOLATION_STEP, 2);
    check_channel(&channels[2], 1, SUP_PROPERTY_POSITION, SUP_INTERPOLATION_HERMITE, 1);
    check_channel(&channels[3], 1, SUP_PROPERTY_SCALE, SUP_INTERPOLATION_HERMITE, 1);
    assert_floats(channels[0].keys.times, 0.5F, 2);
    assert_floats(channels[0].keys.values, 0, 0, 0, 1, 0, 0, -1, 0);
    assert_floats(channels[1].keys.values, 0, 1, 2, 3);
    assert_floats(channels[2].keys.values, 1, 2, 3, 4, 5, 6, 7, 8, 9);
}

TEST(channels_that_move_no_mesh_are_left_out) {
    begin_clip();
    sample_set("animations/0/channels/0/target", "{'path': 'pointer'}");
    sample_set("animations/0/channels/1/target/node", "1");
    const sample_result *result = sample_read();
    assert_contains(result->warnings, "animations[0].channels[0].target: names no node");
    assert_int_equal(result->model.clips[0].channel_count, 2);
}

TEST(times_may_not_fall) {
    begin_clip();
    sample_accessor(SAMPLERS "0/input", "SCALAR", FLOAT_DATA(2, 1));
    assert_contains(sample_read()->error.message, "samplers[0].input: key 1 is earlier");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(nodes_come_depth_first_and_remember_their_index),
        cmocka_unit_test(a_matrix_and_its_parts_give_the_same_pose),
        cmocka_unit_test(only_the_default_scene_is_shown),
        cmocka_unit_test(meshes_without_nodes_get_one_each),
        cmocka_unit_test(a_long_chain_needs_no_stack),
        cmocka_unit_test(a_skin_follows_its_joints_and_not_its_node),
        cmocka_unit_test(clips_keep_every_property_and_interpolation),
        cmocka_unit_test(channels_that_move_no_mesh_are_left_out),
        cmocka_unit_test(times_may_not_fall),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
