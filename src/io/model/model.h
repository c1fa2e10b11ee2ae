// A model in memory, whatever file it came from. A scene is one too: its stage, into which the
// models that it names are merged.
#ifndef IO_MODEL_MODEL_H
#define IO_MODEL_MODEL_H

#include "io/model/springs.h"
#include "io/support/memory.h"
#include <jansson.h>
#include <supple/supple.h>

#define IO_NONE UINT32_MAX // an index of nothing
#define IO_MAX_UV_SETS 4
#define IO_MAX_ATTRIBUTES 32

// Names are never null, and are valid UTF-8; an unnamed thing has "".

// An image file's bytes, not decoded.
typedef struct io_image {
    const char *name;
    const char *mime_type;
    const uint8_t *data;
    size_t size;
} io_image;

typedef struct io_attribute {
    const char *name; // as in glTF, such as "_WEIGHT"
    uint32_t components;
    float *values;
} io_attribute;

typedef struct io_morph {
    const char *name;
    float *positions; // offsets, or null
    float *normals;   // offsets, or null
} io_morph;

// A run of faces, of the triangles made from them, and of line segments.
typedef struct io_part {
    const char *object; // OBJ's `o`, or the mesh that it came from
    const char *group;  // OBJ's `g` names, with spaces between
    uint32_t material;  // or IO_NONE
    uint32_t first_face, face_count;
    uint32_t first_triangle, triangle_count;
    uint32_t first_line, line_count;
} io_part;

// The first `source_count` vertices are the file's own, in its order and number. Copies follow
// them where one needs a second UV or normal, as in OBJ.
typedef struct io_mesh {
    const char *name;
    uint32_t vertex_count, source_count;
    uint32_t *copied_from;      // the source of each vertex past `source_count`
    float *positions;           // 3 a vertex
    float *normals;             // 3, unit length; null if the file has none
    float *tangents;            // 4, as in glTF, or null; w is 0 where a vertex has none
    float *uvs[IO_MAX_UV_SETS]; // 2, or null; v counts from the top, as in glTF
    float *colors;              // 4, linear, or null
    uint32_t influences;        // joints a vertex: 0, or a multiple of 4
    uint16_t *joints;           // indices into the skin of the node that shows the mesh
    float *weights;
    io_attribute *attributes;
    uint32_t attribute_count;
    io_morph *morphs;
    uint32_t morph_count;
    uint32_t face_count;
    uint32_t *face_sizes;
    uint32_t *corners; // each face's vertices in turn
    uint32_t triangle_count;
    uint32_t *triangles; // 3 vertices each, from io_mesh_triangulate()
    uint32_t line_count;
    uint32_t *lines; // 2 vertices each
    io_part *parts;
    uint32_t part_count;
    // Null unless it is subdivided, and the added vertices count as sources too.
    const struct io_mesh *coarse;
    sup_vertex_blend *blends; // where each vertex lies among those of `coarse`
} io_mesh;

typedef struct io_skin {
    const char *name;
    uint32_t joint_count;
    uint32_t *joints; // nodes
    sup_matrix *inverse_binds;
} io_skin;

// What a VRM adds to glTF. Its indices are those of its file, where a node's is its `source_index`.
typedef struct io_avatar {
    json_t *extensions;      // the file's VRM and VRMC_* ones, by name
    json_t *node_extensions; // a list: likewise for each node, or JSON null
    uint32_t first_mesh, mesh_count;
    uint32_t first_material, material_count;
    uint32_t *textures, *images; // where each of the file's now is, or IO_NONE
    uint32_t texture_count, image_count;
    const io_springs *springs; // null if it lists none
    bool faces_backward;       // its front is -Z, as in VRM 0.x
    struct io_avatar *next;    // of the model
} io_avatar;

// `avatar` may be null.
static inline bool io_has_spring_bones(const io_avatar *avatar) {
    return avatar && avatar->springs && avatar->springs->joint_count > 0;
}

typedef struct io_node {
    const char *name;
    uint32_t parent;       // an earlier node, or IO_NONE
    uint32_t source_index; // its index in its file, which `#INDEX` names
    sup_transform transform;
    uint32_t mesh, skin;     // or IO_NONE
    float *morph_weights;    // one for each morph of its mesh
    bool hidden;             // its own mesh is not shown
    bool is_twin;            // it held only a twin, so lists and bakes leave it out
    bool has_chosen_color;   // a scene gave it, so even white or grey is meant
    const io_avatar *avatar; // of its file, or null
} io_node;

typedef struct io_channel {
    uint32_t node;
    sup_property property;
    sup_keys keys;
} io_channel;

typedef struct io_clip {
    const char *name;
    float duration; // s
    io_channel *channels;
    uint32_t channel_count;
} io_clip;

// A copy of a mesh that gave it a deformer's weights.
typedef struct io_twin {
    const char *name, *original;
    uint32_t node;  // the original's
    float distance; // m between the two, at most
} io_twin;

// The five lists grow by IO_APPEND; all that their items point to belongs to the arena.
typedef struct io_model {
    io_arena arena;
    io_node *nodes;
    io_mesh *meshes;
    io_skin *skins;
    io_clip *clips;
    io_image *images;
    uint32_t node_count, mesh_count, skin_count, clip_count, image_count;
    io_twin *twins; // in the arena; merging does not keep them
    uint32_t twin_count;
    io_avatar *first_avatar;
    // glTF's own arrays, so that every material extension survives a bake. Readers of other
    // formats write them too. A texture's `source` is an index into `images`.
    json_t *materials, *textures, *samplers;
} io_model;

void io_model_init(io_model *model);
void io_model_free(io_model *model);

// Appends a node with no parent, mesh or skin, at the identity, and returns its index.
uint32_t io_model_add_node(io_model *model, const char *name);

// Where a merged model's first node, mesh, skin, clip and material now are.
typedef struct io_model_offsets {
    uint32_t node, mesh, skin, clip, material;
} io_model_offsets;

// Moves all of `from` into `model`, with its roots under `parent` (or IO_NONE), and frees `from`.
io_model_offsets io_model_merge(io_model *model, io_model *from, uint32_t parent);

// Fills `triangles`, and each part's run of them, from the faces.
bool io_mesh_triangulate(io_mesh *mesh, io_arena *arena, sup_error *error);

// The mesh's faces as the core takes them, or its lines if it has none.
sup_mesh io_mesh_view(const io_mesh *mesh);

// Makes one array of a new mesh from that of another, which is not null.
typedef float *io_vertex_maker(const void *user, const float *values, size_t width,
                               io_arena *arena);

// Gives `to` all that `from` has for each vertex, but for its skin and morphs.
void io_mesh_derive_vertices(io_mesh *to, const io_mesh *from, io_vertex_maker *make,
                             const void *user, io_arena *arena);

// What cooking finds in that view.
bool io_mesh_inspect(const io_mesh *mesh, sup_soft_asset_info *info, sup_error *error);

// The file's own vertex that this one is, or is a copy of.
static inline uint32_t io_mesh_source(const io_mesh *mesh, uint32_t vertex) {
    return vertex < mesh->source_count ? vertex : mesh->copied_from[vertex - mesh->source_count];
}

static inline uint32_t io_model_morph_count(const io_model *model, uint32_t node) {
    uint32_t mesh = model->nodes[node].mesh;
    return mesh == IO_NONE ? 0 : model->meshes[mesh].morph_count;
}

// The length of `corners`.
size_t io_mesh_corner_count(const io_mesh *mesh);

// Where each face starts in `corners`, and then where the last ends. Release with free().
size_t *io_mesh_face_starts(const io_mesh *mesh);

// Vertex colours that change nothing.
float *io_white_colors(io_arena *arena, size_t vertex_count);

// Bounds of the vertices that a face or line uses; zeros if there are none.
void io_mesh_bounds(const io_mesh *mesh, sup_vec3 *low, sup_vec3 *high);

#endif
