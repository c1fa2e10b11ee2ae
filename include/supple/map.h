// Maps give each vertex of a mesh a weight from 0 to 1.
#ifndef SUPPLE_MAP_H
#define SUPPLE_MAP_H

#include "transform.h"

#define SUP_MAX_MAP_NESTING 16

typedef enum sup_map_kind {
    SUP_MAP_VALUES = 0, // `values`, clamped: paint, a colour channel, a skin weight
    SUP_MAP_VERTICES,   // 1 on `vertices`
    SUP_MAP_BOX,        // 1 from corner `from` to corner `to`
    SUP_MAP_SPHERE,     // 1 within `radius` of `from`
    SUP_MAP_GRADIENT,   // 0 at `from`, rising to 1 at `to`
    SUP_MAP_DEPTH,      // `curve` over distance along the mesh: 0 at a pin, 1 at the farthest
    SUP_MAP_MULTIPLY,   // the product of `maps`
    SUP_MAP_MAX         // the largest of `maps`
} sup_map_kind;

// Read during the call that takes it, and not kept. Places are in the mesh's own space.
// Coincident vertices are simulated as one, which takes the largest of their weights.
typedef struct sup_map {
    sup_map_kind kind;
    bool invert;      // 1 - weight
    uint32_t count;   // of whichever array this kind reads
    sup_array values; // one float for each vertex
    const uint32_t *vertices;
    const float *curve;         // pairs of depth and weight, by rising depth
    const struct sup_map *maps; // nested up to SUP_MAX_MAP_NESTING deep
    sup_vec3 from, to;
    float radius;
    uint32_t reserved[7]; // zeros
} sup_map;

#endif
