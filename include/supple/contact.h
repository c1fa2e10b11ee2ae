// What a soft body touched, for sounds, damage and effects.
#ifndef SUPPLE_CONTACT_H
#define SUPPLE_CONTACT_H

#include "soft_body.h"

// All that passed between one vertex and one other thing in a fixed step.
typedef struct sup_body_contact {
    sup_dvec3 position;    // in the world, where they first touched
    sup_vec3 normal;       // there, toward the body
    sup_vec3 impulse;      // N*s that the body took, friction included
    sup_collider collider; // what it touched: one of these two is zeroed
    sup_soft_body body;
    uint32_t vertex;   // of the input mesh, one for all that are welded; or the clone
    uint32_t reserved; // 0
} sup_body_contact;

// The contacts of the latest fixed step, for a body made with `report_contacts`. Writes the first
// `capacity` of them, and sets `count` to how many there are. A body has room for 64, and 4 more
// for each of its vertices or clones.
SUP_API sup_status sup_soft_body_get_contacts(sup_world *world, sup_soft_body body,
                                              sup_body_contact *contacts, uint32_t capacity,
                                              uint32_t *count, sup_error *error);

#endif
