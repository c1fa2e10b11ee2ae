// Sprites of light, which are white all over.
#include "particles/sprites/grain.h"
#include "particles/sprites/painters.h"

// A bright core of about `core` in radius, whose halo falls off as light does and ends at 1.
static float glow_with_halo(float radius, float core) {
    return bell_curve(radius) / (1 + square_f(radius / core));
}

sup_shade sup_paint_soft(const sup_brush *at) {
    return (sup_shade){1, bell_curve(at->radius)};
}

sup_shade sup_paint_disc(const sup_brush *at) {
    return (sup_shade){1, pixel_cover(at, at->radius - (1 - 1.5F * at->pixel))};
}

sup_shade sup_paint_band(const sup_brush *at) {
    return (sup_shade){1, 1.1F * glow_with_halo(at->y, 0.55F)};
}

sup_shade sup_paint_spark(const sup_brush *at) {
    const float head = 0.4F;
    float along = at->x > head ? (at->x - head) / (1 - head) : (head - at->x) / (1 + head);
    float width = at->x > head ? 1 : 1 - 0.5F * along * along;
    return (sup_shade){1, 1.45F * glow_with_halo(hypot_f(along * 0.94F, at->y / width), 0.95F)};
}

// A ray both ways from the middle, that tapers to `length`.
static float star_ray(const sup_brush *at, float along, float across, float length) {
    float rest = max_f(1 - fabsf(along) / length, 0);
    return rest * bell_curve(across / (0.13F * rest * rest + 0.02F + at->pixel));
}

sup_shade sup_paint_star(const sup_brush *at) {
    float u = (at->x + at->y) * 0.7071F, v = (at->x - at->y) * 0.7071F;
    float upright = star_ray(at, at->x, at->y, 0.98F) + star_ray(at, at->y, at->x, 0.98F);
    float slanted = star_ray(at, u, v, 0.5F) + star_ray(at, v, u, 0.5F);
    return (sup_shade){1, upright + 0.4F * slanted + 1.2F * glow_with_halo(at->radius, 0.17F)};
}

// Noise that changes only with the direction from the middle, and more quickly for more `rays`.
static float grain_of_direction(const sup_brush *at, float rays, uint32_t seed) {
    float scale = rays / max_f(at->radius, 1e-3F);
    return sup_grain(at->x * scale, at->y * scale, 3, seed);
}

sup_shade sup_paint_flare(const sup_brush *at) {
    float length = clamp_f(0.6F + grain_of_direction(at, 1.9F, 4), 0.2F, 1);
    float rays = square_f(max_f(1 - at->radius / length, 0));
    float glow = glow_with_halo(at->radius, 0.2F);
    return (sup_shade){1, lerp_f(0.6F * rays, 1, glow)};
}

// A shock wave: sharp in front, with a streaked wake inside.
sup_shade sup_paint_ring(const sup_brush *at) {
    float behind = 0.88F - at->radius;
    float front = bell_curve(behind / (0.05F + at->pixel));
    float wake = square_f(ease_between(0.55F + 0.3F * grain_of_direction(at, 1.9F, 2), 0, behind));
    return (sup_shade){1, 0.6F * front + 0.45F * wake * ease_between(-0.04F, 0, behind)};
}
