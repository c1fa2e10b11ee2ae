// One chain while it is being recorded.
#ifndef IO_BAKE_CHAIN_TAKE_H
#define IO_BAKE_CHAIN_TAKE_H

#include "io/scene/scene.h"

// `index` is one of the scene's chains.
size_t io_chain_frame_bytes(const io_scene *scene, uint32_t index);

// With room for every frame.
io_recorded_chain io_begin_chain(const io_scene *scene, uint32_t index, io_recording *recording);

bool io_take_chain(const io_scene *scene, uint32_t index, uint32_t frame, io_recorded_chain *chain,
                   sup_error *error);

#endif
