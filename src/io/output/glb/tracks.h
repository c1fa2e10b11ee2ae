// The channels of the file's one animation. Linear ones have their keys at the frames' times.
#ifndef IO_OUTPUT_GLB_TRACKS_H
#define IO_OUTPUT_GLB_TRACKS_H

#include "io/output/glb/document.h"

typedef struct io_glb_keys {
    uint32_t *frames;
    uint32_t count; // 0 if the value never changes
} io_glb_keys;

// Of one value of `size` bytes a frame, leaves out those that equal both their neighbours.
io_glb_keys io_glb_choose_keys(io_glb *glb, const void *values, size_t size);

// `output` is an accessor with the values at `keys`.
void io_glb_add_channel(io_glb *glb, uint32_t node, const char *path, io_glb_keys keys,
                        uint32_t output);

// Takes `width` floats a frame. The first frame's become the node's own `path` ("translation",
// "rotation", "scale" or "weights"), and a channel is added if they ever change.
void io_glb_animate(io_glb *glb, uint32_t node, const char *path, const float *values,
                    uint32_t width);

// The same for all of a transform. If `rest` is not null, that is the node's own, and a channel
// holds whatever differs from it.
void io_glb_animate_transform(io_glb *glb, uint32_t node, const sup_transform *transforms,
                              const sup_transform *rest);

// A position and a rotation for each of `keys`; the scales are not read.
void io_glb_key_poses(io_glb *glb, uint32_t node, io_glb_keys keys, const sup_transform *poses);

// Each scale holds from its frame until the next one's, and the first key is frame 0. They change
// half-way between frames, so a player that rounds a frame's time still shows that frame.
void io_glb_step_scale(io_glb *glb, uint32_t node, io_glb_keys keys, const sup_vec3 *scales);

#endif
