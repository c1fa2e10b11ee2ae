// A checked copy of the caller's keys.
#ifndef SUP_CORE_TRACK_H
#define SUP_CORE_TRACK_H

#include "core/memory.h"
#include <supple/keys.h>
#include <supple/transform.h>

typedef struct sup_track {
    sup_keys keys;
    uint32_t width;  // floats in a value
    uint64_t digest; // of the keys, by which a snapshot knows them
} sup_track;

// `name` is what an error calls the thing keyed.
sup_status sup_track_copy(sup_track *track, const sup_keys *keys, uint32_t width, const char *name,
                          sup_pool *pool, sup_error *error);

// The same for quaternions.
sup_status sup_track_copy_rotations(sup_track *track, const sup_keys *keys, const char *name,
                                    sup_pool *pool, sup_error *error);

// A key's value, without its tangents.
const float *sup_track_value(const sup_track *track, uint32_t key);

void sup_track_sample(const sup_track *track, double time, float *value);

// The values of the two keys that a sample is a blend of. They may be one key.
void sup_track_bracket(const sup_track *track, double time, const float *values[2]);

sup_quat sup_track_sample_rotation(const sup_track *track, double time);

// `time` moved by whole periods into [start, end).
double sup_wrap_time(double time, double start, double end);

#endif
