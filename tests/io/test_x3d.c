// X3D files, above all in the forms that assimp alone would misread.
#include "reading.h"

#define SCENE(nodes) "<X3D version='3.3'><Scene>" nodes "</Scene></X3D>"
#define SQUARE "<Coordinate point='0 0 0, 1 0 0, 1 1 0, 0 1 0'/>"
#define FACES(attributes, children)                                                                \
    "<Shape><IndexedFaceSet " attributes ">" children "</IndexedFaceSet></Shape>"

static reading *read_x3d(const char *text) {
    return read_well(scratch_text("model.x3d", text));
}

TEST(points_keep_their_order_and_seams_get_copies) {
    const io_mesh *mesh =
        read_x3d(SCENE(FACES("coordIndex='2 0 1 -1 0 2 3' texCoordIndex='0 0 0 -1 1 0 0'",
                             "<TextureCoordinate point='0 0 0.5 0.25'/>" SQUARE)))
            ->model.meshes;
    assert_int_equal(mesh->source_count, 4);
    assert_int_equal(mesh->vertex_count, 5);
    assert_memory_equal(mesh->corners, ((const uint32_t[]){2, 0, 1, 4, 2, 3}),
                        6 * sizeof(uint32_t));
    assert_near(mesh->uvs[0][9], 0.75, 0);
}

TEST(colours_and_normals_follow_their_own_indices) {
    const io_mesh *mesh =
        read_x3d(SCENE(FACES("coordIndex='0 1 2 -1 0 2 3 -1' colorPerVertex='false' normalIndex='0 "
                             "0 0 -1 0 0 1 -1'",
                             SQUARE "<Color color='1 0 0 0 0 1'/><Normal vector='0 0 1 0 1 0'/>")))
            ->model.meshes;
    for (size_t c = 0; c < 6; c++) {
        assert_xyz(mesh->colors + 4 * mesh->corners[c], c < 3, 0, c >= 3);
        assert_xyz(mesh->normals + 3 * mesh->corners[c], 0, c == 5, c != 5);
    }
}

TEST(clockwise_faces_are_turned) {
    assert_xyz(
        read_x3d(SCENE(FACES("coordIndex='0 1 2 3' ccw='false'", SQUARE)))->model.meshes->normals,
        0, 0, -1);
}

TEST(units_transforms_and_reuse_place_the_meshes) {
    reading *result = read_x3d(
        "\n<?xml version='1.0' encoding='ISO-8859-1'?><X3D><head><!-- note -->"
        "<unit category='length' name='cm' conversionFactor='0.01'/>"
        "<unit category='angle' name='degree' conversionFactor='0.017453293'/></head><Scene>"
        "<NewKindOfNode><Shape><Sphere/></Shape></NewKindOfNode><Collision><LOD>"
        "<Shape DEF='a &amp; b'><!-- note --><Box size='100,200,300'/></Shape><Shape><Sphere "
        "radius='900'/></Shape>"
        "</LOD></Collision><Transform DEF='Caf\xE9' translation='1000 0 0' rotation='0 1 0 90'>"
        "<Shape USE='a &amp; b'/></Transform></Scene></X3D>");
    io_mesh mesh = whole_mesh(result);
    sup_vec3 low, high;
    io_mesh_bounds(&mesh, &low, &high);
    assert_near(low.x, -0.5, 1e-5);
    assert_near(high.x, 11.5, 1e-5);
    assert_near(enclosed_volume(&mesh), 12, 1e-3);
    assert_string_equal(result->model.nodes[result->model.node_count - 1].name, "Caf\xC3\xA9");
}

TEST(empty_reused_and_switched_groups_keep_the_tree) {
    reading *result = read_x3d(SCENE(
        "<Transform translation='0 0 5'><Transform><Viewpoint/></Transform><Group/>"
        "<Transform DEF='t' rotation='0 0 3 3.14159265'>" FACES(
            "coordIndex='0 1 2 3'",
            SQUARE) "</Transform>"
                    "<Transform translation='2 0 0'><Transform USE='t'/><Switch "
                    "whichChoice='1'><Viewpoint/>"
                    "<Transform USE='t'/><Shape><Box/></Shape></Switch></Transform></Transform>"));
    io_mesh mesh = whole_mesh(result);
    assert_int_equal(mesh.source_count, 12);
    assert_xyz(mesh.positions + 6, -1, -1, 5);
    assert_xyz(mesh.positions + 18, 1, -1, 5);
    assert_xyz(mesh.positions + 30, 1, -1, 5);
}

TEST(shapes_may_share_points_and_each_keeps_its_own_material) {
    scratch_pixel("red cloth.tga", 255, 0, 0);
    const reading *result = read_x3d(SCENE(
        "<Shape><Appearance><PhysicalMaterial baseColor='0 1 0' transparency='0.25'>"
        "<ImageTexture containerField='baseTexture' url='\"absent.png\" \"red cloth.tga\"'/>"
        "</PhysicalMaterial></Appearance><IndexedTriangleSet index='0 1 2'>"
        "<Coordinate DEF='p' point='0 0 0 1 0 0 0 1 0'/><TextureCoordinate point='0 0 1 0 0 1'/>"
        "</IndexedTriangleSet></Shape>" FACES("", "")
            FACES("coordIndex='2 1 0'", "<Coordinate USE='p'/>")));
    const io_model *model = &result->model;
    assert_string_equal(result->warnings, "");
    assert_int_equal(model->meshes->part_count, 2);
    assert_int_equal(model->image_count, 1);
    assert_near(material_number(model, 0, "pbrMetallicRoughness/baseColorFactor/3"), 0.75, 0);
    assert_near(material_number(model, model->meshes->parts[1].material,
                                "pbrMetallicRoughness/baseColorFactor/3"),
                1, 0);
}

TEST(geometry_that_is_not_read_gets_a_warning) {
    assert_contains(read_x3d(SCENE("<Shape><Box/></Shape>\n<Inline url='\"a.x3d\"'/>"))->warnings,
                    ":2: Inline nodes are not read");
}

TEST(errors_give_the_line_and_the_cause) {
    const char *const cases[][2] = {
        {"<X3D>\n<Scene>\n<Shape", ":3: is cut short"},
        {"<X3D>\n<Scene></X3D>", ":2: is not valid XML: mismatched tag"},
        {"<html/>", ":1: is not an X3D file"},
        {"<X3D/>", "has no faces"},
        {SCENE(""), "has no faces"},
        {SCENE("\n" FACES("coordIndex='0 1 4'", SQUARE)), ":2: coordIndex: 4 is out of range"},
        {SCENE(FACES("coordIndex='0 1 2' colorIndex='0'", SQUARE "<Color color='1 1 1'/>")),
         "colorIndex: is too short"},
        {SCENE(FACES("", "<Coordinate point='0,5 1,25 0'/>")),
         "point: \"0,5\" has a decimal comma"},
        {SCENE(FACES("", "<Coordinate point='1 x 0'/>")), "point: \"x\" is not a finite number"},
        {SCENE(FACES("", "<Coordinate point='1 0'/>")), "not a multiple of 3"},
        {SCENE(FACES("", "<Coordinate USE='p'/>")), "no earlier DEF"},
        {SCENE("<Group DEF='loop'><Group USE='loop'/></Group>"),
         "USE would make \"loop\" its own ancestor"}};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_contains(refusal_of("bad.x3d", cases[i][0]), cases[i][1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(points_keep_their_order_and_seams_get_copies),
        cmocka_unit_test(colours_and_normals_follow_their_own_indices),
        cmocka_unit_test(clockwise_faces_are_turned),
        cmocka_unit_test(units_transforms_and_reuse_place_the_meshes),
        cmocka_unit_test(empty_reused_and_switched_groups_keep_the_tree),
        cmocka_unit_test(shapes_may_share_points_and_each_keeps_its_own_material),
        cmocka_unit_test(geometry_that_is_not_read_gets_a_warning),
        cmocka_unit_test(errors_give_the_line_and_the_cause),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
