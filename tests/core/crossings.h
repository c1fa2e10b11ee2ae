// Counts the edges that pass through faces, by trying each against each.
#ifndef TESTS_CORE_CROSSINGS_H
#define TESTS_CORE_CROSSINGS_H

#include "meshes.h"

// A mesh of faces or lines, with its vertices somewhere else.
typedef struct placed_mesh {
    const sup_mesh *mesh;
    const sup_vec3 *points;
} placed_mesh;

// Of all the meshes through themselves and each other. An edge counts once for each face beside it.
uint32_t count_crossings(const placed_mesh *meshes, uint32_t count);

// Of the first's edges through the second's faces.
uint32_t count_piercings(placed_mesh edges, placed_mesh faces);

#endif
