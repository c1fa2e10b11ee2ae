// A driver is a binding that the library has taken over: it sets one parameter by keys or a map.
#ifndef SUP_CORE_DRIVER_H
#define SUP_CORE_DRIVER_H

#include "core/def.h"
#include "core/track.h"

typedef struct sup_driver {
    sup_pool pool;
    struct sup_driver *next; // of the same object, in the order of their rows
    const sup_param *param;
    sup_track from_keys, to_keys; // without keys for a constant
    float from[3], to[3];         // as last sampled; the def's field holds `to`
    float *weights;               // for each simulated vertex; null without a map
    uint64_t digest;              // of the binding, by which a snapshot knows it
} sup_driver;

// Turns a map into weights, for an object that has vertices.
typedef struct sup_map_resolver {
    sup_status (*resolve)(const void *object, const sup_map *map, float *weights, sup_error *error);
    const void *object;
    uint32_t weight_count;
} sup_map_resolver;

// An object's def and the drivers on it.
typedef struct sup_driven {
    const sup_def_table *table;
    void *def;
    sup_driver *drivers;
    // A bit for each row whose value changed since the owner last cleared this. Rows past the 64th
    // share its bit.
    uint64_t changed;
    // For snapshots, once one has asked: of the rows that cannot change, and of those that can.
    uint64_t fixed_digest;
    size_t live_size;
} sup_driven;

// Checks a value against a parameter's range, and copies it to `constant` or its keys to `track`.
sup_status sup_value_copy(const sup_param *param, const sup_value *value, sup_pool *pool,
                          sup_track *track, float *constant, sup_error *error);

// Replaces whatever drove the parameter, and sets it as at `time`. `maps` may be null.
sup_status sup_driven_bind(sup_driven *driven, const sup_binding *binding, double time,
                           const sup_map_resolver *maps, const sup_allocator *allocator,
                           sup_error *error);

// The same for each of a def's bindings.
sup_status sup_driven_bind_all(sup_driven *driven, const sup_binding *bindings, uint32_t count,
                               double time, const sup_map_resolver *maps,
                               const sup_allocator *allocator, sup_error *error);

// Sets a live number, and allocates nothing.
sup_status sup_driven_set(sup_driven *driven, const char *name, float value, sup_error *error);

void sup_driven_update(sup_driven *driven, double time);
void sup_driven_free(sup_driven *driven);

// The driver of the def's field at `offset`, or null.
const sup_driver *sup_driven_find(const sup_driven *driven, size_t offset);

// A number at each point: `from` where its weight is 0, and `to` where it is 1 or there is none.
typedef struct sup_curve {
    float from, to;
    const float *weights;
} sup_curve;

// Of the def's field at `offset`.
sup_curve sup_driven_curve(const sup_driven *driven, size_t offset);

static inline float curve_value(const sup_curve *curve, size_t point) {
    return curve->weights ? curve->from + (curve->to - curve->from) * curve->weights[point]
                          : curve->to;
}

// Takes the row of the field at `offset` for unchanged.
void sup_driven_forget(sup_driven *driven, size_t offset);

// Whether a row whose field lies in the `size` bytes at `offset` has changed; up to 64 rows.
bool sup_driven_changed(const sup_driven *driven, size_t offset, size_t size);

#endif
