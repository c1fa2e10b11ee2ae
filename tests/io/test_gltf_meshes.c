#include "gltf_sample.h"
#include <stdio.h>

#define SECOND "meshes/0/primitives/1/"

static const io_mesh *sample_mesh(void) {
    return &sample_model()->meshes[0];
}

static void normalized(json_t *accessor) {
    json_object_set_new(accessor, "normalized", json_true());
}

static const io_mesh *five_vertices_as(const char *mode) {
    sample_begin();
    sample_accessor(ATTRIBUTES "POSITION", "VEC3",
                    FLOAT_DATA(0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0));
    sample_set(PRIMITIVE "mode", mode);
    return sample_mesh();
}

TEST(strips_and_fans_wind_as_the_specification_says) {
    const io_mesh *mesh = five_vertices_as("5");
    assert_int_equal(mesh->triangle_count, 3);
    assert_indices(mesh->triangles, 0, 1, 2, 1, 3, 2, 2, 3, 4);
    mesh = five_vertices_as("6");
    assert_int_equal(mesh->triangle_count, 3);
    assert_indices(mesh->triangles, 1, 2, 0, 2, 3, 0, 3, 4, 0);
}

TEST(the_stitches_between_strips_are_dropped) {
    five_vertices_as("5");
    sample_accessor(PRIMITIVE "indices", "SCALAR", UBYTE_DATA(0, 1, 2, 2, 2, 2, 2, 3, 4));
    const io_mesh *mesh = sample_mesh();
    assert_int_equal(mesh->triangle_count, 2);
    assert_indices(mesh->triangles, 0, 1, 2, 2, 3, 4);
}

TEST(lines_and_points) {
    const io_mesh *mesh = five_vertices_as("3");
    assert_int_equal(mesh->line_count, 4);
    assert_indices(mesh->lines, 0, 1, 1, 2, 2, 3, 3, 4);
    mesh = five_vertices_as("2");
    assert_int_equal(mesh->line_count, 5);
    assert_indices(mesh->lines, 0, 1, 1, 2, 2, 3, 3, 4, 4, 0);
    mesh = five_vertices_as("0");
    assert_true(mesh->vertex_count == 5 && mesh->line_count == 0 && mesh->face_count == 0);
    sample_set(PRIMITIVE "mode", "1");
    const sample_result *result = sample_read();
    assert_contains(result->warnings, "primitives[0]: its 5 vertices end in an unfinished line");
    assert_int_equal(result->model.meshes[0].line_count, 2);
    assert_indices(result->model.meshes[0].lines, 0, 1, 2, 3);
}

TEST(vertices_are_the_primitives_in_turn) {
    sample_begin();
    sample_accessor(SECOND "attributes/POSITION", "VEC3",
                    FLOAT_DATA(9, 9, 9, 0, 0, 1, 1, 0, 1, 0, 1, 1));
    sample_accessor(SECOND "indices", "SCALAR", GL_USHORT, BYTES_OF(uint16_t, 3, 1, 2));
    sample_set(SECOND "material", "1");
    sample_set("materials", "[{}, {}]");
    sample_set("meshes/0/primitives/2", "{'attributes': {'POSITION': 0}}");
    sample_accessor("meshes/0/primitives/2/indices", "SCALAR", GL_UINT,
                    BYTES_OF(uint32_t, 2, 1, 0));
    sample_set("meshes/0/name", "'sail'");
    const io_mesh *mesh = sample_mesh();
    assert_true(mesh->vertex_count == 10 && mesh->source_count == 10 && mesh->part_count == 3);
    assert_floats(mesh->positions + 6, 0, 1, 0, 9, 9, 9, 0, 0, 1);
    assert_indices(mesh->triangles, 0, 1, 2, 6, 4, 5, 9, 8, 7);
    assert_true(mesh->parts[0].material == IO_NONE && mesh->parts[1].material == 1);
    assert_string_equal(mesh->parts[1].object, "sail");
    assert_true(!mesh->normals && !mesh->colors && !mesh->uvs[0] && !mesh->influences);
}

TEST(what_one_primitive_lacks_is_neutral) {
    sample_begin();
    sample_accessor(SECOND "attributes/POSITION", "VEC3", FLOAT_DATA(0, 0, 1, 1, 0, 1, 0, 1, 1));
    sample_accessor(SECOND "attributes/NORMAL", "VEC3", FLOAT_DATA(3, 0, 4, 0, 0, 0, 0, 2, 0));
    sample_accessor(SECOND "attributes/COLOR_0", "VEC3", FLOAT_DATA(0.5F, [8] = 0));
    sample_accessor(SECOND "attributes/TEXCOORD_1", "VEC2", FLOAT_DATA(1, 2, 3, 4, 5, 6));
    const io_mesh *mesh = sample_mesh();
    assert_floats(mesh->normals + 6, 0, 0, 1, 0.6F, 0, 0.8F, 0, 0, 1, 0, 1, 0);
    assert_floats(mesh->colors + 8, 1, 1, 1, 1, 0.5F, 0, 0, 1);
    assert_null(mesh->uvs[0]);
    assert_floats(mesh->uvs[1] + 4, 0, 0, 1, 2, 3, 4, 5, 6);
}

TEST(custom_attributes_are_as_wide_as_their_widest_primitive) {
    sample_begin();
    sample_set(SECOND "attributes", "{'POSITION': 0, 'COLOR_1': 0, 'TANGENT': 0}");
    sample_accessor(ATTRIBUTES "_WEIGHT", "SCALAR", FLOAT_DATA(1, 2, 3));
    sample_accessor(SECOND "attributes/_WEIGHT", "VEC2", UBYTE_DATA(4, 5, 6, 7, 8, 9));
    const io_mesh *mesh = sample_mesh();
    assert_int_equal(mesh->attribute_count, 2);
    assert_string_equal(mesh->attributes[0].name, "_WEIGHT");
    assert_floats(mesh->attributes[0].values, 1, 0, 2, 0, 3, 0, 4, 5, 6, 7, 8, 9);
    assert_string_equal(mesh->attributes[1].name, "COLOR_1");
    sample_accessor(ATTRIBUTES "_FRAME", "MAT4", FLOAT_DATA([47] = 0));
    assert_contains(sample_read()->warnings, "attributes._FRAME: is a matrix");
}

TEST(too_many_custom_attributes_are_refused) {
    sample_begin();
    for (int i = 0; i <= IO_MAX_ATTRIBUTES; i++) {
        assert_int_equal(sample_mesh()->attribute_count, i);
        char path[64];
        (void)snprintf(path, sizeof path, ATTRIBUTES "_%d", i);
        sample_set(path, "0");
    }
    assert_contains(sample_read()->error.message, "the limit of 32 custom attributes");
}

TEST(integers_are_normalised_only_when_marked) {
    sample_begin();
    sample_accessor(ATTRIBUTES "POSITION", "VEC3", GL_SHORT,
                    BYTES_OF(int16_t, -32768, 32767, -1, [8] = 0));
    normalized(sample_accessor(ATTRIBUTES "TEXCOORD_0", "VEC2", GL_BYTE,
                               BYTES_OF(int8_t, -128, -127, 127, 64, 0, 0)));
    normalized(sample_accessor(ATTRIBUTES "TEXCOORD_1", "VEC2", UBYTE_DATA(255, 51, [5] = 0)));
    normalized(sample_accessor(ATTRIBUTES "TEXCOORD_2", "VEC2", GL_SHORT,
                               BYTES_OF(int16_t, -32768, 32767, 4681, [5] = 0)));
    normalized(sample_accessor(ATTRIBUTES "TEXCOORD_3", "VEC2", GL_USHORT,
                               BYTES_OF(uint16_t, 65535, 13107, [5] = 0)));
    const io_mesh *mesh = sample_mesh();
    assert_floats(mesh->positions, -32768, 32767, -1);
    assert_floats(mesh->uvs[0], -1, -1, 1, 64 / 127.0F);
    assert_floats(mesh->uvs[1], 1, 0.2F);
    assert_floats(mesh->uvs[2], -1, 1, 1 / 7.0F);
    assert_floats(mesh->uvs[3], 1, 0.2F);
    sample_set(ATTRIBUTES "TEXCOORD_4", "2");
    assert_contains(sample_read()->warnings, "TEXCOORD_4: only the first 4 UV sets");
}

TEST(interleaved_and_sparse_accessors) {
    sample_begin();
    sample_view("accessors/0/bufferView",
                BYTES_OF(float, 1, 2, 3, 10, 11, 4, 5, 6, 12, 13, 7, 8, 9, 14, 15));
    sample_set("bufferViews/1/byteStride", "20");
    sample_set("accessors/1", "{'bufferView': 1, 'byteOffset': 12.0, 'count': 3,"
                              " 'componentType': 5126, 'type': 'VEC2'}");
    sample_set(ATTRIBUTES "TEXCOORD_0", "1");
    sample_set("accessors/0/sparse", "{'count': 2, 'values': {'byteOffset': 4},"
                                     " 'indices': {'componentType': 5123, 'byteOffset': 2}}");
    sample_view("accessors/0/sparse/indices/bufferView", BYTES_OF(uint16_t, 99, 0, 2));
    sample_view("accessors/0/sparse/values/bufferView",
                BYTES_OF(float, 99, -1, -2, -3, -7, -8, -9));
    sample_set("accessors/2", "{'count': 3, 'componentType': 5121, 'type': 'SCALAR', 'sparse':"
                              " {'count': 2, 'indices': {'componentType': 5121}}}");
    sample_view("accessors/2/sparse/indices/bufferView", BYTES_OF(uint8_t, 0, 1));
    sample_view("accessors/2/sparse/values/bufferView", BYTES_OF(uint8_t, 2, 1));
    sample_set(PRIMITIVE "indices", "2");
    const io_mesh *mesh = sample_mesh();
    assert_floats(mesh->positions, -1, -2, -3, 4, 5, 6, -7, -8, -9);
    assert_floats(mesh->uvs[0], 10, 11, 12, 13, 14, 15);
    assert_indices(mesh->triangles, 2, 1, 0);
}

TEST(nan_is_an_error_in_a_position_and_a_warning_in_a_uv) {
    sample_begin();
    sample_accessor(ATTRIBUTES "TEXCOORD_0", "VEC2", FLOAT_DATA(1, 1, NAN, 2, 3, INFINITY));
    const sample_result *result = sample_read();
    assert_contains(result->warnings, "accessors[1]: element 1 is infinite or NaN");
    assert_floats(result->model.meshes[0].uvs[0], 1, 1, 0, 2, 3, 0);
    sample_accessor(ATTRIBUTES "POSITION", "VEC3", FLOAT_DATA([8] = NAN));
    assert_contains(sample_read()->error.message, "accessors[2]: element 2 is infinite or NaN");
}

TEST(joint_sets_join_and_weights_sum_to_one) {
    sample_begin();
    sample_accessor(ATTRIBUTES "JOINTS_0", "VEC4", UBYTE_DATA(1, 2, 255, 255, [11] = 7));
    sample_accessor(ATTRIBUTES "WEIGHTS_0", "VEC4", FLOAT_DATA(0.5F, 0.5F, -1e-9F, [11] = 0));
    sample_accessor(ATTRIBUTES "JOINTS_1", "VEC4", GL_USHORT, BYTES_OF(uint16_t, 300, [11] = 0));
    normalized(sample_accessor(ATTRIBUTES "WEIGHTS_1", "VEC4", UBYTE_DATA(255, [11] = 0)));
    const io_mesh *mesh = sample_mesh();
    assert_int_equal(mesh->influences, 8);
    assert_memory_equal(mesh->joints, ((uint16_t[24]){1, 2, 0, 0, 300}), 24 * sizeof(uint16_t));
    assert_floats(mesh->weights, 0.25F, 0.25F, 0, 0, 0.5F, 0, 0, 0, 1, 0);
}

TEST(morphs_have_names_and_weights) {
    sample_begin();
    sample_set(SECOND "attributes/POSITION", "0");
    sample_accessor(PRIMITIVE "targets/0/POSITION", "VEC3", FLOAT_DATA(1, 2, 3, [8] = 0));
    sample_set(SECOND "targets", "[{'POSITION': -1}, {'POSITION': 1, 'NORMAL': 1}]");
    sample_set(SECOND "attributes/NORMAL", "1");
    sample_set(SECOND "extras/targetNames", "['old']");
    assert_string_equal(sample_mesh()->morphs[0].name, "old");
    sample_set("meshes/0/extras/targetNames", "['smile']");
    sample_set("meshes/0/weights", "[0.5, 0.25]");
    sample_set("nodes/1", "{'mesh': 0, 'weights': [1]}");
    const io_model *model = sample_model();
    const io_morph *morphs = model->meshes[0].morphs;
    assert_int_equal(model->meshes[0].morph_count, 2);
    assert_string_equal(morphs[0].name, "smile");
    assert_string_equal(morphs[1].name, "");
    assert_floats(morphs[0].positions, 1, 2, 3, [17] = 0);
    assert_null(morphs[0].normals);
    assert_floats(morphs[1].normals, [9] = 1, 2, 3, [17] = 0);
    assert_floats(model->nodes[0].morph_weights, 0.5F, 0.25F);
    assert_floats(model->nodes[1].morph_weights, 1, 0);
}

TEST(a_primitive_without_positions_is_left_out) {
    sample_begin();
    sample_set(SECOND "attributes/NORMAL", "0");
    const sample_result *result = sample_read();
    assert_contains(result->warnings, "primitives[1].attributes: has no POSITION");
    assert_int_equal(result->model.meshes[0].part_count, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strips_and_fans_wind_as_the_specification_says),
        cmocka_unit_test(the_stitches_between_strips_are_dropped),
        cmocka_unit_test(lines_and_points),
        cmocka_unit_test(vertices_are_the_primitives_in_turn),
        cmocka_unit_test(what_one_primitive_lacks_is_neutral),
        cmocka_unit_test(custom_attributes_are_as_wide_as_their_widest_primitive),
        cmocka_unit_test(too_many_custom_attributes_are_refused),
        cmocka_unit_test(integers_are_normalised_only_when_marked),
        cmocka_unit_test(interleaved_and_sparse_accessors),
        cmocka_unit_test(nan_is_an_error_in_a_position_and_a_warning_in_a_uv),
        cmocka_unit_test(joint_sets_join_and_weights_sum_to_one),
        cmocka_unit_test(morphs_have_names_and_weights),
        cmocka_unit_test(a_primitive_without_positions_is_left_out),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
