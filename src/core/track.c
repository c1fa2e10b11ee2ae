#include "core/track.h"

#include "core/error.h"
#include "core/hash.h"
#include "core/math.h"
#include <float.h>
#include <string.h>

#define MAX_KEY_VALUE 1e12F

// A millisecond is a whole number of these, and so is a frame at 24, 25, 30, 60, 90, 120 or 144 Hz.
#define TICKS_A_SECOND 36000

static size_t floats_per_key(const sup_track *track) {
    return (size_t)track->width * (track->keys.interpolation == SUP_INTERPOLATION_HERMITE ? 3 : 1);
}

static sup_status check(const sup_track *track, const char *name, sup_error *error) {
    const sup_keys *keys = &track->keys;
    if (keys->count == 0 || !keys->times || !keys->values)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s has no keys", name);
    if ((uint32_t)keys->interpolation > SUP_INTERPOLATION_HERMITE)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "%s has an unknown interpolation", name);
    size_t floats = floats_per_key(track);
    for (uint32_t k = 0; k < keys->count; k++) {
        if (!isfinite(keys->times[k]) || (k > 0 && keys->times[k] < keys->times[k - 1]))
            return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                            "key %u of %s is at time %g; expected finite times that never fall", k,
                            name, keys->times[k]);
        for (size_t i = k * floats; i < (k + 1) * floats; i++)
            if (!(fabsf(keys->values[i]) <= MAX_KEY_VALUE))
                return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                                "key %u of %s holds %g; expected a finite number within %g", k,
                                name, keys->values[i], MAX_KEY_VALUE);
    }
    return SUP_OK;
}

// Gives the copied values, which the caller may still change.
static sup_status copy(sup_track *track, const char *name, sup_pool *pool, float **values,
                       sup_error *error) {
    SUP_TRY(check(track, name, error));
    sup_keys *keys = &track->keys;
    uint64_t digest = sup_hash_bytes(2U * keys->interpolation + keys->loop, keys->times,
                                     keys->count * sizeof(float));
    track->digest =
        sup_hash_bytes(digest, keys->values, sizeof(float) * keys->count * floats_per_key(track));
    *values = sup_pool_copy(pool, keys->values, keys->count, floats_per_key(track) * sizeof(float));
    keys->values = *values;
    keys->times = sup_pool_copy(pool, keys->times, keys->count, sizeof(float));
    return pool->failed ? SUP_FAIL_MEMORY(error) : SUP_OK;
}

sup_status sup_track_copy(sup_track *track, const sup_keys *keys, uint32_t width, const char *name,
                          sup_pool *pool, sup_error *error) {
    float *values;
    *track = (sup_track){*keys, .width = width};
    return copy(track, name, pool, &values, error);
}

static sup_quat quat_load(const float *xyzw) {
    return (sup_quat){xyzw[0], xyzw[1], xyzw[2], xyzw[3]};
}

sup_status sup_track_copy_rotations(sup_track *track, const sup_keys *keys, const char *name,
                                    sup_pool *pool, sup_error *error) {
    float *values;
    *track = (sup_track){*keys, .width = 4};
    SUP_TRY(copy(track, name, pool, &values, error));
    if (keys->interpolation == SUP_INTERPOLATION_HERMITE)
        return SUP_OK;
    // Of q and -q, keep the one nearer the key before, so that a cubic turns the short way too.
    sup_quat before = sup_quat_normalize(quat_load(values));
    for (uint32_t k = 0; k < keys->count; k++, values += 4) {
        sup_quat q = sup_quat_normalize(quat_load(values));
        if (q.x * before.x + q.y * before.y + q.z * before.z + q.w * before.w < 0)
            q = (sup_quat){-q.x, -q.y, -q.z, -q.w};
        memcpy(values, &q, sizeof q);
        before = q;
    }
    return SUP_OK;
}

const float *sup_track_value(const sup_track *track, uint32_t key) {
    bool has_tangents = track->keys.interpolation == SUP_INTERPOLATION_HERMITE;
    return track->keys.values + key * floats_per_key(track) + (has_tangents ? track->width : 0);
}

// A period such as 0.1 s or 23/24 s is not exact in a float, and its error would add up turn by
// turn. One that is a whole number of ticks but for that rounding is taken to be so.
static double period_meant(double start, double end) {
    double period = end - start, whole = floor(period * TICKS_A_SECOND + 0.5) / TICKS_A_SECOND;
    return fabs(whole - period) <= FLT_EPSILON * max_d(fabs(start), fabs(end)) ? whole : period;
}

double sup_wrap_time(double time, double start, double end) {
    double period = period_meant(start, end);
    // Rounding must not keep a multiple of it from starting a turn.
    return period > 0 ? max_d(start, time - period * floor((time - start) / period + 1e-7)) : time;
}

// The last key at or before a time, and the fraction of the way to the next: 0 outside the keys.
typedef struct place {
    uint32_t key;
    double fraction;
} place;

static place locate(const sup_keys *keys, double time) {
    const float *times = keys->times;
    if (keys->loop)
        time = sup_wrap_time(time, times[0], times[keys->count - 1]);
    // Compared as floats, so that a key at 0.1 s has arrived at the step at 0.1 s.
    float rounded = (float)max_d(-1e30, min_d(time, 1e30));
    uint32_t low = 0, high = keys->count;
    while (high - low > 1) {
        uint32_t middle = low + (high - low) / 2;
        if (times[middle] <= rounded)
            low = middle;
        else
            high = middle;
    }
    if (high == keys->count || time <= times[low] || keys->interpolation == SUP_INTERPOLATION_STEP)
        return (place){low, 0};
    return (place){low, (time - times[low]) / ((double)times[high] - times[low])};
}

// A weighted harmonic mean of the slopes on both sides never overshoots (Fritsch and Butland 1984).
static double smooth_slope(const sup_track *track, uint32_t key, uint32_t component) {
    if (key == 0 || key + 1 == track->keys.count)
        return 0;
    const float *times = track->keys.times + key;
    double value = sup_track_value(track, key)[component];
    double rise_in = value - sup_track_value(track, key - 1)[component];
    double rise_out = sup_track_value(track, key + 1)[component] - value;
    double span_in = (double)times[0] - times[-1], span_out = (double)times[1] - times[0];
    if (rise_in * rise_out <= 0 || span_in <= 0 || span_out <= 0)
        return 0;
    double weight_in = span_in + 2 * span_out, weight_out = 2 * span_in + span_out;
    return (weight_in + weight_out) /
           (weight_in * span_in / rise_in + weight_out * span_out / rise_out);
}

static double cubic(const sup_track *track, place at, uint32_t component) {
    const float *from = sup_track_value(track, at.key), *to = sup_track_value(track, at.key + 1);
    bool given = track->keys.interpolation == SUP_INTERPOLATION_HERMITE;
    double span = (double)track->keys.times[at.key + 1] - track->keys.times[at.key];
    double leave = given ? from[track->width + component] : smooth_slope(track, at.key, component);
    double arrive =
        given ? (to - track->width)[component] : smooth_slope(track, at.key + 1, component);
    double t = at.fraction, rise = (double)to[component] - from[component];
    return from[component] + rise * t * t * (3 - 2 * t) +
           span * t * (1 - t) * (leave * (1 - t) - arrive * t);
}

void sup_track_sample(const sup_track *track, double time, float *value) {
    place at = locate(&track->keys, time);
    const float *from = sup_track_value(track, at.key);
    for (uint32_t i = 0; i < track->width; i++) {
        if (at.fraction == 0)
            value[i] = from[i];
        else if (track->keys.interpolation == SUP_INTERPOLATION_LINEAR)
            value[i] = (float)(from[i] + ((double)from[track->width + i] - from[i]) * at.fraction);
        else
            value[i] = (float)cubic(track, at, i);
    }
}

void sup_track_bracket(const sup_track *track, double time, const float *values[2]) {
    place at = locate(&track->keys, time);
    values[0] = sup_track_value(track, at.key);
    values[1] = sup_track_value(track, at.key + (at.fraction != 0));
}

sup_quat sup_track_sample_rotation(const sup_track *track, double time) {
    if (track->keys.interpolation != SUP_INTERPOLATION_LINEAR) {
        float value[4] = {0};
        sup_track_sample(track, time, value);
        return sup_quat_normalize(quat_load(value));
    }
    place at = locate(&track->keys, time);
    const float *from = sup_track_value(track, at.key);
    if (at.fraction == 0)
        return quat_load(from);
    return sup_quat_slerp(quat_load(from), quat_load(from + 4), (float)at.fraction);
}
