#include "canvas.h"
#include "preview/color.h"

static canvas c;

static double red_area(void) {
    double area = 0;
    for (int y = 0; y < CANVAS_SIDE; y++)
        for (int x = 0; x < CANVAS_SIDE; x++)
            area += canvas_pixel(&c, x, y)[0];
    return area;
}

static void assert_all(pv_vec expected) {
    for (int y = 0; y < CANVAS_SIDE; y++)
        for (int x = 0; x < CANVAS_SIDE; x++)
            assert_color(canvas_pixel(&c, x, y), expected, 0.01);
}

TEST(every_srgb_byte_survives_linear_light) {
    for (int i = 0; i < 256; i++) {
        uint8_t before[4], after[4];
        memset(before, i, 4);
        pv_encode(pv_srgb_tables(), pv_decode(pv_srgb_tables(), before), after);
        assert_memory_equal(before, after, 4);
    }
    assert_near(pv_color(0xBC0000)[0], 0.5029, 1e-4);
}

TEST(coverage_adds_up_to_the_area) {
    uint64_t seed = 1;
    for (int trial = 0; trial < 8; trial++) {
        float angle = (float)random_between(&seed, 0, 6),
              side = (float)random_between(&seed, .3, .6);
        pv_vec across = (pv_vec){cosf(angle), sinf(angle)} * side, down = {across[1], -across[0]};
        canvas_init(&c);
        canvas_add_screen(&c, -1, BLACK);
        canvas_add_quad(&c, (pv_vec){0.03F, 0.01F}, across, down, RED);
        canvas_render(&c);
        assert_near(red_area(), pow(side * CANVAS_SIDE / 2, 2), 1.5);
    }
}

TEST(an_edge_through_a_pixel_mixes_in_linear_light) {
    canvas_init(&c);
    canvas_add_screen(&c, -1, BLACK);
    canvas_add_quad(&c, (pv_vec){1.0F / CANVAS_SIDE, 2}, (pv_vec){2}, (pv_vec){0, -4}, RED);
    canvas_render(&c);
    for (int i = 0; i < 3; i++)
        assert_near(canvas_pixel(&c, CANVAS_SIDE / 2 - 1 + i, 7)[0], i / 2.0, 0.005);
}

// Half-clear faces would show a sample covered twice, as well as one missed.
TEST(faces_that_share_edges_cover_each_sample_once) {
    enum { SIDE = 14 };
    static float positions[SIDE * SIDE][3];
    static uint32_t triangles[SIDE - 1][SIDE - 1][6];
    uint64_t seed = 2;
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t x = i % SIDE, y = i / SIDE;
        // On whole eighths of a pixel, so that many edges pass exactly through samples.
        for (int k = 0; k < 2; k++)
            positions[i][k] =
                ((float)(k ? y : x) * 40 - 260 + roundf((float)random_between(&seed, -8, 8))) /
                (4 * CANVAS_SIDE);
        if (x + 1 < SIDE && y + 1 < SIDE)
            memcpy(triangles[y][x], (uint32_t[]){i, i + 1, i + SIDE, i + 1, i + SIDE, i + SIDE + 1},
                   sizeof triangles[y][x]);
    }
    canvas_init(&c);
    quad *sheet = canvas_add_screen(&c, 0, (pv_vec){1, 0, 0, 0.5F});
    sheet->material.alpha_mode = PV_BLEND;
    sheet->part.triangle_count = 2 * (SIDE - 1) * (SIDE - 1);
    c.meshes[0].vertex_count = SIDE * SIDE;
    c.meshes[0].positions = (const float *)positions;
    c.meshes[0].triangles = (const uint32_t *)triangles;
    canvas_add_screen(&c, -1, BLACK);
    canvas_render(&c);
    assert_all((pv_vec){0.5F, 0, 0, 1});
}

TEST(crossing_faces_each_show_where_they_are_nearer) {
    for (int first = 0; first < 2; first++) {
        canvas_init(&c);
        for (int k = 0; k < 2; k++) {
            float tilt = k == first ? 0.4F : -0.4F;
            canvas_add_quad(&c, (pv_vec){-2, 2, tilt}, (pv_vec){4, 0, -2 * tilt}, (pv_vec){0, -4},
                            k == first ? RED : BLUE);
        }
        canvas_render(&c);
        assert_color(canvas_pixel(&c, CANVAS_SIDE / 2 - 1, 20), RED, 0.01);
        assert_color(canvas_pixel(&c, CANVAS_SIDE / 2, 20), BLUE, 0.01);
    }
}

TEST(a_ground_that_passes_behind_the_camera_reaches_the_horizon) {
    canvas_init(&c);
    canvas_add_screen(&c, -3000, BLACK);
    canvas_add_quad(&c, (pv_vec){-2000, -1, -2000}, (pv_vec){4000}, (pv_vec){0, 0, 4000}, RED);
    canvas_render(&c);
    assert_near(red_area(), CANVAS_SIDE * CANVAS_SIDE / 2.0, 0.1);
    assert_color(canvas_pixel(&c, 0, CANVAS_SIDE - 1), RED, 0.01);
}

TEST(faces_behind_the_camera_or_not_finite_are_skipped) {
    canvas_init(&c);
    canvas_add_screen(&c, -1, BLUE);
    canvas_add_screen(&c, 2, RED);
    const float bad[] = {NAN, INFINITY, -1e30F};
    for (size_t i = 0; i < COUNT_OF(bad); i++)
        canvas_add_screen(&c, 0, RED)->positions[i] = bad[i];
    canvas_add_quad(&c, pv_splat(0), pv_splat(0), pv_splat(0), RED);
    c.scene.planes[c.scene.plane_count++] = (pv_plane){{0, -5, 0}, {0, 1, 0}};
    canvas_render(&c);
    assert_all(BLUE);
}

TEST(blended_faces_stack_by_depth_in_any_order) {
    const pv_vec colors[] = {{1, 0, 0, 0.5F}, {0, 1, 0, 0.5F}, {0, 0, 0, 1}, {0, 0, 1, 0.5F}};
    for (int start = 0; start < 4; start++) {
        canvas_init(&c);
        for (int i = 0; i < 4; i++) {
            int layer = (start + 3 * i) % 4;
            canvas_add_screen(&c, -(float)layer, colors[layer])->material.alpha_mode = PV_BLEND;
        }
        canvas_render(&c);
        assert_all((pv_vec){0.5F, 0.25F, 0, 1});
    }
}

TEST(of_many_blended_layers_the_nearest_are_kept) {
    canvas_init(&c);
    canvas_add_screen(&c, -20, BLACK);
    for (int layer = 10; layer >= 0; layer--)
        canvas_add_screen(&c, -(float)layer, (pv_vec){layer == 0, 0, 0, 0.5F})
            ->material.alpha_mode = PV_BLEND;
    canvas_render(&c);
    assert_all((pv_vec){0.5F, 0, 0, 1});
}

TEST(a_mask_cuts_where_vertex_alpha_meets_the_cutoff) {
    static const float colors[] = {1, 0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 0};
    canvas_init(&c);
    quad *q = canvas_add_screen(&c, 0, WHITE);
    q->material.alpha_mode = PV_MASK;
    q->material.alpha_cutoff = 0.25F;
    c.meshes[0].colors = colors;
    canvas_add_screen(&c, -1, BLUE);
    canvas_render(&c);
    assert_color(canvas_pixel(&c, CANVAS_SIDE / 4 - 1, 9), BLUE, 0.01);
    assert_color(canvas_pixel(&c, CANVAS_SIDE / 4, 9), RED, 0.01);
}

TEST(a_plane_hides_what_is_under_it_but_not_what_lies_in_it) {
    canvas_init_from_above(&c);
    canvas_add_quad(&c, (pv_vec){-1, 0, -1}, (pv_vec){1}, (pv_vec){0, 0, 2}, RED);
    canvas_add_quad(&c, (pv_vec){0, -0.1F, -1}, (pv_vec){1}, (pv_vec){0, 0, 2}, RED);
    canvas_render(&c);
    assert_color(canvas_pixel(&c, 18, 20), RED, 0.01);
    assert_above(canvas_pixel(&c, 30, 20)[2], 0.4);
    c.scene.planes[0].normal = (pv_vec){0, -1, 0};
    canvas_render(&c);
    assert_color(canvas_pixel(&c, 30, 20), RED, 0.01);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_srgb_byte_survives_linear_light),
        cmocka_unit_test(coverage_adds_up_to_the_area),
        cmocka_unit_test(an_edge_through_a_pixel_mixes_in_linear_light),
        cmocka_unit_test(faces_that_share_edges_cover_each_sample_once),
        cmocka_unit_test(crossing_faces_each_show_where_they_are_nearer),
        cmocka_unit_test(a_ground_that_passes_behind_the_camera_reaches_the_horizon),
        cmocka_unit_test(faces_behind_the_camera_or_not_finite_are_skipped),
        cmocka_unit_test(blended_faces_stack_by_depth_in_any_order),
        cmocka_unit_test(of_many_blended_layers_the_nearest_are_kept),
        cmocka_unit_test(a_mask_cuts_where_vertex_alpha_meets_the_cutoff),
        cmocka_unit_test(a_plane_hides_what_is_under_it_but_not_what_lies_in_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
