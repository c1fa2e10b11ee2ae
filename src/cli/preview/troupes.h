// A recording's particles, grouped by what they are drawn with.
#ifndef CLI_PREVIEW_TROUPES_H
#define CLI_PREVIEW_TROUPES_H

#include "cli/preview/looks.h"
#include "io/output/recording.h"

// The particles of one emitter, in those of its states that look alike.
typedef struct cli_troupe {
    const io_recorded_emitter *emitter;
    uint32_t states; // a bit for each
    uint32_t peak;   // the most in one frame
    const io_particle_state *look;
    const pv_sprite *sprite; // null for meshes
    pv_mesh faces;           // of one mesh, in its own space
    float radius;            // how far one reaches from its middle, in sizes
} cli_troupe;

typedef struct cli_troupes {
    io_arena arena;
    const io_recording *recording;
    cli_troupe *items; // in the scene's order; none is empty throughout
    uint32_t count;
    struct cli_loaded_sprite *sprites;
    uint32_t sprite_count;
} cli_troupes;

// Returns false if out of memory. Either way, free it.
bool cli_troupes_init(cli_troupes *troupes, const io_recording *recording, cli_looks *looks);
void cli_troupes_free(cli_troupes *troupes);

static inline bool cli_troupe_has(const cli_troupe *troupe, const sup_particle *particle) {
    return troupe->states >> particle->state & 1;
}

static inline sup_particle_render cli_troupe_render(const cli_troupe *troupe,
                                                    const io_particle_frame *frame) {
    const io_particle_state *states = troupe->emitter->states;
    return io_render_in_frame(states, (uint32_t)(troupe->look - states), frame);
}

#endif
