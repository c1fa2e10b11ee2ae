// The passes of a jiggle that runs on the GPU.
#ifndef SUP_JIGGLE_GPU_H
#define SUP_JIGGLE_GPU_H

#include "jiggle/jiggle.h"
#include <supple/jiggle_gpu.h>

typedef struct sup_jiggle_gpu {
    size_t texel_count;
    uint32_t *texels;                // for each vertex
    sup_jiggle_pass *passes;         // those that wait, and room for one that shows
    struct sup_jiggle_block *blocks; // their uniforms
    uint32_t count, room;
    sup_vec3 *places; // a texture for each pass if it has a skin, or else one
    float *weights;
    bool has_new_weights;
} sup_jiggle_gpu;

// Sets `jiggle->gpu`, with room for that many steps to wait. Restart the jiggle next.
sup_status sup_jiggle_gpu_make(sup_live_jiggle *jiggle, const sup_texture_layout_info *layout,
                               uint32_t max_steps, sup_error *error);

// Replaces the passes that wait.
void sup_jiggle_gpu_restart(sup_live_jiggle *jiggle);

// In place of the kernel. Returns false if there is no room.
bool sup_jiggle_gpu_step(sup_live_jiggle *jiggle, const sup_jiggle_job *job,
                         const sup_jiggle_motion *motion);

sup_jiggle_passes sup_jiggle_gpu_take(sup_live_jiggle *jiggle, const sup_jiggle_world *world);

#endif
