// The data layout that kernels share, whatever their width.
#ifndef SUP_CORE_LANES_H
#define SUP_CORE_LANES_H

#include <supple/transform.h>

// Work is stored in groups of this many. A narrower kernel takes several turns over each group.
enum { SUP_LANES = 16 };

#define SUP_NONE UINT32_MAX

// One vertex. Loading these whole and transposing beats gathers from separate arrays.
typedef struct sup_float4 {
    float x, y, z, w;
} sup_float4;

typedef uint32_t sup_indices[SUP_LANES];
typedef float sup_floats[SUP_LANES];

static inline sup_vec3 xyz(sup_float4 a) {
    return (sup_vec3){a.x, a.y, a.z};
}

static inline sup_float4 with_w(sup_vec3 a, float w) {
    return (sup_float4){a.x, a.y, a.z, w};
}

// Kernels keep a sum for each lane, so that its rounding does not depend on their width.
static inline double lanes_total(const sup_floats sums) {
    double total = 0;
    for (int lane = 0; lane < SUP_LANES; lane++)
        total += sums[lane];
    return total;
}

#endif
