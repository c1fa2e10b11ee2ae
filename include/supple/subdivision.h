// Splits the faces of a mesh that is too coarse to drape, without changing its shape.
#ifndef SUPPLE_SUBDIVISION_H
#define SUPPLE_SUBDIVISION_H

#include "mesh.h"

#define SUP_MAX_SUBDIVISIONS 10U

// A finer mesh, and where its vertices and faces lie in the coarse one. Immutable.
typedef struct sup_subdivision sup_subdivision;

// Halves every edge `times` times; 0 copies the mesh. Each time, a segment becomes 2 segments, a
// triangle 4 triangles, and a convex quad 4 quads. Other faces are triangulated first.
// The coarse vertices keep their indices and the added ones follow. Coincident edges get vertices
// with the same bits, so seams stay shut. A result past the limits of a mesh is refused before
// room is taken for it. Keeps no pointer into `mesh`. `allocator` may be null.
SUP_API sup_status sup_subdivision_create(const sup_mesh *mesh, uint32_t times,
                                          const sup_allocator *allocator,
                                          sup_subdivision **subdivision, sup_error *error);

// Null is allowed.
SUP_API void sup_subdivision_destroy(sup_subdivision *subdivision);

// The fine mesh, to cook or to draw. Its arrays are tightly packed, and last as long as
// `subdivision`. It has `face_sizes`, and normals if the coarse mesh did.
SUP_API sup_status sup_subdivision_get_mesh(const sup_subdivision *subdivision, sup_mesh *mesh,
                                            sup_error *error);

// Carries UVs, colours, weights or the positions of another shape over: reads `components` floats
// for each coarse vertex, and writes as many for each fine one.
SUP_API sup_status sup_subdivision_interpolate(const sup_subdivision *subdivision, sup_array coarse,
                                               uint32_t components, sup_buffer fine,
                                               sup_error *error);

// The coarse vertices that a fine one lies between.
typedef struct sup_vertex_blend {
    uint32_t count; // 1 for a coarse vertex itself, 2 on an edge, 3 or 4 within a face
    uint32_t vertices[4];
    float weights[4]; // above 0, and their sum is exactly 1
} sup_vertex_blend;

// For data that cannot be averaged, such as the indices of joints.
SUP_API sup_status sup_subdivision_get_blend(const sup_subdivision *subdivision, uint32_t vertex,
                                             sup_vertex_blend *blend, sup_error *error);

// Writes, for each fine face, the coarse face that it is part of. They never fall, so a run of
// faces with one material is still a run.
SUP_API sup_status sup_subdivision_get_coarse_faces(const sup_subdivision *subdivision,
                                                    uint32_t *faces, sup_error *error);

#endif
