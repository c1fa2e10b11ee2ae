#include "write_fixture.h"

#include "io/model/image.h"
#include <stdlib.h>
#include <webp/encode.h>

#define PRIMITIVE "meshes/0/primitives/0"

// Puts a grid of 9 vertices on node 0, which it names "prop".
static io_mesh *add_prop(fixture *f) {
    io_mesh *mesh = IO_APPEND(f->stage.meshes, f->stage.mesh_count);
    *mesh = *fixture_grid(f, 3);
    f->stage.nodes[0].name = "prop";
    f->stage.nodes[0].mesh = 0;
    return mesh;
}

static void assert_json(const json_t *actual, const char *expected) {
    char *text = json_dumps(actual, JSON_COMPACT | JSON_SORT_KEYS | JSON_ENCODE_ANY);
    assert_non_null(text);
    for (char *c = text; *c; c++)
        *c = (char)(*c == '"' ? '\'' : *c);
    assert_string_equal(text, expected);
    free(text);
}

// The text has ' for ".
static void append_json(fixture *f, json_t *list, const char *item) {
    char *text = io_arena_print(&f->stage.arena, "%s", item);
    for (char *c = text; *c; c++)
        *c = (char)(*c == '\'' ? '"' : *c);
    assert_int_equal(json_array_append_new(list, json_loads(text, 0, NULL)), 0);
}

static void add_image(fixture *f, const char *name, const void *data, size_t size) {
    *IO_APPEND(f->stage.images, f->stage.image_count) = (io_image){name, "", data, size};
}

static void assert_png_pixel(fixture *f, int image, const char *rgba) {
    assert_string_equal(glb_text(f, "images/%d/mimeType", image), "image/png");
    int view = glb_index(f, "images/%d/bufferView", image);
    const char *data = f->binary + glb_index(f, "bufferViews/%d/byteOffset", view);
    assert_memory_equal(data, "\x89PNG", 4);
    io_pixels pixels;
    assert_true(io_decode_image((const uint8_t *)data,
                                glb_index(f, "bufferViews/%d/byteLength", view), &pixels, NULL));
    assert_memory_equal(pixels.rgba, rgba, 4);
    free(pixels.rgba);
}

static const uint8_t orange_tga[] = {[2] = 2, [12] = 1, [14] = 1, [16] = 24, [18] = 0, 128, 255};

TEST(only_what_moves_gets_a_track) {
    fixture *f = fixture_new(6);
    f->stage.nodes[1].parent = 0;
    for (uint32_t frame = 0; frame < 6; frame++) {
        fixture_transform(f, frame, 0)->scale = (sup_vec3){-1, 2, 2};
        fixture_transform(f, frame, 1)->position.x = frame < 4 ? 1 : frame;
    }
    fixture_write_glb(f, IO_NONE);
    assert_json(glb_at(f, "nodes/0/children"), "[1]");
    assert_json(glb_at(f, "nodes/0/scale"), "[-1.0,2.0,2.0]");
    assert_json(glb_at(f, "scenes/0/nodes"), "[0,2,3,4,5,6,7]");
    assert_json(glb_at(f, "animations/0/channels"),
                "[{'sampler':0,'target':{'node':1,'path':'translation'}}]");
    for (uint32_t frame = 0; frame < 6; frame++)
        assert_near(glb_sample(f, 1, "translation", frame / 10.0)[0], frame < 4 ? 1 : frame, 1e-6);
    fixture_free(f);
}

TEST(rotations_are_of_unit_length_and_never_change_sign) {
    fixture *f = fixture_new(12);
    for (uint32_t frame = 0; frame < 12; frame++) {
        float length = frame % 3 ? -2 : 0.5F, half = 0.6F * (float)frame;
        fixture_transform(f, frame, 0)->rotation =
            (sup_quat){0, length * sinf(half), 0, length * cosf(half)};
    }
    fixture_write_glb(f, IO_NONE);
    for (uint32_t frame = 0; frame < 12; frame++) {
        const double *q = glb_sample(f, 0, "rotation", frame / 10.0);
        assert_near(q[1], sin(0.6 * frame), 1e-6);
        assert_near(q[3], cos(0.6 * frame), 1e-6);
    }
    fixture_free(f);
}

TEST(a_body_takes_the_name_and_the_mesh_of_its_node) {
    fixture *f = fixture_new(1);
    fixture_body(f, "prop", add_prop(f));
    fixture_write_glb(f, IO_NONE);
    assert_int_equal(glb_count(f, "nodes"), FIXTURE_NODES);
    f->stage.nodes[1].parent = 0;
    fixture_write_glb(f, IO_NONE);
    assert_int_equal(glb_count(f, "meshes"), 1);
    assert_non_null(glb_at(f, "nodes/%d/mesh", glb_node(f, "prop")));
    assert_int_equal(glb_count(f, "nodes/%d/children", glb_node(f, "prop_node")), 1);
    assert_null(glb_at(f, "nodes/%d/mesh", glb_node(f, "prop_node")));
    fixture_free(f);
}

TEST(a_mesh_is_stored_once_and_only_if_shown) {
    fixture *f = fixture_new(2);
    add_prop(f);
    f->stage.nodes[0].hidden = true;
    fixture_write_glb(f, IO_NONE);
    assert_null(glb_at(f, "meshes"));
    assert_null(glb_at(f, "buffers"));
    f->stage.nodes[1].mesh = f->stage.nodes[2].mesh = 0;
    fixture_write_glb(f, IO_NONE);
    assert_int_equal(glb_count(f, "meshes"), 1);
    assert_null(glb_at(f, "nodes/0/mesh"));
    assert_json(glb_at(f, "nodes/2/mesh"), "0");
    assert_json(glb_at(f, "materials/0/doubleSided"), "true");
    fixture_free(f);
}

TEST(morphs_keep_their_names_offsets_and_weights) {
    fixture *f = fixture_new(3);
    io_mesh *mesh = add_prop(f);
    float lift[27] = {[13] = 2}, *grow = mesh->positions;
    mesh->morphs = (io_morph[]){{"lift", lift, lift}, {"grow", grow, NULL}, {"", NULL, NULL}};
    mesh->morph_count = 3;
    f->recording.morph_weights[0] = (float[]){0.5F, 0, 0, 0.25F, 1, 0, 0, 2, 1};
    fixture_write_glb(f, IO_NONE);
    assert_json(glb_at(f, "meshes/0/extras/targetNames"), "['lift','grow','morph_2']");
    assert_json(glb_at(f, "meshes/0/weights"), "[0.5,0.0,0.0]");
    int lifted = glb_index(f, PRIMITIVE "/targets/0/POSITION");
    assert_json(glb_at(f, "accessors/%d/sparse/count", lifted), "1");
    assert_json(glb_at(f, "accessors/%d/min", lifted), "[0.0,0.0,0.0]");
    assert_json(glb_at(f, "accessors/%d/max", lifted), "[0.0,2.0,0.0]");
    assert_non_null(glb_at(f, PRIMITIVE "/targets/2/NORMAL"));
    size_t count;
    const double *positions = glb_morphed(f, 0, 0, "POSITION", 0.1, &count);
    for (size_t i = 0; i < 27; i++)
        assert_near(positions[i], 2 * mesh->positions[i] + 0.25 * lift[i], 1e-6);
    fixture_free(f);
}

TEST(skin_weights_are_made_to_meet_the_rules) {
    fixture *f = fixture_new(1);
    io_mesh *mesh = add_prop(f);
    mesh->influences = 8;
    mesh->joints = (uint16_t[9 * 8]){4, 2, 1, 2, 0, 0, 0, 0, /**/ 3, 1, [16] = 0, 1, 2, 3, 4};
    mesh->weights = (float[9 * 8]){0, 1, 4, 3, [16] = 1, 1, 1, 1, 4};
    sup_matrix binds[5];
    for (int j = 0; j < 5; j++)
        binds[j] = (sup_matrix){{1, 2, 3}, {4, 5, 6}, {7, 8, 9}, {10, 11, j}};
    *IO_APPEND(f->stage.skins, f->stage.skin_count) =
        (io_skin){"rig", 5, (uint32_t[]){7, 6, 5, 4, 3}, binds};
    f->stage.nodes[0].skin = 0;
    f->stage.nodes[1].mesh = 0; // shown without the skin too
    fixture_write_glb(f, IO_NONE);
    assert_json(glb_at(f, "skins/0/joints"), "[7,6,5,4,3]");
    assert_json(glb_at(f, "nodes/0/skin"), "0");
    assert_null(glb_at(f, "meshes/1/primitives/0/attributes/JOINTS_0"));
    const double last_bind[] = {1, 2, 3, 0, 4, 5, 6, 0, 7, 8, 9, 0, 10, 11, 4, 1};
    assert_memory_equal(glb_read(f, glb_at(f, "skins/0/inverseBindMatrices"), NULL) + 64, last_bind,
                        sizeof last_bind);
    static const struct {
        const char *name;
        double values[12];
    } expected[] = {{"JOINTS_0", {2, 1, 0, 0, 3, 0, 0, 0, 0, 1, 2, 3}},
                    {"WEIGHTS_0", {0.5, 0.5, 0, 0, 1, 0, 0, 0, 0.125, 0.125, 0.125, 0.125}},
                    {"JOINTS_1", {[8] = 4}},
                    {"WEIGHTS_1", {[8] = 0.5}}};
    for (size_t i = 0; i < COUNT_OF(expected); i++)
        assert_memory_equal(
            glb_read(f, glb_at(f, PRIMITIVE "/attributes/%s", expected[i].name), NULL),
            expected[i].values, sizeof expected[i].values);
    fixture_free(f);
}

TEST(lines_colours_and_custom_attributes_survive) {
    fixture *f = fixture_new(1);
    io_mesh *mesh = add_prop(f);
    mesh->lines = (uint32_t[]){0, 8};
    mesh->line_count = mesh->parts->line_count = 1;
    mesh->colors = (float[36]){2, 0.5F, -1, 1};
    mesh->attributes = &(io_attribute){"_WEIGHT", 1, (float[9]){[8] = 7}};
    mesh->attribute_count = 1;
    fixture_write_glb(f, IO_NONE);
    assert_json(glb_at(f, "meshes/0/primitives/1/mode"), "1");
    assert_near(glb_read(f, glb_at(f, "meshes/0/primitives/1/indices"), NULL)[1], 8, 0);
    assert_near(glb_read(f, glb_at(f, PRIMITIVE "/attributes/_WEIGHT"), NULL)[8], 7, 0);
    const double color[] = {1, 0.5, 0, 1};
    assert_memory_equal(glb_read(f, glb_at(f, PRIMITIVE "/attributes/COLOR_0"), NULL), color,
                        sizeof color);
    fixture_free(f);
}

TEST(a_material_brings_what_it_uses_and_no_more) {
    fixture *f = fixture_new(1);
    add_prop(f)->parts->material = 1;
    add_image(f, "unused", orange_tga, sizeof orange_tga);
    add_image(f, "orange", orange_tga, sizeof orange_tga);
    append_json(f, f->stage.samplers, "{}");
    append_json(f, f->stage.samplers, "{'wrapS':33071}");
    append_json(f, f->stage.textures, "{'source':0}");
    append_json(f, f->stage.textures, "{'source':1,'sampler':1}");
    append_json(f, f->stage.materials, "{'extensions':{'KHR_materials_unlit':{}}}");
    append_json(f, f->stage.materials,
                "{'extras':{'extensions':{'NOT_one':1},'myTexture':{'index':9}},'extensions':{"
                "'KHR_xmp_json_ld':{'packet':0},'KHR_materials_sheen':{'sheenColorTexture':{"
                "'index':1,'extensions':{'KHR_texture_transform':{'texCoord':2}}}}}}");
    fixture_write_glb(f, IO_NONE);
    assert_json(glb_at(f, "materials"),
                "[{'extensions':{'KHR_materials_sheen':{'sheenColorTexture':{"
                "'extensions':{'KHR_texture_transform':{'texCoord':2}},'index':0}}},"
                "'extras':{'extensions':{'NOT_one':1},'myTexture':{'index':9}}}]");
    assert_json(glb_at(f, "extensionsUsed"), "['KHR_materials_sheen','KHR_texture_transform']");
    assert_null(glb_at(f, "extensionsRequired"));
    assert_json(glb_at(f, "textures"), "[{'sampler':0,'source':0}]");
    assert_json(glb_at(f, "samplers"), "[{'wrapS':33071}]");
    assert_int_equal(glb_count(f, "images"), 1);
    assert_png_pixel(f, 0, "\xff\x80\x00\xff");
    assert_non_null(glb_at(f, PRIMITIVE "/attributes/TEXCOORD_1"));
    assert_non_null(glb_at(f, PRIMITIVE "/attributes/TEXCOORD_2"));
    fixture_free(f);
}

TEST(webp_becomes_png_ktx2_passes_through_and_junk_is_left_out) {
    fixture *f = fixture_new(1);
    add_prop(f)->parts->material = 0;
    uint8_t *webp;
    size_t size = WebPEncodeLosslessRGBA((const uint8_t[]){1, 2, 3, 4}, 1, 1, 4, &webp);
    add_image(f, "webp", webp, size);
    add_image(f, "ktx2", "\xabKTX 20\xbb\r\n\x1a\n", 12);
    f->stage.images[1].mime_type = "image/ktx2";
    add_image(f, "junk", "junk", 4);
    append_json(f, f->stage.textures, "{'extensions':{'EXT_texture_webp':{'source':0}}}");
    append_json(f, f->stage.textures, "{'extensions':{'KHR_texture_basisu':{'source':1}}}");
    append_json(f, f->stage.textures, "{'source':2}");
    append_json(f, f->stage.materials,
                "{'emissiveTexture':{'index':0},'normalTexture':{'index':1},"
                "'occlusionTexture':{'index':2}}");
    fixture_write_glb(f, IO_NONE);
    assert_json(glb_at(f, "textures"),
                "[{'source':0},{'extensions':{'KHR_texture_basisu':{'source':1}}}]");
    assert_png_pixel(f, 0, "\1\2\3\4");
    assert_string_equal(glb_text(f, "images/1/mimeType"), "image/ktx2");
    assert_json(glb_at(f, "extensionsUsed"), "['KHR_texture_basisu']");
    assert_json(glb_at(f, "extensionsRequired"), "['KHR_texture_basisu']");
    assert_null(glb_at(f, "materials/0/occlusionTexture"));
    assert_contains(f->said, "no image that can be decoded");
    WebPFree(webp);
    fixture_free(f);
}

TEST(a_material_that_needs_tangents_gets_a_flat_normal_map) {
    fixture *f = fixture_new(1);
    add_prop(f)->parts->material = 0;
    append_json(f, f->stage.materials, "{'extensions':{'KHR_materials_anisotropy':{}}}");
    fixture_write_glb(f, IO_NONE);
    assert_json(glb_at(f, "materials/0/normalTexture"), "{'index':0}");
    assert_png_pixel(f, 0, "\x80\x80\xff\xff");
    fixture_free(f);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_what_moves_gets_a_track),
        cmocka_unit_test(rotations_are_of_unit_length_and_never_change_sign),
        cmocka_unit_test(a_body_takes_the_name_and_the_mesh_of_its_node),
        cmocka_unit_test(a_mesh_is_stored_once_and_only_if_shown),
        cmocka_unit_test(morphs_keep_their_names_offsets_and_weights),
        cmocka_unit_test(skin_weights_are_made_to_meet_the_rules),
        cmocka_unit_test(lines_colours_and_custom_attributes_survive),
        cmocka_unit_test(a_material_brings_what_it_uses_and_no_more),
        cmocka_unit_test(webp_becomes_png_ktx2_passes_through_and_junk_is_left_out),
        cmocka_unit_test(a_material_that_needs_tangents_gets_a_flat_normal_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
