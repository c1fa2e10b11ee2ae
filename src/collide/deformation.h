// Moves the vertices of a collider's mesh, by a skin or as the host says.
#ifndef SUP_COLLIDE_DEFORMATION_H
#define SUP_COLLIDE_DEFORMATION_H

#include "collide/trimesh.h"
#include "pose/live_skin.h"

typedef struct sup_deformation {
    sup_live_skin *skin;   // or null
    uint64_t version;      // of the skin, as last taken
    uint32_t input_count;  // vertices of the caller's mesh
    uint32_t *inputs;      // which of them each vertex follows
    sup_vec3 *set, *goal;  // by the host: at the clock, and at the end of the next update
    bool is_moving;        // those two may differ
    bool is_behind;        // the mesh's points are not yet `set`
    sup_vec3 *spare;       // takes turns with the mesh's points
    const sup_vec3 *start; // the points at the start of the latest step
    float travel;          // the most that one moved in that step
} sup_deformation;

// Takes memory, for one whose skin and input count are set. False if it runs out.
bool sup_deformation_start(sup_deformation *deformation, const sup_trimesh *mesh, sup_pool *pool);

sup_status sup_deformation_aim(sup_deformation *deformation, const sup_trimesh *mesh,
                               sup_array positions, sup_error *error);

// Moves on to a step that ends `progress` of the way through the host's update.
void sup_deformation_advance(sup_deformation *deformation, sup_trimesh *mesh, double progress,
                             bool sweeps);

// Takes the skin's shape, or the host's goal, at once.
void sup_deformation_settle(sup_deformation *deformation, sup_trimesh *mesh);

void sup_deformation_end_update(sup_deformation *deformation, const sup_trimesh *mesh);

#endif
