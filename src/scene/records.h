// The kinds of record, and their fields in the order of the file.
#ifndef SUP_SCENE_RECORDS_H
#define SUP_SCENE_RECORDS_H

#include "scene/values.h"

typedef union sup_record {
    uint32_t size;
    sup_world_def world;
    sup_soft_asset_def soft_asset;
    sup_chain_asset_def chain_asset;
    sup_node_def node;
    sup_clip_def clip;
    sup_skin_def skin;
    sup_collider_def collider;
    sup_soft_body_def soft_body;
    sup_connector_def connector;
    sup_chain_def chain;
    sup_jiggle_def jiggle;
    sup_deformer_def deformer;
    sup_emitter_def emitter;
    sup_path_def path;
    sup_spawned_record spawned;
    sup_scene_texture texture;
    sup_scene_material material;
    sup_scene_mesh mesh;
    sup_scene_skin scene_skin;
    sup_scene_node scene_node;
    sup_scene_object object;
    sup_scene_view view;
} sup_record;

// Such as "soft body".
const char *sup_record_name(sup_record_kind kind);

// Gives it its size, and a def its defaults.
void sup_record_init(sup_record_kind kind, sup_record *record);

// Copies one from a program built for this or an earlier version.
sup_status sup_record_widen(sup_record_kind kind, const void *given, sup_record *record,
                            sup_error *error);

// Also fills `w->own`. `id` is that of the node, emitter or object that the record is about, for
// the kinds that have one: it is written or read.
void sup_walk_record(sup_walk *w, sup_record_kind kind, sup_record *record, uint64_t *id);

static inline bool record_is_of_stage(sup_record_kind kind) {
    return kind >= SUP_RECORD_SCENE_TEXTURE;
}

void sup_walk_emitter(sup_walk *w, sup_emitter_def *def);
void sup_walk_events(sup_walk *w, sup_emitter_def *def);
void sup_walk_stage(sup_walk *w, sup_record_kind kind, sup_record *record, uint64_t *id);

#endif
