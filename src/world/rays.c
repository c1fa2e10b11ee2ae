// The public call that casts a ray.
#include "soft/rays.h"

#include "core/error.h"
#include "core/float_mode.h"
#include "world/host.h"
#include "world/world.h"
#include <supple/ray.h>

#define ROW(field, type) SUP_ROW(sup_ray_def, field, type), 0

// clang-format off
static const sup_param rows[] = {
    {ROW(direction, VEC3), "", -1e30F, 1e30F, {0, -1, 0}, NULL, "The way that it goes"},
    {ROW(max_distance, FLOAT), "m", 0, INFINITY, {INFINITY}, NULL, "How far it goes"},
    {ROW(hit_bodies, BOOL), "", 0, 1, {1}, NULL, "Whether it can hit bodies"},
    {ROW(hit_colliders, BOOL), "", 0, 1, {0}, NULL, "Whether it can hit colliders"},
};
// clang-format on

const sup_def_table sup_ray_table = {
    "sup_ray_def",  sizeof(sup_ray_def),          SUP_SIZE_THROUGH(sup_ray_def, max_distance), 0,
    SUP_ROWS(rows), offsetof(sup_ray_def, layers)};

// The ray starts again near the collider, where floats are precise.
static bool hit_collider(const sup_live_collider *collider, sup_cast *cast) {
    const sup_placement *at = &collider->shown;
    double skipped = 0;
    if (collider->def.shape != SUP_COLLIDER_PLANE && collider_is_convex(collider) && !at->inside) {
        double reach = 1.01 * placement_reach(at), along = cast_along(cast, at->center);
        skipped = max_d(along - reach, 0);
        if (skipped > cast->distance ||
            v3_length(dv3_relative(cast_point(cast, max_d(along, 0)), at->center)) > reach)
            return false;
    }
    float distance;
    sup_vec3 normal;
    if (!sup_collider_cast_ray(collider, at, cast_point(cast, skipped), dv3_round(cast->direction),
                               (float)min_d(cast->distance - skipped, 1e15), &distance, &normal))
        return false;
    cast->distance = skipped + distance;
    cast->normal = normal;
    return true;
}

static sup_ray_hit nearest_hit(sup_world *world, const sup_ray_def *ray) {
    sup_dvec3 d = dv3_offset((sup_dvec3){0, 0, 0}, ray->direction);
    sup_cast cast = {ray->origin, dv3_scale(d, 1 / sqrt(d.x * d.x + d.y * d.y + d.z * d.z)),
                     .distance = ray->max_distance};
    sup_surroundings surroundings = sup_world_surroundings(world);
    sup_ray_hit hit = {0};
    for (uint32_t i = 0; ray->hit_colliders && i < surroundings.collider_count; i++) {
        const sup_live_collider *collider = surroundings.colliders[i];
        if (ray->layers >> collider->def.layer & 1 && hit_collider(collider, &cast))
            hit = (sup_ray_hit){
                .found = true, .collider = {collider->id}, .layer = collider->def.layer};
    }
    uint32_t bodies = ray->hit_bodies ? sup_registry_list(&world->soft_bodies) : 0;
    for (uint32_t i = 0; i < bodies; i++) {
        sup_live_body *body = world->soft_bodies.objects[i];
        if (ray->layers >> body->def.layer & 1 && sup_body_cast_ray(body, &surroundings, &cast))
            hit = (sup_ray_hit){
                .found = true, .body = {body->id}, .vertex = cast.vertex, .layer = body->def.layer};
    }
    if (hit.found) {
        hit.point = cast_point(&cast, cast.distance);
        hit.normal = cast.normal;
        hit.distance = (float)cast.distance;
    }
    return hit;
}

sup_status sup_world_cast_ray(sup_world *world, const sup_ray_def *ray, sup_ray_hit *hit,
                              sup_error *error) {
    sup_ray_def whole;
    SUP_REQUIRE(world, error);
    SUP_TRY(sup_def_adopt(&sup_ray_table, ray, &whole, error));
    SUP_TRY(check_position("origin", whole.origin, error));
    if (v3_largest(whole.direction) == 0)
        return SUP_FAIL(error, SUP_ERROR_OUT_OF_RANGE, "direction has no length");
    SUP_TRY(sup_check_size(hit, "sup_ray_hit", SUP_SIZE_THROUGH(sup_ray_hit, layer), sizeof *hit,
                           error));
    uint64_t host_mode = sup_float_mode_enter();
    sup_ray_hit found = nearest_hit(world, &whole);
    sup_write_sized(hit, &found);
    return leave_with(host_mode, SUP_OK);
}
