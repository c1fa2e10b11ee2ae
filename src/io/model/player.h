// Plays one clip of a model in a world of its own, to sample it.
#ifndef IO_MODEL_PLAYER_H
#define IO_MODEL_PLAYER_H

#include "io/model/model.h"

typedef struct io_player {
    sup_world *world;
    sup_node *nodes;
    sup_transform *locals; // [node], at the latest time sought
    uint32_t node_count;
} io_player;

// Morphs are left out. Either way, call io_player_free().
bool io_player_begin(io_player *player, const io_model *model, const io_clip *clip, float rate,
                     sup_error *error);

// `time` is at most 1 / `rate` past the one before.
bool io_player_seek(io_player *player, double time, sup_error *error);

void io_player_free(io_player *player);

#endif
