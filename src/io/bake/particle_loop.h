// Closes the loop of an emitter. A particle moves over to its twin in the lead-in, so an effect
// that is periodic already stays as it is. Those without a twin fade out, or in.
#ifndef IO_BAKE_PARTICLE_LOOP_H
#define IO_BAKE_PARTICLE_LOOP_H

#include "io/bake/particle_twins.h"

// `lead_frames` has a frame for each of the fade's, which are the last of the recording's.
void io_fade_particles(io_recording *recording, const io_recorded_emitter *emitter,
                       const io_particle_frame *lead_frames, const io_particle_fade *fade);

#endif
