// The keys of the built-in shapes.
#ifndef IO_SCENE_SHAPES_H
#define IO_SCENE_SHAPES_H

#include "io/model/model.h"
#include "io/scene/values.h"

#define SCENE_SHAPE_NAMES "grid", "icosphere", "box", "tube", "torus", "line"

// `kind` is an index into those names.
bool scene_read_shape(scene_reader *reader, const scene_value *value, int kind, io_arena *arena,
                      io_mesh *mesh);

// `width` whole numbers. One may stand for all of them.
void scene_read_counts(scene_reader *reader, const scene_value *value, uint32_t width,
                       uint32_t *counts);

#endif
