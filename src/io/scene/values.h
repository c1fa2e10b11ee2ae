// Reads checked values from a scene's document. Each function takes a null value as a key that is
// absent: it returns false or null, says nothing, and leaves its result alone. A value that is
// wrong does the same after an error, and reading goes on, so that one run finds every error.
#ifndef IO_SCENE_VALUES_H
#define IO_SCENE_VALUES_H

#include "io/scene/document.h"
#include "io/scene/format/format.h"
#include "io/scene/suggest.h"
#include "io/scene/totals.h"
#include "io/support/meter.h"
#include <supple/supple.h>

typedef struct scene_reader {
    io_arena arena; // for what is needed only while reading
    const char *path;
    const io_log *log;
    size_t error_count;
    double time_offset;                    // s of world time at the scene's time 0
    double period;                         // s after which the scene loops, or 0
    const struct scene_observer *observer; // may be null
    const io_meter *meter;                 // of the simulation's memory; may be null
    double totals[SCENE_TOTAL_COUNT];
    bool is_made;      // as in io_scene_options
    bool is_too_large; // it has said so, and says no more
} scene_reader;

typedef struct scene_range {
    double min, max; // both allowed
    const char *unit;
} scene_range;

#define SCENE_PLACES ((scene_range){-1e9, 1e9, "m"})
#define SCENE_LENGTHS ((scene_range){1e-6, 1e6, "m"})
#define SCENE_FRACTIONS ((scene_range){0, 1, ""})

// "FILE:LINE: KEY", in `arena`.
const char *scene_place(scene_reader *reader, io_arena *arena, const scene_value *value);

void scene_error(scene_reader *reader, const scene_value *value, const char *format, ...)
    IO_PRINTF(3);
void scene_warn(scene_reader *reader, const scene_value *value, const char *format, ...)
    IO_PRINTF(3);

// Evaluates to false, for `return SCENE_FAIL(...)`.
#define SCENE_FAIL(...) (scene_error(__VA_ARGS__), false)

// "must be EXPECTED, not ...". Returns false.
bool scene_expected(scene_reader *reader, const scene_value *value, const char *expected);

// "there is no WHAT called NAME", with the nearest of `names`.
void scene_unknown(scene_reader *reader, const scene_value *value, const char *what,
                   const char *name, const char *const *names);

// For a member whose key is none of `keys`.
void scene_refuse_key(scene_reader *reader, const scene_value *member, const char *const *keys);

// Whether it is an object. Keys that it may not have are errors, but do not make it false. `format`
// is a path for scene_format_of(); `keys` are some of those that the format has.
bool scene_object(scene_reader *reader, const scene_value *value, const char *format);
bool scene_object_with(scene_reader *reader, const scene_value *value, const char *const *keys);

// An error if the object lacks the key.
const scene_value *scene_require(scene_reader *reader, const scene_value *object, const char *key);

// The member of an object whose key is `kinds[*kind]`. An error unless there is exactly one.
const scene_value *scene_one_of(scene_reader *reader, const scene_value *object,
                                const char *const *kinds, int *kind);

// The length of a list.
uint32_t scene_list(scene_reader *reader, const scene_value *value);

bool scene_bool(scene_reader *reader, const scene_value *value, bool *result);
bool scene_number(scene_reader *reader, const scene_value *value, scene_range range,
                  double *result);
bool scene_whole(scene_reader *reader, const scene_value *value, uint32_t min, uint32_t max,
                 uint32_t *result);

// Not empty. It lasts as long as the document.
const char *scene_string(scene_reader *reader, const scene_value *value);

// A string that is one of `names`. `what` is, say, "material".
bool scene_choice(scene_reader *reader, const scene_value *value, const char *what,
                  const char *const *names, int *result);

// The same for the keys of `set`, which it releases. An empty key is not offered.
bool scene_check_in_set(scene_reader *reader, const scene_value *value, const char *what,
                        json_t *set);

// What a number or a vector must look like.
typedef struct scene_form {
    uint32_t width; // 1 to 4
    scene_range range;
    bool spreads; // one number may stand for all of the vector's
} scene_form;

bool scene_doubles(scene_reader *reader, const scene_value *value, scene_form form, double *result);
bool scene_floats(scene_reader *reader, const scene_value *value, scene_form form, float *result);
bool scene_point(scene_reader *reader, const scene_value *value, sup_vec3 *result);

// "#rrggbb", or [r, g, b] within `range`.
bool scene_color(scene_reader *reader, const scene_value *value, scene_range range, double srgb[3]);

// {"keys": [[time, value], ...], ...}, in the reader's arena and in world time.
bool scene_keys(scene_reader *reader, const scene_value *value, scene_form form, sup_keys *result);

// The same for values that are written in another way than scene_floats() reads.
typedef bool scene_float_reader(scene_reader *reader, const scene_value *value, scene_form form,
                                float *result);
bool scene_keys_of(scene_reader *reader, const scene_value *value, scene_form form,
                   scene_float_reader *read, sup_keys *result);

#endif
