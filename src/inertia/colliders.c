#include "inertia/colliders.h"

// m: about the most that any of it moves from one to the other.
static float distance_between(const sup_placement *a, const sup_placement *b) {
    return v3_length(dv3_relative(a->center, b->center)) +
           v3_length(quat_turn_between(a->rotation, b->rotation)) * placement_reach(b);
}

sup_placement sup_felt_start(const sup_felt *felt, const sup_live_collider *collider) {
    sup_placement at = collider->before;
    if (!felt->carries || collider->mount->scale_jumped) // which does not sweep at all
        return at;
    const sup_jump *carry = &felt->carry;
    at.center = jump_point(carry, at.center);
    at.matrix = jump_matrix(carry, at.matrix);
    at.rotation = sup_quat_normalize(
        quat_multiply(sup_transform_from_matrix(&carry->turn).rotation, at.rotation));
    if (collider->def.shape < SUP_COLLIDER_BOX)
        at.extent = matrix_direction(&carry->turn, at.extent);
    bool stayed = felt->jumped && distance_between(&collider->before, &collider->after) <
                                      distance_between(&at, &collider->after);
    return stayed ? collider->before : at;
}

sup_region sup_felt_region(const sup_felt *felt, sup_region region) {
    if (!felt->carries || felt->jumped)
        return region;
    const sup_matrix *turn = &felt->carry.turn;
    sup_matrix back = {v3(turn->x.x, turn->y.x, turn->z.x), v3(turn->x.y, turn->y.y, turn->z.y),
                       v3(turn->x.z, turn->y.z, turn->z.z), felt->carry.from};
    sup_vec3 middle = dv3_relative(dv3_lerp(region.low, region.high, 0.5), turn->origin);
    sup_vec3 half = v3_scale(dv3_relative(region.high, region.low), 0.5F);
    return region_join(
        region, region_about(sup_matrix_point(&back, middle), matrix_half_size(&back, half)));
}
