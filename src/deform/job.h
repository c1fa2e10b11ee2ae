// What a deformer's kernels are given.
#ifndef SUP_DEFORM_JOB_H
#define SUP_DEFORM_JOB_H

#include "deform/mesh.h"

// What a node does to a vertex. The linear method has only the map.
typedef struct sup_deform_term {
    sup_vec3 axes[3], shift;
    sup_quat real, dual;
} sup_deform_term;

// The vector part of one dual quaternion times the conjugate of another.
typedef struct sup_deform_twist {
    sup_vec3 spin, slide;
} sup_deform_twist;

typedef struct sup_deform_job {
    sup_deform_mesh mesh;
    uint32_t first, end;              // vertices; the first starts a row
    sup_deform_term base, changes[2]; // the node's, which does not shift; each target's less that
    sup_deform_twist twists[2][2];    // of each change with the base, and with the other change
    bool maps_differ;                 // false if the changes are all rigid
    sup_vec3 origin;                  // added last
    float side;                       // -1 if the node mirrors, or else 1
    sup_buffer positions, normals, tangents;
} sup_deform_job;

typedef struct sup_deform_kernels {
    void (*linear)(const sup_deform_job *job);
    void (*dual_quaternion)(const sup_deform_job *job);
} sup_deform_kernels;

extern const sup_deform_kernels sup_deform_kernels_scalar, sup_deform_kernels_sse2,
    sup_deform_kernels_avx2, sup_deform_kernels_avx512, sup_deform_kernels_neon,
    sup_deform_kernels_wasm;

#endif
