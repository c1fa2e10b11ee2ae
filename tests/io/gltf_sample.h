// Builds one glTF file at a time and reads it back. JSON is written with ' for ".
#ifndef TESTS_IO_GLTF_SAMPLE_H
#define TESTS_IO_GLTF_SAMPLE_H

#include "io/model/model.h"
#include "io/support/file.h"
#include "support/testing.h"

enum { GL_BYTE = 5120, GL_UBYTE, GL_SHORT, GL_USHORT, GL_UINT = 5125, GL_FLOAT };

// These three expand to the data and its size in bytes, or to its component type as well.
#define BYTES_OF(type, ...) (const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})
#define FLOAT_DATA(...) GL_FLOAT, BYTES_OF(float, __VA_ARGS__)
#define UBYTE_DATA(...) GL_UBYTE, BYTES_OF(uint8_t, __VA_ARGS__)

#define assert_floats(values, ...) check_floats(values, BYTES_OF(float, __VA_ARGS__))
#define assert_indices(values, ...) check_indices(values, BYTES_OF(uint32_t, __VA_ARGS__))
void check_floats(const float *values, const float *expected, size_t size);
void check_indices(const uint32_t *values, const uint32_t *expected, size_t size);

// Paths of the usual mesh's parts.
#define PRIMITIVE "meshes/0/primitives/0/"
#define ATTRIBUTES PRIMITIVE "attributes/"

// Starts again: one node shows the triangle (0, 0, 0), (1, 0, 0), (0, 1, 0), which is accessor 0.
void sample_begin(void);

// The same with indices, normals, a skin, a sparse morph, a clip, a texture and compressed UVs.
void sample_begin_with_everything(void);

json_t *sample_json(void);

// `path` is like "nodes/0/name", and what it passes through is made. A null `json` removes it.
void sample_set(const char *path, const char *json);

// Each adds to the binary chunk, and puts the index of the new view or accessor at `path`.
void sample_view(const char *path, const void *data, size_t size);
json_t *sample_accessor(const char *path, const char *type, int component_type, const void *data,
                        size_t size);

// Replaces the last view's bytes with a compressed stream, described by `json`.
void sample_compress_view(const char *extension, const char *json, const void *data, size_t size);

// A PNG of one pixel.
io_bytes sample_png(void);

// These last until the next call.
io_bytes sample_glb(void);
io_bytes sample_binary_chunk(void);

// The outcome of the latest reading.
typedef struct sample_result {
    bool ok;
    io_model model;
    sup_error error;
    char warnings[8192];
} sample_result;

// A model that reads is checked against every promise of model.h.
const sample_result *sample_read_file(const char *path);
const sample_result *sample_read_bytes(const void *data, size_t size);
const sample_result *sample_read(void);

// Reads the sample, which must give no error or warning.
const io_model *sample_model(void);

#endif
