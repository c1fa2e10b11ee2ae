// What the renderer draws: plain views of the caller's arrays. Colours are linear.
#ifndef PREVIEW_SCENE_H
#define PREVIEW_SCENE_H

#include "preview/texture.h"

#define PV_UV_SETS 4
#define PV_MAX_PLANES 8

typedef struct pv_map {
    const pv_texture *texture; // or null
    pv_sampler sampler;
    uint32_t uv_set;
    float transform[2][3]; // its rows times (u, v, 1) give the place in the texture
} pv_map;

typedef enum pv_alpha_mode { PV_OPAQUE, PV_MASK, PV_BLEND } pv_alpha_mode;

// As in glTF, but both sides of a face are always drawn.
typedef struct pv_material {
    pv_vec color, emission;
    float roughness, metalness;
    pv_map color_map, emission_map;
    pv_map finish_map; // roughness in green, metalness in blue
    pv_alpha_mode alpha_mode;
    float alpha_cutoff;
    bool unlit;
} pv_material;

typedef struct pv_part {
    uint32_t first_triangle, triangle_count;
    const pv_material *material;
} pv_part;

// A container is drawn without the faces whose outside the camera sees, and casts no shadow.
// Its normals say which side that is.
typedef enum pv_cutaway { PV_NORMALS_IN = -1, PV_WHOLE, PV_NORMALS_OUT } pv_cutaway;

// In world space. Faces may wind either way, and those with a corner that is not finite are
// skipped.
typedef struct pv_mesh {
    uint32_t vertex_count;
    const float *positions;       // 3 a vertex
    const float *normals;         // 3, or null for flat faces
    const float *uvs[PV_UV_SETS]; // 2, or null; v counts from the top
    const float *colors;          // 4, or null
    const uint32_t *triangles;
    const pv_part *parts;
    uint32_t part_count;
    pv_cutaway cutaway;
    uint32_t layer; // 0, 1 or 2: it is drawn over those of lower layers
} pv_mesh;

// An endless floor or wall. It takes shadows, casts none, and is not seen from behind.
typedef struct pv_plane {
    pv_vec point, normal;
} pv_plane;

// Upright, with +Y at the top.
typedef struct pv_camera {
    pv_vec position, target;
    float fov; // vertical, in degrees
} pv_camera;

// The ball in which the subject lies. It sets how fine shadows are and where planes fade.
typedef struct pv_focus {
    pv_vec center;
    float radius;
} pv_focus;

typedef struct pv_scene {
    pv_camera camera;
    pv_focus focus;
    const pv_mesh *meshes;
    uint32_t mesh_count;
    pv_plane planes[PV_MAX_PLANES];
    uint32_t plane_count;
} pv_scene;

#endif
