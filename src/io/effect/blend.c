// The players multiply a texture by its alpha as they load it, which is what Supple's blends do as
// they draw. So a source factor of one needs no change, and any other is worked into the texture.
#include "io/effect/blend.h"

#include <math.h>

enum {
    ZERO,
    ONE = IO_GL_ONE,
    SOURCE_COLOR = 768,
    ONE_MINUS_SOURCE_COLOR,
    SOURCE_ALPHA,
    ONE_MINUS_SOURCE_ALPHA = IO_GL_ONE_MINUS_SOURCE_ALPHA,
    DESTINATION_ALPHA,
    ONE_MINUS_DESTINATION_ALPHA,
    DESTINATION_COLOR,
    ONE_MINUS_DESTINATION_COLOR,
    SOURCE_ALPHA_SATURATE
};

bool io_is_blend_factor(double number) {
    return number == ZERO || number == ONE ||
           (number >= SOURCE_COLOR && number <= SOURCE_ALPHA_SATURATE && number == floor(number));
}

static int on_opaque_screen(int factor) {
    if (factor == ONE_MINUS_DESTINATION_ALPHA || factor == SOURCE_ALPHA_SATURATE)
        return ZERO;
    return factor == DESTINATION_ALPHA ? ONE : factor;
}

// For a white, opaque particle on a dark screen.
static double weight_of(int factor, double color, double alpha) {
    switch (factor) {
    case ZERO:
        return 0;
    case SOURCE_COLOR:
        return color * alpha;
    case ONE_MINUS_SOURCE_COLOR:
        return 1 - color * alpha;
    case SOURCE_ALPHA:
        return alpha;
    case ONE_MINUS_SOURCE_ALPHA:
        return 1 - alpha;
    case DESTINATION_COLOR:
        return 0.25;
    default:
        return 1;
    }
}

static void weigh_sprite(io_effect_sprite *sprite, int source, bool is_opaque) {
    for (size_t i = 0; i < (size_t)sprite->pixels.width * sprite->pixels.height; i++) {
        uint8_t *rgba = sprite->pixels.rgba + 4 * i;
        double alpha = rgba[3] / 255.0;
        for (int c = 0; c < 4; c++) {
            double value = rgba[c];
            if (c < 3)
                value *= weight_of(source, value / 255, alpha) * (is_opaque ? alpha : 1);
            else if (is_opaque)
                value = 255;
            if (lround(value) != rgba[c])
                sprite->file = NULL;
            rgba[c] = (uint8_t)lround(value);
        }
    }
}

bool io_imitate_blend(io_effect *effect, io_blend_factors factors) {
    int source = on_opaque_screen(factors.source);
    int destination = on_opaque_screen(factors.destination);
    bool is_opaque = destination == ZERO;
    effect->adds = destination == ONE || destination == ONE_MINUS_SOURCE_COLOR;
    weigh_sprite(&effect->sprite, source, is_opaque);
    bool fades = source == SOURCE_ALPHA || factors.premultiplies_tint;
    if (is_opaque || (effect->adds && !fades))
        effect->channels[3] = (io_span_over_life){{1, 1}, {1, 1}, false};
    return (source == ZERO || source == ONE || source == SOURCE_ALPHA) &&
           (destination == ONE || destination == ONE_MINUS_SOURCE_ALPHA || (is_opaque && !fades));
}
