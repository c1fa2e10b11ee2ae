// Makes one skinned mesh of a character's meshes, skinned and rigid, as they stand at rest.
#ifndef IO_MODEL_MERGED_SKIN_H
#define IO_MODEL_MERGED_SKIN_H

#include "io/model/model.h"

typedef struct io_skin_sources {
    const io_model *model;
    const bool *is_top;  // for each node: it counts as having no transform and no parent
    const bool *is_bone; // likewise. A rigid mesh goes with the nearest bone or top, from its node
    const uint32_t *nodes; // whose meshes to take
    uint32_t node_count;
    const bool *const *parts; // for each node: the vertices whose faces to take, or null for all
} io_skin_sources;

typedef struct io_merged_skin {
    sup_skinned_mesh mesh;
    uint32_t *triangles;
    uint32_t triangle_count, joint_count;
    uint32_t *nodes; // for each joint, as are the rest. They are those used, and all above them
    int32_t *parents;
    sup_matrix *inverse_binds;
    bool *is_flat; // scaled to nothing, so its inverse bind is only the identity
} io_merged_skin;

// The arrays are in `arena`. Fails past the core's limits.
bool io_merge_skins(const io_skin_sources *sources, io_arena *arena, io_merged_skin *merged,
                    sup_error *error);

#endif
