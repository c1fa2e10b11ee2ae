// Where the particles of a preview are, less the strays that would leave the rest a speck.
#ifndef CLI_PREVIEW_CLOUD_H
#define CLI_PREVIEW_CLOUD_H

#include "cli/preview/box.h"
#include "cli/preview/moments.h"
#include "cli/preview/troupes.h"

// Places are less the camera's travel. The boxes are empty if no particle shows.
typedef struct cli_cloud {
    const cli_troupes *troupes;
    cli_moments moments;
    const pv_vec *travel; // [moment]
    bool is_whole;        // faint particles are framed too, and all to their edges
    float strongest;      // opacity
    cli_box core;         // of the middles of nearly all that shows
    cli_box fence;        // strays lie outside it
    cli_box bounds;       // of the others, with their sizes
} cli_cloud;

cli_cloud cli_find_cloud(const cli_troupes *troupes, cli_moments moments, const pv_vec *travel,
                         bool is_whole);

// Calls `visit` with a ball round each particle that is framed, in each moment; two for a streak.
void cli_cloud_visit(const cli_cloud *cloud, void (*visit)(pv_vec center, float radius, void *user),
                     void *user);

// How much of a particle is seen: its width times its opacity, or its brightness if it adds.
float cli_particle_weight(const io_recorded_emitter *emitter, const sup_particle *particle);

#endif
