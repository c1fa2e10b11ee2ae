// Whether a scene's meshes and colliders are too many to draw.
#ifndef CLI_PREVIEW_CROWDING_H
#define CLI_PREVIEW_CROWDING_H

#include "io/scene/scene.h"

// For asking before the scene is simulated. A mesh counts once for each node that shows it.
bool cli_check_crowding(const io_scene *scene, sup_error *error);

#endif
