// The materials of OBJ files.
#include "reading.h"

#define TRIANGLE "v 0 0 0\nv 1 0 0\nv 0 1 0\nvt 0 0\n"
#define FACE "f 1/1 2/1 3/1\n"
#define PBR "pbrMetallicRoughness/"

static const reading *with_library(const char *library) {
    scratch_text("my library.mtl", library);
    return read_well(scratch_text("model.obj", "mtllib My Library.mtl\n" TRIANGLE
                                               "usemtl red silk\n" FACE "usemtl b\n" FACE));
}

TEST(numbers_become_gltf_factors) {
    const reading *result = with_library("newmtl b\nKd 2\nTr 0.75\nPr 0.3\nNs 0\nPm 1\nKe 0 1 0\n"
                                         "newmtl red silk\nkd 1 0.5 0\nNs 250\nd 0.5\nTr 0\n");
    const io_model *model = &result->model;
    assert_string_equal(result->warnings, "");
    assert_near(material_number(model, 0, PBR "baseColorFactor/1"), 0.5, 0);
    assert_near(material_number(model, 0, PBR "baseColorFactor/3"), 0.5, 0);
    assert_near(material_number(model, 0, PBR "roughnessFactor"), 0.5, 1e-6);
    assert_near(material_number(model, 0, PBR "metallicFactor"), 0, 0);
    assert_string_equal(
        json_string_value(json_object_get(json_array_get(model->materials, 0), "alphaMode")),
        "BLEND");
    assert_near(material_number(model, 1, PBR "baseColorFactor/2"), 1, 0);
    assert_near(material_number(model, 1, PBR "baseColorFactor/3"), 0.25, 0);
    assert_near(material_number(model, 1, PBR "roughnessFactor"), 0.3, 1e-6);
    assert_near(material_number(model, 1, PBR "metallicFactor"), 1, 0);
    assert_near(material_number(model, 1, "emissiveFactor/1"), 1, 0);
}

TEST(a_texture_is_read_once_and_replaces_the_colour) {
    scratch_pixel("2 tone.tga", 255, 0, 0);
    const reading *result = with_library(
        "newmtl red silk\nKd 0 0 0\nmap_Kd -clamp off -s 2 4 1 -o 0.5 0.25 0 2 tone.tga\n"
        "newmtl b\nmap_Kd \"D:\\art\\2 Tone.tga\"\nnewmtl unused\nmap_Kd absent.png\n");
    const io_model *model = &result->model;
    assert_string_equal(result->warnings, "");
    assert_int_equal(model->image_count, 1);
    assert_string_equal(model->images[0].mime_type, "image/png");
    assert_near(material_number(model, 0, PBR "baseColorFactor/0"), 1, 0);
    assert_near(material_number(model, 1, PBR "baseColorTexture/index"), 0, 0);
    // The top of the mesh's UVs, v = 1 in OBJ and 0 in glTF, goes to 4.25 from the bottom.
    assert_near(
        material_number(model, 0, PBR "baseColorTexture/extensions/KHR_texture_transform/offset/1"),
        1 - 4.25, 0);
}

TEST(a_bump_map_is_kept_only_if_it_holds_normals) {
    scratch_pixel("normals.tga", 128, 128, 255);
    scratch_pixel("heights.tga", 90, 90, 90);
    const io_model *model =
        &with_library("newmtl red silk\nmap_Bump -bm 1.0 normals.tga\nnewmtl b\nbump heights.tga\n")
             ->model;
    assert_near(material_number(model, 0, "normalTexture/index"), 0, 0);
    assert_true(isnan(material_number(model, 1, "normalTexture/index")));
}

TEST(faults_in_a_library_are_warnings) {
    scratch_text("broken.png", "no picture");
    const reading *result =
        with_library("newmtl red silk\nKd 0,5 0,5 0,5\nmap_Kd absent.png\nmap_Ke broken.png\n");
    assert_contains(result->warnings, "library.mtl:2: \"0,5\" has a decimal comma");
    assert_contains(result->warnings, "absent.png: cannot read it");
    assert_contains(result->warnings, "broken.png: not a PNG");
    assert_contains(result->warnings, "no library defines the material \"b\"");
    assert_int_equal(json_array_size(result->model.materials), 2);

    result = read_well(scratch_text("model.obj", "mtllib lost.mtl\n" TRIANGLE "usemtl a\n" FACE));
    assert_contains(result->warnings, "lost.mtl: cannot read it");
    assert_null(strstr(result->warnings, "no library"));
}

TEST(several_libraries_and_a_renamed_one_are_found) {
    scratch_text("first.mtl", "newmtl a\nKd 0.25\n");
    scratch_text("renamed.mtl", "newmtl b\nKd 0.75\n");
    const reading *result =
        read_well(scratch_text("renamed.obj", "mtllib first.mtl old name.mtl\n" TRIANGLE
                                              "usemtl a\n" FACE "usemtl b\n" FACE));
    assert_string_equal(result->warnings, "");
    assert_near(material_number(&result->model, 0, PBR "baseColorFactor/0"), 0.25, 0);
    assert_near(material_number(&result->model, 1, PBR "baseColorFactor/0"), 0.75, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_become_gltf_factors),
        cmocka_unit_test(a_texture_is_read_once_and_replaces_the_colour),
        cmocka_unit_test(a_bump_map_is_kept_only_if_it_holds_normals),
        cmocka_unit_test(faults_in_a_library_are_warnings),
        cmocka_unit_test(several_libraries_and_a_renamed_one_are_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
