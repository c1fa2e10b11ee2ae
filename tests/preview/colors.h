#ifndef TESTS_PREVIEW_COLORS_H
#define TESTS_PREVIEW_COLORS_H

#include "preview/vector.h"
#include "support/testing.h"

static const pv_vec BLACK = {0, 0, 0, 1}, WHITE = {1, 1, 1, 1};
static const pv_vec RED = {1, 0, 0, 1}, GREEN = {0, 1, 0, 1}, BLUE = {0, 0, 1, 1};

// Two rows of two texels: red and green above, blue and white below.
static const uint8_t FOUR_COLORS[] = {255, 0, 0,   255, 0,   255, 0,   255,
                                      0,   0, 255, 255, 255, 255, 255, 255};

#define assert_color(color, expected, tolerance)                                                   \
    assert_below(pv_length((color) - (expected)), tolerance)

#endif
