#include "core/registry.h"

#include "core/error.h"
#include "core/hash.h"
#include <string.h>

typedef struct sup_slot {
    uint32_t generation; // odd while in use
    uint32_t link;       // in use, its place in `objects`; else the next free slot
} sup_slot;

// Mixed into the generation, so that a handle from another world or of another kind is stale. It is
// even, and never reaches the simulation.
static uint32_t tag_of(const sup_registry *registry) {
    return (uint32_t)(hash_word(1, (uintptr_t)registry) >> 32) & ~1U;
}

static sup_status grow(sup_registry *registry, const sup_allocator *allocator, sup_error *error) {
    sup_registry grown = *registry;
    grown.capacity = registry->capacity ? 2 * registry->capacity : 8;
    grown.pool = sup_pool_make(allocator);
    grown.slots = SUP_TAKE(&grown.pool, sup_slot, grown.capacity);
    grown.objects = SUP_TAKE(&grown.pool, void *, grown.capacity);
    grown.owner = SUP_TAKE(&grown.pool, uint32_t, grown.capacity);
    if (grown.pool.failed) {
        sup_pool_free(&grown.pool);
        return SUP_FAIL_MEMORY(error);
    }
    if (registry->capacity) {
        memcpy(grown.slots, registry->slots, registry->capacity * sizeof *grown.slots);
        memcpy(grown.objects, registry->objects, registry->capacity * sizeof *grown.objects);
        memcpy(grown.owner, registry->owner, registry->capacity * sizeof *grown.owner);
    }
    sup_pool_free(&registry->pool);
    *registry = grown;
    return SUP_OK;
}

sup_status sup_registry_reserve(sup_registry *registry, const sup_allocator *allocator,
                                sup_error *error) {
    if (registry->listed_count < registry->capacity)
        return SUP_OK;
    // Growing while still half full keeps adding and removing in turn from listing each time.
    if (sup_registry_list(registry) < registry->capacity / 2)
        return SUP_OK;
    return grow(registry, allocator, error);
}

uint64_t sup_registry_add(sup_registry *registry, void *object) {
    uint32_t index = registry->first_free ? registry->first_free - 1 : registry->slot_count++;
    sup_slot *slot = &registry->slots[index];
    if (registry->first_free)
        registry->first_free = slot->link;
    slot->generation++;
    slot->link = registry->listed_count++;
    registry->objects[slot->link] = object;
    registry->owner[slot->link] = index;
    return (uint64_t)(slot->generation ^ tag_of(registry)) << 32 | index;
}

void *sup_registry_find(const sup_registry *registry, uint64_t id) {
    uint32_t index = (uint32_t)id, generation = (uint32_t)(id >> 32) ^ tag_of(registry);
    if (index >= registry->slot_count || generation % 2 == 0 ||
        registry->slots[index].generation != generation)
        return NULL;
    return registry->objects[registry->slots[index].link];
}

uint32_t sup_registry_place(const sup_registry *registry, uint64_t id) {
    return sup_registry_find(registry, id) ? 1 + registry->slots[(uint32_t)id].link : 0;
}

void sup_registry_remove(sup_registry *registry, uint64_t id) {
    sup_slot *slot = &registry->slots[(uint32_t)id];
    registry->objects[slot->link] = NULL;
    registry->removed_count++;
    slot->generation++;
    slot->link = registry->first_free;
    registry->first_free = (uint32_t)id + 1;
}

uint32_t sup_registry_list(sup_registry *registry) {
    if (registry->removed_count == 0)
        return registry->listed_count;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < registry->listed_count; i++) {
        if (!registry->objects[i])
            continue;
        registry->objects[kept] = registry->objects[i];
        registry->owner[kept] = registry->owner[i];
        registry->slots[registry->owner[kept]].link = kept;
        kept++;
    }
    registry->removed_count = 0;
    registry->listed_count = kept;
    return kept;
}
