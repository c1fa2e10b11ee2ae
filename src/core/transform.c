#include "core/math.h"

sup_transform sup_transform_identity(void) {
    return sup_transform_at(0, 0, 0);
}

sup_transform sup_transform_at(double x, double y, double z) {
    return (sup_transform){{x, y, z}, {0, 0, 0, 1}, {1, 1, 1}};
}

sup_matrix sup_matrix_identity(void) {
    return (sup_matrix){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

static double quat_dot(sup_quat a, sup_quat b) {
    return (double)a.x * b.x + (double)a.y * b.y + (double)a.z * b.z + (double)a.w * b.w;
}

static sup_quat quat_combine(sup_quat a, double of_a, sup_quat b, double of_b) {
    return (sup_quat){(float)(a.x * of_a + b.x * of_b), (float)(a.y * of_a + b.y * of_b),
                      (float)(a.z * of_a + b.z * of_b), (float)(a.w * of_a + b.w * of_b)};
}

sup_quat sup_quat_normalize(sup_quat q) {
    double length = sqrt(quat_dot(q, q));
    return length > 0 ? quat_combine(q, 1 / length, q, 0) : (sup_quat){0, 0, 0, 1};
}

sup_quat sup_quat_slerp(sup_quat a, sup_quat b, float t) {
    double cosine = quat_dot(a, b);
    double side = cosine < 0 ? -1 : 1;
    cosine *= side;
    if (cosine > 0.99999)
        return sup_quat_normalize(quat_combine(a, 1 - t, b, side * t));
    double degrees = sup_atan2(sqrt(1 - cosine * cosine), cosine) * (180 / SUP_PI);
    return sup_quat_normalize(quat_combine(a, sup_sin_degrees(degrees * (1 - t)), b,
                                           side * sup_sin_degrees(degrees * t)));
}

sup_quat sup_quat_from_euler(sup_vec3 degrees) {
    double x = degrees.x / 2.0, y = degrees.y / 2.0, z = degrees.z / 2.0;
    sup_quat about_x = {(float)sup_sin_degrees(x), 0, 0, (float)sup_cos_degrees(x)};
    sup_quat about_y = {0, (float)sup_sin_degrees(y), 0, (float)sup_cos_degrees(y)};
    sup_quat about_z = {0, 0, (float)sup_sin_degrees(z), (float)sup_cos_degrees(z)};
    return quat_multiply(about_z, quat_multiply(about_y, about_x));
}

sup_transform sup_transform_lerp(const sup_transform *a, const sup_transform *b, double t) {
    return (sup_transform){dv3_lerp(a->position, b->position, t),
                           sup_quat_slerp(a->rotation, b->rotation, (float)t),
                           v3_lerp(a->scale, b->scale, (float)t)};
}

static sup_vec3 scaled_axis(double x, double y, double z, double scale) {
    return v3((float)(x * scale), (float)(y * scale), (float)(z * scale));
}

sup_matrix sup_matrix_from_transform(const sup_transform *transform) {
    sup_quat q = transform->rotation;
    double squared = quat_dot(q, q);
    double s = squared > 0 ? 2 / squared : 0;
    double x = q.x, y = q.y, z = q.z, w = q.w;
    sup_vec3 scale = transform->scale;
    return (sup_matrix){
        scaled_axis(1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w), scale.x),
        scaled_axis(s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w), scale.y),
        scaled_axis(s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y), scale.z),
        transform->position};
}

// Starts from the quaternion's largest component, so that nothing small is divided by.
static sup_quat quat_from_axes(sup_vec3 x, sup_vec3 y, sup_vec3 z) {
    sup_quat q;
    if (x.x + y.y + z.z > 0)
        q = (sup_quat){y.z - z.y, z.x - x.z, x.y - y.x, 1 + x.x + y.y + z.z};
    else if (x.x >= y.y && x.x >= z.z)
        q = (sup_quat){1 + x.x - y.y - z.z, x.y + y.x, z.x + x.z, y.z - z.y};
    else if (y.y >= z.z)
        q = (sup_quat){x.y + y.x, 1 - x.x + y.y - z.z, y.z + z.y, z.x - x.z};
    else
        q = (sup_quat){z.x + x.z, y.z + z.y, 1 - x.x - y.y + z.z, x.y - y.x};
    return sup_quat_normalize(q);
}

sup_transform sup_transform_from_matrix(const sup_matrix *matrix) {
    sup_vec3 up = v3_normalize_or(matrix->y, v3(0, 1, 0));
    sup_vec3 any = v3_normalize_or(v3_cross(up, v3(0, 0, 1)), v3(1, 0, 0));
    // The axes are made right-handed, so a mirror shows as a negative scale on x.
    sup_vec3 x = v3_normalize_or(v3_cross(up, matrix->z), any);
    sup_vec3 z = v3_cross(x, up);
    sup_vec3 scale = v3(v3_dot(x, matrix->x), v3_dot(up, matrix->y), v3_dot(z, matrix->z));
    return (sup_transform){matrix->origin, quat_from_axes(x, up, z), scale};
}

static sup_dvec3 map_point(const sup_matrix *m, sup_dvec3 p) {
    return (sup_dvec3){m->origin.x + (m->x.x * p.x + m->y.x * p.y + m->z.x * p.z),
                       m->origin.y + (m->x.y * p.x + m->y.y * p.y + m->z.y * p.z),
                       m->origin.z + (m->x.z * p.x + m->y.z * p.y + m->z.z * p.z)};
}

sup_dvec3 sup_matrix_point(const sup_matrix *matrix, sup_vec3 point) {
    return map_point(matrix, (sup_dvec3){point.x, point.y, point.z});
}

sup_matrix sup_matrix_multiply(const sup_matrix *outer, const sup_matrix *inner) {
    return (sup_matrix){matrix_direction(outer, inner->x), matrix_direction(outer, inner->y),
                        matrix_direction(outer, inner->z), map_point(outer, inner->origin)};
}

float sup_matrix_determinant(const sup_matrix *matrix) {
    return v3_dot(matrix->x, v3_cross(matrix->y, matrix->z));
}

// The inverse transpose, times the determinant.
static sup_matrix cofactors(const sup_matrix *m) {
    return (sup_matrix){
        v3_cross(m->y, m->z), v3_cross(m->z, m->x), v3_cross(m->x, m->y), {0, 0, 0}};
}

bool sup_matrix_invert(const sup_matrix *matrix, sup_matrix *inverse) {
    float determinant = sup_matrix_determinant(matrix);
    if (!(fabsf(determinant) > 1e-35F) || !isfinite(determinant))
        return false;
    sup_matrix c = cofactors(matrix);
    double s = 1.0 / determinant;
    sup_matrix result = {scaled_axis(c.x.x, c.y.x, c.z.x, s),
                         scaled_axis(c.x.y, c.y.y, c.z.y, s),
                         scaled_axis(c.x.z, c.y.z, c.z.z, s),
                         {0, 0, 0}};
    sup_dvec3 moved = map_point(&result, matrix->origin);
    result.origin = (sup_dvec3){-moved.x, -moved.y, -moved.z};
    *inverse = result;
    return true;
}

sup_vec3 sup_matrix_normal(const sup_matrix *matrix, sup_vec3 normal) {
    sup_matrix c = cofactors(matrix);
    float side = sup_matrix_determinant(matrix) < 0 ? -1.0F : 1.0F;
    return v3_normalize_or(v3_scale(matrix_direction(&c, normal), side), normal);
}
