// Scenes of clones and rigid bodies that touch each other.
#ifndef TESTS_CORE_BRICKS_H
#define TESTS_CORE_BRICKS_H

#include "rig.h"

// Cubes of 1 kg at the places, which collide with each other and have no links.
rig bricks_at(test_mesh places, float side);

// Standing on y = 0 in the plane z = 0, `spacing` apart. Each row is `stagger` cubes shorter than
// the one below, and centred on it.
test_mesh wall_places(uint32_t columns, uint32_t rows, uint32_t stagger, float spacing);

// A rigid cube in another rig's world, not yet started.
rig crate_beside(const rig *first, float side, float mass, sup_vec3 place);

// Valid until the next call.
const sup_transform *transforms_of(const rig *r);

// m: the deepest that any two of its cubes overlap, by their 15 separating axes.
float deepest_overlap(const rig *r, uint32_t count, float side);

// J, against y = 0.
double energy_of(const rig *r);

#endif
