// What the parts of the X3D simplifier share.
#ifndef IO_ASSIMP_X3D_WRITER_H
#define IO_ASSIMP_X3D_WRITER_H

#include "io/assimp/x3d.h"
#include <expat.h>
#include <stdio.h>

typedef struct x3d_writer {
    const char *path;
    XML_Parser parser;
    FILE *out;
    io_arena arena;
    bool has_failed;
    sup_error *error;
} x3d_writer;

typedef struct x3d_numbers {
    float *values;
    size_t count;
    size_t width; // of one point, normal, UV or colour
} x3d_numbers;

typedef enum x3d_role { X3D_POINTS, X3D_UVS, X3D_NORMALS, X3D_COLORS, X3D_ROLE_COUNT } x3d_role;

typedef struct x3d_face_set {
    x3d_numbers data[X3D_ROLE_COUNT], indices[X3D_ROLE_COUNT];
    bool is_per_face[X3D_ROLE_COUNT];
    bool is_clockwise, is_smooth;
} x3d_face_set;

// Stops the parser, with the file and line before the message. Returns false.
bool x3d_fail(x3d_writer *w, const char *format, ...) IO_PRINTF(2);

// From expat's list of names and values; null if it is absent.
const char *x3d_attribute(const char **attributes, const char *name);

// Empty if the attribute is absent or at fault.
x3d_numbers x3d_read_numbers(x3d_writer *w, const char **attributes, const char *name);

// Gives each an axis of unit length, which assimp assumes, and an angle in radians.
void x3d_tidy_rotations(x3d_numbers rotations, double radians_per_unit);

// Each writes a space and then NAME="...".
void x3d_write_numbers(x3d_writer *w, const char *name, x3d_numbers numbers);
void x3d_write_text(x3d_writer *w, const char *name, const char *text);

// Writes the first of an ImageTexture's URLs that leads to a file.
void x3d_write_url(x3d_writer *w, const char *urls);

// Writes a whole Coordinate, TextureCoordinate, Normal or Color element.
void x3d_write_data(x3d_writer *w, x3d_role role, x3d_numbers data);

// Reads an IndexedFaceSet's own attributes.
x3d_face_set x3d_begin_face_set(x3d_writer *w, const char **attributes);

// Writes the rest of its start tag, and its children, with one vertex for each corner.
void x3d_write_face_set(x3d_writer *w, const x3d_face_set *set);

#endif
