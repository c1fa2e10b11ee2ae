// Vectors, rotations and transforms. These functions give the same bits on every machine.
#ifndef SUPPLE_TRANSFORM_H
#define SUPPLE_TRANSFORM_H

#include "base.h"

typedef struct sup_vec3 {
    float x, y, z;
} sup_vec3;

// A place in the world, in double precision so that 100 km out is as steady as the origin.
typedef struct sup_dvec3 {
    double x, y, z;
} sup_dvec3;

typedef struct sup_quat {
    float x, y, z, w;
} sup_quat;

// Scales, then rotates, then moves. A negative scale mirrors.
typedef struct sup_transform {
    sup_dvec3 position;
    sup_quat rotation; // any length but 0
    sup_vec3 scale;
} sup_transform;

// An affine map: p goes to origin + p.x * x + p.y * y + p.z * z.
typedef struct sup_matrix {
    sup_vec3 x, y, z;
    sup_dvec3 origin;
} sup_matrix;

SUP_API sup_transform sup_transform_identity(void);

// No rotation, unit scale.
SUP_API sup_transform sup_transform_at(double x, double y, double z);

// Splits a matrix into position, rotation and scale. Shear is lost; a mirror negates scale.x.
SUP_API sup_transform sup_transform_from_matrix(const sup_matrix *matrix);

SUP_API sup_matrix sup_matrix_identity(void);
SUP_API sup_matrix sup_matrix_from_transform(const sup_transform *transform);

// Applies `inner` first, then `outer`.
SUP_API sup_matrix sup_matrix_multiply(const sup_matrix *outer, const sup_matrix *inner);

// Returns false, and leaves `inverse` alone, if the matrix flattens space.
SUP_API bool sup_matrix_invert(const sup_matrix *matrix, sup_matrix *inverse);

// Negative for a mirror.
SUP_API float sup_matrix_determinant(const sup_matrix *matrix);

SUP_API sup_dvec3 sup_matrix_point(const sup_matrix *matrix, sup_vec3 point);

// The unit normal of a surface after the map, still on its outer side after a mirror.
SUP_API sup_vec3 sup_matrix_normal(const sup_matrix *matrix, sup_vec3 normal);

// Turns about X, then Y, then Z, all fixed axes.
SUP_API sup_quat sup_quat_from_euler(sup_vec3 degrees);

// Unlike libm's, these round the same way everywhere: use them for meshes and motion that must
// give one hash on all machines. Exact at multiples of 90 degrees.
SUP_API double sup_sin_degrees(double degrees);
SUP_API double sup_cos_degrees(double degrees);

#endif
