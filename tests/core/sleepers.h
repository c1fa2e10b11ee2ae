// For tests of sleep.
#ifndef TESTS_CORE_SLEEPERS_H
#define TESTS_CORE_SLEEPERS_H

#include "obstacles.h"

static inline bool rig_sleeps(const rig *r) {
    bool asleep = false;
    assert_ok(sup_soft_body_is_asleep, r->world, r->body, &asleep);
    return asleep;
}

// Runs until it sleeps, or for that long. Returns whether it does.
static inline bool rig_sleeps_within(rig *r, double seconds) {
    for (long i = lround(seconds / STEP); i > 0 && !rig_sleeps(r); i--)
        assert_ok(sup_world_step, r->world, STEP);
    rig_read(r);
    return rig_sleeps(r);
}

// A rigid cube of 20 cm and 1 kg, whose base is at that height.
static inline rig crate_at(double x, double y) {
    rig r = rig_make_rigid(cube_mesh(0.2F));
    r.def.transform = sup_transform_at(x, y + 0.1 + r.def.thickness, 0);
    r.def.mass = 1;
    return r;
}

#endif
