// Meshes: the stage's own, and the parts of one that a simulated body shares with them.
#ifndef IO_OUTPUT_GLB_MESHES_H
#define IO_OUTPUT_GLB_MESHES_H

#include "io/output/glb/document.h"
#include "io/output/glb/layout.h"

// Returns a JSON list of the morph targets of a block's vertices, or null for none.
typedef json_t *io_glb_target_maker(io_glb *glb, const io_glb_block *block, const void *user);

// A mesh's faces, UVs and colours, in a shape of the caller's.
typedef struct io_glb_shape {
    const char *name;
    const io_mesh *mesh;
    const float *positions;
    const float *normals;  // of unit length, or null
    const float *tangents; // likewise, each with the side of its bitangent
    bool reversed;         // its triangles are to be turned over
    bool skinned;
    io_glb_target_maker *make_targets; // may be null
    const void *user;
    json_t *target_names; // taken over; may be null
    json_t *weights;      // likewise
} io_glb_shape;

// Returns the index of the new mesh.
uint32_t io_glb_add_shape(io_glb *glb, const io_glb_shape *shape);

// The same for a mesh as it is, with its own morphs, at `weights` if it has any.
uint32_t io_glb_add_mesh(io_glb *glb, const io_mesh *mesh, bool skinned, const float *weights);

// A copy that lasts as long as `glb`, with each normal of unit length, as glTF requires.
float *io_glb_unit_normals(io_glb *glb, const float *normals, uint32_t count);

#endif
