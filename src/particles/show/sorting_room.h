#ifndef SUP_PARTICLES_SHOW_SORTING_ROOM_H
#define SUP_PARTICLES_SHOW_SORTING_ROOM_H

#include "core/memory.h"
#include "core/sort.h"
#include <supple/particles.h>

// Where particles are gathered to be sorted. Zeroed, it is empty.
typedef struct sup_sorting_room {
    sup_pool pool;
    sup_particle *particles;
    sup_keyed *order;
    uint32_t capacity;
} sup_sorting_room;

#endif
