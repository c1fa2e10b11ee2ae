// Lists all of a world's state for a snapshot, a kind of object at a time.
#ifndef SUP_WORLD_STATE_H
#define SUP_WORLD_STATE_H

#include "core/stream.h"
#include "world/world.h"

typedef struct sup_state_part {
    const char *name;
    void (*stream)(sup_stream *s, sup_world *world);
} sup_state_part;

enum { SUP_STATE_PARTS = 10 };

// In the order in which they must be loaded.
extern const sup_state_part sup_state_parts[SUP_STATE_PARTS];

// Comes before those: the memory that objects take only once they need it. Loading takes any that
// the world lacks, and changes nothing else.
sup_status sup_world_stream_rooms(sup_stream *s, sup_world *world, sup_error *error);

#endif
