// Works out what a preview is of, and how the camera must travel to stay with it.
#ifndef CLI_PREVIEW_SUBJECT_H
#define CLI_PREVIEW_SUBJECT_H

#include "cli/preview/cloud.h"
#include "cli/preview/pose.h"

typedef enum cli_role {
    CLI_ROLE_SCENERY, // too big or too far off to frame
    CLI_ROLE_PROP,    // framed with the leads
    CLI_ROLE_LEAD     // what the camera follows, else bodies and what has chains, else
                      // particles, else everything
} cli_role;

// The boxes hold the whole action, less the travel.
typedef struct cli_subject {
    bool is_cutout;  // the picture has no backdrop, and holds its particles whole
    cli_role *roles; // [actor]
    pv_vec *travel;  // [moment]
    cli_cloud cloud;
    cli_role cloud_role;
    cli_box leads, framed;
} cli_subject;

// The arrays belong to `arena`.
cli_subject cli_find_subject(cli_pose *pose, cli_moments moments, bool is_cutout, io_arena *arena);

#endif
