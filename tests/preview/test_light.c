#include "canvas.h"
#include "preview/color.h"
#include "preview/lighting.h"

#define PIXELS_PER_METRE (CANVAS_SIDE / 4.0F)

static canvas c, bare;
static const pv_vec GREY = {0.5F, 0.5F, 0.5F, 1};

static pv_vec toward_key(void) {
    pv_view view = pv_view_make(&c.scene.camera, CANVAS_SIDE, CANVAS_SIDE);
    return pv_toward_key(&view);
}

static quad *add_level_square(pv_vec center, float side, pv_vec color) {
    quad *q = canvas_add_quad(&c, center - (pv_vec){side, 0, side} / 2, (pv_vec){side},
                              (pv_vec){0, 0, side}, color);
    q->material.unlit = false;
    return q;
}

// The share of the light lost since `bare` was drawn.
static float darkening(int x, int y) {
    return 1 - canvas_pixel(&c, x, y)[1] / canvas_pixel(&bare, x, y)[1];
}

// The middle of what is darkest, in metres. `most` gets how dark that is.
static pv_vec shadow_center(float *most) {
    *most = 0;
    pv_vec sum = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (int y = 0; y < CANVAS_SIDE; y++) {
            for (int x = 0; x < CANVAS_SIDE; x++) {
                bool is_caster =
                    canvas_pixel(&c, x, y)[0] > 1.05F * canvas_pixel(&c, x, y)[2] + 0.05F;
                float dark = is_caster ? 0 : darkening(x, y);
                *most = pv_max(*most, dark);
                if (pass == 1 && dark > *most / 2)
                    sum += (pv_vec){(float)x + 0.5F, 0, (float)y + 0.5F, 1};
            }
        }
    }
    return sum / sum[3] / PIXELS_PER_METRE - (pv_vec){2, 0, 2, 0};
}

// Hangs a square where its shadow should fall on (0.8, 0, -0.5), and returns how dark that is.
static float cast_square(bool on_mesh, pv_alpha_mode mode, float alpha) {
    const pv_vec spot = {0.8F, 0, -0.5F};
    canvas_init_from_above(&c);
    if (on_mesh)
        add_level_square((pv_vec){0, 0.001F, 0}, 5, GREY);
    canvas_render(&c);
    bare = c;
    quad *q = add_level_square(spot + toward_key() * 2, 0.7F, (pv_vec){1, 0, 0, alpha});
    q->material.alpha_mode = mode;
    q->material.alpha_cutoff = 0.5F;
    canvas_render(&c);
    float most;
    pv_vec center = shadow_center(&most);
    if (alpha == 1)
        assert_below(pv_length(center - spot), 0.06);
    return darkening((int)((spot[0] + 2) * PIXELS_PER_METRE),
                     (int)((spot[2] + 2) * PIXELS_PER_METRE));
}

TEST(a_shadow_falls_along_the_key_light_on_a_plane_and_on_a_mesh) {
    assert_between(cast_square(false, PV_OPAQUE, 1), 0.3, 0.8);
    assert_between(cast_square(true, PV_OPAQUE, 1), 0.3, 0.8);
}

TEST(a_shadow_is_as_solid_as_its_caster) {
    float solid = cast_square(false, PV_OPAQUE, 1);
    assert_near(cast_square(false, PV_BLEND, 0.5F), solid / 2, 0.04);
    assert_near(cast_square(false, PV_MASK, 0.4F), 0, 0.001);
    assert_near(cast_square(false, PV_MASK, 0.6F), solid, 0.001);
}

static float darkening_beside_square(float height) {
    canvas_init_from_above(&c);
    canvas_render(&c);
    bare = c;
    add_level_square((pv_vec){0, height, 0}, 1, RED);
    canvas_render(&c);
    return darkening(CANVAS_SIDE / 2 - 8, CANVAS_SIDE / 2); // on the key light's side
}

TEST(the_floor_darkens_around_what_is_close_above_it) {
    assert_above(darkening_beside_square(0.3F), 0.12);
    assert_below(darkening_beside_square(3), 0.05);
    assert_near(darkening_beside_square(-0.5F), 0, 0.001);
}

TEST(a_flat_sheet_never_shadows_itself_at_any_tilt) {
    for (int degrees = -70; degrees <= 70; degrees += 10) {
        canvas_init(&c);
        c.scene.camera = (pv_camera){.position = {0, 0, 100}, .fov = 0.2F};
        pv_vec across = pv_bearing((float)(90 + degrees) * PV_DEGREE, 0) * 2;
        pv_vec down =
            pv_bearing((float)degrees * PV_DEGREE, (float)(degrees / 2.0 - 90) * PV_DEGREE) * 2;
        canvas_add_quad(&c, -(across + down) / 2, across, down, GREY)->material.unlit = false;
        canvas_render(&c);
        // Lit as if nothing else were there.
        pv_scratch scratch = {0};
        pv_view view = pv_view_make(&c.scene.camera, CANVAS_SIDE, CANVAS_SIDE);
        pv_geometry nothing = {.focus = {{0, 0, -100}, 1}};
        pv_lighting lighting;
        assert_true(pv_lighting_build(&lighting, &c.scene, &nothing, &view, &scratch));
        pv_surface surface = {.position = {0, 0, -100},
                              .normal = pv_unit(pv_cross(down, across)),
                              .color = GREY,
                              .roughness = 1};
        pv_vec expected = pv_tone_map(pv_light_surface(&lighting, &surface, &(pv_shade_memory){0}));
        for (int i = 0; i < CANVAS_SIDE; i++)
            assert_color(canvas_pixel(&c, i, i * 7 % CANVAS_SIDE), expected, 0.01);
        pv_scratch_free(&scratch);
    }
}

TEST(the_back_of_a_sheet_is_lit_like_its_front) {
    static const float normals[2][12] = {{0, 0, 1, 0, 0, 1, 0, 0, 1, 0, 0, 1},
                                         {0, 0, -1, 0, 0, -1, 0, 0, -1, 0, 0, -1}};
    canvas_init(&c);
    canvas_add_screen(&c, 0, GREY)->material.unlit = false;
    canvas_render(&c);
    bare = c;
    for (int side = 0; side < 2; side++) {
        c.meshes[0].normals = normals[side];
        canvas_render(&c);
        assert_near(darkening(20, 20), 0, 0.01);
    }
}

TEST(emission_adds_to_the_light) {
    canvas_init(&c);
    quad *q = canvas_add_screen(&c, 0, BLACK);
    q->material.unlit = false;
    canvas_render(&c);
    pv_vec unlit = canvas_pixel(&c, 20, 20), glow = {0.4F, 0.1F, 0};
    q->material.emission = glow;
    canvas_render(&c);
    assert_color(canvas_pixel(&c, 20, 20), unlit + glow, 0.005);
}

// A face turned half way between the key light and the camera.
static pv_vec glint(float roughness, float metalness) {
    canvas_init(&c);
    pv_vec normal = pv_unit(toward_key() + (pv_vec){0, 0, 1}), across = pv_across(normal);
    pv_vec down = pv_cross(across, normal);
    canvas_add_quad(&c, -(across + down) / 2, across, down, WHITE)->material =
        (pv_material){.color = {0.1F, 0, 0, 1}, .roughness = roughness, .metalness = metalness};
    canvas_render(&c);
    return canvas_pixel(&c, CANVAS_SIDE / 2, CANVAS_SIDE / 2);
}

TEST(a_highlight_sharpens_with_polish_and_takes_a_metals_colour) {
    assert_above(glint(0.3F, 0)[1], 5 * glint(1, 0)[1]);
    pv_vec metal = glint(0.5F, 1);
    assert_above(metal[0], 0.2);
    assert_below(metal[1], 0.01);
}

TEST(tone_mapping_keeps_midtones_and_never_clips) {
    assert_color(pv_tone_map(GREY), GREY, 1e-6);
    float before = 0;
    for (int i = 1; i < 100; i++) {
        pv_vec shown = pv_tone_map((pv_vec){1, 0.5F, 0.1F} * (0.01F * (float)(i * i)));
        assert_between(shown[0], before + 1e-6, 1);
        assert_true(shown[0] > shown[1] && shown[1] > shown[2]);
        before = shown[0];
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_shadow_falls_along_the_key_light_on_a_plane_and_on_a_mesh),
        cmocka_unit_test(a_shadow_is_as_solid_as_its_caster),
        cmocka_unit_test(the_floor_darkens_around_what_is_close_above_it),
        cmocka_unit_test(a_flat_sheet_never_shadows_itself_at_any_tilt),
        cmocka_unit_test(the_back_of_a_sheet_is_lit_like_its_front),
        cmocka_unit_test(emission_adds_to_the_light),
        cmocka_unit_test(a_highlight_sharpens_with_polish_and_takes_a_metals_colour),
        cmocka_unit_test(tone_mapping_keeps_midtones_and_never_clips),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
