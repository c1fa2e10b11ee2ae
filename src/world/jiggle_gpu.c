// The public calls for a jiggle on the GPU.
#include "world/jiggles.h"

#include "core/error.h"
#include "core/float_mode.h"
#include "jiggle/gpu.h"

sup_status sup_jiggle_move_to_gpu(sup_world *world, sup_jiggle jiggle,
                                  const sup_texture_layout *layout, sup_error *error) {
    sup_live_jiggle *found;
    sup_texture_layout_info info = {.size = sizeof info};
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    SUP_TRY(sup_texture_layout_get_info(layout, &info, error));
    if (found->gpu)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT, "the jiggle is already on the GPU");
    if (info.vertex_count != found->count)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the layout has %u vertices; expected %u, as the jiggle has",
                        info.vertex_count, found->count);
    SUP_TRY(sup_jiggle_gpu_make(found, &info, world->def.max_steps, error));
    return sup_jiggle_reset(world, jiggle, error);
}

sup_status sup_jiggle_take_passes(sup_world *world, sup_jiggle jiggle, sup_jiggle_passes *passes,
                                  sup_error *error) {
    sup_live_jiggle *found;
    SUP_TRY(sup_world_find_jiggle(world, jiggle, &found, error));
    SUP_TRY(sup_check_size(passes, "sup_jiggle_passes",
                           SUP_SIZE_THROUGH(sup_jiggle_passes, uniform_size), sizeof *passes,
                           error));
    if (!found->gpu)
        return SUP_FAIL(error, SUP_ERROR_INVALID_ARGUMENT,
                        "the jiggle runs on the CPU; call sup_jiggle_move_to_gpu() first");
    uint64_t host_mode = sup_float_mode_enter();
    sup_jiggle_world seen = sup_world_for_jiggles(world);
    sup_jiggle_passes whole = sup_jiggle_gpu_take(found, &seen);
    sup_write_sized(passes, &whole);
    return leave_with(host_mode, SUP_OK);
}
