// Gives out handles for one kind of object, and lists the objects in the order they were made.
#ifndef SUP_CORE_REGISTRY_H
#define SUP_CORE_REGISTRY_H

#include "core/memory.h"

// Zeroed, it is empty.
typedef struct sup_registry {
    sup_pool pool;
    struct sup_slot *slots;
    void **objects;  // with null where one was removed, until the next listing
    uint32_t *owner; // the slot of each of `objects`
    uint32_t capacity, slot_count, listed_count, removed_count;
    uint32_t first_free; // a slot's index plus 1, or 0
} sup_registry;

// Makes room for one more, so that adding it cannot fail.
sup_status sup_registry_reserve(sup_registry *registry, const sup_allocator *allocator,
                                sup_error *error);

// Returns the object's id, which is never 0.
uint64_t sup_registry_add(sup_registry *registry, void *object);

// Null if the id is stale.
void *sup_registry_find(const sup_registry *registry, uint64_t id);

// 1 + the index of its object in `objects`, or 0 if the id is stale.
uint32_t sup_registry_place(const sup_registry *registry, uint64_t id);

void sup_registry_remove(sup_registry *registry, uint64_t id);

// Closes the gaps in `objects`, and returns their number.
uint32_t sup_registry_list(sup_registry *registry);

// Not for a loop that adds, removes or breaks.
// NOLINTBEGIN(bugprone-macro-parentheses): it declares its second argument
#define SUP_EACH_OBJECT(type, object, registry)                                                    \
    for (uint32_t object##_at = 0, object##_count = sup_registry_list(registry);                   \
         object##_at < object##_count; object##_at++)                                              \
        for (type *object = (registry)->objects[object##_at]; object; object = NULL)
// NOLINTEND(bugprone-macro-parentheses)

#endif
