// What the stages of cooking decide, as a stream of numbers: written for a cache, or read from one.
// Only choices are noted. What follows from them is worked out again, so it cannot be forged.
#ifndef SUP_COOK_NOTES_H
#define SUP_COOK_NOTES_H

#include "core/memory.h"

typedef struct sup_notes {
    const uint8_t *read, *end; // null unless they are being read
    bool is_bad;               // they do not fit the mesh

    sup_pool pool; // of `written`
    uint8_t *written;
    size_t size, room;

    uint64_t mesh_hash; // of all meshes so far
} sup_notes;

// Whether a stage is to take its choices from the notes, and check them. `notes` may be null.
static inline bool is_recalling(const sup_notes *notes) {
    return notes && notes->read;
}

// Gives false, for a stage to return.
static inline bool refuse(sup_notes *notes) {
    notes->is_bad = true;
    return false;
}

// Writes or reads `count` 32-bit numbers that lie `stride` bytes apart, or does nothing if `notes`
// is null. False if memory runs out, or if they cannot be read or one is not below `limit`.
bool sup_note_strided(sup_notes *notes, void *first, size_t stride, uint32_t count, uint32_t limit);

static inline bool sup_note(sup_notes *notes, uint32_t *values, uint32_t count, uint32_t limit) {
    return sup_note_strided(notes, values, sizeof *values, count, limit);
}

#endif
