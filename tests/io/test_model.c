// Merging, posing and flattening models, and splitting seams.
#include "gltf_sample.h"
#include "io/model/coincident.h"
#include "io/model/posing.h"
#include "io/model/read.h"
#include "io/model/seams.h"
#include "io/model/shapes.h"
#include "model_promises.h"

static io_model model;
static io_mesh flat;
static sup_error error;

static void start_empty(void) {
    io_model_free(&model);
    io_model_init(&model);
}

static io_model_offsets merge_sample(uint32_t parent) {
    io_model from;
    io_model_init(&from);
    io_bytes glb = sample_glb();
    assert_true(io_read_gltf(scratch_file("part.glb", glb.data, glb.size), &from, NULL, NULL));
    return io_model_merge(&model, &from, parent);
}

static bool flatten(const char *name) {
    sup_matrix *matrices = IO_ARENA_NEW(&model.arena, sup_matrix, model.node_count);
    io_model_world_matrices(&model, NULL, matrices);
    return io_model_flatten(&model, 0, model.node_count, matrices, name, &flat, &error);
}

static bool flatten_sample(const char *name) {
    start_empty();
    merge_sample(IO_NONE);
    return flatten(name);
}

static io_mesh *add_shown_mesh(void) {
    uint32_t node = io_model_add_node(&model, NULL);
    model.nodes[node].mesh = model.mesh_count;
    return IO_APPEND(model.meshes, model.mesh_count);
}

TEST(merging_renumbers_every_reference) {
    start_empty();
    sample_begin_with_everything();
    merge_sample(IO_NONE);
    io_model_offsets at = merge_sample(2);
    assert_model_keeps_promises(&model);
    assert_true(at.node == 3 && at.mesh == 1 && at.skin == 1 && at.clip == 1 && at.material == 1);
    assert_true(model.nodes[3].parent == 2 && model.nodes[5].parent == 4);
    assert_true(model.nodes[3].mesh == 1 && model.nodes[3].skin == 1);
    assert_indices(model.skins[1].joints, 4, 5);
    assert_int_equal(model.clips[1].channels[0].node, 5);
    assert_int_equal(model.meshes[1].parts[0].material, 1);
    int texture = 0, source = 0, sampler = 0;
    json_unpack(json_array_get(model.materials, 1), "{s{s{si}}}", "pbrMetallicRoughness",
                "baseColorTexture", "index", &texture);
    json_unpack(json_array_get(model.textures, 1), "{si si}", "source", &source, "sampler",
                &sampler);
    assert_true(texture == 1 && source == 1 && sampler == 1);
}

TEST(a_pose_takes_the_transforms_and_weights_given) {
    start_empty();
    sample_begin_with_everything();
    merge_sample(IO_NONE);
    sup_transform locals[] = {sup_transform_at(9, 9, 9), sup_transform_at(1, 0, 0),
                              sup_transform_at(0, 2, 0)};
    locals[2].rotation = sup_quat_from_euler((sup_vec3){0, 90, 0});
    sup_matrix matrices[3];
    float positions[9], normals[9];
    io_model_world_matrices(&model, locals, matrices);
    io_model_pose_mesh(&model, 0, matrices, NULL, positions, normals);
    assert_floats(positions, 1, 0, 0, 2, 0, 0, 1.5F, 3, 0);
    assert_floats(normals, 0, 0, 1, 0, 0, 1, 1, 0, 0);
    io_model_pose_mesh(&model, 0, matrices, (float[]){2}, positions, NULL);
    assert_floats(positions + 6, 3, 3, 0);
}

TEST(flattening_keeps_the_files_order_and_turns_mirrors_right_side_out) {
    sample_begin();
    sample_set("nodes", "[{'mesh': 0, 'scale': [1, 1, -1], 'translation': [0, 0, 5]},"
                        " {'mesh': 1, 'children': [0]}]");
    sample_accessor("meshes/1/primitives/0/attributes/NORMAL", "VEC3",
                    FLOAT_DATA(1, 0, 0, 1, 0, 0, 1, 0, 0));
    sample_set("meshes/1/primitives/0/attributes",
               "{'POSITION': 0, 'NORMAL': 1, 'COLOR_0': 1, '_A': 1}");
    assert_true(flatten_sample(NULL));
    assert_floats(flat.positions + 6, 0, 1, 5, 0, 0, 0);
    assert_indices(flat.triangles, 0, 2, 1, 3, 4, 5);
    assert_floats(flat.normals + 6, 0, 0, -1, 1, 0, 0);
    assert_floats(flat.colors + 8, 1, 1, 1, 1, 1, 0, 0, 1);
    assert_floats(flat.attributes[0].values + 6, 0, 0, 0, 1, 0, 0);
}

TEST(flattening_chooses_by_name) {
    sample_begin();
    sample_set("meshes/0/name", "'leaf'");
    sample_set("nodes", "[{'name': 'tree', 'children': [1, 2]}, {'name': 'left', 'mesh': 0},"
                        " {'mesh': 0}, {'mesh': 0}, {'name': 'spare', 'mesh': 0}]");
    sample_set("scenes", "[{'nodes': [0, 3]}]");
    static const struct {
        const char *name;
        uint32_t triangles;
    } cases[] = {{NULL, 3}, {"tree", 2}, {"left", 1}, {"spare", 1}, {"leaf", 3}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_true(flatten_sample(cases[i].name));
        assert_int_equal(flat.triangle_count, cases[i].triangles);
    }
    assert_false(flatten_sample("root"));
    assert_contains(error.message, "no mesh called \"root\"");
    sample_set(PRIMITIVE "mode", "0");
    assert_false(flatten_sample(NULL));
    assert_contains(error.message, "no mesh with faces or lines");
}

TEST(a_seam_that_rounding_opens_is_closed_but_a_mouth_is_not) {
    sample_begin();
    sample_set("meshes/0/primitives/1/attributes/POSITION", "0");
    sample_accessor("meshes/0/primitives/1/targets/0/POSITION", "VEC3",
                    FLOAT_DATA(0, 0, 1e-4F, 0, 0, 0.5F, 0, 0, 0));
    sample_set("meshes/0/weights", "[1]");
    assert_true(flatten_sample(NULL));
    assert_floats(flat.positions + 9, 0, 0, 0, 1, 0, 0.5F);
}

TEST(a_pose_that_overflows_is_an_error) {
    sample_begin();
    sample_set("nodes", "[{'children': [1], 'scale': [1e30, 1e30, 1e30]},"
                        " {'mesh': 0, 'scale': [1e30, 1e30, 1e30]}]");
    assert_false(flatten_sample(NULL));
    assert_contains(error.message, "expected finite numbers");
}

TEST(instances_count_toward_the_limits) {
    start_empty();
    assert_true(io_make_grid(&model.arena, 1, 1, 100, 100, add_shown_mesh(), NULL));
    for (int i = 0; i < 400; i++) {
        uint32_t node = io_model_add_node(&model, NULL);
        model.nodes[node].mesh = 0;
    }
    assert_false(flatten(NULL));
    assert_int_equal(error.status, SUP_ERROR_LIMIT);
}

TEST(copies_follow_the_sources_of_every_piece) {
    start_empty();
    for (int i = 0; i < 2; i++)
        assert_true(io_make_box(&model.arena, (sup_vec3){2, 4, 6}, (uint32_t[]){1, 1, 1},
                                add_shown_mesh(), NULL));
    model.nodes[1].transform.position.x = 10;
    assert_true(flatten(NULL));
    assert_true(flat.source_count == 16 && flat.vertex_count == 48);
    for (size_t v = 16; v < 48; v++)
        assert_memory_equal(flat.positions + 3 * v, flat.positions + 3 * flat.copied_from[v - 16],
                            3 * sizeof(float));
    sup_vec3 low, high;
    io_mesh_bounds(&flat, &low, &high);
    assert_floats(((float[]){low.x, low.y, low.z, high.x, high.y, high.z}), -1, -2, -3, 11, 2, 3);
}

TEST(an_object_is_cut_out_with_only_its_own_vertices) {
    sample_begin();
    sample_accessor("meshes/0/primitives/1/attributes/POSITION", "VEC3",
                    FLOAT_DATA(7, 7, 7, 1, 2, 3, 4, 5, 6));
    sample_accessor("meshes/0/primitives/1/indices", "SCALAR", UBYTE_DATA(2, 1));
    sample_set("meshes/0/primitives/1/mode", "1");
    assert_true(flatten_sample(NULL));
    model.meshes[0].parts[1].object = "rope";
    assert_true(flatten("rope"));
    assert_true(flat.vertex_count == 2 && flat.face_count == 0 && flat.line_count == 1);
    assert_floats(flat.positions, 1, 2, 3, 4, 5, 6);
    assert_indices(flat.lines, 1, 0);
}

// Two triangles hinged on the Z axis, with their own vertices. Returns the first normal there.
static const float *hinge_normal(double degrees) {
    static float normals[18];
    float x = (float)sup_cos_degrees(degrees), y = (float)sup_sin_degrees(degrees);
    float positions[] = {0, 0, 0, -1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1, x, y, 0};
    io_mesh mesh = {
        .vertex_count = 6, .triangle_count = 2, .triangles = (uint32_t[]){0, 1, 2, 3, 4, 5}};
    io_mesh_normals_from_faces(&mesh, positions, false, normals);
    return normals;
}

TEST(coincident_vertices_shade_as_one_up_to_a_crease) {
    assert_floats(hinge_normal(40), (float)-sup_sin_degrees(20), (float)sup_cos_degrees(20), 0);
    assert_floats(hinge_normal(50), 0, 1, 0);
}

TEST(places_sort_even_with_nan) {
    io_place places[] = {{{2}, 0, 0}, {{NAN}, 0, 1}, {{-0.0F}, 0, 2}, {{NAN}, 0, 3}, {{0}, 0, 4}};
    io_sort_places(places, COUNT_OF(places));
    static const uint32_t order[] = {2, 4, 0, 1, 3};
    for (size_t i = 0; i < COUNT_OF(places); i++)
        assert_int_equal(places[i].vertex, order[i]);
    assert_int_equal(io_place_run_end(places, COUNT_OF(places), 0), 2);
}

TEST(splitting_seams_makes_one_vertex_for_each_style) {
    enum { SOURCES = 20, STYLES = 3, CORNERS = 900 };
    float positions[3 * SOURCES] = {0};
    uint32_t corners[CORNERS], sources[CORNERS], distinct = 0;
    io_corner_style styles[CORNERS];
    bool seen[SOURCES][STYLES] = {{false}};
    uint64_t seed = 7;
    for (size_t c = 0; c < CORNERS; c++) {
        uint32_t source = sources[c] = corners[c] = (uint32_t)random_between(&seed, 0, SOURCES);
        uint32_t style = (uint32_t)random_between(&seed, 0, STYLES);
        positions[3 * source] = (float)source;
        styles[c] = (io_corner_style){{(float)style, c % 2 ? 0.0F : -0.0F}, {0, 1, 0}};
        distinct += !seen[source][style];
        seen[source][style] = true;
    }
    io_mesh mesh = {.source_count = SOURCES, .positions = positions, .corners = corners};
    assert_true(io_mesh_split_seams(&mesh, &(io_corner_styles){styles, CORNERS, true, false},
                                    &model.arena, NULL));
    assert_int_equal(mesh.vertex_count, distinct);
    assert_null(mesh.normals);
    for (size_t c = 0; c < CORNERS; c++) {
        assert_near(mesh.positions[3 * corners[c]], sources[c], 0);
        assert_near(mesh.uvs[0][2 * corners[c]], styles[c].uv[0], 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(merging_renumbers_every_reference),
        cmocka_unit_test(a_pose_takes_the_transforms_and_weights_given),
        cmocka_unit_test(flattening_keeps_the_files_order_and_turns_mirrors_right_side_out),
        cmocka_unit_test(flattening_chooses_by_name),
        cmocka_unit_test(a_seam_that_rounding_opens_is_closed_but_a_mouth_is_not),
        cmocka_unit_test(a_pose_that_overflows_is_an_error),
        cmocka_unit_test(instances_count_toward_the_limits),
        cmocka_unit_test(copies_follow_the_sources_of_every_piece),
        cmocka_unit_test(an_object_is_cut_out_with_only_its_own_vertices),
        cmocka_unit_test(coincident_vertices_shade_as_one_up_to_a_crease),
        cmocka_unit_test(places_sort_even_with_nan),
        cmocka_unit_test(splitting_seams_makes_one_vertex_for_each_style),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
