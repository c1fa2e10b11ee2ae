// Groups the bodies that act on each other, and steps each group.
#ifndef SUP_WORLD_ISLANDS_H
#define SUP_WORLD_ISLANDS_H

#include "soft/contacts/contacts.h"
#include "world/world.h"

// The memory that the islands share out in each step. It grows with the world's bodies.
typedef struct sup_island_room {
    sup_pool pool;
    size_t size, needed; // bytes
    char *memory;
    uint32_t body_room;
    struct sup_keyed *order; // twice that many
    struct sup_reach *reaches;
} sup_island_room;

// Makes room for a body that is new, or whose def has changed. `reserved` is what it had, in bytes.
sup_status sup_islands_reserve(sup_world *world, const sup_live_body *body, size_t *reserved,
                               sup_error *error);
void sup_islands_release(sup_world *world, size_t reserved);
void sup_islands_free(sup_world *world);

// An island's leader is its earliest body, and its lists are in the order that things were made.
void sup_islands_find(sup_world *world);

// Touches nothing outside the island.
void sup_island_step(sup_live_body *leader, const sup_surroundings *world);

#endif
