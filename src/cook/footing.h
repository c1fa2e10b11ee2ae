// Finds where a point stands on the triangles of a draft whose vertices are numbered.
#ifndef SUP_COOK_FOOTING_H
#define SUP_COOK_FOOTING_H

#include "cook/draft.h"
#include "core/nearest.h"

typedef struct sup_ground {
    const sup_draft *draft;
    sup_vec3 *triangle_normals;   // of unit length, or 0 for one without area
    sup_vec3 *normals;            // for each vertex, likewise
    float *areas;                 // for each vertex
    bool *on_border;              // for each vertex
    uint32_t *first_side, *sides; // that leave each vertex
    const sup_nearest *tree;      // of the triangles; null if the draft is recalled
} sup_ground;

// A point of another mesh. A triangle that faces the other way counts as up to `aversion` further.
typedef struct sup_seeker {
    sup_vec3 point, normal;
    float aversion;
} sup_seeker;

typedef struct sup_footing {
    uint32_t triangle;
    float shares[3]; // barycentric
    float cost;      // the distance, with any aversion; infinite if the triangle has no area
} sup_footing;

// False if memory runs out.
bool sup_ground_make(sup_ground *ground, const sup_draft *draft, sup_pool *pool);

sup_footing sup_footing_on(const sup_ground *ground, const sup_seeker *seeker, uint32_t triangle);

// The best anywhere.
sup_footing sup_footing_find(const sup_ground *ground, const sup_seeker *seeker);

// The best that steps downhill from a triangle reach. It never jumps to another layer.
sup_footing sup_footing_walk(const sup_ground *ground, const sup_seeker *seeker, uint32_t triangle);

#endif
