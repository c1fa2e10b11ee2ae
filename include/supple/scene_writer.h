// Writes a cooked scene, for tools. Make the objects in a world as usual, and hand each def here
// with what it made; playing the file then repeats those calls in their order.
#ifndef SUPPLE_SCENE_WRITER_H
#define SUPPLE_SCENE_WRITER_H

#include "clip.h"
#include "path.h"
#include "scene_instance.h"

typedef struct sup_scene_writer sup_scene_writer;

// Each names the struct that it takes, and then what its `id` is, if not 0.
typedef enum sup_record_kind {
    SUP_RECORD_WORLD = 0,   // sup_world_def
    SUP_RECORD_SOFT_ASSET,  // sup_soft_asset_def; the asset's address
    SUP_RECORD_CHAIN_ASSET, // sup_chain_asset_def; likewise
    SUP_RECORD_NODE,        // sup_node_def; its handle's, as for all down to the emitter
    SUP_RECORD_CLIP,        // sup_clip_def
    SUP_RECORD_SKIN,        // sup_skin_def
    SUP_RECORD_COLLIDER,    // sup_collider_def
    SUP_RECORD_SOFT_BODY,   // sup_soft_body_def
    SUP_RECORD_CONNECTOR,   // sup_connector_def
    SUP_RECORD_CHAIN,       // sup_chain_def
    SUP_RECORD_JIGGLE,      // sup_jiggle_def
    SUP_RECORD_DEFORMER,    // sup_deformer_def
    SUP_RECORD_EMITTER,     // sup_emitter_def
    SUP_RECORD_PATH,        // sup_path_def; the node's
    SUP_RECORD_EVENTS,      // sup_emitter_def, of which only the events count; the emitter's
    SUP_RECORD_SPAWNED,     // sup_spawned_record; that of the part
    // What sup_scene_node_at() and its like will give. They count from 0 in their order, and refer
    // only to those that were added before them.
    SUP_RECORD_SCENE_TEXTURE,
    SUP_RECORD_SCENE_MATERIAL,
    SUP_RECORD_SCENE_MESH,
    SUP_RECORD_SCENE_SKIN,   // its joints may be any of the nodes that have a def
    SUP_RECORD_SCENE_NODE,   // one for each sup_node_def, in the same order
    SUP_RECORD_SCENE_OBJECT, // its handle's
    SUP_RECORD_SCENE_VIEW
} sup_record_kind;

// Names the part that sup_emitter_get_spawned() gave, so that an object can stand for it.
typedef struct sup_spawned_record {
    uint32_t size;
    uint32_t event;
    sup_emitter emitter;
} sup_spawned_record;

// `allocator` may be null.
SUP_API sup_status sup_scene_writer_create(const sup_allocator *allocator,
                                           sup_scene_writer **writer, sup_error *error);

// Null is allowed.
SUP_API void sup_scene_writer_destroy(sup_scene_writer *writer);

// Copies the struct, whose `size` must be set, with all that it points to. The handles and assets
// in it must have been added. A writer that has failed fails from then on.
SUP_API sup_status sup_scene_writer_add(sup_scene_writer *writer, sup_record_kind kind,
                                        const void *record, uint64_t id, sup_error *error);

// Gives the file, which is the writer's own and lasts until its next call.
SUP_API sup_status sup_scene_writer_finish(sup_scene_writer *writer, const void **bytes,
                                           size_t *size, sup_error *error);

#endif
