// Finds the few tapered capsules that best hold some points in and keep others out.
#ifndef SUP_COOK_CAPSULES_COVER_H
#define SUP_COOK_CAPSULES_COVER_H

#include <supple/transform.h>

enum { SUP_MOST_COVER_CAPSULES = 8 };

// The points to hold lie within 1 of the origin, and their `outside` costs sum to 1.
typedef struct sup_cover_point {
    sup_vec3 at;
    float outside, inside; // what each unit of distance from the capsules' surface costs
} sup_cover_point;

typedef struct sup_cover_capsule {
    sup_vec3 ends[2];
    float radii[2];
} sup_cover_capsule;

typedef struct sup_cover {
    sup_cover_capsule capsules[SUP_MOST_COVER_CAPSULES];
    uint32_t count;
    float cost;
} sup_cover;

// Has up to `most` capsules, if each past the first lowers the cost by more than `least_gain`.
sup_cover sup_find_cover(const sup_cover_point *points, uint32_t count, uint32_t most,
                         float least_gain);

#endif
