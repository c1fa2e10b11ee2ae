// A mesh that follows the nodes of a world.
#ifndef SUP_POSE_LIVE_SKIN_H
#define SUP_POSE_LIVE_SKIN_H

#include "pose/pose.h"
#include <supple/skin.h>

// The mesh in one pose, in the space of the skin's node.
typedef struct sup_skin_shape {
    sup_matrix *matrices; // for each joint, times its inverse bind; at least one
    sup_morph *morphs;
    sup_vec3 *positions;
} sup_skin_shape;

typedef struct sup_live_skin {
    sup_pool pool;
    uint32_t users;
    bool swung; // a chain moves it in the step in hand
    sup_skinned_mesh mesh;
    sup_pose_node *node, **joints;
    uint32_t joint_count;
    sup_matrix *inverse_binds;
    sup_skin_shape at_step, at_clock;
    uint64_t version;   // grows when `at_step` changes
    uint64_t jumped_at; // the first version after a joint last teleported without the node
} sup_live_skin;

extern const sup_def_table sup_skin_table;

// Fills a skin whose pool is set. Release it whether or not that works.
sup_status sup_live_skin_build(sup_live_skin *skin, const sup_skin_def *def, const sup_pose *pose,
                               sup_error *error);

void sup_live_skin_release(sup_live_skin *skin);

// Poses it as the nodes now stand. That costs little if they have not moved it.
void sup_live_skin_follow(sup_live_skin *skin);

// Its shape as the nodes now stand, which leaves `at_step` as it is. During a step that is the
// one that it gives, and it writes nothing.
const sup_skin_shape *sup_live_skin_now(sup_live_skin *skin);

void sup_live_skin_notice_teleport(sup_live_skin *skin);

// Whether that chain moves its node or a joint, or with null any chain.
bool sup_live_skin_swings(const sup_live_skin *skin, const struct sup_live_chain *chain);

sup_status sup_live_skin_find(const sup_registry *skins, sup_skin handle, sup_live_skin **skin,
                              sup_error *error);

#endif
