#include "preview/color.h"

#include <pthread.h>

static pv_srgb tables;

// The curve of IEC 61966-2-1.
static void fill_tables(void) {
    for (int i = 0; i < 256; i++) {
        double x = i / 255.0;
        tables.to_linear[i] = (float)(x <= 0.04045 ? x / 12.92 : pow((x + 0.055) / 1.055, 2.4));
    }
    for (int i = 0; i <= PV_LINEAR_STEPS; i++) {
        double x = (double)i / PV_LINEAR_STEPS;
        double encoded = x <= 0.0031308 ? x * 12.92 : 1.055 * pow(x, 1 / 2.4) - 0.055;
        tables.from_linear[i] = (uint8_t)lround(encoded * 255);
    }
}

const pv_srgb *pv_srgb_tables(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, fill_tables);
    return &tables;
}

pv_vec pv_color(uint32_t hex) {
    const uint8_t rgba[4] = {(uint8_t)(hex >> 16), (uint8_t)(hex >> 8), (uint8_t)hex, 255};
    return pv_decode(pv_srgb_tables(), rgba);
}

pv_vec pv_tone_map(pv_vec light) {
    const float knee = 0.7F, room = 1 - knee, bleaching = 0.12F;
    float peak = pv_max(light[0], pv_max(light[1], light[2]));
    if (!(peak > knee))
        return light;
    // A hyperbola that leaves the knee with slope 1. Scaling all channels alike keeps the hue.
    float shown = 1 - room * room / (peak - knee + room);
    float lost = bleaching * (peak - shown);
    return pv_mix(light * (shown / peak), pv_splat(shown), lost / (1 + lost));
}
