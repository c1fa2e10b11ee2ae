// Normals for the corners of faces whose file gives none.
#ifndef IO_MODEL_CORNER_NORMALS_H
#define IO_MODEL_CORNER_NORMALS_H

#include "io/model/seams.h"

// Besides these, a face may be in a numbered group, whose faces shade as one where they meet.
#define IO_SMOOTH_NEVER 0U
#define IO_SMOOTH_BY_ANGLE UINT32_MAX // with the faces that are within 60 degrees of it

// Gives every corner a unit normal: its own if that has a length, or else one from the faces.
// `groups` has one item a face; null is IO_SMOOTH_BY_ANGLE for all.
void io_complete_corner_normals(const io_mesh *mesh, const uint32_t *groups,
                                io_corner_styles *styles);

#endif
