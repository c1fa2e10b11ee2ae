// Puts the scene's meshes into a frame.
#ifndef PLAYER_MESHES_H
#define PLAYER_MESHES_H

#include "paints.h"
#include "playback.h"

// One showing of a mesh.
typedef struct showing {
    const sup_scene_mesh *mesh;
    const paints *paints;
    paint plain;         // for parts without a material
    bool replaces_blank; // and for those with a blank one
    bool is_cut_away;
    float line_radius;
    sup_topology topology;        // of a soft body; else zeroed
    const sup_particle *particle; // that tints it, or null
    bool adds;                    // to what is behind it
} showing;

// Gives room to write its positions and normals, before mesh_finish().
vertex *mesh_begin(frame *f, const showing *s);
void mesh_finish(frame *f, const showing *s);

#define POSITIONS(vertices) ((sup_buffer){&(vertices)->position.x, sizeof(vertex)})
#define NORMALS(vertices) ((sup_buffer){&(vertices)->normal.x, sizeof(vertex)})

// These two do both.
void mesh_add_at(frame *f, const showing *s, const sup_transform *transform);

// With the node's skin and morph weights.
void mesh_add_on_node(frame *f, const showing *s, const playback *p, uint32_t node);

#endif
