#include "canvas.h"

#define PIXEL (2.0F / CANVAS_SIDE) // m, at z = 0
enum { MIDDLE = CANVAS_SIDE / 2 };

static canvas c;
static pv_patch patches[8];
static const pv_patch *order[8];
static pv_sprite *solid, *four_colors;

static int make_sprites(void **state) {
    (void)state;
    solid = pv_sprite_create((const uint8_t[]){255, 255, 255, 255}, 1, 1, 1, 1);
    four_colors = pv_sprite_create(FOUR_COLORS, 2, 2, 1, 1);
    return 0;
}

static int free_sprites(void **state) {
    (void)state;
    pv_sprite_destroy(solid);
    pv_sprite_destroy(four_colors);
    return 0;
}

static void begin(pv_backdrop_kind backdrop) {
    canvas_init(&c);
    c.scene.backdrop.kind = backdrop;
    c.scene.patches = order;
}

static pv_patch *add_patch(pv_vec corner, pv_vec across, pv_vec down, pv_vec color) {
    pv_patch *patch = &patches[c.scene.patch_count];
    *patch = (pv_patch){.corners = {corner, corner + across, corner + down, corner + across + down},
                        .colors = {color, color},
                        .sprite = solid,
                        .uvs = {{0, 0}, {1, 0}, {0, 1}}};
    order[c.scene.patch_count++] = patch;
    return patch;
}

// It exactly fills the picture.
static pv_patch *add_screen(float z, pv_vec color) {
    float half = 1 - z;
    return add_patch((pv_vec){-half, half, z}, (pv_vec){2 * half}, (pv_vec){0, -2 * half}, color);
}

// In sRGB, where particles blend.
static pv_vec shown(int x, int y) {
    const uint8_t *rgba = c.rgba[y][x];
    return (pv_vec){rgba[0], rgba[1], rgba[2], rgba[3]} / 255;
}

static float sum_of_red(void) {
    float sum = 0;
    for (int y = 0; y < CANVAS_SIDE; y++)
        for (int x = 0; x < CANVAS_SIDE; x++)
            sum += shown(x, y)[0];
    return sum;
}

TEST(blends_follow_their_equations_in_the_order_given) {
    const pv_vec first = {1, 0.2F, 0, 0.5F}, second = {0, 0.4F, 1, 0.25F};
    for (int adds = 0; adds < 4; adds++) {
        begin(PV_PLAIN);
        add_screen(0.5F, first)->adds = adds & 1;
        add_screen(0, second)->adds = adds >> 1;
        canvas_render(&c);
        pv_vec expected = first * first[3] * (adds >> 1 ? 1 : 1 - second[3]) + second * second[3];
        assert_color(shown(MIDDLE, MIDDLE), expected, 0.005);
        assert_int_equal(c.rgba[MIDDLE][MIDDLE][3], 255);
    }
}

TEST(a_patch_gives_its_area_of_light_however_small_or_thin_and_wherever_it_falls) {
    const float sizes[][2] = {{0.8F, 0.8F}, {2, 2}, {2.5F, 4}, {20, 0.3F}, {17, 9}}; // pixels
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        for (int step = 0; step < 21; step++) {
            float angle = (float)step * 0.37F, shift = (float)step * 0.13F * PIXEL;
            pv_vec along = {cosf(angle), sinf(angle)}, down = {along[1], -along[0]};
            begin(PV_PLAIN);
            pv_patch *patch =
                add_patch((pv_vec){shift, -0.7F * shift}, along * (sizes[i][0] * PIXEL),
                          down * (sizes[i][1] * PIXEL), WHITE);
            patch->shape = (pv_patch_shape)(step % 3);
            if (patch->shape == PV_BAND && sizes[i][0] < 10)
                continue; // its ends are sharp, to meet its neighbours
            canvas_render(&c);
            float area = sizes[i][0] * sizes[i][1] / (patch->shape == PV_TRIANGLE ? 2.0F : 1.0F);
            assert_near(sum_of_red() / area, 1, 0.12);
        }
    }
}

TEST(a_sprite_is_the_right_way_up_and_takes_the_patchs_colour) {
    begin(PV_PLAIN);
    add_screen(0, (pv_vec){1, 0.6F, 1, 1})->sprite = four_colors;
    canvas_render(&c);
    assert_color(shown(4, 4), RED, 0.01);
    assert_color(shown(43, 4), GREEN * 0.6F, 0.01);
    assert_color(shown(4, 43), BLUE, 0.01);
}

TEST(a_frame_of_a_sheet_takes_nothing_from_its_neighbours) {
    pv_sprite *sheet = pv_sprite_create(FOUR_COLORS, 2, 2, 2, 2);
    const pv_vec colors[] = {RED, GREEN, BLUE, WHITE};
    for (uint32_t cell = 0; cell < 4; cell++) {
        begin(PV_PLAIN);
        pv_patch *patch = add_screen(0, WHITE);
        patch->sprite = sheet;
        patch->cell = cell;
        canvas_render(&c);
        for (int k = 0; k < 4; k++)
            assert_color(shown(k % 2 * (CANVAS_SIDE - 1), k / 2 * (CANVAS_SIDE - 1)), colors[cell],
                         0.01);
    }
    pv_sprite_destroy(sheet);
}

TEST(meshes_hide_what_is_behind_them_by_their_opacity) {
    const float opacities[] = {1, 0.5F};
    for (size_t i = 0; i < COUNT_OF(opacities); i++) {
        begin(PV_PLAIN);
        quad *left = canvas_add_quad(&c, (pv_vec){-1, 1}, (pv_vec){1}, (pv_vec){0, -2}, BLACK);
        left->material.color[3] = opacities[i];
        left->material.alpha_mode = PV_BLEND;
        add_screen(-0.2F, RED);
        add_screen(0.2F, BLUE)->adds = true;
        canvas_render(&c);
        assert_color(shown(10, MIDDLE), RED * (1 - opacities[i]) + BLUE, 0.01);
        assert_color(shown(38, MIDDLE), RED + BLUE, 0.01);
    }
}

TEST(a_soft_patch_fades_as_it_nears_a_surface) {
    const float gaps[] = {0, 0.2F, 0.4F}, shares[] = {0, 0.5F, 1};
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        begin(PV_PLAIN);
        canvas_add_screen(&c, 0, BLACK);
        add_screen(gaps[i], WHITE)->softness = 0.4F;
        canvas_render(&c);
        assert_near(shown(MIDDLE, MIDDLE)[0], shares[i], 0.01);
    }
}

TEST(the_pieces_of_a_bent_ribbon_meet_without_a_gap_or_an_overlap) {
    const float inner = 0.4F, outer = 0.8F;
    const int count = COUNT_OF(patches);
    begin(PV_PLAIN);
    for (int i = 0; i < count; i++) {
        pv_patch *patch = add_screen(0, (pv_vec){1, 1, 1, 0.4F});
        patch->shape = PV_BAND;
        for (int k = 0; k < 4; k++) {
            float angle = 2 * PV_PI * (float)((i + k % 2) % count) / (float)count + 0.1F;
            patch->corners[k] = (pv_vec){cosf(angle), sinf(angle)} * (k < 2 ? inner : outer);
        }
    }
    canvas_render(&c);
    for (int y = 0; y < CANVAS_SIDE; y++) {
        for (int x = 0; x < CANVAS_SIDE; x++) {
            float radius = hypotf((float)(x - MIDDLE) + 0.5F, (float)(y - MIDDLE) + 0.5F) * PIXEL;
            if (radius > inner + PIXEL && radius < 0.92F * outer - PIXEL)
                assert_near(shown(x, y)[0], 0.4, 0.005);
        }
    }
}

TEST(a_patch_that_passes_the_eye_is_cut_there) {
    begin(PV_PLAIN);
    add_patch((pv_vec){-9, -0.5F, 9}, (pv_vec){18}, (pv_vec){0, 0, -10}, RED);
    add_patch((pv_vec){-1, 1, 2}, (pv_vec){2}, (pv_vec){0, -2}, GREEN);
    add_patch((pv_vec){NAN}, (pv_vec){2}, (pv_vec){0, -2}, BLUE);
    canvas_render(&c);
    // The far edge is 2 m off and 0.5 m down.
    for (int y = 0; y < CANVAS_SIDE; y++)
        assert_color(shown(MIDDLE, y), y >= MIDDLE + CANVAS_SIDE / 8 ? RED : BLACK, 0.01);
}

TEST(with_no_backdrop_the_picture_over_black_is_the_one_on_black) {
    pv_vec pixels[2][CANVAS_SIDE];
    for (int is_clear = 0; is_clear < 2; is_clear++) {
        begin(is_clear ? PV_CLEAR : PV_PLAIN);
        add_patch((pv_vec){-0.8F, 1}, (pv_vec){1}, (pv_vec){0, -2},
                  (pv_vec){0.2F, 0.2F, 0.2F, 0.5F});
        add_patch((pv_vec){-0.2F, 1}, (pv_vec){1}, (pv_vec){0, -2}, (pv_vec){1, 0.5F, 0, 0.6F})
            ->adds = true;
        canvas_render(&c);
        for (int x = 0; x < CANVAS_SIDE; x++)
            pixels[is_clear][x] = shown(x, MIDDLE);
    }
    for (int x = 0; x < CANVAS_SIDE; x++)
        assert_color(pixels[1][x] * pixels[1][x][3], pixels[0][x], 0.006);
    assert_near(pixels[1][0][3], 0, 0);
    assert_near(pixels[1][10][3], 0.5, 0.003);
    assert_near(pixels[1][38][3], 0.6, 0.003);
    assert_color(pixels[1][38], ((pv_vec){1, 0.5F, 0}), 0.006);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(blends_follow_their_equations_in_the_order_given),
        cmocka_unit_test(
            a_patch_gives_its_area_of_light_however_small_or_thin_and_wherever_it_falls),
        cmocka_unit_test(a_sprite_is_the_right_way_up_and_takes_the_patchs_colour),
        cmocka_unit_test(a_frame_of_a_sheet_takes_nothing_from_its_neighbours),
        cmocka_unit_test(meshes_hide_what_is_behind_them_by_their_opacity),
        cmocka_unit_test(a_soft_patch_fades_as_it_nears_a_surface),
        cmocka_unit_test(the_pieces_of_a_bent_ribbon_meet_without_a_gap_or_an_overlap),
        cmocka_unit_test(a_patch_that_passes_the_eye_is_cut_there),
        cmocka_unit_test(with_no_backdrop_the_picture_over_black_is_the_one_on_black),
    };
    return cmocka_run_group_tests(tests, make_sprites, free_sprites);
}
