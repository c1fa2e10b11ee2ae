// The small systems that fit a rigid pose and a spin to a cloud of points.
#ifndef SUP_CORE_FIT_H
#define SUP_CORE_FIT_H

#include <supple/transform.h>

typedef struct sup_symmetric {
    double xx, yy, zz, xy, yz, zx;
} sup_symmetric;

// Solves (m + shift * I) x = b. False unless that matrix is positive definite.
bool sup_solve_positive(sup_symmetric m, double shift, sup_dvec3 b, sup_dvec3 *x);

// The rotation R that maximises trace(R^T A), for the columns of A, starting from a guess. It is
// never a mirror, so a body that is flattened or turned inside out finds its way back.
sup_quat sup_best_rotation(const sup_vec3 a[3], sup_quat rotation);

#endif
