// Turns a map into a weight for each point of an object.
#ifndef SUP_CORE_MAPS_H
#define SUP_CORE_MAPS_H

#include "core/memory.h"
#include <supple/map.h>

// The points that a map weighs.
typedef struct sup_map_domain {
    const char *name, *points; // for messages: "the mesh" and "vertices"
    uint32_t count;
    const void *object;
    bool (*find_place)(const void *object, uint32_t point, sup_vec3 *place); // false if it has none
    sup_status (*measure_depths)(const void *object, float *depths, sup_error *error);
    const float *depths; // in place of that, if they are known
} sup_map_domain;

// The weights are taken from `scratch`.
sup_status sup_map_weigh(const sup_map_domain *domain, const sup_map *map, sup_pool *scratch,
                         float **weights, sup_error *error);

#endif
