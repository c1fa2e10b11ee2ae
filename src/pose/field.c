#include "pose/field.h"

void sup_field_place(sup_live_field *field) {
    const sup_force_field_def *def = &field->def;
    const sup_matrix *pose = &field->mount->matrix;
    float scale = v3_largest(matrix_scales(pose));
    field->center = pose->origin;
    field->direction = v3_normalize_or(matrix_direction(pose, def->direction), v3(0, 0, 0));
    field->radius = def->radius > 0 ? def->radius * scale : INFINITY;
    field->strength = scale > 0 ? def->strength : 0;
}

sup_vec3 sup_field_acceleration(const sup_live_field *field, sup_vec3 out) {
    float distance = v3_length(out), share = distance / field->radius;
    if (share >= 1)
        return v3(0, 0, 0);
    float fading = share - (1 - field->def.falloff);
    float strength = field->strength * (fading > 0 ? smooth_fade(fading / field->def.falloff) : 1);
    if (field->def.kind == SUP_FORCE_FIELD_DIRECTIONAL)
        return v3_scale(field->direction, strength);
    sup_vec3 way =
        field->def.kind == SUP_FORCE_FIELD_RADIAL ? out : v3_cross(field->direction, out);
    // On the centre or the axis, what is left of the way is only rounding.
    return v3_scale(way, strength / max_f(v3_length(way), 1e-6F + 1e-4F * distance));
}
