#include "core/error.h"
#include "particles/sprites/names.h"
#include "particles/sprites/painters.h"
#include <string.h>

enum { SMALLEST_SPRITE = 8, LARGEST_SPRITE = 2048 };

static const struct {
    sup_painter *paint;
    uint32_t columns;
} sprite_kinds[SUP_SPRITE_COUNT] = {
    [SUP_SPRITE_SOFT] = {sup_paint_soft, 1},
    [SUP_SPRITE_SOLID] = {NULL, 1},
    [SUP_SPRITE_DISC] = {sup_paint_disc, 1},
    [SUP_SPRITE_SMOKE] = {sup_paint_smoke, 2},
    [SUP_SPRITE_CLOUD] = {sup_paint_cloud, 2},
    [SUP_SPRITE_FLAME] = {sup_paint_flame, SUP_FLAME_COLUMNS},
    [SUP_SPRITE_SPARK] = {sup_paint_spark, 1},
    [SUP_SPRITE_STAR] = {sup_paint_star, 1},
    [SUP_SPRITE_RING] = {sup_paint_ring, 1},
    [SUP_SPRITE_RIPPLE] = {sup_paint_ripple, 1},
    [SUP_SPRITE_DROP] = {sup_paint_drop, 1},
    [SUP_SPRITE_SNOWFLAKE] = {sup_paint_snowflake, 2},
    [SUP_SPRITE_LEAF] = {sup_paint_leaf, 2},
    [SUP_SPRITE_BAND] = {sup_paint_band, 1},
    [SUP_SPRITE_MIST] = {sup_paint_mist, 2},
    [SUP_SPRITE_FLARE] = {sup_paint_flare, 1},
    [SUP_SPRITE_WAVES] = {sup_paint_waves, 2},
};

uint32_t sup_sprite_columns(sup_sprite sprite) {
    return (size_t)sprite < SUP_SPRITE_COUNT ? sprite_kinds[sprite].columns : 1;
}

static uint8_t byte_of_shade(float value) {
    return (uint8_t)(clamp_f(value, 0, 1) * 255 + 0.5F);
}

static void paint_pixel(sup_sprite sprite, uint32_t side, uint32_t column, uint32_t row,
                        uint8_t *rgba) {
    uint32_t columns = sprite_kinds[sprite].columns;
    // In halves of a pixel, times `columns`, so that a frame is 2 * side wide.
    uint32_t across = (2 * column + 1) * columns, down = (2 * row + 1) * columns;
    sup_brush at = {.x = ((float)(across % (2 * side)) - (float)side) / (float)side,
                    .y = ((float)side - (float)(down % (2 * side))) / (float)side,
                    .pixel = 2 * (float)columns / (float)side,
                    .frame = down / (2 * side) * columns + across / (2 * side)};
    at.radius = hypot_f(at.x, at.y);
    sup_shade shade = sprite_kinds[sprite].paint(&at);
    // However few the pixels, the outermost of a frame are clear. A band's ends join its next.
    float reach = sprite == SUP_SPRITE_BAND ? fabsf(at.y) : max_f(fabsf(at.x), fabsf(at.y));
    memset(rgba, byte_of_shade(shade.grey), 3);
    rgba[3] = reach > 1 - at.pixel ? 0 : byte_of_shade(shade.alpha);
}

sup_status sup_sprite_draw(sup_sprite sprite, uint32_t side, uint8_t *rgba, sup_error *error) {
    SUP_REQUIRE(rgba, error);
    if ((size_t)sprite >= SUP_SPRITE_COUNT)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "sprite is %u; expected 0 to %u",
                        (uint32_t)sprite, (uint32_t)SUP_SPRITE_COUNT - 1);
    if (side < SMALLEST_SPRITE || side > LARGEST_SPRITE)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "side is %u; expected %u to %u pixels", side,
                        (uint32_t)SMALLEST_SPRITE, (uint32_t)LARGEST_SPRITE);
    if (sprite == SUP_SPRITE_SOLID) {
        memset(rgba, 255, (size_t)4 * side * side);
        return SUP_OK;
    }
    for (uint32_t row = 0; row < side; row++)
        for (uint32_t column = 0; column < side; column++, rgba += 4)
            paint_pixel(sprite, side, column, row, rgba);
    return SUP_OK;
}
