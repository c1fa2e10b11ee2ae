// What the renderer draws: plain views of the caller's arrays. Colours are linear.
#ifndef PREVIEW_SCENE_H
#define PREVIEW_SCENE_H

#include "preview/sprite.h"
#include "preview/texture.h"

#define PV_UV_SETS 4
#define PV_MAX_PLANES 8

typedef struct pv_map {
    const pv_texture *texture; // or null
    pv_sampler sampler;
    uint32_t uv_set;
    float transform[2][3]; // its rows times (u, v, 1) give the place in the texture
} pv_map;

// What adds hides nothing, and casts no shadow.
typedef enum pv_alpha_mode { PV_OPAQUE, PV_MASK, PV_BLEND, PV_ADD } pv_alpha_mode;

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

typedef enum pv_patch_shape {
    PV_QUAD,     // a parallelogram, with corner 3 opposite corner 0
    PV_TRIANGLE, // of the first three corners
    PV_BAND      // a piece of a ribbon: corners 0 and 2 are one end, and 1 and 3 the other
} pv_patch_shape;

// A particle, or a piece of one. It is unlit, casts no shadow, and is blended in sRGB.
typedef struct pv_patch {
    pv_vec corners[4]; // in world space
    pv_vec colors[2];  // sRGB and alpha, at the two ends of a band; the others take the first
    const pv_sprite *sprite;
    uint32_t cell;
    float uvs[3][2]; // of the first three corners, within the cell
    float softness;  // m before a surface over which it fades out
    pv_patch_shape shape;
    bool adds;
} pv_patch;

typedef enum pv_backdrop_kind {
    PV_STUDIO, // pale
    PV_DUSK,
    PV_PLAIN,
    PV_CLEAR // the picture has alpha
} pv_backdrop_kind;

// The planes take their colour from it.
typedef struct pv_backdrop {
    pv_backdrop_kind kind;
    pv_vec color; // if it is plain
} pv_backdrop;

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
    const pv_patch *const *patches; // each is drawn over those before it
    uint32_t patch_count;
    pv_backdrop backdrop;
} pv_scene;

#endif
