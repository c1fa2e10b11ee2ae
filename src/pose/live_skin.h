// A mesh that follows the nodes of a world.
#ifndef SUP_POSE_LIVE_SKIN_H
#define SUP_POSE_LIVE_SKIN_H

#include "pose/pose.h"
#include <supple/skin.h>

typedef struct sup_live_skin {
    sup_pool pool;
    uint32_t users;
    sup_skinned_mesh mesh;
    sup_morph *morphs;
    sup_pose_node *node, **joints;
    uint32_t joint_count;
    sup_matrix *inverse_binds, *matrices;
    sup_vec3 *positions; // in the node's space
    uint64_t version;    // grows when those change
    uint64_t jumped_at;  // the first version after a joint last teleported without the node
} sup_live_skin;

extern const sup_def_table sup_skin_table;

// Fills a skin whose pool is set. Release it whether or not that works.
sup_status sup_live_skin_build(sup_live_skin *skin, const sup_skin_def *def, const sup_pose *pose,
                               sup_error *error);

void sup_live_skin_release(sup_live_skin *skin);

// Poses it as the nodes now stand. That costs little if they have not moved it.
void sup_live_skin_follow(sup_live_skin *skin);

void sup_live_skin_notice_teleport(sup_live_skin *skin);

sup_status sup_live_skin_find(const sup_registry *skins, sup_skin handle, sup_live_skin **skin,
                              sup_error *error);

#endif
