// An item of `emitters`, from when it is named until the scene lists it.
#ifndef IO_SCENE_EMITTERS_ITEM_H
#define IO_SCENE_EMITTERS_ITEM_H

#include "io/scene/emitters/draft.h"

typedef struct scene_event {
    sup_particle_event event; // but for the handle of what it spawns
    const scene_value *value;
    uint32_t spawned; // an item, or IO_NONE
} scene_event;

typedef struct scene_emitter_item {
    const char *name;
    scene_draft *drafts[SUP_MAX_PARTICLE_STATES]; // the emitter's own, and then its states'
    uint32_t draft_count;
    bool has_events; // of its own, which replace a preset's
    bool is_spawned; // by an event of any item
    scene_event *events;
    uint32_t event_count;
    sup_emitter handle; // zeroed after an error
    bool is_ready;      // it was read without an error
} scene_emitter_item;

typedef struct scene_emitter_items {
    scene_loader *loader;
    scene_emitter_item *items;
    uint32_t count;
    json_t *indices; // by name
} scene_emitter_items;

// Reads the `states` and all the `events` of an item whose own draft is complete.
void scene_read_states(const scene_emitter_items *list, scene_emitter_item *item);

// Puts the def's times on the world's clock, and fits them to the scene's preroll and loop.
void scene_time_emitter(scene_draft *draft);

// Sets the emitter's `cycle`, `steady_count` and `steady_from`.
void scene_foresee_births(const scene_emitter_item *item, io_scene_emitter *emitter);

// Adds an item that has been made to the scene, and then each part of its preset.
void scene_list_emitter(scene_loader *loader, const scene_emitter_item *item);

// Warns of what can have no effect. Every item must have been made.
void scene_review_emitters(const scene_emitter_items *list);

// `name` if no object has it yet, or else the first of NAME_2, NAME_3 and so on that is free.
const char *scene_claim_free_name(scene_loader *loader, const char *name);

#endif
