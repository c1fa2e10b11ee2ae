// Colliders for tests, and a look inside them.
#ifndef TESTS_CORE_OBSTACLES_H
#define TESTS_CORE_OBSTACLES_H

#include "rig.h"
#include "world/world.h"

// Four loose vertices about a place, 1 mm apart and 1 cm thick, that weigh 2 kg.
static inline rig speck_at(double x, double y, double z) {
    rig r = rig_make(grid_mesh(2, 2, 1e-3F, 1e-3F), SUP_MATERIAL_NONE);
    r.def.transform = sup_transform_at(x, y, z);
    r.def.thickness = 0.01F;
    r.def.mass = 2;
    return r;
}

static inline sup_collider_def shape_def(sup_collider_shape shape) {
    sup_collider_def def = sup_collider_def_default();
    def.shape = shape;
    return def;
}

static inline sup_collider add_collider(sup_world *world, const sup_collider_def *def) {
    sup_collider collider = {0};
    assert_ok(sup_collider_create, world, def, &collider);
    return collider;
}

static inline sup_live_collider *live_collider(sup_world *world, sup_collider collider) {
    return sup_registry_find(&world->colliders, collider.id);
}

static inline sup_vec3 random_within(uint64_t *seed, double half) {
    float x = (float)random_between(seed, -half, half),
          y = (float)random_between(seed, -half, half);
    return v3(x, y, (float)random_between(seed, -half, half));
}

#endif
