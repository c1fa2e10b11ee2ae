// Splits what each node does to the mesh into a stretch and a rigid motion.
#include "deform/deformer.h"

// Stretches this alike are taken for the same, which the kernels have less work with.
#define ROUNDING 5e-7F

enum { MAX_POLAR_ROUNDS = 24 };

static float size_of(const sup_matrix *m) {
    return sqrtf(v3_dot(m->x, m->x) + v3_dot(m->y, m->y) + v3_dot(m->z, m->z));
}

static sup_matrix scaled(const sup_matrix *m, float s) {
    return (sup_matrix){v3_scale(m->x, s), v3_scale(m->y, s), v3_scale(m->z, s), {0, 0, 0}};
}

// The rotation of the polar decomposition, by Newton's iteration as in Higham, "Computing the Polar
// Decomposition" (1986): average the matrix with its cofactors, both brought to one size. A mirror
// is taken to be through a point, which no rotation changes.
static sup_quat rotation_of(const sup_matrix *matrix) {
    float size = size_of(matrix);
    if (!(size > 1e-18F && size < 1e18F))
        return (sup_quat){0, 0, 0, 1};
    sup_matrix m = scaled(matrix, 1 / size);
    if (sup_matrix_determinant(&m) < 0)
        m = scaled(&m, -1);
    for (int round = 0; round < MAX_POLAR_ROUNDS; round++) {
        sup_matrix other = {v3_cross(m.y, m.z), v3_cross(m.z, m.x), v3_cross(m.x, m.y), {0, 0, 0}};
        float other_size = size_of(&other);
        if (other_size < 1e-12F)
            break;
        other = scaled(&other, 1 / other_size);
        if (distance_of_axes(&m, &other) < 1e-6F)
            break;
        m = (sup_matrix){
            v3_add(m.x, other.x), v3_add(m.y, other.y), v3_add(m.z, other.z), {0, 0, 0}};
        m = scaled(&m, 1 / size_of(&m));
    }
    return sup_quat_normalize(sup_transform_from_matrix(&m).rotation);
}

static sup_quat facing(sup_quat q, sup_quat other) {
    bool agrees = q.x * other.x + q.y * other.y + q.z * other.z + q.w * other.w >= 0;
    return agrees ? q : (sup_quat){-q.x, -q.y, -q.z, -q.w};
}

// A target stretches the mesh about its own origin, as that lies when bound.
static sup_vec3 stretch_shift(const sup_deformer_pose *pose, int k) {
    sup_matrix bind;
    if (!sup_matrix_invert(&pose->inverse_binds[k], &bind))
        return v3_all(0);
    sup_vec3 center = dv3_round(bind.origin);
    return v3_sub(matrix_direction(&pose->stretches[0], center),
                  matrix_direction(&pose->stretches[k], center));
}

static void split(sup_deformer_pose *pose, int k) {
    sup_matrix axes = scaled(&pose->matrices[k], 1);
    sup_quat real = facing(rotation_of(&axes), pose->reals[0]);
    sup_matrix undo = matrix_of_quat(quat_conjugate(real));
    pose->stretches[k] = sup_matrix_multiply(&undo, &axes);
    if (distance_of_axes(&pose->stretches[k], pose->stretches) < ROUNDING * size_of(&axes))
        pose->stretches[k] = pose->stretches[0];
    sup_vec3 shift = stretch_shift(pose, k);
    pose->stretches[k].origin = (sup_dvec3){shift.x, shift.y, shift.z};
    sup_vec3 move = dv3_relative(pose->matrices[k].origin, pose->matrices[0].origin);
    sup_vec3 half = v3_scale(v3_sub(move, quat_rotate(real, shift)), 0.5F);
    pose->reals[k] = real;
    pose->duals[k] = quat_multiply((sup_quat){half.x, half.y, half.z, 0}, real);
}

sup_deformer_pose sup_deform_pose(const sup_live_deformer *deformer) {
    sup_deformer_pose pose = {.size = sizeof pose, .target_count = deformer->mesh.target_count};
    for (int k = 0; k < 3; k++) {
        const sup_pose_node *target = k > 0 ? deformer->targets[k - 1] : NULL;
        pose.inverse_binds[k] = target ? deformer->inverse_binds[k - 1] : sup_matrix_identity();
        pose.matrices[k] = target ? sup_matrix_multiply(&target->matrix, &pose.inverse_binds[k])
                                  : deformer->mount->matrix;
        split(&pose, k);
    }
    return pose;
}
