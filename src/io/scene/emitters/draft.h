// The parameters of an emitter, or of one of its states, while layers of keys are laid over them: a
// preset's, then a file's, then the scene's.
#ifndef IO_SCENE_EMITTERS_DRAFT_H
#define IO_SCENE_EMITTERS_DRAFT_H

#include "io/scene/loader.h"
#include "io/scene/params.h"

typedef struct scene_draft {
    scene_loader *loader;
    sup_emitter_def def;
    scene_def params;   // of `def`
    const char **named; // the parameters and groups that a state sets; null for an emitter
    const scene_value *entry;
    uint32_t node;           // in the stage, or IO_NONE
    scene_map_target target; // the mesh that it emits from
    uint32_t image;          // these two as in io_particle_state
    const io_mesh *mesh;
} scene_draft;

// Both are in the reader's arena. A state starts as a copy of its emitter.
scene_draft *scene_new_draft(scene_loader *loader, const scene_value *entry);
scene_draft *scene_new_state_draft(const scene_draft *emitter, const scene_value *entry);

// Gives `def` its bindings, once every layer has been read.
void scene_finish_draft(scene_draft *draft);

// Notes that a state sets this parameter or group.
void scene_draft_name(scene_draft *draft, const char *name);

// Each takes the name of a row of the core's table. A null `value` changes nothing.
void scene_draft_read(scene_draft *draft, const scene_value *value, const char *name);
void scene_draft_set(scene_draft *draft, const char *name, sup_value value);
void scene_draft_switch(scene_draft *draft, const char *name, bool is_on);

bool scene_draft_has_keys(const scene_draft *draft, const char *name);

// Whether it has a rate of either kind, at any time.
bool scene_draft_has_flow(const scene_draft *draft);

// Reads each of the `keys` of `object` as the row "GROUP.KEY".
void scene_draft_read_group(scene_draft *draft, const scene_value *object, const char *group,
                            const char *const *keys);

// The row "GROUP.KEY".
const sup_param *scene_draft_row(scene_draft *draft, const char *group, const char *key);

// Reads one key of a layer.
typedef void scene_draft_reader(scene_draft *draft, const scene_value *value);

#endif
