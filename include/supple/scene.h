// A cooked scene: the .sup file that `supple cook` writes. It holds the defs of a scene's objects,
// the nodes and clips that move them, and the meshes that show them.
//
// scene_instance.h plays one in a world. docs/cooked.md has the format.
#ifndef SUPPLE_SCENE_H
#define SUPPLE_SCENE_H

#include "chain_asset.h"
#include "deformer.h"
#include "particles.h"
#include "skin.h"
#include "world.h"

#define SUP_SCENE_FORMAT 1U     // the latest that this version reads, and the one that it writes
#define SUP_NO_INDEX UINT32_MAX // of a node, a mesh or the like that is not there
#define SUP_SCENE_UV_SETS 4
#define SUP_MAX_PREROLL_STEPS 1000000U

// Immutable: any number of instances, worlds and threads share it.
typedef struct sup_scene sup_scene;

// Keeps no pointer into `bytes`, which may have any alignment. A file that is cut short or damaged
// fails with SUP_ERROR_BAD_DATA, and one of a later format with SUP_ERROR_UNSUPPORTED. The memory
// taken is in proportion to `size`, whatever the file says. `allocator` may be null.
SUP_API sup_status sup_scene_load(const void *bytes, size_t size, const sup_allocator *allocator,
                                  sup_scene **scene, sup_error *error);

// Destroy its instances, or their worlds, first. Null is allowed.
SUP_API void sup_scene_destroy(sup_scene *scene);

// Sets the gravity, wind, seed, step rate and bindings of a def from sup_world_def_default(). The
// bindings are the scene's own.
SUP_API sup_status sup_scene_get_world_def(const sup_scene *scene, sup_world_def *def,
                                           sup_error *error);

// The structs below belong to the scene, with all that they point to, and last as long as it does.
// Later versions may add fields at their ends. Names are UTF-8 and never null. An array that may be
// missing is null then, and every index has been checked.

// What it is seen against.
typedef enum sup_backdrop {
    SUP_BACKDROP_AUTO = 0,
    SUP_BACKDROP_STUDIO,
    SUP_BACKDROP_DARK,
    SUP_BACKDROP_COLOR
} sup_backdrop;

// How the artist meant it to be watched.
typedef struct sup_scene_view {
    uint32_t size;
    uint32_t preroll_steps; // to run before it is first shown
    double duration;        // s from then on
    double fps;             // of a bake
    bool loops;             // a bake's last frame meets its first
    bool has_position, has_target;
    sup_vec3 position, target; // of the camera
    float fov;                 // vertical, in degrees; 0 if none was chosen
    uint32_t follow;           // a node that the camera travels with
    sup_backdrop backdrop;
    sup_vec3 backdrop_color; // linear
    uint32_t reserved;
} sup_scene_view;

typedef struct sup_scene_node {
    uint32_t size;
    uint32_t parent; // an earlier node
    const char *name;
    sup_transform transform; // in the parent's space, before any clip
    // Drawn here unless it is `hidden`, or an object has this node and a mesh of its own.
    uint32_t mesh;
    uint32_t skin; // that poses it. Its morph weights are the node's
    bool hidden;
    bool has_chosen_color; // so even a white or grey material is meant
    uint8_t reserved[6];
} sup_scene_node;

// A run of a mesh's faces, of their triangles and of its line segments, that has one material.
typedef struct sup_scene_part {
    uint32_t material;
    uint32_t first_face, face_count;
    uint32_t first_triangle, triangle_count;
    uint32_t first_line, line_count;
    uint32_t reserved;
} sup_scene_part;

typedef struct sup_scene_morph {
    const char *name;
    const float *positions, *normals; // offsets, 3 floats a vertex; either may be missing
} sup_scene_morph;

// As in glTF. All but the positions may be missing.
typedef struct sup_scene_mesh {
    uint32_t size;
    uint32_t vertex_count;
    const char *name;
    const float *positions, *normals;    // 3 floats a vertex
    const float *tangents, *colors;      // 4. Colours are linear
    const float *uvs[SUP_SCENE_UV_SETS]; // 2. v counts from the top
    uint32_t triangle_count, line_count;
    const uint32_t *triangles, *lines; // 3 and 2 vertices each
    uint32_t part_count, morph_count;
    const sup_scene_part *parts;
    const sup_scene_morph *morphs;
    uint32_t influences;    // joints a vertex: 0, or a multiple of 4
    uint32_t face_count;    // of the polygons that the triangles were cut from
    const uint16_t *joints; // among those of the skin of the node that shows it
    const float *weights;
    const uint32_t *face_sizes, *corners;
    // The first `source_count` vertices are those of the artist's file. Each of the rest is a copy
    // of one of them, with another UV or normal.
    uint32_t source_count;
    uint32_t reserved;
    const uint32_t *copied_from;
} sup_scene_mesh;

typedef struct sup_scene_skin {
    uint32_t size;
    uint32_t joint_count;
    const char *name;
    const uint32_t *joints; // nodes
    const sup_matrix *inverse_binds;
} sup_scene_skin;

typedef enum sup_wrap { SUP_WRAP_REPEAT = 0, SUP_WRAP_CLAMP, SUP_WRAP_MIRROR } sup_wrap;

typedef struct sup_scene_texture {
    uint32_t size;
    uint32_t uv_set;
    const char *file; // a PNG, JPEG or WebP in the folder of the .sup; it has no slash
    sup_wrap wrap_u, wrap_v;
    float offset[2], scale[2], rotation; // of the UVs, as in KHR_texture_transform; radians
    bool nearest;                        // its texels are not blended
    uint8_t reserved[3];
} sup_scene_texture;

typedef enum sup_alpha_mode {
    SUP_ALPHA_OPAQUE = 0,
    SUP_ALPHA_MASK,
    SUP_ALPHA_BLEND
} sup_alpha_mode;

// glTF's metallic and roughness model. Colours are linear.
typedef struct sup_scene_material {
    uint32_t size;
    sup_alpha_mode alpha_mode;
    const char *name;
    float color[4];
    sup_vec3 emission;
    float metallic, roughness, alpha_cutoff;
    uint32_t color_texture, emission_texture, metallic_roughness_texture, normal_texture;
    bool double_sided, unlit;
    uint8_t reserved[6];
} sup_scene_material;

typedef enum sup_object_kind {
    SUP_OBJECT_SOFT_BODY = 0,
    SUP_OBJECT_JIGGLE,
    SUP_OBJECT_DEFORMER,
    SUP_OBJECT_CHAIN,
    SUP_OBJECT_EMITTER,
    SUP_OBJECT_COLLIDER,
    SUP_OBJECT_CONNECTOR
} sup_object_kind;

// What the particles in one of an emitter's states are drawn with.
typedef struct sup_scene_look {
    const char *name; // "" for the emitter's own
    uint32_t texture; // without one, they take the `sprite` of sup_emitter_get_render()
    uint32_t mesh;    // for SUP_AS_MESH
} sup_scene_look;

typedef struct sup_scene_object {
    uint32_t size;
    sup_object_kind kind;
    const char *name; // a part of a preset is "EMITTER/PART"
    uint32_t node;    // for a chain, that of the model that it is part of
    // Of a soft body, a jiggle or a deformer: reading it gives these vertices, in the world.
    uint32_t mesh;
    // Of clones or a rigid body: drawn in its place, at each of sup_soft_body_read_transforms().
    uint32_t piece_mesh;
    sup_body_mode mode;         // of a soft body
    sup_deformer_method method; // of a deformer
    uint32_t joint_count;
    const uint32_t *joints; // nodes: those that a chain swings, or a deformer's targets
    uint32_t look_count;    // one for each of an emitter's states
    bool shown;             // it is a collider that no mesh stands for
    bool planar;            // it is an emitter that spreads in the XY plane
    bool posed;             // it is a deformer whose mesh a bake first poses by its skin or morphs
    uint8_t reserved;
    const sup_scene_look *looks;
} sup_scene_object;

SUP_API const sup_scene_view *sup_scene_get_view(const sup_scene *scene);

// Each is null past the last.
SUP_API const sup_scene_node *sup_scene_node_at(const sup_scene *scene, uint32_t index);
SUP_API const sup_scene_mesh *sup_scene_mesh_at(const sup_scene *scene, uint32_t index);
SUP_API const sup_scene_skin *sup_scene_skin_at(const sup_scene *scene, uint32_t index);
SUP_API const sup_scene_texture *sup_scene_texture_at(const sup_scene *scene, uint32_t index);
SUP_API const sup_scene_material *sup_scene_material_at(const sup_scene *scene, uint32_t index);
SUP_API const sup_scene_object *sup_scene_object_at(const sup_scene *scene, uint32_t index);

// The index of the first with that name, or SUP_NO_INDEX.
SUP_API uint32_t sup_scene_find_node(const sup_scene *scene, const char *name);
SUP_API uint32_t sup_scene_find_object(const sup_scene *scene, const char *name);

// How many soft assets it laid out anew, since the file's cache was of another version. That takes
// longer and gives what a fresh cook would.
SUP_API uint32_t sup_scene_recooked_count(const sup_scene *scene);

#endif
