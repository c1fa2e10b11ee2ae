// The wind at several places at once.
#ifndef SUP_CORE_WIDE_WIND_H
#define SUP_CORE_WIDE_WIND_H

#include "core/wide/wide.h"
#include "core/wind.h"

// What is left of it, from -0.5 to 0.5, without the nearest whole number.
WIDE_INLINE wide part_cycle(wide cycles) {
    wide no_fraction = wide_set(12582912); // 1.5 * 2^23: adding it rounds to a whole number
    wide part = wide_sub(cycles, wide_sub(wide_add(cycles, no_fraction), no_fraction));
    return wide_clamp(part, wide_set(0.5F));
}

// A wave of parabolas, much like a sine, with a period of 1.
WIDE_INLINE wide wave_at(wide cycles) {
    wide part = part_cycle(cycles);
    return wide_mul(part, wide_add_mul(wide_set(8), wide_abs(part), wide_set(-16)));
}

WIDE_INLINE wide3 add_gust(wide3 blowing, const sup_gust *gust, float strength, wide3 point) {
    wide cycles = wide_add(wide3_dot(point, wide3_set(gust->wave)), wide_set((float)gust->phase));
    return wide3_add_scaled(blowing, wide3_set(gust->swing),
                            wide_mul(wave_at(cycles), wide_set(strength)));
}

WIDE_INLINE wide3 wind_at(const sup_wind *wind, wide3 point) {
    wide3 blowing = wide3_set(wind->velocity);
    for (int g = 0; wind->turbulence > 0 && g < SUP_GUSTS; g++)
        blowing = add_gust(blowing, &wind->gusts[g], wind->turbulence, point);
    return blowing;
}

#endif
