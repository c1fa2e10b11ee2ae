// Which colliders an object meets.
#ifndef SUP_COLLIDE_CHOICE_H
#define SUP_COLLIDE_CHOICE_H

#include "collide/collider.h"

// The fields of that name in its def.
typedef struct sup_choice {
    uint32_t layer, collides_with, collider_count;
    const sup_collider *colliders; // from sup_choice_copy(); null for all
} sup_choice;

// Replaces a def's list with a copy in the order of its handles, to search by halving.
sup_status sup_choice_copy(const sup_collider **colliders, uint32_t count, sup_pool *pool,
                           sup_error *error);

bool sup_choice_meets(const sup_choice *choice, const sup_live_collider *collider);

#endif
