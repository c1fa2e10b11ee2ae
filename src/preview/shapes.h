// Meshes for things that have none: colliders, lines and bones.
#ifndef PREVIEW_SHAPES_H
#define PREVIEW_SHAPES_H

#include "preview/vector.h"

// A solid is a ball cut into eighths, which are moved apart. Each has this many steps a side.
#define PV_SOLID_STEPS 12
#define PV_SOLID_VERTICES (8 * (PV_SOLID_STEPS + 1) * (PV_SOLID_STEPS + 1))
#define PV_SOLID_TRIANGLES (8 * (PV_SOLID_STEPS + 1) * (2 * PV_SOLID_STEPS + 1) + 4)

#define PV_ROD_SIDES 6
#define PV_ROD_VERTICES (2 * PV_ROD_SIDES + 2)
#define PV_ROD_TRIANGLES (4 * PV_ROD_SIDES)

#define PV_PILL_SIDES 12
#define PV_PILL_RINGS 8
#define PV_PILL_VERTICES (PV_PILL_SIDES * PV_PILL_RINGS)
#define PV_PILL_TRIANGLES (2 * PV_PILL_SIDES * (PV_PILL_RINGS - 1))

// Room for a shape: 3 floats a vertex each.
typedef struct pv_vertices {
    float *positions, *normals;
} pv_vertices;

// The same for every capsule and box.
void pv_solid_triangles(uint32_t *triangles);

// The hull of two balls, which may be one and the same.
void pv_make_capsule(pv_vertices out, pv_vec from, float from_radius, pv_vec to, float to_radius);

// `half_sides` reach from the centre to three faces. The radius of the edges is `rounding` times
// the shortest of them.
void pv_make_box(pv_vertices out, pv_vec center, const pv_vec half_sides[3], float rounding);

// A rod stands for one segment of a line. Its vertices alternate between `from` and `to`.
void pv_rod_triangles(uint32_t *triangles, uint32_t first_vertex);
void pv_make_rod(pv_vertices out, pv_vec from, pv_vec to, float radius);

// A pill is a capsule light enough to draw by the thousand. Its ends may be one and the same.
void pv_pill_triangles(uint32_t *triangles, uint32_t first_vertex);
void pv_make_pill(pv_vertices out, pv_vec from, pv_vec to, float radius);

#endif
