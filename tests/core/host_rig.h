// Bodies of every kind, for the tests of what a host does to them.
#ifndef TESTS_CORE_HOST_RIG_H
#define TESTS_CORE_HOST_RIG_H

#include "rig.h"

typedef enum body_kind { A_SURFACE, A_LINE, SOME_CLONES, A_RIGID_BODY, BODY_KINDS } body_kind;

// About a metre across, of 1 kg, in a vacuum without gravity, and not yet started.
rig rig_of_kind(body_kind kind);

// A cloth like that, with so many vertices a side.
rig rig_of_cloth(uint32_t side);

// A started cloth that its own weight has torn.
rig rig_of_rags(void);

static inline sup_dvec3 widened(sup_vec3 p) {
    return (sup_dvec3){p.x, p.y, p.z};
}

#endif
