// Where a hull on its way meets a collider of any shape.
#ifndef SUP_SOFT_PIECES_OBSTACLES_H
#define SUP_SOFT_PIECES_OBSTACLES_H

#include "collide/contact.h"

enum { SUP_MAX_PATCHES = 8, SUP_PATCH_ROOM = 24 };

// A collider during a part of the latest step, in the frame at `origin`.
typedef struct sup_obstacle {
    const sup_live_collider *collider;
    sup_dvec3 origin;
    sup_placement at;            // at the start of that part
    sup_vec3 pivot, slide, turn; // during it
    sup_mesh_motion mesh;
    float from, share; // of the step
} sup_obstacle;

typedef struct sup_passage {
    sup_convex hull; // at the start
    sup_vec3 travel;
    float spare; // m by which its points may stray from that
} sup_passage;

// Points that share a normal, which is toward the hull. When done there are up to four of them.
typedef struct sup_patch {
    sup_vec3 normal;
    uint32_t count;
    float outlook; // the least gap at the end of the passage
    sup_vec3 on_hull[SUP_PATCH_ROOM];
    float gaps[SUP_PATCH_ROOM];
    sup_vec3 carried[SUP_PATCH_ROOM]; // the collider's travel
} sup_patch;

typedef struct sup_patches {
    uint32_t count;
    sup_patch each[SUP_MAX_PATCHES];
} sup_patches;

// The travel of a point that is fixed to it.
static inline sup_vec3 obstacle_carry(const sup_obstacle *obstacle, sup_vec3 point) {
    return v3_add(obstacle->slide, v3_cross(obstacle->turn, v3_sub(point, obstacle->pivot)));
}

static inline float patch_gap(const sup_patch *patch) {
    float least = INFINITY;
    for (uint32_t i = 0; i < patch->count; i++)
        least = min_f(patch->gaps[i], least);
    return least;
}

// obstacles.c

sup_obstacle sup_obstacle_at(const sup_live_collider *collider, sup_dvec3 origin, double from,
                             double share);

// Standing still at one of its own placements.
sup_obstacle sup_obstacle_still(const sup_live_collider *collider, sup_dvec3 origin,
                                const sup_placement *at);

// Of its shape and place, or 0 if it moves in this step.
uint64_t sup_obstacle_stamp(const sup_obstacle *obstacle);

void sup_obstacle_meet(const sup_obstacle *obstacle, const sup_passage *passage,
                       sup_patches *found);

// triangles.c

void sup_triangles_meet(const sup_obstacle *obstacle, const sup_passage *passage,
                        sup_patches *found);

// patches.c

// Takes a point if the passage may close its gap. Past the room, the shallowest patch gives way.
void sup_patches_add(sup_patches *all, const sup_passage *passage, sup_vec3 normal,
                     sup_vec3 on_hull, float gap, sup_vec3 carried);

void sup_patches_finish(sup_patches *all, const sup_passage *passage);

// Of two shapes that stand still.
void sup_patch_of(const sup_manifold *met, sup_patch *patch);

// Down to four points: the deepest, the most loaded, and the farthest from those. Spoils `loads`.
void sup_patch_keep_loaded(sup_patch *patch, float *loads);

#endif
