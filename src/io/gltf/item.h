// A JSON value that knows its path, so that any error can name it. The getters check type and
// range; when they return false, the reader's error is filled.
#ifndef IO_GLTF_ITEM_H
#define IO_GLTF_ITEM_H

#include "io/gltf/reader.h"

#define GLTF_MAX_DEPTH 12

typedef struct gltf_item {
    gltf_reader *reader;
    json_t *json; // null if it is absent, or JSON's null
    uint32_t depth;
    uint32_t indices[GLTF_MAX_DEPTH];
    const char *keys[GLTF_MAX_DEPTH]; // null where the step is an index
} gltf_item;

// A member of the root.
gltf_item gltf_top(gltf_reader *reader, const char *key);
gltf_item gltf_member(gltf_item object, const char *key);
gltf_item gltf_element(gltf_item array, size_t index);
gltf_item gltf_extension(gltf_item object, const char *name);

// 0 for what is not an array.
uint32_t gltf_length(gltf_item array);

// The messages read "FILE: PATH: cause".
void gltf_describe(gltf_item item, sup_status status, const char *format, ...) IO_PRINTF(3);
void gltf_warn(gltf_item item, const char *format, ...) IO_PRINTF(2);

// Counts a warning, and returns false once there have been too many to be of use.
bool gltf_may_warn(gltf_reader *reader);

// Puts the file and the path before the message that another part of the library has left.
void gltf_blame(gltf_item item);

// These evaluate to false.
#define GLTF_FAIL(item, ...) (gltf_describe(item, SUP_ERROR_BAD_DATA, __VA_ARGS__), false)
#define GLTF_FAIL_AS(status, item, ...) (gltf_describe(item, status, __VA_ARGS__), false)
#define GLTF_BLAME(item) (gltf_blame(item), false)

bool gltf_require(gltf_item item);

// The rest accept an absent item, and then leave the result as it was.
bool gltf_check_object(gltf_item item);
bool gltf_check_array(gltf_item item);
bool gltf_check_objects(gltf_item array);
bool gltf_get_size(gltf_item item, uint32_t *value);
bool gltf_get_number(gltf_item item, double *value); // within the range of a float
bool gltf_get_floats(gltf_item item, uint32_t count, float *values);

// The index of the item's text in `choices`, which ends with a null.
bool gltf_get_choice(gltf_item item, const char *const *choices, uint32_t *choice);

// Whether a reference is there. Some exporters write -1 for none.
bool gltf_is_set(gltf_item reference);

// An index into the root's array `list`; IO_NONE if the reference is not set.
bool gltf_get_index(gltf_item reference, const char *list, uint32_t *index);

// The same for a reference that must be set.
bool gltf_require_index(gltf_item reference, const char *list, uint32_t *index);

// A copy that the model owns; "" for what is not text.
const char *gltf_copy_text(gltf_item item);

#endif
