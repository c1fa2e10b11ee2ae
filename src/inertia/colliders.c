#include "inertia/colliders.h"

// m: about the most that any of it moves from one to the other.
static float distance_between(const sup_placement *a, const sup_placement *b) {
    return v3_length(dv3_relative(a->center, b->center)) +
           v3_length(quat_turn_between(a->rotation, b->rotation)) * placement_reach(b);
}

sup_placement sup_placement_jump(const sup_jump *jump, sup_collider_shape shape, sup_placement at) {
    at.center = jump_point(jump, at.center);
    at.matrix = jump_matrix(jump, at.matrix);
    at.rotation = sup_quat_normalize(
        quat_multiply(sup_transform_from_matrix(&jump->turn).rotation, at.rotation));
    if (shape < SUP_COLLIDER_BOX)
        at.extent = matrix_direction(&jump->turn, at.extent);
    return at;
}

// Where the object sees a collider start its latest step.
static sup_placement felt_start(const sup_felt *felt, const sup_live_collider *collider) {
    if (!felt->carries || collider->has_leapt)
        return collider->before;
    sup_placement at = sup_placement_jump(&felt->carry, collider->def.shape, collider->before);
    bool stayed = felt->jumped && distance_between(&collider->before, &collider->after) <
                                      distance_between(&at, &collider->after);
    return stayed ? collider->before : at;
}

void sup_felt_collider(const sup_felt *felt, sup_dvec3 place, sup_live_collider *copy) {
    sup_placement *before = &copy->before, *after = &copy->after;
    // Its centre moves in a straight line, which is far from the truth for a far one that turns.
    if (felt->carries && copy->def.shape == SUP_COLLIDER_PLANE) {
        sup_vec3 along = dv3_relative(place, after->center);
        along = v3_add_scaled(along, after->extent, -v3_dot(along, after->extent));
        sup_quat back = quat_multiply(before->rotation, quat_conjugate(after->rotation));
        sup_vec3 earlier = quat_rotate(back, along);
        earlier = v3_add_scaled(earlier, before->extent, -v3_dot(earlier, before->extent));
        after->center = dv3_offset(after->center, along);
        before->center = dv3_offset(before->center, earlier);
    }
    *before = felt_start(felt, copy);
}

bool sup_felt_matrix(const sup_felt *felt, sup_matrix *from, const sup_matrix *to) {
    if (!felt->carries)
        return true;
    sup_matrix carried = jump_matrix(&felt->carry, *from);
    if (felt->jumped && v3_length(dv3_relative(from->origin, to->origin)) <
                            v3_length(dv3_relative(carried.origin, to->origin)))
        return false;
    *from = carried;
    return true;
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
