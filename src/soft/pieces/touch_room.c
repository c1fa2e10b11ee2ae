// The room that a body keeps for touches, and those that it had before.
#include "soft/pieces/touch_parts.h"

#include <string.h>

void sup_touches_set_aside(sup_live_body *body) {
    sup_touches *all = &body->pieces->touches;
    memcpy(all->former, all->memory, body->state->touch_count * sizeof *all->former);
    EACH_MOVER (mover, body)
        mover->first_former = SUP_NONE;
    for (uint32_t t = body->state->touch_count; t-- > 0;) {
        sup_mover *mover = &all->movers[all->former[t].piece];
        all->next_former[t] = mover->first_former;
        mover->first_former = t;
    }
    body->state->touch_count = all->dropped = 0;
    all->has_heap = false;
}

const sup_touch_memory *sup_touch_former(const sup_mover *mover, const sup_touch_memory *like,
                                         const sup_touch_memory *after) {
    const sup_touches *all = touches_of(mover);
    uint32_t t = after ? all->next_former[after - all->former] : mover->first_former;
    for (; t != SUP_NONE; t = all->next_former[t])
        if (all->former[t].other_piece == like->other_piece && all->former[t].other == like->other)
            return &all->former[t];
    return NULL;
}

static float gap_in_heap(const sup_touches *all, uint32_t place) {
    return all->memory[all->shallowest[place]].gap;
}

static void sink(sup_touches *all, uint32_t place) {
    for (uint32_t child; (child = 2 * place + 1) < all->room; place = child) {
        child += child + 1 < all->room && gap_in_heap(all, child + 1) > gap_in_heap(all, child);
        if (gap_in_heap(all, child) <= gap_in_heap(all, place))
            return;
        uint32_t moved = all->shallowest[place];
        all->shallowest[place] = all->shallowest[child];
        all->shallowest[child] = moved;
    }
}

sup_touch *sup_touch_keep(sup_mover *a, const sup_touch_memory *memory) {
    sup_touches *all = touches_of(a);
    uint32_t t = a->body->state->touch_count;
    if (t < all->room) {
        a->body->state->touch_count++;
        all->memory[t] = *memory;
    } else {
        for (uint32_t i = 0; i < all->room && !all->has_heap; i++)
            all->shallowest[i] = i;
        for (uint32_t i = all->room / 2; !all->has_heap && i-- > 0;)
            sink(all, i);
        all->has_heap = true;
        all->most_dropped = max_u(all->most_dropped, ++all->dropped);
        if (memory->gap >= gap_in_heap(all, 0))
            return NULL;
        t = all->shallowest[0];
        all->memory[t] = *memory;
        sink(all, 0);
    }
    sup_touch *touch = &all->each[t];
    touch->a = a;
    touch->b = NULL;
    touch->near = NULL;
    touch->memory = &all->memory[t];
    for (int i = 0; i < 4; i++)
        touch->points[i].carried = v3(0, 0, 0);
    return touch;
}
