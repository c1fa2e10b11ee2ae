// Chooses the side from which the subject reads best.
#ifndef CLI_PREVIEW_VIEWPOINT_H
#define CLI_PREVIEW_VIEWPOINT_H

#include "cli/preview/subject.h"

// A unit vector from the subject toward the camera.
pv_vec cli_choose_viewpoint(cli_pose *pose, cli_moments moments, const cli_subject *subject);

#endif
