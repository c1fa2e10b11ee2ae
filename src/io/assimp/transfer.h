// Passes a model between two processes of one program. Each function both sends and receives, so
// that the two ends cannot disagree.
#ifndef IO_ASSIMP_TRANSFER_H
#define IO_ASSIMP_TRANSFER_H

#include "io/model/model.h"
#include <stdio.h>

typedef struct io_pipe {
    FILE *stream;
    bool is_sending;
    bool is_broken;  // nothing more passes; a model that was under way may only be freed
    io_arena *arena; // owns what is received
} io_pipe;

void io_transfer_bytes(io_pipe *pipe, void *data, size_t size);
void io_transfer_text(io_pipe *pipe, const char **text);

// The receiver's model is fresh from io_model_init(), and owns the pipe's arena.
void io_transfer_model(io_pipe *pipe, io_model *model);

#endif
