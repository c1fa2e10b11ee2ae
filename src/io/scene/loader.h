// The state of a scene while it loads, and the stages of loading.
#ifndef IO_SCENE_LOADER_H
#define IO_SCENE_LOADER_H

#include "io/model/retarget.h"
#include "io/scene/scene.h"
#include "io/scene/values.h"

// A file that a `mesh` key names. Its materials are on the stage, and its nodes are not.
typedef struct scene_mesh_file {
    io_model model;
    const char *reference;   // as the scene writes it
    uint32_t first_material; // on the stage
    json_t *names;           // that pick a mesh from it; null until one is asked for
    sup_matrix *matrices;    // of its nodes
    bool is_broken;
    struct scene_mesh_file *next;
} scene_mesh_file;

// What a mesh was flattened from, which still has the skin weights. Null `model` for a shape.
typedef struct scene_mesh_origin {
    const io_model *model;
    uint32_t first_node, node_count;
    const char *name;
    double scale; // that `fit` then gave it
} scene_mesh_origin;

typedef struct scene_made_mesh {
    uint32_t index; // on the stage
    scene_mesh_origin origin;
} scene_made_mesh;

// What is known of a node of the stage.
typedef struct scene_node {
    const scene_value *entry;           // its item in `nodes`, or null
    const scene_value *model;           // the key that names the model below it, or null
    uint32_t first_clip, clip_count;    // that model's
    io_rig rig;                         // likewise
    uint32_t *rig_nodes;                // where each of the rig's is on the stage
    uint32_t owner;                     // the node whose model it came from, or IO_NONE
    uint32_t first_child, next_sibling; // 0 for none, since a child follows its parent
    scene_mesh_origin origin;
    json_t *look;             // what its `color` and `texture` change in a material, or null
    const char *body_name;    // of the soft body that starts on it, or null
    const scene_value *mover; // the key that gives its mesh a jiggle or a deformer, or null
    const scene_value *chain; // the item of `chains` that swings it, or null
    bool lends_look;          // to clones or a heightfield, in place of a mesh of its own
    bool is_broken;           // its mesh or model had an error, so what needs that says no more
    bool is_used;             // something names it
} scene_node;

// What a loop of particles must know before any key is read. A rehearsal of loading finds it.
typedef struct scene_forecast {
    double duration;     // s of the bake
    double longest_life; // s, of a particle and all that it spawns; at most IO_MAX_LOOP_LIFE
} scene_forecast;

typedef struct scene_loader {
    scene_reader *reader;
    const scene_value *root;
    io_scene_options options;
    scene_forecast forecast; // zeroed unless the scene loops and has emitters
    io_scene *scene;
    scene_node *nodes; // one for each of the stage's
    uint32_t node_count;
    json_t *node_indices;    // by each name that a node has
    const char **node_names; // for advice; made when first needed
    bool lacks_names;        // a model failed to load, so a name that is unknown may be right
    scene_made_mesh *meshes;
    scene_mesh_file *files, *clip_files;
    uint32_t mesh_count;
    json_t *file_addresses;                 // of `files`, by their references
    json_t *mesh_indices, *texture_indices; // each by the text of its key's value
    json_t *image_indices;                  // of particles' textures, likewise
    json_t *body_indices;                   // by name; JSON null for a body that had an error
    json_t *collider_indices;               // by name, a list of all that have it
    json_t *chain_lines;                    // by name, the line of each chain
    json_t *name_counts;              // by a default name, how many have been numbered after it
    json_t *chain_asset_indices;      // by all that an asset is cooked from
    struct scene_map_target *targets; // one for each of the scene's bodies
    double clip_duration;             // s by which every clip has played once
    json_t *asset_indices;            // by a hash of all that a body's asset is cooked from
    struct scene_candidate
        *candidates; // every node, for patterns; this and the rest are made when first needed
    uint32_t candidate_count;
    bool *is_simulated; // for each node: a soft body starts on it
    const bool *const *pinned_parts;
    bool *is_chain_root; // for each node
    bool has_vrm_chain;
} scene_loader;

// For a def that has just made `id`. Returns true: the writer keeps its errors for the end.
static inline bool scene_record(const scene_loader *loader, sup_record_kind kind, const void *def,
                                uint64_t id) {
    if (loader->options.writer && loader->reader->error_count == 0)
        sup_scene_writer_add(loader->options.writer, kind, def, id, NULL);
    return true;
}

// Fills the stage from `model` and `nodes`.
void scene_read_nodes(scene_loader *loader);

// Puts the stage's nodes, their keys and their clips in the world.
void scene_create_nodes(scene_loader *loader);

// Reads a member called `position`, `rotation` or `scale`, which may have no keys.
void scene_read_fixed_property(scene_reader *reader, const scene_value *value,
                               sup_transform *transform);

void scene_read_colliders(scene_loader *loader);
void scene_read_soft_bodies(scene_loader *loader);
void scene_read_connectors(scene_loader *loader);
void scene_read_chains(scene_loader *loader);
void scene_read_jiggles(scene_loader *loader);
void scene_read_deformers(scene_loader *loader);
void scene_read_emitters(scene_loader *loader);

#endif
