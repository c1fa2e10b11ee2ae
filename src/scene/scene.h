// A loaded scene. Defs stay as the file has them, and are read again for each instance.
#ifndef SUP_SCENE_SCENE_H
#define SUP_SCENE_SCENE_H

#include "core/def.h"
#include "scene/file.h"
#include "scene/records.h"

// The records of one kind that say what to draw.
typedef struct sup_stage_list {
    uint32_t count, size;
    char *items;
} sup_stage_list;

struct sup_scene {
    sup_pool pool;
    uint8_t *bytes;     // the file up to its caches
    sup_entry *entries; // an asset's `id` is its address
    uint32_t entry_count, recooked_count;
    sup_world_def world;
    sup_stage_list stage[SUP_RECORD_KINDS - SUP_RECORD_SCENE_TEXTURE];
    uint32_t *object_entries; // for each object, the place of what it stands for
};

static inline sup_record_header record_header(const sup_scene *scene, const sup_entry *entry) {
    const uint32_t *words = (const uint32_t *)(const void *)(scene->bytes + entry->offset);
    return (sup_record_header){words[-2], words[-1]};
}

static inline uint32_t stage_count(const sup_scene *scene, sup_record_kind kind) {
    return scene->stage[kind - SUP_RECORD_SCENE_TEXTURE].count;
}

// Reads the record at `place` of a walk over the scene's bytes.
sup_status sup_scene_read(const sup_scene *scene, sup_walk *w, uint32_t place, sup_record *record,
                          uint64_t *id);

// Says which record the error is of, and returns `status`.
sup_status sup_scene_blame(const sup_scene *scene, uint32_t place, sup_status status,
                           sup_error *error);

// Checks the references between what is drawn, and from that to the defs.
sup_status sup_scene_check_stage(const sup_scene *scene, sup_error *error);

#endif
