#include "collide/choice.h"

#include "core/error.h"
#include "core/sort.h"

sup_status sup_choice_copy(const sup_collider **colliders, uint32_t count, sup_pool *pool,
                           sup_error *error) {
    if (!*colliders)
        return count > 0 ? SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "def->colliders is null")
                         : SUP_OK;
    sup_pool scratch = sup_pool_make(&pool->allocator);
    sup_keyed *order = SUP_TAKE(&scratch, sup_keyed, (size_t)2 * count);
    sup_collider *chosen = SUP_TAKE(pool, sup_collider, count);
    if (order && chosen) {
        for (uint32_t i = 0; i < count; i++)
            order[i].key = (*colliders)[i].id;
        sup_sort(order, order + count, count);
        for (uint32_t i = 0; i < count; i++)
            chosen[i].id = order[i].key;
    }
    *colliders = chosen;
    sup_pool_free(&scratch);
    return order && chosen ? SUP_OK : SUP_FAIL_MEMORY(error);
}

bool sup_choice_meets(const sup_choice *choice, const sup_live_collider *collider) {
    if (!layers_meet(choice->layer, choice->collides_with, collider->def.layer,
                     collider->def.collides_with))
        return false;
    uint32_t low = 0;
    for (uint32_t high = choice->collider_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (choice->colliders[middle].id < collider->id)
            low = middle + 1;
        else
            high = middle;
    }
    return !choice->colliders ||
           (low < choice->collider_count && choice->colliders[low].id == collider->id);
}
