// Reads an emitter out, as instances or as vertices.
#ifndef SUP_PARTICLES_SHOW_READ_H
#define SUP_PARTICLES_SHOW_READ_H

#include "particles/emitter.h"
#include "particles/show/sorting_room.h"

// Its emitter is tuned.
typedef struct sup_reading {
    const sup_live_emitter *emitter;
    sup_particle_world world;
    sup_particle_query query;
    sup_sorting_room *room;
} sup_reading;

// `given` may be null.
sup_status sup_query_adopt(const sup_particle_query *given, sup_particle_query *query,
                           sup_error *error);

sup_status sup_read_instances(const sup_reading *reading, const sup_particle_buffers *given,
                              uint32_t *count, sup_error *error);
sup_status sup_read_vertices(const sup_reading *reading, sup_particle_vertices *vertices,
                             sup_error *error);

sup_particle_render sup_render_of(const sup_live_emitter *emitter, uint32_t state);

#endif
