// Four leaves, tip up: those of a beech, an oak, a birch and a maple.
#include "particles/sprites/grain.h"
#include "particles/sprites/painters.h"

typedef struct leaf_kind {
    float width;        // half of a blade's, for its length
    float taper;        // 0 is widest in the middle; more is widest nearer the stalk
    float ribs;         // on each side
    float lobes, teeth; // the shares of the width that they cut, at each rib and twice as often
    float foot;         // y where the stalk ends
    int blades;         // on each side of the middle one
} leaf_kind;

static const leaf_kind leaf_kinds[] = {{0.29F, 0.2F, 7, 0.04F, 0, -0.68F, 0},
                                       {0.31F, -0.35F, 4.6F, 0.5F, 0, -0.74F, 0},
                                       {0.35F, 0.75F, 6, 0, 0.1F, -0.55F, 0},
                                       {0.23F, -0.1F, 4, 0.22F, 0.1F, -0.35F, 2}};

// From 0 at whole numbers to 1 half way between.
static float leaf_zigzag(float x) {
    return 2 * fabsf(x - floorf(x + 0.5F));
}

typedef struct leaf_place {
    float outside; // of the edge
    float vein;    // distance to the nearest
    float swell;   // of the surface, from 0 at the ribs to 1
} leaf_place;

// Adds a blade that runs up from the origin.
static void add_leaf_blade(leaf_place *place, const leaf_kind *kind, float x, float y,
                           float length) {
    float along = clamp_f(y / length, 0, 1), across = fabsf(x);
    float rib = (y - 0.75F * across) / length * kind->ribs, between = leaf_zigzag(rib);
    float width = kind->width * length * 4 * along * (1 - along) *
                  (1 + kind->taper * (1 - 2 * along)) *
                  (1 - kind->lobes * between * between - kind->teeth * leaf_zigzag(rib * 2));
    float outside = 0.8F * (across - width) + fabsf(y - along * length);
    if (outside >= place->outside)
        return;
    float to_rib = between * 0.4F * length / kind->ribs + 0.004F + 0.012F * across;
    *place = (leaf_place){outside, min_f(across - 0.012F * (1 - along), to_rib), between};
}

sup_shade sup_paint_leaf(const sup_brush *at) {
    const leaf_kind *kind = &leaf_kinds[at->frame];
    float bend = at->frame % 2 ? 0.09F : -0.09F;
    float x = at->x + bend * (at->y * at->y - 0.3F), y = at->y - kind->foot;
    leaf_place place = {8, 8, 0};
    float across = fabsf(x), along = y, length = 0.95F - kind->foot;
    for (int i = 0; i <= kind->blades; i++) {
        add_leaf_blade(&place, kind, across, along, length);
        float turned = 0.69F * across - 0.72F * along; // by 46 degrees
        along = 0.69F * along + 0.72F * across;
        across = turned;
        length *= 0.84F - 0.17F * (float)i;
    }
    float stalk = hypot_f(x, at->y - clamp_f(at->y, -0.92F, kind->foot + 0.1F)) - 0.02F;
    float grey = 0.8F + (x < 0 ? 0.06F : -0.04F) + 0.07F * place.swell +
                 0.2F * sup_grain(at->x * 2, at->y * 2, 4, at->frame + 90) -
                 0.1F * ease_between(-0.12F, 0, place.outside);
    float vein = pixel_cover(at, place.vein - 0.008F) * pixel_cover(at, place.outside);
    return (sup_shade){lerp_f(grey, 0.55F, max_f(0.8F * vein, pixel_cover(at, stalk))),
                       pixel_cover(at, min_f(place.outside, stalk))};
}
