// What is drawn over a picture on request, to show how a scene is set up. Each thread needs its
// own.
#ifndef CLI_PREVIEW_MARKS_H
#define CLI_PREVIEW_MARKS_H

#include "cli/preview/pose.h"

typedef struct cli_marks {
    io_arena arena;
    struct cli_mark *items;
    uint32_t count;
    pv_mesh *meshes; // the pose's, and then one for each item
} cli_marks;

// `shows` has CLI_SHOW_* bits.
void cli_marks_init(cli_marks *marks, const cli_cast *cast, uint32_t shows);
void cli_marks_free(cli_marks *marks);

// Adds them to a scene that cli_pose_scene() has filled. They last until the next call.
void cli_marks_add(cli_marks *marks, const cli_pose *pose, pv_scene *scene);

#endif
