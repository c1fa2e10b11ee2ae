// The animated pose of a body's mesh, which its pins follow and its other vertices stay near.
#ifndef SUP_SOFT_SKINNED_H
#define SUP_SOFT_SKINNED_H

#include "pose/live_skin.h"
#include "soft/body.h"
#include "soft/detail.h"

// Holds on to the def's skin, if it has one.
sup_status sup_skinned_make(sup_live_body *body, const sup_registry *skins, sup_error *error);
void sup_skinned_release(sup_live_body *body);

// Both are null without a skin. The second is for the nodes as they now stand.
static inline const sup_skin_shape *skinned_at_step(const sup_live_body *body) {
    return body->skinned.skin ? &body->skinned.skin->at_step : NULL;
}

static inline const sup_skin_shape *skinned_now(const sup_live_body *body) {
    return body->skinned.skin ? sup_live_skin_now(body->skinned.skin) : NULL;
}

// Where a vertex belongs, in the space of the mount. `shape` may be null.
static inline sup_vec3 skinned_home(const sup_live_body *body, const sup_skin_shape *shape,
                                    uint32_t vertex) {
    if (!shape)
        return body_home(body, vertex);
    return v3_add(sup_asset_vertex_among(body->asset, vertex, shape->positions, v3(0, 0, 0)),
                  body->mass_center);
}

// Makes `shape` the one that the next step starts from.
void sup_skinned_remember(sup_live_body *body, const sup_skin_shape *shape);

// Whether the teleport in hand has moved what the body's pins follow.
bool sup_skinned_is_teleported(const sup_live_body *body);

// The joint that moves its first pin most, or null if it follows none.
const sup_pose_node *sup_skinned_joint(const sup_live_body *body);

// Fills `skinned.goals` for a move from where the body's `pose` put them, to where its mount puts
// `shape`, in the frame at `origin`.
void sup_skinned_aim(sup_live_body *body, const sup_matrix *pose, const sup_skin_shape *shape,
                     sup_dvec3 origin);

#endif
