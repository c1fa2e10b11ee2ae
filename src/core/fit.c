#include "core/fit.h"

#include "core/math.h"

bool sup_solve_positive(sup_symmetric m, double shift, sup_dvec3 b, sup_dvec3 *x) {
    m.xx += shift;
    m.yy += shift;
    m.zz += shift;
    sup_symmetric c = {m.yy * m.zz - m.yz * m.yz, m.zz * m.xx - m.zx * m.zx,
                       m.xx * m.yy - m.xy * m.xy, m.yz * m.zx - m.xy * m.zz,
                       m.zx * m.xy - m.yz * m.xx, m.xy * m.yz - m.zx * m.yy};
    double determinant = m.xx * c.xx + m.xy * c.xy + m.zx * c.zx;
    if (!(m.xx > 0 && c.zz > 0 && determinant > 0))
        return false;
    *x = dv3_scale((sup_dvec3){c.xx * b.x + c.xy * b.y + c.zx * b.z,
                               c.xy * b.x + c.yy * b.y + c.yz * b.z,
                               c.zx * b.x + c.yz * b.y + c.zz * b.z},
                   1 / determinant);
    return true;
}

// Newton's method on the rotation, as in Kugelstadt, Koschier and Bender (2018). With B = R^T A, a
// turn t solves (trace(B) I - (B + B^T) / 2) t = the axial vector of B - B^T.
sup_quat sup_best_rotation(const sup_vec3 a[3], sup_quat rotation) {
    double size = (double)v3_length(a[0]) + v3_length(a[1]) + v3_length(a[2]);
    for (int iteration = 0; iteration < 16 && size > 0; iteration++) {
        sup_quat back = quat_conjugate(rotation);
        sup_vec3 x = quat_rotate(back, a[0]), y = quat_rotate(back, a[1]);
        sup_vec3 z = quat_rotate(back, a[2]);
        sup_dvec3 torque = {y.z - z.y, z.x - x.z, x.y - y.x}, turn = {0, 0, 0};
        sup_symmetric curvature = {y.y + z.z,        z.z + x.x,        x.x + y.y,
                                   -(x.y + y.x) / 2, -(y.z + z.y) / 2, -(z.x + x.z) / 2};
        // Far from the best, where the curvature is wrong, a shift makes it a step uphill.
        static const double shifts[] = {1e-6, 0.01, 0.04, 0.16, 0.64, 2.56};
        for (size_t i = 0; i < sizeof shifts / sizeof *shifts; i++)
            if (sup_solve_positive(curvature, shifts[i] * size, torque, &turn))
                break;
        sup_vec3 half = dv3_round(dv3_scale(turn, 0.5));
        rotation =
            sup_quat_normalize(quat_multiply(rotation, (sup_quat){half.x, half.y, half.z, 1}));
        if (v3_largest(half) < 1e-4F)
            break;
    }
    return rotation;
}
