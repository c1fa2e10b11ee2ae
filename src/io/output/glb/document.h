// A GLB in the making: its JSON tree, and a list of the pieces that its binary chunk will hold.
// The pieces point into the recording, so writing takes little memory of its own.
#ifndef IO_OUTPUT_GLB_DOCUMENT_H
#define IO_OUTPUT_GLB_DOCUMENT_H

#include "io/output/recording.h"
#include <stdio.h>

#define IO_GLB_MAX_BYTES ((uint64_t)UINT32_MAX)

// Vectors of three floats, worked out when they are needed: to - from - shift.
typedef struct io_glb_offsets {
    const float *to, *from;
    sup_dvec3 shift;
} io_glb_offsets;

typedef struct io_glb_piece {
    const void *data; // null for offsets
    io_glb_offsets offsets;
    size_t size; // bytes
} io_glb_piece;

typedef struct io_glb {
    io_arena arena;
    const io_recording *recording;
    const io_log *log;
    json_t *root;
    json_t *animation;
    io_glb_piece *pieces;
    size_t piece_count;
    uint64_t binary_size;
    bool has_bad_number; // an infinity or a NaN, which glTF forbids
    // Where the stage's things are in the file, or IO_NONE until they are used.
    uint32_t *materials, *textures, *samplers, *images;
    uint32_t every_frame_times; // an accessor, or IO_NONE likewise
    json_t *particle_textures;  // their indices, by what each shows
} io_glb;

// What a buffer view is for. The values are glTF's.
typedef enum io_glb_use {
    IO_GLB_OTHER = 0,
    IO_GLB_VERTICES = 34962,
    IO_GLB_INDICES = 34963
} io_glb_use;

// For data that grows with the number of frames.
#define IO_GLB_BULK(glb, type, count)                                                              \
    IO_SPILL_NEW((glb)->recording->spill, &(glb)->arena, type, count)

void io_glb_init(io_glb *glb, const io_recording *recording, const io_log *log);
void io_glb_free(io_glb *glb);

// `count` indices, all IO_NONE.
uint32_t *io_glb_new_index_table(io_glb *glb, size_t count);

// Takes over `item` and returns its index. glTF forbids empty lists, so the first item makes one.
uint32_t io_glb_append(json_t *object, const char *list, json_t *item);

// Sets nothing if `index` is IO_NONE.
void io_glb_set_index(json_t *object, const char *key, uint32_t index);

// An object with that name, or with none if it is "".
json_t *io_glb_named(const char *name);

json_t *io_glb_numbers(io_glb *glb, const float *values, size_t count);

// Returns the index of a new buffer view. What `piece` points to must last until it is written.
uint32_t io_glb_add_view(io_glb *glb, io_glb_piece piece, io_glb_use use);

// Fills the three floats of one of the vectors.
static inline void io_glb_offset(const io_glb_offsets *offsets, size_t index, float *xyz) {
    const float *to = offsets->to + 3 * index, *from = offsets->from + 3 * index;
    xyz[0] = (float)((double)to[0] - from[0] - offsets->shift.x);
    xyz[1] = (float)((double)to[1] - from[1] - offsets->shift.y);
    xyz[2] = (float)((double)to[2] - from[2] - offsets->shift.z);
}

// Fails if `more` bytes would take the file past the format's limit.
bool io_glb_check_room(const io_glb *glb, uint64_t more, sup_error *error);

bool io_glb_write(io_glb *glb, FILE *stream, sup_error *error);

#endif
