// Reads a model for a test, keeping its warnings and its error.
#ifndef TESTS_IO_READING_H
#define TESTS_IO_READING_H

#include "io/model/model.h"
#include "support/testing.h"

typedef struct reading {
    io_model model;
    bool ok;
    sup_error error;
    char warnings[4096]; // one a line
} reading;

// There is one result, which lasts until the next call.
reading *try_reading(const char *path);

// The same, asserting that it succeeds.
reading *read_well(const char *path);

// Writes a scratch file, and returns the message of the error that reading it must give.
const char *refusal_of(const char *name, const char *text);

// All that the model shows, posed as in the file.
io_mesh whole_mesh(reading *result);

// Asserts that indices are in range, parts cover the mesh, copies match and normals are unit.
void assert_mesh_is_sound(const io_mesh *mesh);

// The volume that the triangles enclose; negative if they face inward.
double enclosed_volume(const io_mesh *mesh);

// A number within a material, by a path such as "pbrMetallicRoughness/baseColorFactor/3". NaN if
// there is none.
double material_number(const io_model *model, uint32_t material, const char *path);

// Writes a scratch TGA file of one pixel.
const char *scratch_pixel(const char *name, uint8_t red, uint8_t green, uint8_t blue);

#define assert_xyz(values, x, y, z)                                                                \
    do {                                                                                           \
        assert_near((values)[0], x, 1e-5);                                                         \
        assert_near((values)[1], y, 1e-5);                                                         \
        assert_near((values)[2], z, 1e-5);                                                         \
    } while (0)

#endif
