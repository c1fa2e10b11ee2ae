// Warnings about a soft body: as it loads, and through io_scene_check_bodies() as it runs.
#ifndef IO_SCENE_BODY_WARNINGS_H
#define IO_SCENE_BODY_WARNINGS_H

#include "io/scene/loader.h"
#include "io/scene/params.h"

// Warns of the keys of `entry` that change nothing, and notes in `body` what to watch as it runs.
void scene_review_body(scene_loader *loader, const scene_value *entry, const scene_def *params,
                       io_scene_body *body);

#endif
