// What flat particles are drawn with: an unlit, blended material that shows their sprite.
#ifndef IO_OUTPUT_GLB_PARTICLE_MATERIALS_H
#define IO_OUTPUT_GLB_PARTICLE_MATERIALS_H

#include "io/output/glb/document.h"

// Returns its index.
uint32_t io_glb_add_particle_material(io_glb *glb, const io_recorded_emitter *emitter,
                                      uint32_t state);

// glTF cannot add light. This leaves what a linear colour would add as it is, and makes black
// clear, so that blending by alpha gives the same over black and darkens little else.
void io_move_brightness_to_alpha(float rgba[4]);

#endif
