#include "cli/preview/pose.h"
#include "io/model/shapes.h"
#include "take.h"
#include <stb_image_write.h>

enum { SIDE = 32 };

static take t;
static const pv_vec STILL = {0};

// A cube whose front face fills the picture, and a texture of four colours.
static uint32_t begin_close_up(const char *material) {
    take_init(&t);
    uint32_t node = take_add_cube(&t, 2, (pv_vec){0, 0, -1});
    const char *path = scratch_path("four.png");
    assert_true(stbi_write_png(path, 2, 2, 4, FOUR_COLORS, 8));
    assert_int_equal(io_model_add_texture_file(&t.stage, path, NULL), 0);
    json_array_clear(t.stage.samplers);
    json_array_append_new(t.stage.samplers, json_pack("{sisi}", "magFilter", 9728, "wrapS", 33071));
    json_object_set_new(json_array_get(t.stage.textures, 0), "sampler", json_integer(0));
    if (material)
        take_set_material(&t, node, material);
    t.recording.camera = (io_camera){true, true, {0, 0, 1}, {0, 0, 0}, 90, .follow = IO_NONE};
    take_start(&t, 1, 0);
    return node;
}

static void assert_quarters(const char *transform, const pv_vec expected[4]) {
    char material[400];
    snprintf(material, sizeof material,
             "{'extensions': {'KHR_materials_unlit': {}}, 'pbrMetallicRoughness': {"
             "'baseColorFactor': [0.5, 0.5, 0.5, 1], 'baseColorTexture': {'index': 0, "
             "'extensions': {'KHR_texture_transform': {%s}}}}}",
             transform);
    begin_close_up(material);
    io_pixels image = take_still(&t, 0, SIDE, SIDE);
    for (uint32_t i = 0; i < 4; i++)
        assert_color(pixel_at(image, 8 + 16 * (i % 2), 8 + 16 * (i / 2)), expected[i] / 2, 0.01);
    take_free(&t);
}

TEST(a_gltf_texture_follows_its_factor_sampler_and_transform) {
    assert_quarters("", (pv_vec[]){RED, GREEN, BLUE, WHITE});
    assert_quarters("'offset': [0.5, 0.5]", (pv_vec[]){WHITE, WHITE, GREEN, GREEN});
    assert_quarters("'offset': [0, 1], 'scale': [1, -1]", (pv_vec[]){BLUE, WHITE, RED, GREEN});
    // UVs turned a quarter anticlockwise show the image turned clockwise.
    assert_quarters("'offset': [0, 1], 'rotation': 1.5707963", (pv_vec[]){BLUE, RED, WHITE, GREEN});
    assert_quarters("'texCoord': 1", (pv_vec[]){RED, RED, RED, RED});
}

TEST(the_rest_of_a_gltf_material_is_read) {
    begin_close_up("{'alphaMode': 'MASK', 'alphaCutoff': 0.25, 'emissiveFactor': [0, 0.5, 0],"
                   "'emissiveTexture': {'index': 0}, 'extensions': {"
                   "'KHR_materials_emissive_strength': {'emissiveStrength': 4}},"
                   "'pbrMetallicRoughness': {'roughnessFactor': 0.25,"
                   "'metallicRoughnessTexture': {'index': 0}}}");
    take_set_material(&t, 0,
                      "{'alphaMode': 'BLEND', 'pbrMetallicRoughness': {'baseColorFactor': 'red', "
                      "'baseColorTexture': {'index': 7}}}");
    cli_looks looks;
    cli_looks_init(&looks, &t.stage, NULL);
    const pv_material *m = cli_looks_material(&looks, 0);
    assert_true(m->alpha_mode == PV_MASK && m->alpha_cutoff == 0.25F && !m->unlit);
    assert_true(m->roughness == 0.25F && m->metalness == 1);
    assert_color(m->emission, 2 * GREEN, 1e-6);
    assert_true(m->emission_map.texture && m->finish_map.texture && !m->color_map.texture);
    m = cli_looks_material(&looks, 1);
    assert_true(m->alpha_mode == PV_BLEND && !m->color_map.texture);
    assert_color(m->color, WHITE, 1e-6);
    cli_looks_free(&looks);
    take_free(&t);
}

TEST(a_damaged_image_is_left_out_with_a_warning) {
    begin_close_up("{'extensions': {'KHR_materials_unlit': {}}, 'pbrMetallicRoughness': {"
                   "'baseColorFactor': [0, 0, 1, 1], 'baseColorTexture': {'index': 0}}}");
    t.stage.images[0].size = 40;
    assert_color(pixel_at(take_still(&t, 0, SIDE, SIDE), 8, 8), BLUE, 0.01);
    assert_contains(t.said, "leaves out image 0");
    take_free(&t);
}

TEST(blank_bodies_get_colours_of_their_own_and_painted_ones_keep_theirs) {
    take_init(&t);
    for (int i = 0; i < 3; i++)
        take_add_cube(&t, 1, STILL);
    take_set_material(&t, 1, "{'pbrMetallicRoughness': {'baseColorFactor': [0.8, 0.8, 0.8, 1]}}");
    take_set_material(&t, 2, "{'pbrMetallicRoughness': {'baseColorFactor': [0, 0, 1, 1]}}");
    take_start(&t, 1, 0);
    for (uint32_t i = 0; i < 3; i++)
        take_add_body(&t, i, STILL, STILL);
    cli_cast cast;
    cli_cast_init(&cast, &t.recording, NULL);
    assert_int_equal(cast.actor_count, 3); // each in place of its node's mesh
    pv_vec first = cast.actors[0].faces.parts[0].material->color;
    pv_vec second = cast.actors[1].faces.parts[0].material->color;
    assert_above(pv_length(first - second), 0.3);
    assert_above(fabsf(second[0] - second[2]), 0.1);
    assert_color(cast.actors[2].faces.parts[0].material->color, BLUE, 1e-6);
    cli_cast_free(&cast);
    take_free(&t);
}

static void add_frames_for_posing(const char *material) {
    begin_close_up(material);
    t.recording.camera.position.z = 4; // 4 pixels a metre on the front face
    take_start(&t, 1, 1);
}

TEST(a_stage_mesh_follows_its_morph_weights) {
    add_frames_for_posing("{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}");
    io_mesh *mesh = &t.stage.meshes[0];
    io_morph morph = {"", IO_ARENA_NEW(&t.stage.arena, float, 3 * mesh->vertex_count), NULL};
    for (uint32_t i = 0; i < mesh->vertex_count; i++)
        morph.positions[3 * i] = 1;
    mesh->morphs = &morph;
    mesh->morph_count = 1;
    t.recording.morph_weights[0] = (float[]){0, 0.5F};
    assert_near(find_colored(take_still(&t, 0, SIDE, SIDE)).center[0], 16, 0.1);
    assert_near(find_colored(take_still(&t, 1, SIDE, SIDE)).center[0], 18, 0.1);
    take_free(&t);
}

TEST(a_stage_mesh_follows_its_skin) {
    add_frames_for_posing("{'pbrMetallicRoughness': {'baseColorFactor': [1, 0, 0, 1]}}");
    uint32_t joint = io_model_add_node(&t.stage, "joint");
    t.stage.nodes[joint].transform = t.stage.nodes[0].transform;
    sup_matrix bind = sup_matrix_identity();
    *IO_APPEND(t.stage.skins, t.stage.skin_count) = (io_skin){"", 1, &joint, &bind};
    t.stage.nodes[0].skin = 0;
    io_mesh *mesh = &t.stage.meshes[0];
    mesh->influences = 4;
    mesh->joints = IO_ARENA_NEW(&t.stage.arena, uint16_t, 4 * mesh->vertex_count);
    mesh->weights = io_white_colors(&t.stage.arena, mesh->vertex_count);
    take_start(&t, 1, 1);
    t.recording.transforms[t.stage.node_count + joint].position.y = 0.5;
    assert_near(find_colored(take_still(&t, 1, SIDE, SIDE)).center[1], 14, 0.1);
    take_free(&t);
}

TEST(a_line_is_drawn_from_end_to_end) {
    take_init(&t);
    io_mesh line = {.vertex_count = 2,
                    .source_count = 2,
                    .positions = (float[]){-0.5F, 0, 0, 0.5F, 0, 0},
                    .normals = (float[]){0, 1, 0, 0, 1, 0},
                    .line_count = 1,
                    .lines = (uint32_t[]){0, 1},
                    .parts = &(io_part){.material = IO_NONE, .line_count = 1},
                    .part_count = 1};
    uint32_t node = take_add_mesh(&t, line);
    take_start(&t, 1, 0);
    take_add_body(&t, node, STILL, STILL);
    t.recording.camera = (io_camera){true, true, {0, 0, 1}, {0, 0, 0}, 90, .follow = IO_NONE};
    blob b = find_colored(take_still(&t, 0, SIDE, SIDE));
    assert_near(b.high[0] - b.low[0], SIDE / 2.0, 2);
    assert_between(b.high[1] - b.low[1], 1, 3);
    take_free(&t);
}

// The area of the surface drawn for a collider whose node doubles its size.
static double drawn_area(sup_collider_def def) {
    take_init(&t);
    uint32_t node = io_model_add_node(&t.stage, "");
    t.stage.nodes[node].transform.scale = (sup_vec3){2, -2, 2};
    t.stage.nodes[node].transform.rotation = sup_quat_from_euler((sup_vec3){10, 20, 30});
    take_start(&t, 1, 0);
    take_add_collider(&t, node, def);
    take_add_collider(&t, node, def);
    t.colliders[1].shown = false;
    cli_cast cast;
    cli_cast_init(&cast, &t.recording, NULL);
    assert_int_equal(cast.actor_count, 1);
    cli_pose pose;
    cli_pose_init(&pose, &cast);
    cli_pose_seek(&pose, 0);
    const float *positions = cli_pose_positions(&pose, 0);
    double area = 0;
    for (size_t i = 0; i < PV_SOLID_TRIANGLES; i++) {
        pv_vec p[3];
        for (int k = 0; k < 3; k++)
            p[k] = pv_load3(positions + 3 * cast.actors[0].faces.triangles[3 * i + k]);
        area += pv_length(pv_cross(p[1] - p[0], p[2] - p[0])) / 2;
    }
    cli_pose_free(&pose);
    cli_cast_free(&cast);
    take_free(&t);
    return area / 4;
}

TEST(colliders_are_drawn_whole_and_at_their_size) {
    sup_collider_def def = {.shape = SUP_COLLIDER_SPHERE,
                            .sphere = {{5, 0, 0}, 1},
                            .capsule = {{0, 0, 0}, {0, 3, 4}, 1, 0},
                            .box = {{1, 1, 1}, {1, 2, 3}}};
    assert_near(drawn_area(def) / (4 * M_PI), 1, 0.005);
    def.shape = SUP_COLLIDER_CAPSULE;
    assert_near(drawn_area(def) / (14 * M_PI), 1, 0.005);
    // Radii 1 and 4, 5 apart: caps of heights 0.4 and 6.4, and a cone 4 long from 0.8 to 3.2 wide.
    def.capsule.end_radius = 4;
    assert_near(drawn_area(def) / (M_PI * (2 * 0.4 + 8 * 6.4 + 4 * 4)), 1, 0.005);
    def.shape = SUP_COLLIDER_BOX;
    assert_between(drawn_area(def) / 22, 0.96, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_gltf_texture_follows_its_factor_sampler_and_transform),
        cmocka_unit_test(the_rest_of_a_gltf_material_is_read),
        cmocka_unit_test(a_damaged_image_is_left_out_with_a_warning),
        cmocka_unit_test(blank_bodies_get_colours_of_their_own_and_painted_ones_keep_theirs),
        cmocka_unit_test(a_stage_mesh_follows_its_morph_weights),
        cmocka_unit_test(a_stage_mesh_follows_its_skin),
        cmocka_unit_test(a_line_is_drawn_from_end_to_end),
        cmocka_unit_test(colliders_are_drawn_whole_and_at_their_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
