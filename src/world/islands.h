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

// NOLINTBEGIN(bugprone-macro-parentheses): the first argument is a name being declared.
#define EACH_BODY(body, all) for (sup_live_body *body = (all)->next; body; body = body->island.next)
#define EACH_CONNECTOR(connector, all)                                                             \
    for (sup_live_connector *connector = (all)->connectors; connector; connector = connector->next)
// NOLINTEND(bugprone-macro-parentheses)

// Makes room for a body that is new, or whose def has changed. `reserved` is what it had, in bytes.
sup_status sup_islands_reserve(sup_world *world, const sup_live_body *body, size_t *reserved,
                               sup_error *error);
void sup_islands_release(sup_world *world, size_t reserved);
void sup_islands_free(sup_world *world);

// An island's leader is its earliest body, and its lists are in the order that things were made.
void sup_islands_find(sup_world *world);

// Touches nothing outside the island.
void sup_island_step(sup_live_body *leader, const sup_surroundings *world);

// island_sleep.c, for the bodies and connectors that run in a step, of which there is at least one.

// Once their step is prepared. If it returns true, that is all that the step has to do.
bool sup_island_sleeps(const sup_island *all);

// After a step that it was awake for. It `creeps` if contacts of faces or edges acted in that.
void sup_island_watch(const sup_island *all, bool creeps);

#endif
