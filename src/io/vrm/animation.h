// Fits a VRM animation (.vrma) to an avatar's humanoid bones.
#ifndef IO_VRM_ANIMATION_H
#define IO_VRM_ANIMATION_H

#include "io/model/retarget.h"

// As io_retarget(), for a source that has the VRMC_vrm_animation extension.
bool io_retarget_humanoid(io_arena *arena, const io_model *source, const io_clip *clip,
                          const io_rig *rig, io_retargeted *result, sup_error *error);

#endif
