// Smoke, cloud, mist and flame.
#include "particles/sprites/grain.h"
#include "particles/sprites/painters.h"

// Round lumps with smaller lumps on them, about a mean of 0.
static float billows(float x, float y, uint32_t octaves, uint32_t seed) {
    float sum = 0, strength = 1;
    for (uint32_t i = 0; i < octaves; i++) {
        sup_grain_cell cell = sup_grain_cells(x, y, seed * 8 + i);
        float crease = square_f(max_f(1 - 4 * (cell.second - cell.nearest), 0)); // is rounded off
        sum += strength * (0.17F - cell.nearest + 0.06F * crease);
        float turned = 1.9F * x + 1.1F * y;
        y = 1.9F * y - 1.1F * x;
        x = turned;
        strength *= 0.45F;
    }
    return sum;
}

// How thick a puff is, which is about 1 in the middle and below 0 outside.
static float puff_thickness(float x, float y, uint32_t octaves, uint32_t seed) {
    return 1 - 1.6F * (x * x + y * y) + 0.8F * billows(x * 2.1F, y * 2.1F, octaves, seed);
}

// Lit from above: a place is as bright as the puff thins toward the light, near by and farther off.
// `curl` drags the lumps into wisps, and `softness` is the thickness at which it is opaque.
static sup_shade paint_puff(const sup_brush *at, float curl, float softness, uint32_t seed) {
    float x = at->x + curl * sup_grain(at->x * 2, at->y * 2, 3, seed);
    float y = at->y + curl * sup_grain(at->x * 2, at->y * 2, 3, seed + 64);
    float thickness = puff_thickness(x, y, 4, seed);
    float near = thickness - puff_thickness(x - 0.025F, y + 0.06F, 4, seed);
    float far = thickness - puff_thickness(x - 0.07F, y + 0.2F, 2, seed);
    float light = 0.8F * near + 0.55F * far + 0.25F * y + 0.1F;
    return (sup_shade){0.8F + 0.27F * light / sqrtf(0.3F + light * light),
                       ease_between(-0.1F, softness, thickness) *
                           ease_between(1, 0.75F, at->radius)};
}

sup_shade sup_paint_smoke(const sup_brush *at) {
    sup_shade shade = paint_puff(at, 0.22F, 1.25F, at->frame + 1);
    return (sup_shade){1.25F * shade.grey - 0.27F, shade.alpha};
}

sup_shade sup_paint_cloud(const sup_brush *at) {
    sup_shade shade = paint_puff(at, 0.07F, 0.75F, at->frame + 11);
    return (sup_shade){0.85F * shade.grey + 0.17F, shade.alpha};
}

sup_shade sup_paint_mist(const sup_brush *at) {
    float drift = sup_grain(at->x * 1.3F, at->y * 1.3F, 2, at->frame + 20);
    float wisps = sup_grain(at->x * 1.4F + drift, at->y * 1.9F + drift, 4, at->frame + 30);
    return (sup_shade){1, bell_curve(at->radius) * max_f(0.7F + 1.1F * wisps, 0)};
}

// Noise rises through a teardrop, bending and tearing it more toward the tip. Over the frames it
// rises by its period, so they loop.
sup_shade sup_paint_flame(const sup_brush *at) {
    float rise = (float)(at->frame * SUP_GRAIN_PERIOD) / (SUP_FLAME_COLUMNS * SUP_FLAME_COLUMNS);
    float height = (at->y + 1) / 2;
    float x = at->x + (0.1F + 0.7F * height) * sup_grain(at->x, at->y * 1.3F - rise, 2, 41);
    float tongues = sup_grain(x * 2.8F, at->y * 0.9F - rise, 3, 42);
    float heat =
        1.05F - 1.05F * height - x * x * (1.7F + 2 * height) + (0.35F + 0.9F * height) * tongues;
    float body = 0.5F * ease_between(0, 0.16F, heat) + 0.5F * ease_between(0.1F, 0.9F, heat);
    float foot = ease_between(0.98F, 0.35F, hypot_f(at->x, min_f(at->y + 0.1F, 0) / 0.9F));
    return (sup_shade){1, body * foot * ease_between(1, 0.7F, at->y)};
}
