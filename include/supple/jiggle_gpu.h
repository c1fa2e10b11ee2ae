// Runs a jiggle on the GPU, with nothing read back. The world goes on following its nodes, keys and
// inertia, and lists passes of shaders/jiggle.frag for the host to draw. See docs/shaders.md.
#ifndef SUPPLE_JIGGLE_GPU_H
#define SUPPLE_JIGGLE_GPU_H

#include "jiggle.h"
#include "texture_layout.h"

// Starts the jiggle again, on the GPU for good. From then on, reading it gives its pose without
// offsets. Its textures have the size and the texels of `layout`, to which no pointer is kept.
SUP_API sup_status sup_jiggle_move_to_gpu(sup_world *world, sup_jiggle jiggle,
                                          const sup_texture_layout *layout, sup_error *error);

typedef struct sup_jiggle_pass {
    const float *places;   // RGB, to upload to `supple_places` first; null if they have not changed
    const float *uniforms; // the block `SuppleJiggle`, of `uniform_size` bytes
    const void *reserved[2]; // room to grow within an array
} sup_jiggle_pass;

// It points into the jiggle, and holds until the world is next stepped or changed.
typedef struct sup_jiggle_passes {
    uint32_t size;
    uint32_t step_count;
    const sup_jiggle_pass *steps; // each reads the state textures, and writes the next ones
    const sup_jiggle_pass *show;  // then this writes an offset texture, on the world's axes
    const float *weights; // two RGBA layers, to upload to `supple_weights` first; or null likewise
    size_t uniform_size;  // bytes. It may grow, so ship the shader of the library that you link
} sup_jiggle_passes;

// Gives the passes that bring the GPU up to the clock's time. Call it after each sup_world_step():
// a jiggle that has more than the world's `max_steps` waiting, or more than 64, starts again.
// It allocates nothing. Set `passes->size` to sizeof(*passes) first.
SUP_API sup_status sup_jiggle_take_passes(sup_world *world, sup_jiggle jiggle,
                                          sup_jiggle_passes *passes, sup_error *error);

#endif
