#include "core/wind.h"

#include "core/hash.h"
#include "core/math.h"

// From 0 to 1.
static double random_at(uint32_t seed, uint32_t counter) {
    return (double)(hash_word(hash_word(hash_word(1, seed), counter), 0) >> 11) * 0x1p-53;
}

static sup_vec3 random_direction(uint32_t seed, uint32_t counter) {
    double height = 2 * random_at(seed, counter) - 1, turn = 360 * random_at(seed, counter + 1);
    double ring = sqrt(1 - height * height);
    return dv3_round(
        (sup_dvec3){ring * sup_cos_degrees(turn), height, ring * sup_sin_degrees(turn)});
}

sup_wind sup_wind_make(uint32_t seed, float gust_size) {
    // Each is 0.7 times as long as the last, and weaker by the cube root of that (Kolmogorov).
    // These strengths give a root mean square of 1.
    float length = 2 * gust_size, strength = 0.72F;
    sup_wind wind = {0};
    for (uint32_t g = 0; g < SUP_GUSTS; g++) {
        sup_vec3 along = random_direction(seed, 5 * g);
        sup_vec3 across =
            v3_normalize_or(v3_cross(along, random_direction(seed, 5 * g + 2)), along);
        wind.gusts[g] = (sup_gust){v3_scale(along, 1 / length), v3_scale(across, strength),
                                   random_at(seed, 5 * g + 4)};
        length *= 0.7F;
        strength *= 0.888F;
    }
    return wind;
}

static double fraction_of(double cycles) {
    return cycles - floor(cycles);
}

void sup_wind_advance(sup_wind *wind, sup_vec3 velocity, float turbulence, double step) {
    wind->velocity = velocity;
    wind->turbulence = turbulence;
    // A gust also moves at its own speed, so that air which only churns is never frozen.
    for (sup_gust *gust = wind->gusts; gust < wind->gusts + SUP_GUSTS; gust++) {
        float rate = v3_dot(gust->wave, velocity) + v3_length(gust->wave) * turbulence / 2;
        gust->phase = fraction_of(gust->phase - rate * step);
    }
}

sup_wind sup_wind_about(const sup_wind *wind, sup_dvec3 origin) {
    sup_wind near = *wind;
    for (sup_gust *gust = near.gusts; gust < near.gusts + SUP_GUSTS; gust++)
        gust->phase = fraction_of(gust->phase + gust->wave.x * origin.x + gust->wave.y * origin.y +
                                  gust->wave.z * origin.z);
    return near;
}
