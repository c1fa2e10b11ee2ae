// The full mesh that an asset carries when what it simulates is a proxy.
#ifndef SUP_SOFT_DETAIL_H
#define SUP_SOFT_DETAIL_H

#include "soft/draw.h"

// A vertex of the full mesh, on a triangle of the proxy. It stands at the sum, over the corners,
// of the corner's frame applied to its `reach`.
typedef struct sup_carried {
    sup_float4 reach[3]; // w is the share of the corner's position
    uint32_t corners[3]; // the nearest first
    float shares[3];     // barycentric, of the nearest point
    sup_vec3 normal;     // at rest
} sup_carried;

// A triangle of the proxy that has an area.
typedef struct sup_carrier {
    uint32_t corners[3];
    float weights[3];  // its share of the area round each corner
    sup_vec3 duals[2]; // the gradients of the barycentric shares of corners 1 and 2
    sup_vec3 normal;
} sup_carrier;

// A vertex of the proxy, on a triangle of the full mesh.
typedef struct sup_detail_anchor {
    uint32_t inputs[3];
    sup_vec3 place; // in anchor_axes()
} sup_detail_anchor;

typedef struct sup_detail {
    // For each input vertex.
    sup_carried *carried;
    sup_vec3 *positions;
    uint32_t *welded; // the input that stands for those that coincide; SUP_NONE if no face uses it

    uint32_t carrier_count;
    sup_carrier *carriers;

    // For each simulated vertex.
    sup_detail_anchor *anchors;
    float *loads; // the area of the full mesh that it carries, over its own

    float area, volume; // of the full mesh
} sup_detail;

// How the space round a simulated vertex has moved, turned and stretched.
typedef struct sup_detail_frame {
    float axes[4][4];        // the last is its position
    float normal_axes[3][4]; // take normals, to any length
} sup_detail_frame;

// Two sides of a triangle, and a normal that grows as they do.
static inline void anchor_axes(sup_vec3 a, sup_vec3 b, sup_vec3 c, sup_vec3 axes[3]) {
    axes[0] = v3_sub(b, a);
    axes[1] = v3_sub(c, a);
    axes[2] = v3_scale(v3_normalize_or(v3_cross(axes[0], axes[1]), v3(0, 0, 0)),
                       v3_length(axes[0]) + v3_length(axes[1]));
}

// Fails for a body that has a proxy and room to tear.
sup_status sup_detail_check(const sup_live_body *body, sup_error *error);

// Where a simulated vertex stands, less `origin`, when the input's vertices are at `inputs`.
sup_vec3 sup_asset_vertex_among(const sup_soft_asset *asset, uint32_t vertex,
                                const sup_vec3 *inputs, sup_vec3 origin);

// Turns weights for the input's vertices, which it welds, into weights for the proxy's. However few
// have the weight `pinning`, which is 0 or 1, a simulated vertex near them gets it.
void sup_detail_carry_map(const sup_soft_asset *asset, float *given, float pinning, float *weights);

void sup_detail_draw(const sup_drawing *drawing, sup_buffer positions, sup_buffer normals);

#endif
