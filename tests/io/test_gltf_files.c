// Containers, URIs, images and materials.
#include "gltf_sample.h"
#include <stdio.h>
#include <stdlib.h>

// The sample's triangle.
#define TRIANGLE_BASE64 "AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"

static const sample_result *read_as_text(const char *before) {
    char *json = json_dumps(sample_json(), JSON_INDENT(1)), text[4096];
    assert_true((size_t)snprintf(text, sizeof text, "%s%s", before, json) < sizeof text);
    free(json);
    return sample_read_file(scratch_text("sample.gltf", text));
}

static const sample_result *read_with_uri(const char *uri) {
    sample_begin();
    sample_set("buffers/0/uri", uri);
    return read_as_text("");
}

static void assert_has_triangle(const sample_result *result) {
    assert_string_equal(result->error.message, "");
    assert_floats(result->model.meshes[0].positions, 0, 0, 0, 1, 0, 0, 0, 1, 0);
}

static void assert_json_equal(const json_t *json, const char *expected) {
    char text[1024] = {0};
    json_dumpb(json, text, sizeof text - 1, JSON_COMPACT);
    for (char *at = strchr(text, '"'); at; at = strchr(at, '"'))
        *at = '\'';
    assert_string_equal(text, expected);
}

TEST(data_uris) {
    assert_has_triangle(read_with_uri("'data:application/gltf-buffer;base64," TRIANGLE_BASE64 "'"));
    assert_has_triangle(read_with_uri("'data:;base64,\\n" TRIANGLE_BASE64 "%2B/-_AA=='"));
    assert_has_triangle(read_as_text("\xEF\xBB\xBF\r\n"));
    assert_contains(read_with_uri("'data:;base64,AA*A'")->error.message,
                    "buffers[0].uri: character 3 of its data is not base64");
    assert_contains(read_with_uri("'data:;base64'")->error.message, "needs a comma");
    assert_contains(read_with_uri("'data:,ab%00c'")->error.message, "it has 4 of its 36 bytes");
}

TEST(file_names_may_be_escaped_or_not) {
    sample_begin();
    io_bytes chunk = sample_binary_chunk();
    scratch_file("b\xC3\xBCg 1.bin", chunk.data, chunk.size);
    scratch_file("100%25.bin", chunk.data, chunk.size);
    static const char *const uris[] = {"'b%C3%bcg%201.bin'", "'./b\\u00fcg 1.bin'", "'100%25.bin'",
                                       "'100%2525.bin'", "'B\\u00fcG 1.BIN'"};
    for (size_t i = 0; i < COUNT_OF(uris); i++)
        assert_has_triangle(read_with_uri(uris[i]));
    const sample_result *result = read_with_uri("'gone%'");
    assert_contains(result->error.message, "sample.gltf: buffers[0].uri: ");
    assert_contains(result->error.message, "gone%: cannot read it");
}

TEST(two_buffers_may_name_one_file) {
    sample_begin();
    scratch_file("both.bin", sample_binary_chunk().data, sample_binary_chunk().size);
    sample_set("buffers", "[{'uri': 'both.bin', 'byteLength': 36},"
                          " {'uri': 'both.bin', 'byteLength': 24}]");
    sample_set("bufferViews/1", "{'buffer': 1, 'byteLength': 24}");
    sample_set("accessors/1",
               "{'bufferView': 1, 'type': 'VEC2', 'componentType': 5126, 'count': 3}");
    sample_set(ATTRIBUTES "TEXCOORD_0", "1");
    assert_floats(sample_model()->meshes[0].uvs[0], 0, 0, 0, 1, 0, 0);
}

// The scheme is made up, so that the test names no real service.
TEST(a_uri_with_a_scheme_is_refused) {
    const sample_result *result = read_with_uri("'example://models/a.bin'");
    assert_int_equal(result->error.status, SUP_ERROR_UNSUPPORTED);
    assert_contains(result->error.message, "is not a local file, and Supple downloads nothing");
}

TEST(what_is_not_gltf_is_named) {
    static const char *const cases[][2] = {
        {"", "is empty"},
        {"version https://git-lfs", "git lfs pull"},
        {"<!DOCTYPE html>", "is a web page"},
        {"v 0 0 0", "is not glTF"},
        {"glTF\x02", "is cut short"},
        {"{\n \"asset\": {,}}", "sample.glb:2:12: not valid JSON"},
        {"{}", "asset.version: expected \"2.0\""},
        {"{\"asset\": {\"version\": \"1.0\"}, \"nodes\": {}}", "export it again as glTF 2.0"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(sample_read_bytes(cases[i][0], strlen(cases[i][0]))->error.message,
                        cases[i][1]);
    assert_contains(sample_read_bytes("PK\3\4\0\0data", 10)->error.message, "it is binary");
    assert_contains(sample_read_file(scratch_path("none.glb"))->error.message, "cannot read it");
}

TEST(glb_headers_are_checked) {
    static const struct {
        size_t at;
        uint8_t value;
        const char *message;
    } cases[] = {{4, 1, "is a version 1 GLB"},
                 {11, 1, "is cut short"},
                 {15, 0xFF, "the chunk at byte 12 runs past the end"},
                 {16, 'X', "has no JSON chunk"},
                 {21, '?', "JSON chunk:1:2: not valid JSON"}};
    sample_begin();
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        io_bytes glb = sample_glb();
        glb.data[cases[i].at] = cases[i].value;
        assert_contains(sample_read_bytes(glb.data, glb.size)->error.message, cases[i].message);
    }
}

TEST(careless_glb_writers_are_forgiven) {
    sample_begin();
    sample_set("nodes/0", "{'mesh': 0, 'name': 'caf#', 'skin': -1, 'children': null}");
    sample_set("extras", "'####'");
    io_bytes glb = sample_glb();
    *(uint8_t *)memchr(glb.data + 20, '#', glb.size) = 0xE9; // Windows-1252
    uint8_t *last = memmem(glb.data, glb.size, "\"####\"}", 7);
    memcpy(last, "\"\"}\0\0\0", 7); // padding of NULs
    const sample_result *result = sample_read_bytes(glb.data, glb.size + 5);
    assert_has_triangle(result);
    assert_string_equal(result->model.nodes[0].name, "caf\xC3\xA9");
}

TEST(materials_keep_their_extensions_and_integers) {
    sample_begin_with_everything();
    sample_set("extensionsRequired",
               "['KHR_materials_sheen', 'KHR_texture_transform', 'VRMC_vrm']");
    sample_set("materials/0", "{'extensions': {'X_fur': {'length': 0.5, 'seed': 1e30,"
                              " 'furTexture': {'index': 0.0, 'texCoord': 1}}}}");
    const io_model *model = sample_model();
    assert_json_equal(model->materials, "[{'extensions':{'X_fur':{'length':0.5,'seed':1e30,"
                                        "'furTexture':{'index':0,'texCoord':1}}}}]");
    assert_json_equal(model->textures, "[{'source':0,'sampler':0}]");
    assert_json_equal(model->samplers, "[{'wrapS':33071}]");
    assert_string_equal(model->images[0].mime_type, "image/png");
    assert_int_equal(model->images[0].size, sample_png().size);
    assert_memory_equal(model->images[0].data, sample_png().data, sample_png().size);
}

TEST(a_missing_texture_is_a_warning) {
    sample_begin();
    scratch_file("wood.png", sample_png().data, sample_png().size);
    sample_set("images", "[{'uri': 'gone.png'}, {'uri': 'unused.png'}, {'bufferView': 0},"
                         " {'uri': 'file:///C:/art/Wood.png', 'name': 'wood'}]");
    sample_set("textures", "[{'source': 0}, {'source': 2}, {'source': 3, 'sampler': -1}]");
    sample_set("materials", "[{'normalTexture': {'index': 0}, 'emissiveTexture': {'index': 2},"
                            "  'occlusionTexture': {'index': 3}}]");
    const sample_result *result = sample_read();
    assert_has_triangle(result);
    assert_contains(result->warnings, "gone.png: cannot read it");
    assert_contains(result->warnings, "images[2]: not a PNG, JPEG");
    assert_contains(result->warnings, "materials[0]: names a texture that the file does not have");
    assert_null(strstr(result->warnings, "unused"));
    assert_json_equal(result->model.materials, "[{'emissiveTexture':{'index':0}}]");
    assert_json_equal(result->model.textures, "[{'source':0}]");
    assert_string_equal(result->model.images[0].name, "wood");
}

TEST(the_images_of_texture_extensions_are_carried) {
    sample_begin();
    sample_view("images/0/bufferView", "\xABKTX 20\xBB\r\n\x1A\n", 12);
    sample_set("textures/0/extensions/KHR_texture_basisu/source", "0");
    const io_model *model = sample_model();
    assert_string_equal(model->images[0].mime_type, "image/ktx2");
    assert_json_equal(model->textures, "[{'extensions':{'KHR_texture_basisu':{'source':0}}}]");
}

TEST(warnings_stop_after_twenty) {
    sample_begin();
    for (int i = 0; i < 100; i++)
        sample_set("materials/999", "{'normalTexture': {'index': 0}}");
    const char *warnings = sample_read()->warnings;
    assert_contains(warnings, "materials[19]");
    assert_null(strstr(warnings, "materials[20]"));
    assert_contains(warnings, "further warnings are not shown");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(data_uris),
        cmocka_unit_test(file_names_may_be_escaped_or_not),
        cmocka_unit_test(two_buffers_may_name_one_file),
        cmocka_unit_test(a_uri_with_a_scheme_is_refused),
        cmocka_unit_test(what_is_not_gltf_is_named),
        cmocka_unit_test(glb_headers_are_checked),
        cmocka_unit_test(careless_glb_writers_are_forgiven),
        cmocka_unit_test(materials_keep_their_extensions_and_integers),
        cmocka_unit_test(a_missing_texture_is_a_warning),
        cmocka_unit_test(the_images_of_texture_extensions_are_carried),
        cmocka_unit_test(warnings_stop_after_twenty),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
