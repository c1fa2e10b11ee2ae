// Between linear light and 8-bit sRGB.
#ifndef PREVIEW_COLOR_H
#define PREVIEW_COLOR_H

#include "preview/vector.h"

// Enough that every byte survives a round trip.
#define PV_LINEAR_STEPS 8191

typedef struct pv_srgb {
    float to_linear[256];
    uint8_t from_linear[PV_LINEAR_STEPS + 1];
} pv_srgb;

// Static, and safe to ask for on any thread.
const pv_srgb *pv_srgb_tables(void);

static inline pv_vec pv_decode(const pv_srgb *srgb, const uint8_t *rgba) {
    return (pv_vec){srgb->to_linear[rgba[0]], srgb->to_linear[rgba[1]], srgb->to_linear[rgba[2]],
                    (float)rgba[3] * (1.0F / 255)};
}

static inline void pv_encode(const pv_srgb *srgb, pv_vec color, uint8_t *rgba) {
    static const pv_vec steps = {PV_LINEAR_STEPS, PV_LINEAR_STEPS, PV_LINEAR_STEPS, 255};
    color = pv_saturate(color);
    pv_ints step = __builtin_convertvector(color * steps + 0.5F, pv_ints);
    for (int i = 0; i < 3; i++)
        rgba[i] = srgb->from_linear[step[i]];
    rgba[3] = (uint8_t)step[3];
}

// From 0xRRGGBB in sRGB; opaque.
pv_vec pv_color(uint32_t hex);

// Leaves ordinary colours as they are, and rolls bright ones off toward white.
pv_vec pv_tone_map(pv_vec light);

#endif
