// The built-in sprites.
#include "rig.h"

enum { SIDE = 64, LARGEST = 128 };

typedef struct picture {
    int side, columns;
    uint8_t rgba[4 * LARGEST * LARGEST + 1];
} picture;

static const picture *drawn(sup_sprite sprite, int side) {
    static picture p;
    memset(p.rgba, 0xA5, sizeof p.rgba);
    p.side = side;
    p.columns = (int)sup_sprite_columns(sprite);
    assert_ok(sup_sprite_draw, sprite, (uint32_t)side, p.rgba);
    assert_int_equal(p.rgba[4 * side * side], 0xA5);
    return &p;
}

static const uint8_t *pixel(const picture *p, int x, int y) {
    return p->rgba + 4 * (y * p->side + x);
}

static double alpha_in_frame(const picture *p, int frame, int x, int y) {
    int width = p->side / p->columns;
    int left = frame % p->columns * width, top = frame / p->columns * width;
    return pixel(p, left + x, top + y)[3] / 255.0;
}

// The mean difference in alpha from frame `a` to frame `b`, or to nothing if that is -1.
static double frames_apart(const picture *p, int a, int b) {
    int width = p->side / p->columns;
    double sum = 0;
    for (int y = 0; y < width; y++)
        for (int x = 0; x < width; x++)
            sum += fabs(alpha_in_frame(p, a, x, y) - (b < 0 ? 0 : alpha_in_frame(p, b, x, y)));
    return sum / (width * width);
}

#define EACH_SPRITE(sprite) for (sup_sprite sprite = 0; sup_sprite_name(sprite); (sprite)++)

// A filter mixes in the colour of clear pixels, so a black one would show as a dark fringe.
TEST(each_is_a_light_grey_even_where_it_is_clear) {
    EACH_SPRITE(sprite) {
        const picture *p = drawn(sprite, SIDE);
        for (int i = 0; i < SIDE * SIDE; i++) {
            const uint8_t *rgba = pixel(p, i, 0);
            assert_true(rgba[0] == rgba[1] && rgba[1] == rgba[2]);
            assert_above(rgba[0], 95);
        }
    }
}

TEST(each_frame_has_a_clear_border_at_any_size) {
    const int sides[] = {8, 9, 30, SIDE};
    EACH_SPRITE(sprite) {
        for (size_t s = 0; sprite != SUP_SPRITE_SOLID && s < COUNT_OF(sides); s++) {
            const picture *p = drawn(sprite, sides[s]);
            for (int line = 0; line <= p->columns; line++) {
                double edge = (double)line * p->side / p->columns;
                for (int i = 0; i < p->side * p->side; i++) {
                    int x = i % p->side, y = i / p->side;
                    if (fabs(y + 0.5 - edge) < 0.9 ||
                        (fabs(x + 0.5 - edge) < 0.9 && sprite != SUP_SPRITE_BAND))
                        assert_int_equal(pixel(p, x, y)[3], 0);
                }
            }
        }
    }
}

TEST(the_frames_of_a_sheet_are_filled_and_differ) {
    EACH_SPRITE(sprite) {
        const picture *p = drawn(sprite, SIDE);
        for (int a = 0; a < p->columns * p->columns; a++) {
            assert_above(frames_apart(p, a, -1), 0.04);
            for (int b = 0; b < a; b++)
                assert_above(frames_apart(p, a, b), 0.015);
        }
    }
}

TEST(a_larger_picture_is_the_same_one_in_more_detail) {
    EACH_SPRITE(sprite) {
        picture small = *drawn(sprite, SIDE);
        const picture *large = drawn(sprite, 2 * SIDE);
        double apart = 0;
        for (int i = 0; i < SIDE * SIDE; i++) {
            int x = i % SIDE, y = i / SIDE, sum = 0;
            for (int corner = 0; corner < 4; corner++)
                sum += pixel(large, 2 * x + corner % 2, 2 * y + corner / 2)[3];
            apart += fabs(sum / 4.0 - pixel(&small, x, y)[3]) / 255;
        }
        assert_below(apart / (SIDE * SIDE), 0.05);
    }
}

TEST(solid_is_white_and_a_disc_has_the_area_of_a_circle) {
    const picture *p = drawn(SUP_SPRITE_SOLID, 8);
    for (int i = 0; i < 4 * 8 * 8; i++)
        assert_int_equal(p->rgba[i], 255);
    double radius = 1 - 3.0 / LARGEST; // a pixel and a half short of the border
    assert_near(frames_apart(drawn(SUP_SPRITE_DISC, LARGEST), 0, -1), SUP_PI / 4 * radius * radius,
                0.002);
}

TEST(a_band_is_the_same_all_along) {
    const picture *p = drawn(SUP_SPRITE_BAND, SIDE);
    for (int y = 0; y < SIDE; y++)
        assert_memory_equal(pixel(p, 0, y), pixel(p, 1, y), 4 * (SIDE - 1));
}

TEST(streaks_have_their_heads_on_the_right) {
    const sup_sprite streaks[] = {SUP_SPRITE_SPARK, SUP_SPRITE_DROP};
    for (size_t s = 0; s < COUNT_OF(streaks); s++) {
        const picture *p = drawn(streaks[s], SIDE);
        double halves[2] = {0};
        for (int i = 0; i < SIDE * SIDE; i++)
            halves[i % SIDE / (SIDE / 2)] += pixel(p, i, 0)[3];
        assert_above(halves[1], 1.5 * halves[0]);
    }
}

TEST(a_snowflake_looks_the_same_after_a_sixth_of_a_turn) {
    const picture *p = drawn(SUP_SPRITE_SNOWFLAKE, LARGEST);
    const int half = LARGEST / 4;
    for (int frame = 0; frame < 4; frame++) {
        double apart[2] = {0}; // after 60 degrees, and after 30
        for (int i = 0; i < 2 * 360 * half; i++) {
            double radius = i / 720 % half, alpha[2];
            for (int turned = 0; turned < 2; turned++) {
                int degrees = i / 2 % 360 + turned * (i % 2 ? 30 : 60);
                double angle = degrees * SUP_PI / 180;
                alpha[turned] = alpha_in_frame(p, frame, (int)(half + radius * cos(angle)),
                                               (int)(half + radius * sin(angle)));
            }
            apart[i % 2] += fabs(alpha[0] - alpha[1]);
        }
        assert_below(apart[0], 0.3 * apart[1]);
    }
}

TEST(the_last_frame_of_a_flame_leads_into_its_first) {
    const picture *p = drawn(SUP_SPRITE_FLAME, LARGEST);
    int last = p->columns * p->columns - 1;
    double largest = 0;
    for (int frame = 0; frame < last; frame++)
        largest = fmax(largest, frames_apart(p, frame, frame + 1));
    assert_below(frames_apart(p, last, 0), 1.1 * largest);
    assert_above(frames_apart(p, last / 2, 0), largest);
}

TEST(bad_arguments_are_refused) {
    uint8_t rgba[4 * 8 * 8];
    sup_sprite past = 0;
    while (sup_sprite_name(past))
        past++;
    assert_fails(SUP_ERROR_INVALID_ARGUMENT, "rgba is null", sup_sprite_draw, 0, 8, NULL);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "side is 7", sup_sprite_draw, 0, 7, rgba);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "8 to 2048", sup_sprite_draw, 0, 2049, rgba);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "sprite is", sup_sprite_draw, past, 8, rgba);
    assert_fails(SUP_ERROR_OUT_OF_RANGE, "sprite is", sup_sprite_draw, (sup_sprite)-1, 8, rgba);
    assert_int_equal(sup_sprite_columns(past), 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_is_a_light_grey_even_where_it_is_clear),
        cmocka_unit_test(each_frame_has_a_clear_border_at_any_size),
        cmocka_unit_test(the_frames_of_a_sheet_are_filled_and_differ),
        cmocka_unit_test(a_larger_picture_is_the_same_one_in_more_detail),
        cmocka_unit_test(solid_is_white_and_a_disc_has_the_area_of_a_circle),
        cmocka_unit_test(a_band_is_the_same_all_along),
        cmocka_unit_test(streaks_have_their_heads_on_the_right),
        cmocka_unit_test(a_snowflake_looks_the_same_after_a_sixth_of_a_turn),
        cmocka_unit_test(the_last_frame_of_a_flame_leads_into_its_first),
        cmocka_unit_test(bad_arguments_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
