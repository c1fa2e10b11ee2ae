#include "io/output/glb/document.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they are stored");

#define HEADER_BYTES 12
#define CHUNK_HEADER_BYTES 8
#define VECTORS_A_WRITE 1024

void io_glb_init(io_glb *glb, const io_recording *recording, const io_log *log) {
    const io_model *stage = recording->stage;
    *glb = (io_glb){.recording = recording, .log = log, .every_frame_times = IO_NONE};
    const char *generator = io_arena_print(&glb->arena, "Supple %d.%d.%d", SUP_VERSION_MAJOR,
                                           SUP_VERSION_MINOR, SUP_VERSION_PATCH);
    glb->root = json_pack("{s{ssss}}", "asset", "version", "2.0", "generator", generator);
    glb->animation = io_glb_named("bake");
    glb->particle_textures = json_object();
    // Two more for the stand-ins of io_glb_material().
    glb->materials = io_glb_new_index_table(glb, json_array_size(stage->materials) + 2);
    glb->textures = io_glb_new_index_table(glb, json_array_size(stage->textures));
    glb->samplers = io_glb_new_index_table(glb, json_array_size(stage->samplers));
    glb->images = io_glb_new_index_table(glb, stage->image_count);
}

void io_glb_free(io_glb *glb) {
    json_decref(glb->root);
    json_decref(glb->animation);
    json_decref(glb->particle_textures);
    free(glb->pieces);
    io_arena_free(&glb->arena);
}

uint32_t *io_glb_new_index_table(io_glb *glb, size_t count) {
    return memset(IO_ARENA_NEW(&glb->arena, uint32_t, count), 0xff, count * sizeof(uint32_t));
}

uint32_t io_glb_append(json_t *object, const char *list, json_t *item) {
    if (!json_object_get(object, list))
        json_object_set_new(object, list, json_array());
    json_t *items = json_object_get(object, list);
    json_array_append_new(items, item);
    return (uint32_t)json_array_size(items) - 1;
}

void io_glb_set_index(json_t *object, const char *key, uint32_t index) {
    if (index != IO_NONE)
        json_object_set_new(object, key, json_integer(index));
}

json_t *io_glb_named(const char *name) {
    json_t *object = json_object();
    if (*name)
        json_object_set_new(object, "name", json_string(name));
    return object;
}

json_t *io_glb_numbers(io_glb *glb, const float *values, size_t count) {
    json_t *numbers = json_array();
    for (size_t i = 0; i < count; i++) {
        glb->has_bad_number |= !isfinite(values[i]);
        json_array_append_new(numbers, json_real(values[i]));
    }
    return numbers;
}

// Chunks and buffer views start at multiples of four bytes.
static size_t padding(size_t size) {
    return (4 - size % 4) % 4;
}

uint32_t io_glb_add_view(io_glb *glb, io_glb_piece piece, io_glb_use use) {
    json_t *view = json_pack("{sisIsI}", "buffer", 0, "byteOffset", (json_int_t)glb->binary_size,
                             "byteLength", (json_int_t)piece.size);
    if (use != IO_GLB_OTHER)
        io_glb_set_index(view, "target", use);
    *IO_APPEND(glb->pieces, glb->piece_count) = piece;
    glb->binary_size += piece.size + padding(piece.size);
    return io_glb_append(glb->root, "bufferViews", view);
}

bool io_glb_check_room(const io_glb *glb, uint64_t more, sup_error *error) {
    return glb->binary_size + more <= IO_GLB_MAX_BYTES ||
           IO_FAIL(error, SUP_ERROR_LIMIT,
                   "the bake is too large for a GLB, which holds 4 GB at most; lower --fps or "
                   "--duration, or write a .pc2 or .mdd");
}

static void put_offsets(FILE *stream, const io_glb_offsets *offsets, size_t count) {
    float vectors[VECTORS_A_WRITE][3];
    for (size_t first = 0; first < count; first += VECTORS_A_WRITE) {
        size_t taken = count - first < VECTORS_A_WRITE ? count - first : VECTORS_A_WRITE;
        for (size_t i = 0; i < taken; i++)
            io_glb_offset(offsets, first + i, vectors[i]);
        fwrite(vectors, sizeof *vectors, taken, stream);
    }
}

static void put_chunk_header(FILE *stream, uint64_t size, const char *type) {
    fwrite(&(uint32_t){(uint32_t)size}, 4, 1, stream);
    fwrite(type, 1, 4, stream);
}

static void put_binary_chunk(const io_glb *glb, FILE *stream) {
    put_chunk_header(stream, glb->binary_size, "BIN");
    for (size_t i = 0; i < glb->piece_count && !ferror(stream); i++) {
        const io_glb_piece *piece = &glb->pieces[i];
        if (piece->data) {
            io_spill_write(glb->recording->spill, piece->data, piece->size, stream);
        } else {
            io_spill_use(glb->recording->spill, piece->size);
            put_offsets(stream, &piece->offsets, piece->size / sizeof(float[3]));
        }
        fwrite("\0\0\0", 1, padding(piece->size), stream);
    }
}

bool io_glb_write(io_glb *glb, FILE *stream, sup_error *error) {
    if (glb->has_bad_number)
        return IO_FAIL(error, SUP_ERROR_OUT_OF_RANGE,
                       "the bake holds a number that is not finite, which glTF forbids");
    if (json_object_get(glb->animation, "channels"))
        io_glb_append(glb->root, "animations", json_incref(glb->animation));
    if (glb->binary_size)
        io_glb_append(glb->root, "buffers",
                      json_pack("{sI}", "byteLength", (json_int_t)glb->binary_size));
    // Nine digits give a float back exactly, as an accessor's bounds must. A VRM's data is doubles.
    int digits = json_object_get(glb->root, "extensions") ? 17 : 9;
    char *text = io_arena_adopt(&glb->arena,
                                json_dumps(glb->root, JSON_COMPACT | JSON_REAL_PRECISION(digits)));
    if (!text)
        return IO_FAIL(error, SUP_ERROR_OUT_OF_MEMORY, "out of memory");
    size_t length = strlen(text), padded = length + padding(length);
    uint64_t rest = HEADER_BYTES + CHUNK_HEADER_BYTES * (glb->binary_size ? 2 : 1) + padded;
    if (!io_glb_check_room(glb, rest, error))
        return false;
    fputs("glTF", stream);
    fwrite((uint32_t[]){2, (uint32_t)(rest + glb->binary_size)}, 4, 2, stream);
    put_chunk_header(stream, padded, "JSON");
    fwrite(text, 1, length, stream);
    fwrite("   ", 1, padding(length), stream);
    if (glb->binary_size)
        put_binary_chunk(glb, stream);
    return true;
}
