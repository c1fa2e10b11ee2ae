#include "canvas.h"

static canvas c;

static pv_map map_of(const pv_texture *texture) {
    return (pv_map){
        .texture = texture, .sampler.nearest = true, .transform = {{1, 0, 0}, {0, 1, 0}}};
}

TEST(the_first_texel_is_at_the_top_left) {
    pv_texture *texture = pv_texture_create(FOUR_COLORS, 2, 2, true);
    canvas_init(&c);
    canvas_add_screen(&c, 0, WHITE)->material.color_map = map_of(texture);
    canvas_render(&c);
    assert_color(canvas_pixel(&c, 5, 5), RED, 0.01);
    assert_color(canvas_pixel(&c, 40, 5), GREEN, 0.01);
    assert_color(canvas_pixel(&c, 5, 40), BLUE, 0.01);
    pv_texture_destroy(texture);
}

// From x = -1 at depth 1 to x = 3 at depth 3, the middle is x = 1 at depth 2: three quarters
// across.
TEST(a_receding_texture_is_foreshortened) {
    pv_texture *texture = pv_texture_create(FOUR_COLORS, 2, 2, true);
    canvas_init(&c);
    canvas_add_quad(&c, (pv_vec){-1, 3, 0}, (pv_vec){4, 0, -2}, (pv_vec){0, -6}, WHITE)
        ->material.color_map = map_of(texture);
    canvas_render(&c);
    assert_color(canvas_pixel(&c, CANVAS_SIDE * 3 / 4 - 1, 10), RED, 0.01);
    assert_color(canvas_pixel(&c, CANVAS_SIDE * 3 / 4, 10), GREEN, 0.01);
    pv_texture_destroy(texture);
}

TEST(wrap_modes_repeat_clamp_and_mirror) {
    static const float us[] = {-0.75F, -0.25F, 1.25F, 1.75F, 2.25F};
    static const char *const expected[] = {
        [PV_REPEAT] = "rgrgr", [PV_CLAMP] = "rrggg", [PV_MIRROR] = "grgrr"};
    pv_texture *texture = pv_texture_create(FOUR_COLORS, 2, 2, true);
    for (pv_wrap wrap = PV_REPEAT; wrap <= PV_MIRROR; wrap++) {
        pv_sampler sampler = {wrap, wrap, false};
        for (size_t i = 0; i < COUNT_OF(us); i++)
            assert_color(pv_texture_sample(texture, &sampler, us[i], 0.25F, pv_splat(0)),
                         expected[wrap][i] == 'r' ? RED : GREEN, 1e-5);
        assert_color(pv_texture_sample(texture, &sampler, 0, 0.25F, pv_splat(0)),
                     wrap == PV_REPEAT ? (RED + GREEN) / 2 : RED, 1e-5);
        assert_between(pv_texture_sample(texture, &sampler, NAN, INFINITY, pv_splat(NAN))[0], 0, 1);
    }
    pv_texture_destroy(texture);
}

TEST(a_fine_checkerboard_fades_to_its_mean_in_linear_light) {
    static uint8_t rgba[64 * 64][4];
    for (int i = 0; i < 64 * 64; i++)
        memcpy(rgba[i], (uint8_t[]){(i + i / 64) % 2 ? 255 : 0, 0, 0, 255}, 4);
    pv_texture *texture = pv_texture_create((const uint8_t *)rgba, 64, 64, true);
    canvas_init(&c);
    canvas_add_screen(&c, 0, WHITE)->material.color_map =
        (pv_map){.texture = texture, .transform = {{2.3F, 0, 0}, {0, 2.3F, 0}}};
    canvas_render(&c);
    for (int i = 0; i < CANVAS_SIDE; i++)
        assert_near(canvas_pixel(&c, i, 11)[0], 0.5, 0.01);
    pv_texture_destroy(texture);
}

TEST(the_colour_of_clear_texels_does_not_bleed) {
    static const uint8_t rgba[] = {255, 0, 0, 255, 0, 255, 0, 0, 0, 255, 0, 0};
    pv_texture *texture = pv_texture_create(rgba, 3, 1, true);
    pv_vec mean = pv_texture_sample(texture, &(pv_sampler){0}, 0.5F, 0.5F, pv_splat(9));
    assert_color(mean, RED, 0.04);
    assert_near(mean[3], 1 / 3.0, 0.005);
    pv_texture_destroy(texture);
}

TEST(an_image_past_the_largest_side_is_halved) {
    enum { WIDTH = 2 * PV_MAX_TEXTURE_SIDE };
    static uint8_t rgba[WIDTH][4];
    for (int i = 0; i < WIDTH; i++)
        memcpy(rgba[i], (uint8_t[]){i % 2 ? 200 : 0, 0, 0, 255}, 4);
    pv_texture *texture = pv_texture_create((const uint8_t *)rgba, WIDTH, 1, false);
    pv_sampler sampler = {.nearest = true};
    assert_near(pv_texture_sample(texture, &sampler, 0, 0, pv_splat(0))[0], 100 / 255.0, 1e-4);
    assert_near(pv_texture_sample(texture, &sampler, 0, 0, pv_splat(9))[0], 100 / 255.0, 1e-4);
    pv_texture_destroy(texture);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_first_texel_is_at_the_top_left),
        cmocka_unit_test(a_receding_texture_is_foreshortened),
        cmocka_unit_test(wrap_modes_repeat_clamp_and_mirror),
        cmocka_unit_test(a_fine_checkerboard_fades_to_its_mean_in_linear_light),
        cmocka_unit_test(the_colour_of_clear_texels_does_not_bleed),
        cmocka_unit_test(an_image_past_the_largest_side_is_halved),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
