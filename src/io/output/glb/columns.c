#include "io/output/glb/columns.h"

#include <stdlib.h>

#define FEWEST_COLUMNS 8 // that are worth a pass over every frame

sup_transform *io_glb_column(io_glb_columns *c, size_t column) {
    size_t frames = c->recording->frame_count;
    if (column < c->first || column >= c->first + c->count) {
        size_t most = FEWEST_COLUMNS + IO_SPILL_WINDOW / (frames * sizeof *c->held);
        c->first = column;
        c->count = c->width - column < most ? c->width - column : most;
        free(c->held);
        c->held = IO_ALLOCATE(sup_transform, c->count * frames);
        for (size_t frame = 0; frame < frames; frame++) {
            io_spill_use(c->recording->spill, c->width * sizeof *c->table);
            for (size_t i = 0; i < c->count; i++)
                c->held[i * frames + frame] = c->table[frame * c->width + column + i];
        }
    }
    return c->held + (column - c->first) * frames;
}
