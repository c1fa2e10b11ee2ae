#include "soft/pieces/obstacles.h"

#include "soft/pieces/stamps.h"

sup_obstacle sup_obstacle_at(const sup_live_collider *collider, sup_dvec3 origin, double from,
                             double share) {
    sup_placement at = sup_collider_between(collider, from);
    return (sup_obstacle){
        collider,
        origin,
        at,
        dv3_relative(at.center, origin),
        v3_scale(dv3_relative(collider->after.center, collider->before.center), (float)share),
        v3_scale(sup_collider_turn(collider), (float)share),
        sup_collider_mesh(collider),
        (float)from,
        (float)share};
}

sup_obstacle sup_obstacle_still(const sup_live_collider *collider, sup_dvec3 origin,
                                const sup_placement *at) {
    sup_obstacle still = {collider, origin, *at, .mesh = sup_collider_mesh(collider)};
    still.mesh.points[0] = still.mesh.points[1];
    still.mesh.matrices[0] = still.mesh.matrices[1] = at->matrix;
    return still;
}

static uint64_t stamp_placement(const sup_placement *at) {
    uint64_t stamp = stamp_matrix(1, &at->matrix);
    stamp = stamp_three(stamp, at->center.x, at->center.y, at->center.z);
    stamp = stamp_three(stamp, at->extent.x, at->extent.y, at->extent.z);
    return stamp_three(stamp, at->radius, at->end_radius, at->inside);
}

uint64_t sup_obstacle_stamp(const sup_obstacle *obstacle) {
    const sup_live_collider *collider = obstacle->collider;
    uint64_t stamp = stamp_placement(&collider->after);
    if (collider->deformation || stamp != stamp_placement(&collider->before))
        return 0;
    return stamp_three(stamp, obstacle->origin.x, obstacle->origin.y, obstacle->origin.z);
}

static float margin_of(const sup_obstacle *obstacle, const sup_passage *passage) {
    const sup_convex *hull = &passage->hull;
    float radius = v3_length(hull->hull->center) + hull->hull->reach + hull->radius;
    return v3_distance(passage->travel, obstacle_carry(obstacle, hull->position)) +
           v3_length(obstacle->turn) * radius + passage->spare;
}

static void add_manifold(const sup_obstacle *obstacle, const sup_passage *passage,
                         const sup_manifold *met, sup_patches *found) {
    for (uint32_t i = 0; i < met->count; i++)
        sup_patches_add(found, passage, met->normal, met->on_a[i], manifold_gap(met, i),
                        obstacle_carry(obstacle, met->on_b[i]));
}

// From within, each face of a box or a hull is a plane.
static void meet_walls(const sup_obstacle *obstacle, const sup_passage *passage,
                       sup_patches *found) {
    const sup_live_collider *collider = obstacle->collider;
    sup_small_hull room;
    const sup_hull *walls =
        collider->hull ? &collider->hull->scaled : sup_hull_box(&room, obstacle->at.extent);
    const sup_convex *hull = &passage->hull;
    sup_vec3 center = dv3_relative(obstacle->at.center, obstacle->origin);
    float margin = margin_of(obstacle, passage);
    float reach = v3_length(hull->hull->center) + hull->hull->reach + hull->radius + margin;
    for (uint32_t f = 0; f < walls->face_count; f++) {
        sup_vec3 normal = quat_rotate(obstacle->at.rotation, v3_scale(xyz(walls->planes[f]), -1));
        float offset = v3_dot(normal, center) - walls->planes[f].w;
        sup_manifold met;
        if (v3_dot(normal, hull->position) - offset <= reach &&
            sup_convex_touch_plane(hull, normal, offset, margin, &met))
            add_manifold(obstacle, passage, &met, found);
    }
}

// Within a sphere or a capsule, each corner meets the wall that is nearest to where it is going.
static void meet_hollow(const sup_obstacle *obstacle, const sup_passage *passage,
                        sup_patches *found) {
    const sup_convex *hull = &passage->hull;
    for (uint32_t i = 0; i < hull->hull->point_count; i++) {
        sup_vec3 point = v3_add(hull->position, quat_rotate(hull->rotation, hull->hull->points[i]));
        sup_vec3 carried = obstacle_carry(obstacle, point), way = v3_sub(passage->travel, carried);
        sup_vec3 normal;
        float room = sup_collider_distance(obstacle->collider, &obstacle->at, obstacle->origin,
                                           v3_add(point, way), &normal);
        sup_patches_add(found, passage, normal, v3_add_scaled(point, normal, -hull->radius),
                        room - v3_dot(way, normal) - hull->radius, carried);
    }
}

void sup_obstacle_meet(const sup_obstacle *obstacle, const sup_passage *passage,
                       sup_patches *found) {
    const sup_live_collider *collider = obstacle->collider;
    sup_manifold met;
    found->count = 0;
    if (!collider_is_convex(collider))
        sup_triangles_meet(obstacle, passage, found);
    else if (obstacle->at.inside && collider->def.shape >= SUP_COLLIDER_BOX)
        meet_walls(obstacle, passage, found);
    else if (obstacle->at.inside)
        meet_hollow(obstacle, passage, found);
    else if (sup_collider_touch(collider, &obstacle->at, obstacle->origin, &passage->hull,
                                margin_of(obstacle, passage), &met))
        add_manifold(obstacle, passage, &met, found);
    sup_patches_finish(found, passage);
}
