// Records an emitter's particles.
#ifndef IO_BAKE_EMITTER_TAKE_H
#define IO_BAKE_EMITTER_TAKE_H

#include "io/bake/budget.h"

sup_emitter_stats io_emitter_stats(const io_scene *scene, uint32_t index);

// With every frame empty. `index` is one of the scene's emitters.
io_recorded_emitter io_begin_emitter(const io_scene *scene, uint32_t index,
                                     io_recording *recording);

// Fails if they would take the recording past its budget.
bool io_take_particles(const io_scene *scene, uint32_t index, uint32_t frame,
                       io_recording *recording, io_budget *budget, sup_error *error);

// Warns of each emitter that has so far dropped births without having been given a limit.
void io_warn_of_dropped_births(const io_scene *scene, const io_log *log);

#endif
