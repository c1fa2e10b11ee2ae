// A steady wind, with gusts that it carries along. The gusts are a few plane waves, each blowing
// across its own direction of travel, so that the air neither gathers nor thins.
#ifndef SUP_CORE_WIND_H
#define SUP_CORE_WIND_H

#include <supple/transform.h>

enum { SUP_GUSTS = 6 };

typedef struct sup_gust {
    sup_vec3 wave;  // cycles a metre
    sup_vec3 swing; // m/s at its peak, for a turbulence of 1
    double phase;   // cycles, at the origin
} sup_gust;

typedef struct sup_wind {
    sup_vec3 velocity;
    float turbulence; // m/s, root mean square
    sup_gust gusts[SUP_GUSTS];
} sup_wind;

sup_wind sup_wind_make(uint32_t seed, float gust_size);

void sup_wind_advance(sup_wind *wind, sup_vec3 velocity, float turbulence, double step);

// The same wind, with positions measured from `origin`.
sup_wind sup_wind_about(const sup_wind *wind, sup_dvec3 origin);

#endif
