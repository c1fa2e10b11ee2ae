// Water, liquid and frozen.
#include "particles/sprites/grain.h"
#include "particles/sprites/painters.h"

// A teardrop that flies to the right, with a bright rim and a highlight.
sup_shade sup_paint_drop(const sup_brush *at) {
    const float head = 0.2F, radius = 0.74F;
    float tail = clamp_f((head - at->x) / (0.95F + head), 0, 1);
    float outside = at->x > head ? hypot_f(at->x - head, at->y) - radius
                                 : fabsf(at->y) - radius * (1 - tail * tail * (2 - tail));
    float rim = ease_between(-0.35F, 0, outside);
    float highlight = bell_curve(hypot_f(at->x - 0.42F, at->y - 0.2F) / 0.35F);
    float body = ease_between(0.04F + at->pixel, -0.08F, outside) * (1 - tail * tail);
    return (sup_shade){0.86F + 0.14F * rim + highlight, body * (0.7F + 0.3F * rim + highlight)};
}

// Three crests, each with a shadowed trough inside it.
sup_shade sup_paint_ripple(const sup_brush *at) {
    float uneven = sup_grain(at->x * 1.5F, at->y * 1.5F, 2, 50);
    float crests = 0, troughs = 0, radius = 0.88F, strength = 1;
    for (int i = 0; i < 3; i++) {
        float outside = at->radius + 0.02F * uneven - radius;
        crests += strength * bell_curve(outside / (0.055F + at->pixel));
        troughs += strength * bell_curve((outside + 0.08F) / 0.09F);
        radius -= 0.21F;
        strength *= 0.55F;
    }
    return (sup_shade){1 - 0.6F * troughs * (1 - crests),
                       (crests + 0.25F * troughs) * (0.85F + 0.7F * uneven)};
}

// A patch of the net of light that small waves make.
sup_shade sup_paint_waves(const sup_brush *at) {
    float x = at->x * 2.6F + 0.7F * sup_grain(at->x * 1.9F, at->y * 1.9F, 2, at->frame + 60);
    float y = at->y * 2.6F + 0.7F * sup_grain(at->x * 1.9F, at->y * 1.9F, 2, at->frame + 70);
    sup_grain_cell cell = sup_grain_cells(x, y, at->frame + 80);
    float line = 1 / (1 + square_f(9 * (cell.second - cell.nearest)));
    return (sup_shade){1, line * (0.35F + 1.3F * cell.nearest) * ease_between(1, 0.3F, at->radius)};
}

#define SIN_60 0.8660254F

// How far outside a spike that runs along x from 0 to `length`, and narrows as it goes.
static float outside_spike(float x, float y, float length, float width) {
    float along = clamp_f(x, 0, length);
    return hypot_f(x - along, y) - width * (1 - 0.6F * along / length);
}

// A fern, a star, a plate and a flake with broad tips.
static const struct {
    float branches[4]; // lengths, from the middle outward
    float width, plate;
} flake_kinds[] = {{{0.2F, 0.34F, 0.3F, 0.17F}, 0.04F, 0.08F},
                   {{0, 0.3F, 0, 0.16F}, 0.07F, 0.2F},
                   {{0.26F, 0, 0.12F, 0.1F}, 0.05F, 0.48F},
                   {{0.12F, 0, 0.33F, 0.2F}, 0.09F, 0.12F}};

sup_shade sup_paint_snowflake(const sup_brush *at) {
    // Mirrors fold the plane into the 30 degrees above the arm along x.
    float x = fabsf(at->y), y = fabsf(at->x);
    for (int i = 0; i < 2; i++) {
        float nx = i ? -0.5F : -SIN_60, ny = i ? SIN_60 : 0.5F;
        float beyond = max_f(x * nx + y * ny, 0);
        x -= 2 * beyond * nx;
        y = fabsf(y - 2 * beyond * ny);
    }
    float width = flake_kinds[at->frame].width;
    float outside = outside_spike(x, y, 0.9F, 1.25F * width);
    for (int i = 0; i < 4; i++) {
        float length = flake_kinds[at->frame].branches[i], dx = x - 0.28F - 0.15F * (float)i;
        if (length > 0)
            outside = min_f(outside, outside_spike(0.5F * dx + SIN_60 * y, 0.5F * y - SIN_60 * dx,
                                                   length, width));
    }
    float plate = SIN_60 * x + 0.5F * y - flake_kinds[at->frame].plate;
    outside = min_f(outside, fabsf(plate) - 0.02F);
    // The haze keeps it from vanishing when it is a few pixels wide.
    float haze = max_f(0.45F * pixel_cover(at, plate), 0.7F * bell_curve(at->radius));
    return (sup_shade){1, lerp_f(haze, 1, pixel_cover(at, outside))};
}
