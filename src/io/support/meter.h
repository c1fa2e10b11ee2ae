// An allocator that refuses a simulation more memory than it can have.
#ifndef IO_SUPPORT_METER_H
#define IO_SUPPORT_METER_H

#include "io/support/memory.h"
#include <supple/base.h>

typedef struct io_meter {
    sup_allocator inner;
    size_t used, room; // bytes
    size_t wanted;     // in all, when it first refused; else 0. From then on it refuses all
} io_meter;

// It is in `arena`, which must outlive what it allocates. `inner` may be zeroed, for malloc.
io_meter *io_meter_make(io_arena *arena, sup_allocator inner);

sup_allocator io_meter_allocator(io_meter *meter);

// Why it refused, in `arena`; or null if it has not.
const char *io_meter_refusal(const io_meter *meter, io_arena *arena);

#endif
