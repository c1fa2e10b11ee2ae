// One function for each struct both writes and reads it, so the two cannot disagree. After the
// first failure nothing more is moved: reads give zeros and null.
#ifndef SUP_SCENE_WALK_H
#define SUP_SCENE_WALK_H

#include "core/error.h"
#include "core/memory.h"
#include <supple/supple.h>

enum { SUP_RECORD_KINDS = SUP_RECORD_SCENE_VIEW + 1 };

// An array is one of these words and perhaps its bytes, or else the offset of earlier bytes.
enum { SUP_NO_ARRAY, SUP_ARRAY_FOLLOWS };

// The most bytes of arrays that are used again, for each byte of the file up to there. It bounds
// the work that a small file can ask for.
enum { SUP_MOST_REUSE = 4 };

// What later records need to know of one. They refer to it by its place in the file.
typedef struct sup_entry {
    uint64_t id; // of its handle, or its address
    sup_record_kind kind;
    uint32_t extent; // a node's morphs, a mesh's vertices, a skeleton's joints, an emitter's states
    uint32_t variant; // a body's mode, or a deformer's method
    uint32_t offset;  // of its fields
} sup_entry;

typedef struct sup_walk sup_walk;

// Through these, a program that only reads links none of the writer.
typedef struct sup_sink {
    void (*put)(sup_walk *w, const void *bytes, size_t size);
    void (*put_array)(sup_walk *w, const void *data, size_t stride, size_t count, size_t size);
    uint32_t (*find)(sup_walk *w, sup_record_kind kind, uint64_t id); // 1 + its place, or 0
} sup_sink;

struct sup_walk {
    const sup_sink *sink; // null when reading
    uint8_t *bytes;
    size_t at, end;
    uint64_t reused;
    sup_pool *pool; // for what a record points to, other than plain arrays
    sup_entry *entries;
    uint32_t entry_count;    // before the record in hand
    sup_entry own;           // of that record
    uint32_t referred;       // the place of the record that it last named
    uint64_t root;           // the node that stands for the world
    const sup_matrix *place; // of that node, or null
    double start;            // s that is added to times
    sup_status status;
    sup_error *error;
};

// Keeps the first failure. `what` completes "its ... ".
void sup_walk_fail(sup_walk *w, sup_status status, const char *what);

static inline void walk_expect(sup_walk *w, bool holds, const char *what) {
    if (!holds)
        sup_walk_fail(w, w->sink ? SUP_ERROR_INVALID_ARGUMENT : SUP_ERROR_BAD_DATA, what);
}

// Numbers of 4 or 8 bytes, or a struct of them without padding.
void sup_walk_words(sup_walk *w, void *words, size_t size);
#define SUP_WALK(w, field) sup_walk_words(w, &(field), sizeof(field))

void sup_walk_bool(sup_walk *w, bool *value);

// An enum whose values run from 0 to `last`.
void sup_walk_choice(sup_walk *w, void *value, uint32_t last);

// `count` items of `size` bytes, of numbers no wider than 4. What is read lies in the file.
const void *sup_walk_array(sup_walk *w, const void *data, uint64_t count, size_t size);
void sup_walk_floats(sup_walk *w, sup_array *array, uint32_t count, size_t width);
const char *sup_walk_text(sup_walk *w, const char *text);

// Gives a copy of the items, or zeroed ones to read into, for the caller to walk. Null for null.
void *sup_walk_items(sup_walk *w, const void *items, uint32_t count, size_t size);

// A loop over those that also points the field at them.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its second argument
#define SUP_WALK_EACH(type, item, w, field, count)                                                 \
    for (type *item = sup_walk_items(w, field, count, sizeof(type)),                               \
              *item##_end = ((field) = item) ? item + (count) : NULL;                              \
         item != item##_end; item++)
// NOLINTEND(bugprone-macro-parentheses)

// A handle's id or an asset's address, which may be 0. Returns its record's, or zeros.
sup_entry sup_walk_id(sup_walk *w, sup_record_kind kind, uint64_t *id);

#endif
