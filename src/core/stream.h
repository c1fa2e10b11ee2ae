// Carries state to a snapshot or from it. Each kind of object has one function that lists its
// state, and serves for measuring, saving and loading alike.
#ifndef SUP_CORE_STREAM_H
#define SUP_CORE_STREAM_H

#include "core/driver.h"

// With neither `from` nor `to`, it measures.
typedef struct sup_stream {
    const char *from;
    char *to;
    size_t at;
    bool keeps_settings;    // while loading
    bool compares, differs; // while the first is set, loading sets the second if it changes a byte
    // Digests of what is not carried, which must match before anything is loaded.
    uint64_t build, bindings;
} sup_stream;

void sup_stream_bytes(sup_stream *s, void *data, size_t size);

// The same for a setting. Returns true if it keeps one that differs from the snapshot's.
bool sup_stream_setting(sup_stream *s, void *data, size_t size);

// A count that decides what follows. Returns the snapshot's.
uint32_t sup_stream_count(sup_stream *s, uint32_t count);

// Adds to `build`: something that never changes, such as the length of an array.
void sup_stream_fixed(sup_stream *s, uint64_t word);

// State that only suits the keys or maps with that digest, which goes into `bindings`. If the
// snapshot's are others, this passes over it and returns 0. Else give the result to the second.
size_t sup_stream_begin_bound(sup_stream *s, uint64_t digest);
void sup_stream_end_bound(sup_stream *s, size_t start);

// The live parameters. Returns true if it keeps any that differ, and marks those as changed.
bool sup_stream_params(sup_stream *s, sup_driven *driven);

#define STREAM(s, field) sup_stream_bytes(s, &(field), sizeof(field))
#define STREAM_ARRAY(s, array, count) sup_stream_bytes(s, array, (size_t)(count) * sizeof *(array))

// The fields of a struct from one through another, none of which is a pointer.
#define STREAM_FIELDS(s, first, last)                                                              \
    sup_stream_bytes(s, &(first), (size_t)((char *)&(last) - (char *)&(first)) + sizeof(last))

#endif
