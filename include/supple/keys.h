// Values that change with time.
#ifndef SUPPLE_KEYS_H
#define SUPPLE_KEYS_H

#include "base.h"

typedef enum sup_interpolation {
    SUP_INTERPOLATION_LINEAR = 0, // quaternions turn at a steady rate, the short way
    SUP_INTERPOLATION_STEP,
    SUP_INTERPOLATION_SMOOTH, // a cubic through the keys, level at the ends, never overshooting
    SUP_INTERPOLATION_HERMITE // as glTF's CUBICSPLINE: in-tangent, value, out-tangent for each key
} sup_interpolation;

// Calls that take keys copy them. The end values hold outside the keys' times.
typedef struct sup_keys {
    uint32_t count;
    const float *times; // seconds of world time, never falling
    // For each key, as many floats as the thing keyed has, times 3 for Hermite.
    const float *values;
    sup_interpolation interpolation;
    bool loop; // after the last key, start again from the first
} sup_keys;

#endif
